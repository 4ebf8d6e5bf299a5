"""When to trust the clock, and when to go and touch a wall.

Before each step the robot works out how far aside it might end up. Where that is too far, it
measures to a side wall, or squares up on the wall behind or beside it.
"""

from math import atan2, radians

from micromouse.chassis import Chassis
from micromouse.errors import Bump, Crashed, sensor_fault
from micromouse.maze.directions import (
    DOWN,
    LEFT,
    NAMES,
    RIGHT,
    UP,
    left_of,
    opposite,
    quarter_turns,
    right_of,
)
from micromouse.maze.wallmap import WallMap, sighting
from micromouse.timed.belief import FORWARD, FRICTION, HEADING, REVERSE, TRACK, X, Y
from micromouse.timed.pilot import NOSE, QUARTER, TAIL, Pilot, axis_and_sense
from micromouse.timed.ranger import FAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.maze.record import Record
    from micromouse.settings import Profile
    from micromouse.timed.wheels import Pace

BEARINGS = {RIGHT: 0, UP: 1, LEFT: 2, DOWN: 3}
_SIDES = (("left", 1, left_of), ("right", -1, right_of))

# Standard deviations, and the limits at which the robot does something about them
_PLACING_MM, _PLACING_ANGLE = 5.0, radians(2.5)
_SQUARE_AT_A_WALL = radians(5)
_SQUARE_BEFORE_A_STEP = radians(1.5)
_SQUARE_ASIDE = radians(3)
_SHARE_OF_THE_ROOM = 0.15  # of the room beside the body, for the doubt about its place

_MOST_ALIKE = 4  # looks in a row that give one range; a dead end gives three
_ALIKE_MM, _ALIKE_SHARE = 6, 0.05
_MOST_MISSES = 3  # looks in a row at known walls that give no range at all


