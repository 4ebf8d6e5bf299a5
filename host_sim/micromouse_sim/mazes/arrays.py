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
_OPENING, _CLOSING = "[{(", "]})"
_BETWEEN_ROWS = ", \t\n"
_UNMATCHED = "the array's brackets do not match near here. Is a bracket missing?"
_COMPUTED = (
    "the program works out a part of the maze here, as with [1] * 5 or append."
    " micromouse does not run it, so write every value of every row in one array."
)
_NEAR = 200  # characters before an array in which its name, or an operator, is looked for
_OPERATOR_BEFORE = re.compile(r"(\]\s*\+\s*|\w *[+*] *)(\[\s*)?\Z")
_OPERATOR_AFTER = re.compile(r"([\s,]*\])?( *[+*]|\s*\+\s*\[)")
_NAME_BEFORE = re.compile(r"(\w+) *= *\[\s*\Z")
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
    opened = code[:begin].rstrip().endswith(tuple(_OPENING))
    closed = code[end:].lstrip(_BETWEEN_ROWS).startswith(tuple(_CLOSING))
    if len(array) > 1 and opened != closed:
        is_balanced = sum(map(code.count, _OPENING)) == sum(map(code.count, _CLOSING))
        raise field(end - 1 if opened else begin).fault(_COMPUTED if is_balanced else _UNMATCHED)
    for before, after in pairwise(runs):
        between = code[before[-1].end() : after[0].start()]
        stray = between.strip(_BETWEEN_ROWS) in tuple(_OPENING + _CLOSING)
        alike = _count_values(before[-1:]) == _count_values(after[:1])
        if stray and alike and array in (before, after):
            raise field(after[0].start()).fault(_UNMATCHED)
    if len(array) > 1 and (at := _computed_at(code, begin, end, opened)) is not None:
        raise field(at).fault(_COMPUTED)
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


def _computed_at(code: str, begin: int, end: int, opened: bool) -> int | None:
    """Where the program adds rows to those between `begin` and `end`, which would be lost."""
    before = code[max(begin - _NEAR, 0) : begin]
    is_beside_other_items = not opened and code.count("[", 0, begin) > code.count("]", 0, begin)
    if is_beside_other_items or _OPERATOR_BEFORE.search(before):
        return begin
    if _OPERATOR_AFTER.match(code, end):
        return end - 1
    name = _NAME_BEFORE.search(before)
    growth = name and re.search(rf"\b{name[1]} *(\+=|\.(append|extend|insert)\()", code[end:])
    return end + growth.start() if growth else None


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
