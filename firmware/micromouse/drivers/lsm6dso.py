"""The LSM6DSO gyro. The chip queues its samples, so none is lost in a pause."""

import struct
from time import sleep_ms

from micromouse.drivers.i2c import Device
from micromouse.kernels import const

_FIFO_RATES = const(0x09)
_FIFO_MODE = const(0x0A)
_WHO_AM_I = const(0x0F)
_GYRO_CONTROL = const(0x11)
_CONTROL = const(0x12)
_INTERFACES = const(0x18)
_FIFO_STATUS = const(0x3A)
_FIFO_DATA = const(0x78)
_IDENTITY = const(0x6C)
_RESET = const(0x01)
_WHOLE_SAMPLES = const(0x44)  # block data update, and the address goes up by itself
_NO_I3C = const(0xE2)  # the other bits are as after a reset
_RATE_208_HZ = const(0x50)
_RATE_833_HZ = const(0x70)
_RANGE_2000_DEG_S = const(0x0C)
_BYPASS = const(0)
_CONTINUOUS = const(6)
_OVERRUN = const(0x40)
_WORD_BYTES = const(7)  # a tag, and then x, y and z
_Z_AT = const(5)
_START_MS = const(100)  # it takes 70 ms to settle


class Lsm6dso(Device):
    addresses = 0x6B, 0x6A  # with its SA0 pin high, and low
    sample_hz = 208
    deg_s_a_count = 0.07
    delay_ms, fast_delay_ms = 4, 2  # of its filter; assumed
    rate_register, high_byte = 0x26, 1  # of the newest sample

    def start(self) -> None:
        if self.read(_WHO_AM_I)[0] != _IDENTITY:
            raise OSError("is another kind of chip")
        self.write(_CONTROL, _RESET)
        self.wait_for(lambda: not self.read(_CONTROL)[0] & _RESET)
        self.write(_INTERFACES, _NO_I3C)
        self.write(_CONTROL, _WHOLE_SAMPLES)
        self.write(_GYRO_CONTROL, _RATE_208_HZ | _RANGE_2000_DEG_S)
        self.write(_FIFO_RATES, _RATE_208_HZ)
        sleep_ms(_START_MS)

    def speed_up(self) -> None:
        """For the tick, until the next `start`: 833 samples a second, and no queue."""
        self.write(_FIFO_MODE, _BYPASS)
        self.write(_GYRO_CONTROL, _RATE_833_HZ | _RANGE_2000_DEG_S)

    def clear_queue(self) -> None:
        self.write(_FIFO_MODE, _BYPASS)
        self.write(_FIFO_MODE, _CONTINUOUS)

    def queued(self) -> int:
        """The number of samples, or -1 if some have been lost."""
        low, high = self.read(_FIFO_STATUS, 2)
        return -1 if high & _OVERRUN else ((high & 3) << 8) | low

    def take(self, samples: int) -> "list[int]":
        """It is tried only once, since a read that fails may still empty the queue."""
        words = self.read(_FIFO_DATA, _WORD_BYTES * samples, 1)
        return [
            struct.unpack_from("<h", words, at)[0] for at in range(_Z_AT, len(words), _WORD_BYTES)
        ]
