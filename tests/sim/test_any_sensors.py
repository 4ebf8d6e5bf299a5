"""Robots with sensors of other kinds, names and angles, in the physics."""

import pytest

from micromouse.errors import SOLVED, STOPPED
from micromouse.maze.course import Course
from micromouse.routes.timing import route_seconds
from micromouse_sim.mazes.generate import generate
from micromouse_sim.profiles import read_profile
from micromouse_sim.profiles.fit import fit_cautions
from tests.support.wheels import Trial, open_floor

MAZE = generate("looped", 6, 6, seed=2)
WITHOUT = 'name = "mine"\nextends = "gemini"\nwithout = [{}]\n'
RANGE = '[sensors.{}]\nkind = "plug-in"\ndriver = "tof.py"\nx_mm = {}\ny_mm = {}\nangle_deg = {}\n'
AHEAD = RANGE.format("nose", 45, 0, 0)
ALL_THREE = WITHOUT.format('"sensors.left", "sensors.front", "sensors.right"') + AHEAD


def range_sides(angle_deg):
    port, starboard = ("port", 30, 20, angle_deg), ("starboard", 30, -20, -angle_deg)
    return ALL_THREE + RANGE.format(*port) + RANGE.format(*starboard)


def flat_beams(angle_deg):
    sides = f"[sensors.left]\nangle_deg = {angle_deg}\n[sensors.right]\nangle_deg = -{angle_deg}\n"
    return 'name = "mine"\nextends = "gemini"\n' + sides


def saved(tmp_path, text):
    (tmp_path / "tof.py").write_text("class Sensor: pass")
    (tmp_path / "mine.toml").write_text(text)
    return str(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    "text",
    [range_sides(90), range_sides(45), WITHOUT.format('"sensors.front"') + AHEAD, flat_beams(38)],
    ids=["range 90", "range 45", "range ahead", "reflective 38"],
)
def test_it_maps_the_true_walls_and_curves_as_fast_as_a_gemini(tmp_path, text):
    trial = Trial(MAZE, saved(tmp_path, text), seed=3)
    run = trial.run()
    assert (run.outcome, run.proved) == (SOLVED, True)
    for cell, known in enumerate(run.walls.cells):
        assert known & 15 == MAZE.blocked(cell) & known >> 4
    geminis_s = route_seconds(run.route, read_profile("gemini"), "safe", False)
    assert run.run["seconds"] == pytest.approx(geminis_s, rel=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_among_bare_posts_the_kit_stops_before_it_hits_one(seed):
    trial = Trial(open_floor(7), "kit", seed=seed, pitch_mm=250)
    run = trial.run()
    assert not trial.plant.crash
    assert run.outcome == SOLVED or (run.outcome == STOPPED and "it is lost" in run.message)


def test_a_range_sensor_too_near_its_wall_gets_a_caution(tmp_path):
    def cautions(x_mm):
        text = WITHOUT.format('"sensors.front"') + RANGE.format("nose", x_mm, 0, 0)
        return fit_cautions(read_profile(saved(tmp_path, text)), Course())

    assert cautions(50) == []
    assert "the nose sensor is 22 mm from its wall" in cautions(62)[0]
