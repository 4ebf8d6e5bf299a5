"""Finds the way to the most attractive of some cells, and keeps it while the map stays the same."""

from micromouse.clock import Clock
from micromouse.kernels.maze import fill_bytes
from micromouse.kernels.search import cheapest_way
from micromouse.maze.buffers import KEYS, PLAN, borrow
from micromouse.maze.survey import HOPED, Survey
from micromouse.search.guide import LARGE, Guide
from micromouse.search.tastes import Taste

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

_PLAN_US = 400  # on an RP2040 ...
_PLANNED_STEP_US = 25  # ... and this for each step of the plan


class Navigator:
    def __init__(self, survey: Survey, clock: Clock) -> None:
        size = survey.course.size
        self.survey = survey
        self.view = HOPED
        self.plan: array[int] = borrow(PLAN, size)
        self.keys = borrow(KEYS, size)
        self._clock = clock
        self._came = bytearray(size)
        self._length = 0
        self._next_cell = -1
        self._changes = -1

    def aim(self, targets: bytearray, guide: Guide, taste: Taste) -> None:
        """From now on, make for a cell that is set in `targets`, pulled downhill in `guide`."""
        self.targets, self.guide, self.taste = targets, guide, taste
        self.forget()

    def forget(self) -> None:
        self._length = 0

    def direction(self, here: int, heading: int) -> int:
        """The way to leave `here`; 0 if no target is in reach."""
        self.guide.refresh()
        if self._length and here == self._next_cell:
            self._length -= 1
        if not self._length or (self._changes != self.survey.changes and self._is_stale(here)):
            self._search(here, heading)
            if not self._length:
                return 0
        direction = self.plan[self._length - 1]
        self._next_cell = (here + self.survey.steps[direction]) & 0xFFFF
        return direction

    def _is_stale(self, here: int) -> bool:
        """In a large maze a search costs so much that a plan is kept until it is blocked."""
        if len(self._came) <= LARGE:
            return True
        return not self.survey.ways[here] >> self.view & self.plan[self._length - 1]

    def _search(self, here: int, heading: int) -> None:
        self._changes = self.survey.changes
        fill_bytes(self._came, len(self._came), 0)
        self._length = cheapest_way(self._came, here, heading, self)
        self._clock.charge(_PLAN_US + _PLANNED_STEP_US * self._length)
