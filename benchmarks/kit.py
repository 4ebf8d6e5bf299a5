"""How often the kit robot gets through a cardboard maze, in the physics.

Each trial builds a new robot, calibrates it in the start cell of a newly generated maze, and
changes its battery by up to 5%. It succeeds if the right-hand run finds the way out and the
pruned run then gets there too. A touch is any contact with a wall, squaring up included;
a scrape is one that was not made with the nose or the tail.
"""

import argparse
import copy
import multiprocessing
from functools import partial
from random import Random
from typing import NamedTuple

from micromouse.errors import SOLVED, Refused, RunEnded
from micromouse.settings import Settings
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.physics.tolerances import CALIBRATED, UNCALIBRATED
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.profiles import Profile, read_profile
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import simulate

ENCODERS = {
    "left_pins": [10, 11], "right_pins": [12, 13], "left_sign": 1, "right_sign": 1,
    "counts_per_turn": 576,  # a Hall disc with 3 pole pairs, before the 1:48 gears
}  # fmt: skip
BATTERY_CHANGE = 0.05


class Result(NamedTuple):
    failure: str
    moves: int = 0
    touches: int = 0
    scrapes: int = 0
    seconds: float = 0
    calibration_s: float = 0


def calibrated(world: PhysicsWorld, settings: Settings) -> Profile:
    # These need the stand-ins for `machine`, which the world has installed.
    from micromouse.calibration.prompts import unattended
    from micromouse.calibration.steps import calibrate

    profile = copy.deepcopy(settings.profile)
    calibrate(world.hardware, profile, settings.course, unattended())
    return profile


def trial(options: argparse.Namespace, side: int, seed: int) -> Result:
    maze = generate(options.kind, side, side, seed, way_out=True)
    course = CourseFlags(goals=(), pitch_mm=options.pitch).course(maze)
    body = read_profile(options.robot) | ({"encoders": ENCODERS} if options.encoders else {})

    def scenario(profile: Profile) -> Scenario:
        return Scenario(maze, Settings(profile, course, "right-hand"), options.speed, True, seed)

    tolerances = CALIBRATED if options.start == "calibrated" else UNCALIBRATED
    world, profile = PhysicsWorld(scenario(body), body, tolerances), body
    calibration_s = 0.0
    if options.start == "calibrate":
        try:
            profile = calibrated(world, scenario(body).settings)
        except (Refused, RunEnded) as error:
            return Result(f"in calibrate: {error}")
        if world.plant.crash:
            return Result(f"in calibrate, unnoticed: {world.plant.crash}")
        calibration_s, volts = world.plant.now_us / 1e6, world.plant.supply_volts
        world = PhysicsWorld(scenario(profile), body, tolerances)
        world.plant.supply_volts = volts * (1 + Random(seed).uniform(-1, 1) * BATTERY_CHANGE)
    run = simulate(scenario(profile), world)
    moves = run.explore["moves"] + (run.run["moves"] if run.run else 0)
    failure = "" if run.outcome == SOLVED else f"{run.outcome}: {run.message}"
    plant = world.plant
    return Result(failure, moves, plant.touches, plant.scrapes, plant.now_us / 1e6, calibration_s)


def report(side: int, seeds: range, results: list[Result], verbose: bool) -> None:
    good = [result for result in results if not result.failure]
    print(f"{side}x{side}: {len(good)} of {len(results)} succeed", end="")
    if good:
        moves, touches, scrapes, seconds, calibration_s = (
            sum(column) / len(good) for column in list(zip(*good, strict=True))[1:]
        )
        print(
            f"; each has {moves:.0f} moves, {touches:.1f} touches and {scrapes:.2f} scrapes"
            f" in {seconds:.0f} s, after {calibration_s:.0f} s of calibration",
            end="",
        )
    print(flush=True)
    for seed, result in zip(seeds, results, strict=True):
        if verbose and result.failure:
            print(f"  seed {seed}: {result.failure}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--sides", type=int, nargs="+", default=[5], help="of the mazes, in cells")
    add("--trials", type=int, default=100)
    add("--first-seed", type=int, default=0)
    add("--robot", default="kit")
    add("--encoders", action="store_true", help="fit the robot with encoders")
    add("--kind", choices=("perfect", "looped"), default="perfect")
    add("--pitch", type=int, default=250)
    add("--speed", default="safe")
    add(
        "--start",
        choices=("calibrate", "uncalibrated", "calibrated"),
        default="calibrate",
        help="calibrate a new robot; drive it as it is; or draw one as `sim --physics` does",
    )
    add("--jobs", type=int, default=1)
    add("--verbose", action="store_true", help="list the failures")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.trials)
    with multiprocessing.Pool(options.jobs) as pool:
        for side in options.sides:
            report(side, seeds, pool.map(partial(trial, options, side), seeds), options.verbose)


if __name__ == "__main__":
    main()
