"""What every format's reader shares: faults with a place, limits, marks and table fields."""

import re
import unicodedata
from typing import NamedTuple

from micromouse.maze.course import MAX_SIDE
from micromouse_sim.mazes.maze import Point

WORD = re.compile(r"[^\W\d_]{3}")  # what tells a title or a note from a damaged row


class Fault(Exception):
    """What is wrong with a file, and where. Lines and columns count from 1; 0 is nowhere."""

    def __init__(self, message: str, line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.place = (f", line {line}" if line else "") + (f", column {column}" if column else "")


class Field(NamedTuple):
    """A piece of a file, and where it begins."""

    text: str
    line: int
    column: int

    def fault(self, message: str) -> Fault:
        return Fault(message, self.line, self.column)

    def quoted(self) -> str:
        return f"'{self.text[:20]}'"


class Marks:
    """Collects S and G."""

    def __init__(self) -> None:
        self.start: Point | None = None
        self._goals: set[Point] = set()

    @property
    def goals(self) -> tuple[Point, ...]:
        return tuple(sorted(self._goals))

    def add(self, mark: Field, point: Point) -> None:
        if mark.text.upper() == "G":
            self._goals.add(point)
        elif self.start is None:
            self.start = point
        else:
            raise mark.fault(f"a second S; the first is at {self.start}. Keep one of them.")


def is_word(text: str) -> bool:
    """Whether it holds three different letters together, which a row of squares hardly does."""
    return any(len(set(word.lower())) > 2 for word in re.findall(r"[^\W\d_]+", text))


def normalised(text: str) -> str:
    """Web pages give no-break spaces, Japanese keyboards wide digits, and phones emoji marks."""
    return unicodedata.normalize("NFKC", text).replace("\N{VARIATION SELECTOR-16}", "")


def require_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise Fault(f"the maze is {width}x{height}; the largest is {MAX_SIDE}x{MAX_SIDE}.")


def split_fields(line: str) -> list[str]:
    """A line of a table, cut at commas or semicolons, else at tabs, else at spaces."""
    return [_bare(piece) for piece in _pieces(line)]


def placed_fields(line: str, number: int) -> list[Field]:
    """`split_fields`, with each one's place."""
    fields = []
    end = -1
    for piece in _pieces(line):
        begin = line.index(piece, end + 1) if piece else end + 1
        end = begin + len(piece)
        fields.append(Field(_bare(piece), number, end - len(piece.lstrip()) + 1))
    return fields


def _pieces(line: str) -> list[str]:
    if "," in line or ";" in line:
        return line.replace(";", ",").split(",")
    if "\t" in line and not re.search(r"[^\s\"'] +[^\s\"']", line):
        return line.split("\t")
    return line.split()


def _bare(piece: str) -> str:
    return piece.strip(" \t\"'")
