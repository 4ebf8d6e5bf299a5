"""micromouse run"""

import sys
from typing import TYPE_CHECKING

import click

from micromouse.errors import SOLVED
from micromouse_sim.errors import InputError, MicromouseError
from micromouse_tools import options
from micromouse_tools.pictures.console import is_terminal, say
from micromouse_tools.text import printable

if TYPE_CHECKING:
    from micromouse.settings import Profile


@click.command()
@click.argument("job", type=click.Choice(["explore", "shortest"]))
@options.together(options.port, options.speed)
@click.option("--resume", is_flag=True, help="Continue to explore with the saved map.")
@click.option(
    "--detach", is_flag=True,
    help="Only prepare the run. Then you unplug the robot, and start it by hand.",
)  # fmt: skip
def command(job: str, port: str | None, speed: str, resume: bool, detach: bool) -> int:
    """Drive the robot, and wait until the run has ended.

    'explore' learns the maze. 'shortest' drives to the goal, with the map of the newest solved
    run. It takes the kind of route that you chose with 'flash --route'.

    Ctrl-C stops the robot. The robot then saves the run so far.

    \b
    Examples:
      micromouse run explore
      micromouse run shortest --speed fast --detach
    """
    from micromouse_sim.simulate import check_speed
    from micromouse_tools.bringup.extras import explain_crash
    from micromouse_tools.link.board import connect
    from micromouse_tools.outputs import present

    if resume and job != "explore":
        raise InputError("--resume continues an exploration. Leave it out, or run explore.")
    with connect(port) as board:
        board.require_firmware()
        settings = board.settings()
        check_speed(settings, speed)
        if detach:
            board.link.call("micromouse.board.arm", job, speed, resume, until="armed")
            say(_how_to_start(job, settings.profile))
            return 0
        say("The wheels will move. Ctrl-C stops them, and keeps the run so far for 'pull'.")
        pulse = True  # the link acknowledges what it reads: see micromouse.app.console
        arguments = (speed, resume, pulse) if job == "explore" else (speed, pulse)
        with _LiveOutput() as output:
            function = f"micromouse.board.{job}"
            board.link.call(function, *arguments, listen=output.hear, drives=True)
        try:
            run = board.newest_run()
            explain_crash(board, run)
        except MicromouseError as error:
            raise MicromouseError(f"the run has ended, but: {error}") from None
    present(run, None)
    return 0 if run.outcome == SOLVED else 1


def _how_to_start(job: str, profile: "Profile") -> str:
    has_buttons = any(key.endswith("_pin") for key in profile.get("buttons", ()))
    sign = "press a button" if has_buttons else "hold a hand close to its front sensor"
    return (
        f"Armed for {job}. Leave its battery on, unplug it and put it in the start cell.\n"
        f"Then {sign}. The wheels will move one second after you take your hand away."
    )


class _LiveOutput:
    """Passes on what a strategy prints and, in a terminal, counts the robot's moves."""

    def __init__(self) -> None:
        self._shown = ""

    def __enter__(self) -> "_LiveOutput":
        return self

    def __exit__(self, *error: object) -> None:
        self._show("")

    def hear(self, event: str, text: str) -> None:
        if event == "step":
            self._show(printable(f"Move {text}"))
        elif event == "run":
            self._show("Driving the route")
        elif event not in ("explore", "goal", "rest", "stopping", "end", "outcome"):
            self._show("")
            say(printable(f"[{event}] {text}" if event else text))

    def _show(self, text: str) -> None:
        if is_terminal(err=True):
            sys.stderr.write(f"\r{' ' * len(self._shown)}\r{text}")
            sys.stderr.flush()
            self._shown = text
