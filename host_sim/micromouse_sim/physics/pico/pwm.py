"""`machine.PWM`. Two channels share a frequency, and two pins may share a channel."""

from .arguments import whole
from .chip import Chip
from .pin import Pin
from .registers import HIGH, IS_ESP32
from .runtime import NO_FREQUENCY, PWM_ON_NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LEAST_HZ = 8  # the clock over the largest divider and the longest count
_NS_A_SECOND = 1_000_000_000


class _Slice:
    def __init__(self) -> None:
        self.hz = 0
        self.is_running = False
        self.channels: list[PWM] = []


class PWM:
    _chip: Chip
    _slice: _Slice
    _pins: "list[Pin]"

    def __new__(cls, dest: "Any", *settings: "Any", **named: "Any") -> "PWM":
        """There is one object for each channel."""
        pin = Pin(dest)
        chip, number = pin.chip, pin.number
        channel = 2 * number if chip.inputs[IS_ESP32] else _channel_of(number)
        if ("PWM", channel) not in chip.peripherals:
            pwm = chip.peripherals["PWM", channel] = object.__new__(cls)
            pwm._slice = chip.peripherals.setdefault(("slice", channel // 2), _Slice())
            pwm._chip, pwm._pins = chip, []
            pwm._slice.channels.append(pwm)
        found: PWM = chip.peripherals["PWM", channel]
        return found

    def __init__(
        self,
        dest: "Any",
        freq: "int | None" = None,
        *,
        duty_u16: "int | None" = None,
        duty_ns: "int | None" = None,
        invert: "int | None" = None,
    ) -> None:
        pin = Pin(dest)
        self._duty = self._duty_ns = self._inversion = 0
        self._pins = [other for other in self._pins if other.owner is self and other is not pin]
        if self._pins:
            self._chip.runtime.warn(
                "GPIO %d and GPIO %d share a channel of PWM, so they always have the same duty.",
                self._pins[0].number,
                pin.number,
            )
        self._pins.append(pin)
        pin.hand_to(self)
        board, runtime = self._chip.board, self._chip.runtime
        if pin.number in board.trigger_pins:
            runtime.warn("PWM on the trigger of an HC-SR04 is not modelled, so no echo will come.")
        elif board.wires and pin.number not in board.parts:
            runtime.hint(PWM_ON_NOTHING, pin.number)
        self.init(freq, duty_u16=duty_u16, duty_ns=duty_ns, invert=invert)

    def init(
        self,
        freq: "int | None" = None,
        *,
        duty_u16: "int | None" = None,
        duty_ns: "int | None" = None,
        invert: "int | None" = None,
    ) -> None:
        if invert is not None:
            self._inversion = HIGH if invert else 0
        if freq is not None:
            self.freq(freq)
        if duty_ns is not None:
            self.duty_ns(duty_ns)
        else:
            self.duty_u16(self._duty if duty_u16 is None else duty_u16)

    def freq(self, value: "int | None" = None) -> "int | None":
        if value is None:
            return self._slice.hz
        if whole(value) < _LEAST_HZ:
            raise ValueError("freq too small")
        if value > self._chip.board.hz:
            raise ValueError("freq too large")
        self._slice.hz = value
        self._start()
        return None

    def duty_u16(self, value: "int | None" = None) -> "int | None":
        if value is None:
            return self._duty if self._slice.hz else 0
        self._duty = value if type(value) is int and not value >> 16 else self._limited(value)
        self._duty_ns = 0
        if self._slice.is_running:
            self._show(self._duty ^ self._inversion)
        else:
            self._start()
        return None

    def duty_ns(self, value: "int | None" = None) -> "int | None":
        hz = self._slice.hz
        if value is None:
            return self._duty_ns or (self._duty * _NS_A_SECOND // (HIGH * hz) if hz else 0)
        self._duty, self._duty_ns = 0, whole(value)
        self._start()
        return None

    def deinit(self) -> None:
        """Both channels freeze where they are. The model takes the worse case, which is high."""
        self._slice.is_running = False
        for channel in self._slice.channels:
            if channel._duty:
                channel._show(HIGH)
                if channel._pins[0].number in self._chip.board.motor_pins:
                    self._chip.runtime.warn(
                        "deinit() froze GPIO %d while it had a duty. On a board it may stay high,"
                        " as it does here. To stop a motor, make its pins outputs that are low.",
                        channel._pins[0].number,
                    )

    def _limited(self, duty: int) -> int:
        if whole(duty) >= 0:
            return min(duty, HIGH)
        self._chip.runtime.warn(
            "GPIO %d was given a duty below zero. A real chip then gives it the full duty.",
            self._pins[0].number,
        )
        return HIGH

    def _start(self) -> None:
        hz = self._slice.hz
        if not hz:
            if self._duty:
                self._chip.runtime.hint(NO_FREQUENCY, self._pins[0].number)
            return
        self._slice.is_running = True
        for channel in self._slice.channels:
            if channel._duty_ns:
                channel._duty = min(channel._duty_ns * hz * HIGH // _NS_A_SECOND, HIGH)
            channel._show(channel._duty ^ channel._inversion)

    def _show(self, word: int) -> None:
        chip = self._chip
        for pin in self._pins:
            if pin.owner is self:
                chip.drive(pin.number, word, chip.now_us)
                if chip.runs_any_program:
                    chip.note_pulses(pin.number, self._slice.hz)


def _channel_of(number: int) -> int:
    """As `profiles.chips.pwm_channel`, which the virtual board cannot import."""
    return number % 16 if number < 32 else 16 + number % 8
