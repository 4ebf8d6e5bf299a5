"""The control loop. It follows a path by the wheels alone, and comes to rest at the path's end.

However long the main code is busy, the robot therefore goes nowhere that it was not sent.
"""

from array import array

from micromouse.control.sampler import Sampler
from micromouse.control.segment import TICK_HZ, Segment, at_rest
from micromouse.control.speed_profile import SpeedProfile
from micromouse.control.wheel_controller import LEFT, RIGHT, WheelController
from micromouse.drivers.motors import FULL
from micromouse.errors import Crashed
from micromouse.kernels import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.drivers.motors import Motors
    from micromouse.ports.board_clock import BoardClock
    from micromouse.settings import Profile

BRAKES = (0, 0)
OPEN_LOOP_DUTY_SHARE = 0.9  # the rest of the supply is kept for a motor that is weaker than thought

_TICK_MS = const(2)
_Q8 = const(8)  # binary places
_STEERING_SHARE = const(4)  # each tick makes a sixteenth (>> 4) of the steering that is still due
_STEERING_ROUNDING = const(8)
_MOST_STALL_TICKS = const(50)  # 0.1 s at the least error that counts; a larger one counts for more


class OpenLoopCounts:
    """Takes the place of encoders: each wheel is taken to go, in micrometres, just as it is told.

    The controllers' errors then stay 0, which leaves the feed-forward.
    """

    profile: SpeedProfile

    def __init__(self) -> None:
        self.left = self.right = 0

    def read(self) -> None:
        self.left = self.profile.left_um
        self.right = self.profile.right_um


class ControlLoop:
    """`encoders` is None for a robot without them. `sensors` is its `SensorArray`."""

    def __init__(
        self,
        profile: "Profile",
        motors: "Motors",
        encoders: "Any",
        sensors: "Any",
        clock: "BoardClock",
    ) -> None:
        self.motors, self.sensors = motors, sensors
        self.encoders = encoders or OpenLoopCounts()
        self.left = WheelController(profile, LEFT)
        self.right = WheelController(profile, RIGHT)
        self.edge_thresholds = array("i", [0] * (2 * len(sensors.names)))  # see `Sampler`
        self.on_tick: Callable[[], object] | None = None  # ends each tick; it must not allocate
        self.on_spare_tick: Callable[[], object] | None = None  # unless it has filled a sample
        self._clock = clock
        self._is_closed_loop = encoders is not None
        self._most_duty = FULL if encoders else round(OPEN_LOOP_DUTY_SHARE * FULL)
        self._lag_ticks = round(profile["motors"]["time_constant_s"] * TICK_HZ)
        self._stall = Crashed("a wheel stalled, or ran the wrong way")
        self._reset(at_rest())

    def start(self, segment: Segment) -> None:
        """Switch on, standing at the end of `segment`. It moves when that is given a `next`."""
        self.release()
        self._reset(segment)
        self.encoders.read()
        self.motors.on()
        self._clock.start_ticks(self._tick, TICK_HZ)

    def release(self) -> None:
        self.motors.off()
        self._clock.stop_ticks()
        self.sensors.off()

    def check(self) -> None:
        """Raise, in the main code, whatever made the tick cut the power."""
        if self.fault:
            raise self.fault

    def _reset(self, segment: Segment) -> None:
        self.profile = SpeedProfile(self._lag_ticks, segment)
        if isinstance(self.encoders, OpenLoopCounts):
            self.encoders.profile = self.profile
        self._sampler = Sampler(self.sensors, self.edge_thresholds, segment)
        self.sample = self._sampler.sample
        self.fault: BaseException | None = None
        self.fixed_duties: tuple[int, int] | None = None  # they take the place of control
        self.steering_wanted_um = 0  # how much further the right wheel is to go than planned
        self.left_duty = self.right_duty = 0
        self.left.reset()
        self.right.reset()
        self._steering_um = self._headroom = self._stall_ticks = 0

    def _tick(self, _timer: object) -> None:
        try:
            if self.fault:
                return
            self.encoders.read()
            self.sensors.read_in_tick(_TICK_MS)
            if self.fixed_duties:
                self._hold(self.fixed_duties)
            else:
                self.profile.advance(self._headroom)
                self._control_wheels()
            self.motors.drive(self.left_duty, self.right_duty)
            self._watch_for_stall()
            self._report()
        except BaseException as fault:  # a Ctrl-C may land here too, and would be lost
            self._fail(fault)

    def _hold(self, duties: "tuple[int, int]") -> None:
        self.left_duty, self.right_duty = duties
        self.left.reset()
        self.right.reset()

    @micropython.viper
    def _control_wheels(self) -> object:
        made = int(self._steering_um)
        steering = (int(self.steering_wanted_um) - made + _STEERING_ROUNDING) >> _STEERING_SHARE
        self._steering_um = made + steering
        profile = self.profile
        encoders = self.encoders
        left = int(self.left.update(profile.left_um, -steering, encoders.left))
        right = int(self.right.update(profile.right_um, steering, encoders.right))

        # What one motor cannot give is taken from both, so that the robot still steers.
        sign = 1 if left + right > 0 else -1  # of the duty that is further from zero
        larger = sign * left if sign * left > sign * right else sign * right
        spare = int(self._most_duty) - larger
        self._headroom = (spare << _Q8) // int(self.left.kv_q8)
        if spare < 0 and self._is_closed_loop:  # without encoders, the distance would be lost
            left += sign * spare
            right += sign * spare
        self.left_duty = left
        self.right_duty = right

    @micropython.viper
    def _watch_for_stall(self) -> object:
        """The further a wheel is held from its place, the sooner the power is cut."""
        if self.profile.segment.meets_wall:
            self.left.give_way()
            self.right.give_way()
        left = int(self.left.error_um)
        right = int(self.right.error_um)
        sign = 1 if left + right > 0 else -1
        larger = sign * left if sign * left > sign * right else sign * right
        strain = larger // int(self.left.stall_error_um)
        ticks = int(self._stall_ticks) + strain if strain else 0
        self._stall_ticks = ticks
        if ticks > _MOST_STALL_TICKS:
            self._fail(self._stall)

    @micropython.viper
    def _report(self) -> object:
        sampler = self._sampler
        encoders = self.encoders
        if sampler.record(encoders.left, encoders.right, self.profile.segment):
            sampler.fill(self.profile, self.left.error_um, self.right.error_um, self._steering_um)
        elif self.on_spare_tick:
            self.on_spare_tick()
        if self.on_tick:
            self.on_tick()

    def _fail(self, fault: BaseException) -> None:
        self.fault = fault
        self.motors.off()
        self.sensors.off()
