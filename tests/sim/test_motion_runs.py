"""Whole runs on wheels: a small seeded sample of what benchmarks/wheels.py measures."""

import weakref

import numpy as np
import pytest

from micromouse.errors import CRASHED, SOLVED, Crashed
from micromouse.maze.directions import RIGHT, UP
from micromouse.maze.wallmap import WallMap
from micromouse.routes.moves import hands_of, moves_of
from micromouse.routes.timing import route_seconds
from micromouse_sim.mazes.generate import generate
from tests.support.wheels import Trial, corridor, open_floor, stands_s

RANGES = "micromouse.localisation.wall_ranges.WallRanges.measure"
EDGES = "micromouse.localisation.wall_edges.WallEdges.measure"
MAZES = {
    "straight": corridor("N" * 15)[0],
    "snail": generate("snail", 4, 4),
    "zigzag": corridor("N" + "NE" * 6)[0],
    "floor": open_floor(7),
}
LOOPED = generate("looped", 5, 5, seed=1)
# Every kind of turn to both hands, and a long diagonal.
EVERY_TURN = "NNENENENENESENNWWNNWSSWWNENWWNEEEEEESENENWWWWWWWNNESEENWNEEENE"


def assert_clean(trial, run):
    assert (run.outcome, run.message) == (SOLVED, "")
    assert trial.off_centre_mm(run.route[len(run.route) - 1]) < 12 * max(
        trial.course.pitch_mm / 180, 1
    )
    for cell, known in enumerate(run.walls.cells):
        assert known & 15 == trial.maze.blocked(cell) & known >> 4, trial.course.place(cell)
    assert trial.high_pins() == []


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", MAZES)
@pytest.mark.parametrize(
    ("robot", "speed", "route"),
    [("gemini", "safe", None), ("gemini", "fast", "fastest"), ("front", "safe", None)],
)
def test_it_explores_comes_home_and_runs(robot, speed, route, name, seed):
    trial = Trial(MAZES[name], robot, speed, route, seed=seed + len(name))
    run = trial.run()
    assert_clean(trial, run)
    assert max(stands_s(run.telemetry, "explore")) < 2
    assert run.telemetry["phase"].count("rest") >= 200


def test_the_search_rolls_through_corners():
    maze, route = corridor("NNENNWNEEESS")
    trial = Trial(maze)
    trial.chassis.begin(WallMap(trial.course))
    set_off = trial.plant.trace_length
    for step in range(1, len(route)):
        trial.chassis.step(trial.course.direction(route[step - 1], route[step]))
    assert trial.plant.trace()[set_off + 30 :, 3].min() > 150
    assert trial.chassis.turns == 6


def test_that_route_has_every_turn():
    moves = {move[1:] for move in moves_of(hands_of(corridor(EVERY_TURN)[1]), True, 180)}
    assert len(moves - {(None, 0)}) == 2 * 7


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("diagonals", [True, False])
def test_every_turn_is_driven_in_the_planned_time(diagonals, seed):
    maze, route = corridor(EVERY_TURN)
    trial = Trial(maze, seed=seed)
    trial.begin()
    began_us = trial.plant.now_us
    trial.chassis.drive(route, "fast", diagonals)
    planned_s = route_seconds(route, trial.profile, "fast", diagonals)
    assert (trial.plant.now_us - began_us) / 1e6 == pytest.approx(planned_s, rel=0.05)
    is_slippery = trial.plant.state.grip < 0.55 * 9810  # it then slides out of the last curve
    assert trial.off_centre_mm(route[len(route) - 1]) < (20 if is_slippery else 10)
    off_diagonal_deg = np.abs(np.degrees(trial.plant.trace()[:, 2]) % 90 - 45)
    longest = max(map(len, "".join(np.where(off_diagonal_deg < 4, "x", " ")).split()))
    assert (longest > 80) == diagonals


def test_a_long_diagonal_is_survived_only_by_correcting(monkeypatch):
    maze, route = corridor("N" + "NE" * 14 + "E")

    def survives(seed):
        trial = Trial(maze, seed=seed)
        trial.without_crash_check()
        trial.begin()
        try:
            trial.chassis.drive(route, "fast", True)
        except Crashed:
            return False
        return not trial.plant.crash

    assert all(map(survives, range(5)))
    monkeypatch.setattr(RANGES, lambda *_: False)
    monkeypatch.setattr(EDGES, lambda *_: None)
    assert sum(map(survives, range(5))) <= 1, "it takes luck"


