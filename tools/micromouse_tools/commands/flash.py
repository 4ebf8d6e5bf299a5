"""micromouse flash"""

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

import click

from micromouse_sim.errors import InputError, MicromouseError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_tools import options
from micromouse_tools.pictures.console import rich_console, say
from micromouse_tools.text import printable

if TYPE_CHECKING:
    from micromouse.settings import Settings
    from micromouse_tools.link.board import Board
    from micromouse_tools.link.install import Installation


@click.command()
@options.together(options.port, options.robot, options.strategy, options.route)
@click.option(
    "--course", "maze_name", metavar="MAZE",
    help="Copy the kind, size, start, heading and goal from this maze. The walls are not copied.",
)  # fmt: skip
@options.course
@options.legend
def command(
    port: str | None,
    robot: str,
    strategy: str | None,
    route: str | None,
    maze_name: str | None,
    course_flags: CourseFlags,
    legend: str | None,
) -> None:
    """Put the firmware, a robot and a course on a board.

    A course is the size, the start and the goal of a maze. The default is a classic maze of
    16x16 cells. Saved runs, the calibration and your own files stay on the board.

    \b
    Examples:
      micromouse flash
      micromouse flash --robot kit --size 5x5 --goal exit --pitch 250 --strategy right-hand
    """
    from micromouse_sim.mazes.reader import read_maze
    from micromouse_sim.profiles import check_fit, fit_cautions
    from micromouse_sim.simulate import read_settings
    from micromouse_tools.link import image, wording
    from micromouse_tools.link.board import connect
    from micromouse_tools.link.drivers import for_robot
    from micromouse_tools.link.install import Installation
    from micromouse_tools.link.pins import check_pins

    course = course_flags.course(read_maze(maze_name, legend) if maze_name else None)
    with redirect_stdout(sys.stderr):
        settings = read_settings(course, robot, strategy, route)
    check_fit(settings.profile, course)
    for caution in fit_cautions(settings.profile, course):
        say(printable(caution), err=True)
    choices = image.choices(settings)
    with connect(port) as board:
        board.chip.check_supported()
        check_pins(board, settings.profile)
        board.chip.check_course(settings, compiled=bool(image.compiler()))
        board.check_unhidden()
        say(printable(f"{board.link.port}: {wording.chip(board.chip)}"))
        is_compact = board.chip.needs_compact(settings)
        if is_compact or not image.compiler():
            say(wording.COMPACT if image.compiler() else wording.NO_COMPILER)
        firmware = for_robot(image.firmware(board.chip.architecture, is_compact), settings.profile)
        installation = Installation(board, firmware | choices)
        _install(installation)
        _try_out(board, installation, [path for path in choices if path.endswith(".py")])
        say(printable(f"Flashed {wording.settings(settings)}."))
        _tell_what_stays(board, settings)
        board.link.hard_reset()
    say("Put the robot in the start cell, and then run 'micromouse run explore'.")


def _install(installation: "Installation") -> None:
    from rich.progress import Progress

    from micromouse_tools.link.wording import files

    total = installation.bytes_to_send
    if total:
        say(f"Writing {files(len(installation.changed))} ({total / 1024:.0f} KB).")
    if installation.main_kept_as:
        say(f"The board's main.py is not ours: it is kept as {installation.main_kept_as[1:]}.")
    console = rich_console(err=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Writing", total=total)
        installation.carry_out(lambda sent: progress.advance(task, sent))
    say("Verified every file." if total else "Verified every file: all were up to date.")


def _tell_what_stays(board: "Board", settings: "Settings") -> None:
    from micromouse_tools.link.checks import check_calibration, check_runs, verdict

    for name, check in (("Calibration", check_calibration), ("Saved run", check_runs)):
        _, finding = verdict(check, board, settings)
        say(printable(f"{name}: {finding}"))


def _try_out(board: "Board", installation: "Installation", user_paths: list[str]) -> None:
    """MicroPython lacks much that the laptop's Python has, so only the board can tell."""
    from micromouse.strategies import name_of
    from micromouse_tools.link import image
    from micromouse_tools.link.session import LinkError, Refusal

    try:
        for path in () if image.compiler() else user_paths:
            if traceback := board.link.call("syntax_error", path):
                raise image.uncompilable(name_of(path), str(traceback))
        board.link.call("micromouse.board.check")
    except LinkError:
        raise
    except MicromouseError as error:
        board.link.enter()  # what was tried may have filled the heap
        remedy = "Fix that, and flash again."
        if installation.restore_choices():
            remedy += " The board keeps the robot, course and strategy that it had."
        kind = InputError if isinstance(error, Refusal) else type(error)
        raise kind(f"on the board, {error}\n{remedy}") from None
