"""The firmware's calibration, held against the robot that the physics drew."""

import itertools

import pytest

from benchmarks.fresh_robot import FreshRobot
from micromouse.calibration.prompts import Prompts
from micromouse.maze.directions import DOWN, UP
from micromouse.maze.wallmap import WallMap
from micromouse_sim.physics.tolerances import CALIBRATED, UNCALIBRATED
from tests.support.mazes import parse
from tests.support.start_cells import CORRIDOR, NO_EAST_WALL

# Each is within what the control is built to bear in a calibrated robot. The diameter is only as
# good as the ruler, and scales the track and the gain. Turns depend on the ratio of the first two.
TOLERANCES = {
    "diameter": 0.013,
    "track over diameter": 0.003,
    "wheel difference": 0.002,
    "track": 0.013,
    "motor gain": 0.02,
    "motor difference": 0.015,
    "friction": 0.1,
    "time constant": 0.15,
}
PARTS = [f"reversed-{side}-{part}" for side in ("left", "right") for part in ("motor", "encoder")]
# Any three of the four parts come in all their combinations.
FLIPS = [flips for flips in itertools.product((0, 1), repeat=4) if sum(flips) % 2]


def assert_measured(fresh):
    errors = fresh.errors()
    errors["track over diameter"] = errors["track"] - errors["diameter"]
    assert not {name: error for name, error in errors.items() if abs(error) > TOLERANCES[name]}


def answering(*answers):
    remaining = iter(answers)
    return Prompts(lambda text: None, lambda question, default: next(remaining), watching=True)


def sensor_errors(fresh):
    return [fresh.sensor_errors()[f"{name} gain"] for name in ("left", "front", "right")]


@pytest.mark.parametrize(("seed", "flips"), list(enumerate(FLIPS)))
@pytest.mark.slow
def test_it_measures_a_robot_with_any_signs_and_ends_where_it_began(seed, flips):
    faults = list(itertools.compress(PARTS, flips))
    robot, maze = ("gemini", "front")[seed % 2], (CORRIDOR, NO_EAST_WALL)[seed // 2 % 2]
    fresh = FreshRobot(maze, robot, seed, UNCALIBRATED._replace(signs=(1,)), faults)
    assert fresh.calibrate() == ""
    signs = [
        fresh.profile[table][f"{side}_sign"]
        for side in ("left", "right")
        for table in ("motors", "encoders")
    ]
    assert signs == [1 - 2 * flip for flip in flips]
    assert_measured(fresh)
    x_mm, y_mm, heading_deg = fresh.plant.pose
    assert (x_mm, y_mm) == pytest.approx(fresh.plant.centre_of(fresh.course.start), abs=2)
    assert heading_deg % 360 == pytest.approx(90, abs=1.5)
    assert not fresh.high_pins()


@pytest.mark.parametrize("seed", range(2))
def test_the_sensors_come_out_alike_though_the_walls_are_not(seed):
    fresh = FreshRobot(NO_EAST_WALL, seed=seed)
    assert fresh.calibrate() == ""
    errors = sensor_errors(fresh)
    assert max(map(abs, errors)) < 0.15
    assert abs(errors[0] - errors[2]) < 0.08, "a difference between the sides would steer it aside"


def test_the_sensors_alone_leave_the_wheels_as_they_are():
    new_sensors = CALIBRATED._replace(sensor_gain=(0.4, 0.5), optics=None)
    fresh = FreshRobot(CORRIDOR, seed=5, tolerances=new_sensors)
    assert fresh.calibrate(sensors_only=True) == ""
    assert fresh.profile["body"]["track_mm"] == 76
    assert max(map(abs, sensor_errors(fresh))) < 0.15


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_a_fresh_robot_fails_and_once_calibrated_drives_both_runs(robot):
    maze = NO_EAST_WALL
    assert FreshRobot(maze, robot, seed=3).drive()
    fresh = FreshRobot(maze, robot, seed=3)
    assert fresh.calibrate() == ""
    assert fresh.drive() == ""


@pytest.mark.parametrize("time_constant_s", [0.03, 0.2])
def test_the_briskest_and_the_most_sluggish_motors_are_measured_too(time_constant_s):
    tolerances = UNCALIBRATED._replace(time_constant=(time_constant_s / 0.08,) * 2)
    fresh = FreshRobot(CORRIDOR, seed=4, tolerances=tolerances)
    assert fresh.calibrate() == ""
    assert_measured(fresh)


def test_a_profile_that_is_far_out_is_put_right():
    fresh = FreshRobot(CORRIDOR, seed=1, tolerances=CALIBRATED)
    fresh.profile["motors"].update(speed_mm_s_per_volt=150, friction_volts=0.1)
    fresh.profile["body"].update(track_mm=69, wheel_diameter_mm=31)
    assert fresh.calibrate() == ""
    assert_measured(fresh)


@pytest.mark.parametrize("times", [0.4, 2.5])
def test_another_gearbox_than_the_profiles_is_measured(tmp_path, times):
    geared = tmp_path / "geared.toml"
    geared.write_text(f'extends = "gemini"\n[motors]\nspeed_mm_s_per_volt = {105 * times}\n')
    fresh = FreshRobot(CORRIDOR, str(geared), seed=1)
    fresh.profile["motors"]["speed_mm_s_per_volt"] = 105
    assert fresh.calibrate() == ""
    assert_measured(fresh)


def test_the_measured_corridor_sets_the_scale():
    exact = {"wall_offset_mm": 0, "pitch_error_mm": 0}
    fresh = FreshRobot(CORRIDOR, seed=1, pitch_mm=184, effects=exact)
    fresh.course.pitch_mm = 180  # what the firmware is told
    assert fresh.calibrate(answering("wide", "17,2", "172 mm")) == ""
    assert_measured(fresh)


@pytest.mark.parametrize("answer", ["nan", "inf", "-168", "1e999", "six"])
def test_a_width_that_cannot_be_is_refused_before_anything_moves(answer):
    fresh = FreshRobot(CORRIDOR)
    assert "from 160 to 176" in fresh.calibrate(answering(*[answer] * 3))
    assert fresh.plant.now_us < 100_000


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("dead-left-motor", "left motor does not turn"),
        ("dead-right-encoder", "right encoder"),
        ("swapped-motors", "does not turn"),
        ("swapped-sensors", "disagree on left and right"),
        ("dead-front-sensor", "front sensor finds no walls"),
        ("dead-left-sensor", "left sensor does not see"),
    ],
)
def test_a_broken_robot_is_refused_unharmed(fault, complaint):
    fresh = FreshRobot(CORRIDOR, seed=2, faults=[fault])
    message = fresh.calibrate()
    assert complaint in message
    assert "selftest" in message
    assert not (fresh.plant.crash or fresh.high_pins())


