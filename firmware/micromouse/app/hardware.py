"""The one place where a profile becomes drivers and a chassis. Building moves nothing."""

from micromouse.drivers.board_clock import BoardClock
from micromouse.drivers.motors import Motors
from micromouse.drivers.panel import Panel
from micromouse.timed import has_range_sensors, is_timed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.chassis import Chassis
    from micromouse.drivers.encoders import Encoders
    from micromouse.maze.course import Course
    from micromouse.settings import Profile


def _build_sensors(profile: "Profile") -> "Any":
    if has_range_sensors(profile):
        from micromouse.drivers.ranging import RangeSensors

        return RangeSensors(profile["sensors"])
    from micromouse.drivers.reflective import ReflectiveSensors

    return ReflectiveSensors(profile["sensors"])


class Hardware:
    """Parts are imported as the profile calls for them: not every chip has PIO."""

    def __init__(self, profile: "Profile", course: "Course", clock: BoardClock) -> None:
        self.motors = Motors(profile["motors"])  # first: a soft reset may have left a pin high
        self.clock = clock
        self.panel = Panel(profile)
        self.encoders: Encoders | None = None
        if "encoders" in profile:
            from micromouse.drivers import encoders

            self.encoders = encoders.Encoders(profile["encoders"])
        self.sensors = _build_sensors(profile)
        self._profile = profile
        self._course = course
        self._chassis: Chassis | None = None

    @property
    def chassis(self) -> "Chassis":
        """Built when first needed, which leaves its memory to a self-test."""
        if self._chassis is None and is_timed(self._profile):
            from micromouse.timed.chassis import TimedChassis

            self._chassis = TimedChassis(self, self._profile, self._course)
        if self._chassis is None:
            from micromouse.motion import build_chassis

            assert self.encoders
            self._chassis = build_chassis(
                self._profile, self._course, self.motors, self.encoders, self.sensors,
                self.clock, self.panel.is_pressed,
            )  # fmt: skip
        return self._chassis

    def hand_is_near(self) -> bool:
        """Is something close before the front sensor? Ask only while the robot stands."""
        return bool(self.sensors.hand_is_near())

    def release(self) -> None:
        """Stop the tick, and pull the pins of motors and emitters low."""
        self.motors.off()
        self.clock.stop_ticks()
        self.sensors.off()


def build(profile: "Profile", course: "Course", clock: "BoardClock | None" = None) -> Hardware:
    return Hardware(profile, course, clock or BoardClock())
