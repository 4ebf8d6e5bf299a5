"""Reads the sensors of a robot that stands with its motors off, and averages out their noise."""

from micromouse.control.segment import TICK_MS
from micromouse.sensing.model import FAR_MM
from micromouse.sensing.models import build_models

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

_FLASHES_A_LOOK = 6  # five looks then take the noise to a fifth
_LOOKS = 5  # of a range sensor, so that two stray echoes are outvoted
_MOST_MS_A_READING = 300  # six ultrasonic sensors that take turns need 240 ms
_OWN_WALL_SHARE = 1.25  # of the distance from a cell's centre to its walls
_SEEN_SHARE = 0.05  # of a reflective sensor's reading in the profile; the dimmest gives a third


class SensorReader:
    """A value is light or, from a range sensor, millimetres and 0 for no target."""

    def __init__(self, hardware: "Hardware", profile: "Profile", course: "Course") -> None:
        self._array, self._clock = hardware.sensors, hardware.clock
        self.names, self.front = hardware.sensors.names, hardware.sensors.front
        self.models = build_models(profile, course)
        self.front_model = self.models[self.front]
        self.nearest = [0.0] * len(self.names)  # each one's value for the nearest thing so far
        self._tables = [profile["sensors"][name] for name in self.names]
        # A range ahead that is shorter than this is of a wall of the robot's own cell.
        to_wall_mm = (course.pitch_mm - course.wall_mm) / 2
        self.own_wall_mm: float = _OWN_WALL_SHARE * to_wall_mm - self.front_model.x_mm

    def read(self, looks: int = _LOOKS) -> "list[float]":
        """The value of each sensor."""
        values = [0.0] * len(self.names)
        if any(model.is_reflective for model in self.models):
            self._read_light(values, _FLASHES_A_LOOK * looks)
        if self._array.range_poller:
            self._read_ranges(values, looks)
        for slot, model in enumerate(self.models):
            if model.nearness(values[slot]) > model.nearness(self.nearest[slot]):
                self.nearest[slot] = values[slot]
        return values

    def front_mm(self, looks: int = _LOOKS) -> float:
        return self.front_model.range_mm(self.read(looks)[self.front], 1.0)

    def front_nearness(self) -> float:
        """It grows as a wall comes nearer, whatever the kind of sensor."""
        return self.front_model.nearness(self.read()[self.front])

    def has_seen_a_wall(self, slot: int) -> bool:
        least = _SEEN_SHARE * self._tables[slot]["reading"] if self.is_reflective(slot) else 0
        return self.nearest[slot] > least

    def lit_with(self, slot: int) -> "list[int]":
        return self._array.lit_with[slot]

    def is_reflective(self, slot: int) -> bool:
        return self.models[slot].is_reflective

    def has_failed(self, slot: int) -> bool:
        """Is it a range sensor that does not answer, or whose driver raises?"""
        if self.is_reflective(slot):
            return False
        from micromouse.sensing.range_poller import FAULT

        return bool(self._array.range_poller.statuses[slot] == FAULT)

    def check(self) -> None:
        """Raise if a range sensor has failed."""
        if self._array.range_poller:
            self._array.range_poller.check()

    def _read_light(self, values: "list[float]", flashes: int) -> None:
        """At the rate of a run, since an emitter's light falls as it warms up."""
        for _ in range(flashes):
            self._clock.sleep_ms(self._array.period_ticks * TICK_MS)
            self._array.read()
            for slot, model in enumerate(self.models):
                if model.is_reflective:
                    values[slot] += self._array.values[slot] / flashes

    def _read_ranges(self, values: "list[float]", looks: int) -> None:
        from micromouse.localisation.square_ranges import average_mm

        array, range_poller, clock = self._array, self._array.range_poller, self._clock
        waiting: dict[int, list[float]] = {slot: [] for slot in range_poller.slots}
        counts = list(range_poller.counts)
        most_readings = 2 * looks * max([model.readings_a_look for model in self.models])
        end_ms = clock.now_ms() + _MOST_MS_A_READING * most_readings
        while clock.now_ms() < end_ms:
            clock.idle()
            range_poller.poll(array.now_ms)
            for slot in [slot for slot in waiting if range_poller.counts[slot] != counts[slot]]:
                counts[slot] = range_poller.counts[slot]
                waiting[slot].append(array.values[slot] or FAR_MM)
                # The first reading may have been taken before the robot came here.
                range_mm = average_mm(waiting[slot][1:], looks * self.models[slot].readings_a_look)
                if range_mm is not None:
                    values[slot] = range_mm if range_mm < FAR_MM else 0
                    del waiting[slot]
            if all(self.has_failed(slot) for slot in waiting):
                return
