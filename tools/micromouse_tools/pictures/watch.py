"""A run, animated in the terminal: the exploration, the pruning, then the second run."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from rich.live import Live
from rich.text import Text

from micromouse.run import Run
from micromouse_sim.mazes.maze import maze_of_map
from micromouse_tools.pictures import history, terminal
from micromouse_tools.pictures.console import Look, is_terminal, rich_console, say
from micromouse_tools.pictures.scene import Scene
from micromouse_tools.pictures.terminal import MARGIN, TROUBLE, Mark, Window
from micromouse_tools.pictures.tiles import Tiles
from micromouse_tools.text import count, printable

FRAME_S = 0.04
PAUSE_S = 0.5  # after each act
LINES_OF_TEXT = 2  # the caption, and the column numbers


@dataclass(frozen=True)
class Frame:
    scene: Scene
    marks: dict[int, Mark]
    focus: int  # the cell to keep in view
    caption: str


@dataclass(frozen=True)
class Act:
    """One part of the animation."""

    frame_at: Callable[[int], Frame]
    steps: int
    step_s: float
    most_s: float  # a long act is played faster


class Film:
    def __init__(self, scene: Scene, run: Run, look: Look) -> None:
        self._scene, self._run, self._look = scene, run, look
        self._record, self._route = list(run.record), list(run.route)
        self._map = history.GrowingMap(run)
        self._loops = history.loops(run)

    def acts(self) -> list[Act]:
        driven = len(self._route) if self._run.run else 0
        acts = (
            Act(self._exploring, len(self._record), step_s=0.1, most_s=14),
            Act(self._pruning, len(self._loops), step_s=0.6, most_s=4),
            Act(self._driving, driven, step_s=0.06, most_s=4),
        )
        return [act for act in acts if act.steps]

    def _exploring(self, step: int) -> Frame:
        known = replace(self._scene, maze=maze_of_map(self._map.at(step), ""))
        marks = terminal.path_marks(known, self._look, self._record[:step], ())
        marks |= self._own_marks(step)
        if not self._scene.course.goals and step < self._run.goal_step:
            marks.pop(self._record[self._run.goal_step], None)  # the way out is still to be found
        caption = f"Exploring: move {step:,} of {len(self._record) - 1:,}"
        return Frame(known, marks | self._mouse(self._record, step), self._record[step], caption)

    def _own_marks(self, step: int) -> dict[int, Mark]:
        """Those of a user's strategy. A colour with no text is a square."""
        newest = {cell: mark for at, cell, *mark in self._run.marks if at <= step}
        return {
            cell: (printable(text).encode("ascii", "replace").decode() or "#", colour)
            for cell, (text, colour) in newest.items()
            if text or colour
        }

    def _pruning(self, index: int) -> Frame:
        leaves, back = self._loops[index]
        cell, pruned = self._record[leaves], list(self._run.pruned)
        to_come = self._record[back : self._run.goal_step]
        kept = pruned[: pruned.index(cell) + 1] if cell in pruned else []
        marks = terminal.path_marks(self._scene, self._look, to_come, kept)
        marks |= dict.fromkeys(self._record[leaves + 1 : back], ("x", TROUBLE))
        moves = count(back - leaves, "move")
        caption = f"Pruning: loop {index + 1:,} of {len(self._loops):,}, {moves}"
        return Frame(self._scene, marks, cell, caption)

    def _driving(self, step: int) -> Frame:
        marks = terminal.path_marks(self._scene, self._look, (), self._route[: step + 1])
        caption = f"Second run: move {step:,} of {len(self._route) - 1:,}"
        marks |= self._mouse(self._route, step)
        return Frame(self._scene, marks, self._route[step], caption)

    def _mouse(self, cells: list[int], step: int) -> dict[int, Mark]:
        course = self._scene.course
        heading = course.direction(cells[step - 1], cells[step]) if step else course.heading
        return {cells[step]: (self._look.glyphs.mouse[heading], terminal.MOUSE)}


def screenful(frame: Frame, look: Look, lines: int) -> str:
    """As much of the maze as fits round the focus, under the caption."""
    tiles = Tiles(frame.scene)
    column, row = tiles.place(frame.focus)
    columns = (look.columns - MARGIN + 1) // terminal.square_width(tiles, look)
    window = Window(
        _in_view(column, columns, tiles.columns), _in_view(row, lines - LINES_OF_TEXT, tiles.rows)
    )
    return "\n".join([frame.caption, *terminal.maze_lines(frame.scene, frame.marks, look, window)])


def animate(scene: Scene, run: Run, err: bool) -> None:
    if not is_terminal(err):
        say("--watch needs a terminal, so here is only the result.", err=True)
        return
    look, console = Look.of_console(err), rich_console(err)
    with Live(console=console, screen=True, auto_refresh=False) as live:
        for act in Film(scene, run, look).acts():
            step_s = min(act.step_s, act.most_s / act.steps)
            began, step = time.monotonic(), -1
            while step < act.steps - 1:  # by the clock, so a slow terminal skips steps
                step = min(max(step + 1, int((time.monotonic() - began) / step_s)), act.steps - 1)
                resized = replace(look, columns=console.width)
                picture = screenful(act.frame_at(step), resized, console.height)
                live.update(Text.from_ansi(picture, no_wrap=True), refresh=True)
                time.sleep(max(FRAME_S, began + (step + 1) * step_s - time.monotonic()))
            time.sleep(PAUSE_S)


def _in_view(focus: int, room: int, whole: int) -> range:
    """The view moves by half its length, which is calmer than following every step."""
    room = max(room, 1)
    jump = max(room // 2, 1)
    first = max(0, min(round((focus - room / 2) / jump) * jump, whole - room))
    return range(first, min(first + room, whole))
