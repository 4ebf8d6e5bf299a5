"""The VL53L1X time-of-flight sensor, in its short mode, which reaches 1.3 m.

ST publishes no map of its registers. The sequences and the settings are facts from ST's Ultra Lite
Driver, STSW-IMG009, and the comments name its functions.
"""

from micromouse.drivers.time_of_flight import TimeOfFlight
from micromouse.kernels import const

_SETTINGS = const(0x2D)
_GPIO_STATUS = const(0x31)
_PERIOD = const(0x6C)
_INTERRUPT_CLEAR = const(0x86)
_MODE = const(0x87)
_RANGE_STATUS = const(0x89)
_RANGE = const(0x96)
_OSCILLATOR = const(0xDE)
_HAS_BOOTED = const(0xE5)
_TIMED = const(0x40)
_STATUSES_WITH_A_TARGET = (8, 9)  # the first means that it is very near
_CLOCK_CORRECTION = 1.075

_DEFAULTS = (  # VL51L1X_DEFAULT_CONFIGURATION, from register 2D to 87
    "0000000102000208000810010100000000FF000F0000000000200B0000020A21"
    "00000500000000C8000038FF010008000001CC0F01F10D0168008008B8000000"
    "000F8900000000000000010F0D0E0E000002C7FF9B000000010000"
)
_SHORT_MODE = "4B=14 60=07 63=05 69=38 78=07 79=05 7A=06 7B=06"  # SetDistanceMode
_BUDGET_20_MS = "5E=00 5F=51 61=00 62=6E"  # SetTimingBudgetInMs


class Vl53l1x(TimeOfFlight):
    register_bits = 16
    period_ms = 25  # ST asks for 4 ms more than the timing budget
    latency_ms = 10
    identity = 0x10F, b"\xea\xcc"
    address_register = 0x01

    def set_up(self) -> None:
        self.wait_for(lambda: self.read(_HAS_BOOTED)[0] & 1)
        self._stop()
        # SensorInit: one measurement calibrates it for the temperature
        self.write(_SETTINGS, *bytes.fromhex(_DEFAULTS))
        self.write(_MODE, _TIMED)
        self.wait_for(lambda: self.read(_GPIO_STATUS)[0] & 1)
        self.write(_INTERRUPT_CLEAR, 1)
        self._stop()
        self.write_each("08=09 0B=00 " + _SHORT_MODE + " " + _BUDGET_20_MS)
        # SetInterMeasurementInMs
        clocks_a_ms = int.from_bytes(self.read(_OSCILLATOR, 2), "big") & 0x3FF
        self.write(
            _PERIOD, *int(clocks_a_ms * self.period_ms * _CLOCK_CORRECTION).to_bytes(4, "big")
        )
        self.write(_MODE, _TIMED)

    def fetch(self) -> "int | None":
        if not self.read(_GPIO_STATUS)[0] & 1:
            return None
        result = self.read(_RANGE_STATUS, _RANGE + 2 - _RANGE_STATUS)
        self.write(_INTERRUPT_CLEAR, 1)
        has_target = (result[0] & 0x1F) in _STATUSES_WITH_A_TARGET
        return max(result[-2] << 8 | result[-1], 1) if has_target else 0

    def _stop(self) -> None:
        self.write(_MODE, 0)
        self.write(_INTERRUPT_CLEAR, 1)
