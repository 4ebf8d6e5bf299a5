"""Read a maze in any format. The content tells the format; the file's name never does."""

import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path

from micromouse.maze.course import BLOCKS, MAX_SIDE
from micromouse_sim.errors import InputError
from micromouse_sim.files import decode, is_run_text, unreadable
from micromouse_sim.mazes import arrays, blocks, cell_lists, drawing
from micromouse_sim.mazes.legend import OTHER_WALLS, Legend, likely_legend
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.mazes.source import Fault, Field, is_word, normalised

SHIPPED = ("demo", "contest", "cardboard", "floor")
DEFAULT = SHIPPED[0]
MAX_BYTES = 2 * 1024 * 1024
_MOST_LINES = MAX_SIDE * MAX_SIDE + 500  # num, with notes
_FEWEST_ROWS, _FEWEST_OBJECTS = 3, 4
_SHIPPED_FOLDER = Path(__file__).parent / "shipped"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SIDE_OF_A_CELL = re.compile(
    r"""["']?\b(north|top|up|n|walls)["']?\s*:\s*(true|false|[01[{])""", re.IGNORECASE
)


class WallsDisagree(InputError):
    """Neighbours differ about a wall. `maze` holds what each cell says, for a report."""

    def __init__(self, message: str, maze: Maze) -> None:
        super().__init__(message)
        self.maze = maze


def read_maze(source: str | Path | None = None, legend: str | None = None) -> Maze:
    """The maze in a file, else the shipped one of that name; None is the default maze.

    `legend` says what a block grid's symbols mean, as in "wall=0,floor=1".
    """
    name = DEFAULT if source is None else str(source)
    path = Path(name)
    try:
        if source is None or (name in SHIPPED and not path.is_file()):
            path, legend = _SHIPPED_FOLDER / f"{name}.txt", None
        if path.is_dir():
            raise InputError(f"{name} is a folder. Name one maze file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(
            f"{name}: no such file. Give a maze file's path, or one of {', '.join(SHIPPED)}."
        ) from error
    except OSError as error:
        raise unreadable(name, error) from error
    return parse_maze(data, name, legend)


def parse_maze(data: bytes, name: str, legend: str | None = None) -> Maze:
    try:
        return _parse(data, name, Legend(normalised(legend or "")))
    except cell_lists.Disagreement as fault:
        raise WallsDisagree(f"{name}{fault.place}: {fault}", fault.maze) from fault
    except Fault as fault:
        raise InputError(f"{name}{fault.place}: {fault}") from fault


def _parse(data: bytes, name: str, legend: Legend) -> Maze:
    if len(data) > MAX_BYTES:
        raise Fault("the file is larger than 2 MB. No maze is so large. Is it the right file?")
    if data.strip(b"\0\t\n\r ") and cell_lists.is_maz(data):
        return cell_lists.read_maz(data, name)
    text = _text(data)
    if not text.strip():
        raise Fault("the file is empty. 'micromouse maze generate' makes a maze to start from.")
    if is_run_text(text):
        raise Fault("this is a run, not a maze. 'micromouse maze convert' writes its map as one.")
    lines = text.split("\n")
    if (filled := sum(map(bool, lines))) > _MOST_LINES:
        raise Fault(f"the file has {filled:,} lines; the largest maze is {MAX_SIDE}x{MAX_SIDE}.")
    if cell_lists.holds_pyamaze(lines):
        return cell_lists.read_pyamaze(lines, name)
    if len(_SIDE_OF_A_CELL.findall(text)) >= _FEWEST_OBJECTS:
        raise Fault(
            "this file lists each cell as an object, and micromouse does not read that format."
            " Write a line 'x y north east south west' for each cell, with 1 for a wall."
        )
    array = arrays.find_array(text)
    values = [value for row in array for value in row]
    if not legend.is_given and cell_lists.is_c_array(values):
        with _offering_a_legend(array, lines, name):
            return cell_lists.read_c_array(values, name)
    if drawing.holds_drawing(lines) and not cell_lists.is_c_array(values):
        return drawing.read_drawing(lines, name)
    if legend.is_given:
        return _read_squares(array, lines, name, legend)
    with _offering_a_legend(array, lines, name):
        try:
            return _read_squares(array, lines, name, legend)
        except Fault:
            for wall in OTHER_WALLS:
                if wall in text.upper() and (maze := _try(array, lines, name, f"wall={wall}")):
                    return maze
            raise


