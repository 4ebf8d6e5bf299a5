"""A range sensor gives the distance to the nearest thing in its cone, or 0 if it finds nothing."""

from micromouse.robots.capabilities import ULTRASONIC
from micromouse.sensing.model import FAR_MM, SensorModel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.maze.course import Course

# The errors that a sensor keeps from one reading to the next, as standard deviations.
OFFSET_MM, SCALE_ERROR = 2.0, 0.012
_LEAST_NOISE_MM = 1.4  # both data sheets give about 3 mm as the accuracy at short range
_READINGS_A_WALL = 4  # about so many are taken of one wall in passing, which averages the noise
_LEAST_CONTRAST_MM = 40  # between the ranges with a wall and without it; tuned in the physics
_GAP_PITCHES = 0.33  # a range that is this much too long means that there is no wall; likewise
_NEAREST_MM = 22  # both are blind within 20 mm
_FURTHEST_PITCHES = 2  # further away, the cone is wider than a corridor
# From the data sheets of the HC-SR04 and of the VL53L0X, which a plug-in is taken to be like.
_ULTRASONIC_HALF_CONE_DEG, _ULTRASONIC_NOISE = 15, 0.007
_OPTICAL_HALF_CONE_DEG, _OPTICAL_NOISE = 12.5, 0.025
_ULTRASONIC_LEAST_INCIDENCE_COS = (
    0.995  # a wall is a mirror to sound: only its normal sends it back
)


class RangeModel(SensorModel):
    nearest_mm = _NEAREST_MM

    def __init__(self, table: "dict[str, Any]", course: "Course") -> None:
        is_ultrasonic = table["kind"] == ULTRASONIC
        half_cone_deg = _ULTRASONIC_HALF_CONE_DEG if is_ultrasonic else _OPTICAL_HALF_CONE_DEG
        super().__init__(table, course, half_cone_deg)
        self.furthest_mm = _FURTHEST_PITCHES * course.pitch_mm
        self._gap_mm = _GAP_PITCHES * course.pitch_mm
        self._noise_share = _ULTRASONIC_NOISE if is_ultrasonic else _OPTICAL_NOISE
        if is_ultrasonic:
            self.least_incidence_cos = _ULTRASONIC_LEAST_INCIDENCE_COS
            self.finds_edges = False  # a lost echo would pass for one
        else:
            self.readings_a_look = 3  # light is noisier than sound, and quicker

    def range_mm(self, value: float, incidence_cos: float) -> float:
        return value or FAR_MM

    def is_wall(
        self, value: float, wall_mm: float, beyond_mm: float, incidence_cos: float, must_tell: bool
    ) -> "bool | None":
        if beyond_mm - wall_mm <= _LEAST_CONTRAST_MM or incidence_cos < self.least_incidence_cos:
            return None
        limit_mm = min(wall_mm + self._gap_mm, (wall_mm + beyond_mm) / 2)
        return self.range_mm(value, incidence_cos) < limit_mm

    def std_dev_mm(self, range_mm: float, incidence_cos: float) -> float:
        bias_mm = OFFSET_MM + SCALE_ERROR * range_mm
        return float((bias_mm * bias_mm + self.noise_mm(range_mm) ** 2 / _READINGS_A_WALL) ** 0.5)

    def noise_mm(self, range_mm: float) -> float:
        return _LEAST_NOISE_MM + self._noise_share * range_mm

    def nearness(self, value: float) -> float:
        return (self.nominal_mm / value) ** 2 if value else 0.0

    def shows_something(self, value: float) -> bool:
        return value > 0

    def should_show(self, range_mm: float, incidence_cos: float) -> bool:
        return True
