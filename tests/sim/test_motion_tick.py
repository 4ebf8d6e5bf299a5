"""The tick by itself: what it makes the wheels do, and the size of its numbers."""

import operator

import numpy as np
import pytest
from micromouse.motion.leg import TICK_HZ, UM_PER_MM, Leg, at_rest
from micromouse.motion.ramp import Ramp

from micromouse.maze.directions import UP
from micromouse.routes.curves import Curves, spin_piece
from micromouse.routes.moves import ALL_TURNS
from tests.support.bench import EXACT, FLOOR_MM, Bench
from tests.support.wheels import Trial, corridor

from micromouse.app import hardware  # isort: skip (the plant brings the stand-ins for its imports)

AMPLE = 10**6


def chain(first, *legs):
    for leg in legs:
        first.next = first = leg


def steps_of(*legs):
    ramp = Ramp(40, at_rest())
    chain(ramp.leg, *legs)
    steps = []
    while ramp.advance(AMPLE) or ramp.speed:
        steps.append((ramp.left, ramp.right))
    return np.array(steps) / UM_PER_MM


@pytest.mark.parametrize(
    ("length_mm", "seconds"), [(900, 900 / 500 + 0.2), (-900, 2.0), (25, 2 * (25 / 2500) ** 0.5)]
)
def test_a_ramp_is_a_trapezoid(length_mm, seconds):
    steps = steps_of(Leg((length_mm, 0, 0), 500, 0, 2500))
    assert steps.sum(axis=0) == pytest.approx([length_mm] * 2, abs=0.05)
    assert len(steps) / TICK_HZ == pytest.approx(seconds, abs=0.015)
    assert np.abs(np.diff(steps[:-2, 0])).max() * TICK_HZ**2 < 1.3 * 2500


def test_a_chain_ends_at_rest_whatever_its_last_leg_says():
    steps = steps_of(Leg((200, 0, 0), 500, 500, 2500))
    assert steps[-3:].max() * TICK_HZ < 30


@pytest.mark.parametrize("turn", ALL_TURNS, ids=lambda turn: str(turn.degrees))
def test_a_curve_turns_the_wheels_by_its_angle(turn):
    legs = [Leg(piece, 700, 700, 4000) for piece in Curves(180, 38).pieces(turn, -1)]
    left, right = steps_of(*legs, Leg((90, 0, 0), 700, 0, 4000)).sum(axis=0)
    assert np.degrees((left - right) / 76) == pytest.approx(turn.degrees, abs=0.4)


def drive_blind(legs, seconds, **tolerances):
    bench = Bench(pitch_mm=FLOOR_MM, tolerances=EXACT._replace(**tolerances))
    wheels = hardware.build(bench.profile, bench.course).chassis.pilot.wheels
    start, first = bench.pose, at_rest()
    wheels.start(first)
    chain(first, *legs)
    bench.run(seconds)
    wheels.check()
    return np.array(bench.pose) - start, bench.trace()


def test_feedback_makes_up_for_motors_that_differ():
    moved, _ = drive_blind([Leg((900, 0, 0), 500, 0, 2500)], 2.2, motor_gain=(0.85, 1.15))
    assert moved[1:] == pytest.approx([900, 0], abs=0.5)
    moved, _ = drive_blind([Leg(spin_piece(180, 38), 330, 0, 2600)], 0.7, motor_gain=(0.85, 1.15))
    assert moved == pytest.approx([0, 0, 180], abs=0.8)


def test_a_flat_battery_costs_time_and_not_the_line():
    legs = [Leg((1800, 0, 0), 700, 0, 4000)]
    moved, trace = drive_blind(legs, 4, supply=(0.7, 0.7), motor_gain=(0.95, 1.05))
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


def test_the_numbers_stay_small_on_the_longest_straight_at_the_highest_speed():
    changes = {"motors": {"speed_mm_s_per_volt": 900}, "encoders": {"counts_per_turn": 5000}}
    trial = Trial(corridor("N")[0], changes=changes)
    trial.plant.tiles[:] = 0
    wheels, first = trial.wheels, at_rest()
    legs = [
        Leg((255 * 180, 0, 0), 5000, 500, 5000),
        *(Leg(piece, 500, 500, 4000) for piece in Curves(1000, 38).pieces(ALL_TURNS[1])),
        Leg((90, 0, 0), 500, 0, 4000),
        Leg(spin_piece(180, 38), 330, 0, 2600),
    ]
    wheels.start(first)
    watch(wheels, wheels.ramp, wheels.left, wheels.right, wheels._sampler, *legs)
    chain(first, *legs)
    while wheels.sample.leg is not legs[-1] or wheels.sample.speed:
        wheels.sample.is_ready = False
        trial.world.chip.sleep_us(100_000)
        wheels.check()
    assert Small.results > 100_000


def test_all_that_the_tick_exchanges_is_held_where_a_collection_finds_it():
    trial = Trial(corridor("NNN")[0])
    trial.begin()
    wheels, sampler = trial.wheels, trial.wheels._sampler
    for _ in range(3):
        trial.chassis.step(UP)
        in_use = wheels.sensors.values, wheels.sample.readings, wheels.sample.edges, sampler._edges
        assert set(map(id, in_use)) == set(map(id, sampler._buffers))
