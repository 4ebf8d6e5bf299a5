"""What every picture starts from: a maze, its course, and perhaps a run in it."""

from dataclasses import dataclass
from typing import Any

from micromouse.errors import SOLVED
from micromouse.maze.course import Course
from micromouse.run import Run
from micromouse.settings import SNAIL
from micromouse_sim.mazes.maze import Maze, maze_of_map


def has_set_off_again(run: Run) -> bool:
    """Whether the second run has begun. Only then is a run given its profile."""
    return bool(run.profile)


def is_of_own_firmware(telemetry: dict[str, Any] | None) -> bool:
    """Only the run of a user's firmware records what was printed."""
    return "printed" in (telemetry or {})


@dataclass(frozen=True)
class Scene:
    maze: Maze
    course: Course
    run: Run | None = None
    is_map: bool = False  # `maze` is only what the robot has learned

    @staticmethod
    def of(subject: Maze | Run, maze: Maze | None = None) -> "Scene":
        if isinstance(subject, Maze):
            return Scene(subject, subject.course())
        course = subject.course
        if maze is None:
            return Scene(maze_of_map(subject.walls, "The robot's map"), course, subject, True)
        if (maze.kind, maze.width, maze.height) != (course.kind, course.width, course.height):
            raise ValueError(f"the run was not made in {maze.name}: their kinds or sizes differ")
        return Scene(maze, course, subject)

    @property
    def is_sweep(self) -> bool:
        return self.run is not None and self.run.strategy == SNAIL and not self.is_own_firmware

    @property
    def is_own_firmware(self) -> bool:
        """The run is of a user's firmware, of which only the true path is known."""
        return self.run is not None and is_of_own_firmware(self.run.telemetry)

    @property
    def goal_name(self) -> str:
        if self.is_sweep:
            return "end"
        return "goal" if self.course.goals else "way out"

    def goals(self) -> list[int]:
        """The goal cells, or else the way out that the run found, or the end of its sweep."""
        if self.course.goals and not self.is_sweep:
            return [cell for cell in self.course.goals if cell not in self.maze.solid]
        run = self.run
        return [run.record[run.goal_step]] if run and run.goal_step >= 0 else []

    def last_cell_of_failure(self) -> int | None:
        """Where an exploration ended that was not solved, even if it had been to the goal."""
        run = self.run
        if run and run.outcome != SOLVED and len(run.record) and not has_set_off_again(run):
            return run.record[len(run.record) - 1]
        return None

    def column_row(self, cell: int) -> tuple[int, int]:
        """A cell's place on paper, counted from the top left."""
        from_south, column = divmod(cell, self.course.width)
        return column, self.course.height - 1 - from_south
