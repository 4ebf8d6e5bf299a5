"""Reading and writing users' files."""

import os
import re
from pathlib import Path

from micromouse_sim.errors import InputError

_RUN_KEY = re.compile(r'"(outcome|record|route_kind|goal_step|sightings)"\s*:')
_RUN_BEGINNING = re.compile(r'\W*\{\s*"format"\s*:\s*\d')


def decode(data: bytes) -> str | None:
    """The text, however an editor saved it; None if it is not text."""
    from charset_normalizer import from_bytes  # slow to import, and not every command reads

    # A drawing is all punctuation, which the usual threshold takes for a wrong decoding.
    match = from_bytes(data, threshold=100, cp_isolation=["utf_8", "utf_16", "latin_1"]).best()
    return None if match is None else str(match)


def is_run_text(text: str) -> bool:
    """By its keys, so that a damaged run is still told from a maze in JSON."""
    return len(set(_RUN_KEY.findall(text))) > 1 or bool(_RUN_BEGINNING.match(text))


def unreadable(path: str | Path, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be read: {error.strerror}.")


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than {most_bytes:,} bytes. Is it the right file?")
    text = decode(data)
    if text is None:
        raise InputError(f"{path} is not a text file. Save it as plain text.")
    return text


def write_whole(path: Path, content: str | bytes) -> None:
    """Afterwards the file is the old one or the new one, never a part."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Whether writing one would replace the other. Neither need exist; a device is never lost."""
    one, other = (Path(os.path.realpath(path)) for path in (one, other))
    if one.exists() and other.exists():
        return one.is_file() and one.samefile(other)
    return one == other
