"""The robot on wheels, with a person who presses its buttons at set times and does no more."""

import math
from typing import Any

from micromouse.maze.directions import opposite
from micromouse_sim.board.body import Setup
from micromouse_sim.board.physics_body import PhysicsBody
from micromouse_sim.effects import Effects
from micromouse_sim.errors import InputError
from micromouse_sim.physics.pico.registers import MOTOR_HZ
from micromouse_sim.physics.plant import Plant
from micromouse_sim.physics.tolerances import CALIBRATED
from micromouse_sim.user_firmware.job import Job

REST_S = 10
REBOOT_US = 250_000  # from a reset to the start of main.py; assumed
_RESTING_MM = 1.0  # no part of a body that rests has moved further
_LOOK_EVERY_S = 0.05


class ScriptedBody(PhysicsBody):
    def __init__(self, setup: Setup, job: Job, seed: int, effects: Effects) -> None:
        super().__init__(setup, seed, CALIBRATED, (), effects, traced=True)
        self._job = job
        self._changes_s = sorted(at_s for press in job.presses for at_s in press[1:])
        self._rests_from_s = max(self._changes_s, default=0.0)
        self._look_at_s = 0.0
        self.has_moved = False
        self.i2c_failure = ""  # why the last transfer failed, if it did
        self.plant.allow_touches(True)
        if job.is_against_wall:
            course = setup.course
            if not setup.maze.blocked(course.start) & opposite(course.heading):
                raise InputError(
                    "--against-wall needs a wall behind the robot in the start cell."
                    " Choose another --start or --heading."
                )
            self.plant.put_against_wall()
        self._resting_pose = self.plant.pose
        self._follow_presses()

    @property
    def plant(self) -> Plant:
        return self._plant

    @property
    def has_motor_pulses(self) -> bool:
        """The program has set a frequency on a motor's pin."""
        return bool(self.plant.outputs[MOTOR_HZ])

    def guest_settings(self) -> dict[str, Any]:
        return super().guest_settings() | {"has_prompt": False}

    def call(self, name: str, *arguments: Any) -> Any:
        if name == "build":
            raise InputError(
                "this is micromouse's own firmware. Run it with --physics, and without --firmware."
            )
        return None if name == "program" else super().call(name, *arguments)

    def wait(self, duration_us: int, outputs: bytes) -> bytes:
        self.show(outputs)
        self._pass(max(duration_us - self._untold_us, 0))
        if self._changes_s and self.seconds >= self._changes_s[0]:
            self._follow_presses()
        return self._tell()

    def transfer(self, data: bytes, count: int) -> bytes:
        answer = super().transfer(data, count)
        self.i2c_failure = "" if answer[0] else self._why_no_answer(*data[:3])
        return answer

    def reboot(self) -> None:
        self.reset(hard=True)
        self.stand(REBOOT_US)
        self._untold_us = 0

    def has_rested(self) -> bool:
        """For REST_S, since it last moved and since the last press."""
        seconds = self.seconds
        if seconds < self._look_at_s:
            return False
        self._look_at_s, pose, before = seconds + _LOOK_EVERY_S, self.plant.pose, self._resting_pose
        turned_mm = math.radians(pose.heading_deg - before.heading_deg) * self.plant.state.reach
        if math.dist(pose[:2], before[:2]) + abs(turned_mm) > _RESTING_MM:
            self._resting_pose, self._rests_from_s = pose, max(self._rests_from_s, seconds)
            self.has_moved = True
        return seconds >= self._rests_from_s + REST_S

    def _follow_presses(self) -> None:
        seconds = self.seconds
        self._changes_s = [at_s for at_s in self._changes_s if at_s > seconds]
        presses = self._job.presses
        self.plant.press(one.button for one in presses if one.begins_s <= seconds < one.ends_s)

    def _why_no_answer(self, sda: int, scl: int, address: int) -> str:
        buses = self.plant.buses
        if buses.failed_by_chance:
            return (
                f"The physics lets one I2C transfer in {round(1 / buses.error_share):,} fail, as"
                " noise does. Try the transfer again, or give --effect i2c_errors=0"
            )
        return (
            f"Nothing answers at I2C address {address:#04x}, with SDA on GPIO {sda} and SCL on"
            f" GPIO {scl}. Compare the program with the profile"
        )
