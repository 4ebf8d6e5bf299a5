"""What the tick tells the main code: a sample, with all its numbers from the same tick."""

from array import array

from micromouse.control.segment import Segment
from micromouse.kernels import const, micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAMPLE_TICKS = const(10)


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
        self.edge_times_ms = array("i", [0] * sensors)  # when each last passed a wall's end
        self.segment = segment
        self.done_um = 0  # of that segment
        self.speed = 0  # that the faster wheel should have, in micrometres a tick
        self.lag_um = 0  # by which the wheels are behind their places, on average
        # The corrections that the tick has made already, or is making.
        self.shift_um = self.steering_um = 0


class Sampler:
    """Adds up the counts, spots where walls end, and fills the sample.

    `thresholds` has two readings for each sensor: a wall begins above the first, and ends below
    the second. With zeros there, it spots nothing for that sensor.
    """

    def __init__(self, sensors: "Any", thresholds: "array[int]", segment: Segment) -> None:
        self._count = len(sensors.names)
        self.sample = Sample(self._count, segment)
        self._sensors = sensors
        self._thresholds = thresholds
        self._sees_wall = bytearray(self._count)
        self._edge_times_ms = array("i", [0] * self._count)
        self._segment = segment
        self._ticks = self._left_counts = self._right_counts = 0
        self._left_before_segment = self._right_before_segment = 0

    @micropython.viper
    def record(self, left_counts: int, right_counts: int, segment: object) -> bool:
        """Take in one tick. True if a sample is due."""
        self._left_counts = int(self._left_counts) + left_counts
        self._right_counts = int(self._right_counts) + right_counts
        if segment is not self._segment:
            self._segment = segment
            self._left_before_segment = self._left_counts
            self._right_before_segment = self._right_counts
        values = ptr32(self._sensors.values)
        thresholds = ptr32(self._thresholds)
        sees_wall = ptr8(self._sees_wall)
        for slot in range(int(self._count)):
            if values[slot] > thresholds[2 * slot]:
                sees_wall[slot] = 1
            elif sees_wall[slot] and values[slot] < thresholds[2 * slot + 1]:
                sees_wall[slot] = 0
                self._edge_times_ms[slot] = self._sensors.now_ms
        ticks = int(self._ticks) + 1
        self._ticks = ticks
        if ticks < SAMPLE_TICKS or self.sample.is_ready:  # noqa: SIM103 (viper has no `not`)
            return False
        return True

    @micropython.viper
    def fill(self, profile: object, left_error: int, right_error: int, steering: int) -> object:
        sample = self.sample
        sensors = self._sensors
        sample.time_ms = sensors.now_ms
        sample.ticks = self._ticks
        sample.left_counts = self._left_counts
        sample.right_counts = self._right_counts
        sample.left_before_segment = self._left_before_segment
        sample.right_before_segment = self._right_before_segment
        self._ticks = self._left_counts = self._right_counts = 0
        self._left_before_segment = self._right_before_segment = 0
        values, sampled_values = ptr32(sensors.values), ptr32(sample.values)
        times, sampled_times = ptr32(sensors.times_ms), ptr32(sample.times_ms)
        edges, sampled_edges = ptr32(self._edge_times_ms), ptr32(sample.edge_times_ms)
        for slot in range(int(self._count)):
            sampled_values[slot] = values[slot]
            sampled_times[slot] = times[slot]
            sampled_edges[slot] = edges[slot]
        speed = int(profile.speed)
        lag = (left_error + right_error) >> 1
        sample.segment = profile.segment
        sample.done_um = int(profile.done_um) - speed  # the wheels have yet to make this step
        sample.speed = speed
        sample.lag_um = lag
        sample.shift_um = int(profile.shift_um) + lag
        sample.steering_um = steering - ((right_error - left_error) >> 1)
        sample.is_ready = True
