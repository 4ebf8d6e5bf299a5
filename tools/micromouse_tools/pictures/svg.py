"""A maze and a run as a figure for a report."""

import textwrap

from micromouse.maze.course import BLOCKS
from micromouse.run import Run
from micromouse_tools.pictures import history, shapes, summary, track
from micromouse_tools.pictures.render import render
from micromouse_tools.pictures.scene import Scene

FIGURE_PIXELS = 608
CELL_PIXELS = (6, 56)  # the least and the most
LEAST_WIDTH_PIXELS = 520  # of the key
LETTER_PIXELS = 6.6  # the mean width of a caption's letter, with room to spare
LEAST_NUMBERED_PIXELS = 18  # a smaller cell has no room for a number
WALL_CELLS, LEAST_WALL_PIXELS = 0.09, 1.3  # a wall's thickness


def svg(scene: Scene) -> str:
    course, run = scene.course, scene.run
    least, most = CELL_PIXELS
    scale = max(least, min(FIGURE_PIXELS // max(course.width, course.height), most))
    width = max(course.width * scale, LEAST_WIDTH_PIXELS)
    letters = int(width / LETTER_PIXELS)
    has_room = scale >= LEAST_NUMBERED_PIXELS
    numbers = history.visiting_order(run) if run and scene.is_sweep and has_room else {}
    last_cell, crash = scene.last_cell_of_failure(), track.last_seconds(run) if run else None
    failure = None if last_cell is None else shapes.centre(scene, last_cell)
    if crash:
        failure = shapes.on_paper(course, crash.samples[-1].x_mm, crash.samples[-1].y_mm)
    thickness = max(WALL_CELLS, LEAST_WALL_PIXELS / scale)
    return render(
        "maze.svg",
        title=summary.title(scene),
        subtitle=summary.subtitle(scene),
        caption=[
            line
            for sentence in summary.sentences(scene)
            for line in textwrap.wrap(sentence, letters, break_on_hyphens=False)
        ],
        letters=letters,
        course=course,
        scale=scale,
        width=width,
        label_every=1 if has_room else 5,
        is_blocks=course.kind == BLOCKS,
        thickness=thickness,
        walls=shapes.walls(scene),
        unknown=shapes.unknown(scene),
        posts=shapes.posts(course, thickness),
        start=shapes.centre(scene, course.start),
        goals=[shapes.centre(scene, cell) for cell in scene.goals()],
        goal_name=scene.goal_name,
        walk=shapes.passages(scene, run.record) if run else "",
        route=_route(scene, run) if run and not numbers else "",
        route_name="last seconds" if crash else _route_name(scene, run) if run else "",
        numbers=[(*shapes.centre(scene, cell), number) for cell, number in numbers.items()],
        failure=failure,
    )


def _route_name(scene: Scene, run: Run) -> str:
    return "true path" if scene.is_own_firmware else summary.route_name(run)


def _route(scene: Scene, run: Run) -> str:
    """As it was driven, or else from centre to centre."""
    points = [shapes.centre(scene, cell) for cell in run.route]
    driven = track.second_run(run) if run.run else track.last_seconds(run)
    if driven := track.exploration(run) if scene.is_own_firmware else driven:
        points = [shapes.on_paper(scene.course, at.x_mm, at.y_mm) for at in driven.samples]
    return " ".join(f"{x:g},{y:g}" for x, y in points)
