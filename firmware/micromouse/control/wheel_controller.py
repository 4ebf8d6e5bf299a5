"""One wheel's controller: feed-forward from the motor's model, and PD feedback on position.

    duty = kv * speed + ka * acceleration + friction + kp * error + kd * error_rate

A motor's speed settles with its time constant T. For a loop of natural frequency w and damping z:

    ka = kv * T        kp = kv * T * w * w        kd = kv * (2 * z * w * T - 1)

So a profile holds measurements and no gains. Without encoders, only the feed-forward is left.
"""

from array import array
from math import pi, sqrt

from micromouse.control.segment import TICK_HZ, UM_PER_MM
from micromouse.drivers.motors import FULL
from micromouse.errors import Crashed
from micromouse.kernels import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.settings import Profile

LEFT_WHEEL, RIGHT_WHEEL = -1, 1

_MOST_RADIANS_S = const(40)  # for w; any higher, and the filter on the error's rate lags the loop
# The rest of this group were tuned in the physics.
_DAMPING = 0.8
_MOST_DUTY_A_COUNT = 0.04  # coarse encoders get a softer loop, or each count would jolt it
_STALL_SHARE = 0.4  # no sound wheel needs this much of the supply from feedback alone
_LEAST_STALL_MM = const(2)  # a slow motor that is steered stiffly may well be this far behind
_PUSH_MM_S = const(70)  # against a wall, feedback adds no more drive than would give this speed
# The least error that counts becomes a stall after the longer of these two times.
_STALL_S, _STALL_TIME_CONSTANTS = 0.1, 1.25
_Q8 = const(8)  # binary places
_ONE_Q8 = const(256)
_HALF_Q8 = const(128)
_RATE_FILTER_BITS = const(2)  # the rate is a sum in which each tick fades by a quarter (>> 2)
_DROP_SLOPE_BITS = const(3)  # near zero current, the drop is eased in at 8 (<< 3) times the duty
# These are words of an array, which viper reads far faster than attributes. None is negative:
# on a 64-bit computer, viper would read that as a large number.
_KV_Q8 = const(0)
_KA_Q8 = const(1)
_KP_Q8 = const(2)
_KD_Q8 = const(3)
_FRICTION = const(4)
_DROP = const(5)
_UM_PER_COUNT_Q8 = const(6)
_PUSH_ERROR = const(7)  # micrometres
_STALL_ERROR = const(8)  # likewise
_STALL_TICKS = const(9)
_MOST_STALL_TICKS = const(10)
_LAST_STEP = const(11)  # micrometres, plus _OFFSET
_ERROR_RATE = const(12)  # four times the error's change in a tick, plus _OFFSET
_WORDS = const(13)
_OFFSET = const(0x1000000)


def mm_per_count(profile: "Profile", side: int) -> float:
    body = profile["body"]
    diameter_mm = body["wheel_diameter_mm"] * (1 + side * body["wheel_difference"] / 2)
    return float(pi * diameter_mm / profile["encoders"]["counts_per_turn"])


