"""Each named effect against a closed form, and how they are drawn."""

import math
import statistics

import pytest
from pytest import approx

from micromouse_sim.effects import EFFECTS
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.pico import machine
from micromouse_sim.physics.tolerances import CALIBRATED, LEFT_BY_CALIBRATION, UNCALIBRATED
from tests.sim.test_physics_motion import FRICTION, GAIN, LAG_S, TRACK_MM, volts_for
from tests.sim.test_physics_sensors import FRONT, LEFT, RIGHT, echoes, facing_a_wall, kit_at, light
from tests.support.bench import FLOOR_MM, Bench

G = 9810
ADC_STEP = 16
MM_PER_COUNT = math.pi * 32.2 / 600
FRONT_AT_MM = 69  # from the nose, where the front sensor reads 10142
SIDE_GAP_MM = 84 - 14.6


def mean_light(bench, index):
    return statistics.mean(light(bench, index))


def in_a_corridor(heading_deg=90, **effects):
    bench = Bench(length=4, **effects)
    bench.place(90, 200, heading_deg)
    return bench


def side_reading(angle_deg, exponent=2):
    """A matt wall's light goes with sin / range ** exponent, and the range with 1 / sin."""
    return 4000 * (math.sin(math.radians(angle_deg)) / math.sin(math.radians(50))) ** (exponent + 1)


def counted_mm(bench, before):
    return ((bench.inputs[8] - before + 0x8000 & 0xFFFF) - 0x8000) * MM_PER_COUNT


def test_aim_turns_each_beam_by_its_size_and_the_seed_picks_the_sign():
    errors_deg = set()
    for seed in range(12):
        bench = in_a_corridor(aim_deg=5, seed=seed)
        angle_deg = math.degrees(bench.state.sensors["angle"][LEFT])
        errors_deg.add(round(angle_deg - 50, 6))
        assert mean_light(bench, LEFT) == approx(side_reading(angle_deg), rel=0.01)
    assert errors_deg == {5, -5}


@pytest.mark.parametrize("beam_deg", [3, 10])
@pytest.mark.parametrize("off_deg_share", [-0.93, 0.31, 0.93])
def test_a_beam_that_is_partly_on_a_wall_gives_the_gaussian_share(beam_deg, off_deg_share):
    """The exponent of 0.1 keeps the light all but even across the wall."""
    bench = Bench(length=4, pitch_mm=2000, beam_deg=beam_deg, falloff=0.1)
    bench.place(1000, 8000 - 6 - 49 - 100, 90)
    whole = mean_light(bench, FRONT)
    bench.tiles[-1, 1] = 0
    bench.tiles[-2, 0] = bench.tiles[-1, 0] = 0
    bench.tiles[-2, 2] = 0
    bench.state.wall = 400  # so that the one post that is left is a wall with an end
    off_mm = 100 * math.tan(math.radians(off_deg_share * beam_deg))
    bench.place(2000 - 200 + off_mm, 8000 - 200 - 49 - 100, 90)
    gaussian = statistics.NormalDist(0, 1 / math.sqrt(2 * math.log(2)))
    assert mean_light(bench, FRONT) / whole == approx(gaussian.cdf(off_deg_share), abs=0.015)


@pytest.mark.parametrize("exponent", [1.4, 2.7])
def test_falloff_is_the_exponent_of_distance(exponent):
    for from_nose_mm in (40, FRONT_AT_MM, 200):
        expected = 10142 * (82.2 / (from_nose_mm + 13.2)) ** exponent
        bench = facing_a_wall(from_nose_mm, falloff=exponent)
        assert mean_light(bench, FRONT) == approx(expected, rel=0.01, abs=ADC_STEP)


def test_stray_light_is_there_with_no_wall_in_sight():
    bench = Bench(pitch_mm=FLOOR_MM, stray_light=0.3)
    assert [mean_light(bench, index) for index in range(3)] == approx([1200] * 3, abs=ADC_STEP)


def test_crosstalk_is_only_between_sensors_that_are_lit_together():
    bench = in_a_corridor(crosstalk=0.2)
    bench.tiles[:, 2] = bench.tiles[-1] = 0
    bench.wait(0)
    assert mean_light(bench, LEFT) == approx(4000, rel=0.01)
    assert mean_light(bench, RIGHT) == approx(800, rel=0.02)
    assert mean_light(bench, FRONT) < 30


