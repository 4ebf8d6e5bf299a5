"""Run the firmware's mission in a simulated world."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from micromouse import strategies
from micromouse.errors import SOLVED, Refused
from micromouse.maze.course import Course
from micromouse.mission import Mission, ends_at_home
from micromouse.run import Run
from micromouse.settings import Settings
from micromouse.strategies.user_file import UserStrategy
from micromouse_sim.effects import Effects, check_effects
from micromouse_sim.errors import InputError
from micromouse_sim.files import read_text
from micromouse_sim.grid import GridWorld
from micromouse_sim.laptop_guard import LaptopGuard, load_strategy
from micromouse_sim.packages import require_physics
from micromouse_sim.profiles import check_fit, read_profile
from micromouse_sim.scenario import Scenario, SimulationEnded, World

PHASES = ("explore", "rest", "run")
MOST_STRATEGY_BYTES = 1_000_000


def read_settings(
    course: Course,
    robot: str = "gemini",
    strategy: str | None = None,
    route: str | None = None,
    function: Callable[[Any], None] | None = None,
) -> Settings:
    """Settings with a checked profile and a loaded strategy. `function` replaces `strategy`."""
    if function:
        strategy = f"{getattr(function, '__name__', 'function')}()"
    try:
        settings = Settings(read_profile(robot), course, strategy, route)
    except ValueError as error:
        raise InputError(str(error)) from error
    if function:
        settings.user = UserStrategy(_file_of(function), function)
    elif settings.strategy not in strategies.BUILT_IN:
        settings.user = _read_strategy(settings.strategy)
    return settings


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Meanwhile, a user's strategy draws the same numbers from `random` for the same seed."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def _file_of(function: Callable[[Any], None]) -> str:
    """Where its code is, be it a function, a `functools.partial` or an object that is called."""
    inner = getattr(function, "func", function)
    code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
    return code.co_filename if code else "function"


def _read_strategy(path: str) -> UserStrategy:
    if not Path(path).exists():
        raise InputError(
            f"there is no strategy '{path}'."
            f" Give {', '.join(strategies.BUILT_IN)} or the path of a .py file."
        )
    source = read_text(Path(path), MOST_STRATEGY_BYTES).removeprefix("\ufeff")
    try:
        return load_strategy(path, source)
    except Refused as refusal:
        raise InputError(str(refusal)) from refusal


def check_speed(settings: Settings, speed: str) -> None:
    levels = settings.profile["speeds"]
    if speed not in levels:
        name = settings.profile["name"]
        raise InputError(f"the robot {name} has no speed '{speed}'. It has {', '.join(levels)}.")


def simulate(
    scenario: Scenario, world: World | None = None, listen: Callable[[str, str], None] | None = None
) -> Run:
    """Explore and, if that is solved, drive the second run. `listen` hears the mission's events."""
    check_speed(scenario.settings, scenario.speed)
    world = world or _build_world(scenario)
    try:
        settings = world.prepare(scenario.settings)
    except (Refused, SimulationEnded) as refusal:
        run = _run_that_never_began(scenario.settings, f"calibration was refused: {refusal}")
        world.finish(run)
        return run

    def report(event: str, text: str) -> None:
        if guard:
            guard.hear(event, text)
        if listen:
            listen(event, text)
        if event in PHASES:
            world.enter_phase(event)

    saved: list[Run] = []  # a mission saves on every way out

    def save(run: Run) -> None:
        saved[:] = [run]
        world.write_flash()

    mission = Mission(settings, world.chassis, world.clock, save, report)
    guard = LaptopGuard(world.chassis, settings.user, listen) if settings.user else None
    mission.guard = guard
    with suppress(SimulationEnded):
        run = mission.explore(speed=scenario.speed)
        if guard:
            guard.add_to(run, mission.error)
        if run.outcome == SOLVED:
            mission.rest(run)
            if not ends_at_home(run):
                world.put_in_start()
            mission.second_run(run, scenario.speed)
    world.finish(saved[0])
    return saved[0]


def check_conditions(physics: bool, misread: float, calibrate: bool, effects: Effects) -> None:
    """Refuse flags that do not go together."""
    if not 0 <= misread <= 1:
        raise InputError(f"--misread is a chance, from 0 to 1, not {misread}.")
    if physics and misread:
        raise InputError(
            "--misread is for the grid: with --physics the sensors make errors by themselves."
            " Leave out one of the two."
        )
    check_effects(effects)
    if (calibrate or effects) and not physics:
        flag = "--calibrate" if calibrate else "--effect"
        raise InputError(f"{flag} is for a robot on wheels. Add --physics.")


def _run_that_never_began(settings: Settings, message: str) -> Run:
    run = Run(settings.course, 1)
    run.strategy, run.route_kind = strategies.name_of(settings.strategy), settings.route
    run.robot, run.message = settings.profile["name"], message
    run.record.append(settings.course.start)
    return run


def _build_world(scenario: Scenario) -> World:
    check_conditions(scenario.physics, scenario.misread, scenario.calibrate, scenario.effects)
    if not scenario.physics:
        return GridWorld(scenario)
    check_fit(scenario.settings.profile, scenario.settings.course)
    require_physics()
    from micromouse_sim.physics.world import PhysicsWorld  # Numba is slow to import

    return PhysicsWorld(scenario)
