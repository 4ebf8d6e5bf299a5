"""Block grids: rows of squares, as a table, packed together, or drawn with #."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, pairwise

from micromouse_sim.mazes.legend import FLOOR, UNSEEN, WALL, Legend
from micromouse_sim.mazes.maze import Maze, block_maze, border_squares
from micromouse_sim.mazes.source import (
    WORD,
    Fault,
    Field,
    Marks,
    is_word,
    placed_fields,
    require_size,
    split_fields,
)

Row = list[Field]
_MOST_DOORS = 2  # of a maze with a wall all round: the way in, and the way out
_MOST_HEADING_LINES = 3
_FEWEST_NUMBERED_ROWS = 4  # 0, 1, 2 may be floor, a wall and a mark
_ROW_NUMBER = re.compile(r"""[\s,;"']*(\d{1,3})["']?[\s,;]""")
_MARGIN = " \t,;\"'"
_SIZE_LINE = re.compile(r"[\s,;]*(\d{1,3})(?:[\s,;xX]+(\d{1,3}))?[\s,;]*")
_DECIMAL_COMMA = re.compile(r"\s*\d,0+\s*")


class BlockReader:
    def __init__(self, legend: Legend, name: str) -> None:
        self._legend, self._square_of, self._name = legend, legend.square_of, name

    def count_rows(self, lines: list[str]) -> int:
        ways = self._is_table_row, self._is_packed_row, self._is_drawn_row
        return sum(any(is_row(line) for is_row in ways) for line in lines)

    def read(self, lines: list[str]) -> Maze:
        """The grid, in whichever way of writing accounts for most of the squares."""
        lines = list(map(_with_decimal_points, lines))
        ways = (
            (self._is_table_row, _table_squares, self._table_rows),
            (self._is_drawn_row, _characters, self._drawn_rows),
            (self._is_packed_row, _characters, _packed_rows),
        )
        is_row, squares, rows_of = max(ways, key=lambda way: sum(map(way[0], lines)))
        if not any(map(is_row, lines)):
            is_row, squares, rows_of = self._is_row_of_dots, _characters, self._drawn_rows
        found = [i for i, line in enumerate(lines) if is_row(line)]
        if not found:
            first = next(i for i, line in enumerate(lines) if line.strip())
            raise Fault(
                "no maze was found in this file. Write rows of 0 and 1 or of # and dots, a drawing"
                " (o---o), an array, or a .num or .maz file.",
                first + 1,
            )
        widths = Counter(len(squares(lines[i])) for i in reversed(found))
        width = widths.most_common(1)[0][0]
        require_size(max(widths), len(found) - bool(_SIZE_LINE.fullmatch(lines[found[0]])))
        extent = _without_size(lines, self._extent(lines, found, squares, width), squares, width)
        if rows_of == self._drawn_rows:
            extent = sorted([*extent, *_open_rows(lines, extent)])
        elif rows_of == self._table_rows and not self._names_floor([lines[i] for i in extent]):
            extent = sorted([*extent, *_empty_rows(lines, extent)])
        rows = rows_of([Field(lines[i], i + 1, 1) for i in extent])
        maze = self.maze_of_rows(rows)
        self._require_one_grid(rows)
        remarks = [
            f"Line {i + 1} is as long as a row, but it was taken for a note."
            " If it is a row, name its symbols with --legend."
            for i in (extent[0] - 1, extent[-1] + 1)
            if 0 <= i < len(lines) and len(squares(lines[i])) == width
        ]
        if _may_have_lost_floor(maze, rows, lines):
            remarks.append(
                "Empty rows or columns at its edge were left out."
                " If they are floor, write all floor as 0 or as dots."
            )
        return replace(maze, remarks=tuple(remarks))

    def maze_of_rows(self, rows: list[Row]) -> Maze:
        width, height = Counter(map(len, rows)).most_common(1)[0][0], len(rows)
        require_size(width, height)
        cells: dict[str, set[int]] = {WALL: set(), UNSEEN: set(), FLOOR: set()}
        marks = Marks()
        for y, row in enumerate(rows):
            for x, field in enumerate(row):
                square = self._square_of(field.text)
                if square is None:
                    raise self._no_square(field)
                if square in cells:
                    cells[square].add((height - 1 - y) * width + x)
                else:
                    marks.add(field._replace(text=square), (x, y))
            if len(row) != width:
                raise _ragged(row, width)
        if min(width, height) < 2:
            raise rows[0][0].fault("a block grid needs at least two rows of two squares.")
        solid, unseen = frozenset(cells[WALL]), frozenset(cells[UNSEEN])
        symbols = {field.text for row in rows for field in row}
        return replace(
            block_maze(self._name, width, height, solid, unseen),
            start=marks.start, goals=marks.goals,
            may_be_swapped=not (self._legend.names_wall_or_floor or symbols & set("#. ")),
        )  # fmt: skip

    def _no_square(self, field: Field) -> Fault:
        what = field.quoted() if field.text else "an empty cell among 0s and 1s"
        if self._legend.is_given:
            return field.fault(f"{what} is not in the legend. Add what it means to --legend.")
        return field.fault(f"{what} is not a square. Write 1 or # for a wall, 0 for floor.")

    def _extent(
        self, lines: list[str], found: list[int], squares: Callable[[str], list[str]], width: int
    ) -> list[int]:
        """The grid's lines. Damaged or wall-less rows at its ends are kept, not taken for notes."""
        filled = [i for i, line in enumerate(lines) if line.strip(_MARGIN)]

        def is_damaged_row(at: int, inner: int) -> bool:
            line = lines[filled[at]]
            texts = squares(line)
            is_next_to_grid = abs(filled[at] - filled[inner]) == 1
            if is_next_to_grid and len(texts) == width and self._has_squares(line, texts):
                return True
            good = [self._square_of(text) is not None for text in texts]
            if is_next_to_grid and all(good) and {"S", "G"} & set(map(self._square_of, texts)):
                return True  # a mark among spaces
            if len(good) >= width and all(good[:width]):
                return True
            # Column headings such as 0, 1, 2 are all different; a row's numbers are not.
            numbers = len(set(texts)) < len(texts) == width and all(map(str.isdigit, texts))
            prose = WORD.search(line) and good.count(False) > max(1, len(good) // 4)
            return numbers or (sum(good) * 2 > width and not prose)

        first, last = filled.index(found[0]), filled.index(found[-1])
        while first > 0 and is_damaged_row(first - 1, first):
            first -= 1
        while last + 1 < len(filled) and is_damaged_row(last + 1, last):
            last += 1
        return filled[first : last + 1]

    def _has_squares(self, line: str, texts: list[str]) -> bool:
        """Whether a line of a row's length is a row with strange symbols, and not a title."""
        joined = "".join(texts)
        if len(set(texts)) == len(texts) and (joined.isdigit() or joined.isalpha()):
            return False  # the headings of the columns
        if is_word(line) and not re.search("[,;\t]", line):
            return False
        known = [text for text in texts if text != " " and self._square_of(text)]
        return bool(known) or set(line.strip().upper()) in ({"X"}, {"█"})

    def _require_one_grid(self, rows: list[Row]) -> None:
        apart = [pair for pair in pairwise(rows) if pair[1][0].line > pair[0][0].line + 1]
        if len(apart) == len(rows) - 1:
            return
        for pair in apart:
            if all(sum(self._square_of(one.text) != WALL for one in row) <= 1 for row in pair):
                raise pair[1][0].fault("a second grid seems to begin here. A file holds one maze.")

    def _is_table_row(self, line: str) -> bool:
        fields = split_fields(line)
        squares = set(fields) - {""}
        drawn = self._is_drawn_row(line) or self._is_row_of_dots(line)
        return (
            len(fields) > 1 and bool(squares) and not drawn and all(map(self._square_of, squares))
        )

    def _names_floor(self, lines: list[str]) -> bool:
        return FLOOR in map(self._square_of, {one for line in lines for one in split_fields(line)})

    def _table_rows(self, lines: list[Field]) -> list[Row]:
        """Empty cells round the grid are margin; inside it they are floor, if nothing else is."""
        rows = [placed_fields(line.text, line.line) for line in lines]
        used = [[x for x, field in enumerate(row) if field.text] for row in rows]
        left = min((columns[0] for columns in used if columns), default=0)
        if self._names_floor([line.text for line in lines]):
            ends = [max(columns, default=left) + 1 for columns in used]
            return [row[left:end] or row[:1] for row, end in zip(rows, ends, strict=True)]
        right = max((columns[-1] for columns in used if columns), default=0) + 1
        return [
            [one._replace(text=one.text or " ") for one in row[left:right] or row[:1]]
            for row in rows
        ]

    def _is_packed_row(self, line: str) -> bool:
        squares = line.strip(_MARGIN)
        return len(squares) > 1 and self._legend.packed.issuperset(squares)

    def _is_drawn_row(self, line: str) -> bool:
        signs = set(line.strip())
        return bool(signs & self._legend.drawn_walls) and signs <= self._legend.drawn

    def _is_row_of_dots(self, line: str) -> bool:
        return (
            "." in line
            and self._legend.drawn.issuperset(line.strip())
            and not any(map(str.isdigit, line))
        )

    def _drawn_rows(self, lines: list[Field]) -> list[Row]:
        indent = min(len(line.text) - len(line.text.lstrip()) for line in lines)
        rows = [
            spread(Field(text.rstrip()[indent:] or " ", number, indent + 1))
            for text, number, _ in lines
        ]
        if all(field.text == " " for row in rows for field in row[1::2]):
            rows = [row[::2] for row in rows]  # written with a space after each square
        signs = {field.text for row in rows for field in row} - {" "}
        if FLOOR in map(self._square_of, signs):
            return rows
        width = max(len(rows[0]), len(rows[-1]))
        for y, row in enumerate(rows):
            if len(row) < width and not self._is_trimmed(rows, y, width):
                raise _ragged(row, width, "Correct it, or write all floor as dots.")
        return [row + [row[-1]._replace(text=" ")] * (width - len(row)) for row in rows]

    def _is_trimmed(self, rows: list[Row], y: int, width: int) -> bool:
        """Editors trim the spaces of a way out on the right.

        Damage shows itself: an open corner, a notch that leads nowhere, or one row on two lines.
        """
        if y in (0, len(rows) - 1):
            return False
        above, row, below = rows[y - 1 : y + 2]
        ends_in_wall = self._square_of(row[-1].text) == WALL
        notch = len(row) == width - 1 and ends_in_wall and len(above) == len(below) == width
        evenly_spaced = row[0].line - above[0].line == below[0].line - row[0].line
        return not notch and evenly_spaced and len(above) + len(row) > width


def spread(field: Field) -> Row:
    """Each character as a square."""
    return [Field(char, field.line, field.column + i) for i, char in enumerate(field.text)]


def grid_of_any_symbols(lines: list[str]) -> list[list[str]]:
    """The most lines in a row that have equally many squares, whatever those say."""
    filled = [line for line in lines if line.strip()]
    runs = [
        list(run)
        for cut in (_table_squares, lambda line: list(line.rstrip()))
        for width, run in groupby(map(cut, filled), len)
        if width > 1
    ]
    return max(runs, key=len, default=[])


def first_numbered_row(lines: list[str]) -> int | None:
    """The line at which the first column begins to count the rows, upwards or downwards."""
    filled = [i for i, line in enumerate(lines) if line.strip(_MARGIN)]
    for rows in (filled[skipped:] for skipped in range(_MOST_HEADING_LINES + 1)):
        labels = [_ROW_NUMBER.match(lines[i]) for i in rows]
        numbers = [int(label[1]) for label in labels if label]
        steps = {after - before for before, after in pairwise(numbers)}
        if len(numbers) == len(rows) >= _FEWEST_NUMBERED_ROWS and steps in ({1}, {-1}):
            return rows[0] + 1
    return None


def _may_have_lost_floor(maze: Maze, rows: list[Row], lines: list[str]) -> bool:
    """Empty cells are floor in this grid, it is open, and there are more of them around it."""
    if not any(field.text == " " for row in rows for field in row):
        return False
    outside = (rows[0][0].line - 2, rows[-1][0].line)
    has_margin = min(row[0].column for row in rows) > 1 or any(
        len(lines[i]) >= maze.width - 1 and not lines[i].strip(_MARGIN)
        for i in outside
        if 0 <= i < len(lines)
    )
    return has_margin and len(border_squares(maze) - maze.solid) > _MOST_DOORS


def _ragged(row: Row, width: int, advice: str = "Make all rows equally long.") -> Fault:
    last = row[min(width, len(row) - 1)]
    return last.fault(f"this row has {len(row)} squares and others have {width}. {advice}")


def _with_decimal_points(line: str) -> str:
    """Many countries write 1,0 for 1.0. Their cells are apart by something else, or in quotes."""
    line = re.sub(r'"(\d),(0+)"', r'"\1.\2"', line)
    cells = [cell for cell in line.split(";" if ";" in line else None) if cell.strip()]
    if len(cells) > 1 and all(_DECIMAL_COMMA.fullmatch(cell) for cell in cells if "," in cell):
        return line.replace(",", ".")
    return line


def _without_size(
    lines: list[str], extent: list[int], squares: Callable[[str], list[str]], width: int
) -> list[int]:
    """A line or two above the grid may give its size, and look like a row of 0 and 1."""
    for count in (2, 1):
        heads = [lines[i] for i in extent[:count] if len(squares(lines[i])) != width]
        sizes = [size for line in heads if (size := _SIZE_LINE.fullmatch(line))]
        numbers = {int(number) for size in sizes for number in size.groups() if number}
        if len(sizes) == count < len(extent) and numbers <= {width, len(extent) - count}:
            return extent[count:]
    return extent


def _table_squares(line: str) -> list[str]:
    """Cut at every kind of separator, so that a row which mixes them still shows as a row."""
    return re.findall(r"""[^\s,;"']+""", line)


def _characters(line: str) -> list[str]:
    return list(line.strip(_MARGIN))


def _packed_rows(lines: list[Field]) -> list[Row]:
    return [
        spread(Field(text.strip(_MARGIN), number, len(text) - len(text.lstrip(_MARGIN)) + 1))
        for text, number, _ in lines
    ]


def _open_rows(lines: list[str], extent: list[int]) -> list[int]:
    """Lines of spaces about as long as the grid are corridors right across it, not blank lines."""
    length = len(lines[extent[0]].rstrip())
    inside = range(extent[0], extent[-1])
    return [i for i in inside if lines[i].isspace() and len(lines[i]) >= length - 1]


def _empty_rows(lines: list[str], extent: list[int]) -> list[int]:
    """The same in a spreadsheet: a row of empty cells."""
    inside = range(extent[0], extent[-1])
    return [i for i in inside if not lines[i].strip(_MARGIN) and len(split_fields(lines[i])) > 1]
