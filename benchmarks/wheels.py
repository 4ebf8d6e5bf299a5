"""Crashes and times in the physics, over a sample of a folder's solvable mazes.

Each run explores with the flood search, comes home and drives the second run. Times are set
against the Gemini's stock firmware, at 0.72 s a cell and 0.42 s a quarter turn: over the same
cells for an exploration, and over the shortest route with the fewest turns for a second run.
"""

import argparse
import csv
import multiprocessing
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from micromouse.errors import SOLVED
from micromouse.maze.belief import PESSIMISTIC, MazeBelief
from micromouse.maze.directions import quarter_turns
from micromouse.maze.flood import Flood
from micromouse.maze.record import Record
from micromouse.maze.wallmap import WallMap
from micromouse.routes.shortest import shortest_route
from micromouse.run import Run
from micromouse.settings import ROUTES, SAFE
from micromouse_sim.effects import Effects, parse_effects
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, simulate

STOCK_CELL_S, STOCK_TURN_S = 0.72, 0.42
CONTEST_S = 600


class Trial(NamedTuple):
    path: Path
    seed: int


class Result(NamedTuple):
    failure: str = ""
    explore_s: float = 0
    stock_explore_s: float = 0
    run_s: float = 0
    stock_run_s: float = 0
    planned_s: float = 0
    is_proved_in_time: bool = False
    contest_s: float = 0
    baseline_s: float = 0


def stock_seconds(cells: Record) -> float:
    course = cells.course
    headings = [course.heading, *(course.direction(*step) for step in pairwise(cells))]
    turns = sum(abs(quarter_turns(*turn)) for turn in pairwise(headings))
    return float(STOCK_CELL_S * (len(cells) - 1) + STOCK_TURN_S * turns)


def stock_route(maze: Maze) -> Record:
    """Empty if the maze cannot be solved."""
    course = maze.course()
    flood = Flood(MazeBelief(WallMap(course, maze.cells)), PESSIMISTIC)
    flood.spread(course.goals)
    return shortest_route(flood)


def solvable_mazes(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.glob("*") if path.is_file())
    return [path for path in paths if len(stock_route(read_maze(path))) > 1]


def last_phase(run: Run) -> str:
    return str(run.telemetry["phase"][-1]) if run.telemetry and run.telemetry["phase"] else "start"


def drive(
    trial: Trial, robot: str, speed: str, route: str | None, calibrate: bool, effects: Effects,
    baseline: dict[str, float],
) -> Result:  # fmt: skip
    maze = read_maze(trial.path)
    settings = read_settings(maze.course(), robot, "flood", route)
    run = simulate(Scenario(maze, settings, speed, True, trial.seed, 0, calibrate, effects))
    if run.outcome != SOLVED or not run.run:
        return Result(f"{trial.path.name}, --seed {trial.seed}, {last_phase(run)}: {run.message}")
    return Result(
        "",
        run.explore["seconds"],
        stock_seconds(run.record),
        run.run["seconds"],
        stock_seconds(stock_route(maze)),
        run.run["planned_seconds"],
        run.proved and run.explore["seconds"] <= CONTEST_S,
        run.run["contest_seconds"],
        baseline.get(trial.path.name, 0),
    )


def report(results: list[Result]) -> None:
    clean = [result for result in results if not result.failure]
    print(f"no crash: {len(clean)} of {len(results)} runs ({len(clean) / len(results):.1%})")
    if not clean:
        return
    explore_s, stock_explore_s, run_s, stock_run_s, planned_s, proved, contest_s, baseline_s = (
        sum(column) for column in list(zip(*clean, strict=True))[1:]
    )
    over = [result.run_s / result.planned_s - 1 for result in clean]
    print(
        f"exploration: {explore_s / len(clean):.1f} s on average,"
        f" {explore_s / stock_explore_s:.3f} of stock"
    )
    print(f"proved the route, and came home within ten minutes: {proved} of {len(results)}")
    print(
        f"second run: {run_s / len(clean):.2f} s on average,"
        f" {stock_run_s / run_s:.3f} times as fast as stock"
    )
    print(f"as a contest times it: {contest_s / len(clean):.2f} s on average")
    if baseline_s:
        print(f"against the baseline: {run_s / baseline_s:.3f} of its time")
    print(
        f"driven against planned: {run_s / planned_s - 1:+.1%} in all,"
        f" {min(over):+.1%} to {max(over):+.1%} in single runs"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="classic mazes")
    parser.add_argument("--robot", default="gemini")
    parser.add_argument("--speed", default=SAFE)
    parser.add_argument("--route", choices=ROUTES)
    parser.add_argument("--calibrate", action="store_true", help="freshly built robots")
    parser.add_argument("--effect", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--seed", type=int, default=0, help="of the first robot")
    parser.add_argument("--seeds", type=int, default=1, help="robots for each maze")
    parser.add_argument("--every", type=int, default=4, help="take one solvable maze in this many")
    parser.add_argument("--first", type=int, default=0, help="the solvable maze to begin with")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--baseline", type=Path, help="a TSV file of each maze's path and seconds")
    options = parser.parse_args()
    rows = (
        csv.DictReader(options.baseline.read_text().splitlines(), delimiter="\t")
        if options.baseline
        else ()
    )
    baseline = {Path(row["path"]).name: float(row["seconds"]) for row in rows}
    solvable = solvable_mazes(options.folder)
    # No two trials share a seed, so that each has a robot of its own.
    trials = [
        Trial(path, options.seed + options.seeds * number + draw)
        for number, path in list(enumerate(solvable))[options.first :: options.every]
        for draw in range(options.seeds)
    ]
    if not trials:
        parser.error(f"{options.folder} holds no solvable maze to take")
    job = partial(
        drive, robot=options.robot, speed=options.speed, route=options.route,
        calibrate=options.calibrate, effects=parse_effects(options.effect), baseline=baseline,
    )  # fmt: skip
    results = []
    with multiprocessing.Pool(options.jobs) as pool:
        for result in pool.imap(job, trials):
            results.append(result)
            if result.failure:
                print(result.failure, flush=True)
    report(results)


if __name__ == "__main__":
    main()
