"""Snails: the numbers 1 to N*N wound into a square, as one flat array, top row first."""

from array import array

from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP, left_of, right_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def corner(side: int) -> "array[int]":
    """From the top left, heading right, clockwise and inward."""
    return _wind(side, 0, RIGHT, right_of, _inward_lengths(side), 1, 1)


def countdown(side: int) -> "array[int]":
    """The highest number at the top left, then down and inward to 1."""
    return _wind(side, 0, DOWN, left_of, _inward_lengths(side), side * side, -1)


def centre(side: int, first: int = LEFT, clockwise: bool = False) -> "array[int]":
    """From the middle outward."""
    if side % 2 == 0:
        raise ValueError(f"a table of {side} has no middle square")
    turn = right_of if clockwise else left_of
    return _wind(side, side * side // 2, first, turn, _inward_lengths(side)[::-1], 1, 1)


def _inward_lengths(side: int) -> "list[int]":
    """The moves from turn to turn: for a side of 4 they are 3, 3, 3, 2, 2, 1, 1."""
    return [side - 1] + [length // 2 for length in range(2 * side - 1, 1, -1)]


def _wind(
    side: int,
    square: int,
    heading: int,
    turn: "Callable[[int], int]",
    lengths: "Iterable[int]",
    number: int,
    increment: int,
) -> "array[int]":
    table = array("i", range(side * side))  # only for its length; every square is written
    offsets = {UP: -side, RIGHT: 1, DOWN: side, LEFT: -1}
    table[square] = number
    for length in lengths:
        offset = offsets[heading]
        for _ in range(length):
            square += offset
            number += increment
            table[square] = number
        heading = turn(heading)
    return table
