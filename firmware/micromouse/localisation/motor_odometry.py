"""The motion model of a robot without encoders: each wheel is taken to go as its motor was told.

    speed = gain * (supply * duty - friction)

The filter holds each motor's gain, forward and backward, its friction, the supply and the track.
Nothing measures them. They show in where the walls turn out to be.
"""

from math import radians

from micromouse.control.segment import TICK_HZ, UM_PER_MM
from micromouse.localisation.pose_filter import HEADING
from micromouse.ports.costs import OBSERVE_OPEN_LOOP_US, PREDICT_OPEN_LOOP_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.clock import Clock
    from micromouse.control.sampler import Sample
    from micromouse.localisation.pose_filter import Jacobian, PoseFilter
    from micromouse.settings import Profile

# Standard deviations. All are assumed, and were checked against the kit's physics.
_GAIN_ERROR, _FRICTION_ERROR_VOLTS = 0.01, 0.02  # what a calibration leaves
_TRACK_SHARE, _REVERSE_SHARE = 0.5, 0.4  # of the gain's error
_WANDER_MM_S = 3.3  # how far a wheel's speed strays, as its friction changes
_SLIP = 0.003  # as a share of the travel
_START_STOP_MM = 0.7
_SUPPLY_DRIFT = 0.001  # as a share, from one move to the next
_SCRAPE_ANGLE, _SURPRISE_SUPPLY = radians(6), 0.013  # added when a wall is far out of place
_RAMPS_SHARE = 0.6  # of the braking time is lost: half in braking, and a tenth in the brisk start
_SETTLING_TICKS = 50  # 0.1 s with the brakes on, after each move


