"""micromouse erase"""

import sys

import click

from micromouse_sim.errors import InputError, MicromouseError
from micromouse_tools import options


@click.command()
@options.port
@click.option("--yes", is_flag=True, help="Erase without asking first.")
def command(port: str | None, yes: bool) -> None:
    """Erase a board's saved runs and its map of the maze.

    The firmware, the settings, the calibration and your own files stay.

    \b
    Example:
      micromouse erase --yes
    """
    from micromouse.storage import saved
    from micromouse_tools.link.board import connect

    with connect(port) as board:
        board.require_firmware()
        has_runs = bool(board.files.sizes(saved.RUNS_FOLDER))
        if has_runs and not yes:
            _confirm()
        board.link.call("micromouse.board.erase")
    click.echo("Erased the saved runs." if has_runs else "Nothing to erase: no run is saved.")


def _confirm() -> None:
    click.echo("Erase the saved runs and the map? [y/N] ", nl=False, err=True)
    answer = sys.stdin.readline()
    if not answer:
        click.echo(err=True)
        raise InputError("nothing was erased, because nobody answered. Add --yes.")
    if answer.strip().lower() not in ("y", "yes"):
        raise MicromouseError("nothing was erased.")
