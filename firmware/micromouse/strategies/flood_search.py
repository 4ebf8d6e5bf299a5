"""The flood search: reach the goal, prove the route shortest, and come home.

Each stage gives the path finder some target cells, and then calls `Explorer.advance` until it is
done. Paths are found on the optimistic map, where every wall that has not been seen is absent.
"""

from micromouse.clock import Clock
from micromouse.kernels.maze import fill_bytes
from micromouse.maze.belief import CONFIRMED_MARGIN, OPTIMISTIC, PESSIMISTIC
from micromouse.maze.directions import first_of
from micromouse.maze.flood import UNREACHED
from micromouse.mouse import Mouse
from micromouse.search.cached_flood import is_large
from micromouse.search.cost_weights import stage_weights
from micromouse.search.explorer import Explorer
from micromouse.search.time_budget import TimeBudget
from micromouse.search.unverified_walls import UnverifiedWalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from micromouse.search.fastest_route_walls import FastestRouteWalls


class FloodSearch:
    """With `fastest`, it also proves that no route is faster than one that it knows."""

    def __init__(
        self,
        mouse: Mouse,
        clock: Clock,
        sees_sides: bool,
        budget: TimeBudget,
        fastest: "FastestRouteWalls | None",
        on_goal: "Callable[[], None]",
        on_time_spent: "Callable[[], None]",
    ) -> None:
        self._mouse = mouse
        self._belief = mouse.belief
        self._budget = budget
        self._on_goal, self._on_time_spent = on_goal, on_time_spent
        self._explorer = Explorer(mouse, clock)
        self._targets = bytearray(mouse.belief.course.size)
        self._unverified = UnverifiedWalls(self._explorer.to_goal, clock, fastest)
        weights = stage_weights(sees_sides, mouse.belief.course.size)
        self._goal_weights, self._verify_weights, self._home_weights = weights

    def explore(self) -> None:
        self._reach_goal()
        self._on_goal()
        self._verify_route()
        while not self._go_home():
            self._verify_route()

    def _reach_goal(self) -> None:
        mouse, explorer, belief = self._mouse, self._explorer, self._belief
        goals = self._as_targets(belief.goals(OPTIMISTIC))
        explorer.path_finder.set_targets(goals, explorer.to_goal, self._goal_weights)
        while mouse.still_in_maze():
            goals[mouse.here] = 0  # on the boundary, and no way out after all
            if not explorer.advance():
                explorer.reopen_enclosure()
                self._as_targets(belief.goals(OPTIMISTIC))

    def _verify_route(self) -> None:
        """Go and look at unverified walls, until none is left or the time is spent."""
        mouse, explorer, belief = self._mouse, self._explorer, self._belief
        unverified, path_finder = self._unverified, explorer.path_finder
        # In a large maze they can lie far off, so the way home's flood is borrowed to lead there.
        borrows_flood = is_large(belief.course.size)
        heuristic = explorer.from_start if borrows_flood else explorer.to_goal
        path_finder.set_targets(unverified.marks, heuristic, self._verify_weights)
        unverified.invalidate()
        while not self._budget.is_spent(mouse.here, mouse.moves):
            is_noisy = belief.is_noisy()
            unverified.verified = belief.confirmed if is_noisy else belief.walls.cells
            if unverified.refresh():
                path_finder.discard_path()
                if borrows_flood:
                    heuristic.set_sources(unverified.cells)
            if explorer.to_goal.distance[belief.course.start] == UNREACHED:
                explorer.reopen_enclosure()
                unverified.invalidate()
            elif not unverified.any_left:
                return
            elif unverified.marks[mouse.here]:
                direction = first_of(unverified.marks[mouse.here])
                mouse.look(direction, CONFIRMED_MARGIN if is_noisy else 1)
                unverified.unmark(mouse.here, direction)
            elif not explorer.advance():
                if unverified.are_current():
                    explorer.reopen_enclosure()
                unverified.invalidate()
        self._on_time_spent()
        path_finder.view = PESSIMISTIC  # go home by known gaps only

    def _go_home(self) -> bool:
        """False as soon as a reading contradicts the map, and so perhaps the proof."""
        mouse, explorer, belief = self._mouse, self._explorer, self._belief
        start, disagreements = belief.course.start, belief.disagreements
        explorer.from_start.set_sources(lambda: (start,))
        home = self._as_targets((start,))
        explorer.path_finder.set_targets(home, explorer.from_start, self._home_weights)
        while mouse.here != start:
            if not explorer.advance():
                explorer.reopen_enclosure()
            if belief.disagreements != disagreements:
                return False
        return True

    def _as_targets(self, cells: "Iterable[int]") -> bytearray:
        """It gives the same array each time."""
        targets = self._targets
        fill_bytes(targets, len(targets), 0)
        for cell in cells:
            targets[cell] = 1
        return targets
