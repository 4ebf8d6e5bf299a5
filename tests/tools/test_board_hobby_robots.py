"""`tof` and `xrp` on the virtual board: their real drivers, under MicroPython."""

import csv

import pytest

from micromouse_tools.link import image
from micromouse_tools.link.board import connect
from tests.support.board import VirtualBoard, failed
from tests.support.robots import PROJECTS
from tests.support.wheels import write_corridor

NEW_DRIVERS = {
    "battery",
    "i2c",
    "lsm6dso",
    "mpu6050",
    "sharp",
    "time_of_flight",
    "vl53l0x",
    "vl53l1x",
}


def flashed_drivers(board):
    with connect(board.port) as connected:
        paths = connected.files.sizes(f"{image.PACKAGE_FOLDER}/drivers")
    return NEW_DRIVERS & {path.rpartition("/")[2].partition(".")[0] for path in paths}


@pytest.mark.parametrize(("robot", "pitch_mm"), [("tof", 180), ("xrp", 400)])
@pytest.mark.slow
def test_a_fresh_robot_goes_through_every_command(tmp_path, robot, pitch_mm):
    maze = write_corridor(tmp_path, "NNEE")
    flags = "--pitch", pitch_mm
    with VirtualBoard(maze, *flags, "--physics", "--uncalibrated", "--seed", 2) as board:
        board.ok("flash", "--robot", robot, "--course", maze, *flags)
        assert "reversed" in failed(board.tool("selftest", "--yes"))
        assert "[gyro]" in board.ok("calibrate", "--yes")
        assert "No fault found" in board.ok("selftest", "--yes")
        board.ok("run", "explore")
        board.ok("run", "shortest")
        board.ok("pull", "--out", tmp_path)
        assert "All is well" in board.ok("doctor")
        assert (board.pull()["run"]["moves"], board.status()["crash"]) == (4, "")
        live = board.ok("selftest", "--live", "--seconds", 1)
    assert "battery mV" in live and "gyro deg/s" in live
    rows = list(csv.DictReader((tmp_path / "log.csv").read_text().splitlines()))
    assert all(4.4 < float(row["battery_volts"]) < 8.6 for row in rows)
    if robot == "tof":  # the xrp is too slow for its log to reach back to the turn
        assert min(float(row["gyro_deg_s"]) for row in rows) < -100
    assert "Battery, V" in (tmp_path / "log.svg").read_text()


def test_flash_copies_only_the_drivers_of_the_robot():
    with VirtualBoard("demo", "--physics") as board:
        board.flash("--robot", "tof", "--course", "demo")
        assert flashed_drivers(board) == {"battery", "i2c", "mpu6050", "time_of_flight", "vl53l0x"}
        board.ok("flash", "--course", "demo")
        assert flashed_drivers(board) == set()
        board.exec("from micromouse import board; board.configure('tof', width=5, height=5)")
        assert "a driver for this robot is not on the board" in failed(board.tool("run", "explore"))


def test_a_flat_battery_is_refused_and_saves_no_run():
    with VirtualBoard("demo", "--physics", "--robot", "tof", "--break", "flat-battery") as board:
        board.flash("--robot", "tof", "--course", "demo")
        assert "flat below 6.6 V" in failed(board.tool("run", "explore"))
        assert "no run has been saved" in failed(board.tool("pull"))


@pytest.mark.parametrize("project", ["olivetreesap", "emec", "kavy-ondhia", "srijit-m"])
@pytest.mark.slow
def test_the_other_drivers_and_the_esp32s_port_run_under_micropython(tmp_path, project):
    maze = write_corridor(tmp_path, "NE")
    with VirtualBoard(maze, "--physics") as board:
        board.ok("flash", "--robot", PROJECTS / f"{project}.toml", "--course", maze)
        board.ok("run", "explore")
        assert board.pull()["outcome"] == "solved"


def test_one_button_is_enough_for_a_contest(tmp_path):
    profile = tmp_path / "mine.toml"
    profile.write_text('extends = "gemini"\nwithout = ["buttons.right_pin"]')
    with VirtualBoard("demo") as board:
        board.flash("--robot", profile, "--course", "demo")
        for runs, presses in enumerate((["left"], ["left", "left 1500", "left"]), 1):
            board.press(*presses)
            board.run_until(lambda now, runs=runs: now["runs"] == runs and not now["driving"])
            assert board.lit_leds() == ["left", "centre", "right"]
        board.press("left", "left 3500")
        board.run_until(lambda now: now["leds"] == ["left"])
        assert board.pull()["run"]["speed"] == "fast"
