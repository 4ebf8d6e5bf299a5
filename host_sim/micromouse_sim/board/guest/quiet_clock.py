"""For our own firmware, which says what its work costs: time passes in a strategy's endless loop.

Its soft timer must then fire, so that a button can stop the strategy.
"""

import gc
import time
from array import array

import ffi
from micropython import schedule

from . import wire
from .busy_loop import counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

STEP_US = 20_000
_QUIET_BRANCHES = 50_000  # more than the firmware takes in a call of the mouse, between two waits
_BRANCHES_A_STEP = 4000  # about as many as a Pico takes in STEP_US
_SIGALRM, _ITIMER_REAL = 14, 0
_SIGNAL_WAIT_US = 500_000  # the supervisor signals code that has asked for nothing for 0.25 s
_NO_THRESHOLD = -1
_libc = ffi.open(None)
_threshold = gc.threshold  # type: ignore[attr-defined]
_usual_thresholds: "list[int]" = []


class QuietClock:
    """It counts the branches since the last request."""

    branch_us, due_us = 1, _QUIET_BRANCHES
    is_paced = True  # for a person, who may want to press Ctrl-C

    def __init__(self, pass_time: "Callable[[], None]") -> None:
        self.now_us, self._pass_time = 0, pass_time
        self._branches, self._served_at_s = _BRANCHES_A_STEP, 0.0

    def serve(self) -> None:
        if self.is_paced:
            self._keep_pace()
        try:
            self._pass_time()
        except KeyboardInterrupt:
            _wait_for_signal()
        self.now_us, self._served_at_s = _QUIET_BRANCHES - self._branches, time.time_ns() / 1e9

    def _keep_pace(self) -> None:
        """A step lasts STEP_US, even in a loop that is slower here than on a Pico."""
        step_s, took_s = STEP_US / 1e6, time.time_ns() / 1e9 - self._served_at_s
        if took_s < step_s:
            time.sleep(step_s - took_s)
        branches = self._branches * 2 if took_s < step_s else self._branches // 2
        self._branches = max(min(branches, _BRANCHES_A_STEP), 1)


def watch(pass_time: "Callable[[], None]") -> None:
    """From now on, call this for each STEP_US that a busy loop lasts."""
    wire.State.quiet_clock = clock = QuietClock(pass_time)
    counter.start(clock)


def unwatch() -> None:
    _set_alarm(0)
    _collect_as_usual()
    counter.stop()
    counter.clock = None


def _wait_for_signal() -> None:
    """As `busy_loop` does at Ctrl-C. The loop may catch it, so an alarm starts the count again."""
    counter.on_ctrl_c()
    # The signal would jump out of a collection, and leave the heap locked. So until it has come,
    # only a full heap starts one.
    _usual_thresholds.append(_threshold())
    _threshold(_NO_THRESHOLD)
    _libc.func("p", "signal", "iC")(_SIGALRM, _on_alarm)
    _set_alarm(_SIGNAL_WAIT_US)


def _set_alarm(delay_us: int) -> None:
    _libc.func("i", "setitimer", "ipp")(_ITIMER_REAL, array("l", [0, 0, 0, delay_us]), None)


def _collect_as_usual() -> None:
    if _usual_thresholds and _threshold() == _NO_THRESHOLD:  # or the firmware has set a new one
        _threshold(_usual_thresholds[0])
    _usual_thresholds.clear()


def _count_again(_: None) -> None:
    _collect_as_usual()
    if isinstance(counter.clock, QuietClock):
        counter.start()


_on_alarm = ffi.callback("v", lambda _: schedule(_count_again, None), "i", lock=True)
