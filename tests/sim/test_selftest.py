"""The self-test against every part that the physics can break."""

from types import SimpleNamespace
from unittest.mock import ANY

import pytest

from benchmarks.fresh_robot import FreshRobot
from micromouse.calibration.prompts import Prompts
from micromouse.errors import Refused
from micromouse_sim.physics.faults import fault_names
from micromouse_sim.physics.tolerances import CALIBRATED, UNCALIBRATED
from micromouse_sim.profiles import read_profile
from tests.support.start_cells import CORRIDOR, NO_EAST_WALL

PITCHES = {"gemini": 180, "front": 180, "kit": 250}
CASES = [
    (robot, fault)
    for robot in PITCHES
    for fault in fault_names(read_profile(robot))
    if robot == "gemini" or not ("led" in fault or "button" in fault)  # front has the same panel
]


class Builder(Prompts):
    """Does as asked, and says truly what there is to see."""

    def __init__(self, plant):
        super().__init__(self.hear, self.answer, watching=True)
        self.plant = plant
        self.questions = []

    def hear(self, text):
        if text.startswith("Press the"):
            self.plant.press([text.split()[2]])

    def answer(self, question, default):
        plant = self.plant
        self.questions.append(question)
        plant.press([])
        plant.hold_hand("front sensor" in question)
        if question.startswith("Which LED"):
            return "".join(plant.lit_leds()) or "none"
        if question.startswith("Watch"):
            self.before = plant.state.wheels["travel"].copy()
        if not question.startswith("Which"):
            return ""
        moved = plant.state.wheels["travel"] - self.before
        wheel = abs(moved).argmax()
        if question.startswith("Which way"):
            return "forward" if moved[wheel] > 0 else "backward"
        return ("left", "right")[wheel] if abs(moved[wheel]) > 2 else "none"


def broken(robot, *faults, maze=CORRIDOR, seed=1):
    return FreshRobot(maze, robot, seed, CALIBRATED, faults, PITCHES.get(robot, 180))


def failures(findings):
    return {
        (part, text.split()[0].rstrip(".,:"))
        for part, verdict, text in findings
        if verdict == "failed"
    }


def named(fault):
    state, *words = fault.replace("led", "LED").split("-")
    part = " ".join(words)
    if part in ("LEDs", "buttons"):
        return {(f"{side} {part[:-1]}", state) for side in ("left", "right")}
    return {("left and right sensors" if part == "sensors" else part, state)}


@pytest.mark.parametrize(("robot", "fault"), CASES)
def test_with_a_person_it_names_the_broken_part_and_no_other(robot, fault):
    fresh = broken(robot, fault)
    assert failures(fresh.selftest(Builder(fresh.plant))) == named(fault)
    assert not fresh.plant.crash


@pytest.mark.parametrize("robot", PITCHES)
def test_a_sound_robot_passes_and_every_part_is_checked(robot):
    fresh = broken(robot)
    others = [found for found in fresh.selftest(Builder(fresh.plant)) if found[1] != "ok"]
    assert others == [("control tick", "unchecked", ANY)]
    assert not fresh.high_pins()


@pytest.mark.parametrize(
    "fault",
    [
        fault
        for robot, fault in CASES
        if robot == "gemini" and ("stuck" in fault or not ("led" in fault or "button" in fault))
    ],
)
def test_a_gemini_needs_nobody_to_name_a_wheel_or_a_sensor(fault):
    fresh = broken("gemini", fault, maze=NO_EAST_WALL, seed=2)
    assert failures(fresh.selftest()) == named(fault)
    assert not fresh.plant.crash


@pytest.mark.parametrize(
    ("robot", "fault", "expected"),
    [
        ("front", "dead-left-motor", {("left motor or encoder", "dead")}),
        ("front", "swapped-motors", {("motors or encoders", "swapped")}),
        ("front", "reversed-right-encoder", {("right encoder", "reversed")}),
        ("kit", "dead-right-motor", {("right motor", "dead")}),
        ("kit", "reversed-left-motor", {("left motor", "reversed")}),
        ("kit", "dead-front-sensor", {("front sensor", "dead")}),
    ],
)
def test_with_one_sensor_and_nobody_it_says_no_more_than_it_can_know(robot, fault, expected):
    assert failures(broken(robot, fault).selftest()) == expected


