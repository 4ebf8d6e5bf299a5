"""selftest and calibrate on the virtual board, as a builder uses them."""

from pathlib import Path

import pytest

from micromouse.storage import saved
from micromouse_sim.errors import MicromouseError
from micromouse_sim.profiles import read_profile
from micromouse_tools.bringup.calibration_file import as_profile
from micromouse_tools.bringup.report import show_findings
from micromouse_tools.link.board import connect
from tests.support.board import VirtualBoard, failed

MAZE = Path(__file__).parents[1] / "fixtures" / "version-1" / "maze.txt"


def calibration_of(board):
    with connect(board.port) as connected:
        return connected.calibration()


@pytest.mark.slow
def test_from_a_fresh_robot_to_a_second_run(tmp_path):
    with VirtualBoard(MAZE, "--physics", "--uncalibrated", "--seed", 3) as board:
        board.flash("--course", MAZE)
        assert "left motor reversed" in failed(board.tool("selftest", "--yes"))
        board.exec(
            "from micromouse.storage import saved\n"
            "saved.save_calibration(saved.load_settings().profile, {'motors': {'supply_volts': 5}})"
        )
        said = board.ok("calibrate", input="\n168 mm\n")
        assert said.startswith("The wheels will move.")
        assert "side walls? [about 168]" in said

        assert "Only the calibration" in failed(board.tool("pull", "--out", tmp_path))
        motors = read_profile(str(tmp_path / "calibration.toml"))["motors"]
        assert (motors["left_sign"], motors["right_sign"]) == (-1, 1)
        assert motors["supply_volts"] == 8.2, "nothing is left of the calibration before"

        stored = calibration_of(board)
        board.ok("flash", "--course", MAZE, "--route", "fastest")
        board.ok("erase", "--yes")
        assert calibration_of(board) == stored
        board.ok("run", "explore")
        board.ok("run", "shortest")
        assert (board.status()["cell"], board.status()["crash"]) == ([3, 2], "")


@pytest.mark.slow
def test_the_buttons_calibrate_the_sensors_and_then_start_a_run():
    with VirtualBoard(MAZE, "--physics", "--seed", 1) as board:
        board.flash("--course", MAZE)
        board.press(*["left"] * 4)
        board.run_until(lambda now: now["leds"] == ["centre", "right"])
        writes = board.status()["writes"]
        board.press("right")
        board.run_until(lambda now: now["writes"] > writes)
        assert board.lit_leds() == ["left", "centre", "right"]
        board.press("left")
        board.run_until(lambda now: now["leds"] == ["left"])
        with board.paused():
            board.press("right")
            board.run_until(lambda now: now["cell"] != [0, 0])
            values = calibration_of(board)["values"]
    assert list(values) == ["sensors"]
    assert 3400 < values["sensors"]["left"]["reading"] < 4600


@pytest.fixture(scope="module")
def broken():
    with VirtualBoard(MAZE, "--physics", "--break", "dead-right-encoder") as board:
        board.flash("--course", MAZE)
        yield board


def test_selftest_says_that_wheels_will_move_and_names_the_part(broken):
    result = broken.tool("selftest", "--yes")
    assert result.stdout.startswith("The wheels will move.")
    assert "it runs, but time is simulated here" in result.stdout
    assert "GPIO 6, 7" in result.stdout
    assert failed(result).startswith("micromouse: right encoder dead.")
    assert not broken.status()["driving"]


def test_a_calibration_that_fails_stores_nothing(broken):
    assert "right encoder" in failed(broken.tool("calibrate", "--yes"))
    assert calibration_of(broken) is None


@pytest.mark.parametrize(("command", "typed"), [("calibrate", ""), ("selftest", "\nleft\n")])
def test_with_nobody_to_answer_nothing_moves(broken, command, typed):
    pose = broken.status()["pose"]
    assert "--yes" in failed(broken.tool(command, input=typed), 2)
    assert broken.status()["pose"] == pose


def test_live_readings_move_nothing(broken):
    pose = broken.status()["pose"]
    _, titles, *rows = broken.ok("selftest", "--live", "--seconds", 1).splitlines()
    assert titles.split()[:3] == ["left", "front", "right"]
    assert len(rows) == 10
    assert all(2500 < int(row.split()[0]) < 6000 and row.endswith("none") for row in rows)
    assert broken.status()["pose"] == pose


def test_on_the_grid_both_say_that_there_are_no_wheels():
    with VirtualBoard(MAZE) as board:
        assert "no micromouse firmware" in failed(board.tool("calibrate", "--yes"))
        board.flash()
        assert "--physics" in board.ok("selftest", "--yes")
        assert "Nothing to calibrate" in board.ok("calibrate", "--yes")
        assert "--physics" in failed(board.tool("selftest", "--live"))
        with connect(board.port) as connected:
            assert connected.files.read(saved.CALIBRATION_PATH) is None


@pytest.mark.parametrize(
    "values", [[], {"body": {"track_mm": "76\nname = 1"}}, {"body": 3}, {"a]\n[b": {}}]
)
def test_what_a_board_calls_a_calibration_is_checked(values):
    with pytest.raises(MicromouseError, match="not valid"):
        as_profile(read_profile("gemini"), values)


@pytest.mark.parametrize("robot", ["gemini", "front", "kit"])
def test_the_pulled_calibration_is_the_whole_profile_as_measured(tmp_path, robot):
    flashed = read_profile(robot)
    pulled = tmp_path / "calibration.toml"
    pulled.write_text(as_profile(flashed, {"body": {"track_mm": 77.5}}))
    assert "track_mm = 77.5  # measured" in pulled.read_text()
    expected = flashed | {"name": "calibration", "body": flashed["body"] | {"track_mm": 77.5}}
    assert read_profile(str(pulled)) == expected


def test_a_drivers_name_stays_text(tmp_path):
    name = "Zoë's #1.py"
    (tmp_path / name).touch()
    flashed = read_profile("kit")
    sensor = {"kind": "plug-in", "x_mm": 32, "y_mm": 0, "angle_deg": 0}
    flashed["sensors"]["front"] = sensor | {"driver": f"{saved.USER_FOLDER}/{name}"}
    pulled = tmp_path / "calibration.toml"
    pulled.write_text(as_profile(flashed, {}), "utf-8")
    assert Path(read_profile(str(pulled))["sensors"]["front"]["driver"]) == tmp_path / name


def test_a_warning_is_shown_and_is_no_failure(capsys):
    show_findings(None, [("control tick", "warning", "little time"), ("LED", "unchecked", "")])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("WARN  control tick")
    assert lines[-1] == "No fault found; 1 with a warning; 1 unchecked."
