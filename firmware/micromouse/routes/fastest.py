"""The route that takes least time, with acceleration, curves and diagonals.

A route is straights and diagonals with a *group* of turning cells after each (see `moves`).
So a cell has twelve states in which one of them can begin, `4 * kind + heading`:

    kind 0    at the centre of a cell that is driven straight
    kind 1    entering a cell to turn right, on the way along a diagonal
    kind 2    the same, to turn left

Each state holds the least time to reach it, in units chosen so that any time fits 16 bits. How it
was reached is not kept, which halves the memory: `retrace` works that out from the times.
"""

from array import array

from micromouse.clock import Clock
from micromouse.kernels.fastest import sweep_times
from micromouse.kernels.maze import fill
from micromouse.maze.buffers import QUEUE, STATES, TIMES, borrow
from micromouse.maze.directions import DIRECTIONS, quarter_turns
from micromouse.maze.flood import FAR, Flood
from micromouse.maze.record import Record
from micromouse.maze.survey import Survey
from micromouse.routes.moves import DIAGONAL_STEP
from micromouse.routes.retrace import Retrace
from micromouse.routes.shortest import shortest_route
from micromouse.routes.timing import Timing
from micromouse.settings import Settings

_DIAGONAL_STEP_GROUP = 7  # one cell, joined at both ends
_MOST_MOVES = 10_000  # the times of a longer route do not fit 16 bits
_TABLES_US = 200_000  # on an RP2040 ...
_SWEPT_CELL_US = 60  # ... and this for each cell of each sweep


def _units(seconds: float, unit_s: float) -> int:
    """Nothing that takes time is free, so times fall strictly on the way back."""
    return max(int(seconds / unit_s + 0.5), 1) if seconds else 0


class FastestPlanner:
    def __init__(self, survey: Survey, settings: Settings, speed: str, clock: Clock) -> None:
        # Between plans, others may use these two.
        self.times: array[int] = borrow(TIMES, STATES * survey.course.size)
        self.changed: array[int] = borrow(QUEUE, survey.course.size)
        timing = Timing(settings.profile, survey.course, speed, True)
        self._survey = survey
        self._clock = clock
        longest = max(survey.course.width, survey.course.height)
        self._spin_s = [timing.spin_seconds(quarters) for quarters in range(3)]
        # By `cells << 2 | joined_before << 1 | joined_after`.
        self._group_s = [0.0] * 4 + [
            timing.group_seconds(index >> 2, bool(index & 2), bool(index & 1))
            for index in range(4, 12)
        ]
        self._straight_s = array("f", (timing.straight_seconds(run) for run in range(longest + 1)))
        self._diagonal_s = array("f", range(2 * longest + 1))
        for run in range(1, 2 * longest + 1):
            if timing.diagonals:
                self._diagonal_s[run] = timing.straight_seconds(run * DIAGONAL_STEP)
            else:
                self._diagonal_s[run] = run * self._group_s[_DIAGONAL_STEP_GROUP]
        clock.charge(_TABLES_US)

    def plan(self, to_goal: Flood) -> Record:
        """Over the view of `to_goal`, a flood from the goals; empty if there is no way."""
        survey, times, changed = self._survey, self.times, self.changed
        course = survey.course
        moves = to_goal.distance[course.start]
        if moves in (0, FAR):
            return Record.of(course, () if moves else (course.start,))
        if moves > _MOST_MOVES:
            return shortest_route(to_goal)
        slowest_move_s = max(self._group_s) + self._straight_s[1]
        unit_s = (self._spin_s[2] + moves * slowest_move_s) / (FAR - 1 - 2 * moves)
        straights, diagonals, groups = (
            array("H", (min(_units(seconds, unit_s), FAR) for seconds in table))
            for table in (self._straight_s, self._diagonal_s, self._group_s)
        )
        groups[_DIAGONAL_STEP_GROUP] = FAR
        least = max(int(self._least_seconds_a_move() / unit_s) - 1, 0)

        ways = bytearray(survey.ways)
        goals = to_goal.order[: to_goal.sources]
        for goal in goals:
            ways[goal] = 0  # a run ends in the first goal cell
        fill(times, len(times), FAR)
        fill(changed, len(changed), 0)
        for heading, direction in enumerate(DIRECTIONS):
            spin_s = self._spin_s[abs(quarter_turns(course.heading, direction))]
            times[STATES * course.start + heading] = _units(spin_s, unit_s)
        changed[course.start] = 0b1111

        best = swept = FAR
        while swept >= 0:
            best = swept
            swept = sweep_times(
                ways, to_goal.view, survey.steps, to_goal.distance, to_goal.order, to_goal.reached,
                straights, diagonals, groups, least, best, times, changed,
            )  # fmt: skip
            self._clock.charge(_SWEPT_CELL_US * to_goal.reached)
        ends = (STATES * goal + heading for goal in goals for heading in range(4))
        end = min(ends, key=lambda state: times[state])
        return Retrace(to_goal, ways, times, straights, diagonals, groups).route_to(end)

    def _least_seconds_a_move(self) -> float:
        """No route is quicker than this for each of its moves, which cuts the search short."""
        least_s = min(table[-1] - table[-2] for table in (self._straight_s, self._diagonal_s))
        for index in range(4, 12):
            if index != _DIAGONAL_STEP_GROUP:
                moves = (index >> 2) + (0 if index & 2 else 1)
                least_s = min(least_s, self._group_s[index] / moves)
        return least_s
