"""Distances to walls, from any kind of sensor. Lost and stray echoes are voted out."""

from micromouse.errors import Stopped
from micromouse.timed import has_range_sensors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

FAR = 10_000.0  # the distance of no echo
_LIGHT_REACH_MM = 250  # beyond this, a reflective sensor reads the side walls and its own noise


class Ranger:
    def __init__(self, hardware: "Hardware", profile: "Profile", course: "Course") -> None:
        self._sensors: Any = hardware.sensors
        self._clock, self._panel = hardware.clock, hardware.panel
        self._beams = {}
        self._repeats = 1
        self.error_share = 0.004  # how far a measure strays, as a share of the distance
        if profile["sensors"]["front"]["kind"] == "plug-in":
            self.error_share, self._repeats = 0.015, 3  # light is noisier than sound, and quicker
        elif not has_range_sensors(profile):
            from micromouse.motion.beam import Beam

            self._beams = {name: Beam(table, course) for name, table in profile["sensors"].items()}
            self.error_share, self._repeats = 0.06, 3  # walls differ in brightness
        self.sees_close = not self._beams  # a reflective reading folds back, or clips

    def poll(self, name: str = "front") -> "float | None":
        """A new distance, if one has come. Raises if any sensor has failed."""
        sensors = self._sensors
        index = sensors.names.index(name)
        if self._beams:
            sensors.read()
            range_mm = self._beams[name].range_mm(sensors.values[index], 1.0)
            return range_mm if range_mm < _LIGHT_REACH_MM else FAR
        before = sensors.counts[index]
        sensors.read()
        sensors.check()
        return None if sensors.counts[index] == before else sensors.values[index] or FAR

    def forget(self) -> None:
        """Drop what was heard before the robot last moved."""
        self._sensors.read()

    def measure(self, name: str = "front", echoes: int = 3) -> float:
        """While standing: the mean of the middle echoes, or FAR if most are lost."""
        self.forget()
        echoes *= self._repeats
        heard: list[float] = []
        lost = 0
        while len(heard) < echoes:
            if self._panel.is_pressed():
                raise Stopped("a button was pressed")
            self._clock.idle()
            distance = self.poll(name)
            if distance is None:
                continue
            if distance < FAR:
                heard.append(distance)
            else:
                lost += 1
                if lost > echoes:
                    return FAR
        middle = sorted(heard)[echoes // 2]
        agreeing = [distance for distance in heard if abs(distance - middle) < 6 + middle / 20]
        return sum(agreeing) / len(agreeing)
