"""--effect, --calibrate and a profile's [physics] table, as a user gives them."""

import json

import pytest

from micromouse.sensing.models import build_models
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.profiles import read_profile
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings
from tests.support.board import VirtualBoard
from tests.support.command_line import call, refusal
from tests.support.start_cells import NO_EAST_WALL

MAZE = "o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n"


@pytest.fixture
def maze(tmp_path):
    (tmp_path / "maze.txt").write_text(MAZE)
    return tmp_path / "maze.txt"


def profile_with(tmp_path, text):
    (tmp_path / "mine.toml").write_text('extends = "gemini"\n' + text)
    return str(tmp_path / "mine.toml")


def test_calibrate_runs_the_calibration_first(maze):
    status, out, _ = call("sim", maze, "--physics", "--calibrate", "--json")
    run = json.loads(out)
    assert (status, run["outcome"]) == (0, "solved")
    assert run["explore"]["seconds"] < 10
    assert run["telemetry"]["phase"][0] == "calibrate"
    measured = run["telemetry"]["calibration"]["body"]["track_mm"]
    assert run["profile"]["body"]["track_mm"] == measured != 76


def test_a_refused_calibration_fails_the_run_and_says_why(maze):
    status, out, _ = call("sim", maze, "--physics", "--calibrate", "--effect", "breakaway=100")
    assert status == 1
    assert "motor does not turn" in out


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("grip=0.4", "Did you mean grip_g?"),
        ("grip_g", "NAME=VALUE"),
        ("grip_g=nan", "from 0.01 to 10"),
        ("aim_deg=-3", "the seed picks the sign"),
    ],
)
def test_a_wrong_effect_is_refused(maze, setting, complaint):
    assert complaint in refusal("sim", maze, "--physics", "--effect", setting)


@pytest.mark.parametrize(("effects", "low", "high"), [({}, 0.2, 0.25), ({"grip_g": 1}, 1, 1)])
def test_the_flag_overrides_the_profiles_table(tmp_path, effects, low, high):
    robot = profile_with(tmp_path, "[physics]\ngrip_g = [0.2, 0.25]\n")
    settings = read_settings(NO_EAST_WALL.course(), robot)
    world = PhysicsWorld(Scenario(NO_EAST_WALL, settings, physics=True, effects=effects))
    assert low <= round(world.plant.state.grip / 9810, 3) <= high


def test_a_range_that_is_the_wrong_way_round_is_refused(tmp_path):
    robot = profile_with(tmp_path, "[physics]\nsag = [0.2, 0.1]\n")
    assert "physics.sag" in refusal("profile", "check", robot)


def test_profile_check_warns_of_a_level_beyond_the_motors(tmp_path):
    robot = profile_with(tmp_path, "[speeds.wild]\nspeed_mm_s = 1500\nacceleration_mm_s2 = 5500\n")
    out = call("profile", "check", robot).out
    assert "speeds.wild.speed_mm_s is 1500" in out
    assert "keeps to 749 mm/s" in out
    assert "speeds.fast" not in out
    assert read_profile(robot)["speeds"]["wild"]["speed_mm_s"] == 1500


@pytest.mark.parametrize(
    ("key", "warning"),
    [
        ("nearest_mm = 200", "may be blind to its wall"),
        ("stray_reading = 9000", "more stray light"),
    ],
)
def test_profile_check_warns_of_a_sensor_that_cannot_see_its_wall(tmp_path, key, warning):
    robot = profile_with(tmp_path, f"[sensors.left]\n{key}\n")
    assert warning in " ".join(call("profile", "check", robot).out.split())


def test_a_side_sensor_whose_aim_is_along_the_corridor_has_a_model(tmp_path):
    robot = profile_with(tmp_path, "[sensors.left]\nangle_deg = 20\naim_error_deg = -20\n")
    assert build_models(read_profile(robot), NO_EAST_WALL.course())[0].nominal_mm < 1000


def test_a_crash_in_the_calibration_is_called_that(maze):
    out = call("sim", maze, "--physics", "--calibrate", "--robot", "kit").out
    assert "while it calibrated" in " ".join(out.split())
    assert "Explored" not in out


def test_the_physics_table_is_not_sent_to_a_board(tmp_path):
    robot = profile_with(tmp_path, "[physics]\ngrip_g = 0.2\n")
    with VirtualBoard("demo") as board:
        board.flash("--robot", robot)
        code = "from micromouse.storage import saved; print(list(saved.load_settings().profile))"
        tables = board.exec(code)
    assert "motors" in tables and "physics" not in tables
