"""The files that make a board a robot, by their paths on it."""

import copy
import functools
import importlib
import io
import re
import subprocess
import tempfile
from pathlib import Path
from types import ModuleType

import micromouse
from micromouse import strategies
from micromouse.settings import Settings
from micromouse.storage import saved
from micromouse_sim.errors import InputError
from micromouse_sim.files import read_text
from micromouse_sim.profiles.keys import for_the_board
from micromouse_tools.shrink.bundles import join, with_source_places
from micromouse_tools.shrink.compact import compact, kept_names
from micromouse_tools.shrink.constants import inline_constants
from micromouse_tools.shrink.minify import minify

PACKAGE = Path(micromouse.__file__).parent
PACKAGE_FOLDER = "/lib/micromouse"
COMPACT_NAME = "compact firmware"  # in a traceback, in place of each file's
MAIN_PATH = "/main.py"
MAIN = b"import micromouse.board\n\nmicromouse.board.boot()\n"  # pip installs no firmware/main.py
MOST_USER_BYTES = 64_000  # the board compiles these itself
MOST_NAME_BYTES = 250  # littlefs takes 255, and a draft's name ends in ".part"
MOST_MODULE_NAME_BYTES = 110  # an RP2 imports no path of over 128 bytes, the folder included
# The heap that sources cost: about 35 KB that `shrink` would save, and room to compile a module.
# A test runs the largest maze that this lets through.
SOURCES_HEAP_BYTES = 58_000

Image = dict[str, bytes]


def compiler() -> ModuleType | None:
    """mpy-cross, which is not made for every computer."""
    try:
        return importlib.import_module("mpy_cross")
    except (ImportError, SystemExit):  # it exits if its program is missing
        return None


def sources() -> Image:
    """The firmware as mip installs it."""
    paths = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("robots/*.json")])
    return {
        f"{PACKAGE_FOLDER}/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for path in paths
    }


def firmware(architecture: str | None, is_compact: bool = False) -> Image:
    """The firmware as `flash` installs it. Compiled, it loads quickly and in less heap.

    The compact form takes less still, but its tracebacks have no lines and no real names.
    """
    if not compiler():
        return sources_for(architecture)
    return dict(_compiled(architecture, is_compact))


@functools.cache
def _compiled(architecture: str | None, is_compact: bool) -> Image:
    image = sources_for(architecture)
    modules = {path: image.pop(path) for path in list(image) if path.endswith(".py")}
    shrunk = minify(join(inline_constants(modules), bool(architecture)))
    for path, source in (compact(shrunk, kept_names(modules)) if is_compact else shrunk).items():
        if not path.endswith(".py"):
            image[path] = source
            continue
        name = COMPACT_NAME if is_compact else path.removeprefix("/lib/")
        image[compiled_path(path)] = compile_file(name, source, architecture, not is_compact)
    return dict(sorted(image.items()))


def readable(traceback: str) -> str:
    """A board's traceback, with the files and lines of this release's sources."""
    return with_source_places(traceback, sources())


def sources_for(architecture: str | None) -> Image:
    """Where a chip takes no machine code, the kernels are plain Python."""
    if architecture:
        return sources()
    decorator = re.compile(rb"@micropython\.(viper|native)\b")
    return {path: decorator.sub(b"", source) for path, source in sources().items()}


def compiled_path(path: str) -> str:
    return re.sub(r"\.py$", ".mpy", path)


def choices(settings: Settings) -> Image:
    """The settings, with the user's files that they name, and with those files' paths there."""
    image: Image = {}

    def add_file(path: str, most_name_bytes: int = MOST_MODULE_NAME_BYTES) -> str:
        encoded_name = strategies.name_of(path).encode(errors="replace")  # it may be no Unicode
        name = encoded_name.decode()
        if len(encoded_name) > most_name_bytes:
            raise InputError(
                f"{path}: its name takes {len(encoded_name)} bytes, and a board allows "
                f"{most_name_bytes}. Give it a shorter one."
            )
        source = read_text(Path(path), MOST_USER_BYTES).removeprefix("\ufeff").encode()
        if compiler():
            compile_file(name, source, "armv6m")  # a mistake is found before anything is written
        target = f"{saved.USER_FOLDER}/{name}"
        if image.setdefault(target, source) != source:
            raise InputError(f"two of the robot's files are called {name}. Rename {path}.")
        return target

    profile = for_the_board(copy.deepcopy(settings.profile))
    for sensor in profile["sensors"].values():
        if "driver" in sensor:
            sensor["driver"] = add_file(sensor["driver"])
        if "libraries" in sensor:
            sensor["libraries"] = list(map(add_file, sensor["libraries"]))
    built_in = settings.strategy in strategies.BUILT_IN
    strategy = settings.strategy if built_in else add_file(settings.strategy, MOST_NAME_BYTES)
    stream = io.BytesIO()
    route = settings.route if settings.is_route_given else None
    facts = saved.settings_facts(Settings(profile, settings.course, strategy, route))
    saved.SETTINGS.write(stream, facts)
    return image | {saved.SETTINGS_PATH: stream.getvalue()}


@functools.cache
def compile_file(
    name: str, source: bytes, architecture: str | None, has_lines: bool = True
) -> bytes:
    mpy_cross = compiler()
    assert mpy_cross
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "source.py").write_bytes(source)
        flags = [f"-march={architecture}"] if architecture else []
        flags += [] if has_lines else ["-O3"]
        # Only ASCII in the arguments: on Windows it gets them in the local code page.
        process = mpy_cross.run(
            *flags, "-s", name.encode("ascii", "replace").decode(), "-o", "made.mpy", "source.py",
            cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        complaint = process.communicate()[0].decode(errors="replace").strip()
        if process.returncode:
            raise uncompilable(name, complaint)
        return Path(folder, "made.mpy").read_bytes()


def uncompilable(name: str, traceback: str) -> InputError:
    lines = re.findall(r'", (line \d+)', traceback)
    place = ", ".join([name, *lines[-1:]])
    cause = traceback.strip().rpartition("\n")[2]
    return InputError(
        f"{place}: MicroPython cannot compile this: {cause}. Write it in plainer Python."
    )
