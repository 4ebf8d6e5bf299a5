"""Single moves from rest to rest, each of which updates the belief.

A bearing is a number of quarter turns anticlockwise from east.
"""

from math import cos, degrees, pi, radians, sin

from micromouse.timed.belief import HEADING, RANGE_ERROR, RANGE_OFFSET, SUPPLY, TRACK, Belief, X, Y
from micromouse.timed.ranger import FAR, Ranger
from micromouse.timed.wheels import Wheels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile
    from micromouse.timed.belief import Travel
    from micromouse.timed.wheels import Pace

NOSE, TAIL = 1, -1
QUARTER = pi / 2
_PUSH_MM_S = 90  # slow enough for cardboard
_REST = (0, 0, 40)
_FLUSH_MM = 6  # further from the wall than this, the nose has caught by a corner
_FILTER_US = 15_000  # one update of the belief, on an RP2040
_BATTERY = 0.04  # the deviation of the supply from one run to the next
_RANGE_OFFSET_MM, _RANGE_ERROR = 2.0, 0.012
_TRIAL_MM, _MOST_TRIALS = 40, 8
_BATTERY_DRIFT = 0.001  # from one move to the next
_KEEP_OFF_MM = 25  # the least gap at which the sensor ends a drive
_SURPRISE = 3.5  # a reading that is more deviations off is something else
_FLAT = 0.7  # an end that is this wide for its distance from the axle turns flush when pushed
_PROBE_MM = 30  # well above the noise of a range, and within the room behind the tail


def axis_and_sense(bearing: int) -> "tuple[int, int]":
    return Y if bearing & 1 else X, -1 if bearing & 2 else 1


