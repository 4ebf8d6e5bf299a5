"""What the tick tells the main code: a sample, with all its numbers from the same tick."""

from array import array

from micromouse.control.segment import Segment
from micromouse.kernels import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAMPLE_TICKS = const(10)
# The sums since the last sample. The last two are their values when the segment changed.
_TICKS = const(0)
_LEFT = const(1)
_RIGHT = const(2)
_LEFT_BEFORE = const(3)
_RIGHT_BEFORE = const(4)
_SUMS = const(5)


class Sample:
    """The tick fills it and sets `is_ready`, then leaves it alone until that is cleared.

    Give it no property: MicroPython would then take twice as long over every assignment.
    """

    def __init__(self, sensors: int, segment: Segment) -> None:
        self.is_ready = False
        self.time_ms = 0
        self.ticks = 0  # since the sample before
        self.left_counts = self.right_counts = 0  # likewise
        self.left_before_segment = self.right_before_segment = 0  # those on earlier segments
        self.values = array("i", [0] * sensors)
        self.times_ms = array("i", [0] * sensors)
        self.segment = segment
        self.done_um = 0  # of that segment
        self.speed = 0  # that the faster wheel should have, in micrometres a tick
        self.lag_um = 0  # by which the wheels are behind their places, on average
        # The corrections that the tick has made already, or is making.
        self.shift_um = self.steering_um = 0


class Sampler:
    """Adds up the counts, and fills the sample."""

    def __init__(self, sensors: "Any", segment: Segment) -> None:
        self._count = len(sensors.names)
        self.sample = Sample(self._count, segment)
        self._sensors = sensors
        self._segment = segment
        self._sums = array("i", [0] * _SUMS)

    @micropython.viper
    def add_tick(self, left_counts: int, right_counts: int, segment: object) -> bool:
        """True if a sample is due."""
        sums = ptr32(self._sums)
        sums[_TICKS] += 1
        sums[_LEFT] += left_counts
        sums[_RIGHT] += right_counts
        if segment is not self._segment:
            self._segment = segment
            sums[_LEFT_BEFORE] = sums[_LEFT]
            sums[_RIGHT_BEFORE] = sums[_RIGHT]
        if sums[_TICKS] < SAMPLE_TICKS or self.sample.is_ready:  # noqa: SIM103 (viper has no `not`)
            return False
        return True

    @micropython.viper
    def fill(self, profile: object, left_error: int, right_error: int, steering: int) -> object:
        sample = self.sample
        sensors = self._sensors
        sums = self._sums
        sample.time_ms = sensors.now_ms
        sample.ticks = sums[_TICKS]
        sample.left_counts = sums[_LEFT]
        sample.right_counts = sums[_RIGHT]
        sample.left_before_segment = sums[_LEFT_BEFORE]
        sample.right_before_segment = sums[_RIGHT_BEFORE]
        words = ptr32(sums)
        for index in range(_SUMS):
            words[index] = 0
        values, sampled_values = ptr32(sensors.values), ptr32(sample.values)
        times, sampled_times = ptr32(sensors.times_ms), ptr32(sample.times_ms)
        for slot in range(int(self._count)):
            sampled_values[slot] = values[slot]
            sampled_times[slot] = times[slot]
        speed = int(profile.speed)
        lag = (left_error + right_error) >> 1
        sample.segment = profile.segment
        sample.done_um = int(profile.done_um) - speed  # the wheels have yet to make this step
        sample.speed = speed
        sample.lag_um = lag
        # The controllers are already removing their errors. Counting those as corrections that
        # have been made keeps the main code from correcting them a second time.
        sample.shift_um = int(profile.shift_um) + lag
        sample.steering_um = steering - ((right_error - left_error) >> 1)
        sample.is_ready = True
