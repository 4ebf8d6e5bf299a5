"""What the drivers use of `machine`, as an RP2040 behaves."""

from .chip import Chip
from .registers import (
    FLOATING,
    HIGH,
    LIGHT,
    PARTNER,
    PINS,
    PULSES,
    SETTLE_US,
    SHORTEST_PULSE_US,
)  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PWM = 4  # a pin's mode, beside Pin.IN and Pin.OUT


def idle() -> None:
    Chip.current.idle()


def reset() -> None:
    raise SystemExit("the chip was reset")


class Pin:
    IN, OUT = 0, 1
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8

    number: int
    chip: Chip
    mode = IN
    pull: "int | None" = None

    def __new__(cls, number: int, *settings: "Any", **named: "Any") -> "Pin":
        """There is one object for each pin, however often it is asked for."""
        if number not in range(PINS):
            raise ValueError("invalid pin")
        chip = Chip.current
        if number not in chip.pins:
            pin = chip.pins[number] = object.__new__(cls)
            pin.number, pin.chip = number, chip
        found: Pin = chip.pins[number]
        return found

    def __init__(
        self, number: int, mode: "int | None" = None, pull: "int | None" = None, value: "Any" = None
    ) -> None:
        if mode is not None:
            self.init(mode, pull, value)

    def init(self, mode: int, pull: "int | None" = None, value: "Any" = None) -> None:
        self.mode, self.pull = mode, pull
        self.chip.outputs[self.number] = 0
        if value:
            self.value(1)

    def value(self, level: "Any" = None) -> "int | None":
        chip, number = self.chip, self.number
        outputs = chip.outputs
        if level is None:
            reading = (outputs if self.mode else chip.inputs)[number]
            return int(self.pull == Pin.PULL_UP if reading == FLOATING else reading > HIGH // 2)
        if self.mode != 1:
            return None
        if level:
            if not outputs[number]:
                outputs[number] = HIGH
                chip.rose_us[number] = chip.now_us
        elif outputs[number]:
            outputs[number] = 0
            if chip.now_us - chip.rose_us[number] >= SHORTEST_PULSE_US:
                outputs[PULSES + number] = outputs[PULSES + number] + 1 & HIGH
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    def irq(
        self,
        handler: "Callable[[Pin], None] | None" = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        watched = self.chip.watched
        if self in watched:
            watched.remove(self)
        if handler:
            self.handler, self.trigger, self.hard = handler, trigger, hard
            self.was_high = self.chip.inputs[self.number] == HIGH
            watched.append(self)


class PWM:
    def __init__(self, pin: Pin, freq: int, duty_u16: int = 0) -> None:
        self._pin, self._outputs, self._number = pin, pin.chip.outputs, pin.number
        pin.mode = _PWM
        self.duty_u16(duty_u16)

    def duty_u16(self, duty: int) -> None:
        if self._pin.mode == _PWM:
            self._outputs[self._number] = duty

    def deinit(self) -> None:
        """The pin freezes where it is. The model takes the worse case, which is high."""
        if self._outputs[self._number]:
            self.duty_u16(HIGH)


class ADC:
    def __init__(self, pin: Pin) -> None:
        chip = self._chip = pin.chip
        self._inputs, self._outputs, self._number = chip.inputs, chip.outputs, pin.number
        self._emitter: int = chip.inputs[PARTNER + pin.number]
        self._settle_us: int = chip.inputs[SETTLE_US]

    def read_u16(self) -> int:
        reading: int = self._inputs[self._number]
        if not self._outputs[self._emitter]:
            return reading
        light: int = self._inputs[LIGHT + self._number]
        lit_us = self._chip.now_us - self._chip.rose_us[self._emitter]
        return reading + (light if lit_us >= self._settle_us else light * lit_us // self._settle_us)


class Timer:
    """The model has one hard timer, so starting another takes its place, and any soft ones."""

    ONE_SHOT, PERIODIC = 0, 1

    def __init__(
        self,
        number: int = -1,
        *,
        mode: int = PERIODIC,
        freq: int,
        callback: "Callable[[Timer], None]",
        hard: bool = False,
    ) -> None:
        chip = self._chip = Chip.current
        self.period_us = 1_000_000 // freq
        self.repeats, self.callback, self.hard = mode == Timer.PERIODIC, callback, hard
        self.due_us = chip.now_us + self.period_us
        if hard:
            chip.timer, chip.due_us = self, self.due_us
        else:
            chip.add_soft_timer(self)

    def deinit(self) -> None:
        if self._chip.timer is self:
            self._chip.timer = None
        elif not self.hard:
            self._chip.remove_soft_timer(self)
