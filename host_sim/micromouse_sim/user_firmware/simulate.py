"""The one call that runs a user's firmware."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from micromouse.maze.course import Course
from micromouse.run import Run
from micromouse_sim.effects import Effects, check_effects
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.packages import require_physics
from micromouse_sim.profiles import read_profile
from micromouse_sim.user_firmware.job import Job
from micromouse_sim.user_firmware.output import Output

_LEAST_US = 20_000  # a replay needs two rows of the trace


def check_firmware(job: Job, robot: str, effects: Effects) -> Path:
    """Refuse what is wrong in any maze. Gives the MicroPython that is to run it."""
    from micromouse_sim.board.interpreter import find_micropython
    from micromouse_sim.user_firmware.folder import list_files

    list_files(job.folder)
    job.check(read_profile(robot, for_any_firmware=True))
    check_effects(effects)
    require_physics()
    return find_micropython()


def simulate_firmware(
    job: Job,
    maze: Maze,
    course: Course,
    robot: str,
    seed: int,
    effects: Effects,
    echo: Callable[[list[str]], None] = lambda lines: None,
) -> Run:
    """`echo` is given the lines that the program prints, and the warnings, as they come."""
    micropython = check_firmware(job, robot, effects)

    # These need POSIX, and Numba is slow to import.
    from micromouse_sim.board.body import Setup
    from micromouse_sim.physics.trace import duties, whole_telemetry
    from micromouse_sim.user_firmware.advice import last_warnings
    from micromouse_sim.user_firmware.body import ScriptedBody
    from micromouse_sim.user_firmware.folder import stage
    from micromouse_sim.user_firmware.result import run_of
    from micromouse_sim.user_firmware.runner import Runner

    profile = read_profile(robot, for_any_firmware=True)
    body = ScriptedBody(Setup(maze, course, True, profile), job, seed, effects)
    output = Output(echo)
    runner = Runner(micropython, body, job.seconds, output, lambda text: echo([f"Warning: {text}"]))
    if not profile["chip"].startswith("rp2"):
        runner.warn(
            f"the simulator's `machine` module is that of an rp2 chip. A real {profile['chip']}"
            " may behave differently."
        )
    with tempfile.TemporaryDirectory() as staged:
        for warning in stage(job.folder, Path(staged)):
            runner.warn(warning)
        runner.run(Path(staged))
    for warning in last_warnings(runner, body, job):
        runner.warn(warning)
    body.stand(_LEAST_US - body.plant.now_us)
    run = run_of(body.plant, maze, runner.ending)
    run.strategy, run.robot = job.name, profile["name"]
    run.telemetry = whole_telemetry(body.plant) | {
        "duties": duties(body.plant),
        "printed": output.lines(),
        "warnings": runner.warnings,
    }
    return run
