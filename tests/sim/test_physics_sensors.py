"""Light and sound against closed forms, read through the firmware's drivers."""

import math
import statistics

import pytest
from pytest import approx

from micromouse_sim.physics.tolerances import CALIBRATED
from tests.support.bench import EXACT, Bench

# isort: split
from micromouse.ports.board_clock import BoardClock
from micromouse.sensing.sensor_array import SensorArray

LEFT, FRONT, RIGHT = range(3)


def light(bench, index, times=40):
    sensors, values = SensorArray(bench.profile, BoardClock()), []
    for _ in range(times):
        bench.run(0.002)
        sensors.read()
        values.append(sensors.values[index])
    return values


def facing_a_wall(from_nose_mm, **options):
    bench = Bench(length=4, **options)
    bench.place(90, 4 * 180 - 6 - 62.2 - from_nose_mm, 90)
    return bench


@pytest.mark.parametrize(
    ("from_nose_mm", "reading"),
    [(22, 33900), (69, 10142), (92, 5200), (200, 5200 * (105.2 / 213.2) ** 2)],
)
def test_the_front_sensor_reads_as_measured(from_nose_mm, reading):
    assert statistics.mean(light(facing_a_wall(from_nose_mm), FRONT)) == approx(reading, rel=0.01)


@pytest.mark.parametrize(("x_mm", "heading_deg"), [(90, 90), (70, 90), (110, 90), (90, 100)])
def test_a_side_sensor_falls_with_the_square_of_its_ray_and_with_slant(x_mm, heading_deg):
    bench = Bench(length=4)
    bench.place(x_mm, 200, heading_deg)
    heading = math.radians(heading_deg)
    facing = -math.cos(heading + math.radians(50))
    ray_mm = (x_mm + 54 * math.cos(heading) - 14.6 * math.sin(heading) - 6) / facing
    expected = 4000 * (90.6 / ray_mm) ** 2 * facing / math.sin(math.radians(50))
    assert statistics.mean(light(bench, LEFT)) == approx(expected, rel=0.01)


def test_a_reading_folds_back_up_close_and_clips_in_a_bright_hall():
    peaks = []
    for from_nose_mm in (0.1, 5):
        bench = facing_a_wall(from_nose_mm)
        bench.state.sensors["gain"] /= 2
        peaks.append(max(light(bench, FRONT)))
    assert peaks[0] < 0.8 * peaks[1]
    bench = facing_a_wall(8)
    bench.state.ambient, bench.state.window_bearing = 13000, math.pi / 2
    assert statistics.mean(light(bench, FRONT)) == approx(65535 - 13000, rel=0.002)


def test_ambient_light_cancels_and_noise_is_two_percent():
    bench = facing_a_wall(69, tolerances=EXACT._replace(sensor_noise=CALIBRATED.sensor_noise))
    bench.state.ambient, bench.tiles[-1] = 13000, 1
    values = light(bench, FRONT, 1000)
    assert statistics.mean(values) == approx(10142, rel=0.01)
    assert statistics.stdev(values) == approx(0.02 * 10142, rel=0.1)


def test_a_sensor_read_too_soon_has_not_settled(monkeypatch):
    monkeypatch.setattr("micromouse.drivers.reflective.SETTLE_US", 10)
    assert statistics.mean(light(facing_a_wall(69), FRONT)) == approx(10142 * 10 / 40, rel=0.02)


def echoes(bench, count=60):
    sensors, values = SensorArray(bench.profile, BoardClock()), []
    while len(values) < count:
        bench.chip.idle()
        before_us = bench.chip.now_us
        sensors.read()
        assert bench.chip.now_us - before_us < 20, "the driver has waited"
        if sensors.range_poller.counts[0] > len(values):
            values.append(sensors.values[0])
    return values


def kit_at(range_mm, skew_deg=0):
    bench = Bench("kit", 3000)
    bench.place(1500, 3000 - 6 - range_mm - 28 * math.cos(math.radians(skew_deg)), 90 + skew_deg)
    return bench


@pytest.mark.parametrize(("range_mm", "skew_deg"), [(30, 0), (91, 0), (91, 14), (1000, 0)])
def test_the_sonar_hears_the_nearest_point_of_a_wall_in_its_cone(range_mm, skew_deg):
    heard = [value for value in echoes(kit_at(range_mm, skew_deg), 250) if value]
    assert statistics.mean(heard) == approx(range_mm, abs=0.5)
    assert max(abs(value - range_mm) for value in heard) < 7
    assert 0.9 < len(heard) / 250 < 0.99


def test_a_slanted_wall_gives_no_echo_and_a_corner_does():
    assert set(echoes(kit_at(200, 45))) == {0}
    bench = Bench("kit", 250)
    bench.place(125, 125, 45)
    assert statistics.median(echoes(bench)) == approx(119 * math.sqrt(2) - 28, abs=8)


def test_the_sonar_is_deaf_within_its_least_range():
    bench = kit_at(30)
    bench.state.sensors["x"] += 15
    assert set(echoes(bench)) == {0}


@pytest.mark.parametrize("robot", ["gemini", "kit"])
def test_a_hand_before_the_sensor_is_seen_for_as_long_as_it_stays(robot):
    bench = Bench(robot, 250, tolerances=EXACT)
    sensors = SensorArray(bench.profile, BoardClock())

    def seen():
        looks = []
        for _ in range(150):
            bench.run(0.02)
            looks.append(sensors.hand_is_near())
        return set(looks[15:])

    assert seen() == {False}
    bench.hold_hand(True)
    assert seen() == {True}
    bench.hold_hand(False)
    assert seen() == {False}
