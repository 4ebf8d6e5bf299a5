"""What the robot believes about the walls, learned from readings of which some may be wrong.

Each reading of a wall is a vote. The majority is believed, and a tie is unknown.
"""

from array import array

from micromouse.kernels import const
from micromouse.kernels.maze import TIE, fill_bytes, vote
from micromouse.maze.buffers import VOTES, borrow
from micromouse.maze.course import BLOCKS
from micromouse.maze.directions import ALL, COUNT, DIRECTIONS, LEFT, RIGHT, UP
from micromouse.maze.wallmap import WallMap

# Two views of the map. Each is the shift that picks its nibble out of `MazeBelief.exits`.
OPTIMISTIC = const(0)  # unknown walls are absent
PESSIMISTIC = const(4)  # unknown walls are present

CONFIRMED_MARGIN = const(2)  # votes by which a majority leads once a second reading agrees
_CERTAIN_VOTES = const(8)  # twice the largest margin, so they overturn any majority
_MOST_READINGS_PER_ERROR = const(1000)  # sensors that disagree less often than this are trusted


class MazeBelief:
    """It keeps `walls` up to date. The arrays have an entry for each cell."""

    def __init__(self, walls: WallMap) -> None:
        self.walls = walls
        self.course = course = walls.course
        size = course.size
        # `course.offsets` for the kernels: by direction, and modulo 0x10000.
        self.offsets = array("H", [course.offsets.get(way, 0) & 0xFFFF for way in range(LEFT + 1)])
        # The directions that lead to another cell, and not over the boundary.
        self.inner_sides = bytearray(ALL & ~course.outward(cell) for cell in range(size))
        self.exits = bytearray(self.inner_sides)  # those of them that are open, in both views
        self.confirmed = bytearray(size)  # in the high nibble, the sides with CONFIRMED_MARGIN
        self.walls_found = 0  # counts changes to the optimistic view, so that floods can be kept
        self.changes = 0  # counts changes of any kind
        self.readings = 0
        self.disagreements = 0  # readings against a majority
        self.votes: bytearray = borrow(VOTES, 4 * size)  # see `kernels.maze.vote`
        fill_bytes(self.votes, 4 * size, TIE)
        self._boundary_cells = array(
            "H",
            (
                cell
                for cell in range(size)
                if self.inner_sides[cell] != ALL and cell != course.start
            ),
        )
        for cell in range(size):  # the walls of a saved map count as confirmed
            own = UP | RIGHT | (ALL & ~self.inner_sides[cell])  # so that each wall counts once
            if walls.cells[cell]:
                self._vote(cell, walls.cells[cell] & (own << 4 | ALL), CONFIRMED_MARGIN)

    def add_sighting(self, cell: int, sighting: int) -> None:
        self.readings += COUNT[sighting >> 4]
        self._vote(cell, sighting, 1)

    def set_certain(self, cell: int, direction: int, wall: bool) -> None:
        """The robot drove through here, or bumped: that outweighs any readings."""
        self._vote(cell, direction << 4 | (direction if wall else 0), _CERTAIN_VOTES)

    def is_noisy(self) -> bool:
        """Have the sensors erred so often that one reading is not to be trusted?"""
        return self.disagreements * _MOST_READINGS_PER_ERROR > self.readings

    def vote_margin(self, cell: int, direction: int) -> int:
        """By how many readings the majority leads."""
        return abs(self.votes[4 * cell + DIRECTIONS.index(direction)] - TIE)

    def walls_read_once(self, cell: int) -> int:
        """The directions in which a wall is believed to stand, but is not confirmed."""
        return self.walls.cells[cell] & ~(self.confirmed[cell] >> 4) & ALL

    def mark_unknown(self, cell: int, directions: int) -> None:
        """Until they are read again. Their votes are kept."""
        self._vote(cell, directions << 4, 0)

    def forget(self, cell: int, direction: int) -> None:
        """Take back the votes for a wall that is believed to stand."""
        disagreements = self.disagreements
        self._vote(cell, direction << 4, self.vote_margin(cell, direction))
        self.disagreements = disagreements

    def mark_single_readings_unknown(self) -> bool:
        """For every wall that has been read only once. Were there any?"""
        changes = self.changes
        for cell in range(self.course.size):
            read_once = self.walls_read_once(cell)
            if read_once:
                self.mark_unknown(cell, read_once)
        return self.changes != changes

    def goals(self, view: int) -> "array[int] | list[int] | tuple[int, ...]":
        """The cells in which a run ends or, in the optimistic view, may end."""
        course, inner, cells = self.course, self.inner_sides, self.walls.cells
        if course.goals or course.kind == BLOCKS:
            return course.goals or self._boundary_cells
        if view == PESSIMISTIC:
            return [cell for cell in self._boundary_cells if self.walls.gaps(cell) & ~inner[cell]]
        return [cell for cell in self._boundary_cells if ALL & ~inner[cell] & ~cells[cell]]

    def is_goal(self, cell: int) -> bool:
        course = self.course
        if course.goals:
            return cell in course.goals
        outer_sides = 0 if cell == course.start else ALL & ~self.inner_sides[cell]
        return bool(outer_sides if course.kind == BLOCKS else outer_sides & self.walls.gaps(cell))

    def _vote(self, cell: int, sighting: int, weight: int) -> None:
        result = vote(cell, sighting, weight, self)
        self.disagreements += result >> 8
        changed_bits = result & 0xFF
        if changed_bits:
            self.changes += 1
            if changed_bits & ALL:
                self.walls_found += 1
