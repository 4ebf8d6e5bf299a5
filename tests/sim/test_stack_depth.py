"""A Pico's stack has 8 KB, which is about thirty calls, and the tick's come on top of the rest.

The virtual board has a larger stack, so the calls are counted here, on CPython.
"""

from pathlib import Path

import pytest

from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, simulate
from tests.support.stack import DeepestCalls

MAZE = Path(__file__).parents[1] / "fixtures" / "version-1" / "maze.txt"
# Lining up and range sensors take more.
MOST_CALLS = {"gemini": 22, "front": 24, "kit": 26, "tof": 25, "xrp": 26, "racer": 24}
ABOVE_THE_MISSION = 4  # a tool's request, its agent, `board.arm` and the menu


@pytest.mark.parametrize(
    ("robot", "pitch_mm"),
    [("gemini", 180), ("front", 180), ("kit", 250), ("tof", 180), ("xrp", 400), ("racer", 180)],
)
def test_the_deepest_interrupt_fits_on_top_of_the_deepest_call(robot, pitch_mm):
    maze = read_maze(str(MAZE))
    settings = read_settings(CourseFlags(pitch_mm=pitch_mm).course(maze), robot, None, "fastest")
    with DeepestCalls() as deepest:
        run = simulate(Scenario(maze, settings, physics=True))
    assert run.outcome == "solved" and deepest.interrupt
    calls = deepest.main + deepest.interrupt
    assert ABOVE_THE_MISSION + len(calls) <= MOST_CALLS[robot], calls
