"""Clean runs of robots with other parts than the Gemini's, in the physics.

Each trial builds a robot afresh and calibrates it. It then explores a newly generated maze with
the flood search, comes home, and drives the second run at `safe`. ROBOT is a profile, or `random`
for another robot in each trial (see random_robots.py).
"""

import argparse
import multiprocessing
from functools import partial

from random_robots import random_robot
from wheels import last_phase

from micromouse.errors import SOLVED
from micromouse.settings import SAFE, Settings
from micromouse_sim.effects import parse_effects
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.profiles import Profile, read_profile
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import simulate


def parts_of(profile: Profile) -> str:
    sensors = [
        f"{one.get('model', one['kind'])}@{one['angle_deg']:g}"
        for one in profile["sensors"].values()
    ]
    return " ".join([profile["chip"], *sensors, profile.get("gyro", {}).get("kind", "")]).strip()


def trial(options: argparse.Namespace, robot: str, seed: int) -> tuple[str, float, float]:
    """Why it failed, or else the seconds of both runs."""
    profile = random_robot(seed) if robot == "random" else read_profile(robot)
    maze = generate(options.kind, options.side, options.side, seed)
    settings = Settings(profile, CourseFlags(pitch_mm=options.pitch).course(maze), "flood")
    run = simulate(
        Scenario(maze, settings, SAFE, True, seed, 0, True, parse_effects(options.effect))
    )
    if run.outcome == SOLVED and run.run:
        return "", run.explore["seconds"], run.run["seconds"]
    return f"seed {seed} ({parts_of(profile)}), {last_phase(run)}: {run.message}", 0, 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("robots", nargs="+", metavar="ROBOT")
    add("--trials", type=int, default=100)
    add("--seed", type=int, default=0, help="of the first trial")
    add("--side", type=int, default=8, help="of the mazes, in cells")
    add("--kind", choices=("perfect", "looped", "contest"), default="looped")
    add("--pitch", type=int, default=180)
    add("--effect", action="append", default=[], metavar="NAME=VALUE")
    add("--jobs", type=int, help="processes; by default one a core")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.trials)
    with multiprocessing.Pool(options.jobs) as pool:
        for robot in options.robots:
            clean = []
            for failure, *seconds in pool.imap(partial(trial, options, robot), seeds):
                if failure:
                    print(f"  {failure}", flush=True)
                else:
                    clean.append(seconds)
            explore_s, run_s = (sum(each[n] for each in clean) / max(len(clean), 1) for n in (0, 1))
            print(
                f"{robot}: {len(clean)} of {len(seeds)} clean; on average {explore_s:.0f} s to"
                f" explore, and {run_s:.1f} s for the second run",
                flush=True,
            )


if __name__ == "__main__":
    main()
