"""The chassis of every robot on wheels. Its `Capabilities` say how it goes from cell to cell.

With encoders it rolls on through cells, and its path always ends at the centre of the cell that
it is entering. If it sees both sides it takes corners as curves. Otherwise it stops to turn, and
aligns on walls. Without encoders it stops in every cell.
"""

from micromouse.control.segment import Segment
from micromouse.errors import Bump, Crashed, sensor_fault
from micromouse.localisation.pose_filter import HEADING
from micromouse.maze.directions import NAMES, left_of, quarter_turns, right_of, turned_left
from micromouse.maze.wallmap import merged, seen_sides
from micromouse.navigation.drive import NOSE
from micromouse.navigation.manoeuvres import QUARTER, Manoeuvres
from micromouse.navigation.run_timer import RunTimer
from micromouse.ports.costs import OFFSET_US, PLAN_US, ROUTE_CELL_US
from micromouse.robots.capabilities import HOPPING_MM_S, Capabilities, has_gyro_in_tick
from micromouse.routes.moves import ALL_TURNS, TIGHT_TURN, hands_of, legs_of
from micromouse.routes.timing import Timing, curves_of, within_reach
from micromouse.settings import SAFE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from micromouse.maze.course import Course
    from micromouse.maze.record import Record
    from micromouse.maze.wallmap import WallMap
    from micromouse.navigation.pilot import Pilot
    from micromouse.routes.curves import Piece, Pose
    from micromouse.routes.speed_plan import Planned
    from micromouse.settings import Profile

_THINKING_S = 0.09  # it looks this long before a cell's edge, so as to have decided by then
_HURRY_S = 0.06  # a garbage collection any later would hold up that decision
_MOST_LEAD_PITCHES = 0.25  # however fast it goes, it looks no further before the edge than this
_WHOLE_TURN = 4  # in quarters
_SLOW_SPIN = 0.2  # of the usual speed, so that no post slips by between two samples
# After seeing nothing for so many cells it stops, so that `LiftDetector` can test for a lift.
_MOST_DARK_PITCHES, _MOST_DARK_PITCHES_WITH_SIDES = 4.0, 1.2  # side sensors see each post
# About two cells, which outlasts a garbage collection. A whole route would not fit the heap.
_SEGMENTS_AHEAD = 8
_KNOWN_LEAD_PITCHES = 0.75  # before a known cell's centre, it counts as entered


