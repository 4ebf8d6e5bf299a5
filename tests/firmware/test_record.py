import pytest

from micromouse.errors import Stopped
from micromouse.maze.course import Course
from micromouse.maze.record import Record, prune
from micromouse.run import Run

COURSE = Course(width=4, height=4)


def test_the_record_is_terminated_at_every_moment():
    record = Record(COURSE, 2)
    assert list(record.flat()) == [-1, -1]
    record.append(6)
    assert list(record.flat()) == [2, 1, -1, -1]
    record.append(7)
    assert list(record.flat()) == [2, 1, 3, 1, -1, -1]


def test_a_full_record_stops_the_run_and_stays_whole():
    record = Record.of(COURSE, [0, 1])
    with pytest.raises(Stopped, match="full"):
        record.append(2)
    assert list(record.flat()) == [0, 0, 1, 0, -1, -1]


def test_pruning_drops_dead_ends_and_loops():
    walk = [0, 1, 2, 1, 5, 6, 10, 9, 5, 4]
    assert list(prune(Record.of(COURSE, walk), 9)) == [0, 1, 5, 4]


def test_pruning_ignores_what_follows_the_arrival():
    assert list(prune(Record.of(COURSE, [0, 1, 2, 1, 0]), 2)) == [0, 1, 2]


@pytest.mark.parametrize("side", [2, 17])
def test_a_run_outgrows_the_steps_that_were_expected_up_to_its_capacity(side):
    course = Course(width=side, height=side)
    run = Run(course, 700, True, 5)
    cells = [step % course.size for step in range(700)]
    for step, cell in enumerate(cells):
        run.require_room()
        run.record.append(cell)
        run.sightings[step] = step % 251
    assert list(run.record) == cells
    assert list(run.sightings[:700]) == [step % 251 for step in range(700)]
    with pytest.raises(Stopped):
        run.require_room()
