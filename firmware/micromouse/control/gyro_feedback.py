"""Puts the gyro into the tick, for a fast run: the turn is then counted by it, not by the wheels.

A wheel that hops or spins would otherwise turn the robot until the pilot's next sample. The gyro's
filter delays it. So the wheels' turn is delayed alike, and only the difference corrects the counts.
"""

from math import exp, radians

from micromouse.control.segment import TICK_HZ, TICK_MS
from micromouse.control.wheel_controller import LEFT_WHEEL, RIGHT_WHEEL, mm_per_count
from micromouse.errors import SensorFault
from micromouse.kernels import const, micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.settings import Profile

# A turn is in counts by which each wheel goes further than the axle, with 18 binary places.
_Q18 = const(18)
_ONE_Q18 = const(0x40000)
_Q6 = const(6)
_SIGN = const(0x8000)
_MOST_FAILURES = const(8)  # in a row


class GyroFeedback:
    """The gyro must be alone on its bus, and the main code must leave it alone meanwhile."""

    def __init__(self, profile: "Profile", gyro: "Any", encoders: "Any") -> None:
        self._gyro, self._encoders, self._buffer = gyro, encoders, bytearray(2)
        left_mm, right_mm = mm_per_count(profile, LEFT_WHEEL), mm_per_count(profile, RIGHT_WHEEL)
        self.counts_a_radian: float = profile["body"]["track_mm"] / (left_mm + right_mm)
        self._left_q18 = round(_ONE_Q18 * left_mm / (left_mm + right_mm))
        self._right_q18 = _ONE_Q18 - self._left_q18
        # Made here, since the tick must not allocate.
        self._fault = SensorFault("the gyro has stopped answering. Check its wires")

    def begin(self, bias: float) -> None:
        """The robot stands. `bias` is in radians a second."""
        device, per_radian_s = self._gyro.device, _ONE_Q18 * self.counts_a_radian / TICK_HZ
        self._read_into = device.bus.i2c.readfrom_mem_into
        self._gain_q18 = round(per_radian_s * radians(device.deg_s_a_count) / self._gyro.gain)
        self._bias_q18 = round(per_radian_s * bias)
        self._lag_q6 = round((1 << _Q6) * (1 - exp(-TICK_MS / device.fast_delay_ms)))
        self._high_byte: int = device.high_byte
        self._delayed = self._difference = self._failures = 0
        self.reading = self.corrected_counts = 0  # the second is a sum, for the log

    @micropython.viper
    def correct_counts(self) -> object:
        encoders = self._encoders
        left = int(encoders.left)
        right = int(encoders.right)
        turn = right * int(self._right_q18) - left * int(self._left_q18)
        delayed = int(self._delayed)
        delayed += ((turn - delayed) >> _Q6) * int(self._lag_q6)
        self._delayed = delayed
        if not self._read():
            return None
        data = ptr8(self._buffer)
        high = int(self._high_byte)
        reading = (((data[high] << 8) | data[1 - high]) ^ _SIGN) - _SIGN
        self.reading = reading
        difference = int(self._difference) + reading * int(self._gain_q18)
        difference -= int(self._bias_q18) + delayed
        counts = difference >> _Q18
        self._difference = difference - (counts << _Q18)
        self.corrected_counts = int(self.corrected_counts) + counts
        encoders.left = left - counts
        encoders.right = right + counts

    def _read(self) -> bool:
        """In a tick whose transfer fails, the wheels count alone."""
        device = self._gyro.device
        try:
            self._read_into(device.address, device.rate_register, self._buffer)
        except OSError:
            self._failures += 1
            if self._failures > _MOST_FAILURES:
                raise self._fault
            return False
        self._failures = 0
        return True
