"""How a route is driven at a speed level, and how long that takes.

A robot that rolls follows a `SpeedPlan`. The route planner needs a plain sum, so it gets the time
of each straight and each turn as that plan drives it between neighbours of a usual speed. For a
robot that stops to align, each cell and each corner adds the time that this takes on average.
"""

from math import radians, sqrt

from micromouse.maze.directions import quarter_turns
from micromouse.robots.capabilities import Capabilities, half_width_mm
from micromouse.routes.curves import Curves
from micromouse.routes.moves import ALL_TURNS, hands_of, legs_of, moves_of, turns_of
from micromouse.routes.speed_plan import SpeedPlan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from micromouse.maze.course import Course
    from micromouse.maze.record import Record
    from micromouse.maze.wallmap import WallMap
    from micromouse.routes.moves import Turn
    from micromouse.routes.speed_plan import Move
    from micromouse.settings import Profile

# What a robot that does not roll spends at walls. Fitted to second runs in the physics.
_ALIGNING_S_A_CELL, _ALIGNING_S_A_CORNER = 0.22, 1.1  # with encoders
_OPEN_LOOP_S_A_CELL, _OPEN_LOOP_S_A_CORNER = 1.5, 2.0
SIDEWAYS_MM_S2 = 2000  # for a level that gives none: 0.2 g, and dusty tyres hold 0.35
SLIP_DEG_PER_G = 6.5  # for a body that gives none; assumed, as the middle of 3 to 10
_GRAVITY_MM_S2 = 9810
_POST_ROOM_MM = 15  # between the body and the post inside a turn; tuned in the physics
_NEIGHBOUR_PITCHES = 0.5  # of straight on each side of a turn, when that is timed alone
_TORQUE_SHARE = 0.85  # of the motors' torque; the supply sags under load. Tuned in the physics
_SPEED_SHARE = 0.9  # of the motors' full speed; the rest is for steering, and for a tired battery
_newest_curves: "dict[tuple[float, float, float], Curves]" = {}


def within_reach(level: "Profile", profile: "Profile", pace: float = 1.0) -> "Profile":
    """A speed level, lowered to what the motors give, and then scaled by `pace`.

    It also holds the motors' figures. A saved run has no motors, but such a level in their place.
    """
    reached = dict(level)
    speed, acceleration = level["speed_mm_s"], level["acceleration_mm_s2"]
    motors = profile.get("motors")
    if motors and "encoders" in profile:
        full = motors["speed_mm_s_per_volt"] * (motors["supply_volts"] - motors["friction_volts"])
        speed = min(speed, _SPEED_SHARE * full)
        acceleration = min(acceleration, full / motors["time_constant_s"])
        sideways = level.get("sideways_acceleration_mm_s2", SIDEWAYS_MM_S2)
        reached["sideways_acceleration_mm_s2"] = pace * pace * sideways
        reached["full_speed_mm_s"] = full
        reached["time_constant_s"] = motors["time_constant_s"] / _TORQUE_SHARE
    reached["speed_mm_s"], reached["acceleration_mm_s2"] = pace * speed, pace * acceleration
    reached["turn_speed_mm_s"] = pace * level.get("turn_speed_mm_s", speed)
    return reached


def slip_per_mm_s2(profile: "Profile") -> float:
    """The tyres' slip angle in radians, for each mm/s/s of sideways acceleration."""
    return radians(profile["body"].get("slip_deg_per_g", SLIP_DEG_PER_G)) / _GRAVITY_MM_S2


def curves_of(profile: "Profile", course: "Course") -> Curves:
    """The chassis and the planners share them, since fitting them is slow."""
    least_mm = half_width_mm(profile) + course.wall_mm * 0.5**0.5 + _POST_ROOM_MM
    key = course.pitch_mm, profile["body"]["track_mm"] / 2, least_mm
    if key not in _newest_curves:
        _newest_curves.clear()
        _newest_curves[key] = Curves(*key)
    return _newest_curves[key]


def route_seconds(route: "Record", profile: "Profile", speed: str, diagonals: bool) -> float:
    """From rest in the first cell, on the start heading, to rest in the last."""
    return Timing(profile, route.course, speed, diagonals).route_seconds(route)


def _ramped_seconds(length: float, top: float, acceleration: float) -> float:
    """To cover a length from rest to rest."""
    peak = min(top, sqrt(length * acceleration))
    return length / peak + peak / acceleration if length else 0.0


