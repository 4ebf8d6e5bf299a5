"""The motors' gain, friction and time constant, from spins at two speeds.

Over any stretch, a first-order motor obeys
    gain x (volts - friction) x time = distance + time constant x change of speed.
Two steady stretches give gain and friction, and speeding up then gives the time constant.
"""

from math import radians

from micromouse.bringup.mover import ACCELERATION_MM_S2
from micromouse.control.segment import TICK_HZ
from micromouse.drivers.motors import FULL
from micromouse.errors import Crashed, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.bringup.mover import Mover
    from micromouse.control.loop import ControlLoop
    from micromouse.control.segment import Segment

_SLOW_SHARE = 0.3
_MOST_OF_FULL_SPEED = 0.5
_LOWER_GEAR = 0.45
_COASTING_MS = 1500
_SETTLING_S, _STEADY_S = 0.3, 0.4
_LEAST_TIME_CONSTANT_S = 0.005


class Stretch:
    """Sums over legs, for each wheel in the way that it turns."""

    def __init__(self) -> None:
        self.ticks = 0
        self.duties = [0, 0]
        self.counts = [0, 0]

    def add(self, wheels: "ControlLoop", sense: int) -> None:
        self.ticks += 1
        self.duties[0] -= sense * wheels.left_duty
        self.duties[1] += sense * wheels.right_duty
        self.counts[0] -= sense * wheels.encoders.left
        self.counts[1] += sense * wheels.encoders.right

    def duty(self, wheel: int) -> float:
        return self.duties[wheel] / self.ticks / FULL

    def counts_s(self, wheel: int) -> float:
        return self.counts[wheel] / self.ticks * TICK_HZ


class MotorFit:
    """In counts and in shares of the supply, so that it holds when the wheels are measured."""

    def __init__(self, mover: "Mover") -> None:
        try:
            slow, rising, fast = _spin_at_two_speeds(mover)
        except Crashed:  # with a lower gear than the profile's, the wheels cannot keep up
            mover.profile["motors"]["speed_mm_s_per_volt"] *= _LOWER_GEAR
            mover.hardware.clock.sleep_ms(_COASTING_MS)
            slow, rising, fast = _spin_at_two_speeds(mover)
        self._gains: list[float] = []
        self._friction = self._time_constant_s = 0.0
        for wheel in (0, 1):
            more_duty = fast.duty(wheel) - slow.duty(wheel)
            more_speed = fast.counts_s(wheel) - slow.counts_s(wheel)
            if more_duty <= 0 or more_speed <= 0:
                raise Refused(
                    "a wheel goes no faster with more power."
                    + " Charge the battery, and see that the wheels turn freely."
                )
            gain = more_speed / more_duty
            friction = slow.duty(wheel) - slow.counts_s(wheel) / gain
            shortfall = gain * (rising.duty(wheel) - friction) - rising.counts_s(wheel)
            rising_s = rising.ticks / TICK_HZ / 2
            self._gains.append(gain)
            self._friction += friction / 2
            self._time_constant_s += shortfall * rising_s / fast.counts_s(wheel) / 2

    def values(self, mover: "Mover") -> "dict[str, float]":
        volts = mover.profile["motors"]["supply_volts"]
        left, right = (self._gains[wheel] * mover.mm_per_count(wheel) / volts for wheel in (0, 1))
        return {
            "speed_mm_s_per_volt": (left + right) / 2,
            "speed_difference": (right - left) / ((left + right) / 2),
            "friction_volts": max(self._friction, 0) * volts,
            "time_constant_s": max(self._time_constant_s, _LEAST_TIME_CONSTANT_S),
        }


def _spin_at_two_speeds(mover: "Mover") -> "tuple[Stretch, Stretch, Stretch]":
    """Steady and slow, speeding up, and steady and fast."""
    motors = mover.profile["motors"]
    fast_mm_s = min(
        radians(mover.profile["search"]["spin_deg_s"]) * mover.half_track_mm(),
        _MOST_OF_FULL_SPEED * motors["speed_mm_s_per_volt"] * motors["supply_volts"],
    )
    _, slow = _spin_both_ways(mover, _SLOW_SHARE * fast_mm_s)
    rising, fast = _spin_both_ways(mover, fast_mm_s)
    return slow, rising, fast


def _spin_both_ways(mover: "Mover", speed_mm_s: float) -> "tuple[Stretch, Stretch]":
    """The stretch from rest until the speed is steady, and the one after it."""
    rising, steady = Stretch(), Stretch()
    ramp_mm = speed_mm_s * speed_mm_s / ACCELERATION_MM_S2 / 2
    for sense in (1, -1):
        legs = [
            mover.spin_leg(sense, ramp_mm + _SETTLING_S * speed_mm_s, speed_mm_s, speed_mm_s),
            mover.spin_leg(sense, _STEADY_S * speed_mm_s, speed_mm_s, speed_mm_s),
            mover.spin_leg(sense, ramp_mm, speed_mm_s, 0),
        ]

        def note(wheels: "ControlLoop", legs: "list[Segment]" = legs, sense: int = sense) -> None:
            if wheels.profile.segment is legs[0]:
                rising.add(wheels, sense)
            elif wheels.profile.segment is legs[1]:
                steady.add(wheels, sense)

        mover.follow(legs, on_tick=note)
    return rising, steady