class MotorOdometry:
    """`forward`, `reverse` and `friction` hold the indices of those states, left and right."""

    placing_mm, placing_angle = 5.0, radians(2.5)  # how well a hand puts it in the start cell
    observe_us = OBSERVE_OPEN_LOOP_US

    def __init__(self, profile: "Profile", estimate: "PoseFilter", clock: "Clock") -> None:
        motors = profile["motors"]
        self._estimate, self._clock = estimate, clock
        self._mm_s_per_volt: float = motors["speed_mm_s_per_volt"]
        self._speed_limits = profile["search"]
        self.forward, self.reverse, self.friction = [], [], []
        for half, side in ((-0.5, "left"), (0.5, "right")):
            factor = 1 + half * motors["speed_difference"]
            volts = motors["friction_volts"] + half * motors["friction_difference_volts"]
            self.forward.append(estimate.add_state(factor))
            self.reverse.append(estimate.add_state(factor * motors[side + "_reverse_factor"]))
            self.friction.append(estimate.add_state(volts))
        self.supply = estimate.add_state(motors["supply_volts"])
        self.track = estimate.add_state(profile["body"]["track_mm"])
        self.add_motor_errors(_GAIN_ERROR, _FRICTION_ERROR_VOLTS)
        self.forget_move()

    def add_motor_errors(self, gain_share: float, friction_volts: float) -> None:
        """Become that much less sure of the motors, as standard deviations."""
        estimate = self._estimate
        estimate.add_variance(
            (_TRACK_SHARE * gain_share * estimate.state[self.track]) ** 2, self.track
        )
        for wheel in (0, 1):
            estimate.add_variance(gain_share**2, self.forward[wheel], self.reverse[wheel])
            estimate.add_variance((_REVERSE_SHARE * gain_share) ** 2, self.reverse[wheel])
            estimate.add_variance(friction_volts**2, self.friction[wheel])

    def forget_move(self) -> None:
        self.is_settled = True  # the last move has ended, and the estimate includes it
        self._left_um = self._right_um = self._moving_ticks = self._resting_ticks = 0

    def update(self, sample: "Sample") -> float:
        """The errors of one move are not independent, so it is predicted as a whole, at its end."""
        self._left_um += sample.left_counts
        self._right_um += sample.right_counts
        if sample.left_counts or sample.right_counts:
            self.is_settled = False
            self._moving_ticks += sample.ticks
        elif not self.is_settled:
            self._resting_ticks += sample.ticks
            if self._resting_ticks + sample.ticks > _SETTLING_TICKS:
                left_mm, right_mm = self._left_um / UM_PER_MM, self._right_um / UM_PER_MM
                self.predict(left_mm, right_mm, self._moving_ticks / TICK_HZ)
                self.forget_move()
        return 0.0

    def predict(self, left_mm: float, right_mm: float, seconds: float) -> None:
        estimate = self._estimate
        track_mm = estimate.state[self.track]
        turn = (right_mm - left_mm) / track_mm
        left, right = self._jacobian(0, left_mm, seconds), self._jacobian(1, right_mm, seconds)
        left_variance, right_variance = _variance(left_mm, seconds), _variance(right_mm, seconds)
        both = left_variance + right_variance
        by_supply = [derivative for index, derivative in left + right if index == self.supply]
        self.mm_per_supply_volt = sum(by_supply) / 2  # how much further that would have taken it
        estimate.predict(
            (left_mm + right_mm) / 2,
            turn,
            _scaled(left + right, 0.5),
            _scaled(right + _scaled(left, -1) + [(self.track, -turn)], 1 / track_mm),
            (both / 4, (right_variance - left_variance) / (2 * track_mm), both / track_mm**2),
        )
        estimate.add_variance((_SUPPLY_DRIFT * estimate.state[self.supply]) ** 2, self.supply)
        self._clock.charge(PREDICT_OPEN_LOOP_US)

    def turn_jacobian(self, distance_mm: float, speed_mm_s: float = 0) -> "Jacobian":
        """Of the angle by which it would turn on a straight of that length."""
        speed_mm_s = speed_mm_s or self._speed_limits["speed_mm_s"]
        seconds = (
            distance_mm / speed_mm_s
            + _RAMPS_SHARE * speed_mm_s / self._speed_limits["acceleration_mm_s2"]
        )
        left = self._jacobian(0, distance_mm, seconds)
        right = self._jacobian(1, distance_mm, seconds)
        return _scaled(right + _scaled(left, -1), 1 / self._estimate.state[self.track])

    def note_outlier(self, is_sure: bool) -> None:
        """If that surely was the wall, it has scraped one or is wrong about its battery."""
        estimate = self._estimate
        if is_sure:
            estimate.add_variance(_SCRAPE_ANGLE**2, HEADING)
            estimate.add_variance(
                (_SURPRISE_SUPPLY * estimate.state[self.supply]) ** 2, self.supply
            )

    def mm_s_per_volt(self, wheel: int, sense: float) -> float:
        factor = (self.forward if sense > 0 else self.reverse)[wheel]
        return self._mm_s_per_volt * self._estimate.state[factor]

    def _jacobian(self, wheel: int, travel_mm: float, seconds: float) -> "list[tuple[int, float]]":
        """Of one wheel's travel."""
        if not travel_mm:
            return []
        state = self._estimate.state
        factor = (self.forward if travel_mm > 0 else self.reverse)[wheel]
        mm_per_volt = self.mm_s_per_volt(wheel, travel_mm) * (
            seconds if travel_mm > 0 else -seconds
        )
        friction_mm = mm_per_volt * state[self.friction[wheel]]
        return [
            (factor, travel_mm / state[factor]),
            (self.friction[wheel], -mm_per_volt),
            (self.supply, (travel_mm + friction_mm) / state[self.supply]),
        ]


def _variance(travel_mm: float, seconds: float) -> float:
    if not travel_mm:
        return 0.0
    return (_WANDER_MM_S * seconds) ** 2 + (_SLIP * travel_mm) ** 2 + _START_STOP_MM**2


def _scaled(jacobian: "Jacobian", factor: float) -> "list[tuple[int, float]]":
    return [(index, derivative * factor) for index, derivative in jacobian]
