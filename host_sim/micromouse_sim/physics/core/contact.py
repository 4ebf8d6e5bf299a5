"""The outline against walls and posts: what is a crash, and how a wall turns the body aside."""

import math

from micromouse_sim.physics.core.state import EAST, HIT, NORTH, Record, Tiles, compiled
from micromouse_sim.physics.core.tiles import edge, index_at, reflectance_at

# All are assumed.
MOST_BACKING_MM_S = 100.0
MOST_BACKING_SKEW = math.radians(6)
MOST_GLANCING_MM_S = 150.0  # towards the wall, for a robot that slides
MOST_TOUCHING_MM_S = 300.0  # the same, under a user's own firmware
MOST_SQUARING_SKEW = math.radians(25)  # a touch further from the nose or the tail is a scrape
WALL_FRICTION = 0.25  # Coulomb's coefficient
SIDEWAYS_INVERSE_MASS = 0.05  # how readily the tyres are pushed sideways, against being rolled
NEW_TOUCH_AFTER_US = 250_000
LOOK_AHEAD_MM = 25.0  # gaps are measured up to this size
_PASSES = 6  # of the contact solver, in one step
_TOUCHING_MM = 1e-6  # any less depth is rounding


@compiled
def _overlap(state: Record, column: int, row: int) -> tuple[float, float, float, float, float]:
    """The depth of the body in a tile, the way out, and the point of contact.

    By separating axes: a negative depth is a gap, and the true gap is no smaller.
    """
    west, east = edge(state, EAST, column), edge(state, EAST, column + 1)
    south, north = edge(state, NORTH, row), edge(state, NORTH, row + 1)
    points = state.placed_outline
    best = (math.inf, 0.0, 0.0, 0.0, 0.0)
    for out_x, out_y, face in (
        (1.0, 0.0, east), (-1.0, 0.0, -west), (0.0, 1.0, north), (0.0, -1.0, -south),
    ):  # fmt: skip
        deepest = (-math.inf, 0.0, 0.0, 0.0, 0.0)
        for corner in range(state.corners):
            x, y = points[corner, 0], points[corner, 1]
            depth = face - x * out_x - y * out_y
            if depth > deepest[0]:
                deepest = (depth, out_x, out_y, min(max(x, west), east), min(max(y, south), north))
        if deepest[0] < best[0]:
            best = deepest
    if best[0] < -LOOK_AHEAD_MM:
        return best
    for corner in range(state.corners):
        before = corner - 1 if corner else state.corners - 1
        x, y = points[corner, 0], points[corner, 1]
        out_x, out_y = points[before, 1] - y, x - points[before, 0]
        length = math.sqrt(out_x * out_x + out_y * out_y)
        out_x, out_y = out_x / length, out_y / length
        tile_x, tile_y = east if out_x > 0 else west, north if out_y > 0 else south
        depth = (tile_x - x) * out_x + (tile_y - y) * out_y
        if depth < best[0]:
            best = (depth, out_x, out_y, tile_x, tile_y)
    return best


@compiled
def deepest_contact(state: Record, tiles: Tiles) -> tuple[float, float, float, float, float]:
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    for corner in range(state.corners):
        ahead, left = state.outline[corner, 0], state.outline[corner, 1]
        state.placed_outline[corner, 0] = state.x + ahead * cos - left * sin
        state.placed_outline[corner, 1] = state.y + ahead * sin + left * cos
    near = state.reach + LOOK_AHEAD_MM
    deepest = (-LOOK_AHEAD_MM, 0.0, 0.0, 0.0, 0.0)
    west, east = index_at(state, EAST, state.x - near), index_at(state, EAST, state.x + near)
    south, north = index_at(state, NORTH, state.y - near), index_at(state, NORTH, state.y + near)
    for row in range(south, north + 1):
        for column in range(west, east + 1):
            if reflectance_at(tiles, column, row):
                overlap = _overlap(state, column, row)
                if overlap[0] > deepest[0]:
                    deepest = overlap
    return deepest


