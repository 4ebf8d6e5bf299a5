"""micromouse snail"""

import sys

import click

from micromouse.maze import snail
from micromouse.maze.directions import LEFT
from micromouse_sim.errors import InputError
from micromouse_tools import options

MAX_SIDE = 2000
KINDS = ("corner", "centre", "center", "countdown")


# Unknown options pass as arguments so that a negative N gets the message about its range.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("side", metavar="N", type=int)
@click.option(
    "--kind", type=click.Choice(KINDS), default="corner",
    help="Choose the kind of spiral. The default is corner.",
)  # fmt: skip
@click.option(
    "--first", type=options.parse_direction, metavar="DIRECTION",
    help="With --kind centre, take the first step up, right, down or left (the default).",
)  # fmt: skip
@click.option("--clockwise", is_flag=True, help="With --kind centre, go round clockwise.")
@click.option(
    "--find", type=int, metavar="K",
    help="Also print the row and the column of the number K. Both are counted from 1.",
)  # fmt: skip
def command(side: int, kind: str, first: int | None, clockwise: bool, find: int | None) -> None:
    """Print the numbers 1 to N*N as a square spiral.

    \b
    corner     It goes inward from the top left.
    centre     It goes outward from the middle.
    countdown  It goes inward from N*N to 1.

    \b
    Examples:
      micromouse snail 5 --kind centre --first up --clockwise
      micromouse snail 7 --kind countdown --find 35
    """
    if not 1 <= side <= MAX_SIDE:
        raise InputError(f"N is 1 to {MAX_SIDE}, not {side}.")
    if find is not None and not 1 <= find <= side * side:
        raise InputError(f"{find} is not in the table. Give --find 1 to {side * side}.")
    if kind in ("centre", "center"):
        try:
            table = snail.centre(side, first or LEFT, clockwise)
        except ValueError as error:
            raise InputError(f"{error}. --kind {kind} needs an odd N.") from error
    elif first or clockwise:
        raise InputError("--first and --clockwise are only for a centre snail. Add --kind centre.")
    else:
        table = snail.corner(side) if kind == "corner" else snail.countdown(side)
    for begin in range(0, len(table), side):
        sys.stdout.write(" ".join(map(str, table[begin : begin + side])) + "\n")
    if find is not None:
        row, column = divmod(table.index(find), side)
        print(row + 1, column + 1)
