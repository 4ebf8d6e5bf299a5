"""Holds the cell that a chassis believes it is in against the one that it is in."""

from collections.abc import Callable
from typing import Any

from micromouse.chassis import Chassis
from micromouse.maze.record import Record
from micromouse.maze.wallmap import WallMap
from micromouse_sim.physics.rig import Rig
from micromouse_sim.scenario import SimulationEnded


class RefereedChassis(Chassis):
    """It passes every call on. A robot that slides along walls can get lost without a crash."""

    def __init__(
        self, chassis: Chassis, rig: Rig, on_begun: Callable[[], None] = lambda: None
    ) -> None:
        self._chassis, self._rig, self._on_begun = chassis, rig, on_begun
        self._believed = rig.course.start

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("_") or name in ("begin", "step", "drive"):
            return super().__getattribute__(name)
        return getattr(self._chassis, name)

    def begin(self, walls: WallMap) -> int:
        self._believed = self._rig.course.start
        sighting = self._chassis.begin(walls)
        self._on_begun()
        return sighting

    def step(self, direction: int) -> int:
        sighting = self._chassis.step(direction)
        self._believed += self._rig.course.offsets[direction]
        if self._rig.slides:  # any other may return just short of the cell's edge
            self._check()
        return sighting

    def drive(self, route: Record, speed: str, diagonals: bool) -> None:
        self._chassis.drive(route, speed, diagonals)
        self._believed = route[len(route) - 1]
        self._check()

    def _check(self) -> None:
        rig = self._rig
        if not rig.crash and rig.cell != self._believed:
            rig.call_crash(f"took itself to be in {rig.course.place(self._believed)}, and stood")
        if rig.crash:
            raise SimulationEnded(rig.crash)
