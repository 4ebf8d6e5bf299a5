import io
import subprocess
import sys

import pytest

from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP
from micromouse_sim.errors import MicromouseError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.mms.headless import HeadlessMms
from micromouse_sim.mms.link import Link
from micromouse_sim.mms.solver import ask_course, solve
from micromouse_sim.simulate import read_settings

MMS = [sys.executable, "-m", "micromouse_tools", "mms"]
SIDES = {"n": UP, "e": RIGHT, "s": DOWN, "w": LEFT}
SMALL = generate("looped", 7, 6, seed=1)


class Window(HeadlessMms):
    """mms with someone at its Reset button, as both ends of a pair of pipes."""

    def __init__(self, maze, reset_after_moves=()):
        super().__init__(maze)
        self.lines, self.replies = [], []
        self._reset_after_moves = reset_after_moves
        self._pressed = False

    @property
    def moves(self):
        return [line for line in self.lines if line.startswith("move")]

    def write(self, data):
        line = data.decode().removesuffix("\n")
        self.lines.append(line)
        reply = self.execute(line)
        if line.startswith("move") and len(self.moves) in self._reset_after_moves:
            self._pressed = True
        self._pressed &= line != "ackReset"
        if reply:
            self.replies.append("true" if line == "wasReset" and self._pressed else reply)

    def flush(self):
        pass

    def readline(self, size):
        return self.replies[-1].encode() + b"\r\n"


def play(maze, reset_after_moves=(), **choices):
    window = Window(maze, reset_after_moves)
    link = Link(window, window)
    run = solve(link, read_settings(ask_course(link, CourseFlags()), **choices))
    assert "crash" not in window.replies
    return run, window


@pytest.mark.parametrize("robot", ["gemini", "front"])
def test_it_explores_comes_home_and_drives_the_shortest_route(robot):
    run, window = play(read_maze("contest"), robot=robot)
    assert (run.outcome, run.proved) == ("solved", True)
    assert window.card.best.cells_entered == 64
    assert window.card.total.cells_entered == run.explore["moves"] + 64
    commands = {line.split()[0] for line in window.lines}
    assert not commands & {"turnLeft45", "turnRight45", "moveForwardHalf", "ackReset"}
    assert ("wallLeft" in window.lines) == (robot == "gemini")


def test_it_shows_true_walls_and_distances():
    run, window = play(SMALL)
    course = SMALL.course()
    shown = [line.split()[1:] for line in window.lines if line.startswith("setWall")]
    assert len(shown) > 10
    assert all(SMALL.wall(course.cell(int(x), int(y)), SIDES[side]) for x, y, side in shown)
    at_start = [line for line in window.lines if line.startswith("setText 0 0 ")]
    assert [at_start[0], at_start[-1]] == ["setText 0 0 5", f"setText 0 0 {len(run.route) - 1}"]


def test_the_fastest_route_takes_diagonals_and_scores_better():
    (_, plain), (run, fastest) = (play(read_maze("contest"), route=r) for r in (None, "fastest"))
    assert run.outcome == "solved"
    assert {"turnLeft45", "turnRight45"} <= set(fastest.lines)
    assert fastest.card.best.cost < plain.card.best.cost


@pytest.mark.parametrize("choices", [{}, {"route": "fastest"}, {"strategy": "left-hand"}])
def test_after_a_reset_at_any_move_it_ends_with_a_whole_run(choices):
    maze = generate("perfect", 5, 5, seed=2)
    undisturbed, window = play(maze, **choices)
    resets = window.lines.count("ackReset")
    for move in range(1, len(window.moves) + 1):
        run, disturbed = play(maze, [move], **choices)
        assert run.outcome == "solved"
        assert disturbed.lines.count("ackReset") >= max(resets, 1)
        assert disturbed.place == window.place
        assert disturbed.card.current.cells_entered == len(undisturbed.route) - 1


def test_a_reset_keeps_the_map():
    _, window = play(SMALL, [3, 6])
    asked = [line for line in window.lines if line.startswith("setWall")]
    assert window.lines.count("ackReset") == 2
    assert len(asked) == len(set(asked))
    after_reset = window.lines[window.lines.index("ackReset") + 1 :]
    assert next(line for line in after_reset if line.startswith(("wall", "move"))).startswith(
        "move"
    )


def test_a_wall_follower_that_circles_ends():
    run, _ = play(read_maze("contest"), strategy="right-hand")
    assert run.outcome == "circling"


@pytest.mark.parametrize(
    ("replies", "flags", "message"),
    [
        (b"", CourseFlags(), "did not answer 'mazeWidth'"),
        (b"16\nwide\n", CourseFlags(), "answered 'mazeHeight' with 'wide'"),
        (b"300\n300\n", CourseFlags(), "1 to 255 cells a side"),
        (b"16\n16\n", CourseFlags(size=(8, 8)), "Leave out --size"),
        (b"16\n16\n", CourseFlags(start=(1, 1)), "Leave out --start"),
    ],
)
def test_replies_and_flags_that_cannot_be(replies, flags, message):
    with pytest.raises(MicromouseError, match=message):
        ask_course(Link(io.BytesIO(), io.BytesIO(replies)), flags)


def test_nothing_but_commands_goes_to_standard_output(tmp_path):
    (tmp_path / "chatty.py").write_text(
        "import os\n"
        "print('loading')\n"
        "def explore(mouse):\n"
        "    os.write(1, b'exploring\\n')\n"
        "    while mouse.still_in_maze():\n"
        "        mouse.turn_right()\n"
        "        while mouse.wall_ahead():\n"
        "            mouse.turn_left()\n"
        "        mouse.go_forward()\n"
    )
    mms, pipe = HeadlessMms(generate("perfect", 5, 5)), subprocess.PIPE
    command = [*MMS, "--strategy", tmp_path / "chatty.py"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as solver:
        for line in solver.stdout:
            if reply := mms.execute(line.rstrip("\n")):
                print(reply, file=solver.stdin, flush=True)
        log = solver.stderr.read()
    assert solver.returncode == 0
    assert mms.card.best
    assert all(word in log for word in ("loading", "exploring", "solved"))
