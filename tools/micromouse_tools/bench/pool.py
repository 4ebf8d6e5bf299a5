"""Share the attempts among a few workers, and gather their entries in order."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import product
from multiprocessing.connection import wait
from pathlib import Path

from micromouse_sim.errors import InputError
from micromouse_sim.mazes.maze import Maze, symbol_remarks
from micromouse_sim.mazes.reader import read_maze
from micromouse_tools.bench.entrants import Entrant, Entry, FirmwareEntrant, Keep
from micromouse_tools.bench.marks import Sheet, is_solved
from micromouse_tools.bench.report import MOST_SOLVED_REPLAYS, Report
from micromouse_tools.bench.worker import MEMORY_CHECK_S, UNFIT, Worker
from micromouse_tools.pictures.console import say
from micromouse_tools.text import printable

GIVE_UP_AFTER = 6  # an entrant that runs out of time in so many first trials gets no more


def run_all(
    entrants: Sequence[Entrant],
    paths: Sequence[str],
    seeds: range,
    out: Path | None,
    jobs: int,
    advance: Callable[[], None],
    report: Report | None = None,
    legend: str | None = None,
) -> list[Sheet]:
    """`advance` is called once for each entrant, file and seed."""
    pool = _Pool(entrants, list(product(paths, seeds)), out, advance, report, legend)
    try:
        pool.run(jobs)
    finally:
        pool.close()
        if report:
            report.write(pool.sheets(), pool.labels)
    return pool.sheets()


class _Pool:
    """A worker serves one entrant only, and is kept from maze to maze until it breaks a limit."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        trials: Sequence[tuple[str, int]],
        out: Path | None,
        advance: Callable[[], None],
        report: Report | None,
        legend: str | None,
    ) -> None:
        has_seeds = len({seed for _, seed in trials}) > 1
        self.labels: list[Entry] = [
            {"path": path} | ({"seed": seed} if has_seeds else {}) for path, seed in trials
        ]
        self._report, self._has_new_entries = report, True
        self.entries: dict[Entrant, dict[int, Entry]] = {entrant: {} for entrant in entrants}
        self.unfit: dict[Entrant, str] = {}
        self._entrants = entrants
        self._trials = trials  # each a path and a seed
        self._out, self._legend = out, legend
        self._mazes: dict[str, Maze] = {}
        self._advance = advance
        self._waiting = deque((entrant, i) for entrant in entrants for i in range(len(trials)))
        self._busy: dict[Worker, int] = {}
        self._idle: list[Worker] = []

    def run(self, jobs: int) -> None:
        while self._waiting or self._busy:
            while self._waiting and len(self._busy) < jobs:
                self._hand_out(*self._waiting.popleft())
            if self._busy:
                wait([worker.connection for worker in self._busy], MEMORY_CHECK_S)
                self._collect()
            if self._report and self._has_new_entries and self._report.is_due():
                self._report.write(self.sheets(), self.labels)
                self._has_new_entries = False

    def sheets(self) -> list[Sheet]:
        """With the entries that there are so far."""
        has_levels = len({entrant.speed for entrant in self._entrants}) > 1
        return [
            Sheet(
                entrant.name,
                [self.labels[index] | entry for index, entry in self._counted(entrant)],
                self.unfit.get(entrant, ""),
                entrant.speed if has_levels else "",
                isinstance(entrant, FirmwareEntrant),
            )
            for entrant in self._entrants
        ]

    def close(self) -> None:
        for worker in (*self._busy, *self._idle):
            worker.close()

    def _read(self, path: str) -> Maze:
        maze = read_maze(path, self._legend)
        for remark in symbol_remarks(maze):
            say(f"{printable(path)}: {remark}", err=True)
        return maze

    def _hand_out(self, entrant: Entrant, index: int) -> None:
        path, seed = self._trials[index]
        try:
            maze = self._mazes[path] = self._mazes.get(path) or self._read(path)
        except InputError as error:
            self._enter(entrant, index, {"error": str(error)})
            return
        if reason := self.unfit.get(entrant) or self._given_up(entrant)[0]:
            self._enter(entrant, index, entrant.stopped(reason))
        else:
            worker = self._worker_for(entrant)
            self._busy[worker] = index
            keep = Keep(self._folder_for(entrant, index))
            if self._report:
                replay = self._report.replay_path(self._entrants.index(entrant), index)
                keep = Keep(keep.out, replay, index < MOST_SOLVED_REPLAYS)
            worker.begin(maze, seed, keep)

    def _folder_for(self, entrant: Entrant, index: int) -> Path | None:
        if self._out is None:
            return None
        folder = self._out
        if len(self._entrants) > 1:
            folder /= _numbered(entrant.name, self._entrants.index(entrant), len(self._entrants))
        return folder / _numbered(self._trials[index][0], index, len(self._trials))

    def _given_up(self, entrant: Entrant) -> tuple[str, int]:
        """Why the entrant gets no more attempts (or ""), and the last trial that counts.

        Entries arrive in any order, so this is worked out from the first trial each time. It reads
        at most GIVE_UP_AFTER entries, not counting bad files.
        """
        entries, timeouts = self.entries[entrant], 0
        for index in range(len(self._trials)):
            entry = entries.get(index, {})
            if is_solved(entry) or not entry.keys() & {"timed_out", "error"}:
                break
            timeouts += "timed_out" in entry
            if timeouts == GIVE_UP_AFTER:
                return f"not run: it ran out of time in each of its first {timeouts} mazes", index
        return "", len(self._trials)

    def _counted(self, entrant: Entrant) -> list[tuple[int, Entry]]:
        """Its entries in order. Those after it was given up do not count, even if they ended."""
        reason, last = self._given_up(entrant)
        return [
            (index, entry if index <= last or "error" in entry else entrant.stopped(reason))
            for index, entry in sorted(self.entries[entrant].items())
        ]

    def _worker_for(self, entrant: Entrant) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.entrant == entrant:
                return worker
            worker.close()
        return Worker(entrant)

    def _collect(self) -> None:
        for worker in list(self._busy):
            entry = worker.poll()
            if entry is None:
                continue
            if UNFIT in entry:
                self.unfit[worker.entrant] = entry[UNFIT]
                entry = worker.entrant.stopped(entry[UNFIT])
            self._enter(worker.entrant, self._busy.pop(worker), entry)
            if worker.alive:
                self._idle.append(worker)

    def _enter(self, entrant: Entrant, index: int, entry: Entry) -> None:
        self.entries[entrant][index] = entry
        self._has_new_entries = True
        self._advance()


def _numbered(path: str, index: int, count: int) -> str:
    """Files in different folders may share a name; their numbers keep their runs apart."""
    return f"{index + 1:0{len(str(count))}}-{Path(path).stem}"
