"""Motors, tyres and contact, against closed forms."""

import math

import numpy as np
import pytest
from pytest import approx

from micromouse_sim.physics.pico.registers import HIGH
from micromouse_sim.physics.tolerances import CALIBRATED, UNCALIBRATED
from tests.support.bench import FLOOR_MM, Bench

GAIN, FRICTION, LAG_S, TRACK_MM = 105, 0.27, 0.08, 76
GRIP = 0.6 * 9810


def volts_for(speed):
    return speed / GAIN + math.copysign(FRICTION, speed)


@pytest.mark.parametrize("seconds", [0.02, 0.08, 0.3, 1.0])
def test_step_response(seconds):
    bench = Bench(pitch_mm=FLOOR_MM)
    began = bench.pose
    bench.set_volts(3, 3)
    bench.run(seconds)
    top, rise = GAIN * (3 - FRICTION), 1 - math.exp(-seconds / LAG_S)
    assert bench.speeds == approx([top * rise] * 2, rel=1e-3)
    assert bench.pose.y_mm - began.y_mm == approx(top * (seconds - LAG_S * rise), rel=2e-3)


def test_friction_holds_a_wheel_and_never_turns_it_back():
    bench = Bench(pitch_mm=FLOOR_MM)
    bench.set_volts(0.26, -0.26)
    bench.run(1)
    assert bench.speeds == [0, 0]
    bench.set_volts(2, 2)
    bench.run(1)
    bench.set_volts(0, 0)
    bench.run(1)
    assert bench.speeds == [0, 0]


@pytest.mark.parametrize("level", [0, HIGH])
def test_low_inputs_coast_and_high_ones_brake(level):
    bench = Bench(pitch_mm=FLOOR_MM)
    bench.set_volts(volts_for(300), volts_for(300))
    bench.run(1)
    for pin in (2, 3, 4, 5):
        bench.outputs[pin] = level
    bench.run(0.1)
    drag = GAIN * FRICTION
    braked = (300 + drag) * math.exp(-0.1 / LAG_S) - drag
    assert bench.speeds[0] == approx(braked if level else 300 - drag / LAG_S * 0.1, rel=1e-3)


@pytest.mark.parametrize(("left", "right"), [(200, 300), (300, 100), (-150, 150), (-100, -250)])
def test_arcs(left, right):
    bench = Bench(pitch_mm=FLOOR_MM)
    bench.set_volts(volts_for(left), volts_for(right))
    bench.run(1.5)
    x, y, before_deg = bench.pose
    bench.run(2)
    before, turn = math.radians(before_deg), 2 * (right - left) / TRACK_MM
    radius = (left + right) / turn
    assert math.radians(bench.pose.heading_deg) - before == approx(turn, rel=1e-3)
    assert bench.pose.x_mm - x == approx(
        radius * (math.sin(before + turn) - math.sin(before)), abs=1
    )
    assert bench.pose.y_mm - y == approx(
        radius * (math.cos(before) - math.cos(before + turn)), abs=1
    )


def test_tyres_slip_past_their_grip_and_the_encoders_count_the_slip():
    bench = Bench(pitch_mm=FLOOR_MM)
    began, counts = bench.pose, bench.inputs[8]
    bench.set_volts(8.2, 8.2)
    bench.run(0.04)
    assert bench.speeds[0] == approx(GRIP * 0.04)
    counted_mm = (bench.inputs[8] - counts & 0xFFFF) * math.pi * 32.2 / 600
    assert counted_mm > 1.3 * (bench.pose.y_mm - began.y_mm)


def test_no_curve_is_tighter_than_the_grip_allows():
    bench = Bench(pitch_mm=FLOOR_MM)
    bench.set_volts(8.2, 8.2)
    bench.run(1)
    bench.set_volts(-4, 8.2)
    places = []
    for _ in range(30):
        bench.run(0.02)
        places.append(complex(*bench.pose[:2]))
    hardest = max(abs(np.diff(places, 2))) / 0.02**2
    assert 0.9 * GRIP < hardest < 1.03 * GRIP


def test_a_crash_says_where_when_and_how_fast():
    bench = Bench(length=3)
    bench.set_volts(volts_for(300), volts_for(300))
    bench.run(3)
    nose_on_wall_mm = 3 * 180 - 6 - 62.2
    seconds = (nose_on_wall_mm - 90) / 300 + LAG_S
    assert bench.pose.y_mm == approx(nose_on_wall_mm, abs=0.7)
    assert bench.crash.startswith(f"hit a wall in (0, 2) after {seconds:.2f} s, at 300 mm/s")


@pytest.mark.parametrize(("spare_mm", "crashes"), [(0.3, False), (-0.3, True)])
def test_a_spin_sweeps_the_circle_of_the_furthest_corner(spare_mm, crashes):
    bench = Bench()
    bench.place(6 + math.hypot(62.2, 27.9) + spare_mm, 90, 0)
    bench.set_volts(-1, 1)
    bench.run(4)
    assert bool(bench.crash) == crashes


