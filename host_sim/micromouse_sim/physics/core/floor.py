"""The floor is made of square boards. They lie low and high by turns, as on a chessboard."""

import math

from micromouse_sim.physics.core.state import GRAVITY_MM_S2, STUCK, Record, compiled

# Both are assumed.
BOARD_PITCHES = 3
MOST_STEP_RADII = 0.25  # a wheel does not climb a step that is higher than this share of its radius


@compiled
def is_on_raised_board(state: Record, side: int, cos: float, sin: float) -> int:
    """`cos` and `sin` are of the heading."""
    left_mm, board_mm = (0.5 - side) * state.track, BOARD_PITCHES * state.pitch
    column = math.floor((state.x - left_mm * sin) / board_mm)
    return int(column + math.floor((state.y + left_mm * cos) / board_mm)) & 1


@compiled
def cross_steps(state: Record, cos: float, sin: float) -> None:
    """A wheel that meets a step leaves the floor for a moment, and has no grip meanwhile.

    On the way up it hits the edge, which turns its velocity upwards, and so takes some away.
    """
    for side in range(2):
        wheel, is_raised = state.wheels[side], is_on_raised_board(state, side, cos, sin)
        if is_raised == wheel.is_raised:
            continue
        wheel.is_raised = is_raised
        flight_s = math.sqrt(2 * state.step / GRAVITY_MM_S2)
        if is_raised:
            if state.step > MOST_STEP_RADII * state.wheel_radius:
                state.crashed = STUCK
                return
            cos_impact = 1 - state.step / state.wheel_radius
            wheel.ground_speed *= cos_impact
            upward = abs(wheel.ground_speed) * math.sqrt(1 - cos_impact * cos_impact)
            flight_s = 2 * upward / GRAVITY_MM_S2
        wheel.lands_us = state.now_us + round(1e6 * flight_s)
