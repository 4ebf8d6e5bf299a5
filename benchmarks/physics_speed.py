"""How many times faster than real time the physics runs, with the real drivers and control.

Each maze is explored and run once, on one core, after the core has been compiled. The robot's
seconds are set against this process's CPU seconds, for everything that `sim --physics` does but
start up and draw.
"""

import argparse
import cProfile
import pstats
import time

from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, simulate


def robot_seconds(scenario: Scenario) -> float:
    world = PhysicsWorld(scenario)
    simulate(scenario, world)
    return world.plant.now_us / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mazes", nargs="*", default=["contest"])
    parser.add_argument("--robot", default="gemini")
    parser.add_argument("--pitch", type=int, default=180)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="list the costliest functions")
    options = parser.parse_args()
    scenarios = []
    for maze in map(read_maze, options.mazes):
        settings = read_settings(CourseFlags(pitch_mm=options.pitch).course(maze), options.robot)
        scenarios += [Scenario(maze, settings, physics=True, seed=n) for n in range(options.seeds)]

    robot_seconds(scenarios[0])  # this loads the compiled core
    began_s = time.process_time()
    robot_s = sum(map(robot_seconds, scenarios))
    cpu_s = time.process_time() - began_s
    print(f"{robot_s:.0f} s in {cpu_s:.2f} s: {robot_s / cpu_s:.0f} times real time")
    if options.profile:
        with cProfile.Profile() as profile:
            robot_seconds(scenarios[0])
        pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(25)


if __name__ == "__main__":
    main()
