"""A route as mms drives it: straight segments, with turns on the spot between them."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from micromouse_sim.mms.compass import HALF_STEPS


class Segment(NamedTuple):
    heading: int
    half_steps: int


def segments_of(cells: Sequence[tuple[int, int]], diagonals: bool) -> list[Segment]:
    """From the centre of the first cell to the centre of the last.

    With `diagonals`, a zigzag is driven from edge to edge. A lone corner is not cut, since that
    takes two turns for one.
    """
    ways = [HALF_STEPS.index((x - x0, y - y0)) for (x0, y0), (x, y) in pairwise(cells)]
    bends = [0, *(_eighths(way_in, way_out) for way_in, way_out in pairwise(ways)), 0]
    headings = ways[:1]
    for step, (way_in, way_out) in enumerate(pairwise(ways), start=1):
        bend = bends[step]
        if diagonals and abs(bend) == 2 and -bend in (bends[step - 1], bends[step + 1]):
            headings.append((way_in + bend // 2) % 8)
        else:
            headings += (way_in, way_out)
    headings += ways[-1:]
    return [Segment(heading, len(list(same))) for heading, same in groupby(headings)]


def turn_commands(heading: int, wanted: int) -> list[str]:
    eighths = _eighths(heading, wanted)
    turn = "turnRight" if eighths > 0 else "turnLeft"
    quarters, odd_eighth = divmod(abs(eighths), 2)
    return [turn] * quarters + [f"{turn}45"] * odd_eighth


def move_command(half_steps: int) -> str:
    """In whole cells where it can be: mms before 1.2.0 has no half steps."""
    if half_steps % 2:
        return f"moveForwardHalf {half_steps}"
    return "moveForward" if half_steps == 2 else f"moveForward {half_steps // 2}"


def _eighths(heading: int, wanted: int) -> int:
    """The shortest turn, from -3 to 4; clockwise is positive."""
    return (wanted - heading + 3) % 8 - 3