class WheeledChassis(Manoeuvres):
    def __init__(self, profile: "Profile", course: "Course", pilot: "Pilot") -> None:
        super().__init__(profile, course, pilot)
        self.capabilities = Capabilities(profile, course)
        self.rolls = self.capabilities.rolls
        self.glances = self.capabilities.is_closed_loop
        self.aligner: Any = None
        self.checks: Any = None  # for a robot without encoders
        self._curves = curves_of(profile, course)
        self._known: Record | None = None
        self._known_steps = 0
        self._job: Callable[[], None] | None = None
        self._gyro_feedback: Any = None
        self._planned: Iterator[Planned] | None = None
        if self.rolls:
            for turn in ALL_TURNS:  # there is no time for this on the move
                self._curves.pieces(turn)
            if has_gyro_in_tick(profile) and pilot.loop.sensors.gyro.device.bus.unit >= 0:
                from micromouse.control.gyro_feedback import GyroFeedback

                loop = pilot.loop
                self._gyro_feedback = GyroFeedback(profile, loop.sensors.gyro, loop.encoders)
        else:
            from micromouse.navigation.aligner import Aligner

            self.aligner = Aligner(self)
        if not self.capabilities.is_closed_loop:
            from micromouse.navigation.open_loop_checks import OpenLoopChecks

            self.checks = OpenLoopChecks(self, self.aligner)
        # Off until `begin`: a calibration reads one wall many times, which would pass for a jam.
        self.watches_for_jams = False

    def begin(self, walls: "WallMap") -> int:
        self.place(walls)
        self._known_steps = 0
        self._known = self._planned = self.pilot.timer = None
        if self.rolls:
            pace = self.pilot.pace
            self._timing = Timing(self.profile, self.course, SAFE, False, pace)
            self.hurries = self._timing.top_mm_s > self._search_mm_s()
        self._prove_sensors()
        if self.checks:
            self.watches_for_jams = True
            self.checks.begin()
        return self.look()

    def face(self, direction: int) -> int:
        if direction != self.heading or not self.checks:
            self.centre()
        self.turn(direction)
        return self._look_and_square() if self.checks else self.look()

    def do_on_the_move(self, job: "Callable[[], None]") -> None:
        if self.rolls:
            self._job = job
        else:
            job()

    def expect(self, known: "Record") -> None:
        self._known = known

    def step(self, direction: int) -> int:
        quarters, half_mm = -quarter_turns(self.heading, direction), self.course.pitch_mm / 2
        known, self._known = self._known, None
        if self._known_steps:
            return self._cross_known_cell(direction)
        if self.rolls and abs(quarters) == 1 and self.entry_segment not in (None, self.pilot.last):
            assert self.entry_segment
            segments = self._to_next_centre(
                self._curves.pieces(TIGHT_TURN, quarters), 90 * quarters
            )
            segments[0].start = self.pose(-half_mm)
            if self.pilot.divert(self.entry_segment, segments):
                self.heading = direction
                self.heading_quarters += quarters
                self.turns += 1
                return self._enter(segments)
        rolls_on = (
            self.entry_segment and not quarters and (self.rolls or self.aligner.is_sure(direction))
        )
        if not rolls_on:
            if self.aligner:
                self.aligner.line_up(direction)
            else:
                self.centre()
                self.turn(direction)
            is_trusted = self.checks and self.walls.is_open(self.cell, direction)
            if not is_trusted and self.look() & direction:
                self.centre()
                raise Bump(f"there is a wall {NAMES[direction]} of {self.course.place(self.cell)}")
            if self.aligner:
                self.aligner.check_not_lost(direction)
        if self.checks:
            self.checks.cross()
            self.cell += self.course.offsets[direction]
            return self._look_and_square()
        through = self.pilot.last
        if known:
            search_mm_s, self._known_steps = self._search_mm_s(), len(known) - 1
            self._plan_path(self._timing, known, 0, search_mm_s if rolls_on else 0, search_mm_s)
            self._extend_path()
        else:
            segments = self._to_next_centre([(half_mm, 0.0, 0.0)])
            segments[0].start = self.pose()
            self.pilot.follow(segments)
        if rolls_on:
            through.end_speed = through.end_speed or through.top_speed
        if known:
            return self._cross_known_cell(direction)
        return self._enter(segments)

    def stop(self) -> None:
        if self.checks:
            self._prove_motion()  # it may stand because it has crashed
        else:
            self.centre()
            if self.course.seeks_gap and self.cell != self.course.start:
                # To a dead sensor any wall looks like a way out, so test the sensors again.
                self.pilot.health.reset(self.pilot.readings.now_ms)
                self.pilot.update()
                self._prove_sensors()
        self.pilot.rest()

    def park(self) -> None:
        if self.aligner:
            self.aligner.line_up(self.course.heading, thoroughly=True)
        self.centre()
        self.face(self.course.heading)
        self.stop()

    def drive(self, route: "Record", speed: str, diagonals: bool) -> "dict[str, float]":
        pilot, course = self.pilot, self.course
        timing = Timing(self.profile, course, speed, diagonals, pilot.pace)
        timer = pilot.timer = RunTimer(pilot, route)
        if len(route) < 2:
            return timer.figures(0.0)
        if not self.rolls:
            self.speed_limits = within_reach(
                self.profile["speeds"][speed], self.profile, pilot.pace
            )
            for index in range(1, len(route)):
                self.step(course.direction(self.cell, route[index]))
            if self.checks:
                self._prove_motion()
            else:
                self.centre()
            return timer.figures(timing.route_seconds(route))
        spin_s, steps_left = 0.0, len(route) - 1
        feedback = self._gyro_feedback if timing.top_mm_s > HOPPING_MM_S else None
        for leg in legs_of(route):
            heading, steps_left = self.heading, steps_left - len(leg) + 1
            self.face(course.direction(leg[0], leg[1]))
            spin_s += timing.spin_seconds(quarter_turns(heading, self.heading))
            beyond_mm = 0.0 if steps_left else timing.run_out_mm(leg, self.walls)
            if feedback:
                pilot.gyro.hand_to_tick(feedback)
                feedback = None
            self._plan_path(timing, leg, beyond_mm)
            while self._extend_path():
                pilot.update()
            self.cell = leg[len(leg) - 1]
            self.heading = course.direction(leg[len(leg) - 2], self.cell)
            self.turns += len(leg) - hands_of(leg).count(0)
            pilot.stand()
            self.heading_quarters = round(pilot.estimate.state[HEADING] / QUARTER)
        return timer.figures(spin_s + timing.plan.seconds)

    def release(self) -> None:
        self.pilot.release()
        self._job = None  # it holds the search's memory

    def _plan_path(
        self, timing: Timing, route: "Record", beyond_mm: float, first_mm_s: float = 0.0,
        last_mm_s: float = 0.0,
    ) -> None:  # fmt: skip
        self.pilot.clock.charge(ROUTE_CELL_US * len(route))
        self._planned = timing.plan.segments(timing.moves(route, beyond_mm), first_mm_s, last_mm_s)
        self._planned_start: Pose | None = self.pose()

    def _extend_path(self) -> bool:
        """Keep the tick supplied with planned segments. False once it has them all."""
        pilot = self.pilot
        while self._planned and _is_short(pilot.segment):
            try:
                segment = Segment(*next(self._planned))
            except StopIteration:
                self._planned = None
                break
            segment.start, self._planned_start = self._planned_start, None
            pilot.clock.charge(PLAN_US)
            pilot.follow([segment])
        return bool(self._planned)

    def _cross_known_cell(self, direction: int) -> int:
        """One step of a stretch that was expected. There is nothing to look at."""
        pilot, course = self.pilot, self.course
        quarters = -quarter_turns(self.heading, direction)
        self.heading, self.cell = direction, self.cell + course.offsets[direction]
        self.heading_quarters += quarters
        self.turns += abs(quarters)
        self._known_steps -= 1
        near_mm = -_KNOWN_LEAD_PITCHES * course.pitch_mm
        while (self._extend_path() and not self._known_steps) or self.offset_mm() < near_mm:
            pilot.update()
            pilot.clock.charge(OFFSET_US)
            if pilot.is_standing():
                break
        self.entry_segment = pilot.last
        return 0

    def _to_next_centre(self, pieces: "list[Piece]", degrees: int = 0) -> "list[Segment]":
        """Segments along pieces that end at a cell's edge, and on to that cell's centre."""
        half_mm, acceleration = self.course.pitch_mm / 2, self.speed_limits["acceleration_mm_s2"]
        top_mm_s = self._search_mm_s()
        segments = [
            Segment(piece, top_mm_s, top_mm_s, acceleration, None, degrees) for piece in pieces
        ]
        return segments + [Segment((half_mm, 0.0, 0.0), top_mm_s, 0, acceleration)]

    def _search_mm_s(self) -> float:
        """It must be able to stop in half a cell."""
        limits = self.speed_limits
        stoppable = (limits["acceleration_mm_s2"] * self.course.pitch_mm) ** 0.5
        return float(min(limits["speed_mm_s"], stoppable))

    def _enter(self, segments: "list[Segment]") -> int:
        """Roll into the cell ahead until the sensors have shown those of its walls that are new."""
        pilot, pitch_mm = self.pilot, self.course.pitch_mm
        speed_mm_s = self.speed_limits["speed_mm_s"] / pilot.pace  # a slow chip decides earlier
        self.cell += self.course.offsets[self.heading]
        self.entry_segment = segments[-2]
        job, self._job = self._job, None
        if job:  # the tick has enough path to outlast it
            job()
        wanted = seen = 0
        for side in self.capabilities.sides:
            wanted |= turned_left(self.heading, side) & self.walls.unknown(self.cell)
        lead_mm = min(speed_mm_s * _THINKING_S, _MOST_LEAD_PITCHES * pitch_mm)
        sees_sides = self.capabilities.sees_sides
        most_dark_mm = pitch_mm * (
            _MOST_DARK_PITCHES_WITH_SIDES if sees_sides else _MOST_DARK_PITCHES
        )
        while not pilot.is_standing():
            to_go_mm = -pitch_mm / 2 - lead_mm - self.offset_mm()
            if to_go_mm <= 0 and pilot.lift.dark_mm <= most_dark_mm:
                seen = pilot.ranges.sight(self.cell, self.heading, seen)
                if not wanted & ~seen_sides(seen):
                    return seen
            pilot.update(-lead_mm < to_go_mm < speed_mm_s * _HURRY_S)
            pilot.clock.charge(OFFSET_US)
        self.entry_segment = None
        return merged(seen, self.look())

    def _look_and_square(self) -> int:
        """Without encoders: also square up on a wall ahead, and find out if it is stuck."""
        seen = self.look()
        if self.watches_for_jams and self.checks.seems_stuck():
            self._prove_motion()
        if seen & self.heading:
            self.checks.measure_supply()
        if seen & self.heading and self.aligner.wants_wall_ahead():
            self.aligner.square(NOSE)
            self.centre()
            self.look()
        return seen

    def _prove_sensors(self) -> None:
        """A dead sensor reads as open space, so spin until each has seen a wall or a post."""
        heading, turns = self.heading, self.turns
        likely_walls = self.walls.cells[self.cell] | self.course.outward(self.cell)
        onward = left_of if likely_walls & left_of(heading) else right_of
        quarters = 0
        while (slot := self.find_unproven_sensor()) >= 0:
            if quarters == _WHOLE_TURN * (1 if self.checks else 2):  # the second is slow
                self.turns = turns
                name = self.pilot.loop.sensors.names[slot]
                raise sensor_fault(name, "saw no wall in a whole turn")
            self.turn(onward(self.heading), 0.0, 1.0 if quarters < _WHOLE_TURN else _SLOW_SPIN)
            quarters += 1
        self.turn(heading)
        self.turns = turns  # these are no part of the run

    def _prove_motion(self) -> None:
        if not self.checks.is_seen_to_move():
            self.pilot.health.reset(self.pilot.readings.now_ms)
            if self.pilot.models[self.front].is_reflective:  # it cannot say that it is dead
                self._prove_sensors()
            raise Crashed(
                "the front sensor's range does not follow the wheels: it is stuck, lifted, lost or"
                + f" blind, near {self.course.place(self.cell)}"
            )


def _is_short(segment: "Segment | None") -> bool:
    """Do fewer than _SEGMENTS_AHEAD segments follow that one?"""
    for _ in range(_SEGMENTS_AHEAD):
        segment = segment and segment.next
    return not segment