class WheelController:
    def __init__(self, profile: "Profile", side: int) -> None:
        motors = profile["motors"]
        self._words = array("i", [0] * _WORDS)
        self._time_constant_s: float = motors["time_constant_s"]
        mm_s_per_volt = motors["speed_mm_s_per_volt"] * (1 + side * motors["speed_difference"] / 2)
        self.set_motor(mm_s_per_volt, motors["friction_volts"], motors["supply_volts"])
        self._words[_UM_PER_COUNT_Q8] = _ONE_Q8  # see `OpenLoopCounts`
        self._words[_STALL_ERROR] = UM_PER_MM
        stall_s = max(_STALL_S, _STALL_TIME_CONSTANTS * self._time_constant_s)
        self._words[_MOST_STALL_TICKS] = round(stall_s * TICK_HZ)
        if "encoders" in profile:
            self._close_loop(motors, mm_s_per_volt, mm_per_count(profile, side))
        # Made here, since the tick must not allocate.
        self._stall = Crashed("a wheel stalled, or ran the wrong way")
        self.reset()

    def set_motor(self, mm_s_per_volt: float, friction_volts: float, supply_volts: float) -> None:
        """Set the feed-forward. A robot without encoders does so anew before each move."""
        self._duty_per_speed_q8 = (
            _ONE_Q8 * FULL * TICK_HZ / (mm_s_per_volt * supply_volts * UM_PER_MM)
        )
        self.kv_q8 = self._words[_KV_Q8] = round(self._duty_per_speed_q8)
        self._words[_KA_Q8] = round(self._duty_per_speed_q8 * self._time_constant_s * TICK_HZ)
        self._words[_FRICTION] = max(round(FULL * friction_volts / supply_volts), 0)

    def reset(self) -> None:
        self.error_um = 0  # by which the wheel is behind
        self._words[_LAST_STEP] = self._words[_ERROR_RATE] = _OFFSET
        self._words[_STALL_TICKS] = 0

    @micropython.viper
    def update(self, step: int, steering: int, counts: int, meets_wall: bool) -> int:
        """The duty. The wheel has just turned `counts`, and should go `step` + `steering` more."""
        words = ptr32(self._words)
        last_step = words[_LAST_STEP] - _OFFSET
        words[_LAST_STEP] = step + _OFFSET
        travel = (counts * words[_UM_PER_COUNT_Q8] + _HALF_Q8) >> _Q8
        error_change = last_step + steering - travel
        error = int(self.error_um) + error_change
        rate = words[_ERROR_RATE] - _OFFSET
        rate += error_change - (rate >> _RATE_FILTER_BITS)
        if meets_wall and error < -words[_PUSH_ERROR]:  # going backwards, let the wall hold it
            error = -words[_PUSH_ERROR]
            rate = 0
        # The further the wheel is held from its place, the sooner that counts as a stall.
        size = error if error > 0 else -error
        if size < words[_STALL_ERROR]:
            words[_STALL_TICKS] = 0
        else:
            words[_STALL_TICKS] += size // words[_STALL_ERROR]
            if words[_STALL_TICKS] > words[_MOST_STALL_TICKS]:
                raise self._stall
        self.error_um = error
        words[_ERROR_RATE] = rate + _OFFSET
        back_emf = step * words[_KV_Q8]
        acceleration = (step - last_step) * words[_KA_Q8]
        feedback = error * words[_KP_Q8] + rate * words[_KD_Q8]
        duty = (back_emf + acceleration + feedback) >> _Q8
        if step:
            duty += words[_FRICTION] if step > 0 else -words[_FRICTION]
        # A bridge such as the L298N loses volts whichever way the current flows.
        drop = words[_DROP]
        if drop:
            current = (duty - (back_emf >> _Q8)) << _DROP_SLOPE_BITS
            duty += drop if current > drop else -drop if current < -drop else current
        return duty

    def _close_loop(self, motors: "Profile", mm_s_per_volt: float, count_mm: float) -> None:
        time_constant_s, full_mm_s = self._time_constant_s, mm_s_per_volt * motors["supply_volts"]
        frequency = min(
            _MOST_RADIANS_S, sqrt(_MOST_DUTY_A_COUNT * full_mm_s / (count_mm * time_constant_s))
        )
        stiffness = time_constant_s * frequency * frequency  # mm/s of drive for each mm of error
        damping = max(2 * _DAMPING * frequency * time_constant_s - 1, 0)
        self._words[_KP_Q8] = round(self._duty_per_speed_q8 * stiffness / TICK_HZ)
        self._words[_KD_Q8] = round(self._duty_per_speed_q8 * damping / (1 << _RATE_FILTER_BITS))
        drop = round(FULL * motors["bridge_drop_volts"] / motors["supply_volts"])
        # The profile counts the drop as part of the friction.
        self._words[_DROP] = min(drop, self._words[_FRICTION])
        self._words[_FRICTION] -= self._words[_DROP]
        self._words[_UM_PER_COUNT_Q8] = round(_ONE_Q8 * count_mm * UM_PER_MM)
        self._words[_PUSH_ERROR] = round(_PUSH_MM_S / stiffness * UM_PER_MM)
        self._words[_STALL_ERROR] = round(
            max(_STALL_SHARE * full_mm_s / stiffness, _LEAST_STALL_MM) * UM_PER_MM
        )
        # Gaining one micrometre a tick in each tick, a wheel with no load would get this far ahead.
        self.unloaded_lag_um = (TICK_HZ / frequency) ** 2
