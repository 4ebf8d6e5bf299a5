"""The flood search: reach the goal, prove the route shortest, and come home."""

from micromouse.maze.flood import FAR
from micromouse.maze.survey import HOPED, SURE
from micromouse.mission import Mission
from micromouse.mouse import Mouse
from micromouse.search.budget import Budget
from micromouse.search.caution import is_wary
from micromouse.search.doubts import Doubts
from micromouse.search.guide import LARGE
from micromouse.search.scout import Scout
from micromouse.search.tastes import tastes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class FloodSearch:
    def __init__(self, mouse: Mouse, mission: Mission) -> None:
        sensors = mission.settings.profile["sensors"]
        self._mouse = mouse
        self._mission = mission
        self._survey = mouse.survey
        self._scout = Scout(mouse, mission.clock)
        self._doubts = Doubts(self._scout.to_goal, mission)
        self._budget = Budget(mission, mouse.survey)
        self._outward, self._doubting, self._homeward = tastes(
            "left" in sensors and "right" in sensors, mouse.survey.course.size
        )

    def explore(self) -> None:
        self._reach_goal()
        self._mission.checkpoint()
        self._settle_doubts()
        while not self._go_home():
            self._settle_doubts()

    def _reach_goal(self) -> None:
        mouse, scout, survey = self._mouse, self._scout, self._survey
        goals = self._as_targets(survey.goals(HOPED))
        scout.navigator.aim(goals, scout.to_goal, self._outward)
        while mouse.still_in_maze():
            goals[mouse.here] = 0  # on the boundary, and no way out after all
            if not scout.advance():
                scout.look_again()
                goals[:] = self._as_targets(survey.goals(HOPED))

    def _settle_doubts(self) -> None:
        mouse, scout, survey, doubts = self._mouse, self._scout, self._survey, self._doubts
        # In a large maze they can lie far off, so the way home's flood is borrowed to lead there.
        guide = scout.from_start if survey.course.size > LARGE else scout.to_goal
        scout.navigator.aim(doubts.marks, guide, self._doubting)
        doubts.expire()
        while not self._budget.is_spent(mouse.here, mouse.moves):
            wary = is_wary(survey)
            doubts.trusted = survey.confirmed if wary else survey.walls.cells
            if doubts.refresh():
                scout.navigator.forget()
                if guide is scout.from_start:
                    guide.spread_from(doubts.cells)
            in_view = doubts.marks[mouse.here]
            if scout.to_goal.distance[survey.course.start] == FAR:
                scout.look_again()
                doubts.expire()
            elif not doubts.remain:
                return
            elif in_view:
                direction = in_view & -in_view
                mouse.look(direction, 2 if wary else 1)
                doubts.dismiss(mouse.here, direction)
            elif not scout.advance():
                if doubts.are_current():
                    scout.look_again()
                doubts.expire()
        self._mission.remark("the time for searching was spent, so a better route may exist")
        scout.navigator.view = SURE

    def _go_home(self) -> bool:
        """False as soon as a reading contradicts the map, and so perhaps the proof."""
        mouse, scout, survey = self._mouse, self._scout, self._survey
        start, disagreements = survey.course.start, survey.disagreements
        scout.from_start.spread_from(lambda: (start,))
        scout.navigator.aim(self._as_targets((start,)), scout.from_start, self._homeward)
        while mouse.here != start:
            if not scout.advance():
                scout.look_again()
            if survey.disagreements != disagreements:
                return False
        return True

    def _as_targets(self, cells: "Iterable[int]") -> bytearray:
        targets = bytearray(self._survey.course.size)
        for cell in cells:
            targets[cell] = 1
        return targets
