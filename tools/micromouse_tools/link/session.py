"""Call functions on a board, through mpremote's transport. What comes back is only parsed."""

import json
import math
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from micromouse.app.console import ACKNOWLEDGE, ACKNOWLEDGED_BYTES, ESCAPE
from micromouse_sim.errors import MicromouseError
from micromouse_tools.link import ports
from micromouse_tools.link.image import readable
from micromouse_tools.link.line import Line, Overdue, Unplugged
from micromouse_tools.text import printable

# A silent or noisy board must be reported within ten seconds, on any path through these.
ENTRY_TRIES_S = (1.5, 4.0)  # a Ctrl-C that lands in a timer's callback is lost
SLOW_ENTRY_TRIES_S = (4.0, 10.0)  # for a board that has begun to answer, or restarts meanwhile
SILENCE_S = 6.0
STOPPING_S = 3.0

CTRL_A, CTRL_C, CTRL_D = b"\x01", b"\x03", b"\x04"
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
AGENT = Path(__file__).with_name("agent.py")
EVENT = re.compile(r"\[([a-z]+)\](?: (.*))?")
FULL = "the board's flash memory is full. 'mpremote ls' lists its files, 'mpremote rm' removes one."
NOT_CONFIRMED = "The board has not confirmed that the robot has stopped. Switch the robot off."
RESTARTED = (
    "The robot has stopped and its run is saved, but the strategy did not end, so the board "
    "restarts. Look for an endless loop that holds an 'except' which catches everything."
)

Listener = Callable[[str, str], None]  # an event and its text; "" and a line that is no event
Asker = Callable[[str, str], str]  # a question and its default answer


class LinkError(MicromouseError):
    """The board can no longer be talked to."""


class Refusal(MicromouseError):
    """The firmware declined, and said why."""


class Interrupted(MicromouseError):
    """The user pressed Ctrl-C. The message says whether the robot has stopped."""

    exit_status = 130


class _Heard(Exception):
    """The event that the caller waits for."""


