"""The fast simulator: a chassis that hops from cell to cell, and reads the true maze."""

import math
import random

from micromouse.chassis import Chassis
from micromouse.clock import Clock
from micromouse.errors import Bump
from micromouse.maze.directions import DIRECTIONS, NAMES, left_of, quarter_turns, right_of
from micromouse.maze.record import Record
from micromouse.maze.wallmap import WallMap, sighting
from micromouse.robots.capabilities import LEFT_SIDE, RIGHT_SIDE, Capabilities
from micromouse.routes.curves import Curves
from micromouse.routes.moves import TIGHT_TURN
from micromouse.run import Run
from micromouse.settings import Settings
from micromouse_sim.scenario import Scenario

IDLE_MS = 10


class GridClock(Clock):
    def __init__(self) -> None:
        self.elapsed_ms = 0

    def now_ms(self) -> int:
        return self.elapsed_ms

    def idle(self) -> None:
        self.elapsed_ms += IDLE_MS

    def advance(self, seconds: float) -> None:
        self.elapsed_ms += round(seconds * 1000)


def _rest_to_rest_s(distance: float, speed: float, acceleration: float) -> float:
    peak = min(speed, math.sqrt(distance * acceleration))
    return distance / peak + peak / acceleration


class GridChassis(Chassis):
    """It sees and turns as the robot's `Capabilities` say. Times are estimates from its speeds.

    With misreads it stands to turn, as any robot would have to, to take a second look.
    """

    def __init__(self, scenario: Scenario, clock: GridClock) -> None:
        self._maze = scenario.maze
        self._course = scenario.settings.course
        self._profile = scenario.settings.profile
        self._capabilities = Capabilities(self._profile, self._course)
        self.rolls = self._capabilities.rolls and not scenario.misread
        self._curves = Curves(self._course.pitch_mm, self._profile["body"]["track_mm"] / 2)
        self._misread = scenario.misread
        self._random = random.Random(scenario.seed)
        self._clock = clock
        self.cell = self._course.start
        self.heading = self._course.heading
        self._view = 0
        self._is_moving = False

    def begin(self, walls: WallMap) -> int:
        self.cell, self.heading, self.turns = self._course.start, self._course.heading, 0
        self._is_moving = False
        return self._read_walls()

    def face(self, direction: int) -> int:
        quarters = self._turn(direction)
        if not quarters:
            return self._view
        search = self._profile["search"]
        self._is_moving = False
        self._clock.advance(
            _rest_to_rest_s(90 * quarters, search["spin_deg_s"], search["spin_acceleration_deg_s2"])
        )
        return self._read_walls()

    def step(self, direction: int) -> int:
        search = self._profile["search"]
        if self._takes_a_curve(direction):
            self._turn(direction)
            length_mm = sum(piece[0] for piece in self._curves.pieces(TIGHT_TURN))
        else:
            self.face(direction)
            length_mm = self._course.pitch_mm
        speed = search["speed_mm_s"]
        starting_and_stopping_s = 0 if self._is_moving else speed / search["acceleration_mm_s2"]
        self._clock.advance(length_mm / speed + starting_and_stopping_s)
        self._is_moving = False  # if it bumps
        self._move()
        self._is_moving = self._capabilities.is_closed_loop
        return self._read_walls()

    def stop(self) -> None:
        self._is_moving = False

    def park(self) -> None:
        self.face(self._course.heading)

    def drive(self, route: Record, speed: str, diagonals: bool) -> None:
        from micromouse.routes.timing import route_seconds

        for cell in list(route)[1:]:
            self._turn(self._course.direction(self.cell, cell))
            self._move()
        self._clock.advance(route_seconds(route, self._profile, speed, diagonals))

    def release(self) -> None:
        self.stop()

    def _takes_a_curve(self, direction: int) -> bool:
        return self.rolls and self._is_moving and abs(quarter_turns(self.heading, direction)) == 1

    def _turn(self, direction: int) -> int:
        quarters = abs(quarter_turns(self.heading, direction))
        self.turns += quarters
        self.heading = direction
        return quarters

    def _move(self) -> None:
        beyond = self._course.neighbour(self.cell, self.heading)
        if beyond < 0 or self._maze.blocked(self.cell) & self.heading:
            raise Bump(f"there is a wall {NAMES[self.heading]} of {self._course.place(self.cell)}")
        self.cell = beyond

    def _read_walls(self) -> int:
        sides = self._capabilities.sides
        seen = self.heading
        seen |= left_of(self.heading) if LEFT_SIDE in sides else 0
        seen |= right_of(self.heading) if RIGHT_SIDE in sides else 0
        walls = self._maze.blocked(self.cell)
        if self._misread:
            for direction in DIRECTIONS:
                if seen & direction and self._random.random() < self._misread:
                    walls ^= direction
        self._view = sighting(seen, walls)
        return self._view


class GridWorld:
    """On the grid, saving takes no time and `begin` finds the robot in the start cell."""

    def __init__(self, scenario: Scenario) -> None:
        clock = GridClock()
        self.clock: Clock = clock
        self.chassis: Chassis = GridChassis(scenario, clock)

    def prepare(self, settings: Settings) -> Settings:
        return settings

    def put_in_start(self) -> None:
        pass

    def enter_phase(self, phase: str) -> None:
        pass

    def write_flash(self) -> None:
        pass

    def finish(self, run: Run) -> None:
        pass
