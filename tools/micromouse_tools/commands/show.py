"""`micromouse show`: draw a maze, or a run that was saved."""

from pathlib import Path

import click

from micromouse_sim.errors import InputError
from micromouse_sim.mazes.maze import reading_remarks
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.run_files import FOLDER_FILES, is_run_file, read_run
from micromouse_tools import options
from micromouse_tools.outputs import keep_apart, present, present_maze
from micromouse_tools.pictures.console import say
from micromouse_tools.text import printable


@click.command()
@click.argument("subject", metavar="MAZE|RUN")
@click.option("--watch", is_flag=True, help="Replay the run in the terminal.")
@options.together(options.legend, options.pictures)
def command(
    subject: str, watch: bool, legend: str | None, svg: Path | None, html: Path | None
) -> None:
    """Draw a maze, or a saved run.

    MAZE is a file, or the name of a built-in maze. RUN is a run.json, or the folder that
    'sim --out' or 'pull --out' wrote.

    \b
    Examples:
      micromouse show contest --svg contest.svg
      micromouse show my-run --html replay.html
    """
    keep_apart((subject, *(Path(subject, name) for name in FOLDER_FILES)), svg=svg, html=html)
    if is_run_file(subject):
        present(read_run(subject), None, svg=svg, html=html, watch=watch)
    elif watch:
        raise InputError(f"{subject} is not a run. To watch a run in a maze, use 'sim --watch'.")
    else:
        maze = read_maze(subject, legend)
        present_maze(maze, svg=svg, html=html)
        for remark in reading_remarks(maze, maze.course()):
            say(f"{printable(subject)}: {remark}", err=True)
