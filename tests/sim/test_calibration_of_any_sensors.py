"""The calibration and the self-test of robots with encoders and other sensors than a Gemini's."""

import pytest

from benchmarks.fresh_robot import FreshRobot
from micromouse.calibration.steps import steps_for
from micromouse.errors import Refused
from micromouse_sim.physics.faults import fault_names
from micromouse_sim.physics.tolerances import CALIBRATED
from micromouse_sim.profiles import read_profile
from tests.sim.test_calibration import assert_measured
from tests.sim.test_selftest import failures
from tests.support.robots import (
    KIT,
    REFLECTIVE_KIT,
    SIX_SENSORS,
    SONARS,
    WITH_ENCODERS,
    gemini_with,
    plug_in_at,
)
from tests.support.stack import DeepestCalls
from tests.support.start_cells import CORRIDOR, NO_EAST_WALL

ABOVE_THE_STEPS = 3  # a tool's request, its agent, and `commands.calibrate`
LIGHT = read_profile("gemini")["sensors"]
REAR_LIGHT = LIGHT["front"] | {"x_mm": -20, "angle_deg": 180, "adc_pin": 28, "emitter_pin": 22}


def range_sensors_at(angle_deg):
    sides = {"left": plug_in_at(angle_deg, y_mm=25), "right": plug_in_at(-angle_deg, y_mm=-25)}
    return gemini_with({"front": plug_in_at(0, 45)} | sides)


def ultrasonic_at(angle_deg, y_mm, pin):
    place = {"x_mm": 25, "y_mm": y_mm, "angle_deg": angle_deg}
    return SONARS["sensors"]["front"] | place | {"trigger_pin": pin, "echo_pin": pin + 1}


ROBOTS = {
    "square": range_sensors_at(90),
    "slanted": range_sensors_at(45),
    "ultrasonic": gemini_with({
        "front": ultrasonic_at(0, 0, 0),
        "left": ultrasonic_at(90, 25, 10),
        "right": ultrasonic_at(-90, -25, 12),
    }),
    "mixed": gemini_with(LIGHT | {"front": plug_in_at(0, 45)}),
    "six": SIX_SENSORS,
    "rear": gemini_with({"nose": LIGHT["front"], "tail": REAR_LIGHT}),
}  # fmt: skip


@pytest.mark.parametrize(("seed", "robot"), list(enumerate(ROBOTS)))
@pytest.mark.slow
def test_a_fresh_robot_that_faces_the_way_out_is_measured_and_then_passes(seed, robot):
    fresh = FreshRobot((CORRIDOR, NO_EAST_WALL)[seed % 2], ROBOTS[robot], seed)
    assert fresh.calibrate() == ""
    assert_measured(fresh)
    assert not failures(fresh.selftest())


@pytest.mark.parametrize("heading_deg", [0, 180, 270])
def test_with_a_range_sensor_ahead_it_may_face_a_wall(heading_deg):
    fresh = FreshRobot(CORRIDOR, ROBOTS["square"], seed=heading_deg)
    fresh.plant.put_down(fresh.plant.pose._replace(heading_deg=heading_deg))
    assert fresh.calibrate() == ""
    assert_measured(fresh)
    assert fresh.plant.pose.heading_deg % 360 == pytest.approx(90, abs=1)


@pytest.mark.parametrize(("robot", "names"), [("mixed", ["left", "right"]), ("rear", ["tail"])])
def test_dim_reflective_sensors_are_measured_wherever_they_point(robot, names):
    dim = CALIBRATED._replace(sensor_gain=(0.5, 0.5))
    fresh = FreshRobot(CORRIDOR, ROBOTS[robot], 1, dim)
    assert fresh.calibrate(sensors_only=True) == ""
    for name in names:
        nominal = ROBOTS[robot]["sensors"][name]["reading"]
        # The walls are up to 15% whiter than usual, and a hand places it up to 3 mm nearer one.
        assert fresh.profile["sensors"][name]["reading"] == pytest.approx(nominal / 2, rel=0.2)


@pytest.mark.parametrize(
    ("robot", "fault"),
    [
        (robot, fault)
        for robot in ("square", "slanted", "ultrasonic")
        for fault in fault_names(ROBOTS[robot])
        if "sensor" in fault or fault in ("reversed-left-motor", "swapped-encoders")
    ],
)
def test_range_sensors_need_nobody_to_name_a_broken_part(robot, fault):
    fresh = FreshRobot(CORRIDOR, ROBOTS[robot], 1, CALIBRATED, [fault])
    state, *words = fault.split("-")
    part = "left and right sensors" if words == ["sensors"] else " ".join(words)
    if fault == "swapped-front-sensor":
        part = "front and left sensors"
    assert failures(fresh.selftest()) == {(part, state)}
    assert not fresh.plant.crash


def test_a_range_sensor_that_does_not_answer_is_named_before_anything_moves():
    fresh = FreshRobot(CORRIDOR, ROBOTS["ultrasonic"], faults=["dead-left-sensor"])
    pose = fresh.plant.pose
    assert "the left sensor does not answer" in fresh.calibrate()
    assert fresh.plant.pose == pose


def test_a_robot_takes_only_the_steps_that_it_has_the_parts_for():
    round_tail = WITH_ENCODERS | {
        "body": KIT["body"] | {"outline_mm": [[60, 0], [0, 60], [-60, 0]]}
    }
    left_out = set(steps_for(WITH_ENCODERS)) - set(steps_for(round_tail))
    assert left_out == {"wheel_difference"}
    assert not set(steps_for(KIT)) & set(steps_for(WITH_ENCODERS))
    with pytest.raises(Refused, match="encoders or a range sensor"):
        steps_for(REFLECTIVE_KIT)
    with pytest.raises(Refused, match="Leave out --sensors"):
        steps_for(ROBOTS["square"], sensors_only=True)


@pytest.mark.parametrize(
    ("robot", "pitch_mm", "most_calls"), [(SIX_SENSORS, 180, 22), (KIT, 250, 23)]
)
@pytest.mark.slow
def test_a_calibration_fits_a_picos_stack(robot, pitch_mm, most_calls):
    fresh = FreshRobot(CORRIDOR, robot, 1, pitch_mm=pitch_mm)
    with DeepestCalls() as deepest:
        assert fresh.calibrate() == ""
    calls = deepest.main + deepest.interrupt
    assert deepest.interrupt and ABOVE_THE_STEPS + len(calls) <= most_calls, calls
