"""Flags override a maze's marks, and marks override the usual start and goal."""

from dataclasses import dataclass

from micromouse.maze.course import CELLS, PITCH_MM, WALL_MM, Course
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.maze import SWAP_HINT, Maze, Point

CLASSIC_SIZE = (16, 16)


@dataclass(frozen=True)
class CourseFlags:
    start: Point | None = None
    heading: int | None = None
    goals: tuple[Point, ...] | None = None  # empty for a way out
    size: Point | None = None
    pitch_mm: int = PITCH_MM
    wall_mm: int = WALL_MM

    def course(self, maze: Maze | None = None) -> Course:
        kind, size, start, goals = CELLS, self.size or CLASSIC_SIZE, self.start, self.goals
        if maze:
            kind, size, start = maze.kind, (maze.width, maze.height), start or maze.start
            if goals is None:
                goals = maze.goals or None
        try:
            course = Course(kind, *size, start, self.heading, goals, self.pitch_mm, self.wall_mm)
        except ValueError as error:
            raise InputError(f"{maze.name}: {error}" if maze else str(error)) from error
        if maze:
            self._check_fit(maze, course)
        return course

    def _check_fit(self, maze: Maze, course: Course) -> None:
        if self.size not in (None, (maze.width, maze.height)):
            raise InputError(f"{maze.name} is {maze.width}x{maze.height}. Leave out --size.")
        for role, cells in (("start", (course.start,)), ("goal", course.goals)):
            if cells and maze.solid.issuperset(cells):
                hint = f" {SWAP_HINT}" if maze.may_be_swapped else ""
                raise InputError(
                    f"{maze.name}: the {role} {course.place(cells[0])} is in a wall. "
                    f"Choose a floor square with --{role} X,Y.{hint}"
                )
