"""The RP2040 and RP2350. They have hard timers, and count and time pulses in PIO."""

from machine import PWM, Pin, Timer
from machine import reset as reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Callback = Callable[[object], None]


def start_tick(tick: "Callback", hz: int) -> Timer:
    """A hard timer keeps time through garbage collection. Its callback must not allocate."""
    return Timer(freq=hz, callback=tick, hard=True)  # type: ignore[call-overload, no-any-return]


def start_soft_timer(callback: "Callback", hz: int) -> Timer:
    """Its callback runs between two steps of the main code, even in a busy loop."""
    return Timer(-1, freq=hz, callback=callback)


def start_pwm(pin: Pin, hz: int) -> PWM:
    return PWM(pin, freq=hz, duty_u16=0)


def start_counter(number: int, pins: "Sequence[int]", most_counts_s: float) -> "Any":
    """Counter 0 or 1, for a quadrature encoder."""
    from micromouse.ports.rp2_counter import start

    return start(number, list(pins), most_counts_s)


def new_pulse_timer() -> "Any":
    from micromouse.ports.rp2_pulse_timer import PulseTimer

    return PulseTimer()
