"""A wall sensor dies, or the robot crashes, and only the firmware can tell.

Each trial needs a robot and a small maze of its own, so these start their own boards.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from micromouse_sim.mazes.generate import generate
from micromouse_sim.mazes.writer import write_maze
from tests.support.board import VirtualBoard
from tests.support.faults.common import Fault, Trials

ROBOTS = ("gemini", "front", "kit", "encoders")
SENSORS = {
    "gemini": ("left", "front", "right"),
    "front": ("front",),
    "kit": ("front",),
    "plug-ins": ("left", "front", "right"),
}
_PLUG_IN = """
[sensors.{}]
kind = "plug-in"
driver = "mine.py"
x_mm = {}
y_mm = {}
angle_deg = {}
"""
_PROFILES = {
    "encoders": """extends = "kit"
[encoders]
left_pins = [10, 11]
right_pins = [12, 13]
counts_per_turn = 576
""",
    "plug-ins": 'extends = "kit"\nwithout = ["sensors.front"]'
    + _PLUG_IN.format("front", 28, 0, 0)
    + _PLUG_IN.format("left", 45, 40, 90)
    + _PLUG_IN.format("right", 45, -40, -90),
}
_KNOCKS_MS = {"gemini": (900, 1500), "front": (1500, 2500), "kit": (5000, 9000)}  # first, span
_KNOCK_STEP_MS = 370  # out of step with a robot's moves, so that knocks fall all through them
_MOST_KNOCKS = 40  # for one crash: a knock may leave the robot unharmed


def dead_sensor(robot: str, *places: str) -> Fault:
    """It dies after an exploration. Neither a second run nor an exploration may set off."""

    def trials(_: VirtualBoard | None, most: int) -> Trials:
        for place in places[:most]:
            with _explored(robot) as board:
                board.say(f"break dead-{place}-sensor")
                for command in ("shortest", "explore"):
                    result, status = board.tool("run", command), board.status()
                    assert result.returncode == 1, result.stdout
                    assert (status["cell"], status["crash"]) == ([0, 0], "")
                    run = board.pull()
                    assert run["outcome"] == "stopped" and not status["driving"]
                    assert run["message"].startswith(f"the {place} sensor "), run["message"]
            yield

    return trials


def crash(robot: str, command: str) -> Fault:
    """It is knocked askew, a little later each time. Each knock that ends in a crash is a trial."""

    def trials(_: VirtualBoard | None, most: int) -> Trials:
        with _explored(robot) as board:
            first_ms, span_ms = _KNOCKS_MS.get(robot, _KNOCKS_MS["kit"])
            knocks = 0
            for _trial in range(most):
                for _knock in range(_MOST_KNOCKS):
                    knocks += 1
                    board.say(f"knock {first_ms + knocks * _KNOCK_STEP_MS % span_ms}")
                    result, status = board.tool("run", command), board.status()
                    if status["crash"]:
                        break
                assert status["crash"], "no knock has made it crash"
                assert result.returncode == 1 and not status["driving"], status["crash"]
                run = board.pull()
                assert run["outcome"] != "solved" and not run["run"], status["crash"]
                yield

    return trials


@contextmanager
def _explored(robot: str) -> Iterator[VirtualBoard]:
    with tempfile.TemporaryDirectory() as folder:
        maze = Path(folder, "maze.txt")
        maze.write_bytes(write_maze(generate("perfect", 3, 3, 0, way_out=True)))
        pitch_mm = 180 if robot in ("gemini", "front") else 250
        if robot in _PROFILES:
            Path(folder, "mine.py").write_text("class Sensor: ...\n")
            Path(folder, "mine.toml").write_text(_PROFILES[robot])
            robot = f"{folder}/mine.toml"
        flags = "--robot", robot, "--pitch", pitch_mm, "--goal", "exit"
        with VirtualBoard(maze, "--physics", *flags) as board:
            board.flash("--course", maze, "--strategy", "right-hand", *flags)
            board.ok("run", "explore")
            yield board
