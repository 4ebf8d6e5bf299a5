"""Directions are one bit each, so a turn is a shift and a set of directions is a nibble."""

UP = 1
RIGHT = 2
DOWN = 4
LEFT = 8

DIRECTIONS = (UP, RIGHT, DOWN, LEFT)
ALL = UP | RIGHT | DOWN | LEFT
COUNT = bytes(bin(directions).count("1") for directions in range(16))  # how many are in a set
NAMES = {UP: "up", RIGHT: "right", DOWN: "down", LEFT: "left"}
BY_NAME = {
    "up": UP, "right": RIGHT, "down": DOWN, "left": LEFT,
    "north": UP, "east": RIGHT, "south": DOWN, "west": LEFT,
}  # fmt: skip


def right_of(direction: int) -> int:
    return UP if direction == LEFT else direction << 1


def left_of(direction: int) -> int:
    return (direction >> 1) or LEFT


def opposite(direction: int) -> int:
    return ((direction << 2) | (direction >> 2)) & ALL


def first_of(directions: int) -> int:
    """Of a set, clockwise from UP: its lowest bit."""
    return directions & -directions


def turned_left(direction: int, quarters: int) -> int:
    """A negative number of quarter turns is to the right."""
    return (((direction << 4) | direction) >> (quarters & 3)) & ALL


def quarter_turns(heading: int, direction: int) -> int:
    """The shortest turn from `heading` to `direction`: 0, 1 (right), -1 (left) or 2."""
    if direction == heading:
        return 0
    if direction == right_of(heading):
        return 1
    return -1 if direction == left_of(heading) else 2
