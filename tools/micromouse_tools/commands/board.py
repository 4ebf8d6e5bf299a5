"""`micromouse board`: a virtual board."""

from pathlib import Path

import click

from micromouse_sim.effects import Effects
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_tools import options


@click.command("board", short_help="Start a virtual board, to practise without hardware.")
@click.argument("maze_name", metavar="[MAZE]", required=False)
@click.option("--storage", type=options.FILE, help="Keep the board's flash memory in this file.")
@click.option(
    "--robot", metavar="ROBOT",
    help="Put the board in this robot. Without this, it is in the robot that you flash.",
)  # fmt: skip
@options.together(options.physics, options.effects, options.seed)
@click.option("--uncalibrated", is_flag=True, help="With --physics, simulate a newly built robot.")
@click.option(
    "--break", "faults", multiple=True, metavar="FAULT",
    help="With --physics, give the robot a fault, such as dead-left-motor or swapped-encoders."
    " You can repeat this option.",
)  # fmt: skip
@options.course
@options.legend
def command(
    maze_name: str | None,
    storage: Path | None,
    robot: str | None,
    physics: bool,
    effects: Effects,
    seed: int,
    uncalibrated: bool,
    faults: tuple[str, ...],
    course_flags: CourseFlags,
    legend: str | None,
) -> None:
    """Start a virtual board. It runs real MicroPython, and drives a simulated robot in MAZE.

    The first line that it prints is its serial port. In another terminal, give that port to
    other commands with --port. Ctrl-C stops the board.

    Type 'press left' or 'press right' to press a button. Type 'help' to list all that you can
    type.

    \b
    Examples:
      micromouse board --storage pico.flash
      micromouse board contest --physics --uncalibrated --seed 3 --break dead-left-sensor
    """
    from micromouse_sim.board.body import Body, Setup
    from micromouse_sim.board.grid_body import GridBody
    from micromouse_sim.board.interpreter import find_micropython
    from micromouse_sim.mazes.reader import read_maze
    from micromouse_sim.packages import require_physics
    from micromouse_sim.profiles import read_profile

    if (uncalibrated or faults or effects) and not physics:
        flag = "--uncalibrated" if uncalibrated else "--break" if faults else "--effect"
        raise InputError(f"{flag} is for a robot on wheels. Add --physics.")
    if physics:
        require_physics()
    maze = read_maze(maze_name, legend)
    start_is_fixed = (course_flags.start, course_flags.heading) != (None, None)
    profile = read_profile(robot, for_any_firmware=physics) if robot else None
    setup = Setup(maze, course_flags.course(maze), start_is_fixed, profile)
    micropython = find_micropython()
    body: Body
    if physics:
        from micromouse_sim.board.physics_body import PhysicsBody  # Numba is slow to import
        from micromouse_sim.physics.tolerances import CALIBRATED, UNCALIBRATED

        tolerances = UNCALIBRATED if uncalibrated else CALIBRATED
        body = PhysicsBody(setup, seed, tolerances, faults, effects)
    else:
        body = GridBody(setup)

    from micromouse_sim.board.serve import serve  # needs POSIX

    serve(micropython, storage, body)
