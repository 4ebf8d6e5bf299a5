"""The plant, as control theory calls it: one robot in one maze, with no firmware."""

import copy
import math
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from micromouse.maze.course import Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.physics.builds import Build, sensors_from_left
from micromouse_sim.physics.core.contact import (
    MOST_GLANCING_MM_S,
    MOST_TOUCHING_MM_S,
    NEW_TOUCH_AFTER_US,
)
from micromouse_sim.physics.core.floor import is_on_raised_board
from micromouse_sim.physics.core.state import (
    EAST,
    NORTH,
    STATE,
    STUCK,
    TRACE_EVERY_US,
    TRACE_POSE_COLUMNS,
)
from micromouse_sim.physics.core.step import advance
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.environment import build_environment
from micromouse_sim.physics.faults import break_parts
from micromouse_sim.physics.i2c.buses import Buses
from micromouse_sim.physics.pico.registers import BOARD_LED, FLOATING, HIGH
from micromouse_sim.physics.sampled_robot import sample_robot, start_range_sensors
from micromouse_sim.physics.tolerances import CALIBRATED, Tolerances, for_parts

HEADING_DEG = {RIGHT: 0, UP: 90, LEFT: 180, DOWN: 270}
ERASE_US = 45_000, 400_000  # typical and longest, by the data sheet of a Pico's W25Q16JV
HAND_MM = 30.0  # from a sensor to a hand that is held before it; assumed
_BACKED_GAP_MM = 0.05  # so that a robot that is backed against a wall is not in it
_POST_MARGIN_MM = 0.5  # an impact this near to a post is said to be on it


class Pose(NamedTuple):
    x_mm: float
    y_mm: float
    heading_deg: float  # it counts whole turns too


