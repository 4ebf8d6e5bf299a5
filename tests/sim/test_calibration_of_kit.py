"""The calibration of the kit, with encoders and without, in the physics."""

import copy

import pytest
from pytest import approx

from micromouse.errors import Refused
from micromouse.settings import Settings
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.physics.tolerances import UNCALIBRATED
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import simulate
from tests.support.robots import KIT, WITH_ENCODERS

# isort: split
from micromouse.calibration.prompts import Prompts
from micromouse.calibration.steps import calibrate


def scenario(profile=KIT, seed=0):
    maze = generate("perfect", 3, 3, seed, way_out=True)
    course = CourseFlags(goals=(), pitch_mm=250).course(maze)
    settings = Settings(copy.deepcopy(profile), course, "right-hand")
    return Scenario(maze, settings, physics=True, seed=seed)


def calibrated(new, ask=lambda question, default: default, faults=()):
    world = PhysicsWorld(new, tolerances=UNCALIBRATED, faults=faults)
    profile = copy.deepcopy(new.settings.profile)
    calibrate(world.hardware, profile, new.settings.course, Prompts(lambda text: None, ask))
    return profile, world.plant


@pytest.mark.parametrize(("body", "seed"), [(KIT, 1), (KIT, 3), (WITH_ENCODERS, 2)])
def test_a_new_robot_gets_through_only_after_calibration(body, seed):
    def outcome(profile):
        trial = scenario(profile, seed)
        return simulate(trial, PhysicsWorld(trial, body, UNCALIBRATED)).outcome

    profile, plant = calibrated(scenario(body, seed))
    signs = [profile["motors"][f"{side}_sign"] for side in ("left", "right")]
    assert signs == list(plant.state.wheels["polarity"])
    assert profile["body"]["track_mm"] == approx(plant.state.track, rel=0.04)
    assert outcome(profile) == "solved"
    assert outcome(body) != "solved"


def test_a_round_robot_is_asked_how_far_it_has_turned():
    round_body = KIT | {"name": "round", "body": KIT["body"] | {
        "outline_mm": [[72, 0], [51, 51], [0, 72], [-51, 51], [-72, 0]]
    }}  # fmt: skip
    questions = []

    def ask(question, default):
        questions.append(question)
        return "lots"

    with pytest.raises(Refused, match="not near a whole turn"):
        calibrated(scenario(round_body, 1), ask)
    assert "how many degrees has it turned left" in questions[1]


@pytest.mark.parametrize("body", [KIT, WITH_ENCODERS])
@pytest.mark.parametrize("fault", ["dead-front-sensor", "dead-left-motor"])
def test_a_broken_robot_is_refused(body, fault):
    with pytest.raises(Refused, match="selftest"):
        calibrated(scenario(body), faults=[fault])


def test_what_a_robot_has_measured_after_it_jammed_is_refused():
    new = scenario(seed=1)
    world = PhysicsWorld(new, tolerances=UNCALIBRATED)

    def jam(text):
        if text == "Trying its turns":
            world.plant.state.crashed = 1  # as on the virtual board, where a crash ends nothing

    prompts = Prompts(jam, lambda *_: "")
    with pytest.raises(Refused, match="lost its way, and nothing is stored"):
        calibrate(world.hardware, new.settings.profile, new.settings.course, prompts)
