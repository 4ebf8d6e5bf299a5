"""micromouse selftest"""

import click

from micromouse_sim.errors import InputError
from micromouse_tools import options


@click.command(short_help="Try each LED, button, sensor and wheel.")
@options.together(options.port, options.yes)
@click.option("--live", is_flag=True, help="Only show sensors, counts and buttons. Nothing moves.")
@click.option(
    "--seconds", type=click.IntRange(1, 86_400), metavar="N", help="End --live by itself."
)
def command(port: str | None, yes: bool, live: bool, seconds: int | None) -> None:
    """Try each LED, button, sensor and wheel, and name what is dead, swapped or reversed.

    Put the robot in the middle of the start cell, facing the way out: the walls show it what
    its wheels do. With no maze, you are asked instead. With --yes nothing is asked, and what
    only a person can see stays unchecked.

    \b
    Examples:
      micromouse selftest
      micromouse selftest --live
    """
    from micromouse_tools.bringup import dialogue, report
    from micromouse_tools.link.board import connect

    if seconds and not live:
        raise InputError("--seconds says how long --live lasts. Add --live.")
    with connect(port) as board:
        board.require_firmware()
        profile = board.settings().profile
        if live:
            report.show_live(board.link, profile, seconds or 0)
            return
        dialogue.warn_of_wheels(yes)
        findings = board.link.call(
            "micromouse.bringup.commands.selftest", not yes, True,
            listen=dialogue.hear, ask=dialogue.ask, drives=True,
        )  # fmt: skip
        report.show_findings(board.link, findings)