class Link:
    def __init__(self, port: str) -> None:
        self.port = port
        try:
            self._transport = SerialTransport(port)
        except (TransportError, ValueError):
            raise ports.why_closed(port) from None
        self._serial = self._transport.serial
        self._line = self._transport.serial = Line(self._serial)
        self._at_prompt = self._has_acknowledged = False

    def enter(self) -> None:
        """Stop whatever runs, and start afresh without main.py."""
        with self._explained():
            if not any(map(self._enter_within, ENTRY_TRIES_S)):
                is_slow = self._line.heard and not self._line.is_noisy()
                if not (is_slow and any(map(self._enter_within, SLOW_ENTRY_TRIES_S))):
                    raise Overdue
            self._send(AGENT.read_bytes())
            _, complaint = self._transport.follow(None)
        if complaint:
            raise MicromouseError(
                f"the board on {self.port} is not supported: {_cause(complaint)}. "
                "Use a Pico or an ESP32 with MicroPython 1.26 or later."
            )
        self._at_prompt = True

    def call(
        self, function: str, *arguments: Any, listen: Listener | None = None,
        ask: Asker | None = None, until: str | None = None, drives: bool = False,
    ) -> Any:  # fmt: skip
        """Call `module.function`, or one of the agent's. Arguments and result travel as JSON.

        The board has to print an `[event]` line every few seconds, or it is interrupted. At
        the event `until`, it is left running and the link is of no more use. If the function
        `drives` the robot, its output is acknowledged (see `micromouse.app.console`), and every
        failure says whether the robot has stopped.
        """
        module, _, name = function.rpartition(".")
        request = json.dumps([module, name, arguments], ensure_ascii=False).encode(errors="replace")
        replies: list[str] = []
        stuck: list[str] = []
        silence_s = SILENCE_S

        def on_line(event: str, text: str) -> None:
            nonlocal silence_s
            if event == "reply":
                replies.append(text)
            elif event == until:
                raise _Heard
            elif event == "stuck":  # a button has stopped the robot, and the strategy goes on
                self._line.write(CTRL_C)
                stuck.append(text)
            elif event == "ready" and stuck:  # where the port stays open through a reset
                raise Unplugged
            elif event == "quiet":
                silence_s = math.inf
            elif event == "ask" and ask:
                question, default = map(str, self._parse_pair(text))
                self._line.write(printable(ask(question, default)).encode() + b"\n")
            elif listen and event != "busy":
                listen(event, text)
            if event:
                self._line.allow(silence_s)

        consume = _by_line(on_line)
        with self._explained(drives):
            try:
                self._send(f"serve({request!r})".encode())
                _, complaint = self._transport.follow(
                    None, self._acknowledging(consume) if drives else consume
                )
            except _Heard:
                return None
            except (Overdue, Unplugged) as failure:
                if stuck:
                    raise MicromouseError(f"{printable(stuck[0])}. {RESTARTED}") from None
                if isinstance(failure, Overdue) and (stop := self._interrupt()):
                    raise MicromouseError(_stuck(stop)) from None
                raise
            except KeyboardInterrupt:
                raise Interrupted(_interrupted(self._interrupt(), drives)) from None
            except BaseException:  # such as a closed pipe: the wheels must not go on
                self._interrupt()
                raise
        return self._result(replies, complaint, drives)

    def hard_reset(self) -> None:
        """Return when the board has come up again."""
        try:
            self._send(b"import machine, time; time.sleep_ms(100); machine.reset()")
            self._line.allow(STOPPING_S)
            self._transport.read_until(1, b"[ready]")
        except Unplugged:  # a USB port goes and comes back
            self.close()
            ports.wait_for_return(self.port)
        except (Overdue, TransportError, struct.error):
            pass  # the next command will say so, if it stays down

    def leave(self, restart: bool) -> None:
        """Give back the usual prompt or, with `restart`, let main.py run."""
        if self._at_prompt:
            self._at_prompt = False
            with suppress(Overdue, Unplugged):
                self._transport.exit_raw_repl()
                self._line.allow(STOPPING_S)
                self._transport.read_until(1, b">>> ")
                if restart:
                    self._line.write(CTRL_D)
                    self._transport.read_until(1, b"reboot")

    def close(self) -> None:
        self._transport.serial = self._serial
        with suppress(Exception):  # a port that has gone fails in many ways, termios's too
            self._serial.reset_output_buffer()  # or closing waits for a dead board to take it
            self._transport.close()
        self._serial.close()

    def garbled(self, drives: bool = False) -> LinkError:
        self._at_prompt = False
        return LinkError(
            f"the board on {self.port} prints noise, or is not a MicroPython board.\n"
            + (f"{NOT_CONFIRMED} " if drives else "")
            + "Close other programs that use the port, plug it in again, or try another cable."
        )

    def _enter_within(self, duration_s: float) -> bool:
        self._line.extend(duration_s)
        try:
            self._transport.enter_raw_repl(soft_reset=True, timeout_overall=None)
        except Overdue:
            return False
        return True

    def _send(self, code: bytes) -> None:
        self._at_prompt = False
        self._line.allow(SILENCE_S)
        if self._has_acknowledged:  # the prompt would take a late acknowledgement for code
            self._has_acknowledged = False
            self._line.write(CTRL_A)
            self._transport.read_until(1, RAW_BANNER, timeout=None)
        self._transport.exec_raw_no_follow(code)
        self._line.allow(SILENCE_S)

    def _acknowledging(self, consume: Callable[[bytes], None]) -> Callable[[bytes], None]:
        count = 0

        def acknowledge(byte: bytes) -> None:
            nonlocal count
            count += 1
            if count % ACKNOWLEDGED_BYTES == 0:
                self._has_acknowledged = True
                self._line.write(ACKNOWLEDGE)
            consume(byte)

        return acknowledge

    def _interrupt(self) -> "_Stop | None":
        """Stop the board's code, and wait while it saves. None unless it confirms the stop."""
        events: dict[str, str] = {}

        def on_line(event: str, text: str) -> None:
            if event in ("stopping", "stuck", "end") and event not in events:
                self._line.extend(SILENCE_S)  # it is braking, planning or saving
            if event == "ready" and "stuck" in events:
                raise Unplugged
            if event == "stuck":  # it has braked and saved; this one reaches the strategy
                self._line.write(CTRL_C)
            events[event] = text

        with suppress(Overdue, Unplugged, KeyboardInterrupt):
            self._line.write(CTRL_C)
            self._line.extend(STOPPING_S)
            consume = _by_line(on_line)
            self._transport.follow(
                None, self._acknowledging(consume) if self._has_acknowledged else consume
            )
        if "reply" in events:
            self._at_prompt = True
            kind, place = self._parse_pair(events["reply"])
            return _Stop(printable(str(place)) if kind == "interrupted" and place else "", False)
        return _Stop("", True) if "stuck" in events else None

    def _result(self, replies: list[str], complaint: bytes, drives: bool) -> Any:
        if complaint.startswith((b"Traceback", b"MemoryError")):
            self._at_prompt = True
            raise MicromouseError(
                f"the firmware failed: {_cause(complaint)}. Run 'micromouse doctor'."
            )
        if complaint or not replies:
            # It may still hear us, and still be driving.
            raise self.garbled(not self._interrupt() and drives)
        kind, value = self._parse_pair(replies[-1])
        self._at_prompt = True
        if kind == "done":
            return value
        raise Refusal(FULL if kind == "full" else printable(str(value or kind)))

    def _parse_pair(self, text: str) -> tuple[Any, Any]:
        try:
            first, second = json.loads(text)
        except (ValueError, TypeError, RecursionError):
            raise self.garbled() from None
        return first, second

    @contextmanager
    def _explained(self, drives: bool = False) -> Iterator[None]:
        warning = NOT_CONFIRMED if drives else "If the robot is moving, switch it off."
        try:
            yield
        except Unplugged:
            goes_on = "A robot with a battery keeps driving. Press its button, or switch it off."
            raise LinkError(
                f"lost the board on {self.port}: its cable was pulled or its power failed. "
                "Plug it in, and give the command again." + (f"\n{goes_on}" if drives else "")
            ) from None
        except Overdue:
            if self._line.is_noisy():
                raise self.garbled(drives) from None
            if self._line.heard:
                raise LinkError(
                    f"the board on {self.port} is too slow to answer, or is busy with a program "
                    f"that Ctrl-C does not stop.\n{warning} Then plug it in again, and try again."
                ) from None
            raise LinkError(
                f"the board on {self.port} does not answer.\n{warning} "
                "Unplug it and plug it in. If it stays silent, install MicroPython on it again."
            ) from None
        except (TransportError, struct.error):
            raise self.garbled(drives) from None


