"""Users' own strategies, and the grid that they run on."""

import sys
from pathlib import Path

import pytest

from micromouse.maze.directions import RIGHT, UP
from micromouse.maze.wallmap import WallMap
from micromouse.mouse import Mouse
from micromouse.strategies.flood_search import FloodSearch
from micromouse_sim import runaway
from micromouse_sim.errors import InputError
from micromouse_sim.grid import GridWorld
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings
from micromouse_tools import api
from tests.support.runs import DEAD_ENDS, ISLAND, STAIRS, maze_of, run_in

EXAMPLE = Path(__file__).parents[2] / "examples" / "least_visited.py"
RIGHT_HAND = """\
def explore(mouse):
    while mouse.still_in_maze():
        mouse.turn_right()
        while mouse.wall_ahead():
            mouse.turn_left()
        mouse.go_forward()
"""


def run_file(tmp_path, source, maze=STAIRS, **options):
    path = tmp_path / "mine.py"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return run_in(maze_of(maze), str(path), **options)


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_the_right_hand_rule_in_a_file_gives_the_built_in_record(tmp_path, robot):
    run = run_file(tmp_path, RIGHT_HAND, DEAD_ENDS, robot=robot)
    assert list(run.record) == list(run_in(maze_of(DEAD_ENDS)).record)
    assert (run.outcome, run.strategy, run.route_kind) == ("solved", "mine.py", "pruned")


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_the_example_finds_an_island(robot):
    assert run_in(maze_of(ISLAND), str(EXAMPLE), robot=robot).outcome == "solved"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it(tmp_path, encoding):
    source = ("# Zoë's\n" + RIGHT_HAND).replace("\n", "\r\n").encode(encoding)
    assert run_file(tmp_path, source).outcome == "solved"


@pytest.mark.parametrize(
    ("body", "outcome", "words"),
    [
        ("mouse.turn_left(); 1 / 0", "stopped", "mine.py, line 2: ZeroDivisionError"),
        ("mouse.turn_left(); mouse.go_forward()", "crashed", "mine.py, line 2: drove left into"),
        ("mouse.go_foward()", "stopped", "'go_foward'. The mouse can turn_right(), turn_left(),"),
        ("turn_left()", "stopped", "is not defined. Write mouse.turn_left()"),
        ("return", "stopped", "mine.py: explore() returned at (0, 0)"),
        ("raise SystemExit", "stopped", "mine.py, line 2: SystemExit"),
        ("while True: mouse.turn_left()", "stopped", "mine.py, line 2: never ends"),
        ("while True: pass", "stopped", "mine.py, line 2: never ends"),
        ("sum(one for one in iter(int, 1))", "stopped", "mine.py, line 2: never ends"),
        (
            "while True: mouse.go_forward(); mouse.turn_left(); mouse.turn_left()",
            "stopped",
            "mine.py, line 2: the record is full",
        ),
    ],
)
def test_a_fault_is_told_with_the_users_file_and_line(tmp_path, monkeypatch, body, outcome, words):
    monkeypatch.setattr(runaway, "MOST_LINES_IN_A_CELL", 200_000)
    run = run_file(tmp_path, f"def explore(mouse):\n    {body}\n")
    assert run.outcome == outcome and words in run.message
    assert list(run.record.flat()[-2:]) == [-1, -1] and run.run is None


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\ndef explore(mouse)\n    pass\n", "mine.py, line 2: does not load: SyntaxError"),
        ("import no_such_module\n", "mine.py, line 1: does not load: ModuleNotFoundError"),
        ("def solve(mouse): pass\n", "does not define explore"),
    ],
)
def test_a_file_that_does_not_load_is_bad_input(tmp_path, source, words):
    with pytest.raises(InputError, match=words):
        run_file(tmp_path, source)


@pytest.mark.parametrize("handler", ["except", "except Exception as error"])
def test_an_endless_loop_cannot_catch_its_own_end(tmp_path, monkeypatch, handler):
    monkeypatch.setattr(runaway, "MOST_LINES_IN_A_CELL", 20_000)
    source = f"""\
def explore(mouse):
    for _ in range(3):
        try:
            for _ in range(100_000):
                pass
        {handler}:
            pass
"""
    tracer = sys.gettrace()
    assert "never ends" in run_file(tmp_path, source).message
    assert sys.gettrace() is tracer


