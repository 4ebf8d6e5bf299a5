"""What every chassis with encoders does: go from cell to cell, stand, and spin."""

from math import cos, pi, sin

from micromouse.chassis import Chassis
from micromouse.errors import Bump, Crashed, sensor_fault
from micromouse.maze.directions import (
    DOWN,
    LEFT,
    NAMES,
    RIGHT,
    UP,
    left_of,
    quarter_turns,
    right_of,
)
from micromouse.motion.leg import Leg
from micromouse.motion.rays import centre_of
from micromouse.routes.curves import spin_piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.maze.course import Course
    from micromouse.maze.wallmap import WallMap
    from micromouse.motion.pilot import Pilot
    from micromouse.routes.curves import Piece, Pose
    from micromouse.settings import Profile

ANGLES = {RIGHT: 0.0, UP: pi / 2, LEFT: pi, DOWN: -pi / 2}

_PAST_CENTRE_US = 600  # on an RP2040
_THINKING_S = 0.09  # it looks this long before a cell's edge, so as to have decided by then
_HURRY_S = 0.06  # a garbage collection any later would hold up that decision
_MOST_LEAD_PITCHES = 0.25
_PAST_POST_MM = 12
_NEAR_ENOUGH_MM = 2.5
_SLOW_SPIN = 0.2  # of the usual speed, so that no post slips by between two samples