class TimedChassis(Chassis):
    def __init__(self, hardware: "Hardware", profile: "Profile", course: "Course") -> None:
        self.pilot = Pilot(hardware, profile, course)
        self.heading = course.heading
        self.cell = course.start
        self._motors = hardware.motors
        self._profile = profile
        self._course = course
        self._walls = WallMap(course)
        self._is_counted = "encoders" in profile
        width_mm = 2 * max(y for _, y in profile["body"]["outline_mm"])
        self._doubt_mm = _SHARE_OF_THE_ROOM * (course.pitch_mm - course.wall_mm - width_mm) / 2
        self.doubt_motors(0.01, 0.02)
        angles = {name: table["angle_deg"] for name, table in profile["sensors"].items()}
        self._sides = [side for side in _SIDES if abs(angles.get(side[0], 0)) > 75]
        self._has_begun = False  # a calibration looks at one wall many times, and is not stuck

    def doubt_motors(self, share: float, friction_volts: float) -> None:
        belief = self.pilot.belief
        belief.doubt(TRACK, 0.5 * share * belief.values[TRACK])
        share *= 0.2 if self._is_counted else 1
        for wheel in (0, 1):
            belief.doubt(FORWARD + wheel, share, REVERSE + wheel)
            belief.doubt(REVERSE + wheel, 0.4 * share)
            belief.doubt(FRICTION + wheel, friction_volts)

    def begin(self, walls: WallMap) -> int:
        self.place(walls)
        self._has_begun = True
        self._prove_sensors()
        if not self._is_counted:
            self.pilot.try_battery()  # a few percent of it are many degrees of a turn
        return self._look()

    def place(self, walls: WallMap) -> None:
        """A hand has put it in the start cell."""
        course, pilot = self._course, self.pilot
        self._walls, self.heading, self.turns = walls, course.heading, 0
        self._alike, self._alike_mm = 0, 0.0
        self._misses: dict[str, int] = {}
        self._enter(course.start)
        pilot.bearing = BEARINGS[self.heading]
        pilot.belief.reset(X, pilot.centre[X], _PLACING_MM)
        pilot.belief.reset(Y, pilot.centre[Y], _PLACING_MM)
        pilot.belief.reset(HEADING, pilot.bearing * QUARTER, _PLACING_ANGLE)

    def face(self, direction: int) -> int:
        self._turn(direction)
        return self._look()

    def step(self, direction: int) -> int:
        self._cross(direction, self.pilot.search_pace)
        return self._look()

    def stop(self) -> None:
        """It stands between any two moves. But it may stand because it has crashed."""
        self._prove_motion()

    def park(self) -> None:
        self._line_up(self._course.heading, thoroughly=True)
        self.pilot.to_centre()
        self._prove_motion()

    def drive(self, route: "Record", speed: str, diagonals: bool) -> None:
        level = self._profile["speeds"][speed]
        for step in range(1, len(route)):
            direction = self._course.direction(self.cell, route[step])
            self._cross(direction, (level["speed_mm_s"], level["acceleration_mm_s2"]))
            self._look()
        self._prove_motion()

    def release(self) -> None:
        self._motors.off()

    def _enter(self, cell: int) -> None:
        self.cell = cell
        row, column = divmod(cell, self._course.width)
        self.pilot.centre = [(place + 0.5) * self._course.pitch_mm for place in (column, row)]

    def _turn(self, direction: int, skew: float = 0.0) -> None:
        quarters = quarter_turns(self.heading, direction)
        if quarters:
            self.pilot.to_centre(tolerance_mm=12)
            self.pilot.spin(-quarters, skew)
            self.heading = direction
            self.turns += abs(quarters)

    def _look(self) -> int:
        seen, walls = self.heading, 0
        for name, quarters, side_of in self._sides:
            side = side_of(self.heading)
            seen |= side
            walls |= side if self._sees_wall(name, quarters, side) else 0
        is_wall = self._sees_wall("front", 0, self.heading)
        self._watch_for_jam(self.pilot.looked_mm)
        if is_wall:
            walls |= self.heading
            if self._is_askew(_SQUARE_AT_A_WALL):
                self.square_nose()
        return sighting(seen, walls)

    def _sees_wall(self, name: str, quarters: int, direction: int) -> bool:
        is_wall = self.pilot.look(name, quarters)
        if self.pilot.looked_mm < FAR:
            self._misses[name] = 0
        elif self._walls.is_wall(self.cell, direction):
            self._misses[name] = self._misses.get(name, 0) + 1
            if self._misses[name] >= _MOST_MISSES:
                place = self._course.place(self.cell)
                raise sensor_fault(name, f"misses known walls near {place}, or the robot is lost")
        return is_wall

    def _watch_for_jam(self, range_mm: float) -> None:
        """A robot that is stuck reads one range, however it believes that it drives and turns."""
        if abs(range_mm - self._alike_mm) > _ALIKE_MM + _ALIKE_SHARE * range_mm:
            self._alike, self._alike_mm = 0, range_mm
        self._alike += 1
        if self._alike >= _MOST_ALIKE and self._has_begun:
            self._prove_motion()

    def _prove_sensors(self) -> None:
        """Before it sets off, each sensor has to give a range: a blind one reads as open space."""
        measure = self.pilot.ranger.measure
        unproven = ["front"] + [side[0] for side in self._sides]

        def all_have_seen() -> bool:
            unproven[:] = [name for name in unproven if measure(name) >= FAR]
            return not unproven

        if not self._turn_until(all_have_seen):
            raise sensor_fault(unproven[0], "saw no wall in a whole turn")

    def _prove_motion(self) -> None:
        self._alike = 0
        if not self._turn_until(self.pilot.is_seen_to_move):
            if not self.pilot.ranger.sees_close:  # a reflective sensor cannot say that it is dead
                self._prove_sensors()
            raise Crashed(
                "the front sensor's range does not follow the wheels: it is stuck, lifted or blind,"
                + f" near {self._course.place(self.cell)}"
            )

    def _turn_until(self, holds: "Callable[[], bool]") -> bool:
        """Try on each heading until it holds, and turn back. These turns are not counted."""
        heading, turns = self.heading, self.turns
        for _ in range(4):
            if holds():
                self._turn(heading)
                self.turns = turns
                return True
            self._turn(left_of(self.heading))
        self.turns = turns
        return False

    def square_nose(self) -> None:
        if NOSE in self.pilot.flat_ends:
            self.pilot.square(NOSE)
            self.pilot.to_centre()
            self.pilot.look()

    def _is_askew(self, limit: float) -> bool:
        return self.pilot.belief.deviation({HEADING: 1}) > limit

    def _line_up(self, direction: int, thoroughly: bool = False) -> None:
        """Face that way, sure enough of the place and the heading to drive a cell."""
        pilot, walls = self.pilot, self._walls.cells[self.cell]
        across = axis_and_sense(BEARINGS[direction] + 1)[0]
        can_back = TAIL in pilot.flat_ends and walls & opposite(direction)
        squares_aside = not can_back and self._is_askew(_SQUARE_ASIDE)
        if thoroughly or squares_aside or pilot.belief.deviation({across: 1}) > self._doubt_mm:
            self._visit_side(direction, squares_aside)
        self._turn(direction, 0.0 if can_back else self._aim(direction))
        if can_back and (thoroughly or self._is_askew(_SQUARE_BEFORE_A_STEP)):
            pilot.square(TAIL)

    def _visit_side(self, direction: int, squares: bool) -> None:
        """Turn to a wall beside the way, or to where there may be one, and measure to it."""
        walls, cell = self._walls, self.cell
        sides = [left_of(direction), right_of(direction)]
        sides.sort(key=lambda side: (not walls.is_wall(cell, side), side != self.heading))
        for side in sides:
            if not walls.is_open(cell, side):
                self._turn(side)
                if self.pilot.look():
                    if squares or self._is_askew(_SQUARE_AT_A_WALL):
                        self.square_nose()
                    return

    def _aim(self, direction: int) -> float:
        """The skew that points at the centre of the next cell that way."""
        pilot, bearing = self.pilot, BEARINGS[direction]
        return -atan2(pilot.offset_mm(bearing + 1), pilot.pitch_mm - pilot.offset_mm(bearing))

    def _cross(self, direction: int, pace: "Pace") -> None:
        pilot, course = self.pilot, self._course
        self._line_up(direction)
        place = course.place(self.cell)
        if not self._walls.is_open(self.cell, direction) and pilot.look():
            pilot.to_centre()
            raise Bump(f"there is a wall {NAMES[direction]} of {place}")
        if abs(self._aim(direction) - pilot.skew()) > radians(10):
            pilot.spin(0, self._aim(direction))
        # An arc that hit the centre would turn twice as far, and arrive as askew as it began.
        turn = 1.5 * (self._aim(direction) - pilot.skew())
        length_mm = course.pitch_mm - pilot.offset_mm(pilot.bearing)
        if pilot.advance(length_mm, turn, pace) < length_mm - course.pitch_mm / 2:
            raise Crashed(f"something is in the way {NAMES[direction]} of {place}")
        self._enter(self.cell + course.offsets[direction])
