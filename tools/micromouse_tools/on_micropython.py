"""`sim --micropython`: the files that `flash` would install, run on a virtual board."""

import ast
import io
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from micromouse.run import Run
from micromouse.storage import saved
from micromouse.strategies import name_of
from micromouse_sim.board.body import Body, Setup
from micromouse_sim.board.guest.frames import STACK_LIMIT
from micromouse_sim.board.interpreter import find_micropython
from micromouse_sim.errors import InputError, MicromouseError
from micromouse_sim.laptop_guard import traceback_lines
from micromouse_sim.packages import require_physics
from micromouse_sim.profiles import check_fit
from micromouse_sim.scenario import Scenario
from micromouse_sim.simulate import check_conditions, check_speed
from micromouse_tools.link import image
from micromouse_tools.link.chip import Chip
from micromouse_tools.link.drivers import for_robot

# MicroPython on a laptop has these, and a Pico does not.
LAPTOP_MODULES = ("argparse", "btree", "ffi", "mip", "requests", "socket", "ssl", "termios", "tls")
_CALLS_TO_SAVE = 40  # more stack, in calls, for saving a run from inside a strategy's loop
# What the firmware reports after the Ctrl-C that ends such a loop.
_INTERRUPTED = re.compile(r"\binterrupted\b(?!\.py)(, and the strategy did not end)?")
ADVICE = {
    "ImportError": "A Pico has few modules, and only your one file is copied to it.",
    "maximum recursion": "A Pico's stack is small. Replace the recursion with a loop and a list.",
    "deque(": "MicroPython's deque needs its greatest length, as in deque(items, 256).",
}


def simulate_on_micropython(scenario: Scenario, echo: Callable[[list[str]], None]) -> Run:
    """`echo` is given the lines that the strategy prints."""
    check_speed(scenario.settings, scenario.speed)
    check_conditions(scenario.physics, scenario.misread, scenario.calibrate, scenario.effects)
    micropython = find_micropython()
    from micromouse_sim.user_firmware.mission_runner import MissionRunner  # it needs POSIX

    settings, files = scenario.settings, _files(scenario, micropython)
    with tempfile.TemporaryDirectory() as staged:
        for path, data in files.items():
            Path(staged + path).parent.mkdir(parents=True, exist_ok=True)
            Path(staged + path).write_bytes(data)
        runner = MissionRunner(micropython, _body(scenario), scenario, echo, 0)
        runner.run(Path(staged))
        if runner.never_ended:
            # Saving from inside the loop takes more stack here than on a Pico. The first run
            # cannot have that stack, or it would miss a recursion that is too deep for a Pico.
            runner = MissionRunner(micropython, _body(scenario), scenario, _drop, _CALLS_TO_SAVE)
            runner.run(Path(staged))
    if "does not load" in runner.refusal:
        raise InputError(" ".join([f"{runner.refusal}.", *_advice(runner.refusal)]))
    if not runner.saved_run:
        raise MicromouseError(f"under MicroPython: {runner.ending}")
    run: Run = saved.RUN.read(io.BytesIO(runner.saved_run), saved.parse_run)
    if runner.never_ended:
        run.message = _INTERRUPTED.sub("never ends: it computes without moving", run.message)
    if settings.user:
        lines = traceback_lines(settings.strategy, _frames(settings.strategy, runner.tracebacks))
        run.traceback, run.marks = lines, runner.marks.changes()
        run.warnings = _advice(" ".join([run.message, *lines[-1:]])) + runner.marks.warnings()
    return run


def _drop(lines: list[str]) -> None:
    """The first run has shown these lines already."""


def _files(scenario: Scenario, micropython: Path) -> image.Image:
    from micromouse_sim.board.processor import PICO_FREE_BYTES

    settings, choices = scenario.settings, image.choices(scenario.settings)
    if settings.user:
        path = next(path for path in reversed(choices) if path.endswith(".py"))
        _check_imports(name_of(path), choices[path])
        choices[path] += f"\nexplore = {STACK_LIMIT}(explore)\n".encode()
    probe = [str(micropython), "-c", "import sys; print(sys.implementation._mpy)"]
    mpy = int(subprocess.check_output(probe, stdin=subprocess.DEVNULL))
    pico = Chip("micropython", (), mpy, "rp2", True, PICO_FREE_BYTES)
    pico.check_course(settings, compiled=bool(image.compiler()))
    firmware = image.firmware(pico.architecture, pico.needs_compact(settings))
    return for_robot(firmware, settings.profile) | choices


def _check_imports(name: str, source: bytes) -> None:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [node.module] if isinstance(node, ast.ImportFrom) else []
            for module in modules or [alias.name for alias in node.names]:
                if module in LAPTOP_MODULES:
                    raise InputError(
                        f"{name}, line {node.lineno}: a Pico has no module {module}."
                        " Remove that import."
                    )


def _body(scenario: Scenario) -> Body:
    settings = scenario.settings
    if not scenario.physics:
        from micromouse_sim.board.grid_body import GridBody

        setup = Setup(scenario.maze, settings.course, True, None)
        return GridBody(setup, scenario.seed, scenario.misread)
    check_fit(settings.profile, settings.course)
    require_physics()
    from micromouse_sim.board.physics_body import PhysicsBody
    from micromouse_sim.physics.tolerances import CALIBRATED

    setup = Setup(scenario.maze, settings.course, True, settings.profile)
    return PhysicsBody(setup, scenario.seed, CALIBRATED, (), scenario.effects)


def _frames(strategy: str, tracebacks: list[str]) -> list[str]:
    place = re.compile(rf'File "{re.escape(name_of(strategy))}", line (.*)')
    return next(filter(None, map(place.findall, tracebacks)), [])


def _advice(failure: str) -> list[str]:
    return [advice for sign, advice in ADVICE.items() if sign in failure]
