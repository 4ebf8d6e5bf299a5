"""mms without its window: a command goes in, and mms's reply comes out."""

import re

from micromouse.maze.course import CELLS, Course
from micromouse.maze.directions import DIRECTIONS, NAMES
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.mms.compass import (
    HEADING_OF,
    LOOKS,
    START,
    TURNS,
    Place,
    ahead,
    cell_of,
    centre_of,
)
from micromouse_sim.mms.score import Scorecard

DRAWING = frozenset((
    "setWall", "clearWall", "setColor", "clearColor", "clearAllColor",
    "setText", "clearText", "clearAllText",
))  # fmt: skip
HALF_STEPS_IN = {"moveForward": 2, "moveForwardHalf": 1}


class UnknownCommand(Exception):
    """mms would not answer this line, and a solver that waits for the answer would hang."""


class HeadlessMms:
    """As in mms, the mouse starts in (0, 0) and the goal is the centre, whatever a file marks."""

    def __init__(self, maze: Maze) -> None:
        if maze.kind != CELLS:
            raise InputError(
                f"{maze.name} is a block grid, and mms takes only mazes of cells."
                " 'micromouse maze convert' can write it as a drawing."
            )
        course = Course(CELLS, maze.width, maze.height)
        self._open_places = _open_places(maze, course)
        self._goals = {course.xy(goal) for goal in course.goals}
        marks_differ = maze.goals and set(maze.goals) != self._goals
        self.goal_remark = " (in mms the centre, whatever the file marks)" if marks_differ else ""
        self._sizes = {"mazeWidth": maze.width, "mazeHeight": maze.height}
        self.card = Scorecard()
        self.place = centre_of(*START)
        self.heading = 0

    def execute(self, line: str) -> str | None:
        """The reply; None for a blank line or a drawing command, which have none."""
        name, *arguments = [word for word in line.split(" ") if word] or [""]
        if not name or name in DRAWING:
            return None
        if len(arguments) <= 1:
            count = _integer(arguments[0]) if arguments else 1
            if name in LOOKS:
                reach = max(count, 1)
                heading = (self.heading + LOOKS[name]) % 8
                return "true" if len(self._free_way(heading, reach)) < reach else "false"
            if name in HALF_STEPS_IN:
                return self._move(count * HALF_STEPS_IN[name])
            if name == "getStat" and arguments:
                value = self.card.statistics().get(arguments[0])
                if value is not None:
                    return f"{value:g}"
        if not arguments:
            if name in TURNS:
                return self._turn(TURNS[name])
            if name in self._sizes:
                return str(self._sizes[name])
            if name == "wasReset":
                return "false"
            if name == "ackReset":
                self.place, self.heading = centre_of(*START), 0
                self.card.add_reset()
                return "ack"
        raise UnknownCommand(line)

    def _free_way(self, heading: int, half_steps: int) -> list[Place]:
        """The places that way, up to a wall or a post."""
        way: list[Place] = []
        place = self.place
        while len(way) < half_steps and (place := ahead(place, heading)) in self._open_places:
            way.append(place)
        return way

    def _move(self, half_steps: int) -> str:
        way = self._free_way(self.heading, half_steps)
        if not way:
            return "crash"
        if cell_of(self.place) == START:
            self.card.start_run()
        edges_crossed = sum((x + y) % 2 for x, y in way)
        self.card.add_move(half_steps, edges_crossed)
        self.place = way[-1]
        self._come_to_rest()
        return "ack" if len(way) == half_steps else "crash"

    def _turn(self, eighths: int) -> str:
        self.heading = (self.heading + eighths) % 8
        self.card.add_turn(eighths)
        self._come_to_rest()
        return "ack"

    def _come_to_rest(self) -> None:
        if cell_of(self.place) in self._goals:
            self.card.finish_run()
        elif cell_of(self.place) == START:
            self.card.abandon_run()


def _open_places(maze: Maze, course: Course) -> set[Place]:
    """Where a mouse can stand: every centre, and every edge that has no wall."""
    places = set()
    for cell in range(course.size):
        centre = centre_of(*course.xy(cell))
        places.add(centre)
        for direction in DIRECTIONS:
            if maze.blocked(cell) & direction:
                continue
            if course.outward(cell) & direction:
                raise InputError(
                    f"{maze.name}: the boundary is open at {course.place(cell)}, going "
                    f"{NAMES[direction]}. Close it: mms takes only enclosed mazes."
                )
            places.add(ahead(centre, HEADING_OF[direction]))
    return places


def _integer(word: str) -> int:
    """As Qt reads one: 0 for whatever is not a whole number of 32 bits."""
    number = int(word) if re.fullmatch(r"[+-]?[0-9]{1,10}", word) else 0
    return number if abs(number) < 2**31 else 0
