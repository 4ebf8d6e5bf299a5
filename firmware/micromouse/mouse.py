"""The four primitives on which every strategy is written.

Turning changes only the mouse's heading. The body turns when it has to move or to look.
The primitives call `look` and the chassis directly, since a Pico's stack has little room.
"""

from micromouse.chassis import Chassis
from micromouse.errors import Bump, Circling, Crashed, NoWay, Stopped
from micromouse.kernels import const
from micromouse.maze.belief import CONFIRMED_MARGIN, PESSIMISTIC, MazeBelief
from micromouse.maze.course import Course
from micromouse.maze.directions import ALL, DIRECTIONS, NAMES, left_of, right_of, turned_left
from micromouse.run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.maze.record import Record

_MOST_CALLS_IN_A_CELL = const(10_000)  # a strategy that makes more is in an endless loop
_BOTH_NIBBLES = const(0x11)  # times some directions, it picks them out of a sighting
_MOST_LOOKS = const(40)  # at one wall, if its readings keep disagreeing


class CourseDescription:
    """The course as a strategy is told it, in the maze's own coordinates."""

    def __init__(self, course: Course) -> None:
        self.kind = course.kind
        self.width = course.width
        self.height = course.height
        self.start = course.xy(course.start)
        self.goals = [course.xy(goal) for goal in course.goals]


