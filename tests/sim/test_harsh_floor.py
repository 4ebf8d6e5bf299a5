"""Runs with the named effects at their margins, and beyond all reason."""

import functools

import numpy as np
import pytest

from micromouse.errors import NO_WAY, SOLVED, STOPPED
from micromouse.localisation.wall_ranges import WallRanges
from micromouse.maze.directions import RIGHT, UP
from micromouse.maze.wallmap import sighting
from micromouse.routes.timing import route_seconds
from micromouse_sim.effects import EFFECTS
from micromouse_sim.mazes.generate import generate
from tests.sim.test_motion_runs import EVERY_TURN, assert_clean
from tests.support.mazes import parse
from tests.support.robots import PROJECTS, on_an_esp32
from tests.support.wheels import Trial, corridor, open_floor

WINDING, ROUTE = corridor(EVERY_TURN)
SMALL = generate("perfect", 5, 5, seed=2)


# The drivers are built to bear any size of these. test_physics_ranges.py shows that they act.
BORNE = ("cross_echo", "sharp_spike_volts", "tof_clock", "divider_error")
ROBOTS = {
    "rotor_share": "front", "echo": "kit", "tof": "tof", "gyro": "tof", "i2c": "tof",
    "sharp": str(PROJECTS / "kavy-ondhia.toml"), "adc": "tof",
}  # fmt: skip


@functools.cache
def is_ruined(robot, is_esp32, *effects):
    """With either of two seeds."""
    maze = SMALL if robot in ("front", "kit") else WINDING
    pitch_mm = 250 if robot == "kit" else 180
    profile = on_an_esp32(robot) if is_esp32 else robot
    trials = (
        Trial(maze, profile, seed=n, pitch_mm=pitch_mm, effects=dict(effects)) for n in (0, 1)
    )
    return any(trial.run().outcome != SOLVED for trial in trials)


@pytest.mark.parametrize("name", [name for name in EFFECTS if name not in BORNE])
def test_an_absurd_size_ruins_a_run(name):
    least, most = EFFECTS[name].limits
    size = least if name in ("grip_g", "rotor_share", "tof_reach_mm") else most
    robot = next((robot for start, robot in ROBOTS.items() if name.startswith(start)), "gemini")
    is_esp32 = name == "adc_blind_volts"
    assert is_ruined(robot, is_esp32, (name, size))
    assert not is_ruined(robot, is_esp32)


def see_a_false_wall(monkeypatch, cell, direction):
    """Every reading of that wall from beside it is wrong."""
    sight = WallRanges.sight

    def misread(self, seen_cell, heading, *rest):
        seen = sight(self, seen_cell, heading, *rest)
        is_beside = seen_cell == cell and heading != direction
        return seen | sighting(direction, direction) if is_beside else seen

    monkeypatch.setattr(WallRanges, "sight", misread)


def test_a_wall_that_is_always_misread_in_passing_is_faced_before_it_gives_up(monkeypatch):
    maze = parse("o---o---o\n|   |   |\no   o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n")
    trial = Trial(maze)
    see_a_false_wall(monkeypatch, trial.course.cell(0, 1), RIGHT)
    run = trial.run()
    assert run.outcome == SOLVED
    assert run.walls.is_open(trial.course.cell(0, 1), RIGHT)


def test_where_there_really_is_no_way_it_says_so():
    maze = parse("o---o---o\n|   | G |\no   o   o\n|   |   |\no   o   o\n| S |   |\no---o---o\n")
    run = Trial(maze).run()
    assert run.outcome == NO_WAY
    assert run.explore["seconds"] < 20


def drive(trial, speed):
    """Gives the seconds, and the trace."""
    trial.begin()
    began_us, first = trial.plant.now_us, trial.plant.trace_length
    trial.chassis.drive(ROUTE, speed, True)
    return (trial.plant.now_us - began_us) / 1e6, trial.plant.trace()[first:]


@pytest.mark.parametrize("limit_mm_s2", [800, 2500])
def test_curves_keep_to_the_levels_sideways_acceleration(limit_mm_s2):
    level = {
        "speed_mm_s": 700,
        "acceleration_mm_s2": 4000,
        "sideways_acceleration_mm_s2": limit_mm_s2,
    }
    _, trace = drive(Trial(WINDING, changes={"speeds": {"fast": level}}), "fast")
    turn_rates = (trace[6:, 2] - trace[:-6, 2]) / 0.06
    assert 0.8 < np.percentile(np.abs(turn_rates * trace[3:-3, 3]), 98) / limit_mm_s2 < 1.1


def test_a_level_beyond_the_motors_is_planned_as_it_is_driven():
    level = {"speed_mm_s": 1500, "acceleration_mm_s2": 4500}
    trial = Trial(WINDING, changes={"speeds": {"wild": level}})
    seconds, _ = drive(trial, "wild")
    assert seconds == pytest.approx(route_seconds(ROUTE, trial.profile, "wild", True), rel=0.06)


def test_the_estimate_allows_for_side_slip(monkeypatch):
    """With the sensors ignored, through a half turn."""
    maze, route = corridor("NNESS")
    exact = {"slip_deg_per_g": 6.5, "wall_offset_mm": 0, "pitch_error_mm": 0, "backlash_mm": 0}
    monkeypatch.setattr(WallRanges, "measure", lambda *_: False)
    monkeypatch.setattr("micromouse.localisation.wall_edges.WallEdges.measure", lambda *_: None)

    def error_mm():
        trial = Trial(maze, effects=exact | {"step_mm": 0})
        state = trial.plant.state
        state.wheels["counts_per_mm"], state.track = 600 / (np.pi * 32.2), 76
        trial.plant.put_down(trial.plant.pose._replace(x_mm=90, y_mm=90, heading_deg=90))
        trial.begin()
        trial.chassis.drive(route, "fast", True)
        return trial.off_centre_mm(route[len(route) - 1])

    assert error_mm() < 2
    monkeypatch.setattr("micromouse.localisation.encoder_odometry.slip_per_mm_s2", lambda _: 0)
    assert error_mm() > 3


def test_a_large_correction_does_not_stall_sluggish_motors():
    trial = Trial(open_floor(6), changes={"motors": {"time_constant_s": 0.2}})
    trial.begin()
    for step in range(4):
        trial.chassis.step(UP)
        trial.chassis.pilot.estimate.state[0] += (14, -14)[step % 2]
    trial.chassis.stop()
    assert trial.plant.cell == trial.course.cell(0, 4)


def test_a_slow_processor_makes_it_slower():
    seconds = []
    for cpu in (1, 2):
        trial = Trial(SMALL, speed="fast", route="fastest", effects={"cpu": cpu})
        run = trial.run()
        assert_clean(trial, run)
        seconds.append(run.run["seconds"])
    assert 1.3 < seconds[1] / seconds[0] < 2.5


def test_one_that_is_too_slow_says_so_before_it_moves():
    trial = Trial(SMALL, effects={"cpu": 3})
    pose = trial.plant.pose
    run = trial.run()
    assert (run.outcome, trial.plant.pose) == (STOPPED, pose)
    assert "processor is too slow" in run.message


@pytest.mark.parametrize("rotor_share", [0.3, 0.75])
def test_it_notices_being_lifted_whatever_its_motors_weigh(rotor_share):
    trial = Trial(open_floor(12), effects={"rotor_share": rotor_share, "stray_light": 0.1})
    trial.at(2, trial.plant.lift)
    assert "it was lifted" in trial.run().message
