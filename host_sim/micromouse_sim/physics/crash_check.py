"""Ends a simulation at a crash, or when the chassis is not in the cell that it believes."""

from collections.abc import Callable
from typing import Any

from micromouse.chassis import Chassis
from micromouse.maze.record import Record
from micromouse.maze.wallmap import WallMap
from micromouse_sim.physics.plant import Plant
from micromouse_sim.scenario import SimulationEnded


class CheckedChassis(Chassis):
    """It passes every call on. A robot that slides along walls can get lost without a crash."""

    def __init__(
        self, chassis: Chassis, plant: Plant, on_begun: Callable[[], None] = lambda: None
    ) -> None:
        self._chassis, self._plant, self._on_begun = chassis, plant, on_begun
        self._believed = plant.course.start

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("_") or name in ("begin", "step", "drive"):
            return super().__getattribute__(name)
        return getattr(self._chassis, name)

    def begin(self, walls: WallMap) -> int:
        self._believed = self._plant.course.start
        sighting = self._chassis.begin(walls)
        self._on_begun()
        return sighting

    def step(self, direction: int) -> int:
        sighting = self._chassis.step(direction)
        previous = self._believed
        self._believed += self._plant.course.offsets[direction]
        # With encoders, a step may return while the robot still rolls towards the cell's edge.
        is_on_its_way = "encoders" in self._plant.build and self._plant.cell == previous
        if self._plant.slides and not is_on_its_way:
            self._check()
        return sighting

    def drive(self, route: Record, speed: str, diagonals: bool) -> dict[str, float] | None:
        figures = self._chassis.drive(route, speed, diagonals)
        plant, self._believed = self._plant, route[len(route) - 1]
        if {self._believed, plant.cell} <= set(plant.course.goals):  # it may brake in the next one
            self._believed = plant.cell
        self._check()
        return figures

    def _check(self) -> None:
        plant = self._plant
        if not plant.crash and plant.cell != self._believed:
            plant.record_crash(
                f"believed that it was in {plant.course.place(self._believed)}, but stood"
            )
        if plant.crash:
            raise SimulationEnded(plant.crash)
