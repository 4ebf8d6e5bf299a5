"""The last seconds of a run, in a ring of fixed size. docs/log.md describes the saved file."""

import io
import sys
from array import array

from micromouse.storage.container import Format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.motion.wheels import Wheels
    from micromouse.run import Run
    from micromouse.settings import Profile

    Group = tuple[str, float] | tuple[str, float, float]

LOG = Format(b"MLOG", 1, "the log", "The next run writes a new one.")
LOG_PATH = "/mouse/runs/log"
ROWS = 200
ROW_MS = 20
_MOST_TRACEBACK = 2000  # characters


class Log:
    """A row is a time, a word for each wheel in each of `groups`, and one for each sensor.

    A group is a name, and what a word is worth: for both wheels, or for the left and the right.
    With no sensors there are no rows.
    """

    def __init__(self, groups: "list[Group]", sensors: "tuple[str, ...]") -> None:
        self._groups, self._sensors = groups, sensors
        self._size = ROWS * (1 + 2 * len(groups) + len(sensors)) if sensors else 0
        self._words = array("H", bytes(2 * self._size))
        self.clear()

    def clear(self) -> None:
        self._at = 0
        self._is_full = False

    def save(self, run: "Run", error: "BaseException | None") -> None:
        text = io.StringIO()
        if error:
            sys.print_exception(error, text)
        used = self._size if self._is_full else self._at
        facts = {
            "outcome": run.outcome,
            "message": run.message,
            "traceback": text.getvalue()[-_MOST_TRACEBACK:],
            "groups": self._groups,
            "sensors": self._sensors,
            "words": used,
        }
        words = memoryview(self._words)
        LOG.save(LOG_PATH, facts, (words[self._at : used], words[: self._at]))

    def _end_row(self, at: int, readings: "array[int]") -> None:
        words = self._words
        for reading in readings:
            words[at] = reading & 0xFFFF
            at += 1
        if at == self._size:
            at, self._is_full = 0, True
        self._at = at


class TickLog(Log):
    """Written by the control tick, so it allocates nothing."""

    def __init__(self, wheels: "Wheels", profile: "Profile") -> None:
        from micromouse.drivers.motors import FULL
        from micromouse.motion.leg import TICK_HZ, UM_PER_MM
        from micromouse.motion.servo import LEFT, RIGHT, mm_per_count

        self._wheels = wheels
        rows_s = 1000 / ROW_MS
        groups: list[Group] = [
            ("wanted_mm_s", TICK_HZ / UM_PER_MM),
            (
                "speed_mm_s",
                mm_per_count(profile, LEFT) * rows_s,
                mm_per_count(profile, RIGHT) * rows_s,
            ),
            ("error_mm", 4 / UM_PER_MM),
            ("duty", 1 / FULL),
        ]
        super().__init__(groups, wheels.sensors.names)
        wheels.on_spare_tick = self._tick

    def clear(self) -> None:
        super().clear()
        encoders = self._wheels.encoders
        encoders.read()
        self._ms, self._left, self._right = 0, encoders.left_count, encoders.right_count

    def _tick(self) -> None:
        wheels = self._wheels
        encoders, ramp = wheels.encoders, wheels.ramp
        left, right = encoders.left_count, encoders.right_count
        words, at = self._words, self._at
        words[at] = self._ms = self._ms + ROW_MS & 0xFFFF
        words[at + 1] = ramp.left & 0xFFFF
        words[at + 2] = ramp.right & 0xFFFF
        words[at + 3] = (left - self._left) * encoders.left_sign & 0xFFFF
        words[at + 4] = (right - self._right) * encoders.right_sign & 0xFFFF
        words[at + 5] = wheels.left.error >> 2 & 0xFFFF
        words[at + 6] = wheels.right.error >> 2 & 0xFFFF
        words[at + 7] = wheels.left_duty & 0xFFFF
        words[at + 8] = wheels.right_duty & 0xFFFF
        self._left, self._right = left, right
        self._end_row(at + 9, wheels.sensors.values)


def attach_log(hardware: "Hardware", profile: "Profile") -> Log:
    from micromouse.timed import is_timed

    if hardware.motors is None:  # a virtual board without physics
        return Log([], ())
    if is_timed(profile):
        from micromouse.timed.log import DutyLog

        return DutyLog(hardware)
    return TickLog(hardware.chassis.pilot.wheels, profile)  # type: ignore[attr-defined]
