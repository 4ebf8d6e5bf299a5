"""One wheel's controller: feed-forward from the motor's model, and PD feedback on position.

    duty = kv * speed + ka * acceleration + friction + kp * error + kd * error_rate

A motor's speed settles with its time constant T. For a loop of natural frequency w and damping z:

    ka = kv * T        kp = kv * T * w * w        kd = kv * (2 * z * w * T - 1)

So a profile holds measurements and no gains. Without encoders, only the feed-forward is left.
"""

from math import pi, sqrt

from micromouse.control.segment import TICK_HZ, UM_PER_MM
from micromouse.drivers.motors import FULL
from micromouse.kernels import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.settings import Profile

LEFT, RIGHT = -1, 1

_MOST_RADIANS_S = const(40)  # for w; any higher, and the filter on the error's rate lags the loop
_DAMPING = 0.8
_MOST_DUTY_A_COUNT = 0.04  # coarse encoders get a softer loop, or each count would jolt it
_STALL_SHARE = 0.4  # no sound wheel needs this much of the supply from feedback alone
_PUSH_MM_S = const(70)  # against a wall, feedback adds no more drive than would give this speed
_Q8 = const(8)  # binary places
_ONE_Q8 = const(256)
_HALF_Q8 = const(128)
_RATE_FILTER = const(2)  # the rate is a sum in which each tick fades by a quarter (>> 2)
_DROP_SLOPE = const(3)  # near zero current, the drop is eased in at 8 (<< 3) times the duty


def mm_per_count(profile: "Profile", side: int) -> float:
    body = profile["body"]
    diameter_mm = body["wheel_diameter_mm"] * (1 + side * body["wheel_difference"] / 2)
    return float(pi * diameter_mm / profile["encoders"]["counts_per_turn"])


class WheelController:
    def __init__(self, profile: "Profile", side: int) -> None:
        motors = profile["motors"]
        self._lag_s: float = motors["time_constant_s"]
        mm_s_per_volt = motors["speed_mm_s_per_volt"] * (1 + side * motors["speed_difference"] / 2)
        self.set_motor(mm_s_per_volt, motors["friction_volts"], motors["supply_volts"])
        self._kp_q8 = self._kd_q8 = self._drop = self._push_error_um = 0
        self._um_per_count_q8 = _ONE_Q8  # see `OpenLoopCounts`
        self.stall_error_um = UM_PER_MM
        if "encoders" in profile:
            self._close_loop(motors, mm_s_per_volt, mm_per_count(profile, side))
        self.reset()

    def set_motor(self, mm_s_per_volt: float, friction_volts: float, supply_volts: float) -> None:
        """Set the feed-forward. A robot without encoders does so anew before each move."""
        self._duty_per_speed_q8 = (
            _ONE_Q8 * FULL * TICK_HZ / (mm_s_per_volt * supply_volts * UM_PER_MM)
        )
        self.kv_q8 = round(self._duty_per_speed_q8)
        self._ka_q8 = round(self._duty_per_speed_q8 * self._lag_s * TICK_HZ)
        self._friction = round(FULL * friction_volts / supply_volts)

    def reset(self) -> None:
        self.error_um = 0  # by which the wheel is behind
        self._error_rate = 0  # four times the error's change in a tick
        self._step_um = 0

    @micropython.viper
    def update(self, step: int, steering: int, counts: int) -> int:
        """The duty. The wheel has just turned `counts`, and should go `step` + `steering` more."""
        last_step = int(self._step_um)
        self._step_um = step
        travel = (counts * int(self._um_per_count_q8) + _HALF_Q8) >> _Q8
        error_change = last_step + steering - travel
        error = int(self.error_um) + error_change
        rate = int(self._error_rate)
        rate += error_change - (rate >> _RATE_FILTER)
        self.error_um = error
        self._error_rate = rate
        back_emf = step * int(self.kv_q8)
        acceleration = (step - last_step) * int(self._ka_q8)
        feedback = error * int(self._kp_q8) + rate * int(self._kd_q8)
        duty = (back_emf + acceleration + feedback) >> _Q8
        if step:
            duty += int(self._friction) if step > 0 else -int(self._friction)
        # A bridge such as the L298N loses volts whichever way the current flows.
        drop = int(self._drop)
        if drop:
            current = (duty - (back_emf >> _Q8)) << _DROP_SLOPE
            duty += drop if current > drop else -drop if current < -drop else current
        return duty

    def give_way(self) -> None:
        """Going backwards, let a wall hold the wheel."""
        if self.error_um < -self._push_error_um:
            self.error_um = -self._push_error_um
            self._error_rate = 0

    def _close_loop(self, motors: "Profile", mm_s_per_volt: float, count_mm: float) -> None:
        lag_s, full_mm_s = self._lag_s, mm_s_per_volt * motors["supply_volts"]
        frequency = min(_MOST_RADIANS_S, sqrt(_MOST_DUTY_A_COUNT * full_mm_s / (count_mm * lag_s)))
        stiffness = lag_s * frequency * frequency  # mm/s of drive for each mm of error
        damping = max(2 * _DAMPING * frequency * lag_s - 1, 0)
        self._kp_q8 = round(self._duty_per_speed_q8 * stiffness / TICK_HZ)
        self._kd_q8 = round(self._duty_per_speed_q8 * damping / (1 << _RATE_FILTER))
        drop = round(FULL * motors["bridge_drop_volts"] / motors["supply_volts"])
        self._drop = min(drop, self._friction)  # the profile counts it as part of the friction
        self._friction -= self._drop
        self._um_per_count_q8 = round(_ONE_Q8 * count_mm * UM_PER_MM)
        self._push_error_um = round(_PUSH_MM_S / stiffness * UM_PER_MM)
        self.stall_error_um = round(_STALL_SHARE * full_mm_s / stiffness * UM_PER_MM)
        # Braking by one micrometre a tick in each tick, a wheel with no load falls this far behind.
        self.unloaded_lag_um = (TICK_HZ / frequency) ** 2
