"""Windows' ports and console, against stand-ins that behave as its documentation says."""

import ctypes
import io
import json
import os
import sys
from types import SimpleNamespace

import pytest
from serial.tools.list_ports_common import ListPortInfo

from micromouse_sim.errors import MicromouseError
from micromouse_tools.bench import terminal
from micromouse_tools.link import ports
from micromouse_tools.pictures import console, watch
from micromouse_tools.pictures.scene import Scene
from tests.support.board import micromouse, succeeded
from tests.support.runs import DEAD_ENDS, maze_of, run_in

BLUETOOTH = ("COM3", None, None, "Standard Serial over Bluetooth link")
UNO = ("COM4", 0x2341, 0x0043, "Arduino Uno")
DEBUG_PROBE = ("COM5", 0x2E8A, 0x000C, "USB Serial Device")
VIRTUAL_TERMINAL = 0x4


class WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


def attach(monkeypatch, *devices):
    found = [ListPortInfo(device[0], skip_link_detection=True) for device in devices]
    for port, device in zip(found, devices, strict=True):
        _, port.vid, port.pid, port.description = device
        port.manufacturer = "Microsoft"
    monkeypatch.setattr(ports, "comports", lambda: found)
    monkeypatch.setattr(ports, "sys", WindowsSys())


@pytest.mark.parametrize(
    "product",
    [
        (0x2E8A, 0x101F), (0x1B4F, 0x0046), (0x239A, 0x80F2), (0x1FFB, 0x2043),
        (0x2341, 0x025E), (0x16D0, 0x08C7), (0x1209, 0xF502),
    ],
)  # fmt: skip
def test_an_rp2_board_with_ids_of_its_own_is_found(monkeypatch, product):
    attach(monkeypatch, BLUETOOTH, UNO, DEBUG_PROBE, ("COM9", *product, "USB Serial Device"))
    assert ports.find_port() == "COM9"


def test_a_pico_is_not_chosen_over_another_rp2_board(monkeypatch):
    attach(monkeypatch, ("COM8", *ports.PICO, ""), ("COM9", 0x1B4F, 0x0046, ""))
    with pytest.raises(MicromouseError, match="several boards"):
        ports.find_port()


def test_the_ports_are_listed_when_none_is_a_board(monkeypatch):
    attach(monkeypatch, BLUETOOTH, UNO)
    with pytest.raises(MicromouseError, match=r"COM4 \(Arduino Uno\), COM3 \(Standard Serial"):
        ports.find_port()


class ClassicConsole(io.StringIO):
    """Prints an escape code as rubbish until it is told to obey them."""

    encoding = "utf-8"
    mode, knows_codes, has_rubbish = 0x3, True, False

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def write(self, text):
        self.has_rubbish |= "\x1b" in str(text) and not self.mode & VIRTUAL_TERMINAL
        return super().write(text)

    def GetConsoleMode(self, handle, mode):
        mode.contents.value = self.mode
        return 1

    def SetConsoleMode(self, handle, mode):
        self.mode = mode if self.knows_codes else self.mode
        return int(self.knows_codes)


def use_classic_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", screen := ClassicConsole())
    monkeypatch.setattr(console, "sys", WindowsSys())
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: screen, raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda number: 7))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    return screen


def test_colour_is_switched_on_before_it_is_used(monkeypatch):
    screen = use_classic_console(monkeypatch)
    assert console.Look.of_console().colour and screen.mode == 0x3 | VIRTUAL_TERMINAL


def test_a_console_that_knows_no_codes_gets_no_colour(monkeypatch):
    use_classic_console(monkeypatch).knows_codes = False
    assert not console.Look.of_console().colour


def test_watch_has_colour_and_a_second_screen(monkeypatch):
    maze = maze_of(DEAD_ENDS)
    run = run_in(maze)
    screen = use_classic_console(monkeypatch)
    monkeypatch.setattr(watch.time, "sleep", lambda duration_s: None)
    watch.animate(Scene.of(run, maze), run, err=False)
    assert "\x1b[?1049h" in screen.getvalue() and not screen.has_rubbish


def test_the_table_of_bench_has_colour(monkeypatch):
    screen = use_classic_console(monkeypatch)
    terminal._print([{"path": "maze.txt", "outcome": "crashed"}], [])
    assert "\x1b[31m" in screen.getvalue() and not screen.has_rubbish


# As on Windows, these streams fail once their descriptors have been pointed elsewhere.
CONSOLE_STREAMS = """
import io, os, sys
class Console(io.FileIO):
    def write(self, data):
        if os.path.samestat(os.fstat(self.fileno()), os.stat(os.devnull)):
            raise OSError(6, "The handle is invalid")
        return super().write(data)
for name, descriptor in (("stdout", 1), ("stderr", 2)):
    stream = io.TextIOWrapper(Console(descriptor, "w", closefd=False), "cp1252", write_through=True)
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)
"""
TALKER = """
import sys
def explore(mouse):
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        print("hello \\N{MOUSE FACE}", file=stream)
    assert sys.stdin.read() == ""
    while mouse.still_in_maze():
        mouse.turn_right()
        while mouse.wall_ahead():
            mouse.turn_left()
        mouse.go_forward()
"""


def test_a_strategy_may_print_in_a_bench(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CONSOLE_STREAMS)
    (strategy := tmp_path / "talker.py").write_text(TALKER)
    path = os.pathsep.join(filter(None, (str(tmp_path), os.environ.get("PYTHONPATH"))))
    result = micromouse(
        "bench", "demo", "--strategy", strategy, "--json", env=os.environ | {"PYTHONPATH": path}
    )
    assert json.loads(succeeded(result))["summary"]["solved"] == 1