class Pilot:
    def __init__(self, hardware: "Hardware", profile: "Profile", course: "Course") -> None:
        self.belief = Belief(profile)
        self.belief.doubt(RANGE_OFFSET, _RANGE_OFFSET_MM)
        self.belief.doubt(RANGE_ERROR, _RANGE_ERROR)
        self.wheels = Wheels(hardware, profile, self.belief)
        self.ranger = Ranger(hardware, profile, course)
        self.bearing = 0  # it counts whole turns too
        self.centre = [0.0, 0.0]  # of the cell that it is in
        search = profile["search"]
        self.search_pace = search["speed_mm_s"], search["acceleration_mm_s2"]
        per_degree = radians(profile["body"]["track_mm"] / 2)
        self._spin_pace = (
            search["spin_deg_s"] * per_degree,
            search["spin_acceleration_deg_s2"] * per_degree,
        )
        self._clock = hardware.clock
        self._last_mm = self.looked_mm = FAR  # the ranges of the last poll, and the last look
        self._sensors = profile["sensors"]
        self.pitch_mm = course.pitch_mm
        self._to_wall_mm = (course.pitch_mm - course.wall_mm) / 2
        outline = profile["body"]["outline_mm"]
        self._ends_mm = {end: max(end * x for x, _ in outline) for end in (NOSE, TAIL)}
        self.flat_ends = [
            end
            for end, length in self._ends_mm.items()
            if max(y for x, y in outline if end * x > length - 0.5) >= _FLAT * length
        ]

    def offset_mm(self, bearing: int) -> float:
        """How far from the cell's centre it is, in that direction."""
        axis, sense = axis_and_sense(bearing)
        return (self.belief.values[axis] - self.centre[axis]) * sense

    def skew(self) -> float:
        return self.belief.values[HEADING] - self.bearing * QUARTER

    def gap_mm(self, end: int) -> float:
        """From the nose or the tail to where this cell's wall would be."""
        return float(self._to_wall_mm - self._ends_mm[end] - end * self.offset_mm(self.bearing))

    def veer_doubt(self, speed_mm_s: float) -> float:
        """The deviation of the angle by which its motors' errors turn it, in crossing a cell."""
        seconds = self.pitch_mm / speed_mm_s + 0.6 * speed_mm_s / self.search_pace[1]
        left, right = self.wheels.expect(self.pitch_mm, seconds)
        slopes = dict(right[1])
        for index, slope in left[1].items():
            slopes[index] = slopes.get(index, 0) - slope
        return self.belief.deviation(slopes) / self.belief.values[TRACK]

    def spin(self, quarters: int, skew: float = 0.0) -> None:
        self.bearing += quarters
        arc_mm = (skew - self.skew()) * self.belief.values[TRACK] / 2
        if abs(arc_mm) > 1:
            self._note(self.wheels.move((-arc_mm, arc_mm), self._spin_pace, lambda: None))

    def pivot(self, wheel: int, skew: float, speed_mm_s: float) -> None:
        """Turn to a skew by one wheel, about the other."""
        goals = [0.0, 0.0]
        goals[wheel] = (skew - self.skew()) * self.belief.values[TRACK] * (1 if wheel else -1)
        self._note(self.wheels.move(goals, (speed_mm_s, self.search_pace[1]), lambda: None))

    def advance(self, length_mm: float, turn: float = 0.0, pace: "Pace | None" = None) -> float:
        """Drive an arc, and give its real length: a wall ahead may cut it short."""
        arc_mm = turn * self.belief.values[TRACK] / 2
        self.ranger.forget()
        self._last_mm = FAR
        room = self._room_mm if length_mm > self._to_wall_mm else lambda: None
        goals = length_mm - arc_mm, length_mm + arc_mm
        travels = self.wheels.move(goals, pace or self.search_pace, room)
        self._note(travels)
        return (travels[0][0] + travels[1][0]) / 2

    def to_centre(self, beyond_mm: float = 0.0, tolerance_mm: float = 8.0) -> None:
        """Drive forward or back until it is level with the cell's centre."""
        length_mm = beyond_mm - self.offset_mm(self.bearing)
        if abs(length_mm) > tolerance_mm:
            self.advance(length_mm)

    def look(self, name: str = "front", quarters: int = 0, echoes: int = 3) -> bool:
        """Is there a wall of this cell before the sensor? Any wall in range corrects the place."""
        sensor, values = self._sensors[name], self.belief.values
        bearing = self.bearing + quarters
        axis, sense = axis_and_sense(bearing)
        angle = values[HEADING] - bearing * QUARTER
        ahead_mm = sensor["x_mm"] * cos(angle) - sensor["y_mm"] * sin(angle)
        aside_mm = sensor["x_mm"] * sin(angle) + sensor["y_mm"] * cos(angle)
        range_mm = self.looked_mm = self.ranger.measure(name, echoes)
        slopes = {axis: float(sense), HEADING: -aside_mm}
        deviation = (1.4 + 1.7 * self.ranger.error_share * range_mm) / echoes**0.5
        if name == "front":
            slopes[RANGE_OFFSET], slopes[RANGE_ERROR] = -1, -range_mm
            range_mm -= values[RANGE_OFFSET] + values[RANGE_ERROR] * range_mm
        else:
            deviation += _RANGE_OFFSET_MM + _RANGE_ERROR * range_mm
        surprise = self._to_wall_mm - self.offset_mm(bearing) - ahead_mm - range_mm
        cells = max(round(-surprise / self.pitch_mm), 0)
        surprise += cells * self.pitch_mm
        # From further off, the first echo is as likely from a post at the edge of the beam.
        if cells < 2:
            self._clock.charge(_FILTER_US)
            if not self.belief.observe(surprise, slopes, deviation, _SURPRISE) and not cells:
                # It has scraped a wall, or is wrong about its battery: it cannot tell which.
                self.belief.reset(axis, values[axis] + sense * surprise, 2 * deviation)
                self.belief.doubt(HEADING, radians(6))
                self.belief.doubt(SUPPLY, _BATTERY / 3 * values[SUPPLY])
        return not cells

    def square(self, end: int) -> None:
        """Push the nose or the tail against this cell's wall, until it lies flush."""
        belief = self.belief
        axis, sense = axis_and_sense(self.bearing)
        gap_mm = max(self.gap_mm(end), 1)
        reach_mm = 1.25 * gap_mm + 2 * belief.deviation({axis: 1}) + 10
        approach_ms = round(1000 * reach_mm / _PUSH_MM_S)
        turning_ms = 300 + round(120 * degrees(belief.deviation({HEADING: 1}) + abs(self.skew())))
        stages = (2.5, 2.5, 50), (1, 1, approach_ms), (1.5, 1.5, min(turning_ms, 1200)), _REST
        self.wheels.push(stages, end * _PUSH_MM_S)
        if end == NOSE and self.ranger.sees_close:
            self._free_corner()
        self._note(self.wheels.expect(end * gap_mm, gap_mm / _PUSH_MM_S))
        belief.doubt(X + Y - axis, 0.5 * self._ends_mm[end] * belief.deviation({HEADING: 1}))
        belief.reset(HEADING, self.bearing * QUARTER, radians(0.5))
        flush_mm = end * (self._to_wall_mm - self._ends_mm[end])
        belief.reset(axis, self.centre[axis] + sense * flush_mm, 0.5)

    def try_battery(self) -> None:
        """Shuttle a little, and learn the supply from how any echo changes, however far."""
        belief, volts = self.belief, self.belief.values[SUPPLY]
        belief.reset(SUPPLY, volts, _BATTERY * volts)
        length_mm = min(_TRIAL_MM, 0.6 * self.gap_mm(NOSE))
        surprises: list[float] = []
        before = self.ranger.measure(echoes=5)
        for trial in range(_MOST_TRIALS if before < FAR else 0):
            goal_mm = -length_mm if trial & 1 else length_mm
            left, right = self.wheels.move((goal_mm, goal_mm), self.search_pace, lambda: None)
            self._note((left, right))
            after = self.ranger.measure(echoes=5)
            slope = (left[1][SUPPLY] + right[1][SUPPLY]) / 2
            if max(before, after) < FAR:
                surprises.append((before - after - goal_mm) / slope)
            before = after
            # An echo from afar may jump from a wall to a post, so several trials have to agree.
            middle = sorted(surprises)[len(surprises) // 2] if surprises else 0
            agreeing = [each for each in surprises if abs(each - middle) < 0.02 * volts]
            if trial & 1 and len(agreeing) >= 3 and after < FAR:
                deviation = 0.006 * volts + 0.7 * self.ranger.error_share * after / abs(slope)
                belief.observe(sum(agreeing) / len(agreeing), {SUPPLY: 1}, deviation, 5)
                return

    def is_seen_to_move(self) -> bool:
        """Back a little and return. Does the range ahead follow both moves?"""
        ranger = self.ranger
        before = ranger.measure()
        if before > max(self.pitch_mm, _PROBE_MM / 5 / ranger.error_share):
            return False  # so far off, noise could pass for a move
        follows = True
        for length_mm in (-_PROBE_MM, _PROBE_MM):
            self.advance(length_mm)
            after = ranger.measure()
            follows = follows and 0.5 < (before - after) / length_mm < 1.7
            before = after
        return follows

    def _free_corner(self) -> None:
        """The other wheel has to push alone. Which that is, only trying tells."""
        flush_mm = self._ends_mm[NOSE] - self._sensors["front"]["x_mm"]
        for left, right, duration_ms in ((2, 0.3, 350), (0.3, 2, 700), (2, 0.3, 700)):
            excess_mm = self.ranger.measure() - self.belief.values[RANGE_OFFSET] - flush_mm
            if not _FLUSH_MM < excess_mm < self._to_wall_mm:
                return
            self.wheels.push(((left, right, duration_ms), (1.5, 1.5, 350), _REST), _PUSH_MM_S)

    def _room_mm(self) -> "float | None":
        range_mm = self.ranger.poll()
        if range_mm is None:
            return None
        # One stray echo does not stop it; the one before has to have been about as near.
        range_mm, self._last_mm = max(range_mm, self._last_mm - _KEEP_OFF_MM), range_mm
        nose_mm = self._ends_mm[NOSE] - self._sensors["front"]["x_mm"]
        return float(range_mm - nose_mm - _KEEP_OFF_MM)

    def _note(self, travels: "tuple[Travel, Travel]") -> None:
        self._clock.charge(_FILTER_US)
        self.belief.roll(*travels)
        self.belief.doubt(SUPPLY, _BATTERY_DRIFT * self.belief.values[SUPPLY])
