"""A gyro that is set up wrongly, loses transfers, or feels a turn that the wheels did not make."""

import itertools
import math
from types import SimpleNamespace

import pytest

from benchmarks.fresh_robot import FreshRobot
from micromouse.errors import CRASHED, SensorFault
from micromouse_sim.physics.tolerances import CALIBRATED
from tests.support.start_cells import CORRIDOR
from tests.support.wheels import Trial, corridor

# isort: split
from micromouse.calibration import gyro_sign
from micromouse.calibration.context import Context
from micromouse.calibration.prompts import unattended
from micromouse.control.gyro_feedback import GyroFeedback


def test_in_the_tick_only_failed_transfers_in_a_row_are_a_fault():
    def tick_with(failures):
        def read(*_):
            if next(failures):
                raise OSError(5)

        gyro.device.bus.i2c = SimpleNamespace(readfrom_mem_into=read)
        feedback = GyroFeedback(trial.profile, gyro, trial.loop.encoders)
        feedback.begin(0.0)
        for _ in range(100):
            feedback.correct_counts()

    trial = Trial(corridor("N")[0], "racer")
    gyro = trial.loop.sensors.gyro
    tick_with(itertools.cycle((True, True, False)))
    with pytest.raises(SensorFault, match="the gyro has stopped answering"):
        tick_with(itertools.repeat(True))


@pytest.mark.parametrize("degrees", [40, -40])
def test_being_turned_to_either_side_is_a_crash(degrees):
    trial = Trial(corridor("NNNNN")[0], "tof", pitch_mm=300, effects={"step_mm": 0})
    steps = iter(range(60))

    def turn():
        if trial.plant.now_us > 2.2e6 and next(steps, None) is not None:
            trial.plant.state.heading += math.radians(degrees / 60)

    trial.loop.on_tick = turn
    run = trial.run()
    assert run.outcome == CRASHED and "did not turn as its wheels did" in run.message


@pytest.mark.parametrize("stated", [1, -1])
def test_calibration_finds_the_true_sign_whichever_the_profile_states(stated):
    fresh = FreshRobot(CORRIDOR, "tof", 1, CALIBRATED)
    fresh.profile["gyro"]["sign"] = stated
    context = Context(fresh.switch_on(), fresh.profile, fresh.course, unattended())
    assert gyro_sign.measure(context) == {"gyro": {"sign": 1}}
