import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from micromouse.maze.directions import DIRECTIONS
from micromouse_sim.maze_check import check
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import KINDS, generate
from micromouse_sim.mazes.writer import write_maze
from tests.support.mazes import parse

SIDES, SEEDS = st.integers(5, 16), st.integers(0, 10_000)
few = settings(max_examples=15)


def ways(maze):
    """Each cell that can be reached, with its open neighbours."""
    course = maze.course()
    found, waiting = {}, [course.start]
    while waiting:
        cell = waiting.pop()
        beyond = (course.neighbour(cell, way) for way in DIRECTIONS if not maze.wall(cell, way))
        found[cell] = [other for other in beyond if other >= 0]
        waiting += [other for other in found[cell] if other not in found]
    return found


def loops(maze):
    found = ways(maze)
    assert len(found) == maze.width * maze.height - len(maze.solid)
    return sum(map(len, found.values())) // 2 - (len(found) - 1)


@pytest.mark.parametrize("kind", KINDS)
@few
@given(SIDES, SIDES, SEEDS)
def test_every_kind_is_sound_and_of_the_size_asked(kind, width, height, seed):
    maze = parse(write_maze(generate(kind, width, height, seed)))
    assert (maze.width, maze.height) == (width, height)
    assert check(maze, maze.course()).faults == []
    assert (loops(maze) > 0) == (kind in ("looped", "contest"))


@few
@given(SIDES, SIDES, SEEDS)
def test_a_contest_maze_keeps_the_rules_and_defeats_wall_followers(width, height, seed):
    maze = generate("contest", width, height, seed)
    assert check(maze, maze.course()).remarks[1:] == [
        "the right-hand wall follower does not solve it (circling)",
        "the left-hand wall follower does not solve it (circling)",
    ]


@few
@given(SIDES, SIDES)
def test_a_snail_is_one_corridor_through_every_cell(width, height):
    maze = generate("snail", width, height)
    course = maze.course()
    assert [cell for cell, near in ways(maze).items() if len(near) != 2] == [0, *course.goals]


@pytest.mark.parametrize("kind", KINDS)
def test_a_way_out_can_be_reached(kind):
    maze = generate(kind, 7, 7, 1, way_out=True)
    assert check(maze, CourseFlags(goals=()).course(maze)).faults == []


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "snail"])
def test_the_seed_decides_the_maze(kind):
    first, again, other = (generate(kind, 11, 11, seed).cells for seed in (3, 3, 4))
    assert first == again != other
