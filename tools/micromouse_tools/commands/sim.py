"""micromouse sim"""

import io
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from micromouse.errors import SOLVED
from micromouse_sim.effects import Effects
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.maze import cautions
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.profiles import fit_cautions
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, seeded, simulate
from micromouse_sim.user_firmware.folder import list_files
from micromouse_sim.user_firmware.job import Job
from micromouse_sim.user_firmware.simulate import simulate_firmware
from micromouse_tools import options
from micromouse_tools.outputs import keep_apart, present
from micromouse_tools.pictures.console import say
from micromouse_tools.pictures.progress import mission_progress
from micromouse_tools.text import printable


@click.command()
@click.argument("maze_name", metavar="[MAZE]", required=False)
@options.together(options.strategy, options.route, options.robot, options.speed)
@options.course
@options.legend
@options.together(options.physics, options.calibrate, options.effects)
@options.together(options.seed, options.misread)
@options.firmware
@click.option(
    "--micropython", is_flag=True,
    help="Run under real MicroPython, with about the memory and the stack of a Pico.",
)  # fmt: skip
@click.option(
    "--trace", type=options.FILE,
    help="With --physics, save the robot's true position and heading in this CSV file.",
)  # fmt: skip
@click.option("--watch", is_flag=True, help="Replay the run in the terminal.")
@options.together(options.as_json, options.out, options.pictures)
def command(
    maze_name: str | None,
    strategy: str | None,
    route: str | None,
    robot: str,
    speed: str,
    course_flags: CourseFlags,
    legend: str | None,
    physics: bool,
    calibrate: bool,
    effects: Effects,
    seed: int,
    misread: float,
    job: Job | None,
    micropython: bool,
    trace: Path | None,
    watch: bool,
    as_json: bool,
    out: Path | None,
    svg: Path | None,
    html: Path | None,
) -> int:
    """Run the firmware in a simulated maze.

    The robot explores the maze. If it solves the maze, it then drives from the start to the goal
    on the route that it found. That is the second run.

    MAZE is a file, or a built-in maze: demo (the default), contest, cardboard or floor.

    \b
    Examples:
      micromouse sim --watch
      micromouse sim contest --physics --route fastest --speed fast --html run.html
      micromouse sim --physics --calibrate --effect grip_g=0.4
      micromouse sim maze.txt --firmware my_robot/ --robot my_robot.toml --press left@1
    """
    if trace and not (physics or job):
        raise InputError("--trace writes the pose of a robot on wheels. Add --physics.")
    if micropython and not job and (trace or calibrate):
        raise InputError("--trace and --calibrate do not go with --micropython. Leave one out.")
    sources = (maze_name, strategy, robot, *(list_files(job.folder) if job else ()))
    keep_apart(sources, out=out, trace=trace, svg=svg, html=html)
    maze = read_maze(maze_name, legend)
    course = course_flags.course(maze)
    if job:
        run = simulate_firmware(job, maze, course, robot, seed, effects, _echo)
    elif micropython:
        from micromouse_tools.on_micropython import simulate_on_micropython

        with redirect_stdout(io.StringIO()):  # the board loads the strategy again, and prints
            settings = read_settings(course, robot, strategy, route)
        scenario = Scenario(maze, settings, speed, physics, seed, misread, calibrate, effects)
        run = simulate_on_micropython(scenario, _echo)
    else:
        # What a user's strategy prints must not spoil the JSON.
        with redirect_stdout(sys.stderr), seeded(seed), mission_progress() as listen:
            settings = read_settings(course, robot, strategy, route)
            scenario = Scenario(maze, settings, speed, physics, seed, misread, calibrate, effects)
            run = simulate(scenario, listen=listen)
        for caution in fit_cautions(settings.profile, course) if physics else ():
            say(printable(caution), err=True)
    for caution in cautions(maze, course):
        say(f"{printable(maze.name)}: {caution}", err=True)
    if trace:
        from micromouse_sim.physics.trace import write_trace

        write_trace(run, trace)
    present(run, maze, as_json=as_json, out=out, svg=svg, html=html, watch=watch)
    return 0 if run.outcome == SOLVED else 1


def _echo(lines: list[str]) -> None:
    say("\n".join(printable(line.expandtabs()) for line in lines), err=True)
