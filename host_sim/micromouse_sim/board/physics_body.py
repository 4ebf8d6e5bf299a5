"""The robot on wheels: the same physics as in `sim --physics`, behind MicroPython's pins."""

import math
import struct
import sys
from operator import itemgetter
from typing import Any

from micromouse.maze.course import Course
from micromouse_sim.board.body import Body, Setup
from micromouse_sim.board.hand import SENSOR
from micromouse_sim.board.processor import PICO_FREE_BYTES
from micromouse_sim.board.reports import LEFT_ON
from micromouse_sim.effects import Effects
from micromouse_sim.physics.board_facts import chip_facts, wiring_facts
from micromouse_sim.physics.builds import build_of
from micromouse_sim.physics.core.drive import bridge_shares
from micromouse_sim.physics.faults import fault_names
from micromouse_sim.physics.pico.registers import HIGH, PINS
from micromouse_sim.physics.plant import HEADING_DEG, Plant
from micromouse_sim.physics.tolerances import Tolerances
from micromouse_sim.profiles import Profile, check_room, read_profile

KNOCK_DEG = 40
PARKED_DEG = 15  # a robot that has come home and faces out within this is left alone
PLACED_DEG, PLACED_MM = 2, 4.5  # but a person puts it straight before a command or a button
RP2350_MORE_BYTES = 256 * 1024  # of RAM, than an RP2040
PASSED = struct.Struct("<I")