class Plant:
    """`outputs`, `inputs`, `wait` and `buses` are what a `pico.chip.Chip` is made from."""

    def __init__(
        self,
        maze: Maze,
        course: Course,
        build: Build,
        seed: int = 0,
        tolerances: Tolerances = CALIBRATED,
        faults: Iterable[str] = (),
        traced: bool = False,
    ) -> None:
        self.course = course
        self.build = copy.deepcopy(build)
        break_parts(self.build, faults)
        self.crash = ""  # where, when and how fast; until the robot is put down again
        self.slides: bool = build["body"].get("slides", "encoders" not in build)
        self.sensor_names = sensors_from_left(build)
        self._tolerances = for_parts(build, tolerances)
        self._random = Random(f"hand and flash {seed}")
        self._blocks: list[NDArray[np.float64]] | None = [] if traced else None
        self._memory = np.zeros(STATE.itemsize, np.uint8)
        self.state = self._memory.view(STATE).view(np.recarray)[0]
        self.state.random = Random(f"noise {seed}").getrandbits(64) | 1
        self.allow_touches(False)
        self.state.touched_us = self.state.scraped_us = -2 * NEW_TOUCH_AFTER_US
        effects = EffectDraws(seed, build.get("physics", {}), dict(self._tolerances.effects))
        # The words in each stream's seed are release 1.0's, so that a seed draws the same robot.
        self.tiles = build_environment(self.state, maze, course, Random(f"hall {seed}"), effects)
        sample_robot(self.state, self.build, self._tolerances, Random(f"robot {seed}"), effects)
        start_range_sensors(self.state, Random(f"plug-ins {seed}"))
        self.outputs = self.state.outputs.data.cast("B").cast("H")
        self.inputs = self.state.inputs.data.cast("B").cast("H")
        self.buses = Buses(self.build, self.state, self.inputs, effects)
        self.press(())
        self.put_in_start()

    def wait(self, until_us: int) -> int:
        """Let time pass, with the pins as they are. Gives the time, which may be earlier."""
        now_us = advance(self._memory, self.tiles, until_us)
        if now_us < 0:
            self._collect_events()
            now_us = advance(self._memory, self.tiles, 0)
        return now_us

    @property
    def now_us(self) -> int:
        return int(self.state.now_us)

    @property
    def pose(self) -> Pose:
        return Pose(float(self.state.x), float(self.state.y), math.degrees(self.state.heading))

    @property
    def cell(self) -> int:
        """The cell under the axle, or the nearest one."""
        course, pose = self.course, self.pose
        column = min(max(int(pose.x_mm // self.pitch_mm), 0), course.width - 1)
        row = min(max(int(pose.y_mm // self.pitch_mm), 0), course.height - 1)
        return row * course.width + column

    @property
    def pitch_mm(self) -> float:
        """The true one, which may differ from the course's."""
        return float(self.state.pitch)

    def centre_of(self, cell: int) -> tuple[float, float]:
        """Midway between its walls, where they truly stand."""
        row, column = divmod(cell, self.course.width)
        west, east = self._line_mm(EAST, column), self._line_mm(EAST, column + 1)
        south, north = self._line_mm(NORTH, row), self._line_mm(NORTH, row + 1)
        return (west + east) / 2, (south + north) / 2

    def corridor_mm(self) -> float:
        """The true distance between the walls on the robot's left and right."""
        row, column = divmod(self.cell, self.course.width)
        axis, line = (EAST, column) if round(self.pose.heading_deg / 90) & 1 else (NORTH, row)
        return self._line_mm(axis, line + 1) - self._line_mm(axis, line) - self.course.wall_mm

    @property
    def is_driven(self) -> bool:
        return bool(self.state.powered)

    @property
    def touches(self) -> int:
        """How often it has met a wall without crashing."""
        return int(self.state.touches)

    @property
    def scrapes(self) -> int:
        """The touches that were not made with the nose or the tail."""
        return int(self.state.scrapes)

    def allow_touches(self, of_any_body: bool) -> None:
        """Many users' programs square up against walls, so for them a slow touch is no crash."""
        self.state.slides = self.slides or of_any_body
        self.state.can_get_stuck = self.slides and not of_any_body
        self.state.harmless_speed = MOST_TOUCHING_MM_S if of_any_body else MOST_GLANCING_MM_S

    def record_crash(self, event: str, speed_mm_s: float = 0.0) -> None:
        x_mm, y_mm, heading_deg = self.pose
        self.crash = (
            f"{event} in {self.course.place(self.cell)} after {self.now_us / 1e6:.2f} s,"
            f" at {speed_mm_s:.0f} mm/s (x {x_mm:.0f} mm, y {y_mm:.0f} mm,"
            f" heading {round(heading_deg) % 360} degrees)"
        )

    def lit_leds(self) -> list[str]:
        leds = self.build.get("leds", {})
        return [
            place
            for place in ("left", "centre", "right")
            if f"{place}_pin" in leds
            and leds.get(f"{place}_held", self.outputs[leds[f"{place}_pin"]])
        ] + ["board"] * bool(self.outputs[BOARD_LED])

    def press(self, places: Iterable[str]) -> None:
        """Hold down these buttons, `left` or `right`, and let go of any other."""
        buttons, pressed = self.build.get("buttons", {}), set(places)
        level = HIGH if buttons.get("pressed") == "high" else 0
        for place in ("left", "right"):
            if f"{place}_pin" in buttons:
                down = buttons.get(f"{place}_held", place in pressed)
                self.inputs[buttons[f"{place}_pin"]] = level if down else FLOATING

    def hold_hand(self, before_sensor: bool) -> None:
        self.state.hand_range = HAND_MM if before_sensor else 0

    @property
    def supply_volts(self) -> float:
        return float(self.state.supply_volts)

    @supply_volts.setter
    def supply_volts(self, volts: float) -> None:
        self.state.supply_volts = self.state.loaded_volts = volts

    def break_sensor(self, name: str) -> None:
        """From now on it is dead, as with the fault `dead-NAME-sensor`."""
        break_parts(self.build, [f"dead-{name}-sensor"])
        self.state.sensors["gain"][self.sensor_names.index(name)] = 0
        self.buses.disconnect(name)

    def lift(self) -> None:
        """Until it is put down, its wheels spin freely and its sensors see nothing."""
        self.state.lifted = 1
        self.state.wheels["ground_speed"] = self.state.side_speed = 0

    def put_in_start(self) -> None:
        """In the middle of the start cell, as accurately as a hand does it."""
        x_mm, y_mm = self.centre_of(self.course.start)
        tolerances, off = self._tolerances, self._random.uniform
        self.put_down(
            Pose(
                x_mm + off(-1, 1) * tolerances.placing_mm,
                y_mm + off(-1, 1) * tolerances.placing_mm,
                HEADING_DEG[self.course.heading] + off(-1, 1) * tolerances.placing_deg,
            )
        )

    def put_against_wall(self) -> None:
        """In the start cell, with its tail flat against the wall behind."""
        self.put_in_start()
        course, (x_mm, y_mm, _) = self.course, self.pose
        row, column = divmod(course.start, course.width)
        axis, line = (NORTH, row) if course.heading in (UP, DOWN) else (EAST, column)
        way = 1 if course.heading in (UP, RIGHT) else -1
        tail_mm = -float(self.state.outline[: self.state.corners, 0].min())
        at_mm = self._line_mm(axis, line + (way < 0))
        at_mm += way * (course.wall_mm / 2 + tail_mm + _BACKED_GAP_MM)
        x_mm, y_mm = (x_mm, at_mm) if axis == NORTH else (at_mm, y_mm)
        self.put_down(Pose(x_mm, y_mm, HEADING_DEG[course.heading]))

    def put_down(self, pose: Pose) -> None:
        state = self.state
        state.x, state.y, state.heading = pose.x_mm, pose.y_mm, math.radians(pose.heading_deg)
        state.wheels["speed"] = state.wheels["ground_speed"] = state.side_speed = 0
        state.gyro["heading"] = state.heading
        state.lifted = state.crashed = state.clearance = 0
        cos, sin = math.cos(state.heading), math.sin(state.heading)
        uncompiled = is_on_raised_board.py_func  # type: ignore[attr-defined]
        state.wheels["is_raised"] = [uncompiled(state, side, cos, sin) for side in (0, 1)]
        self.crash = ""
        self.wait(0)

    def erase_us(self) -> int:
        """How long the next block of flash memory takes to erase."""
        return self._random.randint(*ERASE_US)

    def trace(self) -> NDArray[np.float64]:
        """A row for every 10 ms, the first at 10 ms: x, y, heading, speed, duties, sensors."""
        return np.concatenate([*(self._blocks or ()), self._new_rows()])

    @property
    def trace_length(self) -> int:
        return int(self.state.traced_us) // TRACE_EVERY_US

    def _new_rows(self) -> NDArray[np.float64]:
        columns = TRACE_POSE_COLUMNS + len(self.sensor_names)
        return np.asarray(self.state.rows[: self.state.trace_rows, :columns])

    def _collect_events(self) -> None:
        state = self.state
        if self._blocks is not None:
            self._blocks.append(self._new_rows().copy())
        state.trace_rows = 0
        if state.crashed == STUCK and not self.crash:
            self.record_crash("got stuck")
        elif state.crashed and not self.crash:
            self.record_crash(f"hit {self._obstacle()}", state.impact_speed)

    def _line_mm(self, axis: int, line: int) -> float:
        """Where the middle of a line of walls is."""
        offsets = self.state.line_offsets[axis]
        return float(line * self.pitch_mm + offsets[line % len(offsets)])

    def _obstacle(self) -> str:
        places = {EAST: self.state.impact_x, NORTH: self.state.impact_y}
        off_line_mm = max(
            abs(at_mm - self._line_mm(axis, round(at_mm / self.pitch_mm)))
            for axis, at_mm in places.items()
        )
        return "a post" if off_line_mm <= self.course.wall_mm / 2 + _POST_MARGIN_MM else "a wall"
