"""The mouse that a user's strategy is given: its public names, and nothing else."""

from micromouse.maze.directions import BY_NAME, NAMES
from micromouse.maze.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from micromouse import mouse
    from micromouse.strategies.guard import Guard

_PRIMITIVES = ("turn_right", "turn_left", "wall_ahead", "go_forward", "still_in_maze")
METHODS = _PRIMITIVES + ("wall_left", "wall_right", "known_wall", "neighbour", "mark", "set_route")


class Mouse:
    def __init__(self, inner: "mouse.Mouse", guard: "Guard") -> None:
        self.course = inner.course
        self._inner, self._guard = inner, guard
        self._walls = inner.belief.walls
        for name in _PRIMITIVES:
            setattr(self, name, guard.wrap(getattr(inner, name)))
        self.wall_left = guard.wrap(inner.wall_ahead, 1)
        self.wall_right = guard.wrap(inner.wall_ahead, -1)

    @property
    def cell(self) -> "tuple[int, int]":
        return self._inner.cell

    @property
    def cell_ahead(self) -> "tuple[int, int] | None":
        return self._inner.cell_ahead

    @property
    def heading(self) -> int:
        return self._inner.heading

    def neighbour(self, cell: "Any", direction: "int | str") -> "tuple[int, int] | None":
        course = self._walls.course
        beyond = course.neighbour(self._number_of(cell), _direction(direction))
        return None if beyond < 0 else course.xy(beyond)

    def known_wall(self, cell: "Any", direction: "int | str") -> "bool | None":
        walls, number, side = self._walls, self._number_of(cell), _direction(direction)
        if walls.course.outward(number) & side and not walls.course.seeks_gap:
            return True
        return walls.is_wall(number, side) if walls.is_known(number, side) else None

    def mark(
        self, cell: "Any", text: object = "", colour: object = None, color: object = None
    ) -> None:
        self._guard.mark(self._number_of(cell), text, color if colour is None else colour)

    def set_route(self, cells: "Iterable[Any]") -> None:
        """Its walls are checked when the exploration has ended."""
        numbers: list[int] = []
        for cell in cells:
            if len(numbers) == self._inner.most_steps:
                raise ValueError(f"too long: a route has at most {len(numbers)} cells in this maze")
            numbers.append(self._number_of(cell))
        self._inner.own_route = Record.of(self._walls.course, numbers)

    def _number_of(self, cell: "Any") -> int:
        if self._guard.ending:
            raise self._guard.new_unwind()
        course = self._walls.course
        try:
            x, y = cell
        except (TypeError, ValueError):
            x = y = None
        if not (isinstance(x, int) and isinstance(y, int)):
            raise TypeError(f"a cell is two whole numbers, (x, y), not {cell}")
        if not (0 <= x < course.width and 0 <= y < course.height):
            last = f"({course.width - 1}, {course.height - 1})"
            raise ValueError(f"({x}, {y}) is outside the maze, which runs from (0, 0) to {last}")
        return course.cell(x, y)


def _direction(direction: "Any") -> int:
    if direction in NAMES:
        return int(direction)
    if direction in BY_NAME:
        return BY_NAME[direction]
    raise ValueError(f"a direction is 1 (up), 2 (right), 4 (down) or 8 (left), not {direction}")
