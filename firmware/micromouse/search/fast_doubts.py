"""The walls that must still be seen before no route can be faster than one that is known."""

from micromouse.maze.directions import opposite
from micromouse.mission import Mission
from micromouse.routes.fastest import FastestPlanner
from micromouse.search.guide import Guide


class FastDoubts:
    """Those on the fastest route through the hoped-for maze, planned again when it is blocked."""

    def __init__(self, to_goal: Guide, mission: Mission) -> None:
        self._to_goal = to_goal
        self.planner = FastestPlanner(
            to_goal.survey, mission.settings, mission.speed, mission.clock
        )
        self._gaps: list[int] | None = None  # each is `cell << 4 | direction`

    def mark(self, trusted: bytearray, marks: bytearray) -> bool:
        """Add them to `marks`. Are there any?"""
        survey = self._to_goal.survey
        walls = survey.walls.cells
        if self._gaps is None or any(walls[gap >> 4] & gap & 15 for gap in self._gaps):
            self._gaps = self._plan(trusted)
        self._gaps = [gap for gap in self._gaps if not trusted[gap >> 4] >> 4 & gap]
        for gap in self._gaps:
            cell, direction = gap >> 4, gap & 15
            marks[cell] |= direction
            marks[(cell + survey.steps[direction]) & 0xFFFF] |= opposite(direction)
        return bool(self._gaps)

    def _plan(self, trusted: bytearray) -> "list[int]":
        route = self.planner.plan(self._to_goal)
        gaps = []
        cell = route.course.start
        for step in range(1, len(route)):
            beyond = route[step]
            direction = route.course.direction(cell, beyond)
            if not trusted[cell] >> 4 & direction:
                gaps.append(cell << 4 | direction)
            cell = beyond
        return gaps
