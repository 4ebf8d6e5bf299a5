"""The progress bar and the tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from micromouse.errors import SOLVED
from micromouse_tools.bench.marks import Sheet
from micromouse_tools.bench.rows import BAD_FILE, Row, maze_rows, ranking_rows, shared_folder
from micromouse_tools.pictures.console import rich_console
from micromouse_tools.text import printable

HEADINGS = {
    "rank": "rank", "strategy": "strategy", "speed": "speed", "path": "maze", "seed": "seed",
    "outcome": "outcome",
    "solved": "solved", "moves": "moves", "turns": "turns", "route_length": "route",
    "proved": "proved", "run_seconds": "run s", "mean_run_seconds": "mean run s",
    "least_clearance_mm": "clearance mm", "goal_seconds": "goal s", "score": "score",
}  # fmt: skip
NAME_COLUMNS = ("strategy", "speed", "path")
HIDDEN_WITH_SPEEDS = ("moves", "turns", "route_length", "proved", "run_seconds")
UNLIMITED_WIDTH = 10_000


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """On standard error, and only where that is a terminal."""
    console = rich_console(err=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal,
        redirect_stdout=False, redirect_stderr=False, refresh_per_second=4,
    ) as progress:  # fmt: skip
        task = progress.add_task("bench", total=total)
        yield lambda: progress.advance(task)


def print_results(sheet: Sheet) -> None:
    rows = maze_rows(sheet)
    folder = shared_folder([str(row["path"]) for row in rows])
    short_rows = [row | {"path": str(row["path"]).removeprefix(folder)} for row in rows]
    _print(short_rows, [*_maze_notes(rows), _totals(sheet)])


def print_ranking(sheets: Sequence[Sheet]) -> None:
    rows = ranking_rows(sheets)
    counted = [row | {"solved": f"{row['solved']}/{row['mazes']}"} for row in rows]
    errors = (entry["error"] for sheet in sheets for entry in sheet.entries if "error" in entry)
    notes = [_note(row, "strategy") for row in rows if row["message"]]
    _print(counted, [*notes, *dict.fromkeys(errors)])


def _maze_notes(rows: Sequence[Row]) -> list[str]:
    """A message that every run has, such as a syntax error in a firmware, is given once."""
    runs = [row for row in rows if row["outcome"] != BAD_FILE]
    messages = {row["message"] for row in runs}
    is_shared = len(runs) > 1 and len(messages) == 1 and all(messages)
    notes = [f"In all {len(runs):,} runs: {runs[0]['message']}"] if is_shared else []
    others = [row for row in rows if row["outcome"] == BAD_FILE] if is_shared else rows
    return notes + list(dict.fromkeys(_note(row, "path") for row in others if row["message"]))


def _note(row: Row, name_column: str) -> str:
    name, message = str(row[name_column]), str(row["message"])
    name += "".join(f", {key} {row[key]}" for key in ("speed", "seed") if key in row)
    return message if message.startswith(name) else f"{name}: {message}"


def _totals(sheet: Sheet) -> str:
    sums = sheet.summary
    if "score" in sums:
        who, mark = f"{sheet.name}: ", f"a mean score of {sums['score']:g}"
    elif "mean_goal_seconds" in sums:
        who, mark = "", f"{sums['mean_goal_seconds']:g} s to the goal on average"
    else:
        who, mark = "", f"{sums['proved']} proved shortest"
    return (
        f"{who}{sums['solved']} of {sums['mazes']} solved, {mark}; "
        f"{sums['moves']:,} moves and {sums['turns']:,} turns in all."
    )


def _print(rows: Sequence[Row], notes: Sequence[str]) -> None:
    console = rich_console()
    if not console.is_terminal:
        console.width = UNLIMITED_WIDTH  # one line a row, for grep
    columns = [name for name in HEADINGS if any(name in row for row in rows)]
    if "score" in columns and "proved" in columns:
        columns.remove("proved")
    if "speed" in columns:  # the levels explore alike, and differ in their second runs
        columns = [name for name in columns if name not in HIDDEN_WITH_SPEEDS]
    table = Table(box=None, pad_edge=False)
    for name in columns:
        is_name = name in NAME_COLUMNS
        table.add_column(
            HEADINGS[name], justify="left" if is_name or name == "outcome" else "right",
            overflow="fold", no_wrap=not is_name,
        )  # fmt: skip
    for row in rows:
        cells = (_plain(_cell(row.get(name)), console) for name in columns)
        table.add_row(*cells, style=None if row.get("outcome", SOLVED) == SOLVED else "red")
    console.print(table)
    if notes:
        console.print()
    for note in notes:
        console.print(_plain(note.replace("\n", " "), console), soft_wrap=True)


def _cell(value: str | float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def _plain(text: str, console: Console) -> Text:
    """Free of markup and control codes, and within what the console can encode."""
    encoded = printable(text).encode(console.encoding, "backslashreplace")
    return Text(encoded.decode(console.encoding))
