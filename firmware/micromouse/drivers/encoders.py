"""Two quadrature encoders."""

from micromouse.kernels import const, micropython
from micromouse.ports.current import port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_TURNS_A_SECOND = const(50)  # of a wheel: 5 m/s with a diameter of 32 mm
_READ = const(0x4050)  # makes a counter hand over its count: see `ports.rp2_counter`
# A count has 16 bits, to stay a small integer. The difference of two is right across a wrap.
_COUNT_MASK = const(0xFFFF)
_HALF_RANGE = const(0x8000)


class Encoders:
    """`table` is the profile's `encoders`."""

    def __init__(self, table: "dict[str, Any]") -> None:
        most_counts_s = table["counts_per_turn"] * _MOST_TURNS_A_SECOND
        left = port.start_counter(0, table["left_pins"], most_counts_s)
        right = port.start_counter(1, table["right_pins"], most_counts_s)
        self._tick_parts = left.exec, right.exec, left.get, right.get
        self.left_sign: int = table["left_sign"]
        self.right_sign: int = table["right_sign"]
        self.left_count = self.right_count = 0  # as the counters hold them, without the signs
        self.read()
        self.left = self.right = 0

    @micropython.viper
    def read(self) -> object:
        """Set `left` and `right` to the counts since the last read, positive forward."""
        tell_left, tell_right, get_left, get_right = self._tick_parts
        tell_left(_READ)
        tell_right(_READ)
        left = int(get_left())
        right = int(get_right())
        left_change = ((left - int(self.left_count) + _HALF_RANGE) & _COUNT_MASK) - _HALF_RANGE
        right_change = ((right - int(self.right_count) + _HALF_RANGE) & _COUNT_MASK) - _HALF_RANGE
        self.left = left_change * int(self.left_sign)
        self.right = right_change * int(self.right_sign)
        self.left_count = left
        self.right_count = right
