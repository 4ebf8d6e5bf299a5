"""Slow moves about the start cell, by the encoders alone. The motors are off between them.

A chassis cannot make them, since it steers by sensors and wheels that are not measured yet.
Headings are in degrees, anticlockwise from the way out of the cell.
"""

from math import degrees, radians

from micromouse.calibration.corrected_encoders import CorrectedEncoders
from micromouse.control.loop import ControlLoop
from micromouse.control.segment import Segment, at_rest
from micromouse.control.wheel_controller import LEFT_WHEEL, RIGHT_WHEEL, mm_per_count
from micromouse.errors import Refused, Stopped
from micromouse.routes.curves import spin_piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.calibration.hardware import Hardware
    from micromouse.control.sampler import Sample
    from micromouse.settings import Profile

# All are tuned in the physics.
SPEED_MM_S, ACCELERATION_MM_S2 = 150, 800  # gentle enough for motors that are not yet measured
_BACKING_MM_S = 70  # below the 100 mm/s at which a touch counts as a crash
_TOUCH_MM_S, _TOUCH_MM = 20, 10  # for the last of the way: any faster, and strong motors skid
_PRESS_MM = 18  # it aims this far past a wall, which leaves time to pivot flush
_LEAST_HELD_MM = 3  # wheels that come nearer their aim than this have not been held by a wall
_SETTLING_SAMPLES = 5  # 0.1 s


def spin_segment(sense: int, length_mm: float, top_mm_s: float, end_mm_s: float) -> Segment:
    return Segment((length_mm, sense, sense), top_mm_s, end_mm_s, ACCELERATION_MM_S2)


class SlowMoves:
    """It drives by `profile` as that is at each move, so that every measurement helps the next."""

    def __init__(self, hardware: "Hardware", profile: "Profile", corridor_mm: float) -> None:
        assert hardware.encoders
        self._hardware, self._profile = hardware, profile
        self.encoders = CorrectedEncoders(hardware.encoders)
        self._zero_deg = 0.0
        self._stuck_buttons = hardware.panel.buttons()
        self.set_corridor(corridor_mm)

    def set_corridor(self, corridor_mm: float) -> None:
        self.half_corridor_mm = corridor_mm / 2
        tail_mm = min([x for x, _ in self._profile["body"]["outline_mm"]])
        self.back_mm: float = corridor_mm / 2 + tail_mm  # from the centre until the tail touches

    def half_track_mm(self) -> float:
        return float(self._profile["body"]["track_mm"] / 2)

    def mm_per_count(self, wheel: int) -> float:
        return mm_per_count(self._profile, RIGHT_WHEEL if wheel else LEFT_WHEEL)

    def travel_mm(self) -> float:
        """Forward less backward, since its heading was last set."""
        return sum(self._rolled_mm()) / 2

    def heading_deg(self) -> float:
        left_mm, right_mm = self._rolled_mm()
        return self._zero_deg + degrees((right_mm - left_mm) / 2 / self.half_track_mm())

    def set_heading(self, heading_deg: float) -> None:
        self._zero_deg = heading_deg
        self.encoders.totals[:] = [0, 0]

    def reverse(self, wheel: int) -> None:
        """What was forward for this wheel's motor and encoder is backward."""
        motors = self._hardware.motors
        if wheel:
            motors.right_sign *= -1
        else:
            motors.left_sign *= -1
        self.encoders.reverse(wheel)

    def straight(self, distance_mm: float) -> None:
        self.follow([Segment((distance_mm, 0.0, 0.0), SPEED_MM_S, 0, ACCELERATION_MM_S2)])

    def turn_to(self, heading_deg: float) -> None:
        """Whole turns count, so that a turn back undoes the error of the turn there."""
        piece = spin_piece(heading_deg - self.heading_deg(), self.half_track_mm())
        self.follow([Segment(piece, SPEED_MM_S, 0, ACCELERATION_MM_S2)])

    def back_into_wall(self, heading_deg: float) -> "tuple[float, float]":
        """From the centre, and flush. Gives the travel, and the heading's error in radians."""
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
        self.set_heading(heading_deg)
        return travel_mm, error

    def follow(
        self,
        segments: "list[Segment]",
        on_sample: "Callable[[Sample], None] | None" = None,
        on_tick: "Callable[[ControlLoop], None] | None" = None,
    ) -> None:
        hardware = self._hardware
        sensors, clock = hardware.sensors, hardware.clock
        loop = ControlLoop(self._profile, hardware.motors, self.encoders, sensors, clock)
        if on_tick:
            loop.on_tick = lambda: on_tick(loop)
        path = [at_rest()] + segments
        for segment, following in zip(path, segments):
            segment.next = following
        try:
            loop.start(path[0])
            sample, standing = loop.sample, 0
            while standing < _SETTLING_SAMPLES:
                while not sample.is_ready:
                    loop.check()
                    if sensors.range_poller:
                        sensors.range_poller.poll(sensors.now_ms)
                    clock.idle()
                if hardware.panel.buttons() & ~self._stuck_buttons:
                    raise Stopped("a button was pressed")
                if on_sample:
                    on_sample(sample)
                standing += sample.speed == 0 and sample.segment is segments[-1]
                sample.is_ready = False
        finally:
            loop.release()

    def _rolled_mm(self) -> "list[float]":
        self.encoders.read()
        return [self.encoders.totals[wheel] * self.mm_per_count(wheel) for wheel in (0, 1)]