def test_a_bare_post_is_in_the_way():
    bench = Bench(length=3)
    bench.tiles[1::2, 2] = 0  # the east wall goes, and its posts stay
    bench.place(180, 90, 90)
    bench.set_volts(2, 2)
    bench.run(1)
    assert bench.crash.startswith("hit a post")
    assert bench.pose.y_mm == approx(180 - 6 - 62.2, abs=0.5)


@pytest.mark.parametrize(
    ("speed", "skew_deg", "crashes"),
    [(90, 0, False), (90, 5, False), (60, -5, False), (110, 0, True), (60, 7, True)],
)
def test_backing_gently_into_a_wall_squares_the_body(speed, skew_deg, crashes):
    bench = Bench()
    bench.place(90, 90, 90 + skew_deg)
    bench.set_volts(volts_for(-speed), volts_for(-speed))
    bench.run(2)
    assert bool(bench.crash) == crashes
    if not crashes:
        counts = bench.inputs[8]
        bench.run(1)
        assert bench.pose[1:] == approx((6 + 36.8, 90), abs=0.05)
        assert (bench.inputs[8], bench.touches) == (counts, 1)


def test_a_lifted_robot_spins_its_wheels_and_goes_nowhere():
    bench = Bench()
    began = bench.pose
    bench.lift()
    bench.set_volts(3, 3)
    bench.run(1)
    assert list(bench.state.wheels["speed"]) == approx([GAIN * (3 - FRICTION)] * 2, rel=1e-3)
    assert (bench.pose, bench.crash) == (began, "")


def test_an_l298n_adds_its_drop_to_the_dead_band_and_does_not_brake():
    bench = Bench("kit", FLOOR_MM)
    bench.set_volts(2.7, 2.7)
    bench.run(1)
    assert bench.speeds == [0, 0]
    bench.set_volts(4.5, 4.5)
    bench.run(2)
    top = 147 * (4.5 - 2.75)
    assert bench.speeds[0] == approx(top, rel=1e-3)
    bench.set_volts(0, 0)
    bench.run(0.1)
    assert bench.speeds[0] == approx(top - 147 * 0.75 / 0.12 * 0.1, rel=0.01)


def test_the_kit_slides_along_a_wall_that_it_glances():
    bench = Bench("kit", 250, length=4)
    bench.place(125, 125, 82)
    bench.set_volts(4.5, 4.5)
    bench.run(2.8)
    assert (bench.crash, bench.scrapes) == ("", 1)
    assert bench.pose.y_mm > 650
    assert bench.pose.x_mm == approx(244 - 70, abs=4)


@pytest.mark.parametrize(("volts", "crash"), [(5, "hit a wall"), (3.5, "got stuck")])
def test_the_kit_crashes_by_hitting_hard_or_by_sticking(volts, crash):
    bench = Bench("kit", 250)
    bench.set_volts(volts, volts)
    bench.run(5)
    assert bench.crash.startswith(crash)


@pytest.mark.parametrize(
    ("tolerances", "diameter", "track", "lags_s", "signs"),
    [
        (CALIBRATED, 0.003, 0.01, (0.064, 0.096), {1}),
        (UNCALIBRATED, 0.02, 0.05, (0.03, 0.2), {1, -1}),
    ],
)
def test_the_draws_fill_their_ranges(tolerances, diameter, track, lags_s, signs):
    benches = [Bench(tolerances=tolerances, seed=seed) for seed in range(120)]

    def assert_fills(values, low, high):
        margin = (high - low) / 10
        assert low <= min(values) < low + margin
        assert high - margin < max(values) <= high

    wheels = [bench.state.wheels[0] for bench in benches]
    sizes = [600 / math.pi / 32.2 / abs(wheel["counts_per_mm"]) for wheel in wheels]
    assert_fills(sizes, 1 - diameter, 1 + diameter)
    assert_fills(
        [w["gain"] / GAIN / size for w, size in zip(wheels, sizes, strict=True)], 0.95, 1.05
    )
    assert_fills([wheel["time_constant"] for wheel in wheels], *lags_s)
    assert_fills([bench.state.track / TRACK_MM for bench in benches], 1 - track, 1 + track)
    assert_fills([bench.supply_volts for bench in benches], 7.4, 9)
    assert_fills([bench.state.ambient / HIGH for bench in benches], 0, 0.2)
    assert_fills([bench.tiles[0, 1] for bench in benches], 0.85, 1.15)
    assert_fills([bench.pose.x_mm - bench.centre_of(0)[0] for bench in benches], -3, 3)
    assert_fills([bench.pose.heading_deg for bench in benches], 88, 92)
    assert {wheel["polarity"] for wheel in wheels} == signs
    assert {math.copysign(1, wheel["counts_per_mm"]) for wheel in wheels} == signs
