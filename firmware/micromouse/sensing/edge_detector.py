"""Notes, in the tick, the moment at which each reflective sensor passes the end of a wall."""

from array import array

from micromouse.kernels import const, micropython, ptr32

# The words of one sensor.
_BEGINS = const(0)
_ENDS = const(1)
_SEES_WALL = const(2)
_EDGE_MS = const(3)
_WORDS = const(4)


class EdgeDetector:
    """A comparator with hysteresis for each of `values`. One with no thresholds finds nothing."""

    def __init__(self, values: "array[int]") -> None:
        self._words = array("i", [0] * (_WORDS * len(values)))
        self._tick_parts = values, self._words, len(values)

    def set_thresholds(self, slot: int, wall_begins: int, wall_ends: int) -> None:
        self._words[_WORDS * slot + _BEGINS] = wall_begins
        self._words[_WORDS * slot + _ENDS] = wall_ends

    def edge_ms(self, slot: int) -> int:
        """When it last passed the end of a wall."""
        return self._words[_WORDS * slot + _EDGE_MS]

    @micropython.viper
    def update(self, now_ms: int) -> object:
        value_array, word_array, count = self._tick_parts
        values = ptr32(value_array)
        words = ptr32(word_array)
        for slot in range(int(count)):
            first = _WORDS * slot
            if words[first + _SEES_WALL] == 0:
                if values[slot] > words[first + _BEGINS]:
                    words[first + _SEES_WALL] = 1
            elif values[slot] < words[first + _ENDS]:
                words[first + _SEES_WALL] = 0
                words[first + _EDGE_MS] = now_ms
