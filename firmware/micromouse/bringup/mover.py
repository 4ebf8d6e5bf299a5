"""Slow moves about the start cell, by the encoders alone. The motors are off between them.

Headings are in degrees, anticlockwise from the way out of the cell.
"""

from math import degrees, radians

from micromouse.bringup.look import look
from micromouse.bringup.odometer import Odometer
from micromouse.control import wheel_controller
from micromouse.control.loop import ControlLoop
from micromouse.control.segment import Segment, at_rest
from micromouse.errors import Refused, Stopped
from micromouse.routes.curves import spin_piece
from micromouse.sensing.reflective_model import ReflectiveModel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.app.hardware import Hardware
    from micromouse.control.sampler import Sample
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

SPEED_MM_S, ACCELERATION_MM_S2 = 150, 800  # gentle enough for motors that are not yet measured
_BACKING_MM_S = 70
_TOUCH_MM_S, _TOUCH_MM = 20, 10  # for the last of the way: any faster, and strong motors skid
_PRESS_MM = 18  # it aims this far past a wall, which leaves time to pivot flush
_LEAST_HELD_MM = 3
_SETTLING_SAMPLES = 5


class Mover:
    """It drives by `profile` as that is at each move, so that every finding helps the next."""

    def __init__(
        self, hardware: "Hardware", profile: "Profile", course: "Course", corridor_mm: float = 0
    ) -> None:
        """`corridor_mm` is the start cell's width, if somebody has measured it."""
        assert hardware.encoders
        corridor_mm = corridor_mm or course.pitch_mm - course.wall_mm
        self.beams = {
            name: ReflectiveModel(table, course) for name, table in profile["sensors"].items()
        }
        self.hardware = hardware
        self.profile = profile
        self.odometer = Odometer(hardware.encoders)
        self.half_corridor_mm = corridor_mm / 2
        tail_mm = min(x for x, _ in profile["body"]["outline_mm"])
        self.back_mm: float = corridor_mm / 2 + tail_mm  # from the centre until the tail touches
        self.brightest = dict.fromkeys(hardware.sensors.names, 0.0)
        self._zero_deg = 0.0
        self._stuck_buttons = hardware.panel.buttons()

    def half_track_mm(self) -> float:
        return float(self.profile["body"]["track_mm"] / 2)

    def mm_per_count(self, wheel: int) -> float:
        return wheel_controller.mm_per_count(
            self.profile, wheel_controller.RIGHT if wheel else wheel_controller.LEFT
        )

    def travel_mm(self) -> float:
        """Forward less backward, since it was last square."""
        return sum(self._rolled_mm()) / 2

    def heading_deg(self) -> float:
        left_mm, right_mm = self._rolled_mm()
        return self._zero_deg + degrees((right_mm - left_mm) / 2 / self.half_track_mm())

    def reverse(self, wheel: int) -> None:
        """What was forward for this wheel's motor and encoder is backward."""
        motors = self.hardware.motors
        if wheel:
            motors.right_sign *= -1
        else:
            motors.left_sign *= -1
        self.odometer.reverse(wheel)

    def look(self) -> "dict[str, float]":
        readings = look(self.hardware, self.profile)
        for name, reading in readings.items():
            self.brightest[name] = max(self.brightest[name], reading)
        return readings

    def go(self, distance_mm: float) -> None:
        self.follow([Segment((distance_mm, 0.0, 0.0), SPEED_MM_S, 0, ACCELERATION_MM_S2)])

    def turn_to(self, heading_deg: float) -> None:
        """Whole turns count, so that a turn back undoes the error of the turn there."""
        piece = spin_piece(heading_deg - self.heading_deg(), self.half_track_mm())
        self.follow([Segment(piece, SPEED_MM_S, 0, ACCELERATION_MM_S2)])

    def spin_leg(self, sense: int, length_mm: float, top_mm_s: float, end_mm_s: float) -> Segment:
        return Segment((length_mm, sense, sense), top_mm_s, end_mm_s, ACCELERATION_MM_S2)

    def back_into_wall(self, heading_deg: float) -> "tuple[float, float]":
        """From the centre, and flush. Gives the travel and the heading's error, as counted."""
        self.turn_to(heading_deg)
        aimed_mm = self.travel_mm() - self.back_mm - _PRESS_MM
        clear_mm = max(self.back_mm - _TOUCH_MM, 1)
        press_mm = self.back_mm - clear_mm + _PRESS_MM
        approach = Segment((-clear_mm, 0.0, 0.0), _BACKING_MM_S, _TOUCH_MM_S, ACCELERATION_MM_S2)
        touch = Segment((-press_mm, 0.0, 0.0), _TOUCH_MM_S, 0, ACCELERATION_MM_S2)
        approach.meets_wall = touch.meets_wall = True
        self.follow([approach, touch])
        travel_mm, error = self.travel_mm(), radians(self.heading_deg() - heading_deg)
        if travel_mm < aimed_mm + _LEAST_HELD_MM:
            raise Refused(
                "its wheels went on turning when it backed into a wall."
                + " Wipe the tyres, and see that the walls stand firm."
            )
        self.take_as_square(heading_deg)
        return travel_mm, error

    def take_as_square(self, heading_deg: float) -> None:
        self._zero_deg = heading_deg
        self.odometer.totals[:] = [0, 0]

    def follow(
        self,
        legs: "list[Segment]",
        on_sample: "Callable[[Sample], None] | None" = None,
        on_tick: "Callable[[ControlLoop], None] | None" = None,
    ) -> None:
        hardware = self.hardware
        encoders: Any = self.odometer
        wheels = ControlLoop(
            self.profile, hardware.motors, encoders, hardware.sensors, hardware.clock
        )
        if on_tick:
            wheels.on_tick = lambda: on_tick(wheels)
        chain = [at_rest()] + legs
        for leg, following in zip(chain, legs):
            leg.next = following
        try:
            wheels.start(chain[0])
            sample, standing = wheels.sample, 0
            while standing < _SETTLING_SAMPLES:
                while not sample.is_ready:
                    wheels.check()
                    hardware.clock.idle()
                if hardware.panel.buttons() & ~self._stuck_buttons:
                    raise Stopped("a button was pressed")
                if on_sample:
                    on_sample(sample)
                standing += sample.speed == 0 and sample.segment is legs[-1]
                sample.is_ready = False
        finally:
            wheels.release()

    def _rolled_mm(self) -> "list[float]":
        self.odometer.read()
        return [self.odometer.totals[wheel] * self.mm_per_count(wheel) for wheel in (0, 1)]