class WheeledChassis(Chassis):
    """Its chain of legs always ends at the centre of the cell that it is in, or entering."""

    most_dark_pitches = 1.2  # side sensors see a post in every cell

    def __init__(self, profile: "Profile", course: "Course", pilot: "Pilot") -> None:
        self.pilot = pilot
        self.profile = profile
        self.course = course
        self.cell = course.start
        self.half_track_mm: float = profile["body"]["track_mm"] / 2
        self.level = profile["search"]  # the speed and acceleration in use
        self.fork: Leg | None = None  # while it rolls into a cell, the leg that ends at the edge
        # Any earlier, and a beam would not be past the post yet.
        landing_mm = min(beam.landing_mm for beam in pilot.locator.beams) - course.wall_mm / 2
        self._most_lead_mm = min(landing_mm - _PAST_POST_MM, _MOST_LEAD_PITCHES * course.pitch_mm)

    def begin(self, walls: "WallMap") -> int:
        self.walls = walls
        self.cell, self.heading, self.turns = self.course.start, self.course.heading, 0
        self.level = self.profile["search"]
        self.fork = None
        self.pilot.begin(walls, self.pose())
        self._prove_sensors()
        return self._look()

    def face(self, direction: int) -> int:
        self.stand()
        self._spin(direction)
        return self._look()

    def step(self, direction: int) -> int:
        rolls_on = self.fork and direction == self.heading
        if not rolls_on and self.face(direction) & direction:
            raise Bump(f"there is a wall {NAMES[direction]} of {self.course.place(self.cell)}")
        legs = self.into_next_cell([(self.course.pitch_mm / 2, 0.0, 0.0)])
        legs[0].start = self.pose()
        through = self.pilot.last
        self.pilot.follow(legs)
        if rolls_on:
            through.end_speed = through.top_speed
        return self.enter(direction, legs)

    def stop(self) -> None:
        self.stand()
        if self.course.seeks_gap and self.cell != self.course.start:
            self.pilot.locator.watch.reset()  # to a sensor that has died, any wall is a way out
            self.pilot.update()
            self._prove_sensors()
        self.pilot.rest()

    def park(self) -> None:
        self.face(self.course.heading)
        self.stop()

    def release(self) -> None:
        self.pilot.release()

    # The rest serves the two kinds of chassis.

    def pose(self, ahead_mm: float = 0) -> "Pose":
        """On this heading, that far past the centre of this cell."""
        x, y = centre_of(self.course, self.cell)
        angle = ANGLES[self.heading]
        return x + ahead_mm * cos(angle), y + ahead_mm * sin(angle), angle

    def past_centre_mm(self) -> float:
        x, y, angle = self.pose()
        estimate = self.pilot.estimate
        return (estimate.x - x) * cos(angle) + (estimate.y - y) * sin(angle)

    def straight(self, length_mm: float) -> Leg:
        """A leg that ends at rest."""
        level = self.level
        return Leg((length_mm, 0.0, 0.0), level["speed_mm_s"], 0, level["acceleration_mm_s2"])

    def into_next_cell(self, pieces: "list[Piece]") -> "list[Leg]":
        """Legs along pieces that end at a cell's edge, and on to its centre."""
        half_mm = self.course.pitch_mm / 2
        top_mm_s, acceleration = self.level["speed_mm_s"], self.level["acceleration_mm_s2"]
        top_mm_s = min(top_mm_s, (2 * acceleration * half_mm) ** 0.5)
        legs = [Leg(piece, top_mm_s, top_mm_s, acceleration) for piece in pieces]
        return legs + [Leg((half_mm, 0.0, 0.0), top_mm_s, 0, acceleration)]

    def enter(self, direction: int, legs: "list[Leg]") -> int:
        """Follow legs from `into_next_cell` until the beams land in that cell, and look."""
        pilot, pitch_mm = self.pilot, self.course.pitch_mm
        self.heading = direction
        self.cell += self.course.offsets[direction]
        self.fork = legs[-2]
        lead_mm = min(self.level["speed_mm_s"] * _THINKING_S, self._most_lead_mm)
        while not pilot.is_standing():
            to_go_mm = -pitch_mm / 2 - lead_mm - self.past_centre_mm()
            if to_go_mm <= 0:
                break
            pilot.update(to_go_mm < self.level["speed_mm_s"] * _HURRY_S)
            pilot.charge(_PAST_CENTRE_US)
        if pilot.lift.dark_mm > self.most_dark_pitches * pitch_mm:
            pilot.stand()  # how it brakes tells whether it is on the floor
        return pilot.locator.sight(self.cell, direction)

    def stand(self) -> None:
        """At the centre, as nearly as it can tell; there is little room to spin anywhere else."""
        self.pilot.stand()
        self.fork = None
        past_mm = self.past_centre_mm()
        if abs(past_mm) > _NEAR_ENOUGH_MM:
            nudge = self.straight(-past_mm)
            nudge.start = self.pose(past_mm)
            self.pilot.follow([nudge])
            self.pilot.stand()

    def _spin(self, direction: int, speed_share: float = 1.0) -> None:
        quarters = quarter_turns(self.heading, direction)
        if quarters == 2 and self.pilot.estimate.heading < ANGLES[self.course.heading]:
            quarters = -2  # it unwinds, and so undoes any error in the track
        if quarters:
            search = self.profile["search"]
            mm_per_degree = pi / 180 * self.half_track_mm
            spin = Leg(
                spin_piece(-90 * quarters, self.half_track_mm),
                search["spin_deg_s"] * speed_share * mm_per_degree,
                0,
                search["spin_acceleration_deg_s2"] * mm_per_degree,
            )
            spin.start = self.pose()
            self.pilot.follow([spin])
            self.heading = direction
            self.turns += abs(quarters)
            self.pilot.stand()

    def _prove_sensors(self) -> None:
        """Spin until each sensor has seen a wall or a post, and turn back. No turn is counted."""
        locator, heading, turns = self.pilot.locator, self.heading, self.turns
        unproven = locator.watch.unproven
        likely_walls = self.walls.cells[self.cell] | self.course.outward(self.cell)
        onward = left_of if likely_walls & left_of(heading) else right_of
        for quarter in range(8):
            if unproven:
                self._spin(onward(self.heading), 1.0 if quarter < 4 else _SLOW_SPIN)
        if not unproven:
            self._spin(heading)
        self.turns = turns
        if unproven:
            raise sensor_fault(unproven[0], "saw no wall in a whole turn")

    def _look(self) -> int:
        locator = self.pilot.locator
        locator.look_ahead()
        seen = locator.sight(self.cell, self.heading)
        if not seen >> 4 & self.heading:
            raise Crashed(f"it has lost its way near {self.course.place(self.cell)}")
        return seen
