"""Calibration is right or it refuses, whatever the tyres, the walls and the sensors do."""

import copy
import sys
from itertools import pairwise

import pytest

from benchmarks.fresh_robot import FreshRobot
from micromouse.calibration.least_squares import LeastSquares
from micromouse.calibration.prompts import Prompts, unattended
from micromouse.sensing.sensor_array import SensorArray
from micromouse_sim.physics.tolerances import CALIBRATED, UNCALIBRATED, OpticalErrors
from tests.sim.test_calibration import assert_measured
from tests.support.start_cells import CORRIDOR

AS_ITS_PROFILE = CALIBRATED._replace(diameter=(1, 1), track=(1, 1), optics=OpticalErrors())


def calibrated(seed, tolerances=UNCALIBRATED, **effects):
    fresh = FreshRobot(CORRIDOR, seed=seed, tolerances=tolerances, effects=effects)
    assert fresh.calibrate() == ""
    return fresh


@pytest.mark.parametrize(
    "effects",
    [{"rotor_share": 0.8, "grip_g": 0.35}, {"peak_mm": 45}, {"backlash_mm": 2, "breakaway": 2}],
    ids=str,
)
@pytest.mark.slow
def test_the_wheels_are_measured_all_the_same(effects):
    assert_measured(calibrated(11, **effects))


@pytest.mark.parametrize(
    ("falloff", "crosstalk", "stray_error"), [(1.4, 0.1, 0.1), (2.7, 0, 0.1), (2.7, 0.1, 0.25)]
)
@pytest.mark.slow
def test_it_measures_aim_falloff_and_leaks(falloff, crosstalk, stray_error):
    """A side sensor is never dark while the other is. So crosstalk can pass for stray light."""
    fresh = calibrated(12, aim_deg=6, falloff=falloff, stray_light=0.3, crosstalk=crosstalk)
    most = {"aim": 1.5, "gain": 0.2, "falloff": 0.3, "stray": stray_error, "crosstalk": 0.05}
    errors = fresh.sensor_errors()
    assert not {name: error for name, error in errors.items() if abs(error) > most[name.split()[1]]}
    assert all(abs(table["aim_error_deg"]) > 4 for table in fresh.profile["sensors"].values())


@pytest.mark.parametrize(("specular", "least", "most"), [(0, 0, 0.15), (1, 0.6, 1.1)])
@pytest.mark.slow
def test_it_measures_the_gloss_of_the_walls(specular, least, most):
    fresh = calibrated(13, specular=specular, beam_deg=3)
    assert least <= fresh.profile["sensors"]["front"]["gloss"] <= most


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_wheels_that_the_profile_has_right_stay_as_they_are(seed):
    body = calibrated(seed, AS_ITS_PROFILE).profile["body"]
    assert (body["wheel_diameter_mm"], body["track_mm"], body["wheel_difference"]) == (32.2, 76, 0)


def test_without_a_ruler_walls_that_are_out_of_place_do_not_change_the_wheels():
    effects = {"wall_offset_mm": 1, "pitch_error_mm": 0}
    robots = (FreshRobot(CORRIDOR, "gemini", n, AS_ITS_PROFILE, effects=effects) for n in range(9))
    fresh = next(each for each in robots if abs(each.plant.corridor_mm() - 168) > 1.9)
    assert fresh.calibrate(unattended()) == ""
    assert fresh.profile["body"]["wheel_diameter_mm"] == 32.2


@pytest.mark.parametrize(
    ("step", "part", "value", "complaint"),
    [
        ("for the track", "track", 79, "two measurements of the track"),
        ("for the motors", "supply_volts", 5.5, "two measurements of the motors' speed"),
    ],
)
def test_a_robot_that_changes_between_two_measurements_is_refused(
    monkeypatch, step, part, value, complaint
):
    fresh = FreshRobot(CORRIDOR, seed=1, tolerances=CALIBRATED)
    before, state, clock = copy.deepcopy(fresh.profile), fresh.plant.state, fresh.world.clock
    idle, said, has_spun_left = clock.idle, [""], []

    def idle_and_change():
        idle()
        left_mm_s = state.wheels["speed"][0] if step in said[-1] else 0
        if left_mm_s < -100:
            has_spun_left.append(True)
        if has_spun_left and left_mm_s > 20:
            state[part] = value

    monkeypatch.setattr(clock, "idle", idle_and_change)
    assert complaint in fresh.calibrate(Prompts(said.append, lambda _, default: default))
    assert fresh.profile == before


def test_a_standing_robot_pulses_its_emitters_at_the_rate_of_a_run(monkeypatch):
    fresh, times_us, read = FreshRobot(CORRIDOR), [], SensorArray.read
    monkeypatch.setattr(
        SensorArray, "read", lambda self: (times_us.append(fresh.world.chip.now_us), read(self))
    )
    assert fresh.calibrate() == ""
    gaps_us = sorted(later - earlier for earlier, later in pairwise(times_us))
    assert 4000 <= gaps_us[len(gaps_us) // 2] < 4500


@pytest.mark.parametrize("seed", [0, 1, 13])
def test_the_sensors_alone_are_measured_though_the_track_is_a_little_off(seed):
    fresh = FreshRobot(CORRIDOR, seed=seed, tolerances=CALIBRATED)
    fresh.profile["body"]["track_mm"] = 75
    assert fresh.calibrate(sensors_only=True) == ""
    assert fresh.profile["body"]["track_mm"] == 75
    assert all(abs(fresh.sensor_errors()[f"{name} aim"]) < 1.2 for name in fresh.profile["sensors"])


def test_the_sensors_alone_are_measured_by_the_corridor_that_the_user_gives():
    fresh = calibrated(2, pitch_error_mm=8, wall_offset_mm=0)
    before = {name: table["reading"] for name, table in fresh.profile["sensors"].items()}
    assert fresh.calibrate(sensors_only=True) == ""
    after = {name: table["reading"] for name, table in fresh.profile["sensors"].items()}
    assert after == pytest.approx(before, rel=0.05)


@pytest.mark.slow
def test_it_never_computes_for_so_long_that_a_tool_would_give_up(monkeypatch):
    """A Pico runs a line in about 15 microseconds, and a tool waits for 6 s."""
    fresh, lines = FreshRobot(CORRIDOR), [0]

    def count(frame, event, argument):
        lines[-1] += 1
        return count

    def trace(frame, event, argument):
        return count if "calibration" in frame.f_globals["__name__"] else None

    for name in ("idle", "charge"):
        wait = getattr(fresh.world.clock, name)
        monkeypatch.setattr(
            fresh.world.clock, name, lambda *us, wait=wait: (lines.append(0), wait(*us))
        )
    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        assert fresh.calibrate() == ""
    finally:
        sys.settrace(tracer)
    assert 10_000 < max(lines) < 150_000


def test_least_squares_finds_a_line():
    equations = LeastSquares(2)
    for x, y, weight in [(0, 1, 1), (1, 3, 1), (2, 5, 2), (3, 99, 0)]:
        equations.add(y, ((0, 1.0), (1, x)), weight)
    assert equations.solve() == pytest.approx([1, 2])
