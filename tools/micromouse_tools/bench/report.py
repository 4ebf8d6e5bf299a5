"""`bench --report`: the class's table, a page for each student, and the rows as CSV."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from micromouse_sim.files import write_whole
from micromouse_tools.bench.entrants import Entrant, Entry
from micromouse_tools.bench.marks import Sheet, is_solved, ranked
from micromouse_tools.bench.rows import BAD_FILE, Row, maze_rows, shared_folder
from micromouse_tools.bench.spreadsheet import write_csv
from micromouse_tools.bench.students import slugs, student_names
from micromouse_tools.text import printable

INDEX_FILE, RESULTS_FILE = "index.html", "results.csv"
MOST_SOLVED_REPLAYS = 20  # for each student; every failure has a replay
_MARKER = b'<meta name="generator" content="micromouse bench">'
_LEAST_PAUSE_S = 1.0  # from one writing of the report to the next
_MOST_WRITING_SHARE = 0.1  # of the bench's time


class Report:
    """It is written again and again as results come, so that no interruption loses them."""

    def __init__(self, folder: Path, entrants: Sequence[Entrant], given: Sequence[str]) -> None:
        students = student_names([entrant.name for entrant in entrants], given)
        has_levels = len({entrant.speed for entrant in entrants}) > 1
        self._names = [students[one.name] + f", {one.speed}" * has_levels for one in entrants]
        self._folder, self._slugs = folder, slugs(self._names)
        self._due_s = 0.0

    def remove_old_pages(self) -> None:
        """Remove the pages of an earlier report, so that nobody takes them for new ones."""
        for page in self._folder.glob("*.html"):
            if page.is_file() and _MARKER in page.read_bytes():
                for replay in page.with_suffix("").glob("*.html"):
                    if replay.stem.isdecimal():
                        replay.unlink()
                page.unlink()

    def replay_path(self, entrant: int, trial: int) -> Path:
        return self._folder / self._slugs[entrant] / f"{trial + 1}.html"

    def is_due(self) -> bool:
        return time.monotonic() >= self._due_s

    def write(self, sheets: Sequence[Sheet], labels: Sequence[Entry]) -> None:
        """`labels` name all the trials. A sheet may not yet have an entry for each."""
        from micromouse_tools.pictures.render import render  # Jinja2 is slow to import

        began_s = time.monotonic()
        rows: list[Row] = [
            {"student": name, **sheet.label, **row}
            for name, sheet in zip(self._names, sheets, strict=True)
            for row in maze_rows(sheet)
        ]
        write_csv(rows, self._folder / RESULTS_FILE)
        ranks = {id(sheet): rank for rank, sheet in ranked(sheets)}
        mazes = _maze_names(labels)
        students = [
            _student(name, slug, sheet, labels, mazes) | {"rank": ranks[id(sheet)]}
            for name, slug, sheet in zip(self._names, self._slugs, sheets, strict=True)
        ]
        for student in students:
            write_whole(
                self._folder / str(student["page"]), render("student.html", student=student)
            )
        write_whole(self._folder / INDEX_FILE, render("class.html", students=students, mazes=mazes))
        writing_s = time.monotonic() - began_s
        self._due_s = began_s + max(_LEAST_PAUSE_S, writing_s / _MOST_WRITING_SHARE)


def _student(
    name: str, slug: str, sheet: Sheet, labels: Sequence[Entry], mazes: list[str]
) -> dict[str, Any]:
    entries = {(entry["path"], entry.get("seed")): entry for entry in sheet.entries}
    results = [
        _result(entries.get((label["path"], label.get("seed"))), slug, sheet) | {"maze": maze}
        for label, maze in zip(labels, mazes, strict=True)
    ]
    warnings_key = "warnings" if sheet.is_firmware else "notes"
    notes = (note for entry in sheet.entries for note in entry.get(warnings_key, ()))
    return {
        "name": printable(name),
        "file": printable(os.path.basename(sheet.name)),
        "page": f"{slug}.html",
        "error": printable(sheet.error),
        "summary": sheet.summary,
        "results": results,
        "is_whole": len(sheet.entries) == len(labels),
        "notes": list(map(printable, dict.fromkeys(notes))),
    }


def _result(entry: Entry | None, slug: str, sheet: Sheet) -> dict[str, Any]:
    if entry is None or "error" in entry:
        outcome, message = (BAD_FILE, entry["error"]) if entry else ("not run", "")
        return {"outcome": outcome, "kind": "skipped", "message": printable(message), "replay": ""}
    return {
        "outcome": "does not load" if sheet.error else entry["outcome"],
        "kind": "solved" if is_solved(entry) else "failed",
        "message": printable(entry["message"]),
        "traceback": list(map(printable, entry.get("traceback", ()))),
        "replay": f"{slug}/{Path(entry['replay']).name}" if "replay" in entry else "",
        "moves": entry["explore"]["moves"],
        "route_length": entry["route_length"],
        "run_seconds": (entry["run"] or {}).get("seconds"),
    }


def _maze_names(labels: Sequence[Entry]) -> list[str]:
    """Without the folders that they share, which a student need not see."""
    paths = [label["path"] for label in labels]
    shared = shared_folder(paths)
    return [
        printable(path.removeprefix(shared)) + (f", seed {one['seed']}" if "seed" in one else "")
        for path, one in zip(paths, labels, strict=True)
    ]
