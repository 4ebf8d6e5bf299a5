"""A mission's largest arrays, which a board takes once and lends to one run after another.

MicroPython never moves an object, so after a run the free heap is in pieces that are too small
for them. Where nothing has been reserved, as in the simulator, each `borrow` makes a new array.
"""

from array import array

from micromouse.kernels.maze import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Buffer = tuple[str, str]

# Each is a name and a typecode.
_RECORD = ("record", "H")
_RECORD_OF_BYTES = ("record", "B")
SIGHTINGS = ("sightings", "B")
VOTES = ("votes", "B")
KEYS = ("keys", "I")  # for the path finder and for pruning, and only within one call of either
TIMES = ("times", "H")
PATH = ("path", "H")
COUNTS = ("counts", "H")
QUEUE = ("queue", "H")  # for floods, unverified walls and planners, likewise within one call
# A flood has two: its distances and its order. Only the planners need the order afterwards.
TO_GOAL = ("distances to the goal", "H"), ("order from the goal", "H")
FROM_START = ("distances from the start", "H"), QUEUE
STATES = 12  # of a cell, each of which has a time; see `routes.fastest`

_reserved: "dict[Buffer, Any]" = {}


def record_buffer(cells: int) -> "Buffer":
    """Up to 16x16, a cell's number fits one byte."""
    return _RECORD_OF_BYTES if cells <= 256 else _RECORD


def reserve(lengths: "list[tuple[Buffer, int]]") -> None:
    """All of them or none. Without them, a run finds out for itself whether it fits."""
    try:
        for buffer, length in lengths:
            _reserved[buffer] = borrow(buffer, length)
    except MemoryError:
        _reserved.clear()


def release_buffers() -> None:
    _reserved.clear()


def borrow(buffer: "Buffer", length: int) -> "Any":
    """At least that long. It holds whatever the last borrower left in it."""
    if len(_reserved.get(buffer, ())) >= length > 0:
        return _reserved[buffer]
    if buffer[1] == "B":
        return bytearray(length)
    return filled("H", 0, length) if buffer[1] == "H" else array(buffer[1], range(length))


def filled(typecode: str, value: int, length: int) -> "array[int]":
    """16-bit numbers, all alike. MicroPython's array has no `*`, and sizes itself from a range."""
    numbers = array(typecode, range(length) if length < 0x8000 else bytes(2 * length))
    fill(numbers, length, value)
    return numbers
