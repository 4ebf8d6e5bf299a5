"""A motor behind a bridge that has a PWM input and two direction inputs."""

from micromouse.drivers.motor import Motor
from micromouse.kernels import const, micropython

# As in `motors`: viper is quick only with a constant of its own module.
_FULL = const(4096)
_HIGH = const(65535)
_TO_U16 = const(4)


class PwmDirectionMotor(Motor):
    """A TB6612 or an L298N. Its pins are PWM (or enable), IN1 and IN2."""

    def on(self) -> None:
        speed, first, second = self._pins
        self._inputs = self._start_pwm(speed), first, second

    @micropython.viper
    def drive(self, duty: int) -> object:
        # Both bridges brake when they are enabled with both inputs high: that is a duty of 0.
        speed, first, second = self._inputs
        first(duty >= 0)
        second(duty <= 0)
        size = duty if duty > 0 else -duty
        speed(size << _TO_U16 if size and size < _FULL else _HIGH)
