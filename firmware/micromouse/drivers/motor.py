"""What one motor has, whatever its H-bridge."""

from machine import Pin

from micromouse.ports.current import port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


class Motor:
    def __init__(self, pins: "Sequence[int]", pwm_hz: int) -> None:
        self._pins = [Pin(number, Pin.OUT, value=0) for number in pins]
        self._pwm_hz = pwm_hz

    def on(self) -> None:
        raise NotImplementedError

    def drive(self, duty: int) -> object:
        raise NotImplementedError

    def off(self) -> None:
        # Stopping a PWM freezes its pin, often high. Taking the pin back from it is certain,
        # allocates nothing, and makes any later `drive` harmless.
        for pin in self._pins:
            pin.init(Pin.OUT, value=0)

    def _start_pwm(self, pin: Pin) -> "Callable[[int], object]":
        return port.start_pwm(pin, self._pwm_hz).duty_u16
