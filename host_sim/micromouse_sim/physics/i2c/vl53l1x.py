"""The VL53L1X. Its registers' meanings are those of ST's Ultra Lite Driver."""

from micromouse_sim.physics.i2c.time_of_flight import TimeOfFlight, timeout_clocks

_RESET, _ADDRESS, _POLARITY, _GPIO_STATUS, _TIMEOUT, _PULSE = 0x00, 0x01, 0x30, 0x31, 0x5E, 0x60
_PERIOD, _INTERRUPT_CLEAR, _MODE, _RANGE_STATUS, _RANGE = 0x6C, 0x86, 0x87, 0x89, 0x96
_OSCILLATOR = 0xDE
_TIMED, _SINGLE = 0x40, 0x10
_COMPLETE, _NO_SIGNAL = 9, 4
_AT_POWER_ON = {
    _RESET: b"\x01\x29", 0x06: b"\xbc\xcc", _POLARITY: b"\x11", _OSCILLATOR: b"\x00\x25",
    0xE5: b"\x03", 0x10F: b"\xea\xcc\x10",
}  # fmt: skip
# Fitted to the timeouts that ST's driver writes for each timing budget.
_OVERHEAD_US, _US_A_CLOCK_AND_PULSE = 14_000, 6.0
_PERIOD_FACTOR = 1.075  # ST's driver multiplies the period by this before it writes it


class Vl53l1x(TimeOfFlight):
    """It keeps measuring even if its interrupt is not cleared. PiicoDev's driver relies on it."""

    pointer_bytes = 2
    size = 0x200

    def reset(self) -> None:
        super().reset()
        for register, values in _AT_POWER_ON.items():
            self.registers[register : register + len(values)] = values

    def write(self, register: int, value: int) -> None:
        self.registers[register] = value
        if register == _RESET and not value:
            self.reset()
        elif register == _ADDRESS:
            self.address = value & 0x7F
        elif register == _INTERRUPT_CLEAR and value & 1:
            self.clear_interrupt()
        elif register == _MODE and value == _TIMED:
            oscillator = self.word(_OSCILLATOR) or 1
            self._measure(1000 * self.word(_PERIOD, 4) / oscillator / _PERIOD_FACTOR)
        elif register == _MODE and value == _SINGLE:
            self._measure(None)
        elif register == _MODE:
            self.stop()

    def read(self, register: int, count: int) -> bytes:
        registers, range_mm = self.registers, self.range_mm
        is_active_low = bool(registers[_POLARITY] & 0x10)
        registers[_GPIO_STATUS] = 2 | (self.has_new_range != is_active_low)
        registers[_RANGE_STATUS] = _COMPLETE if range_mm else _NO_SIGNAL
        registers[_RANGE : _RANGE + 2] = range_mm.to_bytes(2, "big")
        return super().read(register, count)

    def _measure(self, period_us: float | None) -> None:
        timeout = self.word(_TIMEOUT)
        if timeout:  # it measures nothing until it has been set up
            clocks = timeout_clocks(timeout)
            pulse = 2 * (self.registers[_PULSE] + 1)
            self.start(_OVERHEAD_US + _US_A_CLOCK_AND_PULSE * clocks * pulse, period_us)
