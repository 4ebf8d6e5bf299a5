"""The floor as a grid of unequal tiles: posts, walls and corridors take turns along each axis.

Even columns and rows are as wide as a wall. A tile holds its reflectance, or 0 if it is floor.
"""

import math

from micromouse_sim.physics.core.state import EAST, LINES, NORTH, Record, Tiles, compiled

Origin = tuple[float, float, int, int]  # of a ray: x and y, and the column and row there


@compiled
def edge(state: Record, axis: int, index: int) -> float:
    """Where a column or a row begins."""
    line = index >> 1
    offset = state.line_offsets[axis, line & (LINES - 1)]
    return float(line * state.pitch + offset + ((index & 1) - 0.5) * state.wall)


@compiled
def index_at(state: Record, axis: int, place: float) -> int:
    index = int(2 * math.floor(place / state.pitch) + 1)
    while place < edge(state, axis, index):
        index -= 1
    while place >= edge(state, axis, index + 1):
        index += 1
    return index


@compiled
def origin_at(state: Record, x: float, y: float) -> Origin:
    return x, y, index_at(state, EAST, x), index_at(state, NORTH, y)


@compiled
def reflectance_at(tiles: Tiles, column: int, row: int) -> float:
    if 0 <= row < tiles.shape[0] and 0 <= column < tiles.shape[1]:
        return float(tiles[row, column])
    return 0.0


@compiled
def trace_ray(
    state: Record, tiles: Tiles, origin: Origin, east: float, north: float, reach: float
) -> tuple[float, int, int, int]:
    """How far a ray goes, the axis along which it met a face, and the column and row there."""
    x, y, column, row = origin
    eastward, northward = int(east > 0), int(north > 0)
    to_column = (edge(state, EAST, column + eastward) - x) / east if east else math.inf
    to_row = (edge(state, NORTH, row + northward) - y) / north if north else math.inf
    while True:
        if to_column < to_row:
            column += 2 * eastward - 1
            distance, axis = to_column, EAST
            to_column = (edge(state, EAST, column + eastward) - x) / east
        else:
            row += 2 * northward - 1
            distance, axis = to_row, NORTH
            to_row = (edge(state, NORTH, row + northward) - y) / north
        if not distance < reach:
            return reach, axis, -1, -1
        if reflectance_at(tiles, column, row):
            return distance, axis, column, row


@compiled
def cast(
    state: Record, tiles: Tiles, x: float, y: float, east: float, north: float, reach: float
) -> tuple[float, float, float]:
    """How far a ray goes, the cosine of its incidence, and the reflectance: 0 for no wall."""
    distance, axis, column, row = trace_ray(
        state, tiles, origin_at(state, x, y), east, north, reach
    )
    return distance, abs(east if axis == EAST else north), reflectance_at(tiles, column, row)
