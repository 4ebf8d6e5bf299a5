"""Whole runs in the physics: that they repeat, that they are traced, and that they can fail."""

import csv
import math
import re
from itertools import groupby, pairwise

import pytest

from micromouse.settings import Settings
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.physics.trace import write_trace
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.profiles import read_profile
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import simulate
from tests.support.robots import WITH_ENCODERS

SMALL = generate("perfect", 3, 3, seed=1)


def scenario(profile=None, maze=SMALL, seed=0, **flags):
    settings = Settings(profile or read_profile("gemini"), CourseFlags(**flags).course(maze))
    return Scenario(maze, settings, physics=True, seed=seed)


def changed(name, table, **values):
    profile = read_profile("gemini") | {"name": name}
    profile[table].update(values)
    return profile


def test_a_seed_repeats_and_another_differs():
    first, other, again = (simulate(scenario(seed=seed)).telemetry for seed in (5, 6, 5))
    assert first == again
    assert first["x_mm"] != other["x_mm"]


@pytest.mark.parametrize("maze", [SMALL, generate("block", 5, 5, seed=1)])
def test_the_trace_follows_the_robot_from_start_to_goal(maze, tmp_path):
    run = simulate(scenario(maze=maze))
    write_trace(run, tmp_path / "trace.csv")
    header, *rows = csv.reader((tmp_path / "trace.csv").read_text().splitlines())
    assert (run.outcome, header) == ("solved", ["seconds", "phase", "x_mm", "y_mm", "heading_deg"])
    assert {round(float(b[0]) - float(a[0]), 3) for a, b in pairwise(rows)} == {0.01}
    phases = {phase: list(within) for phase, within in groupby(rows, lambda row: row[1])}
    assert list(phases) == ["explore", "rest", "run"]
    assert len(phases["rest"]) >= 200
    assert len(phases["run"]) / 100 == pytest.approx(run.run["seconds"], abs=0.3)
    cells = (
        int(float(y) // 180) * maze.width + int(float(x) // 180) for _, _, x, y, _ in phases["run"]
    )
    assert [cell for cell, _ in groupby(cells)] == list(run.route)


def test_a_wrong_sign_in_a_shipped_robots_profile_crashes_it():
    run = simulate(scenario(changed("gemini", "motors", left_sign=-1)))
    assert run.outcome == "crashed"
    assert "differs from the real gemini in left_sign" in run.message


def test_a_wrong_wheel_in_a_shipped_robots_profile_crashes_it():
    run = simulate(scenario(changed("gemini", "body", wheel_diameter_mm=45), goals=((2, 2),)))
    assert run.outcome == "crashed"
    assert run.run is None


def test_a_robot_of_another_name_is_built_as_its_profile_says():
    profile = changed(
        "mine", "motors", bridge="pwm-direction", left_pins=[0, 1, 2], right_pins=[3, 4, 5],
        left_sign=-1, speed_mm_s_per_volt=150,
    )  # fmt: skip
    profile["body"].update(
        wheel_diameter_mm=45, track_mm=70, outline_mm=[[60, 0], [55, 38], [-40, 38], [-40, 0]]
    )
    assert simulate(scenario(profile)).outcome == "solved"


def test_with_its_steering_off_it_crashes(monkeypatch):
    snail = scenario(maze=generate("snail", 6, 6), seed=1)
    assert simulate(snail).outcome == "solved"
    observe = "micromouse.localisation.pose_filter.PoseFilter.observe"
    monkeypatch.setattr(observe, lambda *_, **__: True)
    assert simulate(snail).message.startswith("hit a ")


def test_a_broken_part_crashes_it():
    broken = scenario()
    assert simulate(broken, PhysicsWorld(broken, faults=["dead-right-motor"])).outcome == "crashed"


def test_pitch_and_wall_set_the_maze():
    run = simulate(scenario(pitch_mm=230, wall_mm=20))
    end = run.telemetry["x_mm"][-1], run.telemetry["y_mm"][-1]
    assert run.outcome == "solved"
    assert math.dist(end, (1.5 * 230, 1.5 * 230)) < 15


@pytest.mark.parametrize("robot", ["gemini", "front", "kit"])
def test_a_body_that_cannot_spin_is_refused_with_a_pitch_that_works(robot):
    with pytest.raises(InputError, match="cannot spin") as refusal:
        PhysicsWorld(scenario(read_profile(robot), pitch_mm=90))
    pitch_mm = int(re.search(r"--pitch (\d+) or more", str(refusal.value))[1])
    assert simulate(scenario(read_profile(robot), pitch_mm=pitch_mm)).outcome == "solved"


def test_a_sliding_robot_with_encoders_is_not_called_lost_while_it_rolls_into_a_cell():
    assert simulate(scenario(WITH_ENCODERS, pitch_mm=250)).outcome == "solved"
