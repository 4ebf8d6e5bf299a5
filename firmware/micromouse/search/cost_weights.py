"""What a step costs the path finder, in each stage of the search.

Weights are in sixteenths of a plain step, and a negative one is a reward. They were tuned on
contest mazes: see docs/measurements.md.
"""

from micromouse.kernels import const
from micromouse.maze.directions import ALL, COUNT, DIRECTIONS, LEFT, opposite, quarter_turns
from micromouse.search.cached_flood import is_large

_PLAIN_STEP = const(16)


class CostWeights:
    """The weights, as the tables that `kernels.search.cheapest_path` reads."""

    def __init__(
        self,
        goal_distance: int,  # for each move that is left to the stage's goal: A*'s heuristic
        unknown_wall: int,  # for a step through a wall that has not been seen
        quarter_turn: int,
        reveals_side: int = 0,  # for each unknown side wall of the cell that is entered
        reveals_front: int = 0,  # for an unknown wall at the far end of that cell
        look_first: int = 0,  # added to `unknown_wall` for the first step, which needs a look
        looks_aside: bool = False,  # also turn to see walls on other routes that are as short
    ) -> None:
        self.goal_distance = goal_distance
        self.looks_aside = looks_aside
        self.step_costs = _step_costs(unknown_wall, reveals_side, reveals_front)
        self.first_step_costs = self.step_costs
        if look_first:
            first = unknown_wall + look_first
            self.first_step_costs = _step_costs(first, reveals_side, reveals_front)
        self.turn_costs = bytearray(ALL + 1)  # by `heading | direction`
        for heading in DIRECTIONS:
            for direction in DIRECTIONS:
                quarters = abs(quarter_turns(heading, direction))
                self.turn_costs[heading | direction] = quarter_turn * quarters


def _step_costs(unknown_wall: int, reveals_side: int, reveals_front: int) -> bytearray:
    """By `direction << 4 | known`, where `known` are the known walls of the cell entered."""
    costs = bytearray((LEFT + 1) << 4)
    for direction in DIRECTIONS:
        behind = opposite(direction)
        for known in range(ALL + 1):
            cost = _PLAIN_STEP + reveals_side * COUNT[ALL & ~(known | direction | behind)]
            cost += 0 if known & direction else reveals_front
            cost += 0 if known & behind else unknown_wall
            costs[direction << 4 | known] = max(cost, 1)
    return costs


def stage_weights(sees_sides: bool, cells: int) -> "tuple[CostWeights, CostWeights, CostWeights]":
    """For the way to the goal, for verifying the route, and for the way home."""
    if is_large(cells):  # a strong heuristic, and known paths, keep the searches few and narrow
        return (
            CostWeights(goal_distance=32, unknown_wall=0, quarter_turn=0),
            CostWeights(goal_distance=32, unknown_wall=0, quarter_turn=3),
            CostWeights(goal_distance=40, unknown_wall=16, quarter_turn=3),
        )
    if sees_sides:
        return (
            CostWeights(goal_distance=15, unknown_wall=-2, quarter_turn=0,
                        reveals_side=1, reveals_front=1, looks_aside=True),
            CostWeights(goal_distance=4, unknown_wall=0, quarter_turn=6,
                        reveals_side=-3, reveals_front=-3),
            CostWeights(goal_distance=16, unknown_wall=8, quarter_turn=6),
        )  # fmt: skip
    return (
        CostWeights(goal_distance=14, unknown_wall=-3, quarter_turn=3,
                    reveals_front=2, look_first=-10, looks_aside=True),
        CostWeights(goal_distance=5, unknown_wall=3, quarter_turn=3,
                    reveals_front=-3, look_first=14),
        CostWeights(goal_distance=16, unknown_wall=29, quarter_turn=13),
    )  # fmt: skip
