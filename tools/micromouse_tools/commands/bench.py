"""micromouse bench"""

import json
import os
from functools import partial
from pathlib import Path

import click

from micromouse.maze.course import Course
from micromouse.settings import SAFE
from micromouse_sim.effects import Effects
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mms.program import split_command
from micromouse_sim.packages import require_physics
from micromouse_sim.simulate import check_conditions, check_speed, read_settings
from micromouse_sim.user_firmware.folder import list_files
from micromouse_sim.user_firmware.job import Job
from micromouse_sim.user_firmware.simulate import check_firmware
from micromouse_tools import options
from micromouse_tools.bench import inputs, marks, rows, terminal
from micromouse_tools.bench.entrants import (
    GRID_LIMIT_S,
    PHYSICS_LIMIT_S,
    Conditions,
    Entrant,
    FirmwareEntrant,
    ProgramEntrant,
    StrategyEntrant,
)
from micromouse_tools.bench.pool import run_all
from micromouse_tools.bench.report import RESULTS_FILE, Report
from micromouse_tools.bench.spreadsheet import write_csv
from micromouse_tools.pictures.console import say
from micromouse_tools.text import printable

FLAGS_OF_A_PROGRAM = (
    "paths",
    "--program",
    "--time-limit",
    "--jobs",
    "--json",
    "--csv",
    "--report",
    "--legend",
)
MOST_SEEDS = 1000
MOST_JOBS = 60  # Windows cannot wait for more pipes than this at once


def _for_one_run(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        raise InputError(
            "--watch, --svg, --html and --trace show a single run. Give them to 'micromouse sim', "
            "or keep every run with --out DIR and draw one with 'micromouse show'."
        )


_refused_option = partial(
    click.option, hidden=True, expose_value=False, callback=_for_one_run, help="Only sim has this."
)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--strategy", "strategies", metavar="S", multiple=True,
    help=f"{options.STRATEGY_HELP} To rank several, repeat this option or give a folder.",
)  # fmt: skip
@options.together(options.route, options.robot)
@click.option(
    "--speed", "speeds", metavar="LEVEL", multiple=True, default=[SAFE],
    help=f"{options.SPEED_HELP} To rank several, repeat this option.",
)  # fmt: skip
@options.course
@options.legend
@options.together(options.physics, options.calibrate, options.effects)
@options.together(options.seed, options.misread)
@options.firmware
@click.option(
    "--seeds", type=click.IntRange(1, MOST_SEEDS), default=1, metavar="N",
    help="Run each maze N times. The first run uses --seed, and each further run adds 1 to it.",
)  # fmt: skip
@click.option(
    "--program", "programs", metavar="COMMAND", multiple=True,
    help="Run this solver for the mms simulator, with no window. To rank several, repeat this"
    " option.",
)  # fmt: skip
@click.option(
    "--time-limit", type=options.NumberRange(0.1, 86_400), metavar="SECONDS",
    help=f"Stop a run after this time. For a strategy file or a program, the default is"
    f" {GRID_LIMIT_S}, or {PHYSICS_LIMIT_S} with --physics. Large mazes get more.",
)  # fmt: skip
@click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N",
    help="Run this many mazes at the same time. The default is one for each processor core.",
)  # fmt: skip
@options.as_json
@click.option(
    "--out", type=options.FOLDER, metavar="DIR",
    help="Save each run in a folder of its own, inside this folder.",
)  # fmt: skip
@click.option("--csv", "csv_path", type=options.FILE, help="Save the table for a spreadsheet.")
@click.option(
    "--report", "report_folder", type=options.FOLDER, metavar="DIR",
    help="Write a report into this folder: a table of the class, a page for each student, and"
    " results.csv.",
)  # fmt: skip
@_refused_option("--svg", "--html", "--trace")
@_refused_option("--watch", is_flag=True)
def command(
    paths: tuple[str, ...],
    strategies: tuple[str, ...],
    route: str | None,
    robot: str,
    speeds: tuple[str, ...],
    course_flags: CourseFlags,
    legend: str | None,
    physics: bool,
    calibrate: bool,
    effects: Effects,
    seed: int,
    misread: float,
    job: Job | None,
    seeds: int,
    programs: tuple[str, ...],
    time_limit: float | None,
    jobs: int | None,
    as_json: bool,
    out: Path | None,
    csv_path: Path | None,
    report_folder: Path | None,
) -> int:
    """Run many mazes, and rank strategies, speeds or solvers.

    Each PATH is a maze file, the name of a built-in maze, or a folder of mazes. The folders
    inside a folder are searched too.

    \b
    Examples:
      micromouse bench mazes/ --csv results.csv
      micromouse bench mazes/ --strategy class/ --report marks/
      micromouse bench demo contest --strategy flood --strategy right-hand
      micromouse bench contest --physics --speed safe --speed fast --seeds 10
      micromouse bench mazes/ --firmware my_robot/ --robot my_robot.toml --seeds 5
      micromouse bench mazes/ --program "python Main.py"
    """
    conditions = Conditions(course_flags, robot, route, physics, misread, calibrate, effects)
    if programs:
        entrants = _program_entrants(programs, time_limit)
    elif job:
        check_firmware(job, robot, effects)
        entrants = [FirmwareEntrant(job, conditions, time_limit)]
    else:
        others = [*paths, *(str(folder) for folder in (report_folder, out) if folder)]
        absent = inputs.without_a_strategy(strategies, others) if report_folder else []
        entrants = _strategy_entrants(strategies, absent, speeds, conditions, time_limit)
    is_ranking = len(entrants) > 1 or any(map(inputs.is_strategy_folder, strategies))
    maze_paths = inputs.find_mazes(paths)
    for path in inputs.passed_over(paths):
        if path not in maze_paths:
            say(f"{printable(path)} was left out. If it is a maze, name it as a PATH.", err=True)
    own_files = map(str, list_files(job.folder)) if job else ()
    if csv_path and inputs.is_input(csv_path, (*maze_paths, *strategies, robot, *own_files)):
        raise InputError(
            f"--csv {csv_path} names a maze, a strategy or another input. Choose another name."
        )
    report = Report(report_folder, entrants, strategies) if report_folder else None
    if report_folder and inputs.is_input(report_folder / RESULTS_FILE, maze_paths):
        raise InputError(f"{report_folder / RESULTS_FILE} is a maze. Choose another --report.")
    if report:
        report.remove_old_pages()
    if out:
        out.mkdir(parents=True, exist_ok=True)  # fail once here, and not in every maze

    with terminal.progress_bar(len(entrants) * len(maze_paths) * seeds) as advance:
        each_seed = range(seed, seed + seeds)
        sheets = run_all(
            entrants, maze_paths, each_seed, out, jobs or _cores(), advance, report, legend
        )

    first = sheets[0]
    if first.error and not is_ranking:
        raise InputError(first.error)
    try:
        _print(sheets, is_ranking, as_json)
    finally:  # a closed pipe must not lose the file
        if csv_path:
            write_csv(rows.ranking_rows(sheets) if is_ranking else rows.maze_rows(first), csv_path)
    return 0 if all(sheet.summary["solved"] == len(sheet.entries) for sheet in sheets) else 1


