"""Serves a board's requests as fast as they come, with no serial port."""

import os
import select
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from micromouse_sim.board.body import Body
from micromouse_sim.board.flash import Flash
from micromouse_sim.board.guest import frames
from micromouse_sim.board.processor import Processor, Request
from micromouse_sim.board.reports import REPORTS, error_text, warning_of
from micromouse_sim.errors import MicromouseError
from micromouse_sim.user_firmware.job import RAISED
from micromouse_sim.user_firmware.output import MORE_BYTES_A_SECOND, MOST_BYTES, Output

MOST_WARNINGS = 20
# No robot time passes in these cases, so they are limited by the laptop's.
MOST_COMPUTING_S, MOST_SLEEPING_S = 3.0, 1.0
_LOOK_EVERY_S = 0.25
_CHUNK_BYTES = 1 << 16


class BoardRunner:
    """Afterwards, `ending` says why it ended, and `warnings` what went wrong on the way."""

    def __init__(
        self, micropython: Path, body: Body, output: Output, on_warning: Callable[[str], None]
    ) -> None:
        self.ending = ""
        self.has_program_ended = False
        self.warnings: list[str] = []
        self.hints: dict[str, int] = {}  # each kind, and the first pin concerned
        self._micropython, self._body = micropython, body
        self._output, self._on_warning = output, on_warning
        self._is_ready = self._has_reset = False
        self._failure = ""  # the error that ended the program

    def run(self, staged_folder: Path) -> None:
        their_stdin, self._stdin = os.pipe()  # nobody types, as with a robot on the floor
        self._stdout, their_stdout = os.pipe()
        os.set_blocking(self._stdout, False)
        try:
            with closing(Flash(None)) as self._flash:
                streams = their_stdin, their_stdout, self._flash.fd
                self._serve_one_life(streams, {"folder": str(staged_folder)})
                while not self.ending:
                    self._reboot()
                    self._serve_one_life(streams, {})
        finally:
            for fd in (their_stdin, self._stdin, self._stdout, their_stdout):
                os.close(fd)
        self._output.finish_line(self._body.seconds)

    def warn(self, text: str) -> None:
        if text not in self.warnings and len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(text)
            self._on_warning(text)

    def _serve_one_life(self, streams: tuple[int, int, int], settings: dict[str, Any]) -> None:
        """From a reset to the next, or to the end."""
        settings = self._body.guest_settings() | settings
        processor = Processor(self._micropython, streams, self._body.guest, settings)
        self._is_ready = self._has_reset = False
        try:
            poll = select.poll()
            for fd in (processor.requests_fd, self._stdout):
                poll.register(fd, select.POLLIN)
            watch = _Silence(processor)
            while not (self.ending or self._has_reset):
                ready = dict(poll.poll(1000 * _LOOK_EVERY_S))
                if self._stdout in ready:
                    self._read_output()
                if processor.requests_fd in ready:
                    watch.began_s = None
                    self._serve_request(processor)
                elif self._is_ready and (cause := watch.cause()):
                    self._stop_stuck(processor, cause)
        finally:
            processor.end()

    def _read_output(self) -> None:
        try:
            self._output.add(os.read(self._stdout, _CHUNK_BYTES), self._body.seconds)
        except BlockingIOError:
            return
        self._check_output()

    def _check_output(self) -> None:
        if self._output.is_flooded(self._body.seconds):
            self.ending = (
                f"it printed more than the limit. That is {MOST_BYTES // 1000:,} KB at first, and"
                f" grows by {MORE_BYTES_A_SECOND // 1000} KB in each second. Print less often"
            )

    def _serve_request(self, processor: Processor) -> None:
        request, body = processor.receive(), self._body
        if request is None:
            self._note_death(processor.wait())
        elif request.kind == frames.WAIT:
            processor.reply(request, frames.DONE, body.wait(request.number, request.data))
            self._check_ending()
        elif request.kind == frames.TRANSFER:
            processor.reply(request, frames.DONE, body.transfer(request.data, request.number))
        elif request.kind in (frames.PART, frames.CALL):
            self._read_output()  # the rest of a traceback
            if call := processor.call_of(request):
                processor.reply_to_call(request, self._result_of(*call))
        else:
            self._write(request)
            processor.reply(request, frames.DONE)

    def _write(self, request: Request) -> None:
        if request.kind == frames.RAW:
            self._output.add(request.data, self._body.seconds)
            self._check_output()
        elif request.kind == frames.PROGRAM:
            self._flash.program(request.number, request.data)
        elif request.kind == frames.ERASE:
            self._flash.erase(request.number)
            if self._is_ready:  # the firmware's own files were copied before the run
                self._body.erase_flash()

    def _result_of(self, name: str, *arguments: Any) -> Any:
        if name == "ready":
            self._is_ready = True
            return True  # run main.py
        if name == "booted":
            self.ending, self.has_program_ended = self._failure or "main.py ended", True
        elif name == "reset":
            self._has_reset, self._body.reset_cause = True, arguments[0]
            self._check_ending()
        elif name == "program failed":
            self._failure = self._explained(*arguments[0])
        elif name == "hint":
            kind, pin = arguments[0]
            self.hints.setdefault(kind, pin)
        elif name in REPORTS:
            self.warn(str(warning_of(name, *arguments)))
        else:
            return self._body.call(name, *arguments)
        return None

    def _reboot(self) -> None:
        raise NotImplementedError

    def _explained(self, error: str, place: str) -> str:
        return f"{RAISED} {error_text(error, place)}"

    def _check_ending(self) -> None:
        """After each wait."""

    def _stop_stuck(self, processor: Processor, cause: str) -> None:
        """Ctrl-C makes it print where it is."""
        processor.interrupt(lambda: None)
        select.select([processor.requests_fd], [], [], MOST_SLEEPING_S)
        self._read_output()
        self.ending = cause

    def _note_death(self, status: int) -> None:
        self._read_output()
        if not self._is_ready:
            self._output.finish_line(0)
            cause = "".join(text for _, text in self._output.lines()[-1:])
            raise MicromouseError(f"{self._micropython} did not start as a board: {cause}")
        self.ending = (
            f"MicroPython died of signal {-status}. Code that reads memory by its address, as viper"
            " code may, cannot reach the chip's registers here"
            if status < 0
            else "MicroPython ended"
        )


class _Silence:
    """Times a program that asks for nothing. On a busy laptop, it may only await its turn."""

    def __init__(self, processor: Processor) -> None:
        self.began_s: float | None = None
        self._processor = processor
        self._computed_s = 0.0

    def cause(self) -> str:
        """Why it is to be stopped; empty until then."""
        processor = self._processor
        if self.began_s is None:
            self.began_s, self._computed_s = time.monotonic(), processor.computed_s()
        if processor.computed_s() - self._computed_s > MOST_COMPUTING_S:
            return (
                "the program is in a loop in which no time passes: in an interrupt's handler, or"
                " in native or viper code. Put a sleep into that loop"
            )
        is_idle = processor.is_asleep() and processor.computed_s() == self._computed_s
        if is_idle and time.monotonic() - self.began_s > MOST_SLEEPING_S:
            return "the program waits for input, and it has no keyboard. Use a button and --press"
        return ""
