"""Our firmware's mission on a virtual board, which is reset between the runs as a tool does."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from micromouse.errors import SOLVED
from micromouse_sim.board.body import Body
from micromouse_sim.cell_marks import CellMarks
from micromouse_sim.scenario import Scenario
from micromouse_sim.user_firmware.board_runner import BoardRunner
from micromouse_sim.user_firmware.output import Output

MOST_S_IN_A_CELL = 60  # of the board's time, for which a strategy may compute
# The stack that is left to a strategy, in calls. It can then nest its own about as deep as on
# an emulated Pico. The stand-ins for the chip take more with physics.
CALLS_ON_THE_GRID, CALLS_WITH_PHYSICS = 16, 27
_EVENT = re.compile(r"\[(explore|step|goal|rest|run|end|outcome|stuck|log)\] (.*)$")


class MissionRunner(BoardRunner):
    """Afterwards, `saved_run` holds the board's file, or `refusal` says why it has none."""

    def __init__(
        self, micropython: Path, body: Body, scenario: Scenario, echo: Callable[[list[str]], None],
        spare_calls: int,
    ) -> None:  # fmt: skip
        super().__init__(micropython, body, Output(self._hear), lambda text: None)
        self.saved_run, self.refusal, self.never_ended = bytearray(), "", False
        self.tracebacks: list[str] = []
        self.marks = CellMarks()
        self._scenario, self._echo, self._spare_calls = scenario, echo, spare_calls
        self._task, self._is_solved, self._moved_at_s = "explore", False, 0.0

    def _serve_one_life(self, streams: tuple[int, int, int], settings: dict[str, Any]) -> None:
        scenario = self._scenario
        calls = CALLS_WITH_PHYSICS if scenario.physics else CALLS_ON_THE_GRID
        job = {
            "task": self._task,
            "speed": scenario.speed,
            "seed": scenario.seed % 2**32,
            "calls": calls + self._spare_calls,
            "has_user_strategy": bool(scenario.settings.user),
        }
        super()._serve_one_life(streams, settings | {"job": job})

    def _reboot(self) -> None:
        self._read_output()
        self._body.reset(hard=True)
        self._task = "shortest" if self._task == "explore" and self._is_solved else "send"

    def _result_of(self, name: str, *arguments: Any) -> Any:
        if name == "saved run":
            self.saved_run += bytes.fromhex(arguments[0])
        elif name == "refused":
            self.ending = self.refusal = arguments[0]
        elif name == "traceback":
            self.tracebacks.append(arguments[0])
        elif name == "mark":
            self.marks.add(self._scenario.settings.course.cell(*arguments[0]), *arguments[1:])
        elif name in ("booted", "reset") and self._task != "send":
            self._has_reset = True
        else:
            self._check_ending()
            return super()._result_of(name, *arguments)
        return None

    def _check_ending(self) -> None:
        is_watched = self._task == "explore" and self._scenario.settings.user
        is_stuck = self._body.seconds > self._moved_at_s + MOST_S_IN_A_CELL
        if is_watched and is_stuck and not self.never_ended:
            self.never_ended = True
            os.write(self._stdin, b"\x03")  # Ctrl-C
            if not self._spare_calls:
                self.ending = "it never ends"

    def _hear(self, lines: list[str]) -> None:
        """A strategy's last print may have left the line open."""
        for line in lines:
            event = _EVENT.search(line)
            if not event:
                self._echo([line])
                continue
            if event.start():
                self._echo([line[: event.start()]])
            self._moved_at_s = self._body.seconds
            if event[1] == "step" and event[2].isdecimal():
                self.marks.step = int(event[2])
            elif event[1] == "outcome":
                self._is_solved = event[2].startswith(SOLVED)
