"""The tick by itself: what it makes the wheels do, and the size of its numbers."""

import operator
import sys

import numpy as np
import pytest

from micromouse.control.segment import TICK_HZ, UM_PER_MM, Segment, at_rest
from micromouse.control.speed_profile import SpeedProfile
from micromouse.routes.curves import Curves, spin_piece
from micromouse.routes.moves import ALL_TURNS
from micromouse.storage.log import Log
from tests.support.bench import EXACT, FLOOR_MM, Bench
from tests.support.wheels import Trial, corridor

from micromouse.app import hardware  # isort: skip (the plant brings the stand-ins for its imports)

AMPLE = 10**6


def chain(first, *segments):
    for segment in segments:
        first.next = first = segment


def steps_of(*segments):
    profile = SpeedProfile(at_rest())
    chain(profile.segment, *segments)
    steps = []
    while profile.advance(AMPLE) or profile.speed:
        steps.append((profile.left_um, profile.right_um))
    return np.array(steps) / UM_PER_MM


@pytest.mark.parametrize(
    ("length_mm", "seconds"), [(900, 900 / 500 + 0.2), (-900, 2.0), (25, 2 * (25 / 2500) ** 0.5)]
)
def test_the_speed_profile_is_a_trapezoid(length_mm, seconds):
    steps = steps_of(Segment((length_mm, 0, 0), 500, 0, 2500))
    assert steps.sum(axis=0) == pytest.approx([length_mm] * 2, abs=0.05)
    assert len(steps) / TICK_HZ == pytest.approx(seconds, abs=0.015)
    assert np.abs(np.diff(steps[:-2, 0])).max() * TICK_HZ**2 < 1.3 * 2500


def test_a_chain_ends_at_rest_whatever_its_last_segment_says():
    steps = steps_of(Segment((200, 0, 0), 500, 500, 2500))
    assert steps[-3:].max() * TICK_HZ < 30


@pytest.mark.parametrize("turn", ALL_TURNS, ids=lambda turn: str(turn.degrees))
def test_a_curve_turns_the_wheels_by_its_angle(turn):
    segments = [Segment(piece, 700, 700, 4000) for piece in Curves(180, 38).pieces(turn, -1)]
    left, right = steps_of(*segments, Segment((90, 0, 0), 700, 0, 4000)).sum(axis=0)
    assert np.degrees((left - right) / 76) == pytest.approx(turn.degrees, abs=0.4)


def drive_blind(segments, seconds, **tolerances):
    bench = Bench(pitch_mm=FLOOR_MM, tolerances=EXACT._replace(**tolerances))
    loop = hardware.build(bench.profile, bench.course).loop
    start, first = bench.pose, at_rest()
    loop.start(first)
    chain(first, *segments)
    bench.run(seconds)
    loop.check()
    return np.array(bench.pose) - start, bench.trace()


def test_feedback_makes_up_for_motors_that_differ():
    moved, _ = drive_blind([Segment((900, 0, 0), 500, 0, 2500)], 2.2, motor_gain=(0.85, 1.15))
    assert moved[1:] == pytest.approx([900, 0], abs=0.5)
    moved, _ = drive_blind(
        [Segment(spin_piece(180, 38), 330, 0, 2600)], 0.7, motor_gain=(0.85, 1.15)
    )
    assert moved == pytest.approx([0, 0, 180], abs=0.8)


def test_a_flat_battery_costs_time_and_not_the_line():
    segments = [Segment((1800, 0, 0), 700, 0, 4000)]
    moved, trace = drive_blind(segments, 4, supply=(0.7, 0.7), motor_gain=(0.95, 1.05))
    assert trace[:, 3].max() < 610
    assert moved[1:] == pytest.approx([1800, 0], abs=1)
    assert abs(moved[0]) < 25


class Small(int):
    """Fails on any result that a 32-bit MicroPython would have to allocate."""

    results = 0


def _checked(operation):
    def method(*operands):
        result = operation(*(int(n) if isinstance(n, int) else n for n in operands))
        assert isinstance(result, int), result
        assert -(1 << 30) <= result < 1 << 30
        Small.results += 1
        return Small(result)

    return method


for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod", "lshift", "rshift", "and"):
    _operation = getattr(operator, f"__{_name}__")
    setattr(Small, f"__{_name}__", _checked(_operation))
    setattr(Small, f"__r{_name}__", _checked(lambda a, b, f=_operation: f(b, a)))
Small.__neg__, Small.__abs__ = _checked(operator.neg), _checked(operator.abs)


def watch(*objects):
    for each in objects:
        for name, value in vars(each).items():
            if type(value) is int:
                setattr(each, name, Small(value))


def test_the_check_on_small_integers_can_fail():
    for work in (lambda n: n * n, lambda n: n / 2, lambda n: n * 0.5):
        with pytest.raises(AssertionError):
            work(Small(1 << 15))


def test_the_numbers_stay_small_on_the_longest_straight_at_the_highest_speed(monkeypatch):
    changes = {"motors": {"speed_mm_s_per_volt": 900}, "encoders": {"counts_per_turn": 5000}}
    trial = Trial(corridor("N")[0], changes=changes)
    trial.plant.tiles[:] = 0
    loop, first = trial.loop, at_rest()
    segments = [
        Segment((255 * 180, 0, 0), 5000, 500, 5000),
        *(Segment(piece, 500, 500, 4000) for piece in Curves(1000, 38).pieces(ALL_TURNS[1])),
        Segment((90, 0, 0), 500, 0, 4000),
        Segment(spin_piece(180, 38), 330, 0, 2600),
    ]
    for name, module in list(sys.modules.items()):
        if name.startswith("micromouse.control."):
            monkeypatch.setattr(module, "_viper_int", Small, raising=False)  # viper's casts
    loop.start(first)
    watch(loop, loop.speed_profile, loop.left, loop.right, loop._sampler, *segments)
    chain(first, *segments)
    while loop.sample.segment is not segments[-1] or loop.sample.speed:
        loop.sample.is_ready = False
        trial.world.chip.sleep_us(100_000)
        loop.check()
    assert Small.results > 100_000


def test_the_tick_gives_no_object_a_new_attribute():
    """That would allocate on a board."""
    trial = Trial(corridor("NE")[0])
    loop = trial.loop
    log = Log(trial.profile, loop)
    loop.start(at_rest())
    parts = (
        loop,
        loop.speed_profile,
        loop.left,
        loop.sample,
        loop._sampler,
        loop.sensors,
        loop.encoders,
    )
    before = [set(vars(part)) for part in (*parts, log)]
    chain(loop.speed_profile.segment, Segment((60, 0, 0), 300, 0, 2500))
    trial.world.chip.sleep_us(500_000)
    assert loop.sample.is_ready and [set(vars(part)) for part in (*parts, log)] == before
