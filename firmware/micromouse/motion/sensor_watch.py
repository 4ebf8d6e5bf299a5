"""Notices a dead reflective sensor, which reads just as open space does."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.motion.beam import Beam

_LIT_SHARE = 0.1  # of the usual reading; an uncalibrated sensor may give only a third of that
_LEAST_LIT = 160  # ten steps of a 12-bit ADC, which is well above its noise
_PLAIN = 2.5  # a wall counts as missed if it should be this many times as bright as the limit
_MOST_MISSED = 2  # different walls, since one may be an error in the map


class SensorWatch:
    def __init__(self, names: "tuple[str, ...]", beams: "list[Beam]") -> None:
        self._names = names
        self._limits = [max(_LIT_SHARE * beam.usual_reading, _LEAST_LIT) for beam in beams]
        self.reset()

    def reset(self) -> None:
        self.unproven = list(self._names)  # those that have seen nothing since
        self._missed: dict[int, set[int]] = {}  # by sensor: known walls, since it last saw light
        self._witnessed: set[int] = set()  # those of them for which another has seen light since

    def update(self, readings: "list[int]") -> None:
        for index, limit in enumerate(self._limits):
            if readings[index] > limit:
                if self._names[index] in self.unproven:
                    self.unproven.remove(self._names[index])
                if self._missed:
                    self._missed.pop(index, None)
                    self._witnessed = set(self._missed)

    def note_miss(self, index: int, wall: int, reading: int, expected: float) -> None:
        """`wall` is any number that tells this known wall from the others."""
        if reading <= self._limits[index] < expected / _PLAIN:
            self._missed.setdefault(index, set()).add(wall)

    def dead_sensor(self, is_lost: bool) -> str:
        """Its name, or "". Several sensors that go dark together have been lifted instead."""
        for index, walls in self._missed.items():
            is_alone = index in self._witnessed or len(self._names) == 1
            if is_alone and (is_lost or len(walls) >= _MOST_MISSED):
                return self._names[index]
        return ""
