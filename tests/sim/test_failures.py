"""Dead sensors and crashes, judged only by the run's outcome and by what an onlooker sees."""

import copy
import math
from dataclasses import replace

import numpy as np
import pytest

from micromouse.mission import Mission
from micromouse.settings import Settings
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.physics.core.state import HIT
from micromouse_sim.physics.plant import Plant
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.profiles import read_profile
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, simulate
from tests.support.robots import KIT, PLUG_INS, REFLECTIVE_KIT, SONARS, WITH_ENCODERS
from tests.support.wheels import corridor, open_floor

ROBOTS = {
    "gemini": read_profile("gemini"),
    "front": read_profile("front"),
    "kit": KIT,
    "encoders": WITH_ENCODERS,
    "sonars": SONARS,
    "plug-ins": PLUG_INS,
    "reflective kit": REFLECTIVE_KIT,
}
WINDING = corridor("NNNEENNWNNNEEE")[0]
SHORT = corridor("NEN")[0]
WAY_OUT = generate("perfect", 3, 3, 0, way_out=True)


def scenario(robot, maze, seed=0, strategy="right-hand"):
    pitch_mm = 180 if robot in ("gemini", "front") else 250
    course = CourseFlags(goals=() if maze is WAY_OUT else None, pitch_mm=pitch_mm).course(maze)
    settings = Settings(copy.deepcopy(ROBOTS[robot]), course, strategy)
    return Scenario(maze, settings, physics=True, seed=seed)


class Unwatched:
    """A mission with no crash check, as on a board. `at` does something to the robot on the way."""

    def __init__(self, trial, monkeypatch):
        self._due_us, self._action, wait = math.inf, None, Plant.wait

        def wait_and_act(plant, until_us):
            if until_us >= self._due_us:
                self._due_us = math.inf
                self._action()
            return wait(plant, until_us)

        monkeypatch.setattr(Plant, "wait", wait_and_act)
        world = PhysicsWorld(trial)
        monkeypatch.undo()
        self.plant = world.plant
        self.mission = Mission(trial.settings, world.hardware.chassis, world.clock, lambda _: None)

    def at(self, seconds_from_now, action):
        self._due_us, self._action = self.plant.now_us + seconds_from_now * 1e6, action

    def jam(self):
        self.plant.state.crashed = HIT

    def explore(self):
        return self.mission.explore()

    def ready_for_a_second_run(self):
        """Gives the function that drives it."""
        run = self.explore()
        assert run.outcome == "solved"
        self.plant.put_in_start()
        return lambda: self.mission.second_run(run)

    def drive_to_the_end(self, phase):
        """Gives the run, and the seconds until the robot last drove fast enough to crash."""
        drive = self.explore if phase == "explore" else self.ready_for_a_second_run()
        began_s, run = self.plant.now_us / 1e6, drive()
        last_row = np.flatnonzero(abs(self.plant.trace()[:, 3]) > 150)[-1]
        return run, last_row / 100 - began_s


DEATHS = [
    ("gemini", "left"), ("gemini", "front"), ("gemini", "right"), ("front", "front"),
    ("kit", "front"), ("encoders", "front"), ("reflective kit", "front"),
    ("sonars", "left"), ("plug-ins", "left"), ("plug-ins", "front"), ("plug-ins", "right"),
]  # fmt: skip


def assert_names_only(run, place):
    named = [each for each in ("left", "front", "right") if f"{each} sensor" in run.message]
    assert (run.outcome, named) == ("stopped", [place]), run.message


@pytest.mark.parametrize(("robot", "place"), DEATHS)
def test_with_a_dead_sensor_it_does_not_set_off(robot, place):
    trial = scenario(robot, WAY_OUT)
    world = PhysicsWorld(trial, faults=[f"dead-{place}-sensor"])
    start = world.plant.pose
    world.hardware.release = lambda: None  # the firmware alone must switch the motors off
    assert_names_only(simulate(trial, world), place)
    assert max(math.dist(row[:2], start[:2]) for row in world.plant.trace()) < 15
    assert not (world.plant.crash or world.plant.is_driven)


@pytest.mark.parametrize(("robot", "place"), DEATHS)
def test_a_sensor_that_has_died_since_the_exploration_stops_the_second_run(
    robot, place, monkeypatch
):
    robot = Unwatched(scenario(robot, SHORT), monkeypatch)
    second_run = robot.ready_for_a_second_run()
    robot.plant.break_sensor(place)
    run = second_run()
    assert_names_only(run, place)
    assert (run.run, robot.plant.cell, len(run.route)) == (None, 0, 4)


@pytest.mark.parametrize(("robot", "place"), DEATHS)
def test_a_sensor_that_dies_in_a_second_run_stops_it(robot, place, monkeypatch):
    robot = Unwatched(scenario(robot, WINDING), monkeypatch)
    second_run = robot.ready_for_a_second_run()

    def die_once_it_has_set_off():
        if robot.plant.cell == 0:
            robot.at(0.1, die_once_it_has_set_off)
        else:
            robot.plant.break_sensor(place)

    die_once_it_has_set_off()
    assert_names_only(second_run(), place)
    assert robot.plant.cell != 0 and not robot.plant.crash


