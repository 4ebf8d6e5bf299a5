"""A wall map that is learned from readings, some of which may be wrong.

Each reading of a wall is a vote. The majority is believed, and a tie is unknown.
"""

from array import array

from micromouse.kernels.maze import fill_bytes, vote
from micromouse.maze.buffers import TALLIES, borrow
from micromouse.maze.course import BLOCKS
from micromouse.maze.directions import ALL, COUNT, RIGHT, UP
from micromouse.maze.wallmap import WallMap

# Two views of the map, as the shift that picks each one's nibble out of `Survey.ways`.
HOPED = 0  # unknown walls are absent
SURE = 4  # unknown walls are present

_TIE = 128
_SAVED = 2  # votes for each wall of a saved map
_DECISIVE = 8
_SLOT = bytes((0, 0, 1, 0, 2, 0, 0, 0, 3))  # a direction's place among a cell's four tallies


class Survey:
    def __init__(self, walls: WallMap) -> None:
        self.walls = walls
        self.course = course = walls.course
        size = course.size
        self.steps = array("H", [course.offsets.get(way, 0) & 0xFFFF for way in range(9)])
        self.inward = bytearray(ALL & ~course.outward(cell) for cell in range(size))
        self.ways = bytearray(self.inward)  # where each cell can be left; never the boundary
        self.confirmed = bytearray(size)  # like the map's high nibble, for a lead of two or more
        self.walls_found = 0  # counts changes to the HOPED view, so that floods can be kept
        self.changes = 0  # counts changes of any kind
        self.readings = 0
        self.disagreements = 0
        self.tallies: bytearray = borrow(TALLIES, 4 * size)
        fill_bytes(self.tallies, 4 * size, _TIE)
        self._rim = array(
            "H", (cell for cell in range(size) if self.inward[cell] != ALL and cell != course.start)
        )
        for cell in range(size):
            own = UP | RIGHT | ALL & ~self.inward[cell]  # so that each wall counts once
            if walls.cells[cell]:
                self._vote(cell, walls.cells[cell] & (own << 4 | ALL), _SAVED)

    def note(self, cell: int, sighting: int) -> None:
        self.readings += COUNT[sighting >> 4]
        self._vote(cell, sighting, 1)

    def settle(self, cell: int, direction: int, wall: bool) -> None:
        """The robot drove through here, or bumped: that outweighs any readings."""
        self._vote(cell, direction << 4 | (direction if wall else 0), _DECISIVE)

    def certainty(self, cell: int, direction: int) -> int:
        """By how many readings the majority leads."""
        return abs(self.tallies[4 * cell + _SLOT[direction]] - _TIE)

    def question(self, cell: int, direction: int) -> None:
        """Hold a wall unknown until it has been read again."""
        self._vote(cell, direction << 4, 0)

    def question_single_readings(self) -> bool:
        """Question every wall that has been read only once. Were there any?"""
        changes = self.changes
        for cell in range(self.course.size):
            once = self.walls.cells[cell] & ~self.confirmed[cell] >> 4 & ALL
            if once:
                self._vote(cell, once << 4, 0)
        return self.changes != changes

    def goals(self, view: int) -> "array[int] | list[int] | tuple[int, ...]":
        """The cells in which a run ends or, in the HOPED view, may end."""
        course, inward, cells = self.course, self.inward, self.walls.cells
        if course.goals or course.kind == BLOCKS:
            return course.goals or self._rim
        if view == SURE:
            return [cell for cell in self._rim if self.walls.gaps(cell) & ~inward[cell]]
        return [cell for cell in self._rim if ALL & ~inward[cell] & ~cells[cell]]

    def is_goal(self, cell: int) -> bool:
        course = self.course
        if course.goals:
            return cell in course.goals
        exits = 0 if cell == course.start else ALL & ~self.inward[cell]
        return bool(exits if course.kind == BLOCKS else exits & self.walls.gaps(cell))

    def _vote(self, cell: int, sighting: int, weight: int) -> None:
        news = vote(cell, sighting, weight, self)
        self.disagreements += news >> 8
        if news & 0xFF:
            self.changes += 1
            if news & ALL:
                self.walls_found += 1
