"""Drawings: lines of posts and walls, with a row of cells between each two."""

import re
from collections import Counter
from itertools import pairwise, product

from micromouse.maze.course import CELLS, Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP
from micromouse.maze.wallmap import WallMap
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.mazes.source import Fault, Field, Marks, require_size

_POSTS = "o+"
_POST_LINE = re.compile(r"\s*[o+]([-. ]{1,5})(?:[o+](?:[-. o+]|$)|[Gg][-. ]+[o+Gg])")
_CELL_LINE = re.compile(r"[ .:SsGg]*\|[ |.:SsGg]*")
_UPRIGHTS = {"|": True, " ": False, ".": None, ":": None}


def holds_drawing(lines: list[str]) -> bool:
    return any(_POST_LINE.match(line) and "-" in line for line in lines) or (
        sum(bool(_POST_LINE.match(line)) for line in lines) > 1
    )


def read_drawing(lines: list[str], name: str) -> Maze:
    return _Drawing(lines).read(name)


class _Drawing:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        found = {i: match for i, line in enumerate(lines) if (match := _POST_LINE.match(line))}
        self.post_lines = list(found)
        # The majority sets the measure, so that a fault is reported on the odd line out.
        self.indent = _commonest([match.start(1) - 1 for match in found.values()])
        self.pitch = _commonest([len(match[1]) + 1 for match in found.values()])
        length = _commonest([len(lines[i].strip()) for i in found])
        self.width = max(1, round((length - 1) / self.pitch))
        self.length = self.width * self.pitch + 1

    def read(self, name: str) -> Maze:
        height = len(self.post_lines) - 1
        require_size(self.width, height)
        self._require_whole()
        course = Course(CELLS, self.width, height)
        walls, marks = WallMap(course), Marks()
        for row, (above, below) in enumerate(pairwise(self.post_lines)):
            y = height - 1 - row
            for x, wall in enumerate(self._level_walls(above)):
                walls.put(course.cell(x, y), UP, wall)
            *west, east = self._row_of_cells(self._line_between(above, below), y, marks)
            for x, wall in enumerate(west):
                walls.put(course.cell(x, y), LEFT, wall)
            walls.put(course.cell(self.width - 1, y), RIGHT, east)
        for x, wall in enumerate(self._level_walls(self.post_lines[-1])):
            walls.put(course.cell(x, 0), DOWN, wall)
        self._mark_goals_on_posts(marks)
        cells = bytes(walls.cells)
        return Maze(name, CELLS, self.width, height, cells, start=marks.start, goals=marks.goals)

    def _mark_goals_on_posts(self, marks: Marks) -> None:
        """A G in place of a post stands for the four cells round it."""
        for north, index in enumerate(reversed(self.post_lines)):
            for east, post in enumerate(self._text(index)[:: self.pitch]):
                if post not in "Gg":
                    continue
                if index in (self.post_lines[0], self.post_lines[-1]):
                    message = "a G is on the boundary. Put it in a cell."
                    raise self._fault(message, index, east * self.pitch)
                for point in product((east - 1, east), (north - 1, north)):
                    marks.add(Field(post, index + 1, 0), point)

    def _require_whole(self) -> None:
        """A damaged first or last line must not pass for a title or a note."""
        first, last = self.post_lines[0], self.post_lines[-1]
        for side, outside in (
            ("above", range(first - 1, -1, -1)),
            ("below", range(last + 1, len(self.lines))),
        ):
            filled = [i for i in outside if self.lines[i].strip()][:2]
            if filled and self._is_row_of_cells(filled[0]):
                if len(filled) > 1 and "-" in self.lines[filled[1]]:
                    self._level_walls(filled[1])
                message = f"this row of cells has no line of posts {side} it. Is a line missing?"
                raise self._fault(message, filled[0], 0)
        if first == last:
            raise self._fault("a drawing needs at least two lines of posts.", first, 0)

    def _is_row_of_cells(self, index: int) -> bool:
        line = self.lines[index].strip()
        walled = line[0] == line[-1] == "|" and abs(len(line) - self.length) <= 1
        return walled or bool(_CELL_LINE.fullmatch(line[: self.length]))

    def _line_between(self, above: int, below: int) -> int:
        filled = [i for i in range(above + 1, below) if self.lines[i].strip()]
        if len(filled) == 1:
            return filled[0]
        if filled:
            self._level_walls(filled[1])
            raise self._fault("a line of posts belongs here.", filled[1], 0)
        # A row with no wall at all is blank; but so is the space between two drawings.
        closed = all(sum(map(bool, self._level_walls(i))) * 2 > self.width for i in (above, below))
        if below == above + 2 and (len(self.lines[above + 1]) >= self.length or not closed):
            return above + 1
        message = "no row of cells is above this line of posts. A file holds one whole maze."
        raise self._fault(message, below, 0)

    def _level_walls(self, index: int) -> list[bool | None]:
        text = self._text(index)
        walls: list[bool | None] = []
        for post in range(0, len(text), self.pitch):
            # Some drawings leave out a post that holds no wall, as in the middle of the goal.
            if text[post] not in (_POSTS + " Gg" if 0 < post < self.length - 1 else _POSTS):
                message = f"a post, o or +, belongs here: a cell is {self.pitch} characters wide."
                raise self._fault(message, index, post)
            if post == self.length - 1:
                break
            piece = text[post + 1 : post + self.pitch]
            if not piece.strip(" "):
                walls.append(False)
            elif not piece.strip("-"):
                walls.append(True)
            elif not piece.strip(" ."):
                walls.append(None)
            else:
                whole = "-" * (self.pitch - 1)
                message = f"'{piece}' is not a wall ({whole}), a gap (spaces) or unknown (.)."
                raise self._fault(message, index, post + 1)
        self._require_end(index)
        if len(text) < self.length:
            message = f"the line ends early; the others are {self.length} characters long."
            raise self._fault(message, index, len(text))
        return walls

    def _row_of_cells(self, index: int, y: int, marks: Marks) -> list[bool | None]:
        walls = []
        for column, char in enumerate(self._text(index).ljust(self.length)):
            x, inside = divmod(column, self.pitch)
            if not inside:
                if char not in _UPRIGHTS:
                    message = f"'{char}' is not a wall (|), a gap (a space) or unknown (. or :)."
                    raise self._fault(message, index, column)
                walls.append(_UPRIGHTS[char])
            elif char in "SsGg":
                marks.add(Field(char, index + 1, self.indent + column + 1), (x, y))
            elif char in "|\t":
                message = "this is out of line with the posts. Line the walls up, with spaces."
                raise self._fault(message, index, column)
            elif char != " ":
                raise self._fault(f"a cell holds S, G or nothing, not '{char}'.", index, column)
        self._require_end(index)
        return walls

    def _text(self, index: int) -> str:
        line = self.lines[index].rstrip()
        if line[: self.indent].strip():
            message = "this line begins left of the others. Indent them all alike."
            raise Fault(message, index + 1, len(line) - len(line.lstrip()) + 1)
        return line[self.indent : self.indent + self.length]

    def _require_end(self, index: int) -> None:
        if self.lines[index][self.indent + self.length :].strip():
            message = f"the line goes on past the others, which are {self.length} characters long."
            raise self._fault(message, index, self.length)

    def _fault(self, message: str, index: int, column: int) -> Fault:
        return Fault(message, index + 1, self.indent + column + 1)


def _commonest(values: list[int]) -> int:
    return Counter(values).most_common(1)[0][0]
