"""A Pico's stack is small. The search must leave most of it to the chassis and the tick."""

import sys
from pathlib import Path

import pytest

import micromouse
from micromouse_sim.grid import GridChassis
from micromouse_tools.api import simulate

FIRMWARE = str(Path(micromouse.__file__).parent)
# The firmware's calls that lead to each method of the chassis, the mission's own included.
MOST_CALLS = {"begin": 2, "face": 6, "step": 5, "stop": 3, "park": 2, "drive": 1}


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_the_flood_search_reaches_the_chassis_in_few_calls(monkeypatch, robot):
    deepest = {}

    def watch(name):
        method = getattr(GridChassis, name)

        def watched(*arguments):
            calls, frame = 0, sys._getframe(1)
            while frame:
                calls += frame.f_code.co_filename.startswith(FIRMWARE)
                frame = frame.f_back
            deepest[name] = max(deepest.get(name, 0), calls)
            return method(*arguments)

        monkeypatch.setattr(GridChassis, name, watched)

    for name in MOST_CALLS:
        watch(name)
    assert simulate("contest", robot=robot, route="fastest", misread=0.03, seed=1).run
    assert deepest.keys() == MOST_CALLS.keys()
    assert all(deepest[name] <= most for name, most in MOST_CALLS.items()), deepest
