"""Formats that list each cell's four walls: num, pyamaze's CSV, binary .maz and its C array."""

import re
from itertools import product

from micromouse.maze.course import CELLS, MAX_SIDE, Course
from micromouse.maze.directions import ALL, DIRECTIONS, opposite
from micromouse.maze.wallmap import sighting
from micromouse_sim.mazes.maze import COMPASS, Maze, Point, Side, sides
from micromouse_sim.mazes.source import (
    WORD,
    Fault,
    Field,
    placed_fields,
    require_size,
    split_fields,
)

MAZ_SIDE = 16
MAZ_BYTES = MAZ_SIDE * MAZ_SIDE
RARE_ONE_IN = 8  # odd values that are as rare as this are taken for marks or for mistakes
_NUM_FORM = "x y north east south west"
_NUM_FIELDS = 6
_WHOLE = re.compile(r"[0-9]{1,9}")
_C_NUMBER = re.compile(r"0[xX][0-9a-fA-F]{1,8}|[0-9]{1,9}")
_PYAMAZE_HEADING = re.compile(r'\W*cell(?:[\s,;"]+[EWNS]){4}\W*', re.IGNORECASE)
_PYAMAZE_LINE = re.compile(
    r"\W*?\(\s*([1-9]\d{0,8})\s*,\s*([1-9]\d{0,8})\s*\)" + 4 * r'[\s,;"]+([01])' + r"\W*"
)
_PYAMAZE_SIDES = dict(zip("NESW", DIRECTIONS, strict=True))


class Disagreement(Fault):
    """Neighbours differ about the wall between them. `maze` holds what each cell says."""

    def __init__(self, maze: Maze, side: Side, line: int, column: int) -> None:
        advice = "Correct one of them; 'micromouse maze check' lists all such walls."
        super().__init__(f"{describe_disagreement(maze, side)}. {advice}", line, column)
        self.maze = maze


def disagreements(maze: Maze) -> list[Side]:
    """The sides that have a wall which the neighbour lacks."""
    course = maze.course()
    found = []
    for cell, direction in sides(course):
        beyond, back = course.neighbour(cell, direction), opposite(direction)
        if beyond >= 0 and maze.wall(cell, direction) != maze.wall(beyond, back):
            found.append((cell, direction) if maze.wall(cell, direction) else (beyond, back))
    return found


def describe_disagreement(maze: Maze, side: Side) -> str:
    course = Course(CELLS, maze.width, maze.height)
    cell, direction = side
    return (
        f"cell {course.place(cell)} has a wall to the {COMPASS[direction]}, but its neighbour"
        f" {course.place(course.neighbour(cell, direction))} has none there"
    )


def is_maz(data: bytes) -> bool:
    """Some robots keep flags in the high nibble; then only walls that agree show it is a maze."""
    if len(data) != MAZ_BYTES:
        return False
    return max(data) <= ALL or not disagreements(_maze("", _by_column(list(data))))


def read_maz(data: bytes, name: str) -> Maze:
    return _agreed(_maze(name, _by_column(list(data))), {})


def goes_past_one(values: list[Field]) -> bool:
    """Whether the values are something else than a block grid's 0 and 1."""
    return sum((_c_number(value) or 0) > 1 for value in values) * RARE_ONE_IN > len(values)


def is_c_array(values: list[Field]) -> bool:
    """Whether they are surely sets of walls. Other numbers may be a note, such as a route."""
    hexadecimal = any(value.text.lower().startswith("0x") for value in values)
    return goes_past_one(values) and (hexadecimal or len(values) == MAZ_BYTES)


def read_c_array(values: list[Field], name: str) -> Maze:
    walls = []
    for value in values:
        number = _c_number(value)
        if number is None or number > ALL:
            raise value.fault(f"{value.quoted()} is not a set of walls, 0x00 to 0x0F.")
        walls.append(number)
    if len(values) != MAZ_BYTES:
        raise values[-1].fault(
            f"the array has {len(values)} values. An array of walls has {MAZ_BYTES}, for 16x16"
            " cells. A block grid has only 0 and 1."
        )
    places = {divmod(index, MAZ_SIDE): value for index, value in enumerate(values)}
    return _agreed(_maze(name, _by_column(walls)), places)


def holds_num(lines: list[str]) -> bool:
    """Six numbers a line may also be a block grid, but its rows do not begin with coordinates."""
    numeric = [numbers for line in lines if (numbers := _whole_numbers(line))]
    rows = [numbers for numbers in numeric if len(numbers) == _NUM_FIELDS]
    points = {(x, y) for x, y, *_ in rows}
    if len(rows) * 2 <= len(numeric):
        return False
    if any(max(point) > 1 for point in points):
        return len(points) > 4 or len(points) == len(rows)
    try:
        read_num(lines, "")
    except Fault:
        return False
    return True