def test_a_dataclass_with_postponed_annotations_loads(tmp_path):
    source = """\
from __future__ import annotations
import dataclasses
@dataclasses.dataclass
class Cell:
    x: int
if __name__ == "__main__":
    raise SystemExit
"""
    assert run_file(tmp_path, source + RIGHT_HAND).outcome == "solved"


def test_the_mouse_tells_its_cell_its_heading_and_the_course(tmp_path):
    source = """\
def explore(mouse):
    course = mouse.course
    raise ValueError(mouse.cell, mouse.cell_ahead, mouse.heading, course.kind, course.width,
                     course.height, course.start, course.goals)
"""
    assert run_file(tmp_path, source).message.endswith(
        "((0, 0), (0, 1), 1, 'cells', 5, 4, (0, 0), [(4, 3)])"
    )


@pytest.mark.parametrize("clause", ["except Exception", "except"])
@pytest.mark.parametrize("condition", ["mouse.still_in_maze()", "mouse.heading == 1"])
def test_a_crash_cannot_be_caught(tmp_path, clause, condition):
    source = f"""\
def explore(mouse):
    while {condition}:
        try:
            mouse.go_forward()
        {clause}:
            break
"""
    run = run_file(tmp_path, source)
    assert run.outcome == "crashed" and "mine.py, line 4: drove up into a wall" in run.message


def test_a_strategy_may_keep_its_own_notes_on_the_mouse(tmp_path):
    source = RIGHT_HAND.replace(
        "    while mouse.s", "    mouse.moves = mouse.here = []\n    while mouse.s"
    )
    assert run_file(tmp_path, source, DEAD_ENDS).outcome == "solved"


def grid_chassis(misread, robot="gemini"):
    maze = maze_of(STAIRS)
    world = GridWorld(Scenario(maze, read_settings(maze.course(), robot), misread=misread))
    return world.chassis, world.chassis.begin(WallMap(maze.course()))


def test_each_robot_sees_only_what_its_sensors_face():
    assert grid_chassis(0)[1] == 0b1011_1010
    assert grid_chassis(0, "front")[1] == 0b0001_0000


def test_a_reading_is_drawn_once_a_turn_and_wrong_at_the_given_rate():
    chassis, _ = grid_chassis(0.2, "front")
    wrong = 0
    for _ in range(1000):
        chassis.face(RIGHT)
        reading = chassis.face(UP)
        assert chassis.face(UP) == reading
        wrong += reading & UP
    assert 160 < wrong < 240


def test_ctrl_c_ends_a_simulation_whatever_the_strategy_catches():
    def explore(mouse):
        for _ in range(1000):
            try:
                raise KeyboardInterrupt
            except BaseException:
                mouse.turn_left()

    with pytest.raises(KeyboardInterrupt):
        api.simulate("demo", strategy=explore)


def test_ctrl_c_ends_a_file_whatever_it_catches(tmp_path):
    source = "def explore(mouse):\n try: raise KeyboardInterrupt\n except: pass\n"
    with pytest.raises(KeyboardInterrupt):
        run_file(tmp_path, source)


def test_a_file_that_never_finishes_loading_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runaway, "MOST_LINES_IN_A_CELL", 20_000)
    with pytest.raises(InputError, match=r"line 1: does not load: .*never ends"):
        run_file(tmp_path, "while True: pass\n")


def test_the_search_is_built_before_the_robot_moves(monkeypatch):
    """Driving leaves a board's free heap in pieces that are too small for its arrays."""
    events = []
    for owner, name in ((FloodSearch, "__init__"), (Mouse, "begin")):
        monkeypatch.setattr(owner, name, noting(events, owner, getattr(owner, name)))
    assert api.simulate("contest").outcome == "solved"
    assert events == [FloodSearch, Mouse]


def noting(events, event, function):
    return lambda *arguments: events.append(event) or function(*arguments)
