"""The drivers and the tick under real MicroPython, against the physics."""

from pathlib import Path

import pytest

from tests.support.board import VirtualBoard, failed, in_process
from tests.support.faults import link

MAZE = Path(__file__).parents[1] / "fixtures" / "version-1" / "maze.txt"
MOTOR_AND_EMITTER_PINS = {2, 3, 4, 5, 21, 22}
BUILD = """
from micromouse.app import hardware
from micromouse.storage import saved
settings = saved.load_settings()
robot = hardware.build(settings.profile, settings.course)
"""


@pytest.fixture(scope="module")
def board():
    with VirtualBoard(MAZE, "--physics", "--seed", 1) as started:
        yield started


def is_dark(board):
    return not MOTOR_AND_EMITTER_PINS.intersection(board.status()["high_pins"])


@pytest.mark.parametrize(
    "flags", [("--route", "fastest"), ("--robot", "front", "--strategy", "right-hand")]
)
def test_it_explores_and_after_a_power_cycle_drives_to_the_true_goal(board, flags):
    board.flash("--course", MAZE, *flags)
    board.ok("run", "explore")
    board.power_cycle()
    board.ok("run", "shortest")
    status = board.status()
    assert (status["cell"], status["crash"], status["driving"]) == ([3, 2], "", False)
    assert board.pull()["run"]["moves"] == 7


@pytest.mark.parametrize("mishap", ["knock", "lift"])
def test_the_firmware_notices_a_mishap_and_the_buttons_go_on(board, mishap):
    board.flash("--course", MAZE)
    with board.paused():
        board.press("right")
        board.run_until(lambda now: now["cell"] != [0, 0])
        board.say(mishap)
    assert board.lit_leds() in (["left"], ["centre"])
    runs = board.status()["runs"]
    board.press("left", "right")
    board.run_until(lambda now: now["runs"] > runs)
    assert board.lit_leds() == ["left", "centre", "right"]
    assert board.pull()["map_before"]


def test_ctrl_c_leaves_every_pin_low(board):
    board.flash("--course", MAZE)
    with board.paused():
        board.press("right")
        board.run_until(lambda now: now["cell"] != [0, 0])
        assert not is_dark(board)
        board.exec("pass")
    assert is_dark(board)
    assert board.pull()["outcome"] == "stopped"


def test_a_soft_reset_alone_leaves_motors_running_until_the_firmware_starts(board):
    board.flash()
    board.exec(BUILD + "robot.motors.on(); robot.motors.drive(900, -900)")
    board.exec("pass")
    assert board.status()["driving"]
    board.exec(BUILD)
    assert is_dark(board)


def test_a_hard_tick_that_allocates_fails_as_on_a_pico(board):
    board.flash()
    ticking = "robot.clock.start_ticks(lambda _: [1] * 9, 500); robot.clock.sleep_ms(20)"
    assert board.exec(BUILD + ticking).count("MemoryError") == 1


def test_ticks_and_counts_wrap(tmp_path):
    maze = tmp_path / "snail.txt"  # one long corridor
    maze.write_text(in_process("maze", "generate", "--kind", "snail", "--size", "7x7").stdout)
    with VirtualBoard(maze, "--physics") as board:
        assert len(list(link.counters_wrap(board, 1, maze))) == 1


def test_a_broken_part_shows():
    with VirtualBoard(MAZE, "--physics", "--break", "reversed-left-motor") as board:
        board.flash("--course", MAZE)
        assert board.tool("run", "explore").returncode == 1
        assert board.pull()["outcome"] == "crashed" and not board.status()["driving"]


def test_flags_that_need_wheels():
    assert "Add --physics" in failed(in_process("board", "--uncalibrated"), 2)
    assert "dead-left-motor" in failed(in_process("board", "--physics", "--break", "wings"), 2)


def test_a_write_to_flash_just_before_a_run_does_not_look_like_a_dead_tick(board):
    board.flash("--course", MAZE)
    configure = "board.configure('gemini', width=4, height=3, goals=[(3, 2)], route='fastest')"
    said = board.exec(f"from micromouse import board; {configure}; board.explore()")
    assert "[step] 1" in said and "[outcome] solved" in said
