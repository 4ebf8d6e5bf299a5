"""micromouse selftest"""

import click

from micromouse_sim.errors import InputError
from micromouse_tools import options


@click.command(short_help="Test each LED, button, sensor and wheel.")
@options.together(options.port, options.yes)
@click.option(
    "--live", is_flag=True,
    help="Only show the readings of the sensors, encoders and buttons. Nothing moves.",
)  # fmt: skip
@click.option(
    "--seconds", type=click.IntRange(1, 86_400), metavar="N",
    help="With --live, stop after this many seconds.",
)  # fmt: skip
def command(port: str | None, yes: bool, live: bool, seconds: int | None) -> None:
    """Test each LED, button, sensor and wheel, and name what is dead, swapped or reversed.

    Put the robot in the middle of the start cell, facing the way out. It uses the walls to see
    how its wheels move. If you have no maze, it asks you what you see.

    With --yes it asks nothing, so it cannot check the things that only a person can see.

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
        is_watched, has_tool = not yes, True
        findings = board.link.call(
            "micromouse.bringup.commands.selftest", is_watched, has_tool,
            listen=dialogue.hear, ask=dialogue.ask, drives=True,
        )  # fmt: skip
        report.show_findings(board.link, findings)
