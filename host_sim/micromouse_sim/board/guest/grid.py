"""Takes the place of `micromouse.app.hardware` on the grid. Every part is a proxy."""

import sys

from . import chip, heap, quiet_clock, wire
from .frames import HARDWARE_MODULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.maze.course import Course
    from micromouse.maze.record import Record
    from micromouse.maze.wallmap import WallMap

BUTTONS = {"left": 1, "right": 2}


def install(settings: "dict[str, Any]") -> None:
    chip.Timer = Timer  # type: ignore[attr-defined]
    for name in ("ADC", "PWM", "disable_irq", "enable_irq"):  # the port imports them, unused here
        setattr(chip, name, None)
    sys.modules["machine"] = sys.modules["rp2"] = chip
    for name in HARDWARE_MODULES:
        sys.modules[name] = sys.modules[__name__]


def start() -> None:
    """The flash memory is mounted, and boot.py is next."""
    heap.hand_over()


def finish() -> None:
    """main.py has ended."""


def sleep_ms(duration_ms: int) -> None:
    """Time passes without the firmware waiting for it."""
    clock = Clock.newest or Clock()
    end_ms = clock.now_ms() + duration_ms
    while clock.now_ms() < end_ms:
        clock.call("idle")


class Timer:
    """A soft timer. On the grid it fires only in a busy loop: elsewhere the mouse is called."""

    def __init__(self, number: int, *, freq: int, callback: "Callable[[Timer], None]") -> None:
        self._callback = callback
        quiet_clock.watch(self._fire)

    def deinit(self) -> None:
        quiet_clock.unwatch()

    def _fire(self) -> None:
        sleep_ms(quiet_clock.STEP_US // 1000)
        self._callback(self)


class Clock:
    counts = False
    on_wait: "Callable[[], None] | None" = None
    newest: "Clock | None" = None

    def __init__(self) -> None:
        Clock.newest = self
        self._now_ms = 0
        self.touched = ""  # what the user's hand is on

    def call(self, *name_and_arguments: "Any") -> "Any":
        self._now_ms, self.touched, result = wire.call(*name_and_arguments)
        return result

    def now_ms(self) -> int:
        return self._now_ms

    def idle(self) -> None:
        self.call("idle")
        self.charge(0)

    def charge(self, work_us: int) -> None:
        if self.on_wait:
            self.on_wait()

    def sleep_ms(self, duration_ms: int) -> None:
        end_ms = self._now_ms + duration_ms
        while self._now_ms < end_ms:
            self.idle()


class Chassis:
    hurries = glances = False

    def __init__(self, clock: Clock, course: "Course", rolls: bool) -> None:
        self._clock = clock
        self.rolls = rolls
        self.heading = course.heading
        self.turns = 0

    def begin(self, walls: "WallMap") -> int:
        return self._move("begin")

    def do_on_the_move(self, job: "Any") -> None:
        job()

    def face(self, direction: int) -> int:
        return self._move("face", direction)

    def step(self, direction: int) -> int:
        return self._move("step", direction)

    def stop(self) -> None:
        self._move("stop")

    def park(self) -> None:
        self._move("park")

    def drive(self, route: "Record", speed: str, diagonals: bool) -> None:
        digits = bytearray()
        for step in range(1, len(route)):
            digits.append(ord("0") + route.course.direction(route[step - 1], route[step]))
        self._move("drive", digits.decode(), speed, diagonals)

    def release(self) -> None:
        self._move("release")

    def _move(self, *name_and_arguments: "Any") -> int:
        seen, self.heading, self.turns, mishap, text = self._clock.call(*name_and_arguments)
        if mishap:
            from micromouse.errors import Bump, Crashed, Stopped

            raise {"bump": Bump, "crashed": Crashed, "stopped": Stopped}[mishap](text)
        return int(seen)


class Panel:
    def __init__(self, clock: Clock, profile: "dict[str, Any]") -> None:
        self._clock = clock
        self._fitted = [place for place in BUTTONS if place + "_pin" in profile.get("buttons", ())]
        self.button_count = len(self._fitted)
        self.has_buttons = self.button_count == 2  # what release 1.0 asks

    def buttons(self) -> int:
        return BUTTONS[self._clock.touched] if self._clock.touched in self._fitted else 0

    def light(self, bits: int) -> None:
        self._clock.call("leds", bits)


class Hardware:
    def __init__(self, profile: "dict[str, Any]", course: "Course") -> None:
        self.clock = Clock()
        rolls = self.clock.call("build", profile, course.to_dict())
        self.chassis = Chassis(self.clock, course, rolls)
        self.panel = Panel(self.clock, profile)
        self.motors = self.encoders = self.sensors = self.loop = None  # the grid has no such parts

    def hand_is_near(self) -> bool:
        return self.clock.touched == "sensor"

    def release(self) -> None:
        self.chassis.release()


def build(profile: "dict[str, Any]", course: "Course", clock: None = None) -> Hardware:
    return Hardware(profile, course)
