"""The firmware's tests of logic pass under real MicroPython too."""

from pathlib import Path

import pytest

from tests.support.micropython import run_micropython, run_test_file

FILES = sorted(Path(__file__).with_name("firmware").glob("test_*.py"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_file_passes_under_micropython(path):
    assert len(set(run_test_file(path))) == path.read_text().count("\ndef test_")


def test_the_flood_allocates_nothing():
    code = """
import micropython
from micromouse.maze.course import Course
from micromouse.maze.flood import Flood
from micromouse.maze.belief import OPTIMISTIC, MazeBelief
from micromouse.maze.wallmap import WallMap
course = Course()
flood = Flood(MazeBelief(WallMap(course)), OPTIMISTIC)
micropython.heap_lock()
flood.spread(course.goals)
micropython.heap_unlock()
print(flood.distance[course.start], flood.reached)
"""
    assert run_micropython("-c", code).split() == ["14", "256"]
