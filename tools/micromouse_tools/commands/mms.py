"""micromouse mms"""

import os

import click

from micromouse.errors import SOLVED
from micromouse.maze.course import Course
from micromouse.run import Run
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mms.link import standard_link
from micromouse_sim.mms.solver import ask_course, solve
from micromouse_sim.simulate import read_settings
from micromouse_tools import options
from micromouse_tools.pictures import summary
from micromouse_tools.text import printable


@click.command()
@options.together(options.strategy, options.route, options.robot)
@options.course
def command(strategy: str | None, route: str | None, robot: str, course_flags: CourseFlags) -> int:
    """Solve the maze in mms, which is another maze simulator.

    In mms, add an algorithm, and enter this command as its run command. It talks to mms on
    standard input and output. Its messages go to standard error.

    \b
    Example, with no window:
      micromouse bench contest --program "micromouse mms --route fastest"
    """
    os.environ["PYTHONBREAKPOINT"] = "0"  # nobody could type to a debugger
    with standard_link() as link:
        # A bad profile or strategy is refused before anything is sent to mms.
        settings = read_settings(Course(), robot, strategy, route)
        settings.course = ask_course(link, course_flags)
        run = solve(link, settings)
    for line in (*summary.warnings(run), *summary.traceback(run), _report(run)):
        click.echo(printable(line), err=True)
    return 0 if run.outcome == SOLVED else 1


def _report(run: Run) -> str:
    if run.outcome != SOLVED:
        return f"{run.outcome}: {run.message}"
    proof = ", proved shortest" if run.proved else ""
    return (
        f"solved: explored in {run.explore['moves']} moves and {run.explore['turns']} turns, "
        f"then drove a route of {len(run.route) - 1} moves{proof}"
    )
