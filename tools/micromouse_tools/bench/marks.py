"""Sums up each entrant's entries, ranks the entrants, and gives the result as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from micromouse.errors import SOLVED
from micromouse_tools.bench.entrants import Entry


@dataclass(frozen=True)
class Sheet:
    """One entrant's entries, one for each file and seed."""

    name: str
    entries: list[Entry]
    error: str = ""  # why it could not take part
    speed: str = ""  # its level, where several are compared
    is_firmware: bool = False  # a user's firmware has no second run, and proves no route

    @property
    def label(self) -> dict[str, str]:
        return {"strategy": self.name} | ({"speed": self.speed} if self.speed else {})

    @cached_property
    def summary(self) -> dict[str, Any]:
        sums = summarise(self.entries)
        if self.speed:  # levels finish different numbers of runs, so their sums cannot be compared
            solved = sums["solved"]
            sums["mean_run_seconds"] = round(sums["run_seconds"] / solved, 2) if solved else None
        return sums

    @property
    def merit(self) -> tuple[float, ...]:
        """Less is better. As in a contest, the second runs count before the search."""
        sums = self.summary
        if not sums["solved"]:
            return (0,)  # or giving up at once would beat trying
        pace = sums["score"] if "score" in sums else sums["run_seconds"]
        clearance_mm = sums.get("least_clearance_mm", 0) if self.speed else 0
        return -sums["solved"], pace, -clearance_mm, sums["moves"], sums["turns"]


def is_solved(entry: Entry) -> bool:
    return entry.get("outcome") == SOLVED


def summarise(entries: Sequence[Entry]) -> dict[str, Any]:
    attempts = [entry for entry in entries if "error" not in entry]
    solved = [entry for entry in attempts if is_solved(entry)]
    sums = {
        "mazes": len(entries),
        "solved": len(solved),
        "bad_files": len(entries) - len(attempts),
        "proved": sum(entry["proved"] for entry in solved),
        "moves": sum(entry["explore"]["moves"] for entry in attempts),
        "turns": sum(entry["explore"]["turns"] for entry in attempts),
        "route_length": sum(entry["route_length"] or 0 for entry in solved),
    }
    if scores := [entry["score"] for entry in attempts if "score" in entry]:
        return sums | {"score": round(fmean(scores), 2)}
    seconds = sum(entry["run"]["seconds"] for entry in solved if entry["run"])
    explorations = [entry["explore"] for entry in solved]
    if times := [one["goal_seconds"] for one in explorations if "goal_seconds" in one]:
        sums["mean_goal_seconds"] = round(fmean(times), 2)
    if clearances := [one["least_clearance_mm"] for one in solved if "least_clearance_mm" in one]:
        sums["least_clearance_mm"] = min(clearances)
    return sums | {"run_seconds": round(float(seconds), 2)}


def ranked(sheets: Sequence[Sheet]) -> list[tuple[int, Sheet]]:
    """The best first. Equals share a rank, and keep the order in which they were given."""
    merits = sorted(sheet.merit for sheet in sheets)
    in_order = sorted(sheets, key=lambda sheet: sheet.merit)
    return [(merits.index(sheet.merit) + 1, sheet) for sheet in in_order]


def as_json(sheet: Sheet) -> dict[str, Any]:
    return {"mazes": sheet.entries, "summary": sheet.summary}


def ranking_json(sheets: Sequence[Sheet]) -> dict[str, Any]:
    entries = [entry | sheet.label for sheet in sheets for entry in sheet.entries]
    ranking = [
        {"rank": rank, **sheet.label, **sheet.summary}
        | ({"error": sheet.error} if sheet.error else {})
        for rank, sheet in ranked(sheets)
    ]
    return {"ranking": ranking, "mazes": entries, "summary": summarise(entries)}
