"""The ESP32 and the ESP32-S3. Their timers are soft: a garbage collection makes them late."""

from time import sleep_us, ticks_add, ticks_diff, ticks_us

import machine
from machine import ADC, PWM, Pin, Timer, time_pulse_us
from machine import reset as reset

from micromouse.kernels import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Callback = Callable[[object], None]

_MOST_LATE_TICKS = const(40)  # a longer pause is a write to flash memory, while the robot stands
_GLITCH_NS = const(1000)
_NO_PULL_UP = range(34, 40)  # on an ESP32
_TRIGGER_US = const(12)  # an HC-SR04's data sheet asks for 10
_MOST_ECHO_US = const(6000)  # one metre
_NO_ECHO_US = const(38_000)  # the pulse of a module that hears nothing


class _Ticker:
    """Makes up for late ticks. MicroPython queues only eight, so they are counted by the clock."""

    due_ticks = 1  # this one, and those that are still to follow it at once

    def __init__(self, tick: "Callback", hz: int) -> None:
        self._tick, self._period_us = tick, 1_000_000 // hz
        self._done_us = ticks_add(ticks_us(), -self._period_us // 2)  # so that jitter loses none

    def run(self, timer: object) -> None:
        due_ticks = ticks_diff(ticks_us(), self._done_us) // self._period_us
        self._done_us = ticks_add(self._done_us, due_ticks * self._period_us)
        for left in range(min(due_ticks, _MOST_LATE_TICKS), 0, -1):
            _Ticker.due_ticks = left
            self._tick(timer)


class _Counter:
    """One of the chip's pulse counters, with the two calls of `rp2_counter`'s state machine."""

    def __init__(self, number: int, pins: "Sequence[int]") -> None:
        a, b = [
            Pin(pin, Pin.IN) if pin in _NO_PULL_UP else Pin(pin, Pin.IN, Pin.PULL_UP)
            for pin in pins
        ]
        encoder = machine.Encoder(number, a, b, phases=4, filter_ns=_GLITCH_NS)  # type: ignore[attr-defined]
        self._read = encoder.value
        self._count: int = self._read()

    def exec(self, _instruction: int) -> None:
        """Late ticks share the counts of the pause. Otherwise the first would brake the wheel."""
        self._count += (self._read() - self._count) // _Ticker.due_ticks

    def get(self) -> int:
        return self._count & 0xFFFF


class _PulseTimer:
    """It waits for the echo, and so makes a tick or two late. A soft interrupt would have to wait
    for the tick instead, and err by centimetres."""

    def __init__(self) -> None:
        self.pin: Pin | None = None
        self._pulse_us = 0

    def ping(self, trigger: Pin, echo: Pin, echo_number: int) -> None:
        self.pin = echo
        trigger(1)  # a soft tick can break in only at a jump, and these lines have none
        sleep_us(_TRIGGER_US)
        trigger(0)
        self._pulse_us = time_pulse_us(echo, 1, _MOST_ECHO_US)

    def pulse_us(self) -> "int | None":
        """None if Echo never rose. `time_pulse_us` gives -2 for that, and -1 if it never fell."""
        return {-2: None, -1: _NO_ECHO_US}.get(self._pulse_us, self._pulse_us)


def start_tick(tick: "Callback", hz: int) -> Timer:
    return Timer(0, freq=hz, callback=_Ticker(tick, hz).run)


def start_soft_timer(callback: "Callback", hz: int) -> Timer:
    return Timer(1, freq=hz, callback=callback)


def start_pwm(pin: Pin, hz: int) -> PWM:
    PWM(pin, freq=hz, duty_u16=0).deinit()  # it joins a pin only to a channel that is not in use
    return PWM(pin, freq=hz, duty_u16=0)


def i2c_units(sda: int, scl: int) -> "Sequence[int]":
    return 0, 1


def open_voltmeter(pin: int) -> "Callable[[], float]":
    read_uv = ADC(Pin(pin)).read_uv  # type: ignore[attr-defined]
    return lambda: float(read_uv() / 1e6)


def start_counter(number: int, pins: "Sequence[int]", most_counts_s: float) -> "Any":
    return _Counter(number, pins)


def new_pulse_timer() -> "Any":
    return _PulseTimer()
