"""The track, from a spin: what the front sensor sees comes round again after one true turn."""

from array import array
from math import degrees, radians

from micromouse.calibration.checks import agreed, improved
from micromouse.calibration.slow_moves import SPEED_MM_S, spin_segment
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.control.sampler import Sample
    from micromouse.settings import Profile

_TURNS = 3
_STEP_DEG = 4  # about what it turns from one sample to the next
_RANGE_SPIN_DEG_S = 60  # three ultrasonic sensors that take turns then each ping every 8 degrees
_MOST_ERROR, _COARSE_ERROR = 0.16, 0.02  # of the profile's track, as shares
_REFINEMENTS = 6  # each halves the step, down to 0.03%
_UNLIKE_DEG = 45  # a wall and a corner are this far apart
# Of the mismatch between those. Tuned in the physics: echoes come and go at a slant.
_MOST_LIGHT_MISMATCH, _MOST_RANGE_MISMATCH = 0.1, 0.6
_LIGHT_UNCERTAINTY, _RANGE_UNCERTAINTY = 0.002, 0.01  # of the result, as shares; likewise
_MOST_UNCERTAINTIES = 3  # between the two spins


class Panorama:
    """The inverse of the range ahead, roughly, at even steps of the counted angle."""

    def __init__(self, context: "Context", sense: int) -> None:
        moves = context.moves
        self._values = array("f")
        self._slot, self._model = context.sensors.front, context.sensors.front_model
        mm_per_count = (moves.mm_per_count(0) + moves.mm_per_count(1)) / 2
        self._steps_a_count = sense * degrees(mm_per_count / 2 / moves.half_track_mm()) / _STEP_DEG
        self._steps = self._last = 0.0
        self._time_ms = self._reading = self._reading_before = 0

    def add(self, sample: "Sample") -> None:
        if sample.times_ms[self._slot] != self._time_ms:
            self._time_ms = sample.times_ms[self._slot]
            self._reading_before, self._reading = self._reading, sample.values[self._slot]
        # The reading before takes the place of a lost echo.
        value = self._model.nearness(self._reading or self._reading_before) ** 0.5
        moved = (sample.right_counts - sample.left_counts) * self._steps_a_count
        self._steps += moved
        while len(self._values) < self._steps:
            beyond = (self._steps - len(self._values)) / moved
            self._values.append(value - (value - self._last) * beyond)
        self._last = value

    def mismatch(self, lag_deg: float) -> float:
        """The mean square of the difference between views that far apart."""
        values = self._values
        whole, part = int(lag_deg / _STEP_DEG), lag_deg / _STEP_DEG % 1
        pairs = len(values) - whole - 1
        total = 0.0
        for index in range(1, pairs):
            later = values[index + whole] * (1 - part) + values[index + whole + 1] * part
            total += (later - values[index]) ** 2
        return total / pairs


def measure(context: "Context") -> "Profile":
    context.prompts.say("Spinning three times and back, for the track")
    moves, is_reflective = context.moves, context.sensors.front_model.is_reflective
    track_mm = 2 * moves.half_track_mm()
    moves.turn_to(0)
    # The spin back leaves its heading as true as the hand that placed it, whatever the track.
    left, right = _spin(context, 1), _spin(context, -1)
    moves.turn_to(0)
    context.sensors.check()
    uncertainty_mm = track_mm * (_LIGHT_UNCERTAINTY if is_reflective else _RANGE_UNCERTAINTY)
    measured_mm = agreed(
        "the track", track_mm * _track_factor(left, is_reflective),
        track_mm * _track_factor(right, is_reflective), _MOST_UNCERTAINTIES * uncertainty_mm,
        "Give the cable slack from above, and wipe the tyres.",
    )  # fmt: skip
    return {"body": {"track_mm": improved(measured_mm, track_mm, uncertainty_mm)}}


def _spin(context: "Context", sense: int) -> Panorama:
    moves, panorama = context.moves, Panorama(context, sense)
    speed_mm_s: float = SPEED_MM_S
    if not context.sensors.front_model.is_reflective:
        speed_mm_s = radians(_RANGE_SPIN_DEG_S) * moves.half_track_mm()
    moves.on_sample = panorama.add
    moves.follow(
        [spin_segment(sense, radians(360 * _TURNS) * moves.half_track_mm(), speed_mm_s, 0)]
    )
    moves.on_sample = None
    return panorama


def _track_factor(panorama: Panorama, is_reflective: bool) -> float:
    """How many times the profile's track the true one is."""
    reach = round(_MOST_ERROR / _COARSE_ERROR)
    factors = [1 + step * _COARSE_ERROR for step in range(-reach, reach + 1)]
    factor = min(factors, key=lambda each: panorama.mismatch(360 * each))
    step, lag_deg = _COARSE_ERROR, 360 * (_TURNS - 1)
    for _ in range(_REFINEMENTS):
        step /= 2
        factors = [factor - step, factor, factor + step]
        factor = min(factors, key=lambda each: panorama.mismatch(lag_deg * each))
    most = _MOST_LIGHT_MISMATCH if is_reflective else _MOST_RANGE_MISMATCH
    if panorama.mismatch(lag_deg * factor) >= most * panorama.mismatch(_UNLIKE_DEG):
        raise Refused(
            "the front sensor's readings did not repeat with each turn. Check body.track_mm,"
            + " body.wheel_diameter_mm and encoders.counts_per_turn in the profile."
        )
    return factor
