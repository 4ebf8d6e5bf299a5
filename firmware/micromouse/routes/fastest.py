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
from micromouse.kernels import const
from micromouse.kernels.fastest import sweep_times
from micromouse.kernels.maze import fill
from micromouse.maze.belief import MazeBelief
from micromouse.maze.buffers import QUEUE, STATES, TIMES, borrow
from micromouse.maze.directions import DIRECTIONS, quarter_turns
from micromouse.maze.flood import UNREACHED, Flood
from micromouse.maze.record import Record
from micromouse.routes.moves import DIAGONAL_STEP
from micromouse.routes.retrace import Retrace
from micromouse.routes.shortest import shortest_route
from micromouse.routes.timing import Timing
from micromouse.settings import Settings

# Groups are numbered `cells << 2 | joined_before << 1 | joined_after`, with 1 or 2 cells.
_FIRST_GROUP = const(0b01_00)
_GROUPS = const(0b11_00)
_DIAGONAL_STEP_GROUP = const(0b01_11)  # one cell, joined at both ends
_MOST_MOVES = const(10_000)  # the times of a longer route do not fit 16 bits
# What planning takes on an RP2040: for the tables, and for each cell of each sweep.
_TABLES_US = const(200_000)
_SWEPT_CELL_US = const(60)


def _units(seconds: float, unit_s: float) -> int:
    """Nothing that takes time is free, so times fall strictly on the way back."""
    return max(int(seconds / unit_s + 0.5), 1) if seconds else 0


class FastestPlanner:
    def __init__(self, belief: MazeBelief, settings: Settings, speed: str, clock: Clock) -> None:
        # Between plans, others may use these two.
        self.times: array[int] = borrow(TIMES, STATES * belief.course.size)
        self.changed: array[int] = borrow(QUEUE, belief.course.size)
        timing = Timing(settings.profile, belief.course, speed, True)
        self._belief = belief
        self._clock = clock
        longest = max(belief.course.width, belief.course.height)
        self._spin_s = [timing.spin_seconds(quarters) for quarters in range(3)]
        self._group_s = [0.0] * _GROUPS
        for index in range(_FIRST_GROUP, _GROUPS):
            self._group_s[index] = timing.group_seconds(
                index >> 2, bool(index & 2), bool(index & 1)
            )
        self._straight_s = array(
            "f", (timing.straight_seconds(length) for length in range(longest + 1))
        )
        self._diagonal_s = array("f", range(2 * longest + 1))
        for length in range(1, 2 * longest + 1):
            if timing.diagonals:
                self._diagonal_s[length] = timing.straight_seconds(length * DIAGONAL_STEP)
            else:
                self._diagonal_s[length] = length * self._group_s[_DIAGONAL_STEP_GROUP]
        clock.charge(_TABLES_US)

    def plan(self, to_goal: Flood) -> Record:
        """Over the view of `to_goal`, a flood from the goals; empty if there is no way."""
        belief, times, changed = self._belief, self.times, self.changed
        course = belief.course
        moves = to_goal.distance[course.start]
        if moves in (0, UNREACHED):
            return Record.of(course, () if moves else (course.start,))
        if moves > _MOST_MOVES:
            return shortest_route(to_goal)
        slowest_move_s = max(self._group_s) + self._straight_s[1]
        # The shortest route's time must fit, even if both terms of each move are rounded up.
        unit_s = (self._spin_s[2] + moves * slowest_move_s) / (UNREACHED - 1 - 2 * moves)
        straights, diagonals, groups = (
            array("H", (min(_units(seconds, unit_s), UNREACHED) for seconds in table))
            for table in (self._straight_s, self._diagonal_s, self._group_s)
        )
        groups[_DIAGONAL_STEP_GROUP] = UNREACHED
        least_per_move = max(int(self._least_seconds_per_move() / unit_s) - 1, 0)

        exits = bytearray(belief.exits)
        goals = to_goal.order[: to_goal.sources]
        for goal in goals:
            exits[goal] = 0  # a run ends in the first goal cell
        fill(times, len(times), UNREACHED)
        fill(changed, len(changed), 0)
        for heading, direction in enumerate(DIRECTIONS):
            spin_s = self._spin_s[abs(quarter_turns(course.heading, direction))]
            times[STATES * course.start + heading] = _units(spin_s, unit_s)
        changed[course.start] = 0b1111  # a bit for each state: the four headings of kind 0

        best = swept = UNREACHED
        while swept >= 0:
            best = swept
            swept = sweep_times(
                exits, to_goal.view, belief.offsets, to_goal.distance, to_goal.order,
                to_goal.reached, straights, diagonals, groups, least_per_move, best, times, changed,
            )  # fmt: skip
            self._clock.charge(_SWEPT_CELL_US * to_goal.reached)
        ends = (STATES * goal + heading for goal in goals for heading in range(4))
        end = min(ends, key=lambda state: times[state])
        return Retrace(to_goal, exits, times, straights, diagonals, groups).route_to(end)

    def _least_seconds_per_move(self) -> float:
        """No route is quicker than this for each of its moves, which cuts the search short."""
        least_s = min(table[-1] - table[-2] for table in (self._straight_s, self._diagonal_s))
        for index in range(_FIRST_GROUP, _GROUPS):
            if index != _DIAGONAL_STEP_GROUP:
                moves = (index >> 2) + (0 if index & 2 else 1)
                least_s = min(least_s, self._group_s[index] / moves)
        return least_s
