"""Notices a sensor that still answers but sees nothing, which reads just as open space does."""

from micromouse.kernels import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.sensing.model import SensorModel

_MOST_MISSED_WALLS = const(2)  # for a reflective sensor; one may be an error in the map
_MOST_MISSED_ECHOES = const(12)  # for a range sensor, which loses one in twenty by chance


class SensorHealth:
    """`used` are the slots of the sensors that the robot relies on."""

    def __init__(self, models: "list[SensorModel]", used: "list[int]") -> None:
        self._models, self._used = models, used
        self.reset(0)

    def reset(self, now_ms: int) -> None:
        self._reset_ms = now_ms
        self.unproven = list(self._used)  # those that have seen nothing since
        self._missed: dict[int, list[int]] = {}  # by slot: known walls, since it last saw anything
        # The slots in `_missed` for which another sensor has seen something since.
        self._missed_while_others_saw: list[int] = []

    def update(self, values: "list[int]", times_ms: "list[int]") -> None:
        if not (self.unproven or self._missed):
            return
        for slot in self._used:
            is_new = times_ms[slot] > self._reset_ms
            if is_new and self._models[slot].shows_something(values[slot]):
                if slot in self.unproven:
                    self.unproven.remove(slot)
                self._missed.pop(slot, None)
                self._missed_while_others_saw = list(self._missed)

    def note_miss(self, slot: int, wall: int, readings: int = 1) -> None:
        """It has shown nothing of a known wall. `wall` is any number that tells walls apart."""
        missed = self._missed.setdefault(slot, [])
        if not self._models[slot].is_reflective:
            missed.extend([wall] * readings)
        elif wall not in missed:
            missed.append(wall)

    def dead_sensor(self, is_lost: bool) -> int:
        """Its slot, or -1. Several sensors that go dark together have been lifted instead."""
        for slot, missed in self._missed.items():
            most = _MOST_MISSED_WALLS if self._models[slot].is_reflective else _MOST_MISSED_ECHOES
            is_alone = slot in self._missed_while_others_saw or len(self._used) == 1
            if is_alone and (is_lost or len(missed) >= most):
                return slot
        return -1