def test_with_steering_off_it_crashes(monkeypatch):
    monkeypatch.setattr("micromouse.navigation.steering._MOST_STEERING", 0)
    monkeypatch.setattr(RANGES, lambda *_: False)
    monkeypatch.setattr(EDGES, lambda *_: None)
    run = Trial(MAZES["straight"]).run()
    assert run.outcome == CRASHED
    assert run.message.startswith("hit a")


def test_where_side_walls_end_corrects_the_distance(monkeypatch):
    """Wheels 1.5% too large, on a straight with nothing ahead to measure from."""

    def error_mm():
        trial = Trial(open_floor(14))
        trial.plant.state.wheels["counts_per_mm"] /= 1.015
        trial.plant.wait(0)
        trial.begin()
        for _ in range(11):
            trial.chassis.step(UP)
        trial.chassis.stop()
        return trial.off_centre_mm(trial.course.cell(0, 11))

    assert error_mm() < 5
    monkeypatch.setattr(EDGES, lambda *_: None)
    assert error_mm() > 15


def test_the_front_robot_backs_into_walls_and_learns_its_wheels():
    trial = Trial(LOOPED, "front")
    trial.plant.state.wheels["counts_per_mm"] = np.array([1.003, 0.997]) * 600 / (np.pi * 32.2)
    assert_clean(trial, trial.run())
    assert trial.plant.touches > 0
    pilot = trial.chassis.pilot
    assert pilot.estimate.state[pilot.odometry.curvature_bias] * 76 == pytest.approx(
        0.006, abs=0.003
    ), "a push teaches it nothing, since the tyres may spin"


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_a_block_grid_is_driven_as_cells(robot):
    trial = Trial(generate("block", 7, 7, seed=1), robot)
    assert_clean(trial, trial.run())


@pytest.mark.parametrize(
    ("robot", "pitch_mm"), [("gemini", 160), ("gemini", 250), ("gemini", 500), ("front", 250)]
)
def test_other_pitches(robot, pitch_mm):
    trial = Trial(generate("perfect", 4, 4, seed=3), robot, "fast", "fastest", pitch_mm=pitch_mm)
    assert_clean(trial, trial.run())


@pytest.mark.parametrize(
    "changes",
    [
        {"encoders": {"counts_per_turn": 60}},
        {"encoders": {"counts_per_turn": 20_000}},
        {"motors": {"time_constant_s": 0.2}},
        {"motors": {"time_constant_s": 0.02, "speed_mm_s_per_volt": 300}},
        {"motors": {"supply_volts": 4}},
        {"motors": {"friction_volts": 2.4, "bridge_drop_volts": 2.0}},
        {"motors": {"bridge": "pwm-direction", "left_pins": [2, 3, 10], "right_pins": [4, 5, 11]}},
    ],
    ids=str,
)
def test_another_robot_needs_only_a_profile(changes):
    trial = Trial(LOOPED, speed="fast", route="fastest", changes=changes)
    assert_clean(trial, trial.run())


@pytest.mark.parametrize("busy_ms", [30, 120, 300, 1500])
def test_a_late_decision_costs_time_and_nothing_else(busy_ms):
    maze, route = corridor("NNENWNEESS")
    trial = Trial(maze, seed=busy_ms)
    trial.chassis.begin(WallMap(trial.course))
    for step in range(1, len(route)):
        cell = route[step]
        sighting = trial.chassis.step(trial.course.direction(route[step - 1], cell))
        assert sighting & 15 == maze.blocked(cell)
        trial.world.chip.sleep_us(busy_ms * 1000)
    trial.chassis.stop()
    assert trial.off_centre_mm(cell) < 6


def test_with_no_next_step_it_brakes_at_the_centre_by_itself():
    trial = Trial(corridor("NE")[0])
    trial.begin()
    trial.chassis.step(UP)
    assert trial.plant.trace()[-1, 3] > 300
    trial.world.chip.sleep_us(1_000_000)
    assert trial.off_centre_mm(trial.course.cell(0, 1)) < 8
    assert abs(trial.plant.trace()[-1, 3]) < 5
    assert trial.chassis.step(RIGHT) & RIGHT


def test_counts_and_ticks_wrap_on_the_way():
    trial = Trial(corridor("N" * 70)[0])
    run = trial.run()
    assert_clean(trial, run)
    assert 70 * 180 * 600 / (np.pi * 32.2) > 1 << 16
    assert run.explore["seconds"] == pytest.approx(
        run.telemetry["phase"].count("explore") / 100, abs=1
    )


def test_no_segment_is_kept_once_it_has_been_driven():
    """Each leads on to all later ones, which would fill a board's heap."""
    trial = Trial(MAZES["straight"])
    trial.begin()
    first = weakref.ref(trial.chassis.pilot.last)
    for _ in range(3):
        trial.chassis.step(UP)
    assert first() is None
