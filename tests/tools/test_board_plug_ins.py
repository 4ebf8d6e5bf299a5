"""Plug-in sensors of any name reach the firmware on the virtual board, and its log."""

import csv
from pathlib import Path

from micromouse_sim.board.guest.frames import FRAME_BYTES, HEADER_BYTES
from micromouse_sim.board.physics_body import PASSED
from micromouse_sim.physics.pico.registers import INPUT_WORDS
from tests.support.board import VirtualBoard

MAZE = Path(__file__).parents[1] / "fixtures" / "version-1" / "maze.txt"
PLUG_IN = """
[sensors."{}"]
kind = "plug-in"
driver = "mine.py"
x_mm = 30
y_mm = {}
angle_deg = {}
"""


def test_a_frame_has_room_for_all_of_the_chips_inputs():
    assert HEADER_BYTES + PASSED.size + 2 * INPUT_WORDS <= FRAME_BYTES


def test_each_plug_in_is_read_and_logged_under_its_name(tmp_path):
    profile, strategy = tmp_path / "mine.toml", tmp_path / "one_step.py"
    profile.write_text(
        'extends = "front"' + PLUG_IN.format("Links ü", 35, 90) + PLUG_IN.format("R", -10, -90),
        encoding="utf-8",
    )
    (tmp_path / "mine.py").write_text("")
    strategy.write_text("def explore(mouse):\n    mouse.go_forward()\n")
    with VirtualBoard(MAZE, "--physics") as board:
        board.flash("--course", MAZE, "--robot", profile, "--strategy", strategy)
        board.tool("run", "explore")
        board.ok("pull", "--out", tmp_path)
        assert board.say("break dead-Links ü-sensor") == "ok"
    with (tmp_path / "log.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    left_mm, right_mm = (int(rows[5][f"{name}_sensor"]) for name in ("Links ü", "R"))
    assert abs(left_mm - (84 - 35)) < 10
    assert abs(right_mm - (84 - 10)) < 12
