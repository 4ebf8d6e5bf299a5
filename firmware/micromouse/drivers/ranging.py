"""Sensors that give a distance: ultrasonic modules, and those with a driver of the user's."""

from array import array
from time import ticks_diff, ticks_ms

from micromouse.errors import sensor_fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HAND_MM = 50  # nearer than any wall is to a robot that stands in the middle of a cell
_MISSES = 3  # so many lost echoes in a row mean that a hand has gone
_TURN_MS = 120  # then the others need not wait for it; an HC-SR04 answers within 90 ms
_SILENT_MS = 1000  # of being asked in vain; a slow time-of-flight sensor takes 200 ms
_MOST_MS_A_POLL = 25  # a longer pause is the caller's, not the sensor's


def _device(place: str, table: "dict[str, Any]") -> "Any":
    if table["kind"] == "hc-sr04":
        from micromouse.drivers.hc_sr04 import HcSr04

        return HcSr04(table)
    from micromouse.drivers.plug_in import load

    return load(place, table)


class RangeSensors:
    """`values` holds millimetres, or 0 for no echo; `counts` goes up with each new value.

    A sensor that fails gives no new value. `faults` says what is wrong, until it answers again.
    """

    def __init__(self, tables: "dict[str, dict[str, Any]]") -> None:
        self.names = tuple(name for name in ("left", "front", "right") if name in tables)
        self.values = array("i", [0] * len(self.names))
        self.counts = array("i", [0] * len(self.names))
        self.faults = [""] * len(self.names)
        self._silent_ms = [0] * len(self.names)
        self._devices = [_device(name, tables[name]) for name in self.names]
        self._front = self.names.index("front")
        self._turn = self._turn_ms = 0
        self._polled_ms = ticks_ms()
        self._hand_until = 0

    def read(self) -> None:
        """Take what is new, without waiting. They take turns, or each would hear the others."""
        turn, now_ms = self._turn, ticks_ms()
        passed_ms = min(abs(ticks_diff(now_ms, self._polled_ms)), _MOST_MS_A_POLL)
        self._polled_ms = now_ms
        try:
            range_mm = self._devices[turn].poll()
            if range_mm is not None:
                self._take(int(range_mm))
                return
        except MemoryError:
            raise
        except Exception as error:  # a user's driver may raise anything
            self.faults[turn] = f"failed with {type(error).__name__}: {error}"
        self._silent_ms[turn] += passed_ms
        if self._silent_ms[turn] > _SILENT_MS and not self.faults[turn]:
            self.faults[turn] = "does not answer"
        self._turn_ms += passed_ms
        if self._turn_ms > _TURN_MS:
            self._pass_turn()

    def check(self) -> None:
        """Raise a fault. The sensor then gets a new chance, for someone may mend it."""
        for index, fault in enumerate(self.faults):
            if fault:
                self.faults[index], self._silent_ms[index] = "", 0
                raise sensor_fault(self.names[index], fault)

    def hand_is_near(self) -> bool:
        self.read()
        return self.counts[self._front] < self._hand_until

    def off(self) -> None:
        """They have no pin that stays high."""

    def _take(self, range_mm: int) -> None:
        turn = self._turn
        self.values[turn] = range_mm
        self.counts[turn] += 1
        self.faults[turn], self._silent_ms[turn] = "", 0
        if turn == self._front and range_mm:
            self._hand_until = self.counts[turn] + _MISSES if range_mm < HAND_MM else 0
        self._pass_turn()

    def _pass_turn(self) -> None:
        self._turn, self._turn_ms = (self._turn + 1) % len(self._devices), 0
