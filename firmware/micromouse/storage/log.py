"""The last seconds of a run, in a ring of fixed size. docs/log.md describes the saved file."""

import io
import sys
from array import array

from micromouse.kernels import const, micropython, ptr16, ptr32
from micromouse.storage.container import Format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.control.loop import ControlLoop
    from micromouse.run import Run
    from micromouse.settings import Profile

    Group = tuple[str, float] | tuple[str, float, float]

LOG = Format(b"MLOG", 2, "the log", "The next run writes a new one.")
LOG_PATH = "/mouse/runs/log"
# What the pilot notes. A move is 0 on a straight, 1 or -1 in a spin, and otherwise the degrees of
# its curve. Left is positive.
NOTES = ("x_mm", "y_mm", "heading_deg", "move", "behind_mm", "aside_mm")
ROWS = const(200)
ROW_MS = const(20)  # `LOG_MS` of the control loop
_MOST_TRACEBACK = const(2000)  # characters
_WORD = const(0xFFFF)
_ERROR_SHIFT = const(2)  # an error is stored in steps of 4 micrometres


class Log:
    """A row is a time, a word for each wheel in each of `groups`, one for each sensor, and one for
    each of `others`, which are the battery, the gyro and the pilot's notes.

    A group is a name, and what a word is worth: for both wheels, or for the left and the right.
    The tick of `loop` writes the rows. With no loop, as on the grid, there are none.
    """

    def __init__(self, profile: "Profile", loop: "ControlLoop | None", rows: int = ROWS) -> None:
        self._groups: list[Group] = []
        self._sensors: tuple[str, ...] = ()
        self._track_mm = profile["body"]["track_mm"]
        self._has_encoders = "encoders" in profile
        self._size = self._sensor_count = self._other_count = 0
        self._others: list[tuple[str, float]] = []  # a name, and what a word is worth
        self._other_words: list[array[int]] = []
        if loop:
            self._loop = loop
            self._groups, self._sensors = _groups_of(profile), loop.sensors.names
            self._sensor_count = len(self._sensors)
            battery, gyro = loop.motors.battery, loop.sensors.gyro
            if battery:
                self._others.append(("battery_volts", 0.001))
                self._other_words.append(battery.millivolts)
            if gyro:
                self._others += [("gyro_deg_s", 1), ("slip_deg", 0.1)]
                self._other_words += [gyro.logged_rate, gyro.logged_slip]
            self._other_count, self._note_count = len(self._others), len(loop.notes)
            self._others += [(name, 1) for name in NOTES]
            self._size = rows * (1 + 2 * len(self._groups) + self._sensor_count + len(self._others))
            loop.on_log_tick = self._write_row
        self._words = array("H", bytes(2 * self._size))
        self.clear()

    def clear(self) -> None:
        self._at = 0
        self._is_full = False
        if self._size:
            self._began_ms = self._loop.sensors.now_ms // ROW_MS * ROW_MS
            if self._has_encoders:
                encoders = self._loop.encoders
                encoders.read()
                self._left_count, self._right_count = encoders.left_count, encoders.right_count

    def save(self, run: "Run", error: "BaseException | None") -> None:
        LOG.save(LOG_PATH, *self.contents(run, error))

    def contents(self, run: "Run", error: "BaseException | None") -> "tuple[Any, Any]":
        """The facts and the parts of its file."""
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
            "others": self._others,
            "track_mm": self._track_mm,
            "words": used,
        }
        words = memoryview(self._words)
        return facts, (words[self._at : used], words[: self._at])

    @micropython.viper
    def _write_row(self) -> object:
        """Called in the tick, so it allocates nothing."""
        loop = self._loop
        words = ptr16(self._words)
        at = int(self._at)
        words[at] = (int(loop.sensors.now_ms) - int(self._began_ms)) & _WORD
        words[at + 1] = int(loop.speed_profile.left_um) & _WORD
        words[at + 2] = int(loop.speed_profile.right_um) & _WORD
        at += 3
        if self._has_encoders:
            encoders = loop.encoders
            left = int(encoders.left_count)
            right = int(encoders.right_count)
            words[at] = (left - int(self._left_count)) * int(encoders.left_sign) & _WORD
            words[at + 1] = (right - int(self._right_count)) * int(encoders.right_sign) & _WORD
            self._left_count = left
            self._right_count = right
            words[at + 2] = (int(loop.left.error_um) >> _ERROR_SHIFT) & _WORD
            words[at + 3] = (int(loop.right.error_um) >> _ERROR_SHIFT) & _WORD
            at += 4
        words[at] = int(loop.left_duty) & _WORD
        words[at + 1] = int(loop.right_duty) & _WORD
        at += 2
        values = ptr32(loop.sensors.values)
        for slot in range(int(self._sensor_count)):
            words[at] = values[slot] & _WORD
            at += 1
        for other in range(int(self._other_count)):
            words[at] = ptr32(self._other_words[other])[0] & _WORD
            at += 1
        notes = ptr32(loop.notes)
        for note in range(int(self._note_count)):
            words[at] = notes[note] & _WORD
            at += 1
        if at == int(self._size):
            at = 0
            self._is_full = True
        self._at = at


def _groups_of(profile: "Profile") -> "list[Group]":
    # Imported here: the tools read logs, and have no `machine` for these modules.
    from micromouse.control.segment import TICK_HZ, UM_PER_MM
    from micromouse.control.wheel_controller import LEFT_WHEEL, RIGHT_WHEEL, mm_per_count
    from micromouse.drivers.motors import FULL

    groups: list[Group] = [("wanted_mm_s", TICK_HZ / UM_PER_MM)]
    if "encoders" in profile:
        left, right = [
            mm_per_count(profile, side) * 1000 / ROW_MS for side in (LEFT_WHEEL, RIGHT_WHEEL)
        ]
        groups += [("speed_mm_s", left, right), ("error_mm", (1 << _ERROR_SHIFT) / UM_PER_MM)]
    return groups + [("duty", 1 / FULL)]
