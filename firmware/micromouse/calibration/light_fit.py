"""Fits one reflective sensor's law to a survey's views, by the Gauss-Newton method.

    reading = light + stray + crosstalk * others
    log(light) = gain + wall - exponent * x - bend * x * x + log(cos(slant)) + shine(slant)

x is the logarithm of the range over the profile's `reading_at_mm`. Each wall has a brightness of
its own. `shine` is whatever else changes with the slant, such as gloss; it is straight between a
few angles. A wall looks the same from the left and from the right, which shows the beam's aim.
"""

from math import cos, exp, log, radians, tan

from micromouse.calibration.least_squares import LeastSquares
from micromouse.calibration.light_survey import VIEW_NUMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from micromouse.clock import Clock
    from micromouse.localisation.pose_filter import Jacobian
    from micromouse.settings import Profile

_GAIN, _EXPONENT, _BEND, _AIM, _STRAY, _CROSSTALK, _WALLS = range(7)
_SHINES = _WALLS + 3
_SHINE_ANGLES = [radians(angle_deg) for angle_deg in (0, 5, 10, 16, 26, 40, 65)]
# What each unknown is taken to be before any view, and the standard deviation of that. All are
# assumed. Stray light is in units of the darkest reading. Shine is counted from that at 40 degrees.
_PRIORS = (
    [(0.0, 5.0), (2.0, 0.7), (0.0, 0.1), (0.0, radians(5)), (0.5, 0.5), (0.0, 0.2)]
    + [(0.0, 0.1)] * 3
    + [(0.0, 0.5)] * 4 + [(0.0, 0.15), (0.0, 0.005), (0.0, 0.15)]
)  # fmt: skip
_VIEW_ERROR, _READING_NOISE = 0.04, 40  # a share, and steps of the reading; tuned in the physics
_OUTLYING = 1.5  # standard deviations; a view that is further out counts for less (Huber's rule)
_FAR_PITCHES = 2.1  # about the furthest that it sees from the first two cells
_ROUNDS = 6
_VIEW_US, _SOLVE_US = 5000, 93_000  # of one round, on the emulated Pico