class Mouse:
    def __init__(self, chassis: Chassis, run: Run, on_step: "Callable[[int], None]") -> None:
        self.course = CourseDescription(run.course)
        self.heading = run.course.heading
        self.here = run.course.start
        self.moves = 0
        self.belief = MazeBelief(run.walls)
        self.chassis = chassis
        self.most_steps = run.record.capacity
        self.own_route: Record | None = None  # one that a user's strategy has set
        self._run = run
        self._on_step = on_step
        self._calls = 0
        self._entries: bytearray | None = None  # for each cell, the headings it was entered on
        self._disagreements = 0
        self._doubted: bytearray | None = None  # for each cell, the sides that it must face to read

    def turn_right(self) -> None:
        self._count_call()
        self.heading = right_of(self.heading)

    def turn_left(self) -> None:
        self._count_call()
        self.heading = left_of(self.heading)

    def wall_ahead(self, quarters_left: int = 0) -> bool:
        """Is the way ahead blocked? The boundary always is: the mouse never leaves the maze.

        With `quarters_left` at 1 or -1, it asks about the left or the right side.
        """
        self._count_call()
        side = turned_left(self.heading, quarters_left)
        if self._is_unknown(side):
            self.look(side)
        exits, here = self.belief.exits, self.here
        if not exits[here] & ALL:  # boxed in, unless a wall was misread
            for direction in DIRECTIONS:
                if self.belief.inner_sides[here] & direction:
                    self.look(direction, CONFIRMED_MARGIN)
            if not exits[here] & ALL:
                raise NoWay(f"boxed in at {self._place()}: there is a wall on every side")
        return not exits[here] & side

    def go_forward(self) -> bool:
        """Advance one cell. False if a misread wall turns out to be in the way."""
        self._count_call()
        heading, chassis, exits = self.heading, self.chassis, self.belief.exits
        if self.belief.inner_sides[self.here] & ~exits[self.here] & heading:
            self.doubt(self.here, heading)  # a run must not end at a wall that was only misread
        if self._is_unknown(heading):
            self.look(heading)
        if not exits[self.here] & heading:
            self._run.explore["hit_wall"] = heading
            raise Crashed(f"drove {NAMES[heading]} into a wall at {self._place()}")
        self._run.require_room()
        if chassis.heading != heading and not chassis.rolls:
            # It stops to turn anyway, so this look is free.
            self._note(chassis.face(heading), heading)
            if self._is_unknown(heading):
                self.look(heading)
            if not exits[self.here] & heading:
                return False
        try:
            self._enter(chassis.step(heading))
        except Bump:
            self._run.explore["bumps"] += 1
            self.belief.set_certain(self.here, heading, True)
            self._note(0)
            return False
        return True

    def still_in_maze(self) -> bool:
        """False in a goal cell, or at a way out."""
        self._count_call()
        course = self._run.course
        if course.seeks_gap and self.here != course.start:
            for direction in DIRECTIONS:
                if not self.belief.inner_sides[self.here] & direction:
                    self.look(direction)
                    if self.belief.walls.is_open(self.here, direction):
                        self.look(direction, CONFIRMED_MARGIN)  # a false gap would end the run
            self._note(0)
        return not self.belief.is_goal(self.here)

    @property
    def cell(self) -> "tuple[int, int]":
        return self._run.course.xy(self.here)

    @property
    def cell_ahead(self) -> "tuple[int, int] | None":
        """The next cell on this heading, wall or no wall; None past the boundary."""
        ahead = self._run.course.neighbour(self.here, self.heading)
        return None if ahead < 0 else self._run.course.xy(ahead)

    # The rest serves the mission and the built-in strategies.

    def begin(self) -> None:
        self._run.record.append(self.here)
        self._note(self.chassis.begin(self._run.walls))

    def watch_for_circles(self) -> None:
        """For a rule with no memory, to enter a cell twice the same way is to circle for ever."""
        self._entries = bytearray(self._run.course.size)

    def look(self, direction: int, margin: int = 1) -> None:
        """Read a wall of this cell until it is known, by a majority of `margin` readings."""
        belief, chassis = self.belief, self.chassis
        for _ in range(_MOST_LOOKS):
            known = belief.walls.is_known(self.here, direction)
            if known and belief.vote_margin(self.here, direction) >= margin:
                return
            # Only a turn gives a new reading.
            faced = right_of(direction) if chassis.heading == direction else direction
            self._note(chassis.face(faced), faced)
        if not belief.walls.is_known(self.here, direction):
            raise Stopped(f"the sensors keep disagreeing about a wall at {self._place()}")

    def doubt(self, cell: int, direction: int) -> bool:
        """Forget a wall that was read in passing. From now on only facing it counts, and twice.

        False if the wall is in doubt already, or the chassis has no better way to read it.
        """
        if not self.chassis.glances:
            return False
        course = self._run.course
        doubted = self._doubted = self._doubted or bytearray(course.size)
        if doubted[cell] & direction:
            return False
        doubted[cell] |= direction
        self.belief.forget(cell, direction)
        return True

    def _is_unknown(self, direction: int) -> bool:
        """Is it an exit in the optimistic view only?"""
        exits = self.belief.exits[self.here]
        return bool(exits & ~(exits >> PESSIMISTIC) & direction)

    def _enter(self, sighting: int) -> None:
        self.belief.set_certain(self.here, self.heading, False)
        self.here += self._run.course.offsets[self.heading]
        self.moves += 1
        self._calls = 0
        self._run.record.append(self.here)
        self._note(sighting)
        self._on_step(self.moves)
        if self._entries:
            self._check_circling(self._entries)

    def _note(self, sighting: int, faced: int = 0) -> None:
        """Add a sighting (0 is none), and bring the run up to date with the map."""
        run, here, step = self._run, self.here, self.moves
        if self._doubted:
            doubted = self._doubted[here]
            # A doubted wall counts twice if it is faced, and otherwise not at all.
            self.belief.add_sighting(here, sighting & (_BOTH_NIBBLES * (doubted & faced)))
            sighting &= ~(_BOTH_NIBBLES * (doubted & ~faced))
        self.belief.add_sighting(here, sighting)
        run.sightings[step] = run.walls.cells[here]
        if run.goal_step < 0 or run.goal_step == step:
            run.goal_step = step if self.belief.is_goal(here) else -1

    def _check_circling(self, entries: bytearray) -> None:
        if self._disagreements != self.belief.disagreements:  # a revised map voids the proof
            self._disagreements = self.belief.disagreements
            entries[:] = bytes(len(entries))
        if entries[self.here] & self.heading:
            if not (self.belief.disagreements and self.belief.mark_single_readings_unknown()):
                raise Circling(
                    f"came round again: it entered {self._place()} heading {NAMES[self.heading]}"
                    + " for the second time, so the wall that it follows does not lead to the goal"
                )
            entries[:] = bytes(len(entries))  # the sensors err, so one more lap may tell
        entries[self.here] |= self.heading

    def _count_call(self) -> None:
        self._calls += 1
        if self._calls > _MOST_CALLS_IN_A_CELL:
            raise Stopped(f"never ends: it turns and looks at {self._place()} without moving on")

    def _place(self) -> str:
        return self._run.course.place(self.here)