@pytest.mark.parametrize(("slant_deg", "share"), [(0, 1), (7, 0.5), (14, 1 / 16), (30, 0)])
def test_specular_light_is_half_as_strong_at_seven_degrees(slant_deg, share):
    readings = []
    for specular in (0, 2):
        bench = in_a_corridor(130 - slant_deg, specular=specular)
        bench.place(110, 200, 130 - slant_deg)
        readings.append(mean_light(bench, LEFT))
    assert readings[1] / readings[0] == approx(1 + 2 * share, rel=0.01)


def test_a_reading_that_was_taken_square_on_includes_its_specular_light():
    assert mean_light(facing_a_wall(FRONT_AT_MM, specular=0.8), FRONT) == approx(10142, rel=0.01)


@pytest.mark.parametrize(("from_corner_mm", "share"), [(6, 0.9), (30, 0.5), (70, 0)])
def test_an_inside_corner_adds_light_within_60_mm(from_corner_mm, share):
    bench = Bench(length=4, corner=1)
    spot_ahead_mm = 54 + SIDE_GAP_MM / math.tan(math.radians(50))
    bench.place(90, 720 - 6 - from_corner_mm - spot_ahead_mm, 90)
    assert mean_light(bench, LEFT) == approx(4000 * (1 + share), rel=0.01)
    bench.tiles[-1, 1] = 0
    assert mean_light(bench, LEFT) == approx(4000, rel=0.01)


def test_a_reading_falls_again_nearer_than_its_peak():
    near, peak, far = (
        mean_light(facing_a_wall(range_mm - 13.2, peak_mm=60, falloff=2), FRONT)
        for range_mm in (30, 60, 120)
    )
    assert (near / peak, far / peak) == approx((0.5, 0.25), rel=0.01)


def test_grip_limits_the_acceleration():
    bench = Bench(pitch_mm=FLOOR_MM, grip_g=0.35)
    bench.set_volts(8.2, 8.2)
    bench.run(0.04)
    assert bench.speeds[0] == approx(0.35 * G * 0.04)


@pytest.mark.parametrize("rotor_share", [0.5, 0.75])
def test_against_a_wall_a_tyre_spins_once_the_motor_pushes_harder_than_the_grip(rotor_share):
    spinning_volts = FRICTION + 0.5 * G * (1 - rotor_share) * LAG_S / GAIN
    for more_volts, expected_mm_s in ((-0.1, 0), (0.5, -0.5 * GAIN)):
        bench = Bench(grip_g=0.5, rotor_share=rotor_share)
        bench.set_volts(-0.8, -0.8)
        bench.run(1.5)
        bench.set_volts(-spinning_volts - more_volts, -spinning_volts - more_volts)
        bench.run(0.5)
        before = bench.inputs[8]
        bench.run(1)
        assert counted_mm(bench, before) == approx(expected_mm_s, rel=0.05, abs=0.2)
        assert (bench.pose.y_mm, bench.crash) == (approx(6 + 36.8, abs=0.05), "")


def test_the_slip_angle_goes_with_the_sideways_acceleration():
    bench = Bench(pitch_mm=FLOOR_MM, slip_deg_per_g=20)
    bench.set_volts(volts_for(300), volts_for(600))
    bench.run(2)
    before = bench.pose
    bench.run(0.002)
    after = bench.pose
    course = math.atan2(after.y_mm - before.y_mm, after.x_mm - before.x_mm)
    heading_deg = (before.heading_deg + after.heading_deg) / 2
    left, right = bench.speeds
    sideways_g = (left + right) / 2 * (right - left) / TRACK_MM / G
    slip_deg = math.remainder(heading_deg - math.degrees(course), 360)
    assert slip_deg == approx(20 * sideways_g, rel=0.02)


def test_backlash_is_lost_at_each_reversal():
    bench = Bench(pitch_mm=FLOOR_MM, backlash_mm=2)
    lost_mm = []
    for volts in (2, -2, -2, 2):
        y_mm, before = bench.pose.y_mm, bench.inputs[8]
        bench.set_volts(volts, volts)
        bench.run(0.5)
        bench.set_volts(0, 0)
        bench.run(1)
        lost_mm.append(counted_mm(bench, before) - (bench.pose.y_mm - y_mm))
    assert lost_mm == approx([1, -2, 0, 2], abs=MM_PER_COUNT)


def test_a_wheel_needs_more_to_start_than_to_keep_turning():
    bench = Bench(pitch_mm=FLOOR_MM, breakaway=2)
    speeds = []
    for frictions in (1.9, 2.1, 1.5):
        bench.set_volts(frictions * FRICTION, frictions * FRICTION)
        bench.run(1)
        speeds.append(bench.speeds[0])
    assert speeds == approx([0, 1.1 * GAIN * FRICTION, 0.5 * GAIN * FRICTION], rel=0.01)


