"""Find an array in C or Python source that was pasted whole."""

import re
from bisect import bisect_right
from itertools import pairwise

from micromouse.maze.course import MAX_SIDE
from micromouse_sim.mazes.source import Fault, Field

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*", re.DOTALL)
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_ITEM = re.compile(rf"{_STRING}|[^\s,]+")
_VALUE = re.compile(r"""[\d"']|(?i:true|false)|[A-Z]$""")
_ROW_MAKER = re.compile(r"\bnew +\w+ *(\[ *\] *)+|\blist(?=\()")  # in Java and in Python
_DECLARED_SIZE = re.compile(r"\[ *(\d{1,3}) *\] *\[ *(\d{1,3}) *\]\s{0,9}=\s{0,99}$")
_PRODUCT = re.compile(r"\] *\* *\w+[\s,]*")
_OPENING, _CLOSING = "[{(", "]})"
_BETWEEN_ROWS = ", \t\n"
_UNMATCHED = "the array's brackets do not match near here. Is a bracket missing?"
_FEWEST_VALUES = 9  # fewer are a size or a cell, as in a title's "goal (7, 7)"


def find_array(text: str) -> list[list[Field]]:
    """The rows of the largest array, strings with their quotes; none if there is no array."""
    if not any(bracket in text for bracket in _OPENING):
        return []
    code = _STRING_OR_COMMENT.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    code = _ROW_MAKER.sub(lambda found: " " * len(found[0]), code)
    line_starts = [0, *(found.end() for found in re.finditer("\n", code))]

    def field(at: int, item: str = "") -> Field:
        line = bisect_right(line_starts, at)
        return Field(item, line, at - line_starts[line - 1] + 1)

    runs = _runs_of_rows(code)
    *others, array = sorted(runs, key=_count_values) or [[]]
    count = _count_values(array)
    if count < _FEWEST_VALUES:
        return []
    if count > MAX_SIDE * MAX_SIDE:
        raise Fault(f"the array has {count} values; the largest maze is {MAX_SIDE}x{MAX_SIDE}.")
    begin, end = array[0].start(), array[-1].end()
    for product in _PRODUCT.finditer(code):
        touches_array = product.end() == begin or begin < product.start() < end
        if touches_array:
            raise field(product.start()).fault(
                "micromouse does not work out a row such as [1] * 5. Write each of its values."
            )
    opened = code[:begin].rstrip().endswith(tuple(_OPENING))
    closed = code[end:].lstrip(_BETWEEN_ROWS).startswith(tuple(_CLOSING))
    if len(array) > 1 and opened != closed:
        raise field(end - 1 if opened else begin).fault(_UNMATCHED)
    for before, after in pairwise(runs):
        between = code[before[-1].end() : after[0].start()]
        stray = between.strip(_BETWEEN_ROWS) in tuple(_OPENING + _CLOSING)
        alike = _count_values(before[-1:]) == _count_values(after[:1])
        if stray and alike and array in (before, after):
            raise field(after[0].start()).fault(_UNMATCHED)
    if others and _count_values(others[-1]) >= max(_FEWEST_VALUES, count // 2):
        second = max(begin, others[-1][0].start())
        raise field(second).fault("a second array begins here. A file holds one maze.")
    rows = [
        [field(item.start(), item[0]) for item in _ITEM.finditer(code, *row.span(1))]
        or [field(row.start())]
        for row in array
    ]
    size = _DECLARED_SIZE.search(code[:begin])
    if size and len(rows) == 1 and len(rows[0]) == int(size[1]) * (width := int(size[2])):
        return [rows[0][at : at + width] for at in range(0, len(rows[0]), width)]  # as C cuts it
    return rows


def _runs_of_rows(code: str) -> list[list[re.Match[str]]]:
    """Innermost brackets, in groups that nothing but commas divide."""
    runs: list[list[re.Match[str]]] = []
    for row in _INNERMOST.finditer(code):
        if runs and not code[runs[-1][-1].end() : row.start()].strip(_BETWEEN_ROWS):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _count_values(rows: list[re.Match[str]]) -> int:
    """A string counts by its length, since it may be a whole row."""
    return sum(
        max(1, len(item) - 2) if item[0] in "\"'" else 1
        for row in rows
        for item in _ITEM.findall(row[1])
        if _VALUE.match(item)
    )