class Timing:
    """`diagonals` is a wish, granted where the robot and course allow."""

    def __init__(
        self, profile: "Profile", course: "Course", speed: str, diagonals: bool, pace: float = 1.0
    ) -> None:
        level = within_reach(profile["speeds"][speed], profile, pace)
        capabilities = Capabilities(profile, course)
        self.rolls, self.is_closed_loop = capabilities.rolls, capabilities.is_closed_loop
        self.diagonals = diagonals and capabilities.diagonals
        self._cell_s = self._corner_s = 0.0  # spent in aligning
        if capabilities.aligns:
            self._cell_s = _ALIGNING_S_A_CELL if self.is_closed_loop else _OPEN_LOOP_S_A_CELL
            self._corner_s = _ALIGNING_S_A_CORNER if self.is_closed_loop else _OPEN_LOOP_S_A_CORNER
        self.top_mm_s: float = level["speed_mm_s"]
        self.acceleration_mm_s2: float = level["acceleration_mm_s2"]
        if capabilities.aligns and self.is_closed_loop:  # it must be able to stop in any cell
            self.top_mm_s = min(self.top_mm_s, sqrt(self.acceleration_mm_s2 * course.pitch_mm))
        # What a stop costs. Without encoders it stops in every cell, and a straight includes that.
        self._stop_s = self.top_mm_s / self.acceleration_mm_s2 if self.is_closed_loop else 0.0
        self._search = profile["search"]
        self._course = course
        half_track_mm, slip = profile["body"]["track_mm"] / 2, slip_per_mm_s2(profile)
        self.plan = SpeedPlan(level, curves_of(profile, course), half_track_mm, slip)

    def straight_seconds(self, pitches: float) -> float:
        """A whole straight between two groups: its cells, or DIAGONAL_STEP for each step."""
        pitch_mm, top, acceleration = self._course.pitch_mm, self.top_mm_s, self.acceleration_mm_s2
        if self.rolls:
            return self._seconds_between_turns([(pitches * pitch_mm, None, 0)])
        if self.is_closed_loop:
            seconds = pitches * pitch_mm / top
        else:
            seconds = pitches * _ramped_seconds(pitch_mm, top, acceleration)
        return seconds + pitches * self._cell_s

    def group_seconds(self, cells: int, joined_before: bool, joined_after: bool) -> float:
        """A group (see `moves`). 0 for a diagonal step, which is part of a straight."""
        if self.rolls:
            turns = turns_of(cells, joined_before, joined_after, self.diagonals)
            return sum([self.turn_seconds(turn) for turn in turns])
        pitches = cells + 1 - (joined_before + joined_after) / 2
        corner_s = self.spin_seconds(1) + self._stop_s + self._corner_s
        return self.straight_seconds(pitches) + cells * corner_s

    def turn_seconds(self, turn: "Turn") -> float:
        """With what it adds to the straights beside it, or saves them."""
        beside_mm = _NEIGHBOUR_PITCHES * self._course.pitch_mm
        seconds = self._seconds_between_turns([(beside_mm, turn, 1), (beside_mm, None, 0)])
        return seconds - 2 * self.straight_seconds(_NEIGHBOUR_PITCHES)

    def most_seconds_a_move(self) -> float:
        """Of any route: one cell, straight or as a corner."""
        return max(self.straight_seconds(1), self.group_seconds(1, True, True))

    def spin_seconds(self, quarters: int) -> float:
        top, acceleration = self._search["spin_deg_s"], self._search["spin_acceleration_deg_s2"]
        return _ramped_seconds(90 * abs(quarters), top, acceleration)

    def route_seconds(self, route: "Record") -> float:
        if len(route) < 2:
            return 0.0
        course, seconds = self._course, 0.0
        heading = course.heading
        for leg in legs_of(route):
            seconds += self.spin_seconds(quarter_turns(heading, course.direction(leg[0], leg[1])))
            seconds += self._leg_seconds(leg)
            heading = course.direction(leg[len(leg) - 2], leg[len(leg) - 1])
        return seconds

    def _leg_seconds(self, route: "Record") -> float:
        if self.rolls:
            return self._planned_seconds(self.moves(route), 0.0)
        corners = len(route) - hands_of(route).count(0)
        corner_s = self.group_seconds(1, True, True) - self.straight_seconds(1)
        return self._stop_s + self.straight_seconds(len(route) - 1) + corners * corner_s

    def run_out_mm(self, route: "Record", walls: "WallMap") -> float:
        """How far past the last cell's centre it brakes, so as to enter the goal at full speed."""
        course, cell = self._course, route[len(route) - 1]
        direction, steps = course.direction(route[len(route) - 2], cell), 1
        while steps < len(route) - 1 and route[len(route) - 2 - steps] == (
            cell - (steps + 1) * course.offsets[direction]
        ):
            steps += 1
        room_mm = 0.0
        while walls.is_open(cell, direction) and course.neighbour(cell, direction) in course.goals:
            cell, room_mm = course.neighbour(cell, direction), room_mm + course.pitch_mm
        # It enters no faster than it can speed up from the last turn. That turn ends a cell
        # past the corner, and the goal begins half a cell before its centre: hence the 1.5.
        run_up_mm = max(steps - 1.5, 0) * course.pitch_mm
        squared = self.plan.turn_limits(ALL_TURNS[0])[0] ** 2
        squared = min(self.top_mm_s**2, squared + 2 * self.acceleration_mm_s2 * run_up_mm)
        return min(max(squared / (2 * self.plan.braking) - course.pitch_mm / 2, 0), room_mm)

    def moves(self, route: "Record", beyond_mm: float = 0.0) -> "Iterator[Move]":
        """From the first cell's centre, facing the second, to `beyond_mm` past the last one's."""
        return moves_of(hands_of(route), self.diagonals, self._course.pitch_mm, beyond_mm)

    def _seconds_between_turns(self, moves: "list[Move]") -> float:
        return self._planned_seconds(moves, self.plan.turn_limits(ALL_TURNS[0])[0])

    def _planned_seconds(self, moves: "Iterable[Move]", ends_mm_s: float) -> float:
        self.plan.seconds = 0.0
        for _ in self.plan.segments(moves, ends_mm_s, ends_mm_s):
            pass
        return self.plan.seconds
