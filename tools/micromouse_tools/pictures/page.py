"""A page that replays a run. This gathers the facts; the scripts in templates/ play them."""

from typing import Any

from micromouse.errors import CRASHED, SOLVED
from micromouse.maze.course import BLOCKS
from micromouse.maze.record import Record
from micromouse.run import Run
from micromouse.settings import FLOOD
from micromouse_tools.pictures import collision, history, shapes, summary, track
from micromouse_tools.pictures.render import render
from micromouse_tools.pictures.scene import Scene, has_set_off_again
from micromouse_tools.text import count, printable

MOST_NUMBERED_SIDE = 40  # in a larger maze, a cell has no room for a number
MOST_LABELS = 20  # along a side
LEAST_WALL_SHARE = 1 / 400  # of the longer side, so that a large maze keeps visible walls
MOST_WALL_SHARE = 0.3  # of a cell


def page(scene: Scene, is_embedded: bool = False) -> str:
    """It opens on a failure, or else on the end. In the playground it is embedded, and plays."""
    course, run = scene.course, scene.run
    side = max(course.width, course.height)
    thickness = min(max(course.wall_mm / course.pitch_mm, side * LEAST_WALL_SHARE), MOST_WALL_SHARE)
    return render(
        "page.html",
        title=_title(scene),
        subtitle=summary.subtitle(scene),
        sentences=summary.sentences(scene) + (summary.warnings(run) if run else []),
        scene=scene,
        course=course,
        is_blocks=course.kind == BLOCKS,
        side=side,
        label_every=1 if side <= MOST_LABELS else 5 * (1 + side // (5 * MOST_LABELS)),
        has_numbers=side <= MOST_NUMBERED_SIDE and not scene.is_own_firmware,
        traceback=summary.traceback(run) if run else [],
        is_embedded=is_embedded,
        shows_numbers=run is not None and (run.strategy == FLOOD or scene.is_sweep),
        thickness=thickness,
        true_walls="" if scene.is_map else shapes.walls(scene),
        posts=shapes.posts(course, thickness),
        start=shapes.squares(scene, [course.start]),
        goals=shapes.squares(scene, scene.goals()),
        facts={"maze": _maze(scene), "run": _run(scene, run) if run and len(run.record) else None},
    )


def _title(scene: Scene) -> str:
    """A saved run does not know its maze's name, so its outcome goes into the title."""
    run, title = scene.run, summary.title(scene)
    if run and scene.is_map:
        return f"{title}: {run.outcome} after {count(run.explore['moves'], 'move')}"
    return title


def _maze(scene: Scene) -> dict[str, Any]:
    course = scene.course
    return {
        "width": course.width,
        "height": course.height,
        "isBlocks": course.kind == BLOCKS,
        "start": course.start,
        "heading": course.heading,
        "goals": course.goals,
        "goalName": scene.goal_name,
        "cells": [] if scene.run and len(scene.run.record) else list(scene.maze.cells),
    }


def _run(scene: Scene, run: Run) -> dict[str, Any]:
    pitch_mm = run.course.pitch_mm
    outline_mm = run.telemetry["outline_mm"] if run.telemetry else []
    exploration, second_run = track.exploration(run), track.second_run(run)
    driven_into = collision.wall_driven_into(run)
    last_track = second_run if has_set_off_again(run) else exploration
    return {
        "failure": " ".join(summary.failure(scene, run)) if run.outcome != SOLVED else "",
        "hasSetOffAgain": has_set_off_again(run),
        "hitWall": driven_into or collision.wall_touched(scene, run, last_track),
        "facesHitWall": bool(driven_into),
        "marks": [(*place, printable(text), colour) for *place, text, colour in run.marks],
        "record": list(run.record),
        "mapChanges": list(history.map_changes(run)),
        "goalStep": run.goal_step,
        "exploreSeconds": run.explore["seconds"],
        "exploration": _track(exploration, run.record),
        "hasFailed": _has_failed(scene, run),
        "isSweep": scene.is_sweep,
        "loops": history.loops(run),
        "pruned": list(run.pruned),
        "route": list(run.route),
        "routeName": summary.route_name(run),
        "secondRun": _track(second_run, run.route),
        "lastSeconds": _track(track.last_seconds(run), run.route or run.record),
        "crash": summary.failure(scene, run) if run.crash else [],
        "printed": _printed(run) if scene.is_own_firmware else None,
        "ending": summary.sentences(scene)[-1] if scene.is_own_firmware else "",
        "hasArrived": run.run is not None,
        "outline": [(round(x / pitch_mm, 4), round(-y / pitch_mm, 4)) for x, y in outline_mm],
    }


def _track(driven: track.Track | None, cells: Record) -> dict[str, Any] | None:
    if driven is None:
        return None
    samples = driven.samples
    return {
        "isMeasured": driven.is_measured,
        "seconds": [round(at.seconds, 3) for at in samples],
        "endTime": f"{samples[-1].seconds:.1f}",  # rounded as in the summary; JavaScript differs
        "points": [shapes.on_paper(cells.course, at.x_mm, at.y_mm) for at in samples],
        "degrees": [round(-at.heading_deg, 1) for at in samples],  # clockwise, as SVG turns
        "speeds": [round(at.speed_mm_s) for at in samples],
        "sensors": _series(driven.sensors),
        "ranges": _series(driven.ranges),
        "duties": _series(driven.duties),
        "entries": [round(second, 3) for second in driven.entry_seconds(cells)],
    }


def _has_failed(scene: Scene, run: Run) -> bool:
    if scene.is_own_firmware:
        return bool(run.outcome == CRASHED)
    return scene.last_cell_of_failure() is not None


def _printed(run: Run) -> list[tuple[float, str]]:
    assert run.telemetry
    return [(second, printable(line.expandtabs())) for second, line in run.telemetry["printed"]]


def _series(readings: dict[str, list[float]]) -> list[tuple[str, list[float]]]:
    return [
        (printable(name), [round(value, 1) for value in values])
        for name, values in readings.items()
    ]
