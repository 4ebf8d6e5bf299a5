"""The motors' gain, friction and time constant, from spins at two speeds.

Over any stretch of time, a first-order motor obeys
    gain x (volts - friction) x time = distance + time constant x change of speed.
Two steady stretches give gain and friction, and speeding up then gives the time constant.
The spins to the left are one measurement, and those to the right are another.
"""

from math import radians

from micromouse.calibration.checks import agreed, improved
from micromouse.calibration.pulses import bridge_drop_volts
from micromouse.calibration.slow_moves import ACCELERATION_MM_S2, spin_segment
from micromouse.control.segment import TICK_HZ
from micromouse.drivers.motors import FULL
from micromouse.errors import Crashed, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.calibration.slow_moves import SlowMoves
    from micromouse.control.loop import ControlLoop
    from micromouse.settings import Profile

# All are tuned in the physics.
_SLOW_SHARE = 0.3  # of the fast spin's speed
_MOST_OF_FULL_SPEED = 0.5  # so that motors which are weaker than the profile's keep up
_LOWER_GEAR = 0.45  # the share of the profile's speed that is tried next, if they do not
_BRAKING_DIVISOR = 3  # of the acceleration: friction alone then stops a wheel behind an L298N
_COASTING_MS = 1500
_SETTLING_S, _STEADY_S = 0.3, 0.4
_LEAST_TIME_CONSTANT_S = 0.005
# For the gain and the time constant, as shares: between the two spins, and in their mean.
_MOST_GAIN_DISAGREEMENT, _GAIN_UNCERTAINTY = 0.25, 0.01
_MOST_LAG_DISAGREEMENT, _LAG_UNCERTAINTY = 0.6, 0.08
_FRICTION_UNCERTAINTY_VOLTS = 0.02
_ADVICE = "Charge the battery, and see that the wheels turn freely."


class TickSums:
    """Over some ticks of a spin, for each wheel in the way that it turns."""

    def __init__(self) -> None:
        self.ticks = 0
        self.duties = [0, 0]
        self.counts = [0, 0]

    def add(self, loop: "ControlLoop", sense: int) -> None:
        self.ticks += 1
        self.duties[0] -= sense * loop.left_duty
        self.duties[1] += sense * loop.right_duty
        self.counts[0] -= sense * loop.encoders.left
        self.counts[1] += sense * loop.encoders.right

    def duty(self, wheel: int) -> float:
        return self.duties[wheel] / self.ticks / FULL

    def counts_s(self, wheel: int) -> float:
        return self.counts[wheel] / self.ticks * TICK_HZ


def measure(context: "Context") -> "Profile":
    context.prompts.say("Spinning at two speeds, for the motors")
    motors = context.profile["motors"]
    stated = dict(motors)
    motors["bridge_drop_volts"] = 0  # making up for it would reverse the current now and then
    try:
        left, right = _constants(context, 1), _constants(context, -1)
    except Crashed:  # with a lower gear than the profile's, the wheels cannot keep up
        motors["speed_mm_s_per_volt"] *= _LOWER_GEAR
        context.hardware.clock.sleep_ms(_COASTING_MS)
        left, right = _constants(context, 1), _constants(context, -1)
    finally:
        motors.update(stated)
    gain, difference, friction_volts, lag_s = [(one + other) / 2 for one, other in zip(left, right)]
    agreed("the motors' speed", left[0], right[0], _MOST_GAIN_DISAGREEMENT * gain, _ADVICE)
    agreed("the motors' time constant", left[3], right[3], _MOST_LAG_DISAGREEMENT * lag_s, _ADVICE)
    measured = {
        key: improved(value, stated[key], uncertainty)
        for key, value, uncertainty in (
            ("speed_mm_s_per_volt", gain, _GAIN_UNCERTAINTY * gain),
            ("speed_difference", difference, _GAIN_UNCERTAINTY),
            ("friction_volts", max(friction_volts, 0), _FRICTION_UNCERTAINTY_VOLTS),
            ("time_constant_s", lag_s, _LAG_UNCERTAINTY * lag_s),
        )
    }
    if motors["bridge_drop_volts"]:
        measured["bridge_drop_volts"] = bridge_drop_volts(motors, measured["friction_volts"])
    return {"motors": measured}


def _constants(context: "Context", sense: int) -> "tuple[float, float, float, float]":
    """From spins one way: the mean gain, the gains' difference, friction and time constant."""
    moves, motors = context.moves, context.profile["motors"]
    supply_volts = motors["supply_volts"]
    fast_mm_s = min(
        radians(context.profile["search"]["spin_deg_s"]) * moves.half_track_mm(),
        _MOST_OF_FULL_SPEED
        * motors["speed_mm_s_per_volt"]
        * (supply_volts - motors["friction_volts"]),
    )
    _, slow = _spin(moves, sense, _SLOW_SHARE * fast_mm_s)
    rising, fast = _spin(moves, sense, fast_mm_s)
    gains, friction_volts, time_constant_s = [], 0.0, 0.0
    for wheel in (0, 1):
        more_duty = fast.duty(wheel) - slow.duty(wheel)
        more_speed = fast.counts_s(wheel) - slow.counts_s(wheel)
        if more_duty <= 0 or more_speed <= 0:
            raise Refused("a wheel goes no faster with more power. " + _ADVICE)
        gain = more_speed / more_duty  # in counts a second at full duty
        friction = slow.duty(wheel) - slow.counts_s(wheel) / gain
        shortfall = gain * (rising.duty(wheel) - friction) - rising.counts_s(wheel)
        gains.append(gain * moves.mm_per_count(wheel) / supply_volts)
        friction_volts += friction * supply_volts / 2
        time_constant_s += shortfall * rising.ticks / TICK_HZ / fast.counts_s(wheel) / 2
    left, right = gains
    gain = (left + right) / 2
    return gain, (right - left) / gain, friction_volts, max(time_constant_s, _LEAST_TIME_CONSTANT_S)


def _spin(moves: "SlowMoves", sense: int, speed_mm_s: float) -> "tuple[TickSums, TickSums]":
    """The ticks from rest until the speed is steady, and those after them."""
    rising, steady = TickSums(), TickSums()
    ramp_mm = speed_mm_s * speed_mm_s / ACCELERATION_MM_S2 / 2
    path = [
        spin_segment(sense, ramp_mm + _SETTLING_S * speed_mm_s, speed_mm_s, speed_mm_s),
        spin_segment(sense, _STEADY_S * speed_mm_s, speed_mm_s, speed_mm_s),
        spin_segment(sense, _BRAKING_DIVISOR * ramp_mm, speed_mm_s, 0),
    ]
    path[-1].deceleration_q4 //= _BRAKING_DIVISOR

    def add(loop: "ControlLoop") -> None:
        if loop.speed_profile.segment is path[0]:
            rising.add(loop, sense)
        elif loop.speed_profile.segment is path[1]:
            steady.add(loop, sense)

    moves.follow(path, add)
    return rising, steady