def read_num(lines: list[str], name: str) -> Maze:
    found = [i for i, line in enumerate(lines) if len(_whole_numbers(line)) == _NUM_FIELDS]
    walls: dict[Point, int] = {}
    places: dict[Point, Field] = {}
    for index, line in enumerate(lines):
        fields = [field for field in placed_fields(line, index + 1) if field.text]
        mostly_numbers = sum(field.text.isdigit() for field in fields) > _NUM_FIELDS // 2
        if fields and (
            found[0] <= index <= found[-1] or (mostly_numbers and not WORD.search(line))
        ):
            point, cell_walls = _num_line(fields)
            if point in places:
                first = places[point].line
                raise fields[0].fault(f"cell {point} is on line {first} too. Keep one of them.")
            walls[point], places[point] = cell_walls, fields[0]
    return _agreed(_maze(name, walls), places)


def holds_pyamaze(lines: list[str]) -> bool:
    return any(map(_PYAMAZE_HEADING.fullmatch, lines))


def read_pyamaze(lines: list[str], name: str) -> Maze:
    """Its cells are (row, column), from 1 at the top left, and 1 is a gap."""
    heading = next(i for i, line in enumerate(lines) if _PYAMAZE_HEADING.fullmatch(line))
    order = [_PYAMAZE_SIDES[letter] for letter in re.findall(r"\b[EWNS]\b", lines[heading].upper())]
    if len(set(order)) != len(DIRECTIONS):
        raise Fault("the headings must name each of E, W, N and S once.", heading + 1)
    cells: dict[Point, tuple[int, Field]] = {}
    for number, line in enumerate(lines[heading + 1 :], heading + 2):
        match = _PYAMAZE_LINE.fullmatch(line)
        if not match and re.search(r"\(\s*\d", line):
            raise Fault('write "(row, column)" and then four numbers, each 0 or 1.', number)
        if match:
            row, column, *gaps = map(int, match.groups())
            require_size(row, column)
            if (row, column) in cells:
                raise Fault(f"cell ({row}, {column}) is in the file twice. Keep one.", number)
            walls = sum(side for side, is_gap in zip(order, gaps, strict=True) if not is_gap)
            cells[row, column] = walls, Field(line, number, 1)
    rows, columns = (max((place[axis] for place in cells), default=1) for axis in (0, 1))
    for place in product(range(1, rows + 1), range(1, columns + 1)):
        if place not in cells:
            raise _missing_line(place, columns, rows)
    placed = {(column - 1, rows - row): cell for (row, column), cell in cells.items()}
    maze = _maze(name, {point: walls for point, (walls, _) in placed.items()})
    return _agreed(maze, {point: field for point, (_, field) in placed.items()})


def _num_line(fields: list[Field]) -> tuple[Point, int]:
    for field in fields:
        if not _WHOLE.fullmatch(field.text):
            raise field.fault(f"{field.quoted()} is not a whole number. A line is '{_NUM_FORM}'.")
    if len(fields) != _NUM_FIELDS:
        raise fields[-1].fault(f"this line has {len(fields)} numbers, not six: '{_NUM_FORM}'.")
    for field in fields[:2]:
        if int(field.text) >= MAX_SIDE:
            raise field.fault(f"{field.text} is past the largest maze, {MAX_SIDE}x{MAX_SIDE}.")
    walls = 0
    for direction, field in zip(DIRECTIONS, fields[2:], strict=True):
        if int(field.text) > 1:
            raise field.fault(f"a wall is 1 and a gap is 0, not {field.text}.")
        walls |= direction * int(field.text)
    return (int(fields[0].text), int(fields[1].text)), walls


def _whole_numbers(line: str) -> list[int]:
    """The line's numbers, if it is short enough for num and holds nothing else."""
    fields = [text for text in split_fields(line) if text]
    if len(fields) > 2 * _NUM_FIELDS or not all(map(_WHOLE.fullmatch, fields)):
        return []
    return [int(text) for text in fields]


def _c_number(value: Field) -> int | None:
    if not _C_NUMBER.fullmatch(value.text):
        return None
    return int(value.text, 16 if "x" in value.text.lower() else 10)


def _by_column(walls: list[int]) -> dict[Point, int]:
    return {divmod(index, MAZ_SIDE): value for index, value in enumerate(walls)}


def _maze(name: str, walls: dict[Point, int]) -> Maze:
    width, height = (max(axis) + 1 for axis in zip(*walls, strict=True))
    points = [(x, y) for y in range(height) for x in range(width)]
    for point in points:
        if point not in walls:
            raise _missing_line(point, width, height)
    return Maze(name, CELLS, width, height, bytes(sighting(ALL, walls[p]) for p in points))


def _missing_line(cell: Point, width: int, height: int) -> Fault:
    return Fault(f"cell {cell} has no line. A {width}x{height} maze needs one line for each cell.")


def _agreed(maze: Maze, places: dict[Point, Field]) -> Maze:
    for side in disagreements(maze):
        _, line, column = places.get(maze.course().xy(side[0]), Field("", 0, 0))
        raise Disagreement(maze, side, line, column)
    return maze
