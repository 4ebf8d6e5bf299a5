"""The newest reading of each sensor, and where the robot was when it was true.

A reflective sensor's reading is here the light from walls alone, without what leaks into it.
"""

from math import cos, sin

from micromouse.control.segment import TICK_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.control.sampler import Sample
    from micromouse.localisation.pose_filter import PoseFilter
    from micromouse.routes.curves import Pose
    from micromouse.sensing.sensor_array import SensorArray


class Readings:
    def __init__(self, sensors: "SensorArray", estimate: "PoseFilter") -> None:
        self._sensors, self._estimate = sensors, estimate
        self.values = [0] * len(sensors.names)
        self.times_ms = [0] * len(sensors.names)
        self.models: list[Any] = []
        self.now_ms = 0  # the time that the estimate is of
        self.mm_per_ms = self.turn_per_ms = 0.0  # since the sample before

    def update(self, sample: "Sample", travel_mm: float, turn: float) -> None:
        self.values, self.times_ms = list(sample.values), list(sample.times_ms)
        sensors = self._sensors
        if sensors.range_poller:  # the tick may have copied a new value with its old time
            for slot in sensors.range_poller.slots:
                self.values[slot] = sensors.values[slot]
                self.times_ms[slot] = sensors.times_ms[slot]
        for slot, model in enumerate(self.models):
            if model.is_reflective:
                leaked = model.stray_reading
                for other in sensors.lit_with[slot]:
                    leaked += model.crosstalk * sample.values[other]
                self.values[slot] = max(sample.values[slot] - int(leaked), 0)
        self.now_ms = sample.time_ms
        duration_ms = sample.ticks * TICK_MS
        self.mm_per_ms, self.turn_per_ms = travel_mm / duration_ms, turn / duration_ms

    def pose_at(self, time_ms: float) -> "Pose":
        """A short time from now, at the present speed."""
        x, y, heading = self._estimate.state[:3]
        age_ms = self.now_ms - time_ms
        if not age_ms:
            return x, y, heading
        back_mm, turn = self.mm_per_ms * age_ms, self.turn_per_ms * age_ms
        midway = heading - turn / 2
        return x - back_mm * cos(midway), y - back_mm * sin(midway), heading - turn
