"""The VL53L0X. Its registers' meanings and its timing rule are those of ST's API."""

from micromouse_sim.physics.i2c.time_of_flight import TimeOfFlight, timeout_clocks

_START, _SEQUENCE, _PERIOD_MS, _INTERRUPT_CONFIG, _INTERRUPT_CLEAR = 0x00, 0x01, 0x04, 0x0A, 0x0B
_INTERRUPT_STATUS, _RANGE_STATUS, _RANGE = 0x13, 0x14, 0x1E
_ADDRESS, _RESET, _PAGE = 0x8A, 0xBF, 0xFF
_CHECK_TIMEOUT, _PRE_PULSE, _PRE_TIMEOUT = 0x46, 0x50, 0x51
_FINAL_PULSE, _FINAL_TIMEOUT = 0x70, 0x71
_MODEL, _OSCILLATOR, _STROBE = 0xC0, 0xF8, 0x783  # above 0xFF, the first digit is the page
_SINGLE, _BACK_TO_BACK, _TIMED = 1, 2, 4
_NEW_SAMPLE = 4
_COMPLETE, _NO_SIGNAL, _OUT_OF_RANGE = 11, 4, 8190
_AT_POWER_ON = {
    _SEQUENCE: b"\xff", _CHECK_TIMEOUT: b"\x20", _PRE_PULSE: b"\x06\x00\x58",
    _FINAL_PULSE: b"\x04\x01\xfe", 0x84: b"\x11", 0xB0: b"\xff\xff\xff\xff\xff\x0f",
    _RESET: b"\x01", _MODEL: b"\xee\xaa\x10", _OSCILLATOR: b"\x00\xa8",
    0x191: b"\x3c",  # the "stop variable"
}  # fmt: skip
# Five reference diodes behind the aperture, and the map of those that work.
_FACTORY_MEMORY = {0x6B: b"\0\0\x85\0", 0x24: b"\xff\xff\xff\xff", 0x25: b"\xff\x0f\0\0"}
_FACTORY_VALUE, _FACTORY_ADDRESS = 0x790, 0x794


class Vl53l0x(TimeOfFlight):
    def reset(self) -> None:
        super().reset()
        self.registers, self._page = bytearray(0x800), 0
        for register, values in _AT_POWER_ON.items():
            self.registers[register : register + len(values)] = values

    def write(self, register: int, value: int) -> None:
        if register == _PAGE:
            self._page = (value & 7) << 8
            return
        register += self._page
        self.registers[register] = value
        if register == _START:
            self._command(value)
        elif register == _INTERRUPT_CLEAR and value & 1:
            self.clear_interrupt()
        elif register == _ADDRESS:
            self.address = value & 0x7F
        elif register == _STROBE and not value:
            stored = _FACTORY_MEMORY.get(self.registers[_FACTORY_ADDRESS], bytes(4))
            self.registers[_FACTORY_VALUE:_FACTORY_ADDRESS], self.registers[_STROBE] = stored, 0x10
        elif register == _RESET:
            if not value:
                self.reset()
            self.registers[_MODEL] = 0xEE if value else 0

    def read(self, register: int, count: int) -> bytes:
        registers, range_mm = self.registers, self.range_mm
        is_signalled = self.has_new_range and registers[_INTERRUPT_CONFIG] == _NEW_SAMPLE
        registers[_INTERRUPT_STATUS] = _NEW_SAMPLE if is_signalled else 0
        registers[_RANGE_STATUS] = (_COMPLETE if range_mm else _NO_SIGNAL) << 3 | self.has_new_range
        registers[_RANGE : _RANGE + 2] = (range_mm or _OUT_OF_RANGE).to_bytes(2, "big")
        return super().read(register + self._page, count)

    def _command(self, value: int) -> None:
        self.registers[_START] = value & ~_SINGLE
        if value & _BACK_TO_BACK:
            self.start(self._budget_us(), 0)
        elif value & _TIMED:
            self.start(self._budget_us(), 1000 * self.word(_PERIOD_MS, 4) / self.word(_OSCILLATOR))
        elif self.is_continuous:
            self.stop()
        elif value & _SINGLE:
            self.start(self._budget_us())

    def _budget_us(self) -> float:
        """The sum of the steps that are switched on, each with its overhead in microseconds."""
        steps, pre_pulse = self.registers[_SEQUENCE], self.registers[_PRE_PULSE]
        check_us = _microseconds(self.registers[_CHECK_TIMEOUT] + 1, pre_pulse)
        pre_clocks = timeout_clocks(self.word(_PRE_TIMEOUT)) if steps & 0x40 else 0
        final_clocks = max(timeout_clocks(self.word(_FINAL_TIMEOUT)) - pre_clocks, 0)
        return 2870 + sum(
            duration_us
            for is_on, duration_us in (
                (steps & 0x10, check_us + 590),
                (steps & 0x08, 2 * (check_us + 690)),
                (steps & 0x0C == 0x04, check_us + 660),
                (steps & 0x40, _microseconds(pre_clocks, pre_pulse) + 660),
                (steps & 0x80, _microseconds(final_clocks, self.registers[_FINAL_PULSE]) + 550),
            )
            if is_on
        )


def _microseconds(clocks: int, pulse_register: int) -> float:
    """A clock period is 2304 laser pulses, each a number of steps of 1655 ps long."""
    return clocks * 2304 * 2 * (pulse_register + 1) * 1655e-6
