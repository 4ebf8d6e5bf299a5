"""The walls that must still be seen before the route is proved shortest.

No route can be shorter than the shortest one in a maze whose unknown walls are all absent. So
the proof is done when one such route is known to be open, and the one with the fewest unknown
walls is the quickest to check.
"""

from micromouse.kernels.maze import fill_bytes
from micromouse.kernels.search import count_doubts, mark_doubts
from micromouse.maze.buffers import COUNTS, QUEUE, borrow
from micromouse.maze.directions import ALL
from micromouse.maze.flood import FAR
from micromouse.mission import Mission
from micromouse.search.guide import Guide, credit_a_decision
from micromouse.settings import FASTEST

_MARKING_US = 250  # on an RP2040 ...
_MARKED_CELL_US = 6  # ... and this for each cell on a shortest route


class Doubts:
    def __init__(self, to_goal: Guide, mission: Mission) -> None:
        self.survey = survey = to_goal.survey
        course = survey.course
        self.marks = bytearray(course.size)  # for each cell, the directions of its walls in doubt
        self.remain = True
        self.trusted = survey.walls.cells  # in each high nibble, the walls that need no more looks
        self._to_goal = to_goal
        self._clock = mission.clock
        self._of_speed = None
        if mission.settings.route == FASTEST:
            from micromouse.search.fast_doubts import FastDoubts  # large, and not always needed

            self._of_speed = FastDoubts(to_goal, mission)
            # Both are done with before the planner runs, so they share its memory.
            self.counts, self.queue = self._of_speed.planner.times, self._of_speed.planner.changed
        else:
            self.counts, self.queue = borrow(COUNTS, course.size), borrow(QUEUE, course.size)
        self._changes = -1
        self._credit = course.size
        self._earning = credit_a_decision(course.size)

    def refresh(self) -> bool:
        """Mark them anew if that is due, and say so."""
        self._credit += self._earning
        if self._changes == self.survey.changes or self._credit < len(self.marks):
            return False
        self._changes, self._credit = self.survey.changes, 0
        self._to_goal.refresh(True)
        marks = self.marks
        fill_bytes(marks, len(marks), 0)
        cells = count_doubts(marks, self.survey.course.start, self._to_goal.distance, self)
        mark_doubts(marks, self.counts, self._choose_ends(cells), self)
        self._clock.charge(_MARKING_US + _MARKED_CELL_US * cells)
        if self._of_speed and self._of_speed.mark(self.trusted, marks):
            self.remain = True
        return True

    def expire(self) -> None:
        self._changes = -1
        self._credit = len(self.marks)

    def dismiss(self, cell: int, direction: int) -> None:
        """That wall has been read. This need not change the map, if it was only unconfirmed."""
        self.marks[cell] &= ~direction
        self._changes = -1

    def cells(self) -> "list[int]":
        return [cell for cell, directions in enumerate(self.marks) if directions]

    def are_current(self) -> bool:
        return self._changes == self.survey.changes

    def _choose_ends(self, cells: int) -> int:
        """Keep the goals, at the queue's end, with the fewest doubts. Where do the goals begin?"""
        fewest, first = FAR, cells
        while first and not self._to_goal.distance[self.queue[first - 1]]:
            first -= 1
            fewest = min(fewest, self._doubts_at(self.queue[first]))
        while cells > first:
            cells -= 1
            end = self.queue[cells]
            if self.counts[end] + bool(self.marks[end]) > fewest:
                self.counts[end], self.marks[end] = FAR, 0
        self.remain = fewest > 0
        return first

    def _doubts_at(self, end: int) -> int:
        """A way out that has not been seen yet is one doubt more."""
        survey = self.survey
        if survey.course.seeks_gap and not survey.is_goal(end):
            self.marks[end] = ALL & ~survey.inward[end] & survey.walls.unknown(end)
        return self.counts[end] + bool(self.marks[end])
