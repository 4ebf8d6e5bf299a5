"""Whole robots of the usual hobby parts: self-test, calibration and runs, in the physics."""

import math

import pytest
from pytest import approx

from benchmarks.fresh_robot import FreshRobot
from benchmarks.random_robots import random_robot
from micromouse.errors import CRASHED, SOLVED, STOPPED
from micromouse.robots.capabilities import sensor_names
from micromouse_sim.mazes.generate import generate
from micromouse_sim.physics.faults import fault_names
from micromouse_sim.physics.tolerances import CALIBRATED
from micromouse_sim.profiles import read_profile
from micromouse_sim.profiles.fit import part_cautions
from tests.sim.test_selftest import failures
from tests.support.bench import FLOOR_MM, Bench
from tests.support.robots import KIT, PROJECTS, on_an_esp32, tof_with
from tests.support.start_cells import CORRIDOR
from tests.support.wheels import Trial, corridor

# isort: split
from micromouse.app import hardware
from micromouse.drivers.motors import FULL

SMALL = generate("perfect", 4, 4, seed=2)
WINDING, _ = corridor("NNENESEENNW")
TOF, GEMINI = read_profile("tof"), read_profile("gemini")


@pytest.mark.parametrize(
    "robot", ["tof", "xrp", *map(str, sorted(PROJECTS.glob("*.toml")))], ids=lambda r: r[-16:]
)
@pytest.mark.slow
def test_a_fresh_robot_calibrates_truly_and_drives(robot):
    fresh = FreshRobot(SMALL, robot, seed=1, pitch_mm=400 if robot == "xrp" else 180)
    assert fresh.calibrate() == ""
    state, profile = fresh.plant.state, fresh.profile
    for sensor, name in zip(state.sensors, sensor_names(profile), strict=False):
        if profile["sensors"][name]["kind"].startswith("vl"):
            assert profile["sensors"][name]["offset_mm"] == approx(sensor.offset, abs=3.5)
    if "gyro" in profile:
        gain = profile["gyro"]["sign"] * profile["gyro"]["scale"]
        assert gain == approx(state.gyro["gain"], abs=0.003)
    assert fresh.drive() == ""


