"""Each thing that keeps a tool from a board has its own message, and nothing is written."""

import errno
import os
from types import SimpleNamespace

import pytest
import serial

from micromouse_tools.link import ports
from tests.support.board import failed, in_process
from tests.support.robots import PROJECTS

# As boot.py, this makes the virtual board describe itself as another.
DISGUISE = """
import sys
class Other:
    platform = {platform!r}
    class implementation:
        name, version = {python!r}, {version!r}
        _mpy = {mpy}
    def __getattr__(self, name):
        return getattr(sys, name)
if not {has_pio}:
    sys.modules['rp2'] = None
sys.modules['sys'] = Other()
"""


def disguise(board, **facts):
    usual = {
        "platform": "rp2", "python": "micropython", "version": (1, 28, 0), "has_pio": True,
        "mpy": "sys.implementation._mpy",
    }  # fmt: skip
    text = DISGUISE.format(**usual | facts)
    board.exec(f"with open('boot.py', 'w') as file: file.write({text!r})")


def refusal(board, *command, status=1):
    board.tool("pull")  # a blank flash memory is formatted first
    writes = board.status()["writes"]
    message = failed(board.tool(*command), status)
    assert board.status()["writes"] == writes
    return message


def attach(monkeypatch, *devices):
    found = [
        SimpleNamespace(device=device, vid=vid, pid=pid, manufacturer=None, description="n/a")
        for device, vid, pid in devices
    ]
    monkeypatch.setattr(ports, "comports", lambda: found)


def test_no_board(monkeypatch):
    attach(monkeypatch, ("/dev/modem", None, None))
    assert "no board found" in failed(in_process("flash"))


def test_several_boards(monkeypatch):
    attach(monkeypatch, ("COM3", *ports.PICO), ("COM4", *ports.PICO))
    assert "COM3, COM4. Choose one with --port" in failed(in_process("pull"))


def test_the_one_board_is_found_among_other_devices(board, monkeypatch):
    attach(monkeypatch, ("/dev/modem", None, None), (board.port, *ports.PICO))
    assert "no micromouse firmware yet" in failed(in_process("pull"))


def test_a_missing_port_and_a_file_that_is_no_port(tmp_path):
    path = tmp_path / "port"
    assert "there is no port" in failed(in_process("pull", "--port", path))
    path.write_text("notes")
    assert "not a serial port" in failed(in_process("flash", "--port", path), 2)
    assert path.read_text() == "notes"


def test_a_busy_port(board):
    with serial.Serial(board.port, exclusive=True):
        assert "Thonny" in failed(board.tool("flash"))


def test_no_permission(board, monkeypatch):
    def deny(path, *arguments, real_open=os.open, **options):
        if path == board.port:  # a mode of 000 would not stop root
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", deny)
    assert "no permission" in failed(board.tool("flash"))


@pytest.mark.parametrize("command", ["pull", "run explore", "erase --yes"])
def test_no_firmware_yet(board, command):
    assert "no micromouse firmware yet" in refusal(board, *command.split())


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"version": (1, 22, 2)}, "MicroPython 1.22.2 is too old"),
        ({"version": (2, 0, 0), "mpy": 7}, "cannot load the code that we compile"),
        ({"python": "circuitpython"}, "runs circuitpython"),
        ({"platform": "esp8266", "has_pio": False}, "chip (esp8266) is not supported"),
    ],
)
def test_a_board_that_is_not_supported(board, facts, message):
    disguise(board, **facts)
    assert message in refusal(board, "flash")


@pytest.mark.slow
def test_an_esp32_takes_any_robot_whose_pins_it_has(board):
    disguise(board, platform="esp32", has_pio=False)
    assert "GPIO 28 has no ADC" in refusal(board, "flash", status=2)
    board.ok("flash", "--robot", PROJECTS / "salmon.toml", "--size", "5x5")
    assert "untried" in board.ok("flash", "--robot", "kit", "--pitch", 250, "--size", "5x5")


def test_a_maze_too_large_for_the_board(board):
    assert "100x100 is too large" in refusal(board, "flash", "--size", "100x100", status=2)


def test_too_little_flash_memory_for_the_firmware(board):
    board.fill_flash(spare_blocks=20)
    assert "too full" in refusal(board, "flash")


def test_a_folder_that_hides_the_firmware(board):
    board.exec("import os; os.mkdir('micromouse')")
    assert "hides the firmware" in refusal(board, "flash")
