"""The track, from a spin: what the front sensor sees comes round again after one true turn."""

from array import array
from math import degrees, radians

from micromouse.bringup.mover import SPEED_MM_S
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.bringup.mover import Mover
    from micromouse.control.sampler import Sample

_TURNS = 3
_STEP_DEG = 4
_MOST_ERROR, _COARSE_ERROR = 0.16, 0.02  # of the profile's track, as shares
_REFINEMENTS = 6
_MOST_MISMATCH = 0.1  # of that between views which are half a wall apart


class Panorama:
    """The root of the front reading at even steps of the counted angle."""

    def __init__(self, mover: "Mover") -> None:
        self.light = array("f")
        self._front = mover.hardware.sensors.names.index("front")
        mm_per_count = (mover.mm_per_count(0) + mover.mm_per_count(1)) / 2
        self._steps_a_count = degrees(mm_per_count / 2 / mover.half_track_mm()) / _STEP_DEG
        self._steps = self._last = 0.0

    def add(self, sample: "Sample") -> None:
        moved = (sample.right_counts - sample.left_counts) * self._steps_a_count
        self._steps += moved
        light = sample.values[self._front] ** 0.5
        while len(self.light) < self._steps:
            self.light.append(
                light - (light - self._last) * (self._steps - len(self.light)) / moved
            )
        self._last = light

    def mismatch(self, lag_deg: float) -> float:
        """The mean square of the difference between views that far apart."""
        light = self.light
        whole, part = int(lag_deg / _STEP_DEG), lag_deg / _STEP_DEG % 1
        pairs = min(len(light) - whole - 1, 360 // _STEP_DEG)
        total = 0.0
        for index in range(1, pairs):
            later = light[index + whole] * (1 - part) + light[index + whole + 1] * part
            total += (later - light[index]) ** 2
        return total / pairs


def measure_track_mm(mover: "Mover") -> float:
    """It ends some turns further round, which the new track counts rightly."""
    panorama = Panorama(mover)
    length_mm = radians(360 * _TURNS) * mover.half_track_mm()
    mover.follow([mover.spin_leg(1, length_mm, SPEED_MM_S, 0)], panorama.add)

    reach = round(_MOST_ERROR / _COARSE_ERROR)
    factors = [1 + step * _COARSE_ERROR for step in range(-reach, reach + 1)]
    factor = min(factors, key=lambda each: panorama.mismatch(360 * each))
    step, lag_deg = _COARSE_ERROR, 360 * (_TURNS - 1)
    for _ in range(_REFINEMENTS):
        step /= 2
        factors = [factor - step, factor, factor + step]
        factor = min(factors, key=lambda each: panorama.mismatch(lag_deg * each))
    if panorama.mismatch(lag_deg * factor) >= _MOST_MISMATCH * panorama.mismatch(45):
        raise Refused(
            "the walls did not come round as it counted three turns. Check body.track_mm,"
            + " body.wheel_diameter_mm and encoders.counts_per_turn in the profile."
        )
    return 2 * mover.half_track_mm() * factor
