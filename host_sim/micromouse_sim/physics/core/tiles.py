"""The floor as a grid of unequal tiles: posts, walls and corridors take turns along each axis.

Even columns and rows are as wide as a wall. A tile holds its reflectance, or 0 if it is floor.
"""

import math

from micromouse_sim.physics.core.state import Record, Tiles, compiled


@compiled
def edge(state: Record, index: int) -> float:
    """Where a column or a row begins."""
    return float((index >> 1) * state.pitch + ((index & 1) - 0.5) * state.wall)


@compiled
def index_at(state: Record, place: float) -> int:
    shifted = place + state.wall / 2
    cell = math.floor(shifted / state.pitch)
    return int(2 * cell + (shifted - cell * state.pitch >= state.wall))


@compiled
def reflectance_at(tiles: Tiles, column: int, row: int) -> float:
    if 0 <= row < tiles.shape[0] and 0 <= column < tiles.shape[1]:
        return float(tiles[row, column])
    return 0.0


@compiled
def cast(
    state: Record, tiles: Tiles, x: float, y: float, east: float, north: float, reach: float
) -> tuple[float, float, float]:
    """How far a ray goes, the cosine of its incidence, and the reflectance: 0 for no wall."""
    column, row = index_at(state, x), index_at(state, y)
    eastward, northward = int(east > 0), int(north > 0)
    while True:
        to_column = (edge(state, column + eastward) - x) / east if east else math.inf
        to_row = (edge(state, row + northward) - y) / north if north else math.inf
        if to_column < to_row:
            column += 2 * eastward - 1
            distance, cos_incidence = to_column, abs(east)
        else:
            row += 2 * northward - 1
            distance, cos_incidence = to_row, abs(north)
        if not distance < reach:
            return reach, 0.0, 0.0
        reflectance = reflectance_at(tiles, column, row)
        if reflectance:
            return distance, cos_incidence, reflectance
