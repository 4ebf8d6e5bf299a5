"""Make mazes. The same kind, size and seed always give the same maze."""

from dataclasses import replace
from random import Random

from micromouse.maze.course import BLOCKS, CELLS, MAX_SIDE, Course
from micromouse.maze.directions import ALL, DIRECTIONS, RIGHT, UP, left_of, right_of
from micromouse.maze.wallmap import WallMap, sighting
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.convert import as_blocks
from micromouse_sim.mazes.maze import Maze, Point, Side, block_maze, maze_of_map, sides
from micromouse_sim.mazes.posts import bare_posts, ends, is_held_without, next_post, side_from

KINDS = ("perfect", "looped", "contest", "block", "snail")
_SMALLEST_SIDE = {"contest": 5, "block": 3, "looped": 2}
_CELLS_A_LOOP = 12
_CELLS_A_CONTEST_LOOP = 32


def generate(kind: str, width: int, height: int, seed: int = 0, way_out: bool = False) -> Maze:
    """`way_out` puts a gap in the boundary in place of the goal; a block grid always has one."""
    smallest = _SMALLEST_SIDE.get(kind, 1)
    if not (smallest <= width <= MAX_SIDE and smallest <= height <= MAX_SIDE):
        raise InputError(
            f"a {kind} maze has {smallest} to {MAX_SIDE} cells a side, not {width}x{height}."
        )
    name, random = f"{kind}-{width}x{height}-{seed}", Random(seed)
    if kind == "block":
        return _block(name, width, height, random)
    course = Course(CELLS, width, height)
    makers = {"perfect": _perfect, "looped": _looped, "contest": _contest, "snail": _snail}
    walls = makers[kind](course, random)
    if not way_out:
        return maze_of_map(walls, name)
    if course.size == 1:
        raise InputError("a maze of one cell cannot have a way out. Choose a larger --size.")
    walls.put(course.size - 1, random.choice((UP, RIGHT)), False)
    return replace(maze_of_map(walls, name), goals=())


def _all_walls(course: Course) -> WallMap:
    return WallMap(course, bytes([sighting(ALL, ALL)]) * course.size)


def _perfect(course: Course, random: Random) -> WallMap:
    """One way between any two cells: a random walk that backs out of dead ends."""
    walls = _all_walls(course)
    trail, visited = [course.start], {course.start, -1}
    while trail:
        cell = trail[-1]
        ways = [way for way in DIRECTIONS if course.neighbour(cell, way) not in visited]
        if not ways:
            trail.pop()
            continue
        way = UP if cell == course.start and UP in ways else random.choice(ways)
        walls.put(cell, way, False)
        trail.append(course.neighbour(cell, way))
        visited.add(trail[-1])
    return walls


def _inner_walls(walls: WallMap, random: Random) -> list[Side]:
    """In a random order, with the start cell's last."""
    course = walls.course
    inner = [side for side in sides(course) if walls.is_wall(*side) and course.neighbour(*side) > 0]
    random.shuffle(inner)
    return sorted(inner, key=lambda side: side[0] == course.start)


def _looped(course: Course, random: Random) -> WallMap:
    walls = _perfect(course, random)
    for side in _inner_walls(walls, random)[: max(1, course.size // _CELLS_A_LOOP)]:
        walls.put(*side, False)
    return walls


def _block(name: str, width: int, height: int, random: Random) -> Maze:
    """The way out is at the top left. An even side gets a thicker wall there."""
    course = Course(CELLS, (width - 1) // 2, (height - 1) // 2)
    odd = as_blocks(maze_of_map(_perfect(course, random), name))
    odd_grid, grid = odd.course(), Course(BLOCKS, width, height)
    left, top = width - odd.width, height - odd.height
    floor = [odd_grid.xy(cell) for cell in range(odd_grid.size) if cell not in odd.solid]
    squares = {grid.cell(x + left, y + top) for x, y in floor}
    squares |= {grid.cell(x, top + 1) for x in range(left + 1)}
    return block_maze(name, width, height, frozenset(range(grid.size)) - squares)


def _snail(course: Course, _: Random) -> WallMap:
    """One corridor through every cell, winding inward to the goal."""
    walls = _all_walls(course)
    cell, heading, visited = course.start, UP, {course.start, -1}
    for _step in range(course.size - 1):
        while course.neighbour(cell, heading) in visited:
            heading = right_of(heading)
        walls.put(cell, heading, False)
        cell = course.neighbour(cell, heading)
        visited.add(cell)
    return WallMap(Course(CELLS, course.width, course.height, goals=[course.xy(cell)]), walls.cells)


def _contest(course: Course, random: Random) -> WallMap:
    """Walls grow from the boundary and from the goal until every post has one.

    The two growths never meet, so the goal is an island that no wall follower finds.
    """
    walls = WallMap(course, bytes([sighting(ALL, 0)]) * course.size)
    round_goal = [
        (goal, way)
        for goal in course.goals
        for way in DIRECTIONS
        if course.neighbour(goal, way) not in course.goals
    ]
    entrance = random.choice(round_goal)
    boundary = [side for side in sides(course) if course.neighbour(*side) < 0]
    edges = (*boundary, *round_goal, (course.start, RIGHT))
    for side in edges:
        walls.put(*side, side != entrance)
    roots = {post for side in edges for post in ends(course, side)}
    _grow(walls, sorted(roots), set(bare_posts(walls)) - roots, random)

    loops = course.size // _CELLS_A_CONTEST_LOOP
    for side in _inner_walls(walls, random):
        fixed = {side[0], course.neighbour(*side)} & {course.start, *course.goals}
        if loops and not fixed and all(is_held_without(walls, side, p) for p in ends(course, side)):
            walls.put(*side, False)
            loops -= 1
    return walls


def _grow(walls: WallMap, roots: list[Point], bare: set[Point], random: Random) -> None:
    """Each wall goes on straight or as a staircase, for long runs and for diagonals."""
    while bare:
        post = roots.pop(random.randrange(len(roots)))
        free = [way for way in DIRECTIONS if next_post(post, way) in bare]
        if not free:
            continue
        roots.append(post)
        way = random.choice(free)
        next_way = random.choice((way, left_of(way), right_of(way)))
        while (beyond := next_post(post, way)) in bare:
            walls.put(*side_from(walls.course, post, way), True)
            bare.remove(beyond)
            roots.append(beyond)
            post, way, next_way = beyond, next_way, way
