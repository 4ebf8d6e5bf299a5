"""Results as flat rows, which the terminal's table and the spreadsheet share."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from micromouse_tools.bench.entrants import Entry
from micromouse_tools.bench.marks import Sheet, is_solved, ranked

Row = dict[str, str | float | None]

BAD_FILE = "bad file"  # in place of an outcome


def maze_rows(sheet: Sheet) -> list[Row]:
    return [_maze_row(entry, sheet.is_firmware) for entry in sheet.entries]


def ranking_rows(sheets: Sequence[Sheet]) -> list[Row]:
    return [
        {
            "rank": rank,
            **sheet.label,
            **sheet.summary,
            "message": _commonest_failure(sheet),
        }
        for rank, sheet in ranked(sheets)
    ]


def shared_folder(paths: list[str]) -> str:
    folders = zip(*(path.split(os.sep)[:-1] for path in paths), strict=False)
    shared = takewhile(lambda names: len(set(names)) == 1, folders)
    return "".join(names[0] + os.sep for names in shared)


def _maze_row(entry: Entry, is_firmware: bool) -> Row:
    if "error" in entry:
        return {"path": entry["path"], "outcome": BAD_FILE, "message": entry["error"]}
    run = entry["run"] or {}
    figures = entry.get("mms") or {
        "seconds": entry["explore"]["seconds"],
        "bumps": entry["explore"]["bumps"],
        "proved": "yes" if entry["proved"] else "no",
        "run_seconds": run.get("seconds"),
    }
    if is_firmware:
        figures = {key: entry["explore"].get(key) for key in ("seconds", "bumps", "goal_seconds")}
    return {
        "path": entry["path"],
        **{key: entry[key] for key in ("seed",) if key in entry},
        "outcome": entry["outcome"],
        "moves": entry["explore"]["moves"],
        "turns": entry["explore"]["turns"],
        "route_length": entry["route_length"],
        **figures,
        **{key: entry[key] for key in ("least_clearance_mm",) if key in entry},
        "message": entry["message"],
    }


def _commonest_failure(sheet: Sheet) -> str:
    """The commonest way in which it failed, or else a remark, and the first maze concerned."""
    if sheet.error:
        return sheet.error
    attempts = [entry for entry in sheet.entries if "error" not in entry]
    troubled = [entry for entry in attempts if not is_solved(entry)]
    troubled = troubled or [entry for entry in attempts if entry["message"]]
    if not troubled:
        return ""
    outcome, count = Counter(entry["outcome"] for entry in troubled).most_common(1)[0]
    first = next(entry for entry in troubled if entry["outcome"] == outcome)
    label = "a remark" if is_solved(first) else outcome
    seed = f" with --seed {first['seed']}" if "seed" in first else ""
    detail = f": {first['message']}" if first["message"] else ""
    return f"{label} in {count} of {len(sheet.entries)}, first in {first['path']}{seed}{detail}"
