"""The half of pico.py that runs under MicroPython. It prints one JSON line for each measurement."""

import gc
import json
from array import array
from time import ticks_diff, ticks_us

from micromouse.chassis import Chassis
from micromouse.clock import Clock
from micromouse.maze.belief import OPTIMISTIC, MazeBelief
from micromouse.maze.course import Course
from micromouse.maze.directions import left_of, right_of
from micromouse.maze.flood import Flood
from micromouse.maze.wallmap import WallMap, sighting
from micromouse.mission import Mission
from micromouse.navigation.garbage import Collector
from micromouse.routes.choice import choose_route
from micromouse.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FLOODS = 10
MOST_DECISIONS = 2000


class StillClock(Clock):
    def now_ms(self) -> int:
        return 0


class Stopwatch(Chassis):
    """Times the firmware from each arrival at a cell until it asks for the next step."""

    rolls = True

    def __init__(self, course: Course, walls: bytes) -> None:
        self.decisions_us = array("I", range(MOST_DECISIONS))
        self.count = 0
        self.collector = Collector(StillClock())
        self._course = course
        self._walls = walls
        self._cell = course.start
        self._arrived_us = 0
        self._is_rolling = False

    def begin(self, walls: WallMap) -> int:
        self.collector.take_over()
        return self.face(self._course.heading)

    def face(self, direction: int) -> int:
        self._is_rolling = False
        return sighting(
            direction | left_of(direction) | right_of(direction), self._walls[self._cell]
        )

    def step(self, direction: int) -> int:
        if self._is_rolling:
            self.decisions_us[self.count] = ticks_diff(ticks_us(), self._arrived_us)
            self.count += 1
        self.collector.count_update(False)  # as on wheels: while it rolls, not while it decides
        self._cell += self._course.offsets[direction]
        self.heading = direction
        seen = self.face(direction)
        self._is_rolling = True
        self._arrived_us = ticks_us()
        return seen

    def stop(self) -> None:
        self._is_rolling = False

    park = release = stop


def measure(
    plain_flood: "Any", profile: "dict[str, Any]", fields: "dict[str, Any]", walls: bytes
) -> None:
    course = Course.from_dict(fields)
    chassis = Stopwatch(course, walls)
    run = Mission(Settings(profile, course), chassis, StillClock(), lambda run: None).explore()
    chassis.collector.hand_back()
    gc.collect()

    began_us = ticks_us()
    belief = MazeBelief(run.walls)
    choose_route(run, belief, Settings(profile, course, None, "fastest"), "fast", StillClock())
    planning_us = ticks_diff(ticks_us(), began_us)

    flood = Flood(belief, OPTIMISTIC)
    began_us = ticks_us()
    for _ in range(FLOODS):
        flood.spread(course.goals)
    viper_us = ticks_diff(ticks_us(), began_us) / FLOODS
    distances = list(flood.distance)
    began_us = ticks_us()
    for _ in range(2):
        plain_flood(flood.distance, flood.order, flood.sources, flood)
    plain_us = ticks_diff(ticks_us(), began_us) / 2
    assert run.outcome == "solved" and distances == list(flood.distance)
    print(
        json.dumps([list(chassis.decisions_us[: chassis.count]), planning_us, viper_us, plain_us])
    )
