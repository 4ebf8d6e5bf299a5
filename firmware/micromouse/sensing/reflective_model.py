"""A reflective sensor: reading = gain x facing x curve(range).

The curve is the profile's `falloff`: a power law between its points, and an inverse square beyond.
"""

from math import acos, cos, log

from micromouse.robots.capabilities import AHEAD, BEHIND
from micromouse.sensing.model import SensorModel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.maze.course import Course

CLIPPED = 45_000  # with ambient light, a higher reading may be at the end of the ADC's range
# Closer than this, the emitter may light a spot that the detector cannot see, and the reading
# falls again. A Gemini's has been seen to do so at 35 mm (the README of pymazerunner).
_NEAREST_MM, _NEAREST_PITCHES = 45, 0.25  # the second is for the small sensors of a small maze
_FAINTEST = 320  # twenty steps of a 12-bit ADC
_LEAST_LIT = 160  # ten steps, which is well above its noise
_LIT_SHARE = 0.1  # of the nominal reading; an uncalibrated sensor may give only a third of that
_CLEAR_FACTOR = 2.5  # times the least that counts as light
_INVERSE_SQUARE = -0.5  # range goes with this power of the reading
_LIGHT_ERROR = 0.1  # as a share: walls differ in brightness by 15% either way
_LEAK_ERROR = 0.02  # what a calibration leaves of stray light, as a share of `reading`
# A glossy wall looks brighter when it is seen square on. That fades evenly up to this slant.
_GLOSS_ANGLE = 0.3  # radians; from the sensor notes of UKMARS mazerunner-core, and a beam's width
_GLOSS_COS = 0.9553  # the cosine of that angle
_GLOSS, _GLOSS_ERROR, _MEASURED_GLOSS_ERROR = 0.5, 0.25, 0.12  # assumed, as shares of the light
# The rest are tuned in the physics. Of the light that a wall should give, less than the first
# share means a gap, and more than the second a wall.
_GAP_SHARE, _WALL_SHARE = 0.42, 0.6
_PLACE_ERROR_SHARE = 0.1  # of `nearest_mm`; a wall may be so much further off than it should be
_LEAST_CONTRAST = 1.25  # between the ranges with a wall and without it
_LEAST_ERROR_MM = 1.0


class ReflectiveModel(SensorModel):
    is_reflective = has_short_reach = True
    slant_share = 0.5  # light falls with the facing, and range goes with its inverse root
    readings_a_look = 3

    def __init__(self, table: "dict[str, Any]", course: "Course") -> None:
        super().__init__(table, course, 0)
        self.nearest_mm = table.get("nearest_mm") or min(
            _NEAREST_MM, _NEAREST_PITCHES * course.pitch_mm
        )
        self.stray_reading: float = table.get("stray_reading", 0)
        self.crosstalk: float = table.get("crosstalk", 0)
        self._gloss: float = table.get("gloss", _GLOSS)
        self._gloss_error = _MEASURED_GLOSS_ERROR if "gloss" in table else _GLOSS_ERROR
        self._at_mm = at_mm = table["reading_at_mm"]
        points = sorted(table.get("falloff") or [(at_mm, 1)])
        # Each span of the curve: the range and the light at its dim end, and the exponent.
        self._spans = [(points[0][0], points[0][1], _INVERSE_SQUARE)]
        for (near_mm, bright), (far_mm, dim) in zip(points, points[1:]):
            self._spans.append((far_mm, dim, log(far_mm / near_mm) / log(dim / bright)))
        self._spans.append((points[-1][0], points[-1][1], _INVERSE_SQUARE))
        # The profile's reading is of the wall that the sensor is there to watch.
        is_along = self.side == AHEAD or (self.side == BEHIND and self.is_square)
        incidence_cos = abs(cos(self.angle)) if is_along else self.nominal_incidence_cos
        self.usual_incidence_cos = incidence_cos
        self.gain = 1.0
        self.gain = table["reading"] / self.reading_at(at_mm, incidence_cos)
        self.furthest_mm = self.range_mm(_FAINTEST, incidence_cos)
        self.nominal_reading = self.reading_at(self.nominal_mm, self.nominal_incidence_cos)
        # The share by which a range grows, for each share by which the light falls.
        halved_mm = self.range_mm(self.nominal_reading / 2, self.nominal_incidence_cos)
        self._softness = log(halved_mm / self.nominal_mm) / log(2)
        self.nearest_mm = max(self.nearest_mm, self.range_mm(CLIPPED, 1.0))
        self._least_lit = max(_LIT_SHARE * self.nominal_reading, _LEAST_LIT)

    def range_mm(self, value: float, incidence_cos: float) -> float:
        light = max(value, 1) / (self.gain * self._facing(incidence_cos))
        for span in self._spans:
            if light >= span[1]:
                break
        return float(span[0] * (light / span[1]) ** span[2])

    def reading_at(self, range_mm: float, incidence_cos: float) -> float:
        for span in self._spans:
            if range_mm <= span[0]:
                break
        light = span[1] * (range_mm / span[0]) ** (1 / span[2])
        return float(self.gain * self._facing(incidence_cos) * light)

    def is_wall(
        self, value: float, wall_mm: float, beyond_mm: float, incidence_cos: float, must_tell: bool
    ) -> "bool | None":
        # Through a gap the beam meets the next wall, and perhaps more squarely.
        beyond_cos = max(incidence_cos, (1 - incidence_cos * incidence_cos) ** 0.5)
        if beyond_mm * (incidence_cos / beyond_cos) ** 0.5 < _LEAST_CONTRAST * wall_mm:
            return None
        wall_mm = max(wall_mm, self.nearest_mm) + _PLACE_ERROR_SHARE * self.nearest_mm
        light = self.reading_at(wall_mm, incidence_cos)
        beyond = min(self.reading_at(beyond_mm, beyond_cos), light)
        if value > max(_WALL_SHARE * light, (light * beyond) ** 0.5):
            return True
        if must_tell and self.side == AHEAD:
            return value > (_GAP_SHARE + _WALL_SHARE) / 2 * light
        return False if value < _GAP_SHARE * light else None

    def std_dev_mm(self, range_mm: float, incidence_cos: float) -> float:
        unusual = _glossiness(incidence_cos) - _glossiness(self.usual_incidence_cos)
        leaked = _LEAK_ERROR * (range_mm / self._at_mm) ** 2
        light_variance = _LIGHT_ERROR**2 + (self._gloss_error * unusual) ** 2 + leaked * leaked
        return float(
            (light_variance * (self._softness * range_mm) ** 2 + _LEAST_ERROR_MM**2) ** 0.5
        )

    def noise_mm(self, range_mm: float) -> float:
        return 2 * self.std_dev_mm(range_mm, 1.0)  # the next look is at another wall

    def nearness(self, value: float) -> float:
        return value / self.nominal_reading

    def shows_something(self, value: float) -> bool:
        return value > self._least_lit

    def should_show(self, range_mm: float, incidence_cos: float) -> bool:
        return self.reading_at(range_mm, incidence_cos) > _CLEAR_FACTOR * self._least_lit

    def _facing(self, incidence_cos: float) -> float:
        return incidence_cos * (1 + self._gloss * _glossiness(incidence_cos))


def _glossiness(incidence_cos: float) -> float:
    return 1 - acos(min(incidence_cos, 1.0)) / _GLOSS_ANGLE if incidence_cos > _GLOSS_COS else 0
