"""How often `pull` names the right cause, in four kinds of crash, provoked in the physics.

Each trial drives a second run through a generated maze, with the true map. The firmware has to
notice the crash by itself, and the cause is worked out from its log alone.
"""

import argparse
import io
import multiprocessing
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

from micromouse.clock import Clock
from micromouse.errors import RunEnded
from micromouse.maze.belief import PESSIMISTIC, MazeBelief
from micromouse.maze.flood import Flood
from micromouse.maze.wallmap import WallMap
from micromouse.routes.fastest import FastestPlanner
from micromouse.run import Run
from micromouse.storage.log import LOG, Log
from micromouse_sim.effects import EFFECTS, range_of
from micromouse_sim.mazes.generate import generate
from micromouse_sim.mazes.maze import maze_of_map
from micromouse_sim.physics.core.state import GRAVITY_MM_S2
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings
from micromouse_tools.bringup.crash_cause import CAUSES, SLIDE, STALL, WALL, WHEELSPIN, find_cause
from micromouse_tools.bringup.log_file import PulledLog, parse_log

SIDE = 10
# Shares of the tyres' grip that a level asks for: in the direction that is to slip, and the other.
TOO_HIGH_SHARE, GENTLE_SHARE = 1.8, 0.35
JAM_VOLTS = 20  # of friction, which no supply overcomes
TOP_MM_S = 2000  # or what the motors can give


def provoke(robot: str, cause: str | None, seed: int) -> PulledLog | None:
    """None if the robot got through, or if the firmware did not notice."""
    draw, maze = Random(f"crash {seed}"), generate("contest", SIDE, SIDE, seed)
    course = maze.course()
    settings = read_settings(course, robot, "flood", "fastest")
    speed, effects = draw.choice(("safe", "fast")), {}
    if cause in (WHEELSPIN, SLIDE):
        speed, level = "fast", settings.profile["speeds"]["fast"]
        usual_grip = settings.profile.get("physics", {}).get("grip_g", EFFECTS["grip_g"].drawn)
        effects["grip_g"] = draw.uniform(*range_of(usual_grip))
        keys = "acceleration_mm_s2", "sideways_acceleration_mm_s2"
        shares = TOO_HIGH_SHARE, GENTLE_SHARE
        for key, share in zip(keys, shares if cause == WHEELSPIN else shares[::-1], strict=True):
            level[key] = share * effects["grip_g"] * GRAVITY_MM_S2
        level.pop("braking_mm_s2", None)
        level["speed_mm_s"] = TOP_MM_S
    walls = WallMap(course, maze.cells)
    flood = Flood(MazeBelief(walls), PESSIMISTIC)
    flood.spread(course.goals)
    route = FastestPlanner(flood.belief, settings, speed, Clock()).plan(flood)
    if cause == WALL:  # one that is not on its map
        step, true_walls = draw.randrange(2, len(route) - 1), WallMap(course, maze.cells)
        true_walls.put(route[step], course.direction(route[step], route[step + 1]), True)
        maze = maze_of_map(true_walls, "changed")
    world = PhysicsWorld(Scenario(maze, settings, speed, True, seed, 0, False, effects))
    loop, chassis = world.hardware.loop, world.hardware.chassis
    log, run = Log(settings.profile, loop), Run(course, 0)
    with suppress(RunEnded):
        chassis.begin(walls)
    jam_us, wheel = world.plant.now_us + draw.randrange(500_000, 2_000_000), draw.randrange(2)

    def jam() -> None:
        if world.plant.now_us > jam_us:
            world.plant.state.wheels[wheel].friction_volts = JAM_VOLTS
            world.plant.state.wheels[wheel].breakaway_volts = JAM_VOLTS

    loop.on_tick = jam if cause == STALL else None
    try:
        chassis.drive(route, speed, True)
        return None
    except RunEnded as error:
        run.outcome, run.message = error.outcome, str(error)
    finally:
        chassis.release()
    stream = io.BytesIO()
    LOG.write(stream, *log.contents(run, None))
    pulled: PulledLog = LOG.read(stream, parse_log)
    return pulled


def named(robot: str, trial: tuple[str, int]) -> tuple[str, str | None]:
    """A run that crashes unprovoked is left out, since its cause is not known."""
    log = None if provoke(robot, None, trial[1]) else provoke(robot, *trial)
    return trial[0], find_cause(log) if log else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robots", nargs="+", metavar="ROBOT")
    parser.add_argument("--trials", type=int, default=25, help="of each kind")
    parser.add_argument("--seed", type=int, default=0, help="of the first trial")
    options = parser.parse_args()
    trials = list(product(CAUSES, range(options.seed, options.seed + options.trials)))
    with multiprocessing.Pool() as pool:
        for robot in options.robots:
            counts = Counter(pool.map(partial(named, robot), trials))
            for cause in CAUSES:
                found = {name: counts[cause, name] for name in CAUSES if counts[cause, name]}
                right, crashes = counts[cause, cause], sum(found.values())
                print(f"{robot}, {cause}: {right} of {crashes} crashes named rightly; {found}")


if __name__ == "__main__":
    main()
