"""The flood: every cell's distance, in moves, from the nearest of some cells."""

from micromouse.kernels.maze import fill, flood
from micromouse.maze.buffers import borrow
from micromouse.maze.directions import DIRECTIONS
from micromouse.maze.survey import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from micromouse.maze.buffers import Buffer

FAR = 0xFFFF  # the distance of a cell that the flood did not reach
_UNRESERVED = ("distances", "H"), ("order", "H")


class Flood:
    def __init__(
        self, survey: Survey, view: int, buffers: "tuple[Buffer, Buffer]" = _UNRESERVED
    ) -> None:
        """`view` is `survey.HOPED`, where unknown walls are absent, or `survey.SURE`."""
        self.survey = survey
        self.view = view
        self.distance: array[int] = borrow(buffers[0], survey.course.size)
        fill(self.distance, survey.course.size, FAR)
        # The cells reached, nearest first.
        self.order: array[int] = borrow(buffers[1], survey.course.size)
        self.sources = 0
        self.reached = 0

    def cost_us(self) -> int:
        """What the last `spread` takes on an RP2040."""
        return 100 + 2 * self.reached

    def spread(self, sources: "Sequence[int]") -> None:
        self.sources = len(sources)
        for index in range(self.sources):
            self.order[index] = sources[index]
        self.reached = flood(self.distance, self.order, self.sources, self)

    def downhill(self, cell: int) -> int:
        """The directions that lead one move nearer."""
        ways = self.survey.ways[cell] >> self.view
        offsets = self.survey.course.offsets
        nearer = 0
        for direction in DIRECTIONS:
            if ways & direction and self.distance[cell + offsets[direction]] < self.distance[cell]:
                nearer |= direction
        return nearer
