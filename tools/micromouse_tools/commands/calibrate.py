"""micromouse calibrate"""

from functools import partial

import click

from micromouse_tools import options
from micromouse_tools.pictures.console import say


@click.command(short_help="Measure a robot's motors, wheels and sensors.")
@options.together(options.port, options.yes)
@click.option(
    "--sensors", is_flag=True,
    help="Measure only the sensors. Do this when you move to a room with other light.",
)  # fmt: skip
def command(port: str | None, yes: bool, sensors: bool) -> None:
    """Measure a robot's motors, wheels and sensors, and store that on its board.

    Put the robot in the middle of the start cell, facing the way out. It spins, backs into the
    walls, and drives one cell out and back.

    The result stays on the board after 'flash' and 'erase'. 'pull --out DIR' saves a copy.

    \b
    Examples:
      micromouse calibrate
      micromouse calibrate --sensors --yes
    """
    from micromouse_tools.bringup import calibration_file, dialogue
    from micromouse_tools.link.board import connect

    with connect(port) as board:
        board.require_firmware()
        board.settings()
        dialogue.warn_of_wheels(yes)
        # In release 1.0, --sensors asked no question. So a script may give no answer.
        ask = partial(dialogue.ask, needs_an_answer=not sensors)
        is_watched, has_tool = not yes, True
        values = board.link.call(
            "micromouse.bringup.commands.calibrate", sensors, is_watched, has_tool,
            listen=dialogue.hear, ask=ask, drives=True,
        )  # fmt: skip
    if values == {}:
        say("Nothing to calibrate: a virtual board without --physics has no wheels or sensors.")
        return
    say(f"\n{calibration_file.tables(values)}")
    say("Calibrated, and stored on the board. Next: micromouse run explore")
