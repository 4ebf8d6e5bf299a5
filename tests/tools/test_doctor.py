"""Each check of `doctor` can fail, and then says what to do."""

import pytest

from tests.support.board import VirtualBoard, in_process

SPOIL = """
import os
def spoil(path, text=''):
    with open(path, 'w') as file:
        file.write(text)
"""
CALIBRATE = """
from micromouse.storage import saved
profile = saved.load_settings().profile
profile['motors']['left_pins'] = [0, 1]
saved.save_calibration(profile, {'body': {'track_mm': 75}})
"""


@pytest.fixture(scope="module")
def explored():
    with VirtualBoard("demo") as board:
        board.flash("--course", "demo")
        board.ok("run", "explore")
        yield board, board.snapshot()


@pytest.fixture
def board(explored):
    board, snapshot = explored
    board.restore(snapshot)
    return board


def failures(result):
    lines = [line for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert result.returncode == bool(lines)
    return {line[6:19].strip(): line[19:] for line in lines}


def test_it_neither_moves_nor_writes(board):
    before = board.status()
    assert "solved, after" in board.ok("doctor")
    after = board.status()
    assert (after["runs"], after["writes"]) == (before["runs"], before["writes"])


@pytest.mark.parametrize(
    ("harm", "check", "finding"),
    [
        ("os.remove('lib/micromouse/mouse.mpy')", "firmware", "mouse.mpy. Run 'micromouse flash'"),
        ("spoil('lib/micromouse/__init__.py', '__version__ = \"0.9\"')", "firmware", "version 0.9"),
        ("spoil('main.py')", "firmware", "main.py is missing or not ours"),
        ("spoil('mouse/flashing')", "firmware", "not finished"),
        ("spoil('mouse/settings')", "profile", "is empty. Run 'micromouse flash'"),
        ("spoil('mouse/runs/newest')", "saved run", "is empty. Run 'micromouse erase'"),
        ("spoil('mouse/calibration')", "calibration", "is empty. Run 'micromouse calibrate'"),
        ("spoil('boot.py', 'ballast = bytearray(120000)')", "memory", "Choose a smaller"),
        (CALIBRATE, "calibration", "other wiring"),
    ],
)
def test_what_is_wrong_is_named(board, harm, check, finding):
    board.exec(SPOIL + harm)
    found = failures(board.tool("doctor"))
    assert list(found) == [check] and finding in found[check]


def test_full_flash_memory(board):
    board.fill_flash()
    assert "too little to save a run" in failures(board.tool("doctor"))["flash"]


def test_with_no_board_the_laptop_is_still_checked(tmp_path):
    result = in_process("doctor", "--port", tmp_path / "none")
    assert result.stdout.startswith("ok    laptop") and list(failures(result)) == ["port"]
