"""Dead sensors and crashes under real MicroPython. benchmarks/faults.py makes more trials."""

import pytest

from tests.support.board import VirtualBoard
from tests.support.faults import sensing


@pytest.mark.parametrize(
    ("robot", "place"), [("gemini", "left"), ("kit", "front"), ("plug-ins", "right")]
)
@pytest.mark.slow
def test_a_dead_sensor_is_named_and_the_robot_stays(robot, place):
    assert len(list(sensing.dead_sensor(robot, place)(None, 1))) == 1


@pytest.mark.parametrize("command", ["explore", "shortest"])
@pytest.mark.parametrize("robot", sensing.ROBOTS)
@pytest.mark.slow
def test_a_robot_that_has_crashed_does_not_report_solved(robot, command):
    assert len(list(sensing.crash(robot, command)(None, 1))) == 1


@pytest.mark.parametrize(
    ("flags", "answer"), [((), "--physics"), (("--physics", "--robot", "front"), "no left sensor")]
)
def test_a_sensor_that_is_not_there_cannot_be_broken(flags, answer):
    with VirtualBoard("contest", *flags) as board, pytest.raises(AssertionError, match=answer):
        board.say("break dead-left-sensor")
