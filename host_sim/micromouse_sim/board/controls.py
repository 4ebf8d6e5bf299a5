"""The lines on standard input: what a person at the maze, or bad luck, does to the board."""

import json
import re
from collections.abc import Callable

from micromouse_sim.board.cable import NOISY, SILENT
from micromouse_sim.board.hand import SENSOR
from micromouse_sim.board.supervisor import Supervisor

PRESS_MS = 100
HAND_MS = 1000
COUNT = r"([1-9]\d{0,8})"
USAGE = (
    "press left|right [MS], hand [MS], knock [MS], lift, cut [WRITES], power, unplug [BYTES], "
    "break dead-NAME-sensor, noise, silence, plug, pace TIMES|max, pause [MS], resume, status"
)


class Controls:
    def __init__(self, board: Supervisor) -> None:
        self._board = board
        self._actions: dict[str, Callable[..., str | None]] = {
            rf"press (left|right)(?: {COUNT})?": self._press,
            rf"hand(?: {COUNT})?": lambda ms: self._press(SENSOR, ms or str(HAND_MS)),
            rf"knock(?: {COUNT})?": self._knock,
            "lift": board.body.lift,
            "break dead-(.+)-sensor": board.body.break_sensor,
            rf"cut(?: {COUNT})?": self._cut,
            "power": self._power,
            rf"unplug(?: {COUNT})?": self._unplug,
            "(noise|silence)": self._spoil,
            "plug": self._plug,
            rf"pace (?:max|{COUNT})": self._pace,
            rf"pause(?: {COUNT})?": self._pause,
            "resume": board.body.pace.resume,
            "status": self._status,
            "help": lambda: USAGE,
        }

    def obey(self, line: str) -> str:
        """Carry out a line, and answer it with one."""
        words = " ".join(line.split())
        if not words.lower().startswith("break "):  # a sensor's name keeps its capitals
            words = words.lower()
        for pattern, action in self._actions.items():
            if match := re.fullmatch(pattern, words, re.IGNORECASE):
                return action(*match.groups()) or "ok"
        return f"error: {line[:40]!a} is none of: {USAGE}"

    def _press(self, target: str, duration_ms: str | None) -> None:
        duration_s = int(duration_ms or PRESS_MS) / 1000
        self._board.body.hand.add(target, duration_s, self._board.is_running_code())

    def _knock(self, after_ms: str | None) -> None:
        self._board.body.knock_after_s = int(after_ms or 0) / 1000

    def _cut(self, writes: str | None) -> None:
        if writes:
            self._board.flash.cut_at_write = self._board.flash.writes + int(writes)
        else:
            self._board.power_off()

    def _power(self) -> str | None:
        self._board.flash.cut_at_write = None
        self._board.power_on()
        return self._board.cable.path

    def _unplug(self, after_bytes: str | None) -> None:
        cable = self._board.cable
        if after_bytes:
            cable.pull_at_byte = cable.carried + int(after_bytes)
        else:
            cable.pull()

    def _spoil(self, fault: str) -> None:
        self._board.cable.state = NOISY if fault == "noise" else SILENT
        self._board.cable.unsent.clear()

    def _plug(self) -> str | None:
        if self._board.processor is None:
            return "error: the board has no power; say 'power'"
        self._board.cable.plug()
        return self._board.cable.path

    def _pace(self, times: str | None) -> None:
        self._board.body.pace.limit = int(times) if times else None

    def _pause(self, after_ms: str | None) -> None:
        body = self._board.body
        body.pace.pause_at(body.seconds + int(after_ms or 0) / 1000)

    def _status(self) -> str:
        board = self._board
        facts = {
            "port": board.cable.path,
            "powered": board.processor is not None,
            "running": board.is_running_code(),
            "writes": board.flash.writes,
            "bytes": board.cable.carried,
            "seconds": round(board.body.seconds, 3),
            "pause_in_s": board.body.pace.pause_in_s(board.body.seconds),
            "runs": board.body.runs,
            "gestures": len(board.body.hand.gestures),
        }
        return json.dumps(facts | board.body.status())
