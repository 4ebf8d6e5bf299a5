"""How many freshly built robots explore and drive the second run, calibrated and not.

Each robot is another draw of the physics' uncalibrated spread, in another solvable maze of the
folder. It is calibrated as by `calibrate --yes`, put in the start cell, and run at `safe`.
By default the firmware runs under CPython; with --board it runs under MicroPython on a virtual
board, through the commands.
"""

import argparse
import json
import math
import multiprocessing
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fresh_robot import FreshRobot
from wheels import solvable_mazes

from micromouse_sim.mazes.reader import read_maze


class Trial(NamedTuple):
    path: Path
    seed: int


class Result(NamedTuple):
    failure: str  # empty if the calibrated robot succeeded
    succeeds_without: bool
    errors: dict[str, float]
    seconds: float = math.nan


def in_physics(trial: Trial, robot: str, pitch_mm: int) -> Result:
    maze = read_maze(trial.path)
    succeeds_without = not FreshRobot(maze, robot, trial.seed, pitch_mm=pitch_mm).drive()
    fresh = FreshRobot(maze, robot, trial.seed, pitch_mm=pitch_mm)
    if failure := fresh.calibrate():
        return Result(f"calibrating: {failure}", succeeds_without, {})
    errors, seconds = fresh.errors() | fresh.sensor_errors(), fresh.plant.now_us / 1e6
    return Result(fresh.drive(), succeeds_without, errors, seconds)


def on_board(trial: Trial, robot: str, pitch_mm: int) -> Result:
    flags = ["--robot", robot, "--pitch", str(pitch_mm)]
    flash = ["flash", *flags, "--course", str(trial.path)]
    runs = [["run", "explore"], ["run", "shortest"]]
    failure = first_failure(trial, flags, [flash, ["calibrate", "--yes"], *runs])
    return Result(failure, not first_failure(trial, flags, [flash, *runs]), {})


def first_failure(trial: Trial, robot_flags: list[str], commands: list[list[str]]) -> str:
    """Give the commands to a new virtual board, which also knows of any crash."""
    tool = [sys.executable, "-m", "micromouse_tools"]
    flags = [str(trial.path), "--physics", "--uncalibrated", "--seed", str(trial.seed)]
    with subprocess.Popen(
        [*tool, "board", *flags, *robot_flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as board:
        assert board.stdin and board.stdout
        try:
            port = board.stdout.readline().strip()
            for command in commands:
                done = subprocess.run(
                    [*tool, *command, "--port", port], capture_output=True, text=True
                )
                print("status", file=board.stdin, flush=True)
                crash = json.loads(board.stdout.readline())["crash"]
                if crash or done.returncode:
                    return (
                        f"{' '.join(command)}: {crash or done.stderr.strip() or done.stdout[-200:]}"
                    )
        finally:
            board.terminate()
    return ""


def report(results: list[Result]) -> None:
    print(f"calibrated: {sum(not result.failure for result in results)} of {len(results)}")
    print(f"not calibrated: {sum(result.succeeds_without for result in results)} of {len(results)}")
    measured = [result for result in results if result.errors]
    if not measured:
        return
    print(f"calibrating takes up to {max(result.seconds for result in measured):.0f} s")
    print("error against the true robot: root mean square, worst")
    print("(shares; an aim is in degrees, and a falloff is an exponent)")
    for name in measured[0].errors:
        errors = [result.errors[name] for result in measured]
        typical = math.sqrt(sum(error * error for error in errors) / len(errors))
        print(f"  {name:<18}{typical:8.4f}{max(errors, key=abs):+9.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="classic mazes")
    parser.add_argument("--robot", default="gemini", help="one with encoders")
    parser.add_argument("--pitch", type=int, default=180, help="in millimetres")
    parser.add_argument("--robots", type=int, default=50, help="how many")
    parser.add_argument("--seed", type=int, default=0, help="of the first robot")
    parser.add_argument("--board", action="store_true", help="on a virtual board; far slower")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    options = parser.parse_args()
    solvable = solvable_mazes(options.folder)
    if not 0 < options.robots <= len(solvable):
        parser.error(f"{options.folder} holds {len(solvable)} solvable mazes, one for each robot")
    stride = len(solvable) // options.robots
    trials = [
        Trial(solvable[(options.seed + number * stride) % len(solvable)], options.seed + number)
        for number in range(options.robots)
    ]
    job = partial(
        on_board if options.board else in_physics, robot=options.robot, pitch_mm=options.pitch
    )
    results = []
    with multiprocessing.Pool(options.jobs) as pool:
        for trial, result in zip(trials, pool.imap(job, trials), strict=True):
            results.append(result)
            if result.failure:
                print(f"{trial.path.name}, --seed {trial.seed}: {result.failure}", flush=True)
    report(results)


if __name__ == "__main__":
    main()
