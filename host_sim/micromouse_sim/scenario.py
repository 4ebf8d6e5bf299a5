"""Everything that decides one simulated run, and the world in which it takes place."""

from dataclasses import dataclass, field
from typing import Protocol

from micromouse.chassis import Chassis
from micromouse.clock import Clock
from micromouse.run import Run
from micromouse.settings import SAFE, Settings
from micromouse_sim.effects import Effects
from micromouse_sim.mazes.maze import Maze


@dataclass(frozen=True)
class Scenario:
    maze: Maze
    settings: Settings
    speed: str = SAFE
    physics: bool = False
    seed: int = 0
    misread: float = 0.0
    calibrate: bool = False  # a freshly built robot, which calibrates itself first
    effects: Effects = field(default_factory=dict)


class SimulationEnded(BaseException):
    """The world ends a mission from outside. The firmware neither knows nor catches this."""


class World(Protocol):
    """What a mission runs in: the grid, or physics."""

    @property
    def chassis(self) -> Chassis: ...

    @property
    def clock(self) -> Clock: ...

    def prepare(self, settings: Settings) -> Settings:
        """Do what comes before the mission, and give its settings. It may raise `Refused`."""

    def put_in_start(self) -> None:
        """Carry the robot to the start cell, as a hand would."""

    def enter_phase(self, phase: str) -> None:
        """The mission goes over to `explore`, `rest` or `run`."""

    def write_flash(self) -> None:
        """The mission saves its run, which stops the processor for a while."""

    def finish(self, run: Run) -> None:
        """Add to the run what only the world knows, such as where a crash really was."""
