"""What `selftest` prints."""

import json
from contextlib import suppress
from typing import Any

import click

from micromouse.robots.capabilities import REFLECTIVE, sensor_names
from micromouse.selftest.findings import FAILED, OK, UNCHECKED, WARNING
from micromouse_sim.errors import MicromouseError
from micromouse_sim.profiles import Profile
from micromouse_tools.link.session import Interrupted, Link
from micromouse_tools.pictures.console import is_terminal, say
from micromouse_tools.text import printable

MARKS = {OK: "ok", WARNING: "WARN", FAILED: "FAIL", UNCHECKED: "-"}
PRESSED = ("none", "left", "right", "both")
COLUMN = 13  # characters


def show_findings(link: Link, findings: Any) -> None:
    """Raises if a part has failed."""
    try:
        rows = [
            (MARKS[verdict], printable(part), printable(text)) for part, verdict, text in findings
        ]
        width = max(len(part) for _, part, _ in rows)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise link.garbled() from None
    for mark, part, text in rows:
        say(f"{mark:<6}{part:<{width}}  {text}")
    failed = [f"{part} {_first_word(text)}" for mark, part, text in rows if mark == MARKS[FAILED]]
    if failed:
        raise MicromouseError(f"{', '.join(failed)}. The lines above say what to do.")
    marks = [mark for mark, _, _ in rows]
    counts = (
        (marks.count(MARKS[WARNING]), "with a warning"),
        (marks.count(MARKS[UNCHECKED]), "unchecked"),
    )
    say("; ".join(["No fault found", *(f"{n} {words}" for n, words in counts if n)]) + ".")


def show_live(link: Link, profile: Profile, seconds: int) -> None:
    """In a terminal one line that changes, and elsewhere a line for each reading."""
    kinds = {name: sensor["kind"] for name, sensor in profile["sensors"].items()}
    titles = [name + " mm" * (kinds[name] != REFLECTIVE) for name in sensor_names(profile)]
    titles += ["left count", "right count"] * ("encoders" in profile)
    titles += ["battery mV"] * ("battery" in profile) + ["gyro deg/s"] * ("gyro" in profile)
    titles.append("buttons")

    def show(event: str, text: str) -> None:
        if event != "reading":
            return
        try:
            *numbers, buttons = json.loads(text)
            cells = [*map(int, numbers), PRESSED[buttons]]
        except (ValueError, TypeError, IndexError, OverflowError, RecursionError):
            raise link.garbled() from None
        click.echo(_row(cells) + ("\r" if is_terminal() else "\n"), nl=False)

    say("Move a wall, turn a wheel or press a button. Ctrl-C ends this.")
    say(_row(titles))
    with suppress(Interrupted):
        link.call("micromouse.bringup.commands.show_readings", seconds, listen=show)
    if is_terminal():
        click.echo()


def _row(cells: list[Any]) -> str:
    return "".join(f"{cell:>{COLUMN}}" for cell in cells)


def _first_word(text: str) -> str:
    return text.partition(" ")[0].rstrip(".,:")
