"""For benchmarks and tests: a robot in the physics, switched on afresh for each job."""

import copy
import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from micromouse.errors import SOLVED, Refused, RunEnded
from micromouse.mission import Mission, ends_at_home
from micromouse.robots.capabilities import sensor_names
from micromouse.sensing.models import build_models
from micromouse.sensing.reflective_model import ReflectiveModel
from micromouse.settings import Settings
from micromouse.storage.saved import overlay
from micromouse_sim.effects import Effects
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.physics.core.light import perpendicular_reading, specular_share
from micromouse_sim.physics.core.state import Record
from micromouse_sim.physics.crash_check import CheckedChassis
from micromouse_sim.physics.pico.registers import PINS
from micromouse_sim.physics.tolerances import UNCALIBRATED, Tolerances
from micromouse_sim.physics.world import PhysicsWorld
from micromouse_sim.profiles import Profile
from micromouse_sim.scenario import Scenario, SimulationEnded
from micromouse_sim.simulate import read_settings

# isort: split
# These need the stand-ins for `machine`, which the physics has installed.
from micromouse.app import hardware
from micromouse.calibration.prompts import Prompts, unattended
from micromouse.calibration.steps import calibrate
from micromouse.selftest.checks import selftest

NOBODY = unattended()
_COMPARED_RANGES = 0.7, 1.0, 1.5  # as shares of a sensor's nominal range


class FreshRobot:
    def __init__(
        self,
        maze: Maze,
        robot: str | Profile = "gemini",
        seed: int = 0,
        tolerances: Tolerances = UNCALIBRATED,
        faults: Iterable[str] = (),
        pitch_mm: int = 180,
        effects: Effects | None = None,
    ) -> None:
        self.course = maze.course()
        self.course.pitch_mm = pitch_mm
        if isinstance(robot, str):
            self.settings = read_settings(self.course, robot)
        else:
            self.settings = Settings(copy.deepcopy(robot), self.course)
        scenario = Scenario(maze, self.settings, physics=True, seed=seed, effects=effects or {})
        self.world = PhysicsWorld(scenario, tolerances=tolerances, faults=faults)
        self.plant = self.world.plant
        self.profile = self.settings.profile  # with the calibration, once there is one

    def switch_on(self) -> Any:
        clock: Any = self.world.clock
        return hardware.build(self.profile, self.course, clock)

    def selftest(self, prompts: Prompts = NOBODY) -> list[tuple[str, str, str]]:
        return selftest(self.switch_on(), self.profile, self.course, prompts)

    def calibrate(self, prompts: Prompts | None = None, sensors_only: bool = False) -> str:
        """Gives what went wrong, if anything did. By default the corridor is measured truly."""
        arguments = self.switch_on(), copy.deepcopy(self.profile), self.course
        try:
            values = calibrate(*arguments, prompts or self.world.builder(), sensors_only)
        except (Refused, RunEnded) as error:
            return str(error)
        overlay(self.profile, values, add_tables=False)
        return self.plant.crash

    def drive(self) -> str:
        """Explore and drive the second run, as `sim` does. Gives what went wrong."""
        world = self.world
        world.put_in_start()
        chassis = CheckedChassis(self.switch_on().chassis, self.plant)
        mission = Mission(self.settings, chassis, world.clock, lambda run: world.write_flash())
        run = mission.explore()
        if run.outcome == SOLVED:
            mission.rest(run)
            if not ends_at_home(run):
                world.put_in_start()
            with suppress(SimulationEnded):  # it stands in another cell than it believes
                mission.second_run(run)
        return self.plant.crash or (
            "" if run.outcome == SOLVED else f"{run.outcome}: {run.message}"
        )

    def high_pins(self) -> list[int]:
        return [pin for pin in range(PINS) if self.plant.outputs[pin]]

    def errors(self) -> dict[str, float]:
        """By what share the profile is wrong about the true robot."""
        state, body, motors = self.plant.state, self.profile["body"], self.profile["motors"]
        wheels = state.wheels
        counts = self.profile["encoders"]["counts_per_turn"]
        left_mm, right_mm = counts / math.pi / abs(wheels["counts_per_mm"])
        left_gain, right_gain = wheels["gain"] * state.supply_volts
        full_mm_s = motors["speed_mm_s_per_volt"] * motors["supply_volts"]
        friction = (wheels["friction_volts"].mean() + state.bridge_volts) / state.supply_volts
        errors = {
            "diameter": 2 * body["wheel_diameter_mm"] / (left_mm + right_mm) - 1,
            "wheel difference": body["wheel_difference"] - _difference(left_mm, right_mm),
            "track": body["track_mm"] / state.track - 1,
            "motor gain": 2 * full_mm_s / (left_gain + right_gain) - 1,
            "motor difference": motors["speed_difference"] - _difference(left_gain, right_gain),
            "friction": motors["friction_volts"] / motors["supply_volts"] / friction - 1,
            "time constant": motors["time_constant_s"] / wheels["time_constant"].mean() - 1,
        }
        return {name: float(error) for name, error in errors.items()}

    def sensor_errors(self) -> dict[str, float]:
        """Likewise for each reflective sensor. Its aim is in degrees, and its falloff an exponent.

        Stray light is a share of the reading of a wall from the middle of a corridor.
        """
        errors: dict[str, float] = {}
        names = sensor_names(self.profile)
        for name, model in zip(names, build_models(self.profile, self.course), strict=True):
            if not isinstance(model, ReflectiveModel):
                continue
            table = self.profile["sensors"][name]
            sensors = self.plant.state.sensors[: self.plant.state.sensor_count]
            (sensor,) = (each for each in sensors if each.input_pin == table["adc_pin"])
            near, usual, far = (
                math.log(
                    model.reading_at(mm, model.usual_incidence_cos)
                    / _true_light(sensor, self.plant.state.specular, mm, model.usual_incidence_cos)
                )
                for mm in (model.nominal_mm * share for share in _COMPARED_RANGES)
            )
            errors |= {
                f"{name} aim": math.degrees(model.angle - sensor.angle),
                f"{name} gain": math.exp(usual) - 1,
                f"{name} falloff": (near - far)
                / math.log(_COMPARED_RANGES[2] / _COMPARED_RANGES[0]),
                f"{name} stray": (model.stray_reading - sensor.stray) / model.nominal_reading,
            }
            if sum(each.emitter_pin == sensor.emitter_pin for each in sensors) > 1:
                errors[f"{name} crosstalk"] = model.crosstalk - sensor.crosstalk
        return {name: float(error) for name, error in errors.items()}


def _true_light(sensor: Record, specular: float, range_mm: float, incidence_cos: float) -> float:
    """From a flat wall of the usual brightness."""
    light = 0.0
    for weight, ahead, left in sensor.rays:
        ray_cos = math.cos(math.atan2(left, ahead) - sensor.angle + math.acos(incidence_cos))
        matt = ray_cos * perpendicular_reading(sensor, range_mm * incidence_cos / ray_cos)
        light += weight * matt * (1 + specular * specular_share(ray_cos))
    return float(sensor.gain * light)


def _difference(left: float, right: float) -> float:
    return 2 * (right - left) / (left + right)
