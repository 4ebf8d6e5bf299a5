"""The VL6180X time-of-flight sensor. It reaches about 18 cm.

The settings are facts from ST's application note AN4545, which does not explain the private ones.
"""

from micromouse.drivers.time_of_flight import TimeOfFlight
from micromouse.kernels import const

_INTERRUPT_CLEAR = const(0x15)
_START = const(0x18)
_RANGE_STATUS = const(0x4D)  # an error code above bit 3; bit 0 is set while it does not measure
_INTERRUPT_STATUS = const(0x4F)
_RANGE = const(0x62)
_START_OR_STOP = const(0x01)
_CONTINUOUS = const(0x02)
_NEW_SAMPLE = const(4)
_ALL_INTERRUPTS = const(7)
_TOO_NEAR = (12, 14)  # error codes
_OUT_OF_RANGE = const(255)

_PRIVATE = (
    "207=01 208=01 96=00 97=FD E3=01 E4=03 E5=02 E6=01 E7=03 F5=02 D9=05 DB=CE DC=03 DD=F8 9F=00 "
    "A3=3C B7=00 BB=3C B2=09 CA=09 198=01 1B0=17 1AD=00 FF=05 100=05 199=05 1A6=1B 1AC=3E 1A7=1F "
    "30=00 16=00"
)
# The usual averaging; a calibration for the temperature now, and after each 255 readings; and an
# interrupt for each new sample.
_PUBLIC = "10A=30 31=FF 2E=01 14=04"
# A period of 30 ms. It may gather light for 20 ms of that, since it needs the rest for itself.
_TIMING = "1B=02 1C=14"


class Vl6180x(TimeOfFlight):
    register_bits = 16
    period_ms = 30
    latency_ms = 5
    identity = 0x00, b"\xb4"
    address_register = 0x212

    def set_up(self) -> None:
        # One bit both starts and stops it. So that write must never be repeated blindly.
        if not self._is_idle():
            self.write(_START, _START_OR_STOP, tries=1)
            self.wait_for(self._is_idle)
        self.write_each(_PRIVATE + " " + _PUBLIC + " " + _TIMING)
        self.write(_INTERRUPT_CLEAR, _ALL_INTERRUPTS)
        self.write(_START, _START_OR_STOP | _CONTINUOUS, tries=1)

    def fetch(self) -> "int | None":
        statuses = self.read(_RANGE_STATUS, _INTERRUPT_STATUS + 1 - _RANGE_STATUS)
        if (statuses[-1] & 7) != _NEW_SAMPLE:
            return None
        range_mm, error = self.read(_RANGE)[0], statuses[0] >> 4
        self.write(_INTERRUPT_CLEAR, _ALL_INTERRUPTS)
        if error in _TOO_NEAR:
            return 1
        return 0 if error or range_mm == _OUT_OF_RANGE else max(range_mm, 1)

    def _is_idle(self) -> bool:
        return bool(self.read(_RANGE_STATUS)[0] & 1)
