"""From the fastest planner's times back to the route that gave them. See `fastest`."""

from array import array

from micromouse.maze.buffers import STATES
from micromouse.maze.flood import Flood
from micromouse.maze.record import Record

_RIGHT, _LEFT = 1, 3  # what a turn adds to a heading


class Retrace:
    def __init__(
        self,
        to_goal: Flood,
        ways: bytearray,
        times: "array[int]",
        straights: "array[int]",
        diagonals: "array[int]",
        groups: "array[int]",
    ) -> None:
        self._survey = to_goal.survey
        self._view = to_goal.view
        self._ways = ways
        self._times = times
        self._straights = straights
        self._diagonals = diagonals
        self._groups = groups

    def route_to(self, state: int) -> Record:
        course = self._survey.course
        backwards = [state // STATES]
        while state >> 2 != 3 * course.start:
            state = self._state_before(state, backwards)
        backwards.reverse()
        return Record.of(course, backwards)

    def _state_before(self, state: int, backwards: "list[int]") -> int:
        """Try every group that can end in this state, and last none, as at the goal."""
        kind = (state >> 2) % 3
        for group in (5, 9, 11) if kind else (4, 6, 8, 10, 0):
            for turn in (_LEFT,) if kind == 1 else (_RIGHT,) if kind else (_RIGHT, _LEFT):
                cells: list[int] = []
                before = self._walk_back(state, group, turn, cells)
                if before >= 0:
                    backwards.extend(cells)
                    return before
        raise AssertionError("every time was reached from some state")

    def _walk_back(self, state: int, group: int, turn: int, cells: "list[int]") -> int:
        """Through the group and along the run before it, to a state that explains the time."""
        survey, times = self._survey, self._times
        cell, heading = state // STATES, state & 3
        budget = times[state] - self._groups[group]
        joined, turning = group & 2, group >> 2
        table = self._diagonals if joined else self._straights
        run = -turning if joined or not turning else -turning - 1
        while True:
            if not survey.inward[cell] >> (heading ^ 2) & 1:
                return -1
            cell = (cell - survey.steps[1 << heading]) & 0xFFFF
            if not self._ways[cell] >> self._view >> heading & 1:
                return -1
            cells.append(cell)
            run += 1
            if len(cells) > turning:
                turn = turn ^ 2 if joined else 0
            heading = (heading - turn) & 3
            before = STATES * cell + 4 * ((turn + 1) >> 1) + heading
            if run >= 0 and times[before] + table[run] <= budget:
                return before
