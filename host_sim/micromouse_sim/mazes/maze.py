"""A maze as a file gives it: its walls, and perhaps marks for the start and the goal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from micromouse.maze.course import BLOCKS, CELLS, Course
from micromouse.maze.directions import ALL, DIRECTIONS, DOWN, LEFT, RIGHT, UP
from micromouse.maze.wallmap import WallMap, sighting

Point = tuple[int, int]
Side = tuple[int, int]  # a cell and a direction
COMPASS = {UP: "north", RIGHT: "east", DOWN: "south", LEFT: "west"}
UNKNOWN_WALLS = "Its unknown walls count as walls."
SWAP_HINT = "If 1 is floor and 0 is a wall, add --legend wall=0,floor=1."
NO_WAY_OUT = "There is no way out; give --goal X,Y."
_MOST_LIKELY_WAYS_OUT = 4


@dataclass(frozen=True)
class Maze:
    """`cells` and `solid` use the firmware's cell numbers; marks use the maze's coordinates."""

    name: str
    kind: str  # course.CELLS or course.BLOCKS
    width: int
    height: int
    cells: bytes = field(repr=False)  # one sighting a cell, as in the firmware's WallMap
    solid: frozenset[int] = field(default=frozenset(), repr=False)  # a block grid's wall squares
    start: Point | None = None
    goals: tuple[Point, ...] = ()  # sorted
    unseen: frozenset[int] = field(default=frozenset(), repr=False)  # may be wall or floor
    # It was written in 0 and 1, and no legend said which is the wall.
    may_be_swapped: bool = field(default=False, repr=False, compare=False)
    remarks: tuple[str, ...] = field(default=(), repr=False, compare=False)  # on how it was read

    @property
    def has_unknown(self) -> bool:
        return any(state >> 4 != ALL for state in self.cells)

    def blocked(self, cell: int) -> int:
        """The directions that cannot be driven: walls, and walls that are unknown."""
        state = self.cells[cell]
        return (state | ~state >> 4) & ALL

    def wall(self, cell: int, direction: int) -> bool | None:
        """Whether there is a wall on that side, or None if nobody knows."""
        state = self.cells[cell]
        return bool(state & direction) if state >> 4 & direction else None

    def course(self) -> Course:
        """The course that the file alone gives."""
        return Course(self.kind, self.width, self.height, self.start, None, self.goals or None)


def sides(course: Course) -> Iterator[Side]:
    """Every place for a wall, once."""
    for cell in range(course.size):
        own = UP | RIGHT | course.outward(cell)
        yield from ((cell, direction) for direction in DIRECTIONS if own & direction)


def block_maze(
    name: str, width: int, height: int, solid: frozenset[int], unseen: frozenset[int] = frozenset()
) -> Maze:
    """Wall squares are walled all round, and a floor square on the border is open outward."""
    course = Course(BLOCKS, width, height)
    cells = bytearray([sighting(ALL, ALL)]) * course.size
    for cell in set(range(course.size)) - solid:
        walls = unknown = 0
        for direction in DIRECTIONS:
            beyond = course.neighbour(cell, direction)
            if beyond in solid:
                walls |= direction
            elif cell in unseen or beyond in unseen:
                unknown |= direction
        cells[cell] = sighting(ALL & ~unknown, walls)
    return Maze(name, BLOCKS, width, height, bytes(cells), solid, unseen=unseen)


def maze_of_map(walls: WallMap, name: str) -> Maze:
    """What a robot has learned, with its course's start and goal as marks."""
    course = walls.course
    if course.kind == CELLS:
        maze = Maze(name, CELLS, course.width, course.height, bytes(walls.cells))
    else:
        floor = {cell for cell in range(course.size) if walls.gaps(cell)} | {course.start}
        behind_walls = {
            course.neighbour(cell, direction)
            for cell in floor
            for direction in DIRECTIONS
            if walls.is_wall(cell, direction)
        }
        solid = frozenset(behind_walls - floor - {-1})
        unseen = frozenset(range(course.size)) - floor - solid
        maze = block_maze(name, course.width, course.height, solid, unseen)
    goals = set(course.goals) - maze.solid - maze.unseen
    return replace(maze, start=course.xy(course.start), goals=tuple(sorted(map(course.xy, goals))))


def cautions(maze: Maze, course: Course) -> list[str]:
    """What to tell someone who is about to simulate in this maze."""
    notes = [UNKNOWN_WALLS] if maze.has_unknown else []
    gaps = [side for side in boundary_gaps(maze, course) if side[0] != course.start]
    if gaps and course.goals and maze.kind == CELLS:
        notes.append(
            f"Its boundary has a gap at {course.place(gaps[0][0])}."
            " If that is the way out, use --goal exit."
        )
    if course.start in course.goals:
        notes.append("Its start is in its goal. Give --start X,Y or --goal X,Y.")
    ways_out = len({cell for cell, _ in gaps})
    if ways_out > _MOST_LIKELY_WAYS_OUT and not course.goals:
        notes.append(f"It has {ways_out} ways out. Is a row or a column of the file missing?")
    return notes + reading_remarks(maze, course)


def symbol_remarks(maze: Maze) -> list[str]:
    """Signs that a block grid does not say what its writer meant."""
    swap = f"Most of its border is floor, so 0 and 1 may be swapped. {SWAP_HINT}"
    return [*maze.remarks, swap] if _seems_swapped(maze) else [*maze.remarks]


def reading_remarks(maze: Maze, course: Course) -> list[str]:
    """Those, and one on a start that a picture would hide."""
    notes = symbol_remarks(maze)
    if course.start in maze.solid:
        notes.append(
            f"Its usual start, {course.place(course.start)}, is in a wall."
            " Mark a floor square with S, or give --start X,Y."
        )
    return notes


def has_nowhere_to_go(maze: Maze, course: Course) -> bool:
    """It has no goal, and no way out."""
    return not course.goals and all(cell == course.start for cell, _ in boundary_gaps(maze, course))


def _seems_swapped(maze: Maze) -> bool:
    if not (maze.may_be_swapped and maze.solid):
        return False
    border = border_squares(maze)
    return 2 * len(maze.solid & border) < len(border)


def border_squares(maze: Maze) -> set[int]:
    course = Course(BLOCKS, maze.width, maze.height)
    return {cell for cell in range(course.size) if course.outward(cell)}


def boundary_gaps(maze: Maze, course: Course) -> list[Side]:
    """The known gaps in the boundary."""
    return [
        (cell, direction)
        for cell in range(course.size)
        if (gaps := course.outward(cell) & ~maze.blocked(cell))
        for direction in DIRECTIONS
        if gaps & direction
    ]
