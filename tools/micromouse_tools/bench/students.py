"""The names of students, from the paths of their files."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from micromouse.strategies import BUILT_IN

_LONGEST_SLUG = 40
_RESERVED = {"index", "con", "prn", "aux", "nul"}  # our index, and names that Windows forbids


def student_names(entrants: Sequence[str], given: Sequence[str]) -> dict[str, str]:
    """A folder that holds one strategy gives its name; otherwise the file does.

    `given` are the files and folders on the command line.
    """
    files = {name: Path(os.path.abspath(name)) for name in entrants if os.path.isfile(name)}
    empty = [name for name in entrants if name not in BUILT_IN and os.path.isdir(name)]
    files |= {name: Path(os.path.abspath(name), "missing.py") for name in empty}
    folders = [os.path.abspath(one) for one in given if os.path.isdir(one)]
    names = {name: name for name in entrants}
    if files:
        root = os.path.commonpath([*folders, *(file.parent for file in files.values())])
        parts = {name: _without_suffix(file.relative_to(root)) for name, file in files.items()}
        counts = Counter(path[0] for path in parts.values())
        names |= {n: p[0] if counts[p[0]] == 1 else "/".join(p) for n, p in parts.items()}
    return names


def _without_suffix(file: Path) -> tuple[str, ...]:
    return *file.parts[:-1], file.stem.removesuffix(".py")


def slugs(names: Sequence[str]) -> list[str]:
    """Names for files, which differ on any file system and hold no punctuation."""
    made: list[str] = []
    for name in names:
        plain = unicodedata.normalize("NFKC", name).casefold()
        slug = stem = re.sub(r"\W+", "-", plain).strip("-")[:_LONGEST_SLUG] or "student"
        number = 1
        while slug in made or slug in _RESERVED:
            number += 1
            slug = f"{stem}-{number}"
        made.append(slug)
    return made
