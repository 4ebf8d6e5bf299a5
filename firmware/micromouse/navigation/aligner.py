"""For a robot that does not see its place as it drives: when to go and find it at a wall.

Facing a wall tells it one coordinate. Pushing flush against one tells it that and its heading.
Before each step it works out how unsure it is of both, and does one of these if need be.
"""

from math import atan2, cos, radians, sin

from micromouse.errors import Stopped
from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.maze.directions import ALL, left_of, opposite, quarter_turns, right_of
from micromouse.navigation.drive import NOSE, TAIL
from micromouse.navigation.manoeuvres import QUARTER
from micromouse.ports.costs import STD_DEV_US
from micromouse.robots.capabilities import has_flat_end, side_room_mm, slides, spin_room_mm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.navigation.manoeuvres import Manoeuvres

# The limits are standard deviations, tuned in the physics. With encoders:
_STD_DEVS_OF_ROOM = 3.2  # must fit in the room to spin, by the next cell
_HEADING_A_MM_OF_ROOM = radians(1.0) / 15.8  # a Gemini has 15.8 mm in a contest maze
# Backing into a wall can square up a robot that is as much as 6 degrees off.
_MOST_HEADING, _MOST_SLIDING_HEADING = radians(1.5), radians(3)
# Without encoders, each move is so uncertain that it squares up whenever that is cheap.
_OPEN_LOOP_ROOM_SHARE = 0.15  # of the room beside the body
_OPEN_LOOP_BEHIND, _OPEN_LOOP_BESIDE, _OPEN_LOOP_AHEAD = radians(1.5), radians(3), radians(5)
# Of the room beside the body. In a cell with no wall at all, nothing sets it right again.
_LOST_ROOM_SHARE, _LOST_AMONG_POSTS_SHARE = 0.6, 0.24
_TRY_OPEN_SIDE_RATIO = 1.3  # so many times too unsure, it also looks through a gap for a far wall
_AFAR_SHARE = 1.15  # of the nearest range that a sensor measures
_CAUGHT_MM = 6  # further from the wall than this, the nose has caught by a corner
_CAUGHT_STD_DEVS = 3
# To free it: how hard each wheel pushes, and for how many milliseconds. Only trying tells which.
_FREEING_PUSHES = ((2, 0.3, 350), (0.3, 2, 700), (2, 0.3, 700))
_FLUSH_PUSH, _REST = (1.5, 1.5, 350), (0, 0, 40)


