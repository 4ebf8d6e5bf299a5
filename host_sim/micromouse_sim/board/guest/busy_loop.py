"""Lets time pass in code that waits for nothing, by counting its branches.

At each branch, MicroPython runs one function that `micropython.schedule` has queued. A function
that queues itself again is thus called at every branch: the same ones, on any laptop.
"""

from micropython import schedule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Counter:
    """`clock` has `now_us`, `branch_us`, `due_us`, and `serve`, which is called when it is due."""

    def __init__(self) -> None:
        self.clock: Any = None
        self.on_ctrl_c: Any = None  # `wire` sets it
        self._holds, self._is_on, self._is_queued = 0, False, False

    def start(self, clock: "Any" = None) -> None:
        self.clock = clock or self.clock
        self._holds += 1
        self._is_on = self.clock is not None
        self.release()

    def stop(self) -> None:
        self._is_on = False

    def hold(self) -> None:
        """Until `release`, nothing is counted, and no interrupt breaks in."""
        self._holds += 1

    def hold_and_drain(self) -> None:
        """Afterwards, no call of ours is queued."""
        self.hold()
        while self._is_queued:
            pass

    def release(self) -> None:
        if self._holds == 1 and self._is_on and not self._is_queued:
            self._is_queued = True
            schedule(_count, self)
        self._holds -= 1

    def call_unheld(self, function: "Callable[[Any], object]", argument: object) -> None:
        holds, self._holds = self._holds, 1
        self.release()
        try:
            function(argument)
        finally:
            self._holds = holds


def _count(counter: Counter) -> None:
    if counter._holds or not counter._is_on:
        counter._is_queued = False
        return
    schedule(_count, counter)
    clock = counter.clock
    clock.now_us += clock.branch_us
    if clock.now_us >= clock.due_us:
        try:
            clock.serve()
        except KeyboardInterrupt:  # it would be dropped here, and only a signal reaches the loop
            counter.on_ctrl_c()


counter = Counter()
