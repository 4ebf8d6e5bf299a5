"""Show a board's remarks and questions to the user, and read the answers."""

import sys

import click

from micromouse_sim.errors import InputError
from micromouse_tools.pictures.console import say
from micromouse_tools.text import printable

PLACE = "Put the robot in the middle of the start cell, facing the way out"
_LONGEST_ANSWER = 80  # characters


def warn_of_wheels(yes: bool) -> None:
    say("The wheels will move. Ctrl-C stops them.")
    if not yes:
        ask(f"{PLACE}, and press Enter.", "")


def ask(question: str, default: str, needs_an_answer: bool = True) -> str:
    prompt = f"{question} [{default}] " if default else f"{question} "
    click.echo(printable(prompt).encode("ascii", "backslashreplace").decode(), nl=False)
    answer = sys.stdin.readline()
    if not (answer and sys.stdin.isatty()):
        click.echo()
    if not answer and needs_an_answer:
        raise InputError("nobody answered. Add --yes to take the default answers.")
    return answer.strip()[:_LONGEST_ANSWER] or default


def hear(event: str, text: str) -> None:
    say(printable(text if event in ("say", "") else f"[{event}] {text}"))