def _read_squares(array: list[list[Field]], lines: list[str], name: str, legend: Legend) -> Maze:
    """A block grid, unless the numbers are those of num or of a C array of walls."""
    reader, values = blocks.BlockReader(legend, name), [value for row in array for value in row]
    strange = [value for value in values if legend.square_of(value.text) is None]
    has_many_strange = len(strange) * cell_lists.RARE_ONE_IN > len(values)
    is_past_legend = cell_lists.goes_past_one(strange) and has_many_strange
    if array and not is_past_legend:
        return reader.maze_of_rows(_squares(array))
    if cell_lists.is_c_array(values):
        return cell_lists.read_c_array(values, name)
    numeric = [line for line in lines if re.fullmatch(r"\W*\d[\W\d]*", line)]
    is_explained = legend.is_given and reader.count_rows(numeric) == len(numeric)
    if cell_lists.holds_num(lines) and not is_explained:
        return cell_lists.read_num(lines, name)
    if array and reader.count_rows(lines) < _FEWEST_ROWS:
        if legend.is_given:
            return reader.maze_of_rows(_squares(array))
        return cell_lists.read_c_array(values, name)
    return reader.read(lines)


def _try(array: list[list[Field]], lines: list[str], name: str, legend: str) -> Maze | None:
    with suppress(Fault, InputError):
        maze = _read_squares(array, lines, name, Legend(legend))
        return maze if maze.kind == BLOCKS and maze.solid else None
    return None


@contextmanager
def _offering_a_legend(array: list[list[Field]], lines: list[str], name: str) -> Iterator[None]:
    """A refusal gives the likely --legend, if the file can be read with that."""
    try:
        yield
    except cell_lists.Disagreement:
        raise
    except Fault as fault:
        if line := blocks.first_numbered_row(lines):
            raise Fault(
                "the first column seems to number the rows."
                " Delete that column, and any headings above the grid.",
                line,
            ) from fault
        rows = [[square.text for square in row] for row in _squares(array)]
        rows = rows or blocks.grid_of_any_symbols(lines)
        likely = likely_legend(rows) if len(rows) >= _FEWEST_ROWS else ""
        if likely and _try(array, lines, name, likely):
            is_array = bool(array) and "is not a square" not in str(fault)
            said = "the array holds other values than 0 and 1." if is_array else fault
            flag = f"--legend {shlex.quote(likely)}"
            fault.args = (f"{said} If the file has symbols of its own, try {flag}",)
        raise


def _text(data: bytes) -> str:
    text = decode(data)
    if text is None or _CONTROL.search(text):
        raise Fault(
            f"the file is binary, but it is not a .maz file, which has {cell_lists.MAZ_BYTES}"
            " bytes. Save the maze as plain text or CSV."
        )
    return re.sub(r"\r{0,2}\n|\r", "\n", normalised(text))


def _squares(array: list[list[Field]]) -> list[blocks.Row]:
    """An array's rows: its inner brackets, or else its strings, or else its lines."""
    if len(array) == 1 and all(len(item.text) > 3 and item.text[0] in "\"'" for item in array[0]):
        array = [[item] for item in array[0]]
    elif len(array) == 1:
        array = [list(items) for _, items in groupby(array[0], lambda item: item.line)]
    return [[square for item in row for square in _unquoted(item, len(row))] for row in array]


def _unquoted(item: Field, items_in_row: int) -> blocks.Row:
    """A string holds a square in each character, unless it is one word among others."""
    if len(item.text) <= 2 or item.text[0] not in "\"'":
        return [item]
    inner = Field(item.text[1:-1], item.line, item.column + 1)
    return [inner] if items_in_row > 1 and is_word(inner.text) else blocks.spread(inner)