@pytest.mark.parametrize("floor", ["| S     |", "|     S |"])
def test_with_one_side_wall_it_measures_all_but_the_diameter(floor):
    maze = parse(f"o---o---o\n| G     |\no   o   o\n{floor}\no---o---o\n")
    fresh = FreshRobot(maze, seed=4, tolerances=UNCALIBRATED._replace(diameter=(1, 1)))
    assert fresh.calibrate() == ""
    assert fresh.profile["body"]["wheel_diameter_mm"] == 32.2
    assert_measured(fresh)
    assert max(map(abs, sensor_errors(fresh))) < 0.16


@pytest.mark.parametrize("sensors_only", [False, True])
def test_a_cell_with_no_wall_behind_is_refused(sensors_only):
    maze = parse("o---o\n| G |\no   o\n| S |\no   o\n|   |\no---o\n")
    fresh = FreshRobot(maze, seed=4, tolerances=CALIBRATED)
    assert "no walls behind" in fresh.calibrate(sensors_only=sensors_only)
    assert not fresh.plant.crash


@pytest.mark.parametrize(
    ("table", "key", "value", "hint"),
    [
        ("body", "track_mm", 62, "body.track_mm"),
        ("body", "track_mm", 96, "body.track_mm"),
        ("body", "wheel_diameter_mm", 36, "body.wheel_diameter_mm"),
        ("encoders", "counts_per_turn", 150, "[encoders]"),
    ],
)
def test_a_profile_that_is_too_far_out_is_refused(table, key, value, hint):
    fresh = FreshRobot(CORRIDOR, seed=1, tolerances=CALIBRATED)
    fresh.profile[table][key] = value
    assert hint in fresh.calibrate()
    assert not fresh.plant.crash


def test_a_button_stops_it():
    fresh = FreshRobot(CORRIDOR)

    def press_in_the_spin(text):
        fresh.plant.press(["left"] if "track" in text else [])

    assert "button" in fresh.calibrate(Prompts(press_in_the_spin, lambda _, default: default))
    assert not fresh.high_pins()


def test_a_tap_stops_even_its_first_pulse(monkeypatch):
    fresh = FreshRobot(CORRIDOR)
    clock, tapped_us = fresh.world.clock, []
    idle = clock.idle

    def idle_and_tap():
        idle()
        if fresh.plant.is_driven and not tapped_us:
            tapped_us.append(fresh.plant.now_us)
        is_down = tapped_us and fresh.plant.now_us < tapped_us[0] + 100_000
        fresh.plant.press(["right"] if is_down else [])

    monkeypatch.setattr(clock, "idle", idle_and_tap)
    assert "button" in fresh.calibrate()
    assert fresh.plant.now_us - tapped_us[0] < 20_000
    assert not fresh.high_pins()


def test_slow_motors_stand_still_through_a_flash_write():
    """Their loop is so stiff that the duty is far from nothing even at rest."""
    fresh = FreshRobot(CORRIDOR, seed=1, tolerances=CALIBRATED._replace(time_constant=(2.5, 2.5)))
    fresh.profile["motors"]["time_constant_s"] = 0.2
    chassis = fresh.switch_on().chassis
    chassis.begin(WallMap(fresh.course))
    for direction in (UP, UP, DOWN, DOWN):
        chassis.step(direction)
        chassis.stop()
        pose = fresh.plant.pose
        fresh.world.chip.freeze(800_000)
        assert fresh.plant.pose == pytest.approx(pose, abs=1)