class Aligner:
    def __init__(self, robot: "Manoeuvres") -> None:
        self._robot, self._estimate = robot, robot.pilot.estimate
        profile, course = robot.profile, robot.course
        self._is_closed_loop = robot.pilot.is_closed_loop
        outline = profile["body"]["outline_mm"]
        self._ends_mm = {end: max([end * x for x, _ in outline]) for end in (NOSE, TAIL)}
        self.flat_ends = []
        for end in (NOSE, TAIL):
            may_touch = end == TAIL or (slides(profile) and not self._is_closed_loop)
            if may_touch and has_flat_end(profile, end):
                self.flat_ends.append(end)
        self._side_room_mm = side_room_mm(profile, course)
        # How unsure it may be of its heading, with a wall behind it, beside it and ahead of it.
        self._behind, self._beside = _OPEN_LOOP_BEHIND, _OPEN_LOOP_BESIDE
        self._most_sideways_mm = _OPEN_LOOP_ROOM_SHARE * self._side_room_mm
        if self._is_closed_loop:
            room_mm = spin_room_mm(profile, course)
            most = _MOST_SLIDING_HEADING if slides(profile) else _MOST_HEADING
            self._behind = self._beside = min(_HEADING_A_MM_OF_ROOM * room_mm, most)
            self._most_sideways_mm = room_mm / _STD_DEVS_OF_ROOM

    def is_sure(self, direction: int) -> bool:
        """Enough to go on into the next cell that way."""
        is_straight = self._heading_std_dev() <= self._beside or not self.flat_ends
        return is_straight and not self._is_unsure_sideways(direction)

    def line_up(self, direction: int, thoroughly: bool = False) -> None:
        """Stand facing that way, sure enough of the place and the heading to drive a cell."""
        robot = self._robot
        can_back = TAIL in self.flat_ends and robot.walls.is_wall(robot.cell, opposite(direction))
        if self._is_closed_loop:
            # Its spins are true, so it squares up first. Then it may need no side wall.
            robot.centre()
            robot.look()
            if can_back and self._heading_std_dev() > self._behind:
                robot.turn(direction)
                self.square(TAIL)
            self._use_side_wall(direction, can_back, thoroughly)
            robot.centre()
            robot.turn(direction)
        else:
            # Each spin puts it askew again, so it squares up last.
            self._use_side_wall(direction, can_back, thoroughly)
            if direction != robot.heading:
                robot.centre()
            robot.turn(direction, 0.0 if can_back else self.aim(direction))
            if can_back and (thoroughly or self._heading_std_dev() > self._behind):
                self.square(TAIL)

    def check_not_lost(self, direction: int) -> None:
        robot = self._robot
        is_bare = not (self._is_closed_loop or robot.walls.cells[robot.cell] & ALL)
        most_mm = self._side_room_mm * (_LOST_AMONG_POSTS_SHARE if is_bare else _LOST_ROOM_SHARE)
        if self._sideways_std_dev_mm(direction, robot.course.pitch_mm / 2) > most_mm:
            robot.pilot.check_sensors(True)
            raise Stopped(
                f"it is lost {robot.pilot.place()}: it has found no wall to measure from for too"
                + " long, and might hit a post"
            )

    def wants_wall_ahead(self) -> bool:
        """If it faces a wall, should it square up on that?"""
        return NOSE in self.flat_ends and self._heading_std_dev() > _OPEN_LOOP_AHEAD

    def aim(self, direction: int) -> float:
        """The angle, left of that direction, that points at the centre of the next cell."""
        robot = self._robot
        quarters = -quarter_turns(robot.heading, direction)
        ahead_mm = robot.course.pitch_mm - robot.offset_mm(quarters)
        return -atan2(robot.offset_mm(quarters + 1), ahead_mm)

    def gap_mm(self, end: int) -> float:
        """From the nose or the tail to where this cell's wall would be."""
        robot, course = self._robot, self._robot.course
        to_wall_mm = (course.pitch_mm - course.wall_mm) / 2
        return float(to_wall_mm - self._ends_mm[end] - end * robot.offset_mm())

    def clearance_mm(self, range_mm: float) -> float:
        """Before the nose, by the front sensor's range."""
        robot = self._robot
        model = robot.pilot.models[robot.front]
        nose_mm = self._ends_mm[NOSE] - model.x_mm
        return float(robot.square_ranges.corrected_mm(model, range_mm) - nose_mm)

    def square(self, end: int) -> None:
        """Push the nose or the tail against this cell's wall, until it lies flush."""
        robot = self._robot
        gap_mm = max(self.gap_mm(end), 1)
        start = robot.pose(robot.offset_mm() + end * (self.gap_mm(end) - gap_mm))
        robot.wheels.push(start, gap_mm, end, robot.speed_limits)
        robot.forget_look()
        if end == NOSE and not robot.pilot.models[robot.front].is_reflective:
            caught_mm = _CAUGHT_MM + _CAUGHT_STD_DEVS * robot.square_ranges.extra_offset_error_mm()
            for push in _FREEING_PUSHES:
                clearance_mm = self.clearance_mm(robot.read_ranges([robot.front])[0])
                if not caught_mm < clearance_mm < robot.course.pitch_mm / 2:
                    break
                for left, right, duration_ms in (push, _FLUSH_PUSH, _REST):
                    robot.wheels.press(left, right, duration_ms)

    def _use_side_wall(self, direction: int, can_back: bool, thoroughly: bool) -> None:
        """If need be, turn to a wall beside the way, measure to it, and perhaps square up on it."""
        robot = self._robot
        must_square = self.flat_ends and not can_back and self._heading_std_dev() > self._beside
        if not (thoroughly or must_square or self._is_unsure_sideways(direction)):
            return
        for side in self._sides_to_try(direction):
            if side != robot.heading or self._is_closed_loop:
                robot.centre()
            robot.turn(side)
            if robot.look() & side:
                if must_square or self.wants_wall_ahead():
                    if NOSE not in self.flat_ends:
                        robot.turn(opposite(side))
                    self.square(NOSE if NOSE in self.flat_ends else TAIL)
                    robot.centre()
                    robot.look()
                else:
                    self._look_from_afar()
                return

    def _look_from_afar(self) -> None:
        """It faces a wall. If that is nearer than its sensor can measure, back off for a look."""
        robot = self._robot
        model = robot.pilot.models[robot.front]
        range_mm = self.gap_mm(NOSE) + self._ends_mm[NOSE] - model.x_mm
        if not self._is_closed_loop or range_mm >= model.nearest_mm:
            return
        std_dev_mm = self._sideways_std_dev_mm(left_of(robot.heading), 0)
        if std_dev_mm > model.std_dev_mm(model.nearest_mm, 1.0):  # it has not just driven up to it
            back_mm = min(_AFAR_SHARE * model.nearest_mm - range_mm, self.gap_mm(TAIL) / 2)
            robot.wheels.straight(robot.pose(robot.offset_mm()), -back_mm, robot.speed_limits)
            robot.pilot.stand()
            robot.look()
            robot.centre()

    def _sides_to_try(self, direction: int) -> "list[int]":
        """Known walls first. An open side is worth a turn only for the posts and the far wall."""
        robot = self._robot
        walls, cell, ranked = robot.walls, robot.cell, []
        tries_open = self._is_closed_loop or (
            self._sideways_std_dev_mm(direction, 0) > _TRY_OPEN_SIDE_RATIO * self._most_sideways_mm
        )
        for order, side in enumerate((left_of(direction), right_of(direction))):
            rank = walls.is_open(cell, side) - walls.is_wall(cell, side)
            if rank < 1 or tries_open:
                ranked.append((rank, side != robot.heading, order, side))
        return [choice[-1] for choice in sorted(ranked)]

    def _is_unsure_sideways(self, direction: int) -> bool:
        robot, ahead_mm = self._robot, 0.0
        if self._is_closed_loop:
            ahead_mm = robot.course.pitch_mm - robot.offset_mm()
        return self._sideways_std_dev_mm(direction, ahead_mm) > self._most_sideways_mm

    def _heading_std_dev(self) -> float:
        return self._estimate.std_dev(((HEADING, 1.0),))

    def _sideways_std_dev_mm(self, direction: int, ahead_mm: float) -> float:
        """Across a straight in that direction, by the end of it."""
        robot = self._robot
        angle = (robot.heading_quarters - quarter_turns(robot.heading, direction)) * QUARTER
        jacobian = [(X, -sin(angle)), (Y, cos(angle)), (HEADING, ahead_mm)]
        for index, derivative in robot.pilot.odometry.turn_jacobian(ahead_mm):
            jacobian.append((index, derivative * ahead_mm / 2))
        robot.pilot.clock.charge(STD_DEV_US)
        return self._estimate.std_dev(jacobian)
