"""micromouse pull"""

from pathlib import Path

import click

from micromouse_sim.errors import MicromouseError
from micromouse_tools import options
from micromouse_tools.pictures.console import say


@click.command()
@options.together(options.port, options.as_json, options.out, options.pictures)
def command(
    port: str | None, as_json: bool, out: Path | None, svg: Path | None, html: Path | None
) -> None:
    """Fetch the newest run from a board, and draw it.

    After a crash, it names the move and the likely cause. It also lists the board's last runs.

    With --out, it also saves the calibration, and a log and a plot of the run's last seconds.

    \b
    Examples:
      micromouse pull
      micromouse pull --out first-run --html first-run.html
    """
    from micromouse_tools.bringup import extras
    from micromouse_tools.bringup.history_table import history_table
    from micromouse_tools.link.board import connect
    from micromouse_tools.link.session import Refusal
    from micromouse_tools.outputs import keep_apart, present

    keep_apart((), out=out, svg=svg, html=html)
    # Everything is fetched before anything is written, so a pulled cable leaves no half result.
    with connect(port) as board:
        try:
            run = board.newest_run()
        except Refusal as refusal:
            if not (out and (files := extras.fetch_extras(board, None))):
                raise
            extras.write_extras(files, out)
            raise MicromouseError(f"{refusal}\nOnly the calibration is in {out}.") from None
        extras.explain_crash(board, run)
        files = extras.fetch_extras(board, run) if out else {}
        history = "" if as_json else history_table(board)
    if out:
        extras.write_extras(files, out)
        extras.remove_old_log(files, out)
    present(run, None, as_json=as_json, out=out, svg=svg, html=html)
    if history:
        say(f"\n{history}")
