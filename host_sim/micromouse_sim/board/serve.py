"""Run a board as a command: its port on the first line, then one answer for each line read."""

import os
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path

from micromouse_sim.board.body import Body
from micromouse_sim.board.controls import Controls
from micromouse_sim.board.flash import Flash
from micromouse_sim.board.supervisor import Supervisor


def serve(micropython: Path, storage: Path | None, body: Body) -> None:
    """Return when the process is told to stop."""
    stop_fd = _readable_when_told_to_stop()
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or `micromouse board &` would be suspended
    with (
        suppress(KeyboardInterrupt),
        closing(Flash(storage)) as flash,
        closing(Supervisor(micropython, flash, body)) as board,
    ):
        controls = Controls(board)

        def answer(line: str) -> None:
            if line.strip():
                _say(controls.obey(line))

        board.power_on()
        _say(str(board.cable.path))
        board.serve(sys.stdin.fileno() if sys.stdin else None, answer, stop_fd)


def _readable_when_told_to_stop() -> int:
    """Only a second signal raises: Python drops an exception that lands in a `__del__`."""

    def raise_next_time(number: int, _frame: object) -> None:
        signal.signal(number, signal.default_int_handler)

    read_fd, write_fd = os.pipe()
    os.set_blocking(write_fd, False)
    signal.set_wakeup_fd(write_fd)
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, raise_next_time)
    return read_fd


def _say(line: str) -> None:
    with suppress(BrokenPipeError):  # whoever started the board may want only its first line
        os.write(sys.stdout.fileno(), f"{line}\n".encode())
