"""What a robot does within one cell: go to its centre, turn on the spot, and look at its walls."""

from math import cos, pi, sin

from micromouse.chassis import Chassis
from micromouse.errors import Crashed
from micromouse.localisation.pose_filter import X, Y
from micromouse.localisation.ray_casting import centre_of
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP, quarter_turns, turned_left
from micromouse.maze.wallmap import merged, seen_sides, sighting
from micromouse.robots.capabilities import BEHIND
from micromouse.routes.timing import within_reach
from micromouse.sensing.model import FAR_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.control.segment import Segment
    from micromouse.maze.course import Course
    from micromouse.maze.wallmap import WallMap
    from micromouse.navigation.pilot import Pilot
    from micromouse.routes.curves import Pose
    from micromouse.settings import Profile

QUARTER = pi / 2
QUARTERS_FROM_EAST = {RIGHT: 0, UP: 1, LEFT: 2, DOWN: -1}
LOOKS = 3  # of each range sensor, so that a lost or stray echo is outvoted
_REFLECTIVE_REACH_MM = 250  # beyond this, such a sensor reads the side walls and its own noise


class Manoeuvres(Chassis):
    """`heading_quarters` counts quarter turns anticlockwise from east, with whole turns too."""

    def __init__(self, profile: "Profile", course: "Course", pilot: "Pilot") -> None:
        self.profile, self.course, self.pilot = profile, course, pilot
        self.speed_limits = profile["search"]  # the speed and acceleration in use
        self.cell, self.heading = course.start, course.heading
        # While it rolls into a cell, the segment that ends at that cell's edge.
        self.entry_segment: Segment | None = None
        self._sighting = 0  # at the last look
        self.front_mm = FAR_MM  # the range ahead at the last look, if that is measured standing
        self.wheels: Any  # its `Drive`
        if pilot.is_closed_loop:
            from micromouse.navigation.closed_loop_drive import ClosedLoopDrive

            self.wheels = ClosedLoopDrive(profile, pilot)
        else:
            from micromouse.navigation.open_loop_drive import OpenLoopDrive

            self.wheels = OpenLoopDrive(profile, pilot)
        # Range sensors are slow, and are averaged while it stands. Without encoders, all are.
        models, self.front = pilot.models, pilot.loop.sensors.front
        self._slow = [
            slot for slot in pilot.used if not (models[slot].is_reflective and pilot.is_closed_loop)
        ]
        self._squares: list[int] = []
        if self._slow:
            from micromouse.localisation.square_ranges import SquareRanges, average_mm

            self._average_mm = average_mm
            self.square_ranges = SquareRanges(
                pilot.estimate, pilot.odometry, course, models[self.front],
                not pilot.is_closed_loop, pilot.clock,
            )  # fmt: skip
            self._squares = [slot for slot in self._slow if self.square_ranges.suits(models[slot])]

    def place(self, walls: "WallMap") -> None:
        """A hand has put it in the start cell."""
        self.walls, self.entry_segment = walls, None
        self.cell, self.heading, self.turns = self.course.start, self.course.heading, 0
        self.heading_quarters = QUARTERS_FROM_EAST[self.heading]
        self._moves_at_look = -1  # a number: an old segment would keep all later ones in the heap
        self.pilot.begin(walls, self.pose())
        self.speed_limits = within_reach(self.profile["search"], self.profile, self.pilot.pace)

    def pose(self, ahead_mm: float = 0) -> "Pose":
        """On this heading, that far past the centre of this cell."""
        x, y = centre_of(self.course, self.cell)
        angle = self.heading_quarters * QUARTER
        return x + ahead_mm * cos(angle), y + ahead_mm * sin(angle), angle

    def offset_mm(self, quarters: int = 0) -> float:
        """How far it is from this cell's centre: ahead, or so many quarter turns left of that."""
        heading_quarters = self.heading_quarters + quarters
        axis = Y if heading_quarters & 1 else X
        offset_mm = self.pilot.estimate.state[axis] - centre_of(self.course, self.cell)[axis]
        return -offset_mm if heading_quarters & 2 else offset_mm

    def centre(self) -> None:
        """Stand level with the cell's centre; there is little room to spin anywhere else."""
        self.pilot.stand()
        self.entry_segment = None
        offset_mm = self.offset_mm()
        if abs(offset_mm) > self.wheels.centre_tolerance_mm:
            self.wheels.straight(self.pose(offset_mm), -offset_mm, self.speed_limits)
            self.pilot.stand()

    def turn(self, direction: int, skew: float = 0.0, speed_share: float = 1.0) -> None:
        """From the centre, spin to face that way, or `skew` radians to the left of it."""
        quarters = -quarter_turns(self.heading, direction)
        if abs(quarters) == 2:  # it unwinds, and so undoes any error in the track
            quarters = 2 if self.heading_quarters < QUARTERS_FROM_EAST[self.course.heading] else -2
        if quarters:
            self.wheels.spin(self.pose(), quarters * QUARTER + skew, speed_share)
            self.heading = direction
            self.heading_quarters += quarters
            self.turns += abs(quarters)
            self.pilot.stand()

    def look(self, looks: int = LOOKS) -> int:
        """Standing, correct the estimate by the walls in sight, and give a sighting of them."""
        pilot = self.pilot
        if self._moves_at_look == pilot.moves and looks == LOOKS:
            return self._sighting  # it has not moved, so more readings would share their errors
        seen = 0
        for slot, range_mm in zip(self._squares, self.read_ranges(self._squares, looks)):
            model = pilot.models[slot]
            is_wall = self.square_ranges.measure(
                model, range_mm, looks, self.cell, self.heading_quarters
            )
            direction = turned_left(self.heading, model.side)
            if slot == self.front:
                self.front_mm = range_mm
            if model.side != BEHIND and (slot == self.front or not seen_sides(seen) & direction):
                seen = merged(seen, sighting(direction, direction if is_wall else 0))
            if range_mm >= FAR_MM and self.walls.is_wall(self.cell, direction):
                lost_echoes = looks + 1  # `average_mm` gives up after so many
                pilot.health.note_miss(slot, self.cell << 4 | direction, lost_echoes)
                pilot.check_sensors()
        if self.front not in self._squares:
            pilot.ranges.measure(self.front, True)
        if pilot.is_closed_loop:
            seen = pilot.ranges.sight(self.cell, self.heading, seen, True)
        if not seen_sides(seen) & self.heading:
            raise Crashed(f"it has lost its way near {self.course.place(self.cell)}")
        self._moves_at_look, self._sighting = pilot.moves, seen
        return seen

    def forget_look(self) -> None:
        """For a move that follows no path."""
        self._moves_at_look = -1

    def read_ranges(self, slots: "list[int]", looks: int = LOOKS) -> "list[float]":
        """Standing, wait for new readings of these slow sensors, and average each one's."""
        pilot, readings = self.pilot, self.pilot.readings
        heard: list[list[float]] = [[] for _ in slots]
        ranges: list[Any] = [None] * len(slots)
        times_ms = [pilot.loop.sensors.now_ms] * len(slots)
        while None in ranges:
            pilot.update()
            for index, slot in enumerate(slots):
                if readings.times_ms[slot] > times_ms[index]:
                    times_ms[index] = readings.times_ms[slot]
                    model = pilot.models[slot]
                    range_mm = model.range_mm(readings.values[slot], 1.0)
                    is_dark = model.is_reflective and range_mm > _REFLECTIVE_REACH_MM
                    heard[index].append(FAR_MM if is_dark else range_mm)
                    wanted = looks if pilot.is_closed_loop else looks * model.readings_a_look
                    ranges[index] = self._average_mm(heard[index], wanted)
        return ranges

    def find_unproven_sensor(self) -> int:
        """The slot of a sensor that has seen nothing since the health was reset, or -1."""
        unproven = self.pilot.health.unproven
        self.read_ranges([slot for slot in self._slow if slot in unproven], 1)
        return unproven[0] if unproven else -1
