"""An entrant is what the bench tests: a strategy, a user's firmware or an mms solver.

Its attempt at one maze gives an entry, which is that maze's object in the JSON.
`attempt` runs users' code, so only a worker calls it.
"""

import math
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from micromouse.errors import SOLVED, STOPPED
from micromouse.maze.course import Course
from micromouse.run import Run
from micromouse.strategies import BUILT_IN
from micromouse_sim.effects import Effects
from micromouse_sim.errors import InputError
from micromouse_sim.files import write_whole
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.maze import UNKNOWN_WALLS, Maze
from micromouse_sim.mms.program import CannotStart
from micromouse_sim.mms.referee import Verdict, referee
from micromouse_sim.mms.score import Scorecard, Tally
from micromouse_sim.run_files import write_run
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, seeded, simulate
from micromouse_sim.user_firmware.job import RAISED, Job
from micromouse_sim.user_firmware.simulate import simulate_firmware
from micromouse_tools.bench.inputs import is_strategy_folder
from micromouse_tools.pictures import draw

Entry = dict[str, Any]

GRID_LIMIT_S = 10
PHYSICS_LIMIT_S = 120
CELLS_IN_LIMIT = 32 * 32  # a larger maze gets the time limit once for every so many cells
LONGEST_MESSAGE = 500  # characters


class Unfit(Exception):
    """An entrant cannot attempt any maze, for example because its file does not load."""


class Keep(NamedTuple):
    """Where an attempt's files go, if anywhere."""

    out: Path | None = None
    replay: Path | None = None
    replays_solved: bool = False  # and not only a failure


