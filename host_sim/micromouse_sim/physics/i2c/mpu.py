"""The MPU-6050 and the MPU-6500, which have the same registers for all that is modelled."""

import struct

from micromouse_sim.physics.i2c.gyro import Gyro

_DIVIDER, _FILTER, _GYRO_RANGE, _ACCELERATION_RANGE, _FIFO_ENABLE = 0x19, 0x1A, 0x1B, 0x1C, 0x23
_DATA, _USER_CONTROL, _POWER = 0x3B, 0x6A, 0x6B
_FIFO_COUNT, _FIFO_DATA, _WHO_AM_I = 0x72, 0x74, 0x75
_RESET, _SLEEP = 0x80, 0x40
_FIFO_ON, _FIFO_RESET = 0x40, 0x04
# For each bit of _FIFO_ENABLE, in the order of the FIFO: its bytes among the data registers.
_FIFO_PARTS = ((0x08, 0, 6), (0x80, 6, 8), (0x40, 8, 10), (0x20, 10, 12), (0x10, 12, 14))


class Mpu6050(Gyro):
    identity, power_at_reset, fifo_bytes = 0x68, _SLEEP, 1024
    filter_delays_ms = (0.98, 1.9, 2.8, 4.8, 8.3, 13.4, 18.6, 0.98)

    def reset(self) -> None:
        super().reset()
        self.registers[_WHO_AM_I], self._fifo = self.identity, bytearray()
        self.write(_POWER, self.power_at_reset)

    def write(self, register: int, value: int) -> None:
        self._fill_fifo()
        if register == _POWER and value & _RESET:
            self.reset()
            return
        if register == _USER_CONTROL and value & _FIFO_RESET:
            self._fifo.clear()
            value &= ~_FIFO_RESET
        if register != _WHO_AM_I:
            self.registers[register] = value
        registers, choice = self.registers, self.registers[_FILTER] & 7
        hz = (8000 if choice in (0, 7) else 1000) / (1 + registers[_DIVIDER])
        counts_per_deg_s = 32768 / (250 << (registers[_GYRO_RANGE] >> 3 & 3))
        is_asleep = registers[_POWER] & _SLEEP
        self.configure(0 if is_asleep else hz, counts_per_deg_s, self.filter_delays_ms[choice])

    def read(self, register: int, count: int) -> bytes:
        self._fill_fifo()
        if register == _FIFO_DATA:
            data, self._fifo = self._fifo[:count], self._fifo[count:]
            return bytes(data)
        self.registers[_FIFO_COUNT : _FIFO_COUNT + 2] = len(self._fifo).to_bytes(2, "big")
        if register < _USER_CONTROL and not self.registers[_POWER] & _SLEEP:
            self.registers[_DATA : _DATA + 14] = self._data(self.newest_counts())
        return super().read(register, count)

    def _data(self, turn_counts: int) -> bytes:
        """Three accelerations, the temperature, and three rates."""
        gravity = 16384 >> (self.registers[_ACCELERATION_RANGE] >> 3 & 3)
        return struct.pack(">7h", 0, 0, gravity, 0, 0, 0, turn_counts)

    def _fill_fifo(self) -> None:
        """When it is full, the oldest bytes are lost."""
        enabled = self.registers[_FIFO_ENABLE] if self.registers[_USER_CONTROL] & _FIFO_ON else 0
        parts = [(first, end) for bit, first, end in _FIFO_PARTS if enabled & bit]
        for counts in self.take_new_counts():
            data = self._data(counts)
            for first, end in parts:
                self._fifo += data[first:end]
        del self._fifo[: -self.fifo_bytes]


class Mpu6500(Mpu6050):
    identity, power_at_reset, fifo_bytes = 0x70, 0x01, 512
    filter_delays_ms = (0.97, 2.9, 3.9, 5.9, 9.9, 17.85, 33.48, 0.17)
