"""The ESP32. Its timers and pin interrupts are soft: a garbage collection makes them late."""

from time import ticks_diff, ticks_us

from machine import PWM, Pin, Timer
from machine import reset as reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Callback = Callable[[object], None]


def start_tick(tick: "Callback", hz: int) -> Timer:
    return Timer(0, freq=hz, callback=tick)


def start_soft_timer(callback: "Callback", hz: int) -> Timer:
    return Timer(1, freq=hz, callback=callback)


def start_pwm(pin: Pin, hz: int) -> PWM:
    PWM(pin, freq=hz, duty_u16=0).deinit()  # it joins a pin only to a channel that is not in use
    return PWM(pin, freq=hz, duty_u16=0)


def start_counter(number: int, pins: "Sequence[int]", most_counts_s: float) -> "Any":
    raise OSError("encoders are counted in PIO, which an ESP32 lacks")


def new_pulse_timer() -> "Any":
    return PulseTimer()


class PulseTimer:
    """Times the next high pulse on a pin, by that pin's interrupt."""

    def __init__(self) -> None:
        self.pin: Pin | None = None
        self._edges = self._rose_us = self._pulse_us = 0

    def start(self, pin: Pin) -> None:
        if self.pin:
            self.pin.irq(None)
        self.pin, self._edges = pin, 0
        pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING)

    def pulse_us(self) -> "int | None":
        """None until the pulse has ended."""
        return self._pulse_us if self._edges == 2 else None

    def _on_edge(self, pin: Pin) -> None:
        # Edges are counted, not told by the level: a soft handler may run after both have passed.
        now_us = ticks_us()
        self._edges += 1
        if self._edges == 1:
            self._rose_us = now_us
        else:
            self._pulse_us = ticks_diff(now_us, self._rose_us)
