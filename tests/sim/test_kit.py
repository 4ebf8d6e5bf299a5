"""The kit and other robots of cheap parts, in the physics."""

import copy
import math
import sys
import types
from pathlib import Path

import pytest

from micromouse.errors import Bump
from micromouse.maze.directions import DIRECTIONS
from micromouse.maze.wallmap import WallMap
from micromouse.settings import Settings
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.generate import generate
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.profiles import check_chip, read_profile
from micromouse_sim.scenario import Scenario, SimulationEnded
from micromouse_sim.simulate import simulate

KIT = read_profile("kit")
FRONT = KIT["sensors"]["front"]
ENCODERS = {
    "left_pins": [10, 11], "right_pins": [12, 13], "left_sign": 1, "right_sign": 1,
    "counts_per_turn": 576,
}  # fmt: skip
WITH_ENCODERS = KIT | {"encoders": ENCODERS}
ASIDE = FRONT | {"x_mm": 45}
LAMP = read_profile("front")["sensors"]["front"] | {"x_mm": 28}
ROBOTS = {
    "kit": KIT,
    "encoders": WITH_ENCODERS,
    "three sonars": KIT | {"sensors": {
        "front": FRONT,
        "left": ASIDE | {"y_mm": 40, "angle_deg": 90, "trigger_pin": 2, "echo_pin": 3},
        "right": ASIDE | {"y_mm": -40, "angle_deg": -90, "trigger_pin": 4, "echo_pin": 5},
    }},
    "plug-in": KIT | {"sensors": {"front": FRONT | {"kind": "plug-in", "driver": "mine.py"}}},
    "reflective": KIT | {"name": "mine", "sensors": {"front": LAMP}},
}  # fmt: skip


def scenario(profile=KIT, seed=0, side=3, strategy="right-hand"):
    maze = generate("perfect", side, side, seed, way_out=True)
    course = CourseFlags(goals=(), pitch_mm=250).course(maze)
    return Scenario(
        maze, Settings(copy.deepcopy(profile), course, strategy), physics=True, seed=seed
    )


@pytest.mark.parametrize("robot", ROBOTS)
def test_robots_of_cheap_parts_find_the_way_out_and_drive_the_pruned_path(robot):
    run = simulate(scenario(ROBOTS[robot]))
    assert (run.outcome, run.message) == ("solved", "")
    assert run.run["moves"] == len(run.pruned) - 1


def test_the_flood_search_brings_the_kit_home():
    run = simulate(scenario(strategy="flood"))
    trace = run.telemetry
    last = trace["phase"].index("rest") - 1
    assert run.outcome == "solved" and run.record[run.goal_step] != run.course.start
    assert trace["x_mm"][last] < 250 and trace["y_mm"][last] < 250


@pytest.mark.parametrize("unfit_pin", [6, 34], ids=["flash memory's", "input only"])
def test_the_kits_pins_suit_an_esp32_where_others_do_not(unfit_pin):
    check_chip(KIT, "esp32")
    with pytest.raises(InputError, match=str(unfit_pin)):
        check_chip(KIT | {"motors": KIT["motors"] | {"left_pins": [unfit_pin, 17]}}, "esp32")


def begun(trial):
    world = PhysicsWorld(trial)
    world.chassis.begin(WallMap(trial.settings.course))
    return world


def test_a_step_into_a_wall_is_a_bump_and_no_crash():
    trial = scenario()
    world = begun(trial)
    wall = next(way for way in DIRECTIONS if trial.maze.blocked(0) & way)
    with pytest.raises(Bump):
        world.chassis.step(wall)
    assert (world.plant.crash, world.plant.cell) == ("", 0)


def test_being_in_another_cell_than_it_believes_is_a_crash():
    trial = scenario()
    world = begun(trial)
    way = next(way for way in DIRECTIONS if not trial.maze.blocked(0) & way)
    world.chassis.face(way)
    world.plant.lift()
    with pytest.raises(SimulationEnded, match=r"that it was in .*, but stood in \(0, 0\)"):
        world.chassis.step(way)


def test_a_button_stops_a_move_with_the_motors_off():
    trial = scenario(KIT | {"buttons": {"left_pin": 5}})
    world = PhysicsWorld(trial)
    plant, start = world.plant, world.plant.pose

    def press_on_the_way():
        if math.dist(plant.pose[:2], start[:2]) > 60 and plant.is_driven:
            plant.press(["left"])

    world.hardware.loop.on_tick = press_on_the_way
    world.hardware.release = lambda: None  # or the simulator would switch the motors off
    run = simulate(trial, world)
    assert run.outcome == "stopped" and "button" in run.message
    assert not any(plant.outputs[16:20])


def test_the_vl53l0x_example_never_waits_for_the_chip(monkeypatch):
    chip = types.SimpleNamespace(status=0, range_mm=140, start=lambda: None)
    chip.read = lambda: chip.range_mm if chip.status else pytest.fail("the library would wait")
    bus = types.SimpleNamespace(readfrom_mem=lambda *where: {(0x29, 0x13, 1): [chip.status]}[where])
    machine = types.SimpleNamespace(Pin=int, SoftI2C=lambda sda, scl: bus)
    monkeypatch.setitem(sys.modules, "machine", machine)
    monkeypatch.setitem(sys.modules, "VL53L0X", types.SimpleNamespace(VL53L0X=lambda *_: chip))
    names = {}
    exec((Path(__file__).parents[2] / "examples/vl53l0x_sensor.py").read_text(), names)
    sensor = names["Sensor"]([4, 5])
    assert sensor.poll() is None
    chip.status = 4
    assert sensor.poll() == 140
    chip.range_mm = 8190
    assert sensor.poll() == 0