@pytest.mark.parametrize("robot", ["gemini", "front", "kit", "reflective kit"])
def test_a_sensor_that_dies_in_an_exploration_never_finds_a_false_way_out(robot, monkeypatch):
    trial = scenario(robot, WAY_OUT)
    sound, seconds = Unwatched(trial, monkeypatch).drive_to_the_end("explore")
    assert sound.outcome == "solved"
    for eighth in range(1, 7):
        robot = Unwatched(trial, monkeypatch)
        robot.at(seconds * eighth / 8, lambda robot=robot: robot.plant.break_sensor("front"))
        run = robot.explore()
        assert run.outcome != "solved" or list(run.record) == list(sound.record)
        if "sensor" in run.message and run.outcome == "stopped":
            assert run.goal_step < 0 and len(run.route) == 0


def test_the_turn_that_tries_the_sensors_is_no_part_of_the_second_run():
    run = simulate(scenario("gemini", corridor("NNNN")[0]))
    trace = run.telemetry
    headings = {"explore": [], "rest": [], "run": []}
    for phase, heading in zip(trace["phase"], trace["heading_deg"], strict=True):
        headings[phase].append(abs(heading - 90))
    assert (run.outcome, run.explore["turns"], run.run["turns"]) == ("solved", 0, 0)
    assert max(headings["explore"]) > 80 and max(headings["run"]) < 10
    assert run.run["seconds"] == pytest.approx(len(headings["run"]) / 100, abs=0.2)


def test_it_does_not_turn_if_each_sensor_sees_a_wall_from_the_start():
    trace = simulate(scenario("gemini", corridor("N")[0], strategy="flood")).telemetry
    assert trace["y_mm"][40] > 120


@pytest.mark.parametrize("robot", ["gemini", "front", "kit"])
@pytest.mark.parametrize("seed", range(3))
def test_posts_are_enough_in_a_start_cell_without_walls(robot, seed):
    trial = scenario(robot, open_floor(7), seed)
    trial.settings.course.start = trial.settings.course.cell(3, 3)
    trial.settings.course.goals = (trial.settings.course.cell(3, 4),)
    run = simulate(trial)  # the kit's sensor passes too, but posts do not tell it its place
    assert run.explore["moves"] >= 1 or (robot == "kit" and run.message.startswith("it is lost"))


@pytest.mark.parametrize("seed", range(4))
def test_a_sonar_that_holds_echo_high_for_200_ms_gets_through(seed):
    run = simulate(replace(scenario("kit", WAY_OUT, seed), effects={"echo_hold_ms": 200}))
    assert (run.outcome, run.message) == ("solved", "")


@pytest.mark.parametrize("phase", ["explore", "run"])
@pytest.mark.parametrize("robot", ["gemini", "front", "kit", "encoders", "plug-ins"])
@pytest.mark.slow
def test_the_firmware_alone_never_reports_solved_after_a_crash(robot, phase, monkeypatch):
    trial = scenario(robot, WAY_OUT)
    sound, seconds = Unwatched(trial, monkeypatch).drive_to_the_end(phase)
    assert sound.outcome == "solved"
    for share in (0.1, 0.3, 0.5, 0.7, 0.9, 1):
        robot = Unwatched(trial, monkeypatch)
        drive = robot.explore if phase == "explore" else robot.ready_for_a_second_run()
        robot.at(share * seconds - 0.1, robot.jam)
        run = drive()
        assert run.outcome in ("crashed", "stopped"), (share, run.message)
        robot.plant.wait(robot.plant.now_us + 2000)
        assert not (run.run or robot.plant.is_driven)


@pytest.mark.parametrize("catches", [Exception, BaseException])
def test_sim_ends_at_a_crash_whatever_a_strategy_catches_and_keeps_the_record(catches):
    def explore(mouse):
        for move in range(20):
            if move == 2:
                world.plant.put_down(world.plant.pose._replace(heading_deg=130))
            try:
                mouse.go_forward()
            except catches as error:
                caught.append(error)

    caught, maze = [], corridor("N" * 9)[0]
    trial = Scenario(maze, read_settings(maze.course(), function=explore), physics=True)
    world = PhysicsWorld(trial)
    run = simulate(trial, world)
    assert run.outcome == "crashed" and run.message.startswith("hit a ")
    assert list(run.record)[:3] == [0, 1, 2] and len(run.record) <= 4
    assert not any(isinstance(error, Exception) for error in caught)


def test_the_clock_does_not_tell_the_firmware_of_a_crash():
    trial = scenario("gemini", corridor("N" * 9)[0])
    world = PhysicsWorld(trial, faults=["reversed-left-motor"])
    world.plant.record_crash("hit a wall")
    run = Mission(trial.settings, world.hardware.chassis, world.clock, lambda _: None).explore()
    assert run.message.startswith("a wheel stalled")