class LightFit:
    """`table` is the sensor's, in the profile. `misfit` is the mean error of a view, as a share."""

    def __init__(
        self,
        views: "array[float]",
        darkest: "list[tuple[int, int]]",
        table: "Profile",
        pitch_mm: float,
        clock: "Clock",
    ) -> None:
        self._dark_views, self._darkest = darkest, darkest[0][0]
        self._reading, self._at_mm = table["reading"], table["reading_at_mm"]
        self._far_mm = _FAR_PITCHES * pitch_mm
        self._unknowns = [value for value, _ in _PRIORS]
        for rounds in range(_ROUNDS):
            self._improve(views, rounds > 1)
            clock.charge(_SOLVE_US + _VIEW_US * len(views) // VIEW_NUMBERS)
        self.aim = self._unknowns[_AIM]  # radians, to the left of the profile's angle
        self.stray = self._unknowns[_STRAY] * self._darkest
        self.crosstalk = self._unknowns[_CROSSTALK]

    def light(self, range_mm: float, slant: float) -> float:
        """From a wall that is as bright as the mean of the three."""
        return self._light(range_mm, slant)[0]

    def gloss(self) -> float:
        """As `sensing.reflective_model` counts it."""
        shines = self._unknowns[_SHINES:]
        return exp(shines[0] - shines[-2]) - 1

    def contrast(self) -> float:
        """How many times brighter the brightest wall is than the dullest."""
        walls = self._unknowns[_WALLS:_SHINES]
        return exp(max(walls) - min(walls))

    def _improve(self, views: "array[float]", is_close: bool) -> None:
        """One round. `is_close` once the first rounds have brought the fit near."""
        unknowns, equations = self._unknowns, LeastSquares(len(_PRIORS))
        for index, (prior, std_dev) in enumerate(_PRIORS):
            equations.add(prior - unknowns[index], ((index, 1.0),), std_dev**-2)
        # The darkest reading is of what leaks, and of some wall far off.
        far = self.light(self._far_mm, _SHINE_ANGLES[-2])
        value, others = min(
            self._dark_views, key=lambda view: view[0] - unknowns[_CROSSTALK] * view[1]
        )
        leaks = (_STRAY, self._darkest), (_CROSSTALK, others)
        leaked = sum([unknowns[index] * reading for index, reading in leaks])
        if is_close:  # before that, the crosstalk is too unsure to tell which view is darkest
            equations.add(value - far - leaked, leaks, (far / 2 + _READING_NOISE) ** -2)
        errors = weights = 0.0
        for first in range(0, len(views), VIEW_NUMBERS):
            wall, gap_mm, slant, reading, crossing = views[first : first + VIEW_NUMBERS]
            predicted, jacobian = self._predict(int(wall), gap_mm, slant, crossing)
            residual = log(max(reading, 1) / predicted)
            std_dev = _VIEW_ERROR + _READING_NOISE / predicted
            share = _OUTLYING / max(abs(residual) / std_dev, _OUTLYING) if is_close else 1.0
            equations.add(residual, jacobian, share / std_dev**2)
            errors += abs(residual) / std_dev
            weights += 1 / std_dev
        self.misfit = errors / weights  # weighted, since a dim view is mostly noise
        for index, change in enumerate(equations.solve()):
            unknowns[index] += change
        unknowns[_STRAY] = min(max(unknowns[_STRAY], 0.0), 1.0)
        unknowns[_CROSSTALK] = max(unknowns[_CROSSTALK], 0.0)
        most_aim = 3 * _PRIORS[_AIM][1]  # any more, and a view's slant could pass a right angle
        unknowns[_AIM] = min(max(unknowns[_AIM], -most_aim), most_aim)

    def _predict(
        self, wall: int, gap_mm: float, slant: float, others: float
    ) -> "tuple[float, Jacobian]":
        """A view's reading, and the derivatives of its logarithm."""
        unknowns = self._unknowns
        slant += unknowns[_AIM]
        light, jacobian = self._light(gap_mm / cos(slant), slant)
        light *= exp(unknowns[_WALLS + wall])
        reading = 1 + light + unknowns[_STRAY] * self._darkest + unknowns[_CROSSTALK] * others
        share = light / reading
        return reading, [(index, share * derivative) for index, derivative in jacobian] + [
            (_WALLS + wall, share),
            (_STRAY, self._darkest / reading),
            (_CROSSTALK, others / reading),
        ]

    def _light(self, range_mm: float, slant: float) -> "tuple[float, Jacobian]":
        """With the derivatives of its logarithm. That by the aim is for a wall at a fixed gap."""
        unknowns, x = self._unknowns, log(range_mm / self._at_mm)
        span = len([angle for angle in _SHINE_ANGLES[1:-1] if angle < abs(slant)])
        width = _SHINE_ANGLES[span + 1] - _SHINE_ANGLES[span]
        part, shine = (abs(slant) - _SHINE_ANGLES[span]) / width, _SHINES + span
        rise = unknowns[shine + 1] - unknowns[shine]
        fall = (unknowns[_EXPONENT] + unknowns[_BEND] * x) * x
        light = (
            self._reading * cos(slant) * exp(unknowns[_GAIN] - fall + unknowns[shine] + part * rise)
        )
        by_aim = (rise if slant > 0 else -rise) / width
        by_aim -= (1 + unknowns[_EXPONENT] + 2 * unknowns[_BEND] * x) * tan(slant)
        return light, (
            (_GAIN, 1.0), (_EXPONENT, -x), (_BEND, -x * x), (_AIM, by_aim),
            (shine, 1 - part), (shine + 1, part),
        )  # fmt: skip
