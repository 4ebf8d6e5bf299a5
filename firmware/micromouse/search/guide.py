"""A flood over the hoped-for maze that is spread again when a wall has been found."""

from micromouse.clock import Clock
from micromouse.maze.flood import Flood
from micromouse.maze.survey import HOPED, Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from micromouse.maze.buffers import Buffer

LARGE = 1024  # cells; a larger maze is not flooded for every decision
_CELLS_A_DECISION = 256


def credit_a_decision(cells: int) -> int:
    """A pass over the whole maze is due when the credit has reached its size."""
    return cells if cells <= LARGE else _CELLS_A_DECISION


class Guide(Flood):
    def __init__(
        self,
        survey: Survey,
        clock: Clock,
        sources: "Callable[[], Sequence[int]]",
        buffers: "tuple[Buffer, Buffer]",
    ) -> None:
        super().__init__(survey, HOPED, buffers)
        self._clock = clock
        self._earning = credit_a_decision(survey.course.size)
        self.spread_from(sources)

    def spread_from(self, sources: "Callable[[], Sequence[int]]") -> None:
        """From these cells, at the next refresh and after."""
        self._sources = sources
        self._walls_found = -1
        self._credit = self.survey.course.size

    def refresh(self, exact: bool = False) -> None:
        """Unless `exact`, a large maze's distances may stay out of date: too small, mostly."""
        survey = self.survey
        self._credit += self._earning
        is_due = exact or self._credit >= survey.course.size
        if self._walls_found != survey.walls_found and is_due:
            self._walls_found = survey.walls_found
            self._credit = 0
            self.spread(self._sources())
            self._clock.charge(self.cost_us())
