"""Time the control tick on this board, with all of its work, while the wheels stay braked."""

import sys

from micromouse.control.loop import ControlLoop
from micromouse.control.segment import TICK_HZ, Segment, at_rest
from micromouse.ports.board_clock import BoardClock
from micromouse.selftest.findings import FAILED, OK, UNCHECKED, WARNING
from micromouse.storage.log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.calibration.hardware import Hardware
    from micromouse.selftest.findings import Finding
    from micromouse.settings import Profile

PERIOD_US = 1_000_000 // TICK_HZ
_THIN_US = PERIOD_US * 3 // 4  # the search and the steering have to fit in what is left
_TICKS = 50  # five samples' worth, so that each kind of tick comes five times
_CURVE = (1000.0, 0.2, 0.8)  # a curve is the most work
_PART = "control tick"
_CHIPS = ("rp2", "esp32")


class _Stopwatch:
    """Stands in for the control loop's clock. Like the tick, it allocates nothing."""

    loop: ControlLoop

    def __init__(self, hardware: "Hardware") -> None:
        self.stop_ticks = hardware.clock.stop_ticks
        self.count = self.total_us = self.longest_us = 0
        self._clock = hardware.clock

    def start_ticks(self, tick: "Callable[[object], None]", hz: int) -> None:
        self._tick = tick
        self._clock.start_ticks(self._timed_tick, hz)

    def _timed_tick(self, timer: object) -> None:
        if self.count == _TICKS:  # ticks that overrun would never let the main code end them
            return
        began_us = BoardClock.stamp_us()
        self._tick(timer)
        took_us = BoardClock.since_us(began_us)
        self.count += 1
        self.total_us += took_us
        if took_us > self.longest_us:
            self.longest_us = took_us
        loop = self.loop
        loop.sample.is_ready = False
        loop.left.reset()  # or the braked wheels would count as stalled
        loop.right.reset()


def check_tick(hardware: "Hardware", profile: "Profile") -> "Finding":
    motors, search = hardware.motors, profile["search"]
    stopwatch: Any = _Stopwatch(hardware)
    loop = ControlLoop(profile, motors, hardware.encoders, hardware.sensors, stopwatch)
    stopwatch.loop = loop
    Log(profile, loop)
    segment = at_rest()
    segment.next = Segment(_CURVE, search["speed_mm_s"], 0, search["acceleration_mm_s2"])
    signs = motors.left_sign, motors.right_sign
    try:
        motors.left_sign = motors.right_sign = 0  # every duty becomes 0, which brakes
        loop.start(segment)
        hardware.clock.sleep_ms(2 * _TICKS * PERIOD_US // 1000)
    finally:
        loop.release()
        motors.left_sign, motors.right_sign = signs
    loop.check()
    if not stopwatch.count:
        return _PART, FAILED, "dead: the timer never called it. Install MicroPython again."
    return judge(
        stopwatch.total_us // stopwatch.count, stopwatch.longest_us, sys.platform in _CHIPS
    )


def judge(mean_us: int, longest_us: int, is_real: bool) -> "Finding":
    if not is_real:
        return _PART, UNCHECKED, "it runs, but time is simulated here. Only a real board can tell."
    times = f"{mean_us} us on average and {longest_us} us at most, of {PERIOD_US} us"
    advice = "Raise the chip's clock with machine.freq() in boot.py."
    if longest_us >= PERIOD_US:
        return _PART, FAILED, f"overruns: {times}. {advice}"
    if longest_us > _THIN_US:
        return _PART, WARNING, f"little time to spare: {times}. {advice}"
    return _PART, OK, times
