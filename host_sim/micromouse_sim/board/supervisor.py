"""The board itself: joins processor, flash memory, cable and body, and handles resets."""

import json
import os
import select
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from micromouse_sim.board.body import PWRON_RESET, Body
from micromouse_sim.board.cable import NOISY, Cable
from micromouse_sim.board.console import Console
from micromouse_sim.board.flash import Flash, PowerCut
from micromouse_sim.board.guest import frames
from micromouse_sim.board.processor import Processor, Request
from micromouse_sim.board.reports import REPORTS, warning_of
from micromouse_sim.errors import MicromouseError

SOFT_REBOOT = b"MPY: soft reboot\r\n"
POLL_S = 0.002
NOISE_EVERY_S = 0.02
BACKLOG_BYTES = 4096  # past this, the side that sends has to wait
UNINTERRUPTIBLE = ("ready", "booted", "reset", "release", "ctrl-c", "program")


class Supervisor:
    def __init__(self, micropython: Path, flash: Flash, body: Body) -> None:
        self.flash = flash
        self.body = body
        self.cable = Cable()
        self.processor: Processor | None = None
        self._micropython = micropython
        self._console = Console()
        self._runs_main = True
        self._back_to_raw = False
        self._heard_at_s: float | None = None  # None until the guest is ready
        self._held: tuple[float, Request, bytes] | None = None  # a reply that is not due yet

    def power_on(self) -> None:
        self.cable.plug()
        if self.processor is None:
            self._start()

    def power_off(self) -> None:
        self._stop(hard=True)
        self.body.reset_cause = PWRON_RESET
        self._console.forget_typed()
        self.flash.cut_at_write = None
        self.cable.pull()

    def is_running_code(self) -> bool:
        """Or starting. False at the prompt, and without power."""
        if self.processor is None:
            return False
        return self._heard_at_s is None or bool(self._held) or not self.processor.is_at_prompt()

    def close(self) -> None:
        self.power_off()
        self._console.close()

    def serve(self, control_fd: int | None, on_line: Callable[[str], None], stop_fd: int) -> None:
        """Serve until `stop_fd` can be read. The end of the lines on `control_fd` is no stop."""
        unfinished = b""
        while stop_fd not in (ready := self._serve_once(control_fd, stop_fd)):
            if control_fd is None or control_fd not in ready:
                continue
            try:
                data = os.read(control_fd, 4096)
            except OSError:  # a terminal that this job, in the background, may not read
                data = b""
            if not data:
                control_fd, data = None, b"\n"
            *lines, unfinished = (unfinished + data).split(b"\n")
            unfinished = unfinished[:BACKLOG_BYTES]
            for line in lines:
                on_line(line.decode(errors="replace"))

    def _serve_once(self, *watched_fds: int | None) -> list[int]:
        """Wait for something to do, and do it. Gives the descriptors that could be read."""
        cable, console, processor = self.cable, self._console, self.processor
        readers = [fd for fd in watched_fds if fd is not None]
        if cable.path and len(console.typed) < BACKLOG_BYTES:
            readers.append(cable.fd)
        if processor and len(cable.unsent) < BACKLOG_BYTES:
            readers += [processor.requests_fd, console.stdout_fd]
        writers = [cable.fd] if cable.unsent else []
        ready = select.select(readers, writers, [], self._timeout_s())[0]
        if processor:
            processor.is_usb_suspended = cable.is_suspended
        if cable.path and cable.fd in ready:
            console.typed += cable.receive()
        if console.stdout_fd in ready:
            cable.send(console.output())
            if processor and self.body.runs_users_program and not processor.catches_interrupts():
                self.body.note_prompt()
        if processor and console.busy:
            console.feed(processor, time.monotonic() if self._held else self._heard_at_s)
        if processor and processor.requests_fd in ready:
            self._serve_request(processor)
        if self.processor and self._held:
            self._release_reply(self.processor, *self._held)
        cable.flush()
        return ready

    def _timeout_s(self) -> float | None:
        if self._console.busy:
            return POLL_S
        timeout_s = NOISE_EVERY_S if self.cable.unsent or self.cable.state == NOISY else None
        if self._held and not self._is_paused():
            due_in_s = max(self._held[0] - time.monotonic(), 0)
            return min(due_in_s, timeout_s or due_in_s)
        return timeout_s

    def _serve_request(self, processor: Processor) -> None:
        request = processor.receive()
        if request is None:
            self._restart_after_exit(processor.wait())
            return
        if self._heard_at_s is not None:
            self._heard_at_s = time.monotonic()
        if request.kind == frames.WAIT:
            self._answer(processor, request, lambda: self.body.wait(request.number, request.data))
        elif request.kind == frames.SHOW:
            self.body.show(request.data)
            processor.reply(request, frames.DONE)
        elif request.kind == frames.TRANSFER:
            processor.reply(request, frames.DONE, self.body.transfer(request.data, request.number))
        elif request.kind in (frames.PROGRAM, frames.ERASE):
            self._write_flash(processor, request)
        elif request.kind == frames.RAW:
            self.cable.send(self._console.output() + request.data)
            is_interrupted = self._is_interrupted(processor)
            processor.reply(request, frames.INTERRUPTED if is_interrupted else frames.DONE)
        elif call := processor.call_of(request):
            self._call(processor, request, *call)

    def _write_flash(self, processor: Processor, request: Request) -> None:
        try:
            if request.kind == frames.ERASE:
                self.body.erase_flash()
                self.flash.erase(request.number)
            else:
                self.flash.program(request.number, request.data)
        except PowerCut:
            self.power_off()
        else:
            processor.reply(request, frames.DONE)

    def _call(self, processor: Processor, request: Request, name: str, *arguments: Any) -> None:
        def carry_out() -> bytes:
            return json.dumps(self._result_of(name, *arguments), ensure_ascii=False).encode()

        if name == "reset":
            self.cable.send(self._console.output())
            self._stop(hard=True)
            self.body.reset_cause = arguments[0] if arguments else PWRON_RESET
            self._start()
        elif name in UNINTERRUPTIBLE or name in REPORTS:
            processor.reply(request, frames.DONE, carry_out())
        else:
            self._answer(processor, request, carry_out)

    def _result_of(self, name: str, *arguments: Any) -> Any:
        if name == "ready":
            self._heard_at_s = time.monotonic()
            return self._runs_main
        if name == "ctrl-c":
            self._console.repeat_ctrl_c()
            return None
        if name == "booted":
            if self._back_to_raw:
                self.cable.send(self._console.output())
                self._console.return_to_raw()
            return None
        if name in REPORTS:
            if warning := warning_of(name, *arguments):
                print(f"Warning: {warning}", file=sys.stderr)
            return None
        return self.body.call(name, *arguments)

    def _answer(self, processor: Processor, request: Request, job: Callable[[], bytes]) -> None:
        if self._is_interrupted(processor):
            processor.reply(request, frames.INTERRUPTED)
        else:
            data = job()
            self._held = self.body.pace.due_s(self.body.seconds), request, data

    def _is_interrupted(self, processor: Processor) -> bool:
        if self._heard_at_s is None or not self._console.has_ctrl_c:
            return False
        self.body.pace.resume()  # braking takes time, and so does reading Ctrl-C as a byte
        return self._console.take_ctrl_c(processor)

    def _is_paused(self) -> bool:
        return self.body.pace.pause_in_s(self.body.seconds) == 0

    def _release_reply(
        self, processor: Processor, due_s: float, request: Request, data: bytes
    ) -> None:
        if time.monotonic() >= due_s and not self._is_paused():
            processor.reply(request, frames.DONE, data)
        elif self._is_interrupted(processor):
            processor.reply(request, frames.INTERRUPTED)
        else:
            return
        self._held = None

    def _restart_after_exit(self, status: int) -> None:
        last_output = self._console.output()
        if self._heard_at_s is None:
            cause = last_output.decode(errors="replace").strip().rpartition("\n")[2]
            raise MicromouseError(f"{self._micropython} did not start as a board: {cause}")
        self.cable.send(last_output)
        crashed = status < 0
        self._stop(hard=crashed)
        if crashed:
            print(f"MicroPython died of signal {-status}; restarting it.", file=sys.stderr)
        else:
            self.cable.send(SOFT_REBOOT)
        self._start(runs_main=not crashed and not self._console.raw)

    def _start(self, runs_main: bool = True) -> None:
        console = self._console
        self._runs_main, self._back_to_raw = runs_main, console.raw
        streams = console.their_stdin, console.their_stdout, self.flash.fd
        self.processor = Processor(
            self._micropython, streams, self.body.guest, self.body.guest_settings()
        )

    def _stop(self, hard: bool) -> None:
        self.body.hand.note_reset()
        self.body.pace.resume()
        if self.processor:
            self.processor.end()
        self.processor = self._held = self._heard_at_s = None
        self.body.reset(hard)
        if hard:
            self.cable.is_suspended = False
            self._console.hard_reset()
