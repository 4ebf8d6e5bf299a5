"""The LSM6DSO. Its FIFO is modelled for the gyro alone, at the rate of the gyro's samples."""

import struct

from micromouse_sim.physics.i2c.gyro import Gyro

_FIFO_RATES, _FIFO_MODE, _WHO_AM_I = 0x09, 0x0A, 0x0F
_ACCELEROMETER, _GYRO, _CONTROL = 0x10, 0x11, 0x12
_STATUS, _DATA, _FIFO_STATUS, _FIFO_DATA = 0x1E, 0x22, 0x3A, 0x78
_RESET, _REBOOT, _INCREMENT = 0x01, 0x80, 0x04
_RATES_HZ = (0, 12.5, 26, 52, 104, 208, 416, 833, 1666, 3332, 6664)
_DEG_S_A_COUNT = {0: 0.00875, 2: 0.0175, 4: 0.035, 6: 0.07}  # an odd choice is half of the first
_GRAVITY_COUNTS = (16393, 2049, 8197, 4098)
_GYRO_TAG = 1 << 3
_WORD_BYTES, _FIFO_WORDS, _OVERRUN = 7, 438, 0x4000  # 3 KB
_DELAY_SAMPLES = 0.75  # of its filter; assumed


class Lsm6dso(Gyro):
    def reset(self) -> None:
        super().reset()
        self.registers[_WHO_AM_I], self._fifo, self._overrun = 0x6C, bytearray(), 0
        self.write(_CONTROL, _INCREMENT)

    def write(self, register: int, value: int) -> None:
        self._fill_fifo()
        if register == _CONTROL and value & _RESET:
            self.reset()
            return
        if register == _FIFO_MODE and not value & 7:
            self._fifo, self._overrun = bytearray(), 0
        if register != _WHO_AM_I:
            self.registers[register] = value & ~_REBOOT if register == _CONTROL else value
        rate, choice = self.registers[_GYRO] >> 4, self.registers[_GYRO] >> 1 & 7
        hz = _RATES_HZ[rate] if rate < len(_RATES_HZ) else 0
        deg_s_a_count = _DEG_S_A_COUNT.get(choice, _DEG_S_A_COUNT[0] / 2)
        self.configure(hz, 1 / deg_s_a_count, 1000 * _DELAY_SAMPLES / (hz or 1))

    def read(self, register: int, count: int) -> bytes:
        self._fill_fifo()
        registers = self.registers
        if register == _FIFO_DATA:
            words = -(-count // _WORD_BYTES)  # a word that is read in part is gone
            data, self._fifo = self._fifo[:count], self._fifo[words * _WORD_BYTES :]
            self._overrun = 0
            return bytes(data)
        is_gyro_on = registers[_GYRO] >> 4 != 0
        is_accelerometer_on = registers[_ACCELEROMETER] >> 4 != 0
        registers[_STATUS] = is_gyro_on << 1 | is_accelerometer_on
        gravity = _GRAVITY_COUNTS[registers[_ACCELEROMETER] >> 2 & 3] * is_accelerometer_on
        turn_counts = self.newest_counts() * is_gyro_on
        struct.pack_into("<6h", registers, _DATA, 0, 0, turn_counts, 0, 0, gravity)
        struct.pack_into(
            "<H", registers, _FIFO_STATUS, len(self._fifo) // _WORD_BYTES | self._overrun
        )
        return super().read(register, count)

    def _fill_fifo(self) -> None:
        new_counts = self.take_new_counts()
        if self.registers[_FIFO_MODE] & 7 and self.registers[_FIFO_RATES] >> 4:
            for counts in new_counts:
                self._fifo += struct.pack("<B3h", _GYRO_TAG, 0, 0, counts)
        if len(self._fifo) > _FIFO_WORDS * _WORD_BYTES:
            self._fifo, self._overrun = self._fifo[-_FIFO_WORDS * _WORD_BYTES :], _OVERRUN
