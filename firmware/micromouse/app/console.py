"""The serial port: lines of `[event] text`, for people and tools.

When the USB cable is pulled, a Pico keeps its output in a buffer of 256 bytes. Once that is full,
each write waits 500 ms, and on MicroPython 1.26.0 for ever. So `say` is only for a robot that
stands beside a laptop. A robot that may be driving prints through a `Console`.
"""

import json
import select
import sys

from micromouse.kernels import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.clock import Clock

CTRL_C, NO_INTERRUPT = 3, -1  # for `micropython.kbd_intr`
ACKNOWLEDGE = b"\x06"
ESCAPE = "\x10"  # marks a "[" that begins no event
ACKNOWLEDGED_BYTES = 32  # a tool sends ACKNOWLEDGE each time that it has read so many

_END_OF_OUTPUT = "\x04"  # to the raw REPL
_PULSE = b"[busy]\r\n"
_PULSE_MS = const(200)
_MOST_UNREAD_BYTES = const(192)  # the 256 of the USB buffer, less room for what `say` has just sent
_MOST_QUEUED_BYTES = const(2000)
_MOST_WAIT_MS = const(50)  # for a tool to catch up; a rolling robot has 90 ms to spare in each cell
_BLOCKED_MS = const(400)  # a write that takes this long has met a full buffer
WAITS_FOR_EVER = sys.implementation.name == "micropython" and (
    sys.implementation.version[:3] == (1, 26, 0)
)


def say(event: str, text: str = "") -> None:
    print(_line(event, text))


def outcome_text(outcome: str, message: str) -> str:
    return outcome + (": " + message if message else "")


def _line(event: str, text: str) -> str:
    return "[%s] %s" % (event, text.replace("\n", " "))


class Console:
    """Output that does not hold up the robot.

    With `has_tool`, a tool acknowledges what it reads, and no more is ever sent than the USB
    buffer can take. The clock's waits then also say `[busy]`, so that the tool can tell a long
    run from a dead board. A plain terminal acknowledges nothing: there the first write that
    blocks is the last one.
    """

    def __init__(self, clock: "Clock", has_tool: bool) -> None:
        self.is_interrupted = False  # a Ctrl-C has been read as a byte
        self._clock = clock
        self._has_tool = has_tool
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._queue = b""
        self._unread_bytes = self._dropped_bytes = self._pulse_due_ms = 0
        self._is_cut_off = False  # nobody seems to read
        self._is_mute = WAITS_FOR_EVER
        if has_tool and self._is_mute:
            say("quiet")  # or the tool would take the silence for a dead board
        elif has_tool:
            clock.on_wait = self._pulse

    def report(self, event: str, text: str = "") -> None:
        self.write(_line(event, text) + "\n")

    def report_progress(self, event: str, text: str) -> None:
        """For a line that the next one makes worthless: it is dropped rather than queued."""
        if not self._queue:
            self.report(event, text)

    def write_text(self, text: str) -> None:
        """For a user's text, which a tool must not take for an event or for the prompt."""
        if self._has_tool:
            text = text.replace("[", ESCAPE + "[").replace(_END_OF_OUTPUT, "")
        self.write(text)

    def write(self, text: str) -> None:
        if self._is_mute:
            return
        data = text.replace("\n", "\r\n").encode()
        if not self._has_tool:
            began_ms = self._clock.now_ms()
            sys.stdout.buffer.write(data)
            self._is_mute = self._clock.now_ms() - began_ms >= _BLOCKED_MS
            return
        while len(self._queue) > _MOST_QUEUED_BYTES and self._has_tool and not self._is_cut_off:
            self._is_cut_off = not self._input.poll(_MOST_WAIT_MS)
            self._send()
        if len(self._queue) > _MOST_QUEUED_BYTES:
            self._dropped_bytes += len(data)
        else:
            self._queue += data
        self._send()

    def say(self, event: str, text: str = "") -> None:
        """While the robot stands: a line that must not be lost."""
        self._flush()
        say(event, text)

    def ask(self, question: str, default: str = "") -> str:
        """While the robot stands: wait for a line of input. An empty one takes the default."""
        self.say("ask", json.dumps([question, default]))
        answer = sys.stdin.readline().replace(ACKNOWLEDGE.decode(), "").strip()
        self._unread_bytes = 0
        return answer or default

    def read_input(self) -> None:
        """Take what has arrived, up to a Ctrl-C. What follows that is meant for the prompt."""
        while not self.is_interrupted and self._input.poll(0):
            self._take(sys.stdin.buffer.read(1))

    def leave_tool(self) -> None:
        """Send what is queued, and read no more acknowledgements. This may block, once."""
        self._has_tool = False
        self._flush()
        if self._dropped_bytes:
            self.report("dropped", f"{self._dropped_bytes} bytes were printed too fast to send")
            self._dropped_bytes = 0

    def _flush(self) -> None:
        if self._queue:
            sys.stdout.buffer.write(self._queue)
            self._queue = b""

    def _pulse(self) -> None:
        """Say `[busy]` from the clock's waits. Code that is stuck in a loop never waits."""
        now_ms = self._clock.now_ms()
        if now_ms >= self._pulse_due_ms and self._has_tool:
            self._pulse_due_ms = now_ms + _PULSE_MS
            if not self._queue.endswith(_PULSE):
                self._queue += _PULSE
            self._send()

    def _send(self) -> None:
        while self._has_tool and self._input.poll(0):
            byte = sys.stdin.buffer.read(1)
            self._take(byte)
            if byte != ACKNOWLEDGE:  # another program has the port; its next bytes are not ours
                self._has_tool, self._is_mute = False, True
        room = _MOST_UNREAD_BYTES - self._unread_bytes
        if room > 0 and self._queue:
            data, self._queue = self._queue[:room], self._queue[room:]
            self._unread_bytes += len(data)
            sys.stdout.buffer.write(data)

    def _take(self, byte: bytes) -> None:
        if byte == ACKNOWLEDGE:
            self._unread_bytes = max(self._unread_bytes - ACKNOWLEDGED_BYTES, 0)
            self._is_cut_off = False
        elif byte[0] == CTRL_C:
            self.is_interrupted = True
