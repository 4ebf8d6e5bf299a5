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
# A loop that calls the firmware also reads Ctrl-C as a byte, so it is given some steps to do that.
# Waiting for a signal is the last resort, because the loop may fill the heap meanwhile.
_STEPS_BEFORE_SIGNAL = 10
_libc = ffi.open(None)


class QuietClock:
    """It counts the branches since the last request."""

    branch_us, due_us = 1, _QUIET_BRANCHES
    is_paced = True  # for a person, who may want to press Ctrl-C

    def __init__(self, pass_time: "Callable[[], None]") -> None:
        self.now_us, self._pass_time = 0, pass_time
        self._branches, self._served_at_s = _BRANCHES_A_STEP, 0.0
        self._interrupted_steps = 0

    def serve(self) -> None:
        if self.is_paced:
            self._keep_pace()
        try:
            self._pass_time()
            self._interrupted_steps = 0
        except KeyboardInterrupt:
            self._interrupted_steps += 1
            if self._interrupted_steps % _STEPS_BEFORE_SIGNAL:
                wire.call("ctrl-c")  # it cannot be raised from here, so it is handed back
            else:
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
    gc.enable()
    counter.stop()
    counter.clock = None


def _wait_for_signal() -> None:
    """As `busy_loop` does at Ctrl-C. The loop may catch it, so an alarm starts the count again."""
    counter.on_ctrl_c()
    gc.disable()  # the signal would jump out of a collection, and leave the heap locked
    _libc.func("p", "signal", "iC")(_SIGALRM, _on_alarm)
    _set_alarm(_SIGNAL_WAIT_US)


def _set_alarm(delay_us: int) -> None:
    _libc.func("i", "setitimer", "ipp")(_ITIMER_REAL, array("l", [0, 0, 0, delay_us]), None)


def _count_again(_: None) -> None:
    gc.enable()
    if isinstance(counter.clock, QuietClock):
        counter.start()


_on_alarm = ffi.callback("v", lambda _: schedule(_count_again, None), "i", lock=True)