class Entrant(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def speed(self) -> str: ...

    def limit_s(self, maze: Maze) -> float:
        """How long an attempt may compute or sleep before its process is ended."""

    def attempt(self, maze: Maze, seed: int, keep: Keep) -> Entry:
        """Raises `Unfit`, or `InputError` if this one maze does not suit it."""

    def stopped(self, message: str) -> Entry:
        """The entry of an attempt that left no result of its own."""


@dataclass(frozen=True)
class Conditions:
    """sim's flags, the same for every entrant."""

    course_flags: CourseFlags
    robot: str
    route: str | None
    physics: bool
    misread: float
    calibrate: bool = False
    effects: Effects = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class StrategyEntrant:
    strategy: str | None
    speed: str
    conditions: Conditions
    time_limit_s: float | None

    @property
    def name(self) -> str:
        return self.strategy or "default"

    def limit_s(self, maze: Maze) -> float:
        if self.time_limit_s:
            return self.time_limit_s
        if self.strategy is None or self.strategy in BUILT_IN:
            return math.inf  # these always end, and their figures must not depend on the computer
        return _for_size(PHYSICS_LIMIT_S if self.conditions.physics else GRID_LIMIT_S, maze)

    def attempt(self, maze: Maze, seed: int, keep: Keep) -> Entry:
        given = self.conditions
        _require_loading(given.robot, self.strategy)
        course = given.course_flags.course(maze)
        with seeded(seed):
            settings = read_settings(course, given.robot, self.strategy, given.route)
            scenario = Scenario(
                maze, settings, self.speed, given.physics, seed, given.misread,
                given.calibrate, given.effects,
            )  # fmt: skip
            run = simulate(scenario)
        return _entry_of_run(run, maze, keep)

    def stopped(self, message: str) -> Entry:
        return _stopped_entry(message)


@dataclass(frozen=True)
class FirmwareEntrant:
    job: Job
    conditions: Conditions
    time_limit_s: float | None
    speed = ""  # its program chooses

    @property
    def name(self) -> str:
        return str(self.job.folder)

    def limit_s(self, maze: Maze) -> float:
        return self.time_limit_s or math.inf  # its run has limits of its own

    def attempt(self, maze: Maze, seed: int, keep: Keep) -> Entry:
        given = self.conditions
        course = given.course_flags.course(maze)
        run = simulate_firmware(self.job, maze, course, given.robot, seed, given.effects)
        assert run.telemetry
        warnings = run.telemetry["warnings"]
        has_failed = run.outcome != SOLVED or run.message.startswith(RAISED)
        remarks = [run.message] if has_failed else []
        if warnings:
            remarks.append(f"Warning: {warnings[0]}")
        message = _shortened(". ".join(remarks))
        return _entry_of_run(run, maze, keep) | {"message": message, "warnings": warnings}

    def stopped(self, message: str) -> Entry:
        return _stopped_entry(message) | {"warnings": []}


@dataclass(frozen=True)
class ProgramEntrant:
    name: str
    arguments: tuple[str, ...]
    time_limit_s: float | None
    speed = ""  # mms has no levels

    def limit_s(self, maze: Maze) -> float:
        # The referee keeps the real limit, and so can still report what the solver had done.
        return self._solver_limit_s(maze) + GRID_LIMIT_S

    def attempt(self, maze: Maze, seed: int, keep: Keep) -> Entry:
        try:
            return _entry_of_verdict(referee(self.arguments, maze, self._solver_limit_s(maze)))
        except CannotStart as error:
            raise Unfit(str(error)) from error

    def stopped(self, message: str) -> Entry:
        return _entry_of_verdict(Verdict(STOPPED, message, Scorecard()))

    def _solver_limit_s(self, maze: Maze) -> float:
        return self.time_limit_s or _for_size(GRID_LIMIT_S, maze)


@cache
def _require_loading(robot: str, strategy: str | None) -> None:
    if strategy and is_strategy_folder(strategy):
        raise Unfit(f"{Path(strategy).name} holds no file whose name ends in .py.")
    try:
        read_settings(Course(), robot, strategy)
    except InputError as error:
        raise Unfit(_shortened(str(error))) from error


def _entry_of_run(run: Run, maze: Maze, keep: Keep) -> Entry:
    extras: Entry = {}
    if keep.out:
        write_run(run, keep.out)
        extras["out"] = str(keep.out)
    if keep.replay and (keep.replays_solved or run.outcome != SOLVED):
        write_whole(keep.replay, draw(run, maze, form="html"))
        extras["replay"] = str(keep.replay)
    if run.traceback:
        extras["traceback"] = run.traceback
    if run.warnings:
        extras["notes"] = run.warnings
    if run.telemetry and run.run:
        extras["least_clearance_mm"] = run.telemetry["least_clearance_mm"]
    remarks = (run.message, UNKNOWN_WALLS if maze.has_unknown else "")
    return {
        "outcome": run.outcome,
        "message": _shortened(". ".join(filter(None, remarks))),
        "explore": run.explore,
        "run": run.run,
        "route_length": len(run.route) - 1 if len(run.route) else None,
        "proved": run.proved,
    } | extras


def _stopped_entry(message: str) -> Entry:
    return {
        "outcome": STOPPED,
        "message": _shortened(message),
        "explore": {"moves": 0, "turns": 0, "seconds": 0.0, "bumps": 0},
        "run": None,
        "route_length": None,
        "proved": False,
    }


def _shortened(message: str) -> str:
    """A strategy's exception may carry any amount of text."""
    return message if len(message) <= LONGEST_MESSAGE else message[:LONGEST_MESSAGE] + "..."


def _for_size(limit_s: int, maze: Maze) -> float:
    return limit_s * math.ceil(maze.width * maze.height / CELLS_IN_LIMIT)


def _entry_of_verdict(verdict: Verdict) -> Entry:
    best, statistics = verdict.card.best, verdict.card.statistics()
    return {
        "outcome": verdict.outcome,
        "message": verdict.message,
        "explore": _moves_and_turns(verdict.card.total),
        "run": _moves_and_turns(best) if best else None,
        "route_length": best.cells_entered if best else None,
        "proved": False,
        "score": statistics["score"],
        "mms": statistics,
    } | ({"timed_out": True} if verdict.timed_out else {})


def _moves_and_turns(tally: Tally) -> Entry:
    return {"moves": tally.cells_entered, "turns": math.ceil(tally.eighths_turned / 2)}
