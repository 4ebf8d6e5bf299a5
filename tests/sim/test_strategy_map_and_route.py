"""What a strategy can ask of the map, write on it, and choose as its route."""

import json

import pytest

from micromouse.maze.directions import DIRECTIONS, DOWN, LEFT, RIGHT, UP, left_of, right_of
from micromouse_sim import cell_marks
from micromouse_sim.run_files import run_from_json, run_to_json
from micromouse_tools import api
from tests.support.runs import maze_of, run_in

# The start's corridor leads up to a ring round one post, and on to the goal.
RING = """\
o---o---o---o
|           |
o   o   o   o
|       | G |
o   o---o---o
| S |       |
o---o---o---o
"""
WAY = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
ROUND_THE_POST = [(0, 0), (0, 1), (1, 1), (1, 2), (0, 2), (0, 1), (1, 1), (1, 2), (2, 2), (2, 1)]
THERE_AND_BACK = [(0, 0), (0, 1), (0, 2), (0, 1), (1, 1), (1, 2), (2, 2), (2, 1)]
WALK = """\
def walk(mouse, cells):
    for cell in cells[1:]:
        while mouse.cell_ahead != cell:
            mouse.turn_right()
        mouse.go_forward()
"""


def run_source(tmp_path, body, **options):
    path = tmp_path / "mine.py"
    path.write_text(f"{WALK}def explore(mouse):\n" + "".join(f"    {line}\n" for line in body))
    return run_in(maze_of(RING), str(path), **options)


def with_route(tmp_path, cells, walked=ROUND_THE_POST, **options):
    return run_source(tmp_path, [f"walk(mouse, {walked})", f"mouse.set_route({cells})"], **options)


def cells_of(route):
    return [route.course.xy(cell) for cell in route]


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_the_side_walls_are_true_and_the_heading_stays(robot):
    maze, asked = api.read_maze("demo"), []

    def explore(mouse):
        while mouse.still_in_maze():
            heading, walls = mouse.heading, maze.blocked(maze.course().cell(*mouse.cell))
            asked.append(mouse.wall_left() == bool(walls & left_of(heading)))
            asked.append(mouse.wall_right() == bool(walls & right_of(heading)))
            asked.append(mouse.heading == heading)
            mouse.turn_right()
            while mouse.wall_ahead():
                mouse.turn_left()
            mouse.go_forward()

    assert api.simulate(maze, strategy=explore, robot=robot).outcome == "solved"
    assert len(asked) > 30 and all(asked)


def test_known_wall_answers_from_the_map_however_often_and_moves_nothing():
    answers = []

    def explore(mouse):
        for _ in range(3000):
            answers[:] = [mouse.known_wall((0, 0), side) for side in DIRECTIONS]
        answers.extend([mouse.known_wall([0, 1], "south"), mouse.known_wall((1, 1), UP)])

    result = api.simulate(maze_of(RING), strategy=explore, robot="front")
    assert answers == [False, None, True, True, False, None]
    assert (result.explore["turns"], result.explore["seconds"]) == (0, 0)


def test_neighbour_ends_at_the_boundary():
    found = []
    api.simulate(
        maze_of(RING),
        strategy=lambda mouse: found.extend(
            mouse.neighbour((0, 0), side) for side in (UP, RIGHT, DOWN, LEFT)
        ),
    )
    assert found == [(0, 1), (1, 0), None, None]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("mouse.known_wall((3, 0), 1)", "(3, 0) is outside the maze"),
        ("mouse.known_wall((0, 0), 0)", "a direction is 1 (up)"),
        ("mouse.mark(5)", "a cell is two whole numbers"),
        ("mouse.set_route(iter(lambda: (0, 0), None))", "a route has at most"),
    ],
)
def test_a_wrong_argument_is_told_with_its_line(tmp_path, call, words):
    run = run_source(tmp_path, [call])
    assert run.outcome == "stopped" and "line 7" in run.message and words in run.message


