"""With physics, any program runs. Our own firmware is also watched, as a person would watch it."""

import os
import random
import sys

import pico.current_port as current_port
import pico.machine as machine
import pico.plug_in as plug_in
import pico.rp2 as rp2
import pico.time as chip_time
from pico.board import Board
from pico.chip import Chip
from pico.runtime import HAS_HANDLERS

from . import heap, modules, pins, stdio, wire
from .busy_loop import counter
from .frames import HARDWARE_MODULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# These can also be imported as umachine, utime and so on.
_ALIASED = ("machine", "time", "os", "select", "socket", "ssl", "bluetooth")
# The supervisor is told of longer work, or it would take a robot that computes for an idle one.
_LONG_WORK_US = 50_000


def install(settings: "dict[str, Any]") -> None:
    link, board = pins.Link(), Board(settings["board"])
    pins.start_event_chip(link, board, settings["has_prompt"])
    if board.platform:
        stdio.System.platform = board.platform  # type: ignore[attr-defined]
        stdio.System.implementation = modules.Overlay(sys.implementation, _machine=board.name)  # type: ignore[attr-defined]
    stand_ins: dict[str, Any] = {"machine": machine, "rp2": rp2, "time": chip_time}
    stand_ins.update({name: Module(name, link) for name in HARDWARE_MODULES})
    stand_ins["micromouse.drivers.plug_in"] = plug_in
    stand_ins["micromouse.ports.current"] = current_port
    _add_modules(stand_ins)
    _add_modules(modules.built_in())


def start() -> None:
    """The flash memory is mounted, and boot.py is next."""
    files = os.listdir("/")
    library = os.listdir("/lib") if "lib" in files else []
    own = [name.split(".")[0] for name in files + library]
    _add_modules({name: one for name, one in modules.replaceable().items() if name not in own})
    random.seed(Chip.current.board.seed)
    heap.hand_over()
    if "main.py" in files and "micromouse" not in library:
        heap.widen(True)


def finish() -> None:
    """main.py has ended. The physics is brought up to that moment, and shown the pins."""
    chip = Chip.current
    if chip.runs_any_program:
        counter.hold()
        try:
            chip.show_outputs()
            if chip.has_handlers():
                chip.runtime.hint(HAS_HANDLERS, 0)
        except KeyboardInterrupt:
            pass
        finally:
            counter.release()


def sleep_ms(duration_ms: int) -> None:
    chip_time.sleep_ms(duration_ms)


def _add_modules(stand_ins: "dict[str, Any]") -> None:
    sys.modules.update(stand_ins)
    sys.modules.update({"u" + name: stand_ins[name] for name in _ALIASED if name in stand_ins})


class Module:
    """Has the supervisor build the flashed robot before the firmware looks for its parts."""

    def __init__(self, name: str, link: pins.Link) -> None:
        self._name, self._link = name, link
        self._chip: Any = None

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._real(), name)

    def build(self, profile: "Any", course: "Any", clock: "Any" = None) -> "Any":
        from micromouse.errors import Refused

        if self._name == HARDWARE_MODULES[0]:
            from micromouse.storage import saved
        else:
            from micromouse import saved  # type: ignore[attr-defined, no-redef]

        heap.widen("board.py" in os.listdir("/lib/micromouse"))
        try:
            flashed = saved.load_settings(calibrated=False).profile
        except Refused:
            flashed = profile
        real = self._real()
        wire.call("build", flashed, course.to_dict())
        self._chip.catch_up()
        hardware = real.build(profile, course, clock)
        clock = hardware.clock

        def charge(work_us: int) -> None:
            if work_us > _LONG_WORK_US:
                wire.call("work")
            self._chip.work(work_us)  # planning takes as long as on a Pico
            if getattr(clock, "on_wait", None):
                clock.on_wait()

        clock.charge, clock.charge_native = charge, self._chip.work_natively
        return Watched(hardware)

    def _real(self) -> "Any":
        name = self._name
        if isinstance(sys.modules.get(name), Module):
            self._chip = pins.start_tick_chip(self._link)
            del sys.modules[name]
            real = __import__(name, None, None, ["build"])
            self._real = lambda: real  # type: ignore[method-assign]
            sys.modules[name] = sys.modules[name.rpartition(".")[0]].hardware = self  # type: ignore
        return self._real()


class Watched:
    """Tells the supervisor when a run begins, so that the robot is then in the start cell."""

    def __init__(self, hardware: "Any") -> None:
        self._hardware = hardware
        self._begin: Any = None
        self.clock, self.panel = hardware.clock, hardware.panel

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._hardware, name)

    @property
    def chassis(self) -> "Any":
        chassis = self._hardware.chassis
        if self._begin is None:
            self._begin, chassis.begin = chassis.begin, self._put_in_start_and_begin
        return chassis

    def _put_in_start_and_begin(self, walls: "Any") -> "Any":
        wire.call("begin")
        Chip.current.catch_up()
        return self._begin(walls)