def _print(sheets: list[marks.Sheet], is_ranking: bool, as_json: bool) -> None:
    first = sheets[0]
    if as_json:
        click.echo(json.dumps(marks.ranking_json(sheets) if is_ranking else marks.as_json(first)))
    elif is_ranking:
        terminal.print_ranking(sheets)
    else:
        terminal.print_results(first)


def _strategy_entrants(
    names: tuple[str, ...],
    absent: list[str],
    speeds: tuple[str, ...],
    conditions: Conditions,
    time_limit_s: float | None,
) -> list[Entrant]:
    settings = read_settings(Course(), conditions.robot)
    for speed in speeds:
        check_speed(settings, speed)
    check_conditions(
        conditions.physics, conditions.misread, conditions.calibrate, conditions.effects
    )
    if conditions.physics:
        require_physics()  # fail once here, and not in every maze
    strategies = inputs.find_strategies(names) + absent or (None,)
    return [
        StrategyEntrant(strategy, speed, conditions, time_limit_s)
        for strategy in strategies
        for speed in dict.fromkeys(speeds)
    ]


def _program_entrants(commands: tuple[str, ...], time_limit_s: float | None) -> list[Entrant]:
    for flag in options.given_flags():
        if flag not in FLAGS_OF_A_PROGRAM:
            raise InputError(
                f"{flag} does not go with --program, because mms sets the course. Leave it out. "
                "If it is an option of your solver, put it inside COMMAND."
            )
    return [
        ProgramEntrant(text, tuple(split_command(text)), time_limit_s)
        for text in dict.fromkeys(commands)
    ]


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Linux alone tells which may be used
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_JOBS)
