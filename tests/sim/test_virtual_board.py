"""The virtual board as a board, with no firmware on it."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
import serial

from micromouse_sim.board import interpreter
from micromouse_sim.errors import MicromouseError
from tests.support.board import VirtualBoard, micromouse, succeeded, wait_until

PROMPT = b">>> "


@pytest.fixture
def doomed():
    with VirtualBoard() as started:
        yield started


class Terminal:
    def __init__(self, board):
        self.port = serial.Serial(board.port, timeout=30)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.port.close()

    def type(self, keys, until):
        self.port.write(keys)
        text = self.port.read_until(until)
        assert text.endswith(until), text
        return text


def write_files(board, **files):
    board.exec("\n".join(
        f"with open('{name}.py', 'w') as f: f.write({text!r})" for name, text in files.items()
    ))  # fmt: skip


@pytest.mark.parametrize("flags", [(), ("--physics",)])
def test_it_has_a_picos_heap_and_flash_and_none_of_the_laptops_files(flags):
    with VirtualBoard(*flags) as board:
        free, blocks, block_bytes, files = board.exec(
            "import gc, os; gc.collect(); fs = os.statvfs('/')\n"
            "print(gc.mem_free(), fs[2], fs[0], len(os.listdir('/')))"
        ).split()
        assert "OSError" in board.mpremote("exec", f"open('/..{__file__}')").stdout
    assert 235_000 < int(free) <= 241_728
    assert int(blocks) * int(block_bytes) == 1408 * 1024
    assert files == "0"


def test_mpremote_copies_every_byte_and_mounts(board, tmp_path):
    data = bytes(range(256)) * 40
    (tmp_path / "data").write_bytes(data)
    (tmp_path / "helper.py").write_text("ANSWER = 42\n")
    succeeded(board.mpremote("cp", "data", ":", "+", "cp", ":data", "back", cwd=tmp_path))
    assert (tmp_path / "back").read_bytes() == data
    mounted = board.mpremote("mount", tmp_path, "exec", "import helper; print(helper.ANSWER)")
    assert succeeded(mounted).endswith("42\n")


def test_text_gets_a_picos_line_ends_and_binary_does_not(board):
    code = rb"import sys; print(1, file=sys.stdout); sys.stdout.buffer.write(b'\n2\n'); print(3)"
    with Terminal(board) as terminal:
        terminal.type(b"\x01", b"exit\r\n>")
        assert terminal.type(code + b"\x04", b"\x04\x04>") == b"OK1\r\n\n2\n3\r\n\x04\x04>"


def test_resets_run_boot_and_main_as_on_a_pico(board):
    write_files(board, boot="print('in boot'); x = 1", main="print('in main', x)")
    with Terminal(board) as terminal:
        terminal.type(b"\x02", PROMPT)
        terminal.type(b"y = 2\r", b"y = 2\r\n" + PROMPT)
        soft = terminal.type(b"\x04", b"information.\r\n" + PROMPT)
        assert b"MPY: soft reboot\r\nin boot\r\nin main 1\r\nMicroPython" in soft
        assert b"NameError" in terminal.type(b"y\r", PROMPT)
        terminal.type(b"\x01", b"exit\r\n>")
        raw = terminal.type(b"\x04", b"exit\r\n>")
        assert raw == b"OK\r\nMPY: soft reboot\r\nin boot\r\nraw REPL; CTRL-B to exit\r\n>"
        hard = terminal.type(b"import machine; machine.reset()\x04", PROMPT)
        assert hard.startswith(b"OKin boot\r\nin main 1\r\n")


@pytest.mark.parametrize(
    "loop",
    ["while True: pass", "import time; time.sleep(999)", "import sys; sys.stdin.read(1)",
     "while True: print('chatter')"],
)  # fmt: skip
def test_ctrl_c_stops_any_code_and_is_harmless_at_the_prompt(board, loop):
    write_files(board, main=f"kept = 7; print('looping')\n{loop}")
    with Terminal(board) as terminal:
        terminal.type(b"\x02\x04", b"looping\r\n")
        terminal.type(b"\x03", b"KeyboardInterrupt")
        assert b"reboot" not in terminal.type(b"\x03\x03\x03print(kept * 6)\r", b"42\r\n")


def test_storage_outlives_the_board_and_is_not_shared(tmp_path):
    storage = tmp_path / "pico.flash"
    with VirtualBoard("--storage", storage) as board:
        write_files(board, kept="print('still here')")
        second = micromouse("board", "--storage", storage)
        assert second.returncode == 2 and "in use by another board" in second.stderr
    with VirtualBoard("--storage", storage) as board:
        assert board.exec("import kept") == "still here\n"


def test_another_file_is_not_taken_for_storage(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("homework")
    result = micromouse("board", "--storage", notes)
    assert result.returncode == 2 and "not a board's flash memory" in result.stderr
    assert notes.read_text() == "homework"


def test_the_power_fails_at_the_chosen_write(board):
    write_files(board, data="old")
    writes = board.status()["writes"]
    board.say("cut 3")
    assert board.mpremote("exec", "with open('data.py', 'w') as f: f.write('n' * 9000)").returncode
    status = board.status()
    assert (status["powered"], status["port"], status["writes"]) == (False, None, writes + 3)
    board.say("power")
    assert board.exec("print(open('data.py').read())") == "old\n"


def test_the_flash_memory_can_be_filled(board):
    board.fill_flash()
    full = board.mpremote("exec", "with open('more', 'wb') as f: f.write(bytes(2000))")
    assert "OSError: 28" in full.stdout


def test_the_board_runs_on_while_its_cable_is_out(board):
    board.exec("kept = 42")
    with Terminal(board) as terminal:
        board.say("unplug 3")
        with pytest.raises(serial.SerialException):
            terminal.type(b"\x03\x03\x03", b"never")
    board.say("plug")
    assert succeeded(board.mpremote("resume", "exec", "print(kept)")) == "42\n"


def test_noise_and_silence(board):
    board.exec("pass")
    board.say("silence")
    with Terminal(board) as terminal:
        terminal.port.timeout = 0.2
        terminal.port.write(b"\r")
        assert terminal.port.read(1) == b""
        board.say("noise")
        terminal.port.timeout = 30
        assert len(set(terminal.port.read(200))) > 100
    board.say("plug")
    assert board.exec("print(1)") == "1\n"


def test_a_bad_line_is_answered_and_the_end_of_input_does_not_stop_it(doomed):
    board = doomed
    board.process.stdin.write("press middle\n")
    board.process.stdin.close()
    board.process.stdin = None
    assert board.process.stdout.readline().startswith("error: 'press middle' is none of: press")
    assert board.exec("print(1)") == "1\n"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(doomed, stop):
    board = doomed
    succeeded(board.mpremote("exec", "--no-follow", "while True: pass"))
    (child,) = psutil.Process(board.process.pid).children()
    board.process.send_signal(stop)
    assert board.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
    wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE, 30)


def test_it_stops_though_the_signal_lands_where_python_drops_exceptions():
    """Each reset or cut finalizes objects, and a tool resets the board as it leaves."""
    unlucky = (
        "import signal, sys, micromouse_tools.cli as cli\n"
        "from micromouse_sim.board import processor\n"
        "processor.Processor.__del__ = lambda _: signal.raise_signal(signal.SIGTERM)\n"
        "sys.argv[1:] = ['board']; cli.main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", unlucky], input="cut\n", capture_output=True, text=True, timeout=30
    )
    assert (result.returncode, result.stderr) == (0, "")


def test_an_old_micropython_on_path_is_passed_over(tmp_path, monkeypatch):
    old = tmp_path / "micropython"
    old.write_text("#!/bin/sh\necho 1 22\n")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    found = interpreter.find_micropython()
    assert found != old
    old.unlink()
    old.symlink_to(found)
    assert interpreter.find_micropython() == old


def test_a_failed_installation_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(interpreter, "CHANNEL", (tmp_path / "no-such-channel").as_uri())
    with pytest.raises(MicromouseError, match=r"could not install MicroPython.*\n.*on PATH"):
        interpreter.find_micropython()


def test_windows_is_told_what_works_there():
    as_windows = (
        "import sys, micromouse_tools.cli as cli, micromouse_sim.board.interpreter\n"
        "sys.modules.update(fcntl=None, termios=None, tty=None)\n"
        "sys.platform, sys.argv[1:] = 'win32', ['board']; cli.main()"
    )
    result = subprocess.run([sys.executable, "-c", as_windows], capture_output=True, text=True)
    assert result.returncode == 1 and "WSL" in result.stderr and "Traceback" not in result.stderr


def test_code_that_has_turned_ctrl_c_off_counts_as_running():
    with VirtualBoard("contest", "--physics") as board, Terminal(board) as terminal:
        terminal.type(b"\x03\r", PROMPT)
        terminal.type(
            b"import micropython, time\r"
            b"micropython.kbd_intr(-1); print('o' + 'ff');"
            b" [time.sleep_ms(1) for _ in range(3000)]\r",
            b"off",
        )
        while board.status()["running"]:
            pass
        assert board.status()["seconds"] >= 3
