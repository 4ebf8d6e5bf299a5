"""The log of a robot that has no tick: duties and ranges, for as long as it is driven."""

from micromouse.drivers.motors import FULL
from micromouse.storage.log import ROW_MS, Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware


class DutyLog(Log):
    """It stands between the chassis and the motors."""

    def __init__(self, hardware: "Hardware") -> None:
        super().__init__([("duty", 1 / FULL)], hardware.sensors.names)
        self._clock, self._readings = hardware.clock, hardware.sensors.values
        self._drive = hardware.motors.drive
        self._due_ms = 0
        hardware.motors.drive = self.drive  # type: ignore[method-assign]

    def drive(self, left: int, right: int) -> None:
        self._drive(left, right)
        now_ms = self._clock.now_ms()
        if now_ms >= self._due_ms:
            self._due_ms = now_ms + ROW_MS
            words, at = self._words, self._at
            words[at], words[at + 1], words[at + 2] = now_ms & 0xFFFF, left & 0xFFFF, right & 0xFFFF
            self._end_row(at + 3, self._readings)
