"""How a route is driven at a speed level, and how long that takes.

The outer wheel keeps one speed through every turn, and a straight speeds up from that and
brakes back to it. So a route's time is a plain sum, which a planner can minimise. For a robot
that stops to align, each cell and each corner adds the time that this takes on average.

With the outer wheel at speed v, a curve of curvature k (see `curves`) has a sideways acceleration
of v * v * k * (1 - k) / half_track. That is largest at k = 1/2, which gives the turns' speed.
"""

from math import sqrt

from micromouse.maze.directions import quarter_turns
from micromouse.robots.capabilities import Capabilities
from micromouse.routes.curves import Curves
from micromouse.routes.moves import hands_of, moves_of, turns_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from micromouse.maze.course import Course
    from micromouse.maze.record import Record
    from micromouse.routes.curves import Piece
    from micromouse.routes.moves import Turn
    from micromouse.settings import Profile

# What a robot that does not roll spends at walls. Fitted to second runs in the physics.
_ALIGNING_S_A_CELL, _ALIGNING_S_A_CORNER = 0.22, 1.1  # with encoders
_OPEN_LOOP_S_A_CELL, _OPEN_LOOP_S_A_CORNER = 1.5, 2.0
SIDEWAYS_MM_S2 = 2000  # for a level that gives none: 0.2 g, and dusty tyres hold 0.35
_SPEED_SHARE = 0.9  # of the motors' full speed; the rest is for steering, and for a tired battery


def within_reach(level: "Profile", profile: "Profile", pace: float = 1.0) -> "Profile":
    """A speed level, lowered to what the motors and the tyres give, and then scaled by `pace`."""
    speed, acceleration = level["speed_mm_s"], level["acceleration_mm_s2"]
    turn_speed = level.get("turn_speed_mm_s", speed)
    motors = profile.get("motors")
    if (
        motors and "encoders" in profile
    ):  # a saved run holds no motors, but its level as it was driven
        full = motors["speed_mm_s_per_volt"] * (motors["supply_volts"] - motors["friction_volts"])
        speed = min(speed, _SPEED_SHARE * full)
        acceleration = min(acceleration, full / motors["time_constant_s"])
        sideways = level.get("sideways_acceleration_mm_s2", SIDEWAYS_MM_S2)
        turn_speed = min(turn_speed, sqrt(2 * sideways * profile["body"]["track_mm"]))
    return {
        "speed_mm_s": pace * speed,
        "acceleration_mm_s2": pace * acceleration,
        "turn_speed_mm_s": pace * turn_speed,
    }


def route_seconds(route: "Record", profile: "Profile", speed: str, diagonals: bool) -> float:
    """From rest in the first cell, on the start heading, to rest in the last."""
    return Timing(profile, route.course, speed, diagonals).route_seconds(route)


def _ramped_seconds(length: float, ends: float, top: float, acceleration: float) -> float:
    """To cover a length that begins and ends at one speed."""
    peak = min(top, sqrt(ends * ends + length * acceleration))
    return (length + (peak - ends) ** 2 / acceleration) / peak if length else 0.0


class Timing:
    """The terms of the sum. `diagonals` is a wish, granted where the robot and course allow."""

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
        self.turn_mm_s: float = self.top_mm_s
        if self.rolls:
            self.turn_mm_s = min(self.top_mm_s, level["turn_speed_mm_s"])
        # What a stop costs. Without encoders it stops in every cell, and a straight includes that.
        self._stop_s = self.turn_mm_s / self.acceleration_mm_s2 if self.is_closed_loop else 0.0
        self._search = profile["search"]
        self._course = course
        self._half_track_mm: float = profile["body"]["track_mm"] / 2
        self.curves = Curves(course.pitch_mm, self._half_track_mm)

    def straight_seconds(self, pitches: float) -> float:
        """A whole straight between two groups: its cells, or DIAGONAL_STEP for each step."""
        pitch_mm, top, acceleration = self._course.pitch_mm, self.top_mm_s, self.acceleration_mm_s2
        if self.is_closed_loop:
            seconds = _ramped_seconds(pitches * pitch_mm, self.turn_mm_s, top, acceleration)
        else:
            seconds = pitches * _ramped_seconds(pitch_mm, 0, top, acceleration)
        return seconds + pitches * self._cell_s

    def group_seconds(self, cells: int, joined_before: bool, joined_after: bool) -> float:
        """A group (see `moves`). 0 for a diagonal step, which is part of a straight."""
        if self.rolls:
            turns = turns_of(cells, joined_before, joined_after, self.diagonals)
            return sum(self._turn_seconds(turn) for turn in turns)
        pitches = cells + 1 - (joined_before + joined_after) / 2
        corner_s = self.spin_seconds(1) + self._stop_s + self._corner_s
        return self.straight_seconds(pitches) + cells * corner_s

    def most_seconds_a_move(self) -> float:
        """Of any route: one cell, straight or as a corner."""
        return max(self.straight_seconds(1), self.group_seconds(1, True, True))

    def spin_seconds(self, quarters: int) -> float:
        top, acceleration = self._search["spin_deg_s"], self._search["spin_acceleration_deg_s2"]
        return _ramped_seconds(90 * abs(quarters), 0, top, acceleration)

    def route_seconds(self, route: "Record") -> float:
        if len(route) < 2:
            return 0.0
        course = self._course
        seconds = self.spin_seconds(
            quarter_turns(course.heading, course.direction(route[0], route[1]))
        )
        seconds += self._stop_s
        if not self.rolls:
            corners = len(route) - hands_of(route).count(0)
            corner_s = self.group_seconds(1, True, True) - self.straight_seconds(1)
            return seconds + self.straight_seconds(len(route) - 1) + corners * corner_s
        for pitches, turn, _ in moves_of(route, self.diagonals):
            seconds += self.straight_seconds(pitches) + (self._turn_seconds(turn) if turn else 0)
        return seconds

    def segments(self, route: "Record") -> "Iterator[tuple[Piece, float, float]]":
        """Each piece of the path, with the faster wheel's top speed on it and at its end.

        For a robot that rolls. The path begins at the first cell's centre, facing the second cell.
        """
        # A piece is held back until it is clear whether the final braking reaches into it.
        stopping_mm = self.turn_mm_s**2 / (2 * self.acceleration_mm_s2)
        held, to_go_mm = [], 0.0
        for piece, top_mm_s in self._pieces(route):
            held.append((piece, top_mm_s))
            to_go_mm += piece[0]
            while to_go_mm - held[0][0][0] > stopping_mm:
                piece, top_mm_s = held.pop(0)
                to_go_mm -= piece[0]
                yield piece, top_mm_s, self.turn_mm_s
        for piece, top_mm_s in held:
            to_go_mm -= piece[0]
            yield (
                piece,
                top_mm_s,
                sqrt(2 * self.acceleration_mm_s2 * to_go_mm) if to_go_mm > 1 else 0.0,
            )

    def _pieces(self, route: "Record") -> "Iterator[tuple[Piece, float]]":
        for pitches, turn, hand in moves_of(route, self.diagonals):
            if pitches:
                yield (pitches * self._course.pitch_mm, 0.0, 0.0), self.top_mm_s
            if turn:
                for piece in self.curves.pieces(turn, hand):
                    yield piece, self.turn_mm_s

    def _turn_seconds(self, turn: "Turn") -> float:
        return sum(piece[0] for piece in self.curves.pieces(turn)) / self.turn_mm_s
