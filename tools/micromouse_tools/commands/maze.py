"""micromouse maze: check, diff, convert and generate."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from micromouse.maze.course import BLOCKS
from micromouse_sim import run_files
from micromouse_sim.errors import InputError
from micromouse_sim.files import is_same_file, write_whole
from micromouse_sim.mazes import generate as generator
from micromouse_sim.mazes import writer
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.diff import Comparison
from micromouse_sim.mazes.maze import Maze, Point, maze_of_map
from micromouse_sim.mazes.reader import WallsDisagree, read_maze
from micromouse_tools import options
from micromouse_tools.pictures.console import say
from micromouse_tools.text import count, printable

FORM_BY_SUFFIX = {".num": "num", ".maz": "maz", ".c": "c", ".h": "c", ".maze": "drawing"}
WIDEST_DRAWN = 32  # cells; a wider drawing wraps in any terminal
MOST_FAULTS_LISTED = 50


@click.group()
def command() -> None:
    """Check, compare, convert and generate mazes.

    To name a maze, give a file or the name of a built-in maze. You can also give a run.json,
    which stands for the map that the robot made.

    \b
    Example:
      micromouse maze check contest
    """


@command.command()
@click.argument("source", metavar="MAZE")
@options.course
@options.legend
def check(source: str, course_flags: CourseFlags, legend: str | None) -> int:
    """Find what is wrong with a maze.

    These are faults, and give exit status 1: a gap in the outer wall, two cells that disagree
    about the wall between them, and a goal that cannot be reached.

    It also prints remarks on the contest rules and on wall followers. Remarks are not faults.

    \b
    Example:
      micromouse maze check cardboard --goal exit
    """
    from micromouse_sim.maze_check import check as check_maze

    if run_files.is_run_file(source):
        walls = run_files.read_run(source).walls
        maze, driven = maze_of_map(walls, source), walls.course
        course_flags = replace(course_flags, heading=course_flags.heading or driven.heading)
        if course_flags.goals is None:
            course_flags = replace(course_flags, goals=tuple(map(driven.xy, driven.goals)))
    else:
        try:
            maze = read_maze(source, legend)
        except WallsDisagree as error:
            maze = error.maze
    found = check_maze(maze, course_flags.course(maze))
    say(f"{printable(source)}: {_size(maze)}, {_counted(len(found.faults), 'fault')}")
    for fault in found.faults[:MOST_FAULTS_LISTED]:
        say(f"fault: {fault}")
    if len(found.faults) > MOST_FAULTS_LISTED:
        say(f"and {len(found.faults) - MOST_FAULTS_LISTED} more")
    for remark in found.remarks:
        say(f"remark: {remark}")
    return 1 if found.faults else 0


@command.command()
@click.argument("a")
@click.argument("b")
@options.legend
def diff(a: str, b: str, legend: str | None) -> int:
    """Show the walls in which two mazes differ.

    A wall that is unknown in one maze is not compared. The exit status is 1 if the mazes differ.

    \b
    Example:
      micromouse maze diff out/run.json contest
    """
    comparison = Comparison(_read(a, legend), _read(b, legend))
    a, b = printable(a), printable(b)
    if not comparison.same_size:
        say(f"They differ in size: {a} is {_size(comparison.a)}, {b} is {_size(comparison.b)}.")
        return 1
    differences = comparison.differences
    if differences:
        say(f"A is {a}\nB is {b}")
        if comparison.a.width <= WIDEST_DRAWN:
            say(comparison.drawing())
        say("\n".join(f"only {d.owner} has a wall {comparison.place(d)}" for d in differences))
    unknown = f"; {comparison.unknown} unknown, and not compared" if comparison.unknown else ""
    say(f"{_counted(len(differences), 'difference')}{unknown}")
    return 1 if differences else 0


@command.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=options.FILE)
@click.option(
    "--to", "form", type=click.Choice(writer.FORMS),
    help="Choose the format. Without this, the ending of OUT decides (.num, .maz or .c). With"
    " another ending, the kind of maze decides.",
)  # fmt: skip
@options.legend
def convert(source: str, target: Path, form: str | None, legend: str | None) -> None:
    """Write a maze in another format.

    It tells you if the new format loses anything, such as the goal. To print the maze, give -
    as OUT.

    \b
    Example:
      micromouse maze convert contest contest.num
    """
    maze = _read(source, legend)
    reads = (Path(source), Path(source, run_files.RUN_FILE))
    if any(path.is_file() and is_same_file(path, target) for path in reads):
        raise InputError(f"{target} would be written over itself. Give OUT another name.")
    form = form or FORM_BY_SUFFIX.get(target.suffix.lower(), writer.own_form(maze))
    data = writer.write_maze(maze, form)
    if str(target) == "-":
        sys.stdout.buffer.write(data)
    else:
        write_whole(target, data)
        say(f"Wrote {printable(str(target))} ({form}).")
    for loss in writer.losses(maze, form):
        click.echo(loss, err=True)


@command.command()
@click.option(
    "--kind", type=click.Choice(generator.KINDS), default="perfect",
    help="Choose the kind of maze. The default is perfect.",
)  # fmt: skip
@click.option(
    "--size", type=options.parse_size, metavar="WxH",
    help="Set the width and the height. The default is 16x16, or 19x19 for a block grid.",
)  # fmt: skip
@options.seed
@click.option(
    "--exit", "way_out", is_flag=True, help="Leave a gap in the outer wall, for --goal exit."
)
def generate(kind: str, size: Point | None, seed: int, way_out: bool) -> None:
    """Make a maze, and print it. The same seed gives the same maze.

    \b
    perfect  There is exactly one path between any two cells.
    looped   There are several paths.
    contest  It follows the contest rules. A wall follower cannot solve it.
    block    It is a perfect maze on a block grid, with a way out.
    snail    One corridor winds to the middle.

    \b
    Example:
      micromouse maze generate --kind contest --seed 7 > practice.txt
    """
    size = size or ((19, 19) if kind == "block" else (16, 16))
    sys.stdout.buffer.write(writer.write_maze(generator.generate(kind, *size, seed, way_out)))


def _read(source: str, legend: str | None) -> Maze:
    if run_files.is_run_file(source):
        return maze_of_map(run_files.read_run(source).walls, source)
    return read_maze(source, legend)


def _size(maze: Maze) -> str:
    return f"{maze.width}x{maze.height} {'squares' if maze.kind == BLOCKS else 'cells'}"


def _counted(number: int, noun: str) -> str:
    return count(number, noun) if number else f"no {noun}s"