class PhysicsBody(Body):
    """Until a profile is flashed, it is a gemini. Time passes only while the program waits."""

    guest = "wheels"

    def __init__(
        self,
        setup: Setup,
        seed: int,
        tolerances: Tolerances,
        faults: tuple[str, ...],
        effects: Effects,
        traced: bool = False,
    ) -> None:
        super().__init__(setup)
        self._seed, self._tolerances, self._faults = seed, tolerances, faults
        self._effects = effects
        self._profile = setup.profile or read_profile("gemini")
        if setup.profile:
            check_room(setup.profile, setup.course)
        self._earlier_us = 0  # the time that passed in earlier plants
        self._untold_us = 0  # what has passed since the guest last heard the time
        self._just_reset = True
        self._touched: str | None = None
        self._told_crash = ""
        self._told_motors: list[str] = []
        build = build_of(self._profile, effects)
        self._take(Plant(setup.maze, setup.course, build, seed, tolerances, faults, traced))

    @property
    def seconds(self) -> float:
        return (self._earlier_us + self._now_us) / 1e6

    def guest_settings(self) -> dict[str, Any]:
        """Unless its robot is fixed, it must take any profile, so it has the pins of every chip."""
        build = self._plant.build
        board = wiring_facts(build) | (chip_facts(build) if self.setup.profile else {})
        board |= {"seed": self._seed % 2**32, "reset_cause": self.reset_cause}
        is_rp2350 = self.setup.profile and build["chip"].startswith("rp2350")
        free_bytes = PICO_FREE_BYTES + (RP2350_MORE_BYTES if is_rp2350 else 0)
        return {"board": board, "has_prompt": True, "free_bytes": free_bytes}

    def call(self, name: str, *arguments: Any) -> Any:
        self.pace.stir(self.seconds)
        if name == "frozen pins":
            return self._high_pins()
        if name == "shut down":
            self._plant.buses.shut_down(*arguments)
        elif name == "build":
            self._build(*arguments)
            self._plant.allow_touches(False)
            self.runs_users_program = False
        elif name == "program":
            self._plant.allow_touches(True)
            self.runs_users_program, self._told_motors = True, []
            self._bring_home()
        elif name == "begin":
            self._bring_home(PARKED_DEG, math.inf)
            self.note_start()
        return None

    def show(self, outputs: bytes) -> None:
        self._outputs[:] = outputs

    def wait(self, duration_us: int, outputs: bytes) -> bytes:
        self._outputs[:] = outputs
        if self.hand.gestures or self._touched:
            self._follow_hand()
        self._pass(max(duration_us - self._untold_us, 0))
        plant = self._plant
        if self._is_driving():
            self.pace.stir(self.seconds)
            if self.is_knocked():
                plant.put_down(plant.pose._replace(heading_deg=plant.pose.heading_deg + KNOCK_DEG))
        if plant.crash != self._told_crash:
            self._told_crash = plant.crash
            if plant.crash:
                print(f"The robot {plant.crash}.", file=sys.stderr)
        return self._tell()

    def transfer(self, data: bytes, count: int) -> bytes:
        sda, scl, address = data[:3]
        answer = self._plant.buses.transfer(sda, scl, address, data[3:], count)
        return b"\0" if answer is None else b"\1" + answer

    def lift(self) -> None:
        self._plant.lift()
        self._is_lifted = True

    def break_sensor(self, name: str) -> str | None:
        names = self._plant.sensor_names
        alike = [one for one in names if one.lower().split() == name.lower().split()]
        if name not in names and len(alike) != 1:
            return f"error: the robot has no {name} sensor"
        name = name if name in names else alike[0]
        self._plant.break_sensor(name)
        self._faults += (f"dead-{name}-sensor",)  # it stays dead if another robot is flashed
        return None

    def driven_motors(self) -> list[str]:
        state, shares = self._plant.state, bridge_shares.py_func  # type: ignore[attr-defined]
        wheels = zip(("left", "right"), state.wheels.view(type(state.wheels)), strict=True)
        return [side for side, wheel in wheels if shares(state, wheel)[0]]

    def note_prompt(self) -> None:
        told, self._told_motors = self._told_motors, self.driven_motors()
        for side in self._told_motors:
            if side not in told:
                print(f"Warning: {LEFT_ON.format(side)}", file=sys.stderr)

    def stand(self, duration_us: int) -> None:
        """Time passes, with the pins as they are."""
        end_us = self._now_us + duration_us
        while self._now_us < end_us:
            self._pass(end_us - self._now_us)

    def erase_flash(self) -> None:
        self.stand(self._plant.erase_us())
        self.pace.stir(self.seconds)

    def reset(self, hard: bool) -> None:
        """A soft reset freezes each pin where it is: at worst, and so here, a PWM's is high."""
        outputs = self._plant.outputs
        for index, word in enumerate(outputs):
            outputs[index] = HIGH if word and index < PINS and not hard else 0
        if hard:
            self._plant.buses.release_pins()
        self._untold_us, self._just_reset, self.runs_users_program = 0, True, False

    def status(self) -> dict[str, Any]:
        plant = self._plant
        return {
            "cell": plant.course.xy(plant.cell),
            "driving": self._is_driving(),
            "leds": plant.lit_leds(),
            "high_pins": self._high_pins(),
            "pose": [round(value, 1) for value in plant.pose],
            "corridor_mm": round(plant.corridor_mm(), 1),
            "touches": plant.touches,
            "crash": plant.crash,
        }

    def _take(self, plant: Plant) -> None:
        self._plant, self._now_us, self._is_lifted = plant, plant.now_us, False
        self._outputs, self._inputs = plant.outputs.cast("B"), plant.inputs.cast("B")
        motors = plant.build["motors"]
        self._motor_levels = itemgetter(*motors["left_pins"], *motors["right_pins"])

    def _tell(self) -> bytes:
        passed_us, self._untold_us = self._untold_us, 0
        return PASSED.pack(passed_us) + bytes(self._inputs)

    def _is_driving(self) -> bool:
        return any(self._motor_levels(self._plant.outputs))

    def _pass(self, duration_us: int) -> None:
        now_us = self._plant.wait(self._now_us + duration_us)
        self._untold_us += now_us - self._now_us
        self._now_us = now_us

    def _build(self, flashed: Profile, course_fields: dict[str, Any]) -> None:
        profile = self.setup.profile or flashed
        course = self.setup.true_course(Course.from_dict(course_fields))
        if profile != self._profile or course.to_dict() != self._plant.course.to_dict():
            build = build_of(profile, self._effects)
            faults = [name for name in self._faults if name in fault_names(build)]
            self._profile = profile
            self._earlier_us += self._now_us
            self._take(Plant(self.setup.maze, course, build, self._seed, self._tolerances, faults))
        elif self._just_reset:
            self._bring_home()
        self._just_reset = False

    def _follow_hand(self) -> None:
        self.pace.stir(self.seconds)
        touched = self.hand.target(self.seconds)
        if touched != self._touched:
            if touched and not self._is_driving():
                self._bring_home()  # before starting it, a person carries it to the start
            self._touched = touched
            self._plant.press([touched] if touched else [])
            self._plant.hold_hand(touched == SENSOR)

    def _bring_home(self, most_deg: float = PLACED_DEG, most_mm: float = PLACED_MM) -> None:
        plant, course = self._plant, self._plant.course
        askew_deg = abs(math.remainder(plant.pose.heading_deg - HEADING_DEG[course.heading], 360))
        off_mm = math.dist(plant.pose[:2], plant.centre_of(course.start))
        is_placed = plant.cell == course.start and askew_deg <= most_deg and off_mm <= most_mm
        if plant.crash or self._is_lifted or not is_placed:
            plant.put_in_start()
            self._is_lifted = False

    def _high_pins(self) -> list[int]:
        return [pin for pin in range(PINS) if self._plant.outputs[pin]]