def test_a_sharp_sensors_error_of_a_tenth_is_calibrated_away():
    fresh = FreshRobot(CORRIDOR, str(PROJECTS / "kavy-ondhia.toml"), effects={"sharp_gain": 0.1})
    assert fresh.calibrate() == ""
    x_mm, y_mm = fresh.plant.centre_of(0)
    fresh.plant.put_down(fresh.plant.pose._replace(x_mm=x_mm, y_mm=y_mm + 40, heading_deg=270))
    sensors, ranges = fresh.switch_on().sensors, []
    for _ in range(30):
        fresh.world.clock.sleep_ms(20)
        sensors.read()
        ranges.append(sensors.values[sensors.front])
    assert sum(ranges) / len(ranges) == approx(84 + 40 - 38, abs=3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_robot_of_random_parts_calibrates_and_drives(seed):
    fresh = FreshRobot(SMALL, random_robot(seed), seed)
    assert (fresh.calibrate(), fresh.drive()) == ("", "")


def test_a_builder_is_warned_of_parts_that_do_not_go_together():
    assert part_cautions(TOF) == part_cautions(KIT) == []
    assert "half of all calibrations" in part_cautions(KIT | {"sensors": TOF["sensors"]})[0]
    assert "3.6 V" in part_cautions(TOF | {"battery": {"divider": 2.4}})[0]


@pytest.mark.parametrize("pitch_mm", [300, 400])
@pytest.mark.slow
def test_time_of_flight_sensors_calibrate_in_a_wide_corridor(pitch_mm):
    assert FreshRobot(CORRIDOR, "tof", seed=2, pitch_mm=pitch_mm).calibrate() == ""


def test_the_selftest_finds_the_channel_that_a_sensor_is_really_on():
    fresh = FreshRobot(CORRIDOR, tof_with(wiring="mux"), 1, CALIBRATED)
    fresh.profile["sensors"]["right"]["mux_channel"] = 6
    assert any("answers on channel 2" in text for *_, text in fresh.selftest())


def test_a_kit_without_encoders_calibrates_its_gyro_and_drives():
    fresh = FreshRobot(SMALL, KIT | {"name": "mine", "gyro": TOF["gyro"]}, seed=2, pitch_mm=250)
    assert fresh.calibrate() == ""
    gain = fresh.profile["gyro"]["sign"] * fresh.profile["gyro"]["scale"]
    assert gain == approx(fresh.plant.state.gyro["gain"], abs=0.01)
    assert fresh.drive() == ""


NAMED = {
    "swapped-sensors": ("left and right sensors", "swapped"),
    "swapped-front-sensor": ("front and left sensors", "swapped"),
    "swapped-i2c-wires": ("I2C wires", "swapped"),
    "dead-standby": ("standby pin", "dead"),
    "dead-divider": ("battery", "dead"),
}
WITH_FOLLOWERS = ("swapped-i2c-wires", "dead-standby", "multiplexer")  # other parts fail with them
FAULTS = [
    (wiring, fault)
    for wiring in ("xshut", "mux")
    for fault in fault_names(tof_with(wiring=wiring))
    if not any(part in fault for part in ("motor", "encoder", "led", "button"))
]


@pytest.mark.parametrize(("wiring", "fault"), FAULTS)
def test_the_selftest_names_each_broken_part(wiring, fault):
    fresh = FreshRobot(CORRIDOR, tof_with(wiring=wiring), 1, CALIBRATED, [fault])
    state, *words = fault.split("-")
    expected, found = NAMED.get(fault, (" ".join(words), state)), failures(fresh.selftest())
    assert expected in found and not fresh.plant.crash
    assert len(found) == 1 or fault.endswith(WITH_FOLLOWERS), found


@pytest.mark.parametrize("robot", ["tof", "xrp", str(PROJECTS / "emec.toml")], ids=lambda r: r[-9:])
def test_the_selftest_finds_nothing_wrong_with_a_sound_robot(robot):
    fresh = FreshRobot(CORRIDOR, robot, 1, CALIBRATED, pitch_mm=400 if robot == "xrp" else 180)
    assert failures(fresh.selftest()) == set()


@pytest.mark.parametrize("volts", [6.7, 8.4])
def test_a_duty_gives_the_same_speed_whatever_the_battery_has(volts):
    bench = Bench("tof", FLOOR_MM, divider_error=0)
    bench.supply_volts = volts
    bench.run(0.01)
    motors = hardware.build(bench.profile, bench.course).motors
    motors.on()
    motors.drive(FULL // 2, FULL // 2)
    bench.run(1)
    assert bench.speeds == approx([150 * (7.6 / 2 - 0.45)] * 2, rel=0.01)
    assert motors.most_duty == approx(FULL * volts / 7.6, rel=0.01)


def test_a_flat_battery_keeps_it_from_setting_off_or_calibrating():
    trial = Trial(WINDING, "tof", faults=["flat-battery"])
    pose, run = trial.plant.pose, trial.run()
    assert run.outcome == STOPPED and "flat below 6.6 V" in run.message
    assert trial.plant.pose == pose
    assert "flat below 6.6 V" in FreshRobot(CORRIDOR, "tof", faults=["flat-battery"]).calibrate()


def test_the_standby_pin_is_high_only_while_the_motors_are_in_use():
    bench = Bench("tof", FLOOR_MM)
    parts, levels = hardware.build(bench.profile, bench.course), []
    for action in (parts.sensors.read, parts.motors.on, parts.release):
        action()
        levels.append(bool(bench.outputs[19]))
    assert levels == [False, True, False]


def test_a_button_may_be_high_when_pressed():
    bench = Bench(GEMINI | {"buttons": {"right_pin": 14, "pressed": "high"}})
    panel = hardware.build(bench.profile, bench.course).panel
    assert panel.buttons() == 0
    bench.press(["right"])
    assert (bench.inputs[14], panel.buttons()) == (65535, 2)


def test_six_reflective_sensors_share_two_adc_pins():
    sensors = {
        f"{name} {pair}": sensor | {"adc_pin": 26 + pair, "emitter_pin": 10 + 3 * pair + number}
        for pair in (0, 1)
        for number, (name, sensor) in enumerate(GEMINI["sensors"].items())
    }
    readings = []
    for profile in (GEMINI, GEMINI | {"name": "mine", "sensors": sensors, "buttons": {}}):
        bench = Bench(profile, length=2)
        bench.place(80, 90, 90)
        array = hardware.build(profile, bench.course).sensors
        array.read()
        readings.append(dict(zip(array.names, array.values, strict=True)))
    assert readings[1] == approx({name: readings[0][name[:-2]] for name in sensors}, abs=120)


def test_the_gyro_keeps_turns_true_when_the_track_is_wrong():
    errors = []
    for profile in (TOF, {key: TOF[key] for key in TOF if key != "gyro"}):
        trial = Trial(WINDING, profile | {"name": "mine"})
        trial.plant.state.track *= 1.05
        trial.begin()
        before_deg = trial.plant.pose.heading_deg
        trial.chassis.wheels.spin(trial.chassis.pose(), math.pi)
        trial.chassis.pilot.stand()
        errors.append(abs(trial.plant.pose.heading_deg - before_deg - 180))
    assert errors[0] < 3 and errors[1] > 6


def test_the_gyro_shows_a_wheel_that_spins_and_ends_a_run_that_it_has_turned_aside():
    def turned_by(degrees):
        trial = Trial(corridor("NNNNN")[0], "tof", pitch_mm=300, effects={"step_mm": 0})
        slips, turns = [], iter(range(60))

        def turn():
            gyro = trial.loop.sensors.gyro
            slips.append(gyro.logged_slip[0])
            if trial.plant.now_us > 2.2e6 and next(turns, None) is not None:
                trial.plant.state.heading += math.radians(degrees / 60)

        trial.loop.on_tick = turn
        return trial.run(), max(slips) / 10

    run, slip_deg = turned_by(8)
    assert run.outcome == SOLVED and 3 < slip_deg < 9
    run, _ = turned_by(40)
    assert run.outcome == CRASHED and "did not turn as its wheels did" in run.message


def test_a_gyro_that_drifts_is_followed():
    assert Trial(SMALL, "tof", effects={"gyro_drift_deg_s": 1}).run().outcome == SOLVED


def test_on_an_esp32_the_tick_keeps_time_through_its_garbage_collections():
    trial = Trial(WINDING, on_an_esp32("tof"), effects={"cpu": 1.4})
    trial.begin()
    began_ms, began_us = trial.loop.sensors.now_ms, trial.world.chip.now_us
    for _ in range(100):
        trial.chassis.pilot.update()
    trial.world.clock.sleep_ms(20)
    elapsed_ms = (trial.world.chip.now_us - began_us) / 1000
    assert not trial.world.chip.timer.request.hard
    assert trial.loop.sensors.now_ms - began_ms == approx(elapsed_ms, abs=4)


def test_an_rp2350b_counts_and_times_pulses_on_its_high_pins():
    xrp = read_profile("xrp") | {"name": "mine"}
    xrp["encoders"]["left_pins"], xrp["sensors"]["front"]["echo_pin"] = [30, 41], 42
    assert Trial(corridor("NNE")[0], xrp, pitch_mm=400).run().outcome == SOLVED
