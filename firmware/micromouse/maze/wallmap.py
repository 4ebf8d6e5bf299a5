"""The walls that the robot believes in: each is present, absent or unknown.

A *sighting* is one byte about one cell: the high nibble holds the directions that were
seen, the low nibble those of them that have a wall. The map is one sighting a cell.
"""

from micromouse.maze.course import Course
from micromouse.maze.directions import ALL, opposite


def sighting(seen: int, walls: int) -> int:
    return (seen << 4) | (walls & seen)


def seen_sides(a_sighting: int) -> int:
    return a_sighting >> 4


def merged(older: int, newer: int) -> int:
    """Two sightings of one cell. Where both saw a side, the newer one counts."""
    return newer | (older & ~sighting(seen_sides(newer), ALL))


class WallMap:
    def __init__(self, course: Course, cells: "bytes | bytearray | None" = None) -> None:
        self.course = course
        self.cells = bytearray(course.size) if cells is None else bytearray(cells)

    def is_known(self, cell: int, direction: int) -> bool:
        return bool((self.cells[cell] >> 4) & direction)

    def is_wall(self, cell: int, direction: int) -> bool:
        """True only for a wall that has been seen."""
        return bool(self.cells[cell] & direction)

    def is_open(self, cell: int, direction: int) -> bool:
        """True only for a gap that has been seen."""
        return bool(self.gaps(cell) & direction)

    def gaps(self, cell: int) -> int:
        state = self.cells[cell]
        return (state >> 4) & ~state

    def unknown(self, cell: int) -> int:
        return (~self.cells[cell] >> 4) & ALL

    def put(self, cell: int, direction: int, wall: "bool | None") -> None:
        """Set a wall for both cells that share it; None makes it unknown."""
        self._put_side(cell, direction, wall)
        beyond = self.course.neighbour(cell, direction)
        if beyond >= 0:
            self._put_side(beyond, opposite(direction), wall)

    def _put_side(self, cell: int, direction: int, wall: "bool | None") -> None:
        state = self.cells[cell] & ~sighting(direction, direction)
        if wall is not None:
            state |= sighting(direction, direction if wall else 0)
        self.cells[cell] = state
