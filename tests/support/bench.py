"""A robot with no tolerances in its parts, on pins that a test sets by itself."""

from micromouse.maze.course import CELLS, Course
from micromouse.maze.directions import ALL
from micromouse.maze.wallmap import WallMap, sighting
from micromouse_sim.mazes.maze import maze_of_map
from micromouse_sim.physics.builds import build_of
from micromouse_sim.physics.firmware import import_drivers
from micromouse_sim.physics.pico.chip import Chip
from micromouse_sim.physics.pico.registers import HIGH
from micromouse_sim.physics.plant import Plant, Pose
from micromouse_sim.physics.tolerances import Tolerances
from micromouse_sim.profiles import read_profile

import_drivers()

EXACT = Tolerances(
    **{name: (1, 1) for name, value in Tolerances()._asdict().items() if isinstance(value, tuple)}
)._replace(
    settle_us=(40, 40), signs=(1,), sensor_noise=0, range_offset_mm=0, sag=0,
    placing_mm=0, placing_deg=0,
)  # fmt: skip
FLOOR_MM = 20_000  # a cell this large is an open floor


class Bench(Plant):
    """One walled cell, or a row of `length` cells running north, evenly bright and in the dark."""

    def __init__(self, robot="gemini", pitch_mm=180, length=1, tolerances=EXACT, seed=0, faults=()):
        course = Course(CELLS, 1, length, pitch_mm=pitch_mm)
        walls = WallMap(course, bytes(sighting(ALL, course.outward(n)) for n in range(length)))
        self.profile = read_profile(robot) if isinstance(robot, str) else robot
        build = build_of(self.profile)
        super().__init__(maze_of_map(walls, "row"), course, build, seed, tolerances, faults, True)
        if tolerances is EXACT:
            self.tiles[self.tiles > 0] = 1
            self.state.ambient = 0
        self.chip = Chip(self.outputs, self.inputs, self.wait)
        self.wait(0)

    def place(self, x_mm, y_mm, heading_deg):
        self.put_down(Pose(x_mm, y_mm, heading_deg))

    def run(self, seconds):
        self.chip.sleep_us(round(seconds * 1e6))

    def set_volts(self, left, right):
        """On a two-input bridge that brakes between pulses."""
        motors = self.profile["motors"]
        for pins, volts in ((motors["left_pins"], left), (motors["right_pins"], right)):
            high, chopped = pins if volts >= 0 else reversed(pins)
            self.outputs[high] = HIGH
            self.outputs[chopped] = round(HIGH * (1 - abs(volts) / self.supply_volts))

    @property
    def speeds(self):
        return list(self.state.wheels["ground_speed"])
