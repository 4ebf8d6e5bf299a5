import re
from itertools import pairwise
from math import dist, nan
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP
from micromouse.maze.record import prune
from micromouse_sim.mazes.reader import read_maze
from micromouse_tools.pictures import draw, history, track
from micromouse_tools.pictures.collision import wall_touched
from micromouse_tools.pictures.plot import HEIGHT, WIDTH, Axis, line_plot
from micromouse_tools.pictures.scene import Scene
from tests.support.runs import DEAD_ENDS, ISLAND, MARKUP, MARKUP_AS_SHOWN, STAIRS, maze_of, run_in


def parsed(svg):
    return ElementTree.fromstring(svg.encode())


def part(svg, name):
    return parsed(svg).find(f".//*[@class='{name}']")


def texts(svg):
    return ["".join(text.itertext()) for text in parsed(svg).iterfind(".//{*}text")]


def points(polyline):
    return [tuple(map(float, point.split(","))) for point in polyline.get("points").split()]


def test_the_walls_are_the_mazes():
    drawn = set()
    strokes = re.findall(
        r"M(\d+) (\d+)([hv])(\d+)", part(draw(maze_of(STAIRS), form="svg"), "walls").get("d")
    )
    for x, y, way, length in strokes:
        for along in range(int(length)):
            across = (2 * int(y), 4 * (int(x) + along) + 2)
            drawn.add(across if way == "h" else (2 * (int(y) + along) + 1, 4 * int(x)))
    assert drawn == {
        (row, column)
        for row, line in enumerate(STAIRS.splitlines())
        for column, character in enumerate(line)
        if character in "-|" and column % 2 == 0
    }


def test_the_figure_has_the_walk_the_route_and_a_caption():
    maze = maze_of(DEAD_ENDS)
    svg = draw(run_in(maze), maze, form="svg")
    route = points(part(svg, "route"))
    assert route[0] == (5.5, 5.5)
    assert dist(route[-1], (0.5, 3.5)) < 0.02
    assert part(svg, "walk").get("d").count("M") == 7 + 3 * 2
    assert {"pruned route", "Reached the way out at (0, 3) after 19 moves."} <= set(texts(svg))


def test_a_route_that_was_not_driven_goes_from_centre_to_centre():
    run = run_in(maze_of(DEAD_ENDS))
    run.run = None
    route = points(part(draw(run, form="svg"), "route"))
    assert [dist(*pair) for pair in pairwise(route)] == [1] * 7


def test_a_sweep_is_numbered():
    maze = read_maze("floor")
    numbers = {str(number) for number in range(1, maze.width * maze.height + 1)}
    assert numbers <= set(texts(draw(run_in(maze, "snail"), maze, form="svg")))


def test_names_stay_text():
    maze = maze_of(ISLAND, MARKUP)
    run = run_in(maze, "right-hand")
    run.strategy = run.message = MARKUP
    figure = parsed(draw(run, maze, form="svg"))
    assert figure.find("{*}title").text == MARKUP_AS_SHOWN
    assert figure.find(".//{*}img") is None


def test_a_notebook_is_given_each_form_as_a_picture():
    maze = maze_of(ISLAND)
    svg, page = draw(maze, form="svg"), draw(maze, form="html")
    assert svg._repr_mimebundle_()["image/svg+xml"] == svg
    frame = page._repr_mimebundle_()["text/html"]
    assert frame.count("<") == 2
    assert "&lt;!doctype html&gt;" in frame
    with pytest.raises(ValueError, match="text, svg or html"):
        draw(maze, form="png")


@pytest.mark.parametrize("robot", ["gemini", "front"])
@pytest.mark.parametrize("route", ["shortest", "fastest"])
def test_the_planned_track_takes_the_runs_time_through_its_cells(robot, route):
    run = run_in(maze_of(STAIRS), route=route, robot=robot)
    planned = track.second_run(run)
    last, entries = planned.samples[-1], planned.entry_seconds(run.route)
    assert last.seconds == pytest.approx(run.run["seconds"])
    assert len(entries) == len(run.route)
    assert dist((last.x_mm, last.y_mm), (810, 630)) < 3
    assert all(early < late for early, late in pairwise([*entries, last.seconds]))
    top_mm_s = max(sample.speed_mm_s for sample in planned.samples)
    assert 0 < top_mm_s <= run.profile["speeds"]["safe"]["speed_mm_s"]


@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_dropping_the_loops_leaves_what_the_firmware_prunes(seed):
    run = run_in(maze_of(STAIRS), "right-hand", seed=seed, misread=0.1)
    dropped = {step for leaves, back in history.loops(run) for step in range(leaves, back)}
    kept = [run.record[step] for step in range(run.goal_step + 1) if step not in dropped]
    assert kept == list(prune(run.record, run.goal_step))


def test_a_plot_spans_its_panel_and_leaves_out_what_is_no_number():
    svg = line_plot(MARKUP, [0, 1, 2], {"Speed, mm/s": {MARKUP: [0, nan, 400]}})
    assert points(parsed(svg).find(".//{*}polyline")) == [(0, HEIGHT), (WIDTH, 0)]
    assert {"Speed, mm/s", "400", "seconds"} <= set(texts(svg))
    assert any(MARKUP_AS_SHOWN in text for text in texts(svg))


@given(st.lists(st.integers(-(10**9), 10**9).map(lambda number: number / 1000)))
def test_an_axis_holds_its_values_with_a_few_ticks(values):
    axis = Axis.round_about(values, 4, 100)
    assert all(0 <= axis.pixel(value) <= 100 for value in values)
    assert 2 <= len(axis.ticks()) <= 7


@pytest.mark.parametrize(("side", "heading_deg"), [(RIGHT, 0), (UP, 90), (LEFT, 180), (DOWN, 270)])
def test_the_wall_that_was_hit_is_the_one_at_the_robots_nose(side, heading_deg):
    maze = maze_of("o---o---o\n| S | G |\no---o---o\n")
    run = run_in(maze)
    run.outcome, run.telemetry = "crashed", {"outline_mm": [[84, 0], [-30, 40], [-30, -40]]}
    driven = track.Track([track.Sample(1, 90, 90, heading_deg, 0)], is_measured=True)
    assert wall_touched(Scene.of(maze), run, driven) == (0, side)
