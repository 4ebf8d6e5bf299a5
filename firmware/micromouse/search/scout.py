"""One move of the flood search: choose a way, look where that pays, and go."""

from micromouse.clock import Clock
from micromouse.errors import NoWay
from micromouse.maze.buffers import FROM_START, TO_GOAL
from micromouse.maze.directions import left_of, opposite, right_of
from micromouse.maze.flood import Flood
from micromouse.maze.survey import HOPED
from micromouse.mouse import Mouse
from micromouse.search.caution import is_wary, question_enclosure
from micromouse.search.guide import Guide
from micromouse.search.navigator import Navigator


class Scout:
    def __init__(self, mouse: Mouse, clock: Clock) -> None:
        survey = mouse.survey
        self.to_goal = Guide(survey, clock, lambda: survey.goals(HOPED), TO_GOAL)
        self.from_start = Guide(survey, clock, lambda: (survey.course.start,), FROM_START)
        self.navigator = Navigator(survey, clock)
        self._mouse = mouse

    def advance(self) -> bool:
        """Look, or step towards the navigator's targets. False if none is in reach."""
        mouse = self._mouse
        chassis = mouse.chassis
        if not chassis.rolls and self._glance():
            return True
        direction = self.navigator.direction(mouse.here, chassis.heading)
        if not direction:
            return False
        if not chassis.rolls and self._glance_on_turning_round(direction):
            return True
        if direction == left_of(mouse.heading):
            mouse.turn_left()
        while mouse.heading != direction:
            mouse.turn_right()
        if not mouse.wall_ahead():
            mouse.go_forward()
        return True

    def look_again(self) -> None:
        """The map shows no way. Distrust the walls that say so, or give up if they are certain."""
        inside = Flood(self._mouse.survey, HOPED)
        inside.spread((self._mouse.here,))
        self.navigator.view = HOPED
        if not question_enclosure(inside):
            aim = "the goal" if inside.survey.course.goals else "a way out"
            raise NoWay(f"no cell that it can reach ({inside.reached} in all) has {aim}")

    def _glance(self) -> bool:
        """Turn to a wall of this cell that a good route depends on, or that may be misread."""
        mouse = self._mouse
        survey, here = mouse.survey, mouse.here
        state = survey.walls.cells[here]
        read_once = state & survey.inward[here] & ~survey.confirmed[here] >> 4
        if read_once and is_wary(survey):
            mouse.look(read_once & -read_once, 2)
            return True
        unknown = survey.inward[here] & ~state >> 4
        while unknown and self.navigator.taste.glances:
            direction = unknown & -unknown
            unknown ^= direction
            if self._is_on_a_shortest_route(here, direction):
                mouse.look(direction)
                return True
        return False

    def _is_on_a_shortest_route(self, cell: int, direction: int) -> bool:
        self.to_goal.refresh()
        self.from_start.refresh()
        survey, ahead, behind = self._mouse.survey, self.to_goal.distance, self.from_start.distance
        beyond = (cell + survey.steps[direction]) & 0xFFFF
        through = 1 + min(behind[cell] + ahead[beyond], behind[beyond] + ahead[cell])
        return through <= ahead[survey.course.start]

    def _glance_on_turning_round(self, direction: int) -> bool:
        """A half turn passes one side: let it be an unknown one, and look."""
        mouse = self._mouse
        if direction == opposite(mouse.chassis.heading):
            unknown = mouse.survey.walls.unknown(mouse.here) & mouse.survey.inward[mouse.here]
            for side in (left_of(direction), right_of(direction)):
                if unknown & side:
                    mouse.look(side)
                    return True
        return False
