"""The MPU-6050 and MPU-6500 gyros. The chip queues its samples, so none is lost in a pause."""

import struct
from time import sleep_ms

from micromouse.drivers.i2c import Device
from micromouse.kernels import const

_SAMPLE_DIVIDER = const(0x19)
_FILTER = const(0x1A)
_GYRO_RANGE = const(0x1B)
_FIFO_ENABLE = const(0x23)
_USER_CONTROL = const(0x6A)
_POWER = const(0x6B)
_FIFO_COUNT = const(0x72)
_FIFO_DATA = const(0x74)
_WHO_AM_I = const(0x75)
_RESET = const(0x80)
_GYRO_CLOCK = const(0x01)
_FILTER_188_HZ = const(1)
_FILTER_42_HZ = const(3)
_RANGE_2000_DEG_S = const(0x18)
_Z_AXIS = const(0x10)
_FIFO_ON = const(0x40)
_FIFO_RESET = const(0x04)
_FULL_BYTES = const(500)  # the MPU-6500's queue holds 512
_RESET_MS = const(100)
_START_MS = const(50)  # it takes 30 ms to settle
# Modules that are sold as one of the two often carry the other, or an MPU-9250 or MPU-9255.
_IDENTITIES = (0x68, 0x70, 0x71, 0x73)


class Mpu6050(Device):
    addresses = 0x68, 0x69  # with its AD0 pin low, and high
    sample_hz = 200
    deg_s_a_count = 1 / 16.4
    delay_ms, fast_delay_ms = 5, 3  # of its filter
    rate_register, high_byte = 0x47, 0  # of the newest sample

    def start(self) -> None:
        if self.read(_WHO_AM_I)[0] not in _IDENTITIES:
            raise OSError("is another kind of chip")
        self.write(_POWER, _RESET)
        sleep_ms(_RESET_MS)
        self.write(_POWER, 0)  # wake up
        self.write(_GYRO_RANGE, _RANGE_2000_DEG_S)
        self.write(_FILTER, _FILTER_42_HZ)
        self.write(_SAMPLE_DIVIDER, 1000 // self.sample_hz - 1)
        self.write(_POWER, _GYRO_CLOCK)
        self.write(_FIFO_ENABLE, _Z_AXIS)
        sleep_ms(_START_MS)

    def speed_up(self) -> None:
        """For the tick, until the next `start`: 1000 samples a second, and no queue."""
        self.write(_FIFO_ENABLE, 0)
        self.write(_FILTER, _FILTER_188_HZ)
        self.write(_SAMPLE_DIVIDER, 0)

    def clear_queue(self) -> None:
        self.write(_USER_CONTROL, 0)  # the queue has to be off before it is reset
        self.write(_USER_CONTROL, _FIFO_RESET)
        self.write(_USER_CONTROL, _FIFO_ON)

    def queued(self) -> int:
        """The number of samples, or -1 if some may have been lost."""
        high, low = self.read(_FIFO_COUNT, 2)
        size = (high << 8) | low
        return size // 2 if size < _FULL_BYTES else -1

    def take(self, samples: int) -> "tuple[int, ...]":
        """It is tried only once, since a read that fails may still empty the queue."""
        return struct.unpack(">%dh" % samples, self.read(_FIFO_DATA, 2 * samples, 1))
