"""The drivers of range sensors, at their pins: a reading, no target, or a fault."""

import types
from itertools import pairwise

import pytest

from micromouse.errors import Stopped
from micromouse_sim.physics.pico.registers import HIGH, PULSES
from tests.support.bench import FLOOR_MM, Bench
from tests.support.robots import PLUG_INS, SONARS

# isort: split
from micromouse.ports.board_clock import BoardClock
from micromouse.sensing.sensor_array import SensorArray

TRIGGER_PIN, ECHO_PIN = 14, 15
DATA_SHEET_HOLD_MS = 38  # a count of readings depends on how long each lost echo takes


def poll(bench, sensors, seconds):
    end_us = bench.chip.now_us + seconds * 1e6
    while bench.chip.now_us < end_us:
        bench.chip.idle()
        sensors.read()


def polled(bench, seconds):
    sensors = SensorArray(bench.profile, BoardClock())
    poll(bench, sensors, seconds)
    return sensors


def test_no_target_is_a_reading_of_zero_and_no_fault():
    sensors = polled(Bench("kit", FLOOR_MM, echo_hold_ms=DATA_SHEET_HOLD_MS), 2)
    sensors.range_poller.check()
    assert sensors.range_poller.counts[0] > 30 and sensors.values[0] == 0


@pytest.mark.parametrize("robot", [SONARS, PLUG_INS], ids=["sonars", "plug-ins"])
@pytest.mark.parametrize("place", ["left", "front", "right"])
def test_a_silent_sensor_gives_no_reading_is_named_and_starves_no_other(robot, place):
    faults = [f"dead-{place}-sensor"]
    sensors = polled(Bench(robot, 250, faults=faults, echo_hold_ms=DATA_SHEET_HOLD_MS), 3)
    counts = dict(zip(sensors.names, sensors.range_poller.counts, strict=True))
    assert counts.pop(place) == 0 and min(counts.values()) > 12
    with pytest.raises(Stopped, match=f"the {place} sensor does not answer"):
        sensors.range_poller.check()


def test_a_sonar_is_neither_pinged_nor_read_while_it_holds_echo_high():
    bench = Bench("kit", FLOOR_MM, echo_hold_ms=200)
    sensors = polled(bench, 1.1)
    sensors.range_poller.check()
    assert (sensors.range_poller.counts[0], bench.outputs[PULSES + TRIGGER_PIN]) == (5, 6)


def test_echo_that_stays_high_is_a_fault_after_300_ms():
    bench = Bench("kit", FLOOR_MM, echo_hold_ms=60_000)
    sensors = polled(bench, 0.29)
    sensors.range_poller.check()
    poll(bench, sensors, 0.07)
    assert bench.inputs[ECHO_PIN] == HIGH and sensors.range_poller.counts[0] == 0
    with pytest.raises(Stopped, match=r"the front sensor .*Echo stays high"):
        sensors.range_poller.check()


def test_a_pause_between_polls_is_not_taken_for_silence():
    bench = Bench(SONARS, 250)
    sensors = SensorArray(bench.profile, BoardClock())
    for _ in range(12):
        sensors.read()
        sensors.range_poller.check()
        bench.run(2)
    assert min(sensors.range_poller.counts) > 0


@pytest.mark.parametrize(
    ("answer", "error"), [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: "far", "ValueError")]
)
def test_a_plug_in_that_raises_or_talks_nonsense_is_named(monkeypatch, answer, error):
    def load(place, table):
        return types.SimpleNamespace(poll=answer if place == "right" else lambda: 90)

    monkeypatch.setattr("micromouse_sim.physics.pico.plug_in.load", load)
    sensors = polled(Bench(PLUG_INS, 250), 1)
    assert list(sensors.values) == [90, 90, 0] and sensors.range_poller.counts[0] > 5
    with pytest.raises(Stopped, match=f"the right sensor failed with {error}"):
        sensors.range_poller.check()


def test_sonars_take_turns():
    bench = Bench(SONARS, 250)
    sensors = SensorArray(bench.profile, BoardClock())
    pins = [table["trigger_pin"] for table in bench.profile["sensors"].values()]
    pings_us = set()
    while bench.chip.now_us < 1e6:
        poll(bench, sensors, 0.002)
        pings_us |= {bench.chip.rose_us[pin] for pin in pins}
    assert min(sensors.range_poller.counts) >= 6
    assert min(later - sooner for sooner, later in pairwise(sorted(pings_us - {0}))) > 38_000
