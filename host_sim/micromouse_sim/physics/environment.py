"""Draw the robot's environment: a maze whose walls differ in reflectance, and ambient light."""

import math
from random import Random

import numpy as np

from micromouse.maze.course import Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP
from micromouse_sim.mazes.maze import Maze, sides
from micromouse_sim.physics.core.state import EAST, NORTH, Record, Tiles
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.pico.registers import HIGH

REFLECTANCE_TOLERANCE = 0.15  # of each wall and post, as a share; assumed
MOST_AMBIENT = 0.2  # as a share of an ADC's full scale; assumed
_OFFSETS = {UP: (1, 0), RIGHT: (0, 1), DOWN: (-1, 0), LEFT: (0, -1)}


def build_environment(
    state: Record, maze: Maze, course: Course, draw: Random, effects: EffectDraws
) -> Tiles:
    state["pitch"], state["wall"] = course.pitch_mm + effects.draw("pitch_error_mm"), course.wall_mm
    for axis, name, cells in ((EAST, "columns", course.width), (NORTH, "rows", course.height)):
        state["line_offsets"][axis, : cells + 1] = effects.draws("wall_offset_mm", cells + 1, name)
    state["specular"], state["corner"] = effects.draw("specular"), effects.draw("corner")
    state["step"] = effects.draw("step_mm")
    state["ambient"] = draw.uniform(0, MOST_AMBIENT) * HIGH
    state["window_bearing"] = draw.uniform(0, math.tau)
    obstacles = _obstacles(maze, course)
    reflectances = [
        1 + draw.uniform(-REFLECTANCE_TOLERANCE, REFLECTANCE_TOLERANCE)
        for _ in range(obstacles.size)
    ]
    obstacles *= np.reshape(reflectances, obstacles.shape)
    return obstacles


def _obstacles(maze: Maze, course: Course) -> Tiles:
    """1 for each wall and post. Every post stands, but for a bare one inside the goal."""
    tiles = np.zeros((2 * course.height + 1, 2 * course.width + 1), np.float32)
    tiles[::2, ::2] = 1
    for cell, direction in sides(course):
        if maze.blocked(cell) & direction:
            row, column = divmod(cell, course.width)
            up, right = _OFFSETS[direction]
            tiles[2 * row + 1 + up, 2 * column + 1 + right] = 1
    goals = {divmod(cell, course.width) for cell in course.goals}
    for row, column in goals:
        if {(row - 1, column), (row, column - 1), (row - 1, column - 1)} <= goals:
            around = tiles[2 * row - 1 : 2 * row + 2, 2 * column - 1 : 2 * column + 2]
            around[1, 1] = around.sum() > 1
    return tiles
