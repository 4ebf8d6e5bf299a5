"""The checks of `doctor`. Each only reads, and returns a finding or raises an error."""

import math
import platform
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any

import micromouse
from micromouse import strategies
from micromouse.errors import SOLVED
from micromouse.settings import Settings
from micromouse.storage import saved
from micromouse_sim.errors import MicromouseError
from micromouse_sim.packages import require_physics
from micromouse_sim.profiles import Profile
from micromouse_tools.link import image, wording
from micromouse_tools.link.board import Board, connect
from micromouse_tools.link.drivers import for_robot
from micromouse_tools.link.files import BLOCKS_PER_FOLDER, digest_of, folders_of
from micromouse_tools.link.pins import check_pins
from micromouse_tools.link.session import LinkError

FLASH_AGAIN = "Run 'micromouse flash' again."
_FILES_PER_FOLDER = 30  # for about so many files, a folder takes its blocks once more


def examine(port: str | None) -> Iterator[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and its finding."""
    yield "laptop", *verdict(check_laptop)
    try:
        with connect(port) as board:
            yield "port", True, board.link.port
            yield from _examine_board(board)
    except MicromouseError as error:
        yield "port", False, str(error)


def verdict(check: Callable[..., str], *arguments: Any) -> tuple[bool, str]:
    try:
        return True, check(*arguments)
    except LinkError:
        raise
    except MicromouseError as error:
        return False, str(error)


def _examine_board(board: Board) -> Iterator[tuple[str, bool, str]]:
    supported, finding = verdict(check_micropython, board)
    yield "MicroPython", supported, finding
    if not supported:
        return
    yield "firmware", *verdict(check_firmware, board)
    configured, finding = verdict(check_profile, board)
    yield "profile", configured, finding
    settings = board.settings() if configured else None
    yield "memory", *verdict(check_memory, board, settings)
    yield "flash", *verdict(check_flash, board, settings)
    yield "saved run", *verdict(check_runs, board, settings)
    yield "calibration", *verdict(check_calibration, board, settings)


def check_laptop() -> str:
    """A package that is not made for every computer may be missing, but not broken."""
    packages, notes = ["mpremote", "pyserial"], []
    if image.compiler():
        packages.insert(1, "mpy-cross")
        try:
            image.compile_file("main.py", image.MAIN, None)
        except (OSError, MicromouseError) as error:
            raise MicromouseError(
                f"mpy-cross does not run: {error}\nRun 'pip install --force-reinstall mpy-cross'."
            ) from None
    else:
        notes.append(wording.NO_COMPILER)
    try:
        require_physics()
    except MicromouseError as error:
        notes.append(f"Note that {error}")
    tools = ", ".join(f"{name} {version(name)}" for name in packages)
    found = f"micromouse {micromouse.__version__}, Python {platform.python_version()}, {tools}"
    return "\n".join([found, *notes])


def check_micropython(board: Board) -> str:
    board.chip.check_supported()
    return wording.chip(board.chip)


def check_firmware(board: Board) -> str:
    board.require_firmware()
    present = board.files.tree(image.PACKAGE_FOLDER)
    compiled = _is_compiled(present)
    profile = _flashed_profile(board)
    if compiled and not image.compiler():
        expected = [image.compiled_path(path) for path in for_robot(image.sources(), profile)]
        wrong = [path for path in expected if path not in present]
        if not wrong and _other_version(board):
            wrong = expected
        finding = f"all {len(expected)} files are there; their hashes need mpy-cross to check"
    else:
        files, form = _nearest_form(board, compiled)
        needed = for_robot(files, profile)
        expected = [path for path in files if path in present or path in needed]
        digests = board.files.digests(expected)
        wrong = [path for path in expected if digests[path] != digest_of(files[path])]
        finding = f"the hashes of {wording.files(len(expected))} match{form}"
    others = [path for path in present if path.endswith((".py", ".mpy")) and path not in expected]
    wrong += [path for path in others if image.compiled_path(path) in expected]  # it hides that one
    if wrong:
        raise MicromouseError(
            f"{_other_version(board)}{wording.files(len(wrong))} missing or not as on this "
            f"laptop, such as {wrong[0]}. {FLASH_AGAIN}"
        )
    if not board.main_is_ours:
        raise MicromouseError(
            f"main.py is missing or not ours, so the buttons start nothing. {FLASH_AGAIN}"
        )
    if others:  # mip removes nothing
        finding += f"; {wording.files(len(others))} left from another release, and not used"
    return f"version {micromouse.__version__}; {finding}"


def _nearest_form(board: Board, compiled: bool) -> tuple[image.Image, str]:
    """The files that the board should have, and a few words on their form."""
    architecture = board.chip.architecture
    if not compiled:
        return image.sources_for(architecture), ", as sources"
    first_file = board.files.read(f"{image.PACKAGE_FOLDER}/__init__.mpy") or b""
    is_compact = image.COMPACT_NAME.encode() in first_file
    return image.firmware(architecture, is_compact), ", in the compact form" * is_compact


def _flashed_profile(board: Board) -> Profile | None:
    try:
        return board.settings().profile
    except LinkError:
        raise
    except MicromouseError:
        return None  # the check of the profile says why


def _is_compiled(present: dict[str, int]) -> bool:
    """MicroPython prefers a .py, so after `mip install` the .mpy files of a flash do not count."""
    return f"{image.PACKAGE_FOLDER}/board.py" not in present and any(
        path.endswith(".mpy") for path in present
    )


def check_profile(board: Board) -> str:
    settings = board.settings()
    check_pins(board, settings.profile)
    sensors = settings.profile["sensors"].values()
    needed = [sensor["driver"] for sensor in sensors if "driver" in sensor]
    needed += [path for sensor in sensors for path in sensor.get("libraries", ())]
    if settings.strategy not in strategies.BUILT_IN:
        needed.append(settings.strategy)
    for path, digest in board.files.digests(needed).items():
        if digest is None:
            raise MicromouseError(f"the settings name {path}, which is missing. {FLASH_AGAIN}")
    return wording.settings(settings)


def check_memory(board: Board, settings: Settings | None) -> str:
    free = f"{board.chip.free_bytes // 1024} KB free"
    if settings is None:
        return free
    compiled = _is_compiled(board.files.sizes(image.PACKAGE_FOLDER))
    board.chip.check_course(settings, compiled)
    side = board.chip.largest_side(settings, compiled)
    return f"{free}, enough for a maze of {side}x{side} with this strategy and route"


def check_flash(board: Board, settings: Settings | None) -> str:
    block_bytes, blocks = board.files.room()
    if saved.MIP_LIST_PATH in board.files.sizes(image.PACKAGE_FOLDER):
        blocks += _leftover_blocks(board, block_bytes)
    free = f"{block_bytes * max(blocks, 0) // 1024} KB free"
    if settings and block_bytes * blocks < saved.room_for_a_run(settings.course):
        raise MicromouseError(
            f"only {free}, too little to save a run. "
            "'mpremote ls' lists the files, and 'mpremote rm' removes one."
        )
    return free


def _leftover_blocks(board: Board, block_bytes: int) -> int:
    """What mip has left of another release. The firmware removes that before it saves anything."""
    present, sources = board.files.tree(image.PACKAGE_FOLDER), image.sources()
    sizes = [size for path, size in present.items() if path not in sources]
    # littlefs keeps a file of up to an eighth of a block inside its folder's own blocks.
    file_blocks = sum(math.ceil(size / block_bytes) for size in sizes if size > block_bytes // 8)
    folders = len(folders_of(present) - folders_of(sources)) + len(sizes) // _FILES_PER_FOLDER
    return file_blocks + BLOCKS_PER_FOLDER * folders


def check_runs(board: Board, settings: Settings | None) -> str:
    runs = [run for path in (saved.NEWEST_PATH, saved.SOLVED_PATH) if (run := board.run_at(path))]
    if not runs:
        return "none yet"
    solved = next((run for run in runs if run.outcome == SOLVED), None)
    finding = f"{runs[0].outcome}, after {runs[0].explore['moves']} moves of {runs[0].strategy}"
    if solved and solved is not runs[0]:
        finding += "; the last solved one is kept beside it"
    if settings and (
        differs := saved.course_difference((solved or runs[0]).course, settings.course)
    ):
        raise MicromouseError(
            f"it is from another course (its {differs} differs), and will not be driven. "
            "Explore again, or run 'micromouse erase'."
        )
    return finding


def check_calibration(board: Board, settings: Settings | None) -> str:
    calibration = board.calibration()
    if calibration is None:
        return "none, so the profile's values are used. 'micromouse calibrate' measures them."
    if settings and not saved.calibration_fits(calibration, settings.profile):
        raise MicromouseError(
            f"it is not used, as it was made with other wiring (robot {calibration['robot']}). "
            "Run 'micromouse calibrate'."
        )
    values = calibration["values"]
    finding = f"replaces the profile's values in {', '.join(sorted(values))}"
    if (
        "method" not in calibration
        and "body" in values
        and "encoders.left_pins" in calibration["wiring"]
    ):
        finding += (
            ". It is from release 1.0, which measures the wheels too small if the tyres spin"
            " against a wall. Run 'micromouse calibrate' again."
        )
    return finding


def _other_version(board: Board) -> str:
    try:
        theirs = board.link.call("firmware_version")
    except LinkError:
        raise
    except MicromouseError:
        return ""  # too broken to tell
    if theirs == micromouse.__version__:
        return ""
    return f"the board has version {theirs} and this laptop {micromouse.__version__}: "
