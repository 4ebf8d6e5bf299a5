"""Runs on the Pico that tick.py emulates: drive through some cells, and time every tick.

That Pico has neither wheels nor walls. Between ticks, and outside the timing, this turns the
encoders as far as was asked and fills in the readings of a corridor.
"""
# mypy: ignore-errors

import json
from array import array
from time import ticks_diff, ticks_us

from micromouse.app import hardware
from micromouse.control.wheel_controller import mm_per_count
from micromouse.localisation import encoder_odometry, wall_edges  # noqa: F401 (see below)
from micromouse.maze.course import Course
from micromouse.maze.directions import RIGHT, UP
from micromouse.maze.wallmap import WallMap
from micromouse.navigation import closed_loop_drive, pilot, wheeled_chassis  # noqa: F401
from micromouse.ports.board_clock import BoardClock
from micromouse.storage.log import Log

# The chassis is imported above, because everything is slow to emulate once PIO runs.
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
        while not (self.loop.sample.is_ready or self.loop.fault):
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
        loop = self.loop
        self.left_um += loop.speed_profile.left_um + loop.left.error_um // 4
        self.right_um += loop.speed_profile.right_um + loop.right.error_um // 4
        loop.encoders.left_count -= self.left_um // self.count_um
        loop.encoders.right_count -= self.right_um // self.count_um
        self.left_um %= self.count_um
        self.right_um %= self.count_um
        if loop.sample.is_ready:
            readings = loop.sample.values
            readings[0], readings[1], readings[2] = CORRIDOR
            if self.count < FIRST_SAMPLE_TICKS:  # or it would turn to try its front sensor
                readings[1] = CORRIDOR[0]
        self.interrupted_us += ticks_diff(ticks_us(), began_us)


def main() -> None:
    with open("profile.json") as file:
        profile = json.load(file)
    clock = Stopwatch(round(mm_per_count(profile, 0) * 1000))
    robot = hardware.build(profile, Course(), clock)
    chassis = robot.chassis
    clock.loop = robot.loop
    Log(profile, robot.loop)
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