@pytest.mark.parametrize("cells", [ROUND_THE_POST, THERE_AND_BACK])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"robot": "front"},
        {"physics": True},
        {"physics": True, "robot": "front"},
        {"physics": True, "robot": "racer", "speed": "fast"},
    ],
    ids=str,
)
def test_the_second_run_drives_any_walk(tmp_path, cells, options):
    run = with_route(tmp_path, cells, **options)
    assert (run.outcome, run.route_kind) == ("solved", "own"), run.message
    assert cells_of(run.route) == cells and run.run["moves"] == len(cells) - 1
    turns, aligns = {10: 8, 8: 6}[len(cells)], options == {"physics": True, "robot": "front"}
    assert run.run["turns"] >= turns if aligns else run.run["turns"] == turns
    assert "own route" in api.draw(api.Result(run), "html").replace("&#39;", "'")


def test_the_flag_wins_over_the_strategys_route(tmp_path):
    run = with_route(tmp_path, [(0, 0)], route="shortest")
    assert (run.outcome, run.route_kind, len(run.route)) == ("solved", "shortest", 6)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([], "must begin at the start"),
        (WAY[1:], "must begin at the start"),
        (WAY[:-1], "ends at (2, 2), which is no goal"),
        ([(0, 0), (2, 1)], "not next to each other"),
        ([(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (2, 1)], "through a wall"),
        (THERE_AND_BACK, "from (0, 1) to (1, 1), where the robot has not seen"),
    ],
)
def test_a_bad_route_is_stopped_before_it_is_driven(tmp_path, cells, words):
    robot = "front" if "not seen" in words else "gemini"
    walk = "for heading in (1, 1, 2, 2, 4):"
    body = [
        walk,
        "    while mouse.heading != heading: mouse.turn_right()",
        "    mouse.go_forward()",
    ]
    run = run_source(tmp_path, [*body, f"mouse.set_route({cells})"], robot=robot)
    assert run.outcome == "stopped" and words in run.message and run.run is None


def test_marks_are_kept_by_step_and_open_again(tmp_path):
    run = run_source(
        tmp_path,
        [
            "mouse.mark((1, 0), 'old'); mouse.mark((1, 0), 7, 'Red'); mouse.go_forward()",
            "mouse.mark((1, 0), 7, 'red'); mouse.mark((0, 0), 'abcdefghijklm', color='#0f0')",
            "mouse.go_forward(); mouse.mark((1, 0)); mouse.mark((2, 0), 0, 'url(x)')",
        ],
    )
    assert run.marks == [
        (0, 1, "7", "#e5484d"), (1, 0, "abcdefghij", "#00ff00"), (2, 1, "", ""), (2, 2, "0", ""),
    ]  # fmt: skip
    assert "does not know the colour 'url(x)'" in run.warnings[0]
    assert run_from_json(json.loads(json.dumps(run_to_json(run)))).marks == run.marks


def test_too_many_marks_keep_the_newest(tmp_path, monkeypatch):
    monkeypatch.setattr(cell_marks, "MOST_MARKS", 1)
    step = "mouse.go_forward(); mouse.mark((0, 0), {})"
    run = run_source(tmp_path, ["mouse.mark((0, 0), 1)", step.format(2), step.format(3)])
    assert run.marks == [(0, 0, "1", ""), (2, 0, "3", "")] and "changed more" in run.warnings[0]


def test_the_traceback_has_the_users_calls_alone(tmp_path):
    run = run_source(tmp_path, ["walk(mouse, [(0, 0), (1, 0)])"])
    assert run.traceback == [
        '  File "mine.py", line 7, in explore', "    walk(mouse, [(0, 0), (1, 0)])",
        '  File "mine.py", line 5, in walk', "    mouse.go_forward()",
    ]  # fmt: skip
    assert run.explore["hit_wall"] == RIGHT


@pytest.mark.parametrize("is_warned", [False, True])
@pytest.mark.parametrize(("most", "last"), [(4, "mouse.turn_left()"), (16, "0")])
def test_calls_too_deep_for_a_pico_are_warned_of(tmp_path, most, last, is_warned):
    body = [f"def deep(n): return deep(n - 1) if n else {last}", f"deep({most + is_warned})"]
    run = run_source(tmp_path, [*body, f"walk(mouse, {WAY})"])
    assert run.outcome == "solved"
    assert ["line 7: calls are nested" in one for one in run.warnings] == [True] * is_warned
