"""The flood: every cell's distance, in moves, from the nearest of some cells."""

from micromouse.kernels import const
from micromouse.kernels.maze import fill, flood
from micromouse.maze.belief import MazeBelief
from micromouse.maze.buffers import QUEUE, borrow
from micromouse.maze.directions import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from micromouse.maze.buffers import Buffer

UNREACHED = 0xFFFF  # the distance of a cell that the flood did not reach
# What a flood takes on an RP2040: once, and for each cell.
_FLOOD_US = const(100)
_FLOODED_CELL_US = const(2)
_OCCASIONAL = ("distances", "H"), QUEUE  # the buffers of a flood that few runs need


class Flood:
    def __init__(
        self, belief: MazeBelief, view: int, buffers: "tuple[Buffer, Buffer]" = _OCCASIONAL
    ) -> None:
        """`view` is OPTIMISTIC, where unknown walls are absent, or PESSIMISTIC."""
        self.belief = belief
        self.view = view
        self.distance: array[int] = borrow(buffers[0], belief.course.size)
        fill(self.distance, belief.course.size, UNREACHED)
        # The cells reached, nearest first.
        self.order: array[int] = borrow(buffers[1], belief.course.size)
        self.sources = 0
        self.reached = 0

    def cost_us(self) -> int:
        """What the last `spread` takes on an RP2040."""
        return _FLOOD_US + _FLOODED_CELL_US * self.reached

    def spread(self, sources: "Sequence[int]") -> None:
        self.sources = len(sources)
        for index in range(self.sources):
            self.order[index] = sources[index]
        self.reached = flood(self.distance, self.order, self.sources, self)

    def nearer_directions(self, cell: int) -> int:
        """The directions that lead one move nearer to a source."""
        exits = self.belief.exits[cell] >> self.view
        offsets = self.belief.course.offsets
        nearer = 0
        for direction in DIRECTIONS:
            if exits & direction and self.distance[cell + offsets[direction]] < self.distance[cell]:
                nearer |= direction
        return nearer
