"""The motion model of a robot with encoders. The filter learns three errors of its wheels."""

from math import cos, pi, radians, sin

from micromouse.control.segment import TICK_HZ
from micromouse.control.wheel_controller import LEFT_WHEEL, RIGHT_WHEEL, mm_per_count
from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.ports.costs import OBSERVE_US, PREDICT_US
from micromouse.robots.capabilities import HOPPING_MM_S
from micromouse.routes.timing import slip_per_mm_s2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.clock import Clock
    from micromouse.control.sampler import Sample
    from micromouse.localisation.pose_filter import Jacobian, PoseFilter
    from micromouse.settings import Profile

# What a calibration leaves, as standard deviations and shares. Assumed, with room to spare.
_DIAMETER_ERROR, _WHEEL_DIFFERENCE, _TRACK_ERROR = 0.008, 0.003, 0.005
# What slip adds, as variances: 0.7 mm and 0.15 degrees in a cell, and 0.25 in a quarter turn.
_POSITION_PER_MM = 0.7**2 / 180
_HEADING_PER_MM = radians(0.15) ** 2 / 180
_HEADING_PER_RADIAN = radians(0.25) ** 2 / (pi / 2)
_SLIP_MM, _SLIP_ANGLE = 2.0, radians(0.7)  # added for each outlier; tuned in the physics
_POSITION_PER_SLIP_MM = 0.6  # a variance: the 4 mm of slip in a fast turn are unsure by 1.5 mm
_LEAST_SLIP_MM = 0.02  # in a sample; less is not worth the time
# Hops add variance to the distance, with the square of the excess speed. Tuned in the physics.
_HOPPING_PER_MM = 1e-6
_ONE_ARC_MM = 25  # over more, the wheels cannot be taken to have kept one curvature


class EncoderOdometry:
    placing_mm, placing_angle = 3.0, radians(1.5)  # how well a hand puts it in the start cell
    observe_us = OBSERVE_US
    slip_angle = 0.0  # by which it points to the left of the way that it goes
    _hopping = 0.0
    is_settled = True  # the estimate is up to date after every sample

    def __init__(self, profile: "Profile", estimate: "PoseFilter", clock: "Clock") -> None:
        self._estimate, self._clock = estimate, clock
        self._slip_per_mm_s2 = slip_per_mm_s2(profile)
        self._track_mm: float = profile["body"]["track_mm"]
        self._left_mm = mm_per_count(profile, LEFT_WHEEL)
        self._right_mm = mm_per_count(profile, RIGHT_WHEEL)
        # The shares by which it goes and turns further than it counts, and the radians that it
        # turns in a millimetre when both wheels count alike.
        self._distance_error = estimate.add_state(0.0, _DIAMETER_ERROR)
        self._turn_error = estimate.add_state(0.0, _TRACK_ERROR)
        self.curvature_bias = estimate.add_state(0.0, _WHEEL_DIFFERENCE / self._track_mm)

    def update(self, sample: "Sample") -> float:
        """Move the estimate on. Gives the distance that the robot has gone forward."""
        left, right = sample.left_counts, sample.right_counts
        travel_mm = (left * self._left_mm + right * self._right_mm) / 2
        excess = travel_mm / sample.ticks * TICK_HZ - HOPPING_MM_S
        self._hopping = _HOPPING_PER_MM * excess * excess if excess > 0 else 0.0
        if travel_mm > _ONE_ARC_MM:  # the main code was busy, and a curve may have ended since
            self.predict(sample.left_before_segment, sample.right_before_segment)
            left -= sample.left_before_segment
            right -= sample.right_before_segment
        if left or right:
            self.predict(left, right)
        self._allow_for_slip(sample, travel_mm)
        return travel_mm

    def forget_turn_errors(self) -> None:
        """From now on a gyro counts the turn, and the wheels' errors play no part in it."""
        self._estimate.reset(self._turn_error, 0.0, _TRACK_ERROR)
        self._estimate.reset(self.curvature_bias, 0.0, _WHEEL_DIFFERENCE / self._track_mm)

    def turn_jacobian(self, distance_mm: float) -> "Jacobian":
        """Of the angle by which it would turn on a straight of that length."""
        return ((self.curvature_bias, distance_mm),)

    def note_outlier(self, is_sure: bool) -> None:
        """The tyres may have slipped. If so, more outliers follow, until one is believed."""
        self._estimate.add_variance(_SLIP_MM**2, X)
        self._estimate.add_variance(_SLIP_MM**2, Y)
        self._estimate.add_variance(_SLIP_ANGLE**2, HEADING)

    def predict(self, left_counts: int, right_counts: int) -> None:
        estimate = self._estimate
        state = estimate.state
        left_mm, right_mm = left_counts * self._left_mm, right_counts * self._right_mm
        counted_mm, counted_turn = (left_mm + right_mm) / 2, (right_mm - left_mm) / self._track_mm
        turn_variance = _HEADING_PER_MM * abs(counted_mm) + _HEADING_PER_RADIAN * abs(counted_turn)
        estimate.predict(
            counted_mm * (1 + state[self._distance_error]),
            counted_turn * (1 + state[self._turn_error]) + counted_mm * state[self.curvature_bias],
            ((self._distance_error, counted_mm),),
            ((self._turn_error, counted_turn), (self.curvature_bias, counted_mm)),
            (self._hopping * abs(counted_mm), 0.0, turn_variance),
        )
        position_variance = _POSITION_PER_MM * (abs(left_mm) + abs(right_mm)) / 2
        estimate.add_variance(position_variance, X)
        estimate.add_variance(position_variance, Y)
        self._clock.charge(PREDICT_US)

    def _allow_for_slip(self, sample: "Sample", travel_mm: float) -> None:
        """In a curve it slips outwards, by an angle that grows with the sideways acceleration."""
        turn_mm = sample.right_counts * self._right_mm - sample.left_counts * self._left_mm
        turn, seconds = turn_mm / self._track_mm, sample.ticks / TICK_HZ
        self.slip_angle = self._slip_per_mm_s2 * travel_mm * turn / (seconds * seconds)
        estimate, slip_mm = self._estimate, self.slip_angle * travel_mm
        if abs(slip_mm) > _LEAST_SLIP_MM:
            heading = estimate.state[HEADING] - turn / 2
            estimate.state[X] += slip_mm * sin(heading)
            estimate.state[Y] -= slip_mm * cos(heading)
            estimate.add_variance(_POSITION_PER_SLIP_MM * abs(slip_mm), X)
            estimate.add_variance(_POSITION_PER_SLIP_MM * abs(slip_mm), Y)
