"""Runs on the Pico that tick.py emulates: drive through some cells, and time every tick.

That Pico has neither wheels nor walls. Between ticks, and outside the timing, this turns the
encoders as far as was asked and fills in the readings of a corridor.
"""
# mypy: ignore-errors

import json
from array import array
from time import ticks_diff, ticks_us

from micromouse.drivers.board_clock import BoardClock
from micromouse.motion import pilot, rolling  # noqa: F401 (slow to emulate once PIO runs)
from micromouse.motion.servo import LEFT, mm_per_count

from micromouse.app import hardware
from micromouse.maze.course import Course
from micromouse.maze.directions import RIGHT, UP
from micromouse.maze.wallmap import WallMap
from micromouse.storage.log import TickLog

STEPS = (UP, RIGHT)
CORRIDOR = (4000, 700, 4000)
FIRST_SAMPLE_TICKS = 15


class Stopwatch(BoardClock):
    def __init__(self, count_um: int) -> None:
        super().__init__()
        self.ticks = array("H", bytes(8000))
        self.count = self.charged_us = self.interrupted_us = self.idle_us = 0
        self.count_um, self.left_um, self.right_um = count_um, 0, 0

    def charge(self, work_us: int) -> None:
        self.charged_us += work_us

    def idle(self) -> None:
        began_us, interrupted_us = ticks_us(), self.interrupted_us
        while not (self.wheels.sample.is_ready or self.wheels.fault):
            super().idle()
        self.idle_us += ticks_diff(ticks_us(), began_us) - self.interrupted_us + interrupted_us

    def start_ticks(self, tick: object, hz: int) -> None:
        self.tick = tick
        super().start_ticks(self.timed_tick, hz)

    def timed_tick(self, timer: object) -> None:
        """A hard timer locks the heap: a tick that allocated would end in a MemoryError."""
        began_us = ticks_us()
        self.tick(timer)
        self.ticks[self.count] = ticks_diff(ticks_us(), began_us)
        self.count += 1
        wheels = self.wheels
        self.left_um += wheels.ramp.left + wheels.left.error // 4
        self.right_um += wheels.ramp.right + wheels.right.error // 4
        wheels.encoders.left_count -= self.left_um // self.count_um
        wheels.encoders.right_count -= self.right_um // self.count_um
        self.left_um %= self.count_um
        self.right_um %= self.count_um
        if wheels.sample.is_ready:
            readings = wheels.sample.readings
            readings[0], readings[1], readings[2] = CORRIDOR
            if self.count < FIRST_SAMPLE_TICKS:  # or it would turn to try its front sensor
                readings[1] = CORRIDOR[0]
        self.interrupted_us += ticks_diff(ticks_us(), began_us)


def main() -> None:
    with open("profile.json") as file:
        profile = json.load(file)
    clock = Stopwatch(round(mm_per_count(profile, LEFT) * 1000))
    robot = hardware.build(profile, Course(), clock)
    chassis = robot.chassis
    clock.wheels = chassis.pilot.wheels
    TickLog(clock.wheels, profile)
    try:
        chassis.begin(WallMap(Course()))
        began_us = ticks_us()
        clock.charged_us = clock.interrupted_us = clock.idle_us = 0
        for direction in STEPS:
            chassis.step(direction)
        chassis.stop()
        elapsed_us = ticks_diff(ticks_us(), began_us)
    finally:
        robot.release()
    ticks = clock.ticks[: clock.count]
    figures = {
        "ticks": len(ticks),
        "mean_us": sum(ticks) // len(ticks),
        "longest_us": max(ticks),
        "elapsed_us": elapsed_us,
        "main_us": elapsed_us - clock.idle_us - clock.interrupted_us,
        "charged_us": clock.charged_us,
    }
    print(json.dumps(figures))


main()
