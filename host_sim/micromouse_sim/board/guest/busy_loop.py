"""Lets time pass in a busy loop, which asks the supervisor for nothing, so that soft timers fire.

The laptop's interval timer looks in. Its signal only schedules the work, which MicroPython then
does between two steps of the main code, as a Pico does with a soft timer.
"""

import gc
from array import array

import ffi
import micropython

from . import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

STEP_US = 20_000
_SIGALRM, _ITIMER_REAL = 14, 0
_BUSY_AFTER_STEPS = 5  # the firmware never computes for so long without a wait
_STEPS_FOR_A_SIGNAL = 25  # the supervisor signals code that has asked for nothing for 0.25 s

_libc = ffi.open(None)
_pass_time: "list[Callable[[], None]]" = []


def watch(pass_time: "Callable[[], None]") -> None:
    """From now on, call this for each STEP_US that a busy loop lasts."""
    _pass_time[:] = [pass_time]
    _libc.func("p", "signal", "iC")(_SIGALRM, _handler)
    _set_interval(STEP_US)


def unwatch() -> None:
    gc.enable()
    _set_interval(0)
    _pass_time.clear()


def _set_interval(interval_us: int) -> None:
    _libc.func("i", "setitimer", "ipp")(_ITIMER_REAL, array("l", [0, interval_us] * 2), None)


def _on_signal(_number: int) -> None:
    if not wire.State.is_waiting:
        wire.State.quiet_steps += 1
        if wire.State.quiet_steps == _BUSY_AFTER_STEPS:
            micropython.schedule(_step, None)


def _step(_: None) -> None:
    gc.enable()
    if _pass_time and wire.State.quiet_steps and not wire.State.is_waiting:
        try:
            _pass_time[0]()
            wire.State.quiet_steps = _BUSY_AFTER_STEPS - 1
        except KeyboardInterrupt:  # it is meant for the loop, which only a signal can reach
            wire.call("ctrl-c")
            gc.collect()
            gc.disable()  # the signal would jump out of a collection, and leave the heap locked
            wire.State.quiet_steps = -_STEPS_FOR_A_SIGNAL
    else:
        wire.State.quiet_steps = 0


_handler = ffi.callback("v", _on_signal, "i", lock=True)
