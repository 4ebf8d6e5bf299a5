"""A flood of the optimistic map that is computed again only when a wall has been found."""

from micromouse.clock import Clock
from micromouse.kernels import const
from micromouse.maze.belief import OPTIMISTIC, MazeBelief
from micromouse.maze.flood import Flood

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from micromouse.maze.buffers import Buffer

_MOST_CELLS_OF_A_SMALL_MAZE = const(1024)  # 32x32, the largest maze of any contest
_CELLS_PER_DECISION = const(256)  # in a large maze: on average, the work of one 16x16 flood


def is_large(cells: int) -> bool:
    """Is a pass over the whole maze too slow to make before every decision?"""
    return cells > _MOST_CELLS_OF_A_SMALL_MAZE


class RateLimit:
    """Allows a pass over the whole maze at every decision or, in a large maze, at every few."""

    def __init__(self, cells: int) -> None:
        self._period = (cells - 1) // _CELLS_PER_DECISION + 1 if is_large(cells) else 1
        self._decisions_to_wait = 0

    def count_decision(self) -> bool:
        """Is a pass allowed now?"""
        self._decisions_to_wait -= 1
        return self._decisions_to_wait <= 0

    def count_pass(self) -> None:
        self._decisions_to_wait = self._period

    def allow_next(self) -> None:
        self._decisions_to_wait = 0


class CachedFlood(Flood):
    """`find_sources` gives the cells at distance 0, which may change as walls are found."""

    def __init__(
        self,
        belief: MazeBelief,
        clock: Clock,
        find_sources: "Callable[[], Sequence[int]]",
        buffers: "tuple[Buffer, Buffer]",
    ) -> None:
        super().__init__(belief, OPTIMISTIC, buffers)
        self._clock = clock
        self._rate_limit = RateLimit(belief.course.size)
        self.set_sources(find_sources)

    def set_sources(self, find_sources: "Callable[[], Sequence[int]]") -> None:
        """The next `refresh` floods from these."""
        self._find_sources = find_sources
        self._walls_found = -1
        self._rate_limit.allow_next()

    def refresh(self, exact: bool = False) -> None:
        """Unless `exact`, a large maze's distances may stay out of date: too small, mostly."""
        is_allowed = self._rate_limit.count_decision() or exact
        if is_allowed and self._walls_found != self.belief.walls_found:
            self._walls_found = self.belief.walls_found
            self._rate_limit.count_pass()
            self.spread(self._find_sources())
            self._clock.charge(self.cost_us())
