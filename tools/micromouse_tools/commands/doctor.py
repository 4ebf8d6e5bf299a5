"""micromouse doctor"""

import click

from micromouse_sim.errors import MicromouseError
from micromouse_tools import options
from micromouse_tools.pictures.console import say
from micromouse_tools.text import printable

INDENT = 19  # the column in which the findings begin


@click.command()
@options.port
@click.option(
    "--yes", is_flag=True, expose_value=False, hidden=True,
    help="This does nothing. It is accepted because erase, selftest and calibrate accept it.",
)  # fmt: skip
def command(port: str | None) -> None:
    """Check the laptop and the board, without moving anything.

    \b
    Example:
      micromouse doctor
    """
    from micromouse_tools.link.checks import examine

    failed = []
    for name, passed, finding in examine(port):
        lines = ("\n" + " " * INDENT).join(map(printable, finding.split("\n")))
        say(f"{'ok' if passed else 'FAIL':<6}{name}".ljust(INDENT) + lines)
        if not passed:
            failed.append(name)
    if failed:
        raise MicromouseError(f"failed: {', '.join(failed)}. The lines above say what to do.")
    say("All is well.")