class _Stop(NamedTuple):
    """The board's confirmation that the robot has stopped."""

    place: str  # the line of a user's strategy at which it was, if any
    restarts: bool


def _interrupted(stop: _Stop | None, drives: bool) -> str:
    if not drives:
        return "interrupted"
    if stop is None:
        return NOT_CONFIRMED
    if stop.restarts:
        return f"interrupted. {RESTARTED}"
    return f"{stop.place or 'interrupted'}. The robot has stopped."


def _stuck(stop: _Stop) -> str:
    if stop.restarts:
        return RESTARTED
    return (
        f"{stop.place or 'the board was interrupted'}, as it ran for {SILENCE_S:g} s without "
        "moving or answering. Look for a loop that never ends."
    )


def _by_line(on_line: Listener) -> Callable[[bytes], None]:
    pending = bytearray()

    def consume(byte: bytes) -> None:
        if byte != b"\n":
            pending.extend(byte)
            return
        line = pending.decode(errors="replace").rstrip("\r")
        pending.clear()
        if event := EVENT.fullmatch(line):
            on_line(event[1], event[2] or "")
        elif line:
            on_line("", line.replace(ESCAPE, ""))

    return consume


def _cause(traceback: bytes) -> str:
    """Its last line, and the innermost place."""
    text = readable(traceback.decode(errors="replace")).strip()
    places = re.findall(r'File "([^"<]+)", line (\d+)', text)
    place = " ({}, line {})".format(*places[-1]) if places else ""
    return printable(text.rpartition("\n")[2][:200] + place)