@pytest.mark.parametrize("seed", range(2))
def test_it_names_every_reversed_part_of_a_fresh_robot_and_none_after_calibration(seed):
    fresh = FreshRobot(CORRIDOR, seed=seed, tolerances=UNCALIBRATED)
    wheels = dict(zip(("left", "right"), fresh.plant.state.wheels, strict=True))
    assert failures(fresh.selftest()) == {
        (f"{side} {part}", "reversed")
        for side, wheel in wheels.items()
        for part, field in (("motor", "polarity"), ("encoder", "counts_per_mm"))
        if wheel[field] < 0
    }
    assert fresh.calibrate() == ""
    assert not failures(fresh.selftest())


def test_a_stuck_button_on_a_kit_is_named_and_does_not_end_the_test(tmp_path):
    profile = tmp_path / "with_buttons.toml"
    profile.write_text('extends = "kit"\n[buttons]\nleft_pin = 2\nright_pin = 3\n')
    fresh = FreshRobot(CORRIDOR, str(profile), 1, CALIBRATED, ["stuck-left-button"], 250)
    assert failures(fresh.selftest(Builder(fresh.plant))) == {("left button", "stuck")}


def test_a_person_tells_swapped_plugs_from_swapped_sensors():
    fresh = broken("gemini", "swapped-motors", "swapped-encoders")
    found = failures(fresh.selftest(Builder(fresh.plant)))
    assert found == {("motors", "swapped"), ("encoders", "swapped")}


@pytest.mark.parametrize("seed", range(3))
def test_held_in_the_air_it_asks_about_the_wheels(seed):
    fresh = broken("front", "reversed-left-motor", seed=seed)
    fresh.plant.lift()
    assert failures(fresh.selftest(Builder(fresh.plant))) == {("left motor", "reversed")}


def test_it_does_not_drive_at_a_wall_that_it_faces():
    fresh = broken("gemini")
    fresh.plant.put_down(fresh.plant.pose._replace(heading_deg=180))
    with pytest.raises(Refused, match="facing the way out"):
        fresh.selftest()
    assert fresh.plant.pose.heading_deg == pytest.approx(180)


def test_answers_may_be_short_and_nonsense_is_refused():
    answers = iter(["up", "CENTER", "r", "x", "y", "z"])
    person = Prompts(print, lambda question, default: next(answers))
    choices = ("left", "centre", "right")
    assert [person.choose("Which", choices, "left") for _ in range(2)] == ["centre", "right"]
    with pytest.raises(Refused, match="left, centre or right"):
        person.choose("Which", choices, "left")


def test_the_tick_is_timed_at_work_and_the_robot_stays_where_it_is(monkeypatch):
    fresh = broken("gemini")
    hardware = fresh.switch_on()
    from micromouse.selftest import tick_time

    duties, before = [], fresh.plant.state.wheels["travel"].copy()
    drive = hardware.motors.drive
    monkeypatch.setattr(hardware.motors, "drive", lambda *both: (duties.append(both), drive(*both)))
    monkeypatch.setattr(tick_time, "sys", SimpleNamespace(platform="rp2"))
    _, verdict, text = tick_time.check_tick(hardware, fresh.profile)
    assert verdict == "ok" and "75 us at most" in text, "only the sensors' settling takes time"
    assert len(duties) == 50 and all(duties[-1])
    assert abs(fresh.plant.state.wheels["travel"] - before).max() < 0.01 and not fresh.high_pins()
    assert hardware.motors.left_sign == fresh.profile["motors"]["left_sign"]


@pytest.mark.parametrize(
    ("settle_us", "verdict", "words"),
    [(1600, "warning", "little time"), (2000, "failed", "overruns")],
)
def test_a_slow_tick_is_a_warning_and_an_overrun_a_failure(monkeypatch, settle_us, verdict, words):
    fresh = broken("gemini")
    hardware = fresh.switch_on()
    from micromouse.drivers import reflective
    from micromouse.selftest import tick_time

    monkeypatch.setattr(reflective, "SETTLE_US", settle_us)  # one emitter is read in a tick
    monkeypatch.setattr(tick_time, "sys", SimpleNamespace(platform="rp2"))
    found = tick_time.check_tick(hardware, fresh.profile)
    assert found[1] == verdict and found[2].startswith(words)
