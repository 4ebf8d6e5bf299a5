"""Whether a robot survives each effect at its margin, and what its calibration then gets wrong.

One effect at a time is fixed at its margin, and the others are drawn. Each trial builds another
robot, calibrates it, and runs it at `safe` in another solvable maze of the folder. A refused
calibration counts as a failure.
"""

import argparse
import multiprocessing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fresh_robot import FreshRobot
from wheels import solvable_mazes

from micromouse_sim.mazes.reader import read_maze

MARGINS = (
    ("aim_deg", 6), ("beam_deg", 10), ("falloff", 1.4), ("falloff", 2.7), ("stray_light", 0.3),
    ("crosstalk", 0.2), ("specular", 2), ("corner", 1), ("peak_mm", 45), ("grip_g", 0.35),
    ("rotor_share", 0.8), ("slip_deg_per_g", 20), ("backlash_mm", 2), ("breakaway", 2),
    ("step_mm", 1), ("wall_offset_mm", 2), ("pitch_error_mm", 2), ("sag", 0.25), ("cpu", 2),
)  # fmt: skip
MOST_WHEEL_ERROR = 0.02  # as a share, of the diameter or the track


class Trial(NamedTuple):
    path: Path
    seed: int
    effect: str
    size: float


class Result(NamedTuple):
    failure: str
    wheel_error: float | None  # the larger of the diameter's and the track's; None if refused


def attempt(trial: Trial, robot: str, drives: bool) -> Result:
    fresh = FreshRobot(read_maze(trial.path), robot, trial.seed, effects={trial.effect: trial.size})
    if failure := fresh.calibrate():
        return Result(f"calibrating: {failure}", None)
    errors = fresh.errors()
    wheel_error = max(abs(errors["diameter"]), abs(errors["track"]))
    return Result(fresh.drive() if drives else "", wheel_error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="classic mazes")
    parser.add_argument("--robot", default="gemini", help="one with encoders")
    parser.add_argument("--trials", type=int, default=24, help="for each margin")
    parser.add_argument("--seed", type=int, default=0, help="of the first robot")
    parser.add_argument("--only", nargs="+", metavar="EFFECT", help="by default, all")
    parser.add_argument("--calibrate-only", action="store_true", help="do not run the maze")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    options = parser.parse_args()
    solvable = solvable_mazes(options.folder)
    if not solvable:
        parser.error(f"{options.folder} holds no solvable maze")
    job = partial(attempt, robot=options.robot, drives=not options.calibrate_only)
    wheel_errors: list[float] = []
    with multiprocessing.Pool(options.jobs) as pool:
        for number, (effect, size) in enumerate(MARGINS):
            if options.only and effect not in options.only:
                continue
            trials = []
            for draw in range(options.trials):
                path = solvable[(number + draw * len(solvable) // options.trials) % len(solvable)]
                trials.append(
                    Trial(path, options.seed + number * options.trials + draw, effect, size)
                )
            results = pool.map(job, trials, 1)
            clean = sum(not result.failure for result in results)
            print(f"{effect}={size}: {clean} of {len(results)} clean", flush=True)
            for trial, result in zip(trials, results, strict=True):
                if result.failure:
                    print(f"  {trial.path.name}, --seed {trial.seed}: {result.failure}")
            wheel_errors += [each.wheel_error for each in results if each.wheel_error is not None]
    print(
        f"diameter or track wrong by more than {MOST_WHEEL_ERROR:.0%}:"
        f" {sum(error > MOST_WHEEL_ERROR for error in wheel_errors)} of {len(wheel_errors)}"
        f" calibrations; the worst by {max(wheel_errors, default=0):.2%}"
    )


if __name__ == "__main__":
    main()
