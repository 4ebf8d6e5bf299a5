"""A board's files. Every transfer is checked against a SHA-256 from the other end."""

import base64
import binascii
import hashlib
from collections.abc import Callable, Iterable
from typing import Any

from micromouse_sim.errors import MicromouseError
from micromouse_tools.link.session import Link

CHUNK_BYTES = 3072  # the board holds about four copies of one
BATCH = 20  # paths in one call
FOLDER = -1  # in place of a size
# A board that reports more than these is taken to be sending noise.
MOST_FILE_BYTES = 16_000_000
MOST_FOLDERS = 200
BLOCKS_PER_FOLDER = 2  # in littlefs, the file system of a board


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def folders_of(paths: Iterable[str]) -> set[str]:
    return {path.rpartition("/")[0] for path in paths}


class Files:
    def __init__(self, link: Link) -> None:
        self._link = link

    def sizes(self, folder: str) -> dict[str, int]:
        """By path, of all that is directly in a folder. The root is ""."""
        sizes = self._link.call("sizes", folder)
        self._expect(isinstance(sizes, dict) and _all_are(int, sizes.values()))
        return dict(sizes)

    def tree(self, folder: str) -> dict[str, int]:
        """By path, the sizes of all files in and below a folder."""
        return {path: size for path, size in self.walk(folder).items() if size != FOLDER}

    def walk(self, folder: str) -> dict[str, int]:
        """As `tree`, with the folders below it too. Each comes before what it holds."""
        found: dict[str, int] = {}
        folders = [folder]
        for each in folders:
            self._expect(len(folders) <= MOST_FOLDERS)
            sizes = self.sizes(each)
            found |= sizes
            folders += [path for path, size in sizes.items() if size == FOLDER]
        return found

    def digests(self, paths: Iterable[str]) -> dict[str, str | None]:
        """None for a file that is not there."""
        found: dict[str, str | None] = {}
        for batch in _batches(paths):
            digests = self._link.call("digests", batch)
            self._expect(isinstance(digests, list) and len(digests) == len(batch))
            self._expect(_all_are(str | None, digests))
            found |= zip(batch, digests, strict=True)
        return found

    def room(self) -> tuple[int, int]:
        """The bytes in a block of flash memory, and the blocks that are free."""
        room = self._link.call("room")
        self._expect(isinstance(room, list) and len(room) == 2 and _all_are(int, room))
        self._expect(room[0] > 0)
        return room[0], room[1]

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""
        data = bytearray()

        def collect(event: str, text: str) -> None:
            self._expect(event == "data" and len(data) < MOST_FILE_BYTES)
            try:
                data.extend(base64.b64decode(text))
            except (binascii.Error, ValueError):
                raise self._link.garbled() from None

        digest = self._link.call("read", path, listen=collect)
        self._expect(digest in (None, digest_of(bytes(data))))
        return None if digest is None else bytes(data)

    def write(self, path: str, data: bytes, advance: Callable[[int], None] | None = None) -> None:
        """Afterwards the file is the old one or the new one. `advance` is told the bytes sent."""
        for start in range(0, len(data) or 1, CHUNK_BYTES):
            chunk = data[start : start + CHUNK_BYTES]
            digest = digest_of(data) if start + CHUNK_BYTES >= len(data) else None
            if self._link.call("write", path, base64.b64encode(chunk).decode(), digest) is not True:
                raise MicromouseError(
                    f"{path} did not reach the board as it was sent. "
                    "Give the command again, with another cable if this repeats."
                )
            if advance:
                advance(len(chunk))

    def rename(self, path: str, to: str) -> None:
        self._link.call("os.rename", path, to)

    def remove(self, paths: Iterable[str]) -> None:
        for batch in _batches(paths):
            self._link.call("remove", batch)

    def remove_folder(self, path: str) -> None:
        """An empty one."""
        self._link.call("os.rmdir", path)

    def _expect(self, sound: bool) -> None:
        if not sound:
            raise self._link.garbled()


def _all_are(kind: Any, values: Iterable[Any]) -> bool:
    return all(isinstance(value, kind) for value in values)


def _batches(paths: Iterable[str]) -> list[list[str]]:
    every = list(paths)
    return [every[start : start + BATCH] for start in range(0, len(every), BATCH)]
