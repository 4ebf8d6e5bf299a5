"""Start a virtual board, and use it as a person would: through commands and its port."""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

from mpremote.transport_serial import SerialTransport

from micromouse_tools import cli

Result = subprocess.CompletedProcess[str]

TIMEOUT_S = 90
STEP_MS = 100  # less than the LEDs show anything for
FILL = """
import os
def fill(blocks):
    try:
        with open('/ballast%d' % len(os.listdir('/')), 'wb') as file:
            for _ in range(blocks):
                file.write(bytes(4000))
    except OSError:
        return False
    return True
fill(os.statvfs('/')[3] - 4)
while os.statvfs('/')[3] > {spare_blocks} and fill(1):
    pass
"""

_flashed: list[bytes] = []  # the flash memory after a first `flash`, which is slow to repeat


def micromouse(*arguments: object, **options: Any) -> Result:
    """Run a command in a process of its own."""
    return _run("micromouse_tools", *arguments, **options)


def in_process(*arguments: object, input: str = "") -> Result:
    """As `micromouse`, without the cost of starting Python. A traceback is raised here."""
    argv = ["micromouse", *map(str, arguments)]
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    status: Any = None
    with (
        patch.multiple(sys, argv=argv, stdin=io.StringIO(input)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            cli.main()
        except SystemExit as ended:
            status = ended.code or 0
    out.seek(0)
    err.seek(0)
    return subprocess.CompletedProcess(argv, status, out.read(), err.read())


def _run(module: str, *arguments: object, **options: Any) -> Result:
    options.setdefault("input", "")
    return subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)],
        capture_output=True, text=True, errors="replace", timeout=TIMEOUT_S, **options,
    )  # fmt: skip


def succeeded(result: Result) -> str:
    assert result.returncode == 0, f"{result.args}\n{result.stdout}\n{result.stderr}"
    return result.stdout


def failed(result: Result, status: int = 1) -> str:
    """The message of a command that has to fail, in a line or two."""
    assert result.returncode == status, f"{result.args}\n{result.stdout}\n{result.stderr}"
    assert 1 <= len(result.stderr.splitlines()) <= 2, result.stderr
    return result.stderr


def wait_until(
    condition: Callable[[], Any], timeout_s: float = TIMEOUT_S, every_s: float = 0.02
) -> Any:
    """Only for what stays true. `VirtualBoard.run_until` sees what passes, too."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(every_s)
    return value


class VirtualBoard:
    """`with VirtualBoard(maze, "--physics") as board:` takes `board`'s arguments."""

    def __init__(self, *arguments: object) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._stays_paused = False
        words = [*map(str, arguments)]
        if "--storage" not in words:
            words += ["--storage", f"{self._folder.name}/pico.flash"]
        self._storage = Path(words[words.index("--storage") + 1])
        process: Any = subprocess.Popen(
            [sys.executable, "-m", "micromouse_tools", "board", *words],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
        )  # fmt: skip
        self.process = process
        self.port: str = self.process.stdout.readline().strip()
        assert self.port, f"the board did not start: exit status {self.process.wait()}"

    def __enter__(self) -> "VirtualBoard":
        return self

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        self.process.communicate(timeout=TIMEOUT_S)
        self._folder.cleanup()

    def tool(self, *arguments: object, input: str = "") -> Result:
        """Run a `micromouse` command on this board's port."""
        return in_process(*arguments, "--port", self.port, input=input)

    def ok(self, *arguments: object, input: str = "") -> str:
        """The output of a `micromouse` command that has to succeed."""
        return succeeded(self.tool(*arguments, input=input))

    def flash(self, *flags: object) -> str:
        """Replace all of its flash memory with the firmware, flashed with these flags."""
        if not _flashed:
            with VirtualBoard("contest") as blank:
                blank.ok("flash")
                _flashed.append(blank.snapshot())
        self.restore(_flashed[0])
        return self.ok("flash", *flags)

    def pull(self) -> Any:
        return json.loads(self.ok("pull", "--json"))

    def mpremote(self, *arguments: object, **options: Any) -> Result:
        return _run("mpremote", "connect", self.port, *arguments, **options)

    def exec(self, code: str) -> str:
        """What the code prints, after a soft reset, as `mpremote exec` would run it."""
        with closing(SerialTransport(self.port, timeout=TIMEOUT_S)) as transport:
            transport.enter_raw_repl()
            printed, complaint = transport.exec_raw(code, timeout=TIMEOUT_S)
            transport.exit_raw_repl()
        assert not complaint, complaint.decode()
        return str(printed.decode().replace("\r\n", "\n"))

    def say(self, line: str) -> str:
        """Send a line such as `press left` or `cut 3`, and wait for its answer."""
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        answer: str = self.process.stdout.readline().strip()
        assert answer and not answer.startswith("error"), answer
        if line in ("power", "plug"):
            self.port = answer  # as with USB, it may come back under another name
        return answer

    def status(self) -> Any:
        return json.loads(self.say("status"))

    def fill_flash(self, spare_blocks: int = 0) -> None:
        """Use up the flash memory with files called /ballast and a number."""
        self.exec(FILL.format(spare_blocks=spare_blocks))

    def snapshot(self) -> bytes:
        return self._storage.read_bytes()

    def restore(self, snapshot: bytes) -> None:
        """Switch it off, put its flash memory back as it was, and switch it on."""
        self.say("cut")
        with self._storage.open("r+b") as file:
            file.write(snapshot)
        self.say("power")

    def power_cycle(self) -> None:
        self.say("cut")
        self.say("power")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The board's time passes only in `run_until`, or once a tool has broken in."""
        was_paused, self._stays_paused = self._stays_paused, True
        self.say("pause")
        try:
            yield
        finally:
            self._stays_paused = was_paused
            if not was_paused:
                self.say("resume")

    def run_until(self, condition: Callable[[Any], Any]) -> Any:
        """The first status that meets the condition, of one for each STEP_MS of the board's time.

        However late this process gets its turn, it misses none, and none shows half of a change.
        """

        def look() -> Any:
            status = self.status()
            if (status["pause_in_s"] == 0 or not status["running"]) and condition(status):
                return status
            if not status["pause_in_s"]:  # paused, or a reset has ended the pause
                self.say(f"pause {STEP_MS}")
            return None

        with self.paused():
            self.say("pause 1")  # the status is whole only in a wait
            return wait_until(look, every_s=0.0005)

    def press(self, *presses: str) -> None:
        """Such as "left" or "right 1500". Returns when the last button has been let go."""
        with self.paused():
            for press in presses:
                self.say(f"press {press}")
            self.run_until(lambda now: not now["gestures"])

    def lit_leds(self) -> list[str]:
        """Those that next light up."""
        leds: list[str] = self.run_until(lambda now: now["leds"])["leds"]
        return leds
