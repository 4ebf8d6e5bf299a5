"""The files that go onto the board."""

import os
from collections.abc import Iterator
from pathlib import Path

from micromouse_sim.board.guest.frames import BLOCK_BYTES, BLOCK_COUNT
from micromouse_sim.errors import InputError
from micromouse_sim.files import read_text, unreadable

MAIN = "main.py"
MOST_BLOCKS = BLOCK_COUNT * 7 // 8  # littlefs needs the rest for its own lists
MOST_BYTES = MOST_BLOCKS * BLOCK_BYTES
_BLOCKS_A_FOLDER = 2
_LEFT_OUT = ("__pycache__", "venv", "node_modules")  # and all whose names begin with a dot
_UTF_16_MARKS, _UTF_8_MARK = (b"\xff\xfe", b"\xfe\xff"), b"\xef\xbb\xbf"


def list_files(folder: Path) -> list[Path]:
    """Refuses a folder that has no main.py, or that does not fit in the flash memory."""
    if not folder.is_dir():
        advice = "Give the folder that it is in." if folder.exists() else "Check its path."
        raise InputError(f"--firmware {folder} is not a folder. {advice}")
    if not (folder / MAIN).is_file() or MAIN not in os.listdir(folder):
        inner = next(iter(sorted(folder.glob(f"*/{MAIN}"))), None)
        advice = f"Did you mean {inner.parent}?" if inner else "A board starts with that file."
        raise InputError(f"there is no {MAIN} in {folder}. {advice}")
    files: list[Path] = []
    blocks = 0
    for path in _walk(folder):
        if path.is_file():
            files.append(path)
        blocks += path.stat().st_size // BLOCK_BYTES + 1 if path.is_file() else _BLOCKS_A_FOLDER
        if blocks > MOST_BLOCKS:
            largest = max(files, key=lambda file: file.stat().st_size, default=path)
            raise InputError(
                f"{folder} does not fit in the board's {MOST_BYTES // 1024:,} KB of flash memory."
                f" Keep only the firmware in it. A large file there is {largest}."
            )
    return files


def stage(folder: Path, target: Path) -> list[str]:
    """Copy the files, with Python sources as plain UTF-8. Gives warnings."""
    warnings = []
    for path in list_files(folder):
        name = path.relative_to(folder)
        try:
            data = path.read_bytes()
        except OSError as error:
            raise unreadable(path, error) from error
        if path.suffix == ".py" and data.startswith((*_UTF_16_MARKS, _UTF_8_MARK)):
            data = read_text(path, MOST_BYTES).removeprefix("\ufeff").encode()
            warnings.append(
                f"{name} begins with a byte order mark, which a real board cannot read."
                " Save it as plain UTF-8."
            )
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
    return warnings


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if _is_wanted(name))
        for name in (*folders, *sorted(filter(_is_wanted, files))):
            yield Path(parent, name)


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name not in _LEFT_OUT
