"""Turn the paths on a command line into mazes and strategies."""

import codecs
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from micromouse.strategies import BUILT_IN
from micromouse_sim.errors import InputError
from micromouse_sim.files import is_same_file
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.run_files import FOLDER_FILES, RUN_FILE

# A maze file may have any name. So every file in a folder is tried, except for these.
NOT_MAZE_SUFFIXES = frozenset((".md", ".py", ".toml", ".html", ".svg", ".png", ".jpg", ".pdf"))
NOT_MAZE_STEMS = frozenset(("readme", "license", "licence", "thumbs", "desktop"))
RESULT_HEADERS = (b"path,outcome,", b"rank,strategy,", b"student,")


def find_mazes(paths: Sequence[str]) -> list[str]:
    """Files as they are named, and in place of a folder its files, sorted by name."""
    found = []
    for path in paths:
        if os.path.isdir(path):
            inside = [str(file) for file in _files_under(path) if _may_be_maze(file)]
            if not inside:
                raise InputError(f"{path} holds no maze files. Name a folder that has some.")
            found += inside
        elif path.endswith(".py") and os.path.isfile(path) and not _is_maze(Path(path)):
            raise InputError(
                f"{path} is not a maze. Put --strategy before each strategy, or name their folder."
            )
        else:
            found.append(path)
    return found


def passed_over(paths: Sequence[str]) -> list[str]:
    """Python and JSON files in those folders that hold a maze. They may be meant as programs."""
    files = (file for path in filter(os.path.isdir, paths) for file in _files_under(path))
    return [
        str(file)
        for file in files
        if file.suffix.lower() in (".py", ".json") and file.is_file()
        if not _may_be_maze(file) and _reads(file)
    ]


def find_strategies(names: Sequence[str]) -> list[str]:
    """Names and files as they are, and in place of a folder the `.py` files under it."""
    found = []
    for name in names:
        if is_strategy_folder(name):
            inside = [
                str(file)
                for file in _files_under(name)
                if file.suffix.lower() == ".py" and file.stem != "__init__"
            ]
            if not inside:
                raise InputError(f"{name} holds no .py files. Name a folder of strategies.")
            found += inside
        elif name in BUILT_IN or os.path.exists(name):
            found.append(name)
        else:
            raise InputError(
                f"there is no strategy '{name}'. "
                f"Give {', '.join(BUILT_IN)}, a .py file or a folder of them."
            )
    return list(dict.fromkeys(found))


def without_a_strategy(names: Sequence[str], others: Sequence[str | Path]) -> list[str]:
    """Students' folders with no `.py` file, and files such as `ann.py.txt`, for a report.

    `others` are the mazes and the outputs. A folder that holds one of them is not a student's.
    """
    places = [Path(other).resolve() for other in others]
    return [
        str(path)
        for name in filter(is_strategy_folder, names)
        for path in sorted(Path(name).iterdir())
        if not path.name.startswith((".", "__"))
        and not any(place.is_relative_to(path.resolve()) for place in places)
        and (_lacks_python(path) if path.is_dir() else path.name.lower().endswith(".py.txt"))
    ]


def _lacks_python(folder: Path) -> bool:
    return not any(file.suffix.lower() == ".py" for file in _walk(str(folder)))


def is_strategy_folder(name: str) -> bool:
    return name not in BUILT_IN and os.path.isdir(name)


def is_input(target: Path, sources: Sequence[str]) -> bool:
    """Whether writing there would lose someone's work. Earlier results may be replaced."""
    file = Path(os.path.realpath(target))
    if file.suffix == ".py" or _is_maze(file):
        return True
    is_named = file.is_file() and any(is_same_file(file, source) for source in sources)
    return is_named and not _is_result(file)


def _is_maze(file: Path) -> bool:
    return file.is_file() and not _is_result(file) and _reads(file)


def _reads(file: Path) -> bool:
    try:
        read_maze(file)
    except InputError:
        return False
    return True


def _files_under(folder: str) -> list[Path]:
    return sorted(_walk(folder), key=lambda file: file.parts)


def _walk(folder: str) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        yield from (Path(parent, name) for name in files if not name.startswith("."))
    # Trying to read these reports them, like any other bad file.
    yield from (Path(error.filename) for error in unreadable)


def _may_be_maze(file: Path) -> bool:
    suffix = file.suffix.lower()
    if suffix in NOT_MAZE_SUFFIXES or file.stem.lower() in NOT_MAZE_STEMS or file.is_fifo():
        return False
    is_of_a_run = file.name in FOLDER_FILES and file.with_name(RUN_FILE).is_file()
    return not (is_of_a_run or _is_result(file))


def _is_result(file: Path) -> bool:
    """What `--csv` wrote, or JSON that is not an array, such as a run or a bench's results."""
    try:
        with file.open("rb") as stream:
            head = stream.read(64).removeprefix(codecs.BOM_UTF8)
    except OSError:
        return False  # reading it as a maze reports the cause
    if file.suffix.lower() == ".json":
        return not head.lstrip(codecs.BOM_UTF16_LE + b"\0 \t\r\n").startswith(b"[")
    return head.startswith(RESULT_HEADERS)