@compiled
def _jacobian(
    state: Record, x: float, y: float, along_x: float, along_y: float
) -> tuple[float, float, float]:
    """How far a point goes along a direction per unit of the left wheel, the right, and a skid."""
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    forward = along_x * cos + along_y * sin
    turning = ((x - state.x) * along_y - (y - state.y) * along_x) / state.track
    return forward / 2 - turning, forward / 2 + turning, along_y * cos - along_x * sin


@compiled
def _speed_along(state: Record, jacobian: tuple[float, float, float]) -> float:
    left, right = state.wheels[0].ground_speed, state.wheels[1].ground_speed
    return float(jacobian[0] * left + jacobian[1] * right + jacobian[2] * state.side_speed)


@compiled
def _inverse_mass(jacobian: tuple[float, float, float]) -> float:
    return jacobian[0] ** 2 + jacobian[1] ** 2 + SIDEWAYS_INVERSE_MASS * jacobian[2] ** 2


@compiled
def _push(state: Record, jacobian: tuple[float, float, float], push: float, seconds: float) -> None:
    """Move the body back, and take the same from its speed.

    Each tyre slows its motor to match, as far as its grip allows. Beyond that it spins.
    """
    body_per_rotor = (1 - state.rotor_share) / state.rotor_share
    for side in range(2):
        wheel, moved = state.wheels[side], jacobian[side] * push
        wheel.ground_speed += moved / seconds
        needed = wheel.traction + (wheel.speed - wheel.ground_speed) / body_per_rotor
        traction = min(max(needed, -wheel.grip), wheel.grip)
        slowed = (traction - wheel.traction) * body_per_rotor
        wheel.traction = traction
        wheel.speed -= slowed
        wheel.travel -= slowed * seconds
    forward, skid = (
        (jacobian[0] + jacobian[1]) * push / 2,
        SIDEWAYS_INVERSE_MASS * jacobian[2] * push,
    )
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    state.x += forward * cos - skid * sin
    state.y += forward * sin + skid * cos
    state.heading += (jacobian[1] - jacobian[0]) * push / state.track
    state.side_speed += skid / seconds


@compiled
def _is_harmless(state: Record, out_x: float, out_y: float, closing: float) -> bool:
    if state.slides:
        return bool(closing <= state.harmless_speed)
    speed = (state.wheels[0].ground_speed + state.wheels[1].ground_speed) / 2
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    behind = out_x * cos + out_y * sin >= math.cos(MOST_BACKING_SKEW)
    square = max(abs(cos), abs(sin)) >= math.cos(MOST_BACKING_SKEW)
    return bool(behind and square and speed >= -MOST_BACKING_MM_S)


@compiled
def resolve_contacts(state: Record, tiles: Tiles, seconds: float) -> None:
    """A crash jams the robot where it is. `clearance` is how far it may go unchecked."""
    for attempt in range(_PASSES):
        depth, out_x, out_y, x, y = deepest_contact(state, tiles)
        state.clearance = -depth
        state.least_clearance = min(state.least_clearance, max(-depth, 0.0))
        if depth <= _TOUCHING_MM:
            return
        outward = _jacobian(state, x, y, out_x, out_y)
        along = _jacobian(state, x, y, -out_y, out_x)
        if attempt == 0:
            closing = -_speed_along(state, outward)
            if not _is_harmless(state, out_x, out_y, closing):
                state.crashed = HIT
                state.impact_speed = math.hypot(closing, _speed_along(state, along))
                state.impact_x, state.impact_y = x, y
                return
            state.touches += state.now_us - state.touched_us > NEW_TOUCH_AFTER_US
            state.touched_us = state.now_us
            if abs(outward[0] + outward[1]) < math.cos(MOST_SQUARING_SKEW):
                state.scrapes += state.now_us - state.scraped_us > NEW_TOUCH_AFTER_US
                state.scraped_us = state.now_us
        push = depth / _inverse_mass(outward)
        _push(state, outward, push, seconds)
        friction_push = -_speed_along(state, along) * seconds / _inverse_mass(along)
        _push(
            state,
            along,
            min(max(friction_push, -WALL_FRICTION * push), WALL_FRICTION * push),
            seconds,
        )
