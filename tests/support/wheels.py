"""Runs on wheels, in the physics, with ways to interfere."""

import copy
from itertools import pairwise

import numpy as np

from micromouse.maze.course import CELLS, Course
from micromouse.maze.record import Record
from micromouse.maze.wallmap import WallMap
from micromouse.settings import Settings
from micromouse_sim.mazes.maze import maze_of_map, sides
from micromouse_sim.mazes.writer import write_maze
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import read_settings, simulate

STEPS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}


def corridor(steps):
    """One winding way from the south-west corner, such as "NNE". Gives the maze and the route."""
    places = [(0, 0)]
    for step in steps:
        places.append((places[-1][0] + STEPS[step][0], places[-1][1] + STEPS[step][1]))
    width, height = (max(axis) + 1 for axis in zip(*places, strict=True))
    course = Course(CELLS, width, height, goals=places[-1:])
    walls = WallMap(course, b"\xff" * course.size)
    route = Record.of(course, [course.cell(*place) for place in places])
    for cell, beyond in pairwise(route):
        walls.put(cell, course.direction(cell, beyond), False)
    return maze_of_map(walls, steps), route


def open_floor(side):
    """Posts and a boundary, with the goal in the far corner."""
    course = Course(CELLS, side, side, goals=[(side - 1, side - 1)])
    walls = WallMap(course)
    for cell, direction in sides(course):
        walls.put(cell, direction, bool(course.outward(cell) & direction))
    return maze_of_map(walls, "floor")


class Trial:
    """`changes` are to the profile, by table; the robot is then built as the profile says."""

    def __init__(
        self, maze, robot="gemini", speed="safe", route=None, strategy=None, seed=0,
        pitch_mm=180, changes=None, faults=(), effects=None,
    ):  # fmt: skip
        self.maze, self.course = maze, maze.course()
        self.course.pitch_mm = pitch_mm
        if isinstance(robot, str):
            settings = read_settings(self.course, robot, strategy, route)
        else:
            settings = Settings(copy.deepcopy(robot), self.course, strategy, route)
        self.profile = settings.profile
        for table, values in (changes or {}).items():
            self.profile["name"] = "other"
            self.profile[table].update(values)
        self.scenario = Scenario(
            maze, settings, speed, physics=True, seed=seed, effects=effects or {}
        )
        self.world = PhysicsWorld(self.scenario, faults=faults)
        self.plant, self.chassis = self.world.plant, self.world.hardware.chassis
        self.loop = self.world.hardware.loop

    def run(self):
        """Only the firmware lowers the pins. The simulator would do so too, as a run ends."""
        self.world.hardware.release = lambda: None
        return simulate(self.scenario, self.world)

    def begin(self):
        """With the whole map, and knowing nothing of how its wheels err."""
        self.chassis.begin(WallMap(self.course, self.maze.cells))

    def at(self, seconds, action):
        """Do something once, from within the first tick after that time."""

        def when_due():
            if self.plant.now_us >= seconds * 1e6:
                self.loop.on_tick = None
                action()

        self.loop.on_tick = when_due

    def without_crash_check(self):
        """Leave it to the firmware to notice a crash."""
        self.world.clock.idle = self.world.chip.idle

    def off_centre_mm(self, cell):
        return np.hypot(*(self.plant.pose[:2] - np.array(self.plant.centre_of(cell))))

    def high_pins(self):
        motors, sensors = self.profile["motors"], self.profile["sensors"].values()
        pins = [*motors["left_pins"], *motors["right_pins"], *(s["emitter_pin"] for s in sensors)]
        return [pin for pin in pins if self.plant.outputs[pin]]


def stands_s(telemetry, phase):
    """The length of each spell in which the robot neither goes nor turns."""
    rows = np.array(telemetry["phase"]) == phase
    x, y, heading = (np.array(telemetry[key])[rows] for key in ("x_mm", "y_mm", "heading_deg"))
    moving = np.hypot(np.diff(x), np.diff(y)) + np.abs(np.diff(heading)) > 0.1
    gaps = np.diff(np.flatnonzero(moving)) - 1
    return gaps[gaps > 0] / 100


def write_corridor(folder, steps):
    path = folder / "corridor.txt"
    path.write_bytes(write_maze(corridor(steps)[0], "drawing"))
    return path
