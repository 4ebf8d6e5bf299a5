"""How much of a contest's time the search may spend."""

from micromouse.clock import Clock
from micromouse.kernels import const
from micromouse.maze.belief import PESSIMISTIC, MazeBelief
from micromouse.maze.flood import Flood

_ROUTES_TO_DRIVE = const(3)  # once home: a second run, the way back, and another run
_HANDLING_S = const(20)  # an allowance for rests, saves and button presses
_MOVES_BETWEEN_CHECKS = const(8)  # a check may need a flood


class TimeBudget:
    """The way home is estimated at the search's own pace, and the runs at `run_s_a_move`.

    `limit_s` counts from `began_ms` on the clock. 0 is no limit.
    """

    def __init__(
        self, belief: MazeBelief, clock: Clock, began_ms: int, limit_s: float, run_s_a_move: float
    ) -> None:
        self._run_s_a_move = run_s_a_move
        self._belief = belief
        self._clock = clock
        self._began_ms = began_ms
        self._limit_s = limit_s
        self._from_start: Flood | None = None
        self._next_check = _MOVES_BETWEEN_CHECKS  # until then there is no pace to go by
        self._spent = False

    def is_spent(self, here: int, moves: int) -> bool:
        if self._limit_s and not self._spent and moves >= self._next_check:
            self._next_check = moves + _MOVES_BETWEEN_CHECKS
            self._spent = self._must_go_home(here, moves)
        return self._spent

    def _must_go_home(self, here: int, moves: int) -> bool:
        elapsed_s = (self._clock.now_ms() - self._began_ms) / 1000
        search_s_a_move = elapsed_s / moves
        runs_s_a_move = _ROUTES_TO_DRIVE * self._run_s_a_move
        left_s = self._limit_s - _HANDLING_S - elapsed_s
        left_s -= 2 * _MOVES_BETWEEN_CHECKS * search_s_a_move  # out until the next check, and back
        # No known path is longer than the walk so far, so there is no need to flood yet.
        if left_s > moves * (search_s_a_move + runs_s_a_move):
            return False
        belief = self._belief
        flood = self._from_start = self._from_start or Flood(belief, PESSIMISTIC)
        flood.spread((belief.course.start,))
        self._clock.charge(flood.cost_us())
        distances = [flood.distance[goal] for goal in belief.goals(PESSIMISTIC)]
        route_moves = min(distances or [moves])  # a way out may have been voted away again
        return left_s < flood.distance[here] * search_s_a_move + route_moves * runs_s_a_move