def test_a_step_takes_speed_and_grip_from_a_wheel_that_climbs_it():
    bench = Bench(length=6, step_mm=1)
    bench.set_volts(volts_for(500), volts_for(500))
    while bench.pose.y_mm < 540:
        bench.run(0.002)
    cos_impact, speed = 1 - 1 / 16.1, bench.speeds[0]
    assert speed == approx(500 * cos_impact, rel=0.002)
    flight_s = 2 * speed * math.sqrt(1 - cos_impact**2) / G
    bench.run(flight_s - 0.003)
    assert bench.speeds[0] == speed
    bench.run(0.006)
    assert bench.speeds[0] > speed


@pytest.mark.parametrize("seed", range(3))
def test_walls_stand_where_their_offsets_and_the_true_pitch_put_them(seed):
    bench = Bench(length=3, wall_offset_mm=2, pitch_error_mm=1.5, seed=seed)
    offset_mm = bench.state.line_offsets[1, 3]
    assert (abs(offset_mm), abs(bench.pitch_mm - 180)) == (2, 1.5)
    assert bench.corridor_mm() - bench.pitch_mm + 12 in (-4, 0, 4)
    bench.set_volts(1, 1)
    bench.run(8)
    assert bench.pose.y_mm == approx(3 * bench.pitch_mm + offset_mm - 6 - 62.2, abs=0.2)


@pytest.mark.parametrize("duty", [1, 0.5])
def test_the_supply_sags_through_its_inner_resistance(duty):
    bench = Bench(pitch_mm=FLOOR_MM, sag=0.25, grip_g=10)
    bench.set_volts(duty * 8.2, duty * 8.2)
    bench.run(0.002)
    volts = 8.2 / (1 + duty * duty / 3)  # at full duty, a quarter less
    rise = 1 - math.exp(-0.002 / LAG_S)
    assert bench.speeds[0] == approx(GAIN * (duty * volts - FRICTION) * rise, rel=1e-3)


@pytest.mark.parametrize(("cpu", "ticking_us"), [(1, 100_000 / 0.7), (2, 200_000 / 0.4)])
def test_a_slow_processor_stretches_the_work_and_the_tick(cpu, ticking_us):
    chip = Bench(cpu=cpu).chip
    chip.work(100_000)
    assert chip.now_us == cpu * 100_000
    machine.Timer(freq=500, callback=lambda timer: None, hard=True)
    chip.work(100_000)
    assert chip.now_us - cpu * 100_000 == approx(ticking_us, abs=1)


def test_missed_ticks_are_replayed_back_to_back():
    chip, times_us = Bench().chip, []
    machine.Timer(freq=500, callback=lambda timer: times_us.append(chip.now_us), hard=True)
    chip.freeze(21_000)
    chip.sleep_us(19_000)
    assert times_us[:3] == [21_000, 21_600, 22_200]
    assert times_us[-1] == 40_000 and len(times_us) == 20


def test_a_range_sensor_is_aimed_wrongly_too():
    assert any(echoes(kit_at(200)))
    bench = Bench("kit", 3000, aim_deg=45)
    bench.place(1500, 3000 - 6 - 228, 90)
    assert not any(echoes(bench))


@pytest.mark.parametrize("name", EFFECTS)
def test_the_draws_fill_their_ranges(name):
    sizes = [EffectDraws(seed, {}, {}).draw(name) for seed in range(150)]
    low, high = EFFECTS[name].drawn
    low = -high if EFFECTS[name].is_signed else low
    assert low <= min(sizes) <= low + (high - low) / 10
    assert high - (high - low) / 10 <= max(sizes) <= high


def test_fixing_one_effect_changes_no_other_draw():
    drawn, fixed = (
        Bench(tolerances=UNCALIBRATED, seed=4, **effects).state for effects in ({}, {"grip_g": 0.4})
    )
    differing = [
        name for name in drawn.dtype.names if drawn[name].tobytes() != fixed[name].tobytes()
    ]
    assert differing == ["grip"]


def test_a_calibrated_robot_has_only_what_calibration_leaves():
    def worst_aim_deg(tolerances):
        benches = (Bench(tolerances=tolerances, seed=seed) for seed in range(30))
        return max(abs(math.degrees(bench.state.sensors["angle"][FRONT])) for bench in benches)

    assert worst_aim_deg(CALIBRATED) == approx(LEFT_BY_CALIBRATION.aim_deg, rel=0.15)
    assert worst_aim_deg(UNCALIBRATED) == approx(3, rel=0.15)
