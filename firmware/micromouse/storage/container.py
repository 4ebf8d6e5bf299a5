"""Files that survive a power cut: versioned, checksummed, and replaced in one step.

    tag, version, length of the facts, facts (JSON), parts (raw), CRC-32, tag

Parts go straight between their buffers and the file, so saving needs almost no memory.
The laptop reads the bytes that it pulls with this same code.
"""

import binascii
import json
import os
import struct
import sys

from micromouse.errors import Refused
from micromouse.kernels import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, BinaryIO

    Parser = Callable[[Any, BinaryIO], Any]

_HEAD = "<4sHI"
_HEAD_BYTES = const(10)
_TAIL = "<I4s"
_TAIL_BYTES = const(8)
_CHUNK_BYTES = const(256)
_IS_MICROPYTHON = sys.implementation.name == "micropython"
_ENOENT = const(2)
_ENOSPC = const(28)  # MicroPython's errno has no name for it


class Format:
    """`title` names such a file in messages, and `remedy` says what to do about a bad one."""

    def __init__(self, tag: bytes, version: int, title: str, remedy: str) -> None:
        self.tag = tag
        self.version = version
        self.title = title
        self.remedy = remedy

    def save(self, path: str, facts: "Any", parts: "Iterable[Any]" = ()) -> None:
        """Afterwards, whatever happens, the file is the old one or the new one."""
        draft = path + ".part"
        try:
            _make_folders(path)
            with open(draft, "wb") as stream:
                self.write(stream, facts, parts)
            os.rename(draft, path)
        except OSError as error:
            remove(draft)
            raise self.unsaved(trouble(error))

    def load(self, path: str, parse: "Parser | None" = None) -> "Any":
        """As `read`, or None if there is no such file."""
        try:
            with open(path, "rb") as stream:
                return self.read(stream, parse)
        except OSError as error:
            if error.errno == _ENOENT:
                return None
            raise self._unusable("unreadable")

    def write(self, stream: "BinaryIO", facts: "Any", parts: "Iterable[Any]" = ()) -> None:
        text = _to_json(facts).encode("utf-8", "replace")
        checksum = 0
        for pieces in ((struct.pack(_HEAD, self.tag, self.version, len(text)), text), parts):
            for piece in pieces:
                stream.write(piece)
                checksum = binascii.crc32(piece, checksum)
        stream.write(struct.pack(_TAIL, checksum, self.tag))

    def read(self, stream: "BinaryIO", parse: "Parser | None" = None) -> "Any":
        """The facts or, given `parse`, what that makes of them and of the parts in the stream."""
        # The checksum comes first: a flipped bit in the version is damage, not a newer file.
        size = self._check_whole(stream)
        stream.seek(0)
        tag, version, length = struct.unpack(_HEAD, stream.read(_HEAD_BYTES))
        if version > self.version:
            raise Refused(
                f"{self.title} is from a newer version of micromouse."
                + f" Upgrade to keep it. Or: {self.remedy}"
            )
        if tag != self.tag or length > size:
            raise self._unusable("damaged")
        try:
            facts = parse_json(stream.read(length))
            return parse(facts, stream) if parse else facts
        except (LookupError, AttributeError, ArithmeticError, TypeError, ValueError, RuntimeError):
            raise self._unusable("damaged")

    def unsaved(self, cause: str) -> Refused:
        return Refused(
            f"the flash memory {cause}, so {self.title} stays as it was."
            + " Make room: 'mpremote ls' lists the files, and 'mpremote rm' removes one."
        )

    def _check_whole(self, stream: "BinaryIO") -> int:
        size = stream.seek(0, 2)
        if size < _HEAD_BYTES + _TAIL_BYTES:
            raise self._unusable("cut short" if size else "empty")
        stream.seek(0)
        checksum = 0
        for left in range(size - _TAIL_BYTES, 0, -_CHUNK_BYTES):
            checksum = binascii.crc32(stream.read(min(left, _CHUNK_BYTES)), checksum)
        stored, tag = struct.unpack(_TAIL, stream.read(_TAIL_BYTES))
        if stored != checksum and tag != self.tag:
            raise self._unusable("cut short")
        if stored != checksum or tag != self.tag:
            raise self._unusable("damaged")
        return size

    def _unusable(self, state: str) -> Refused:
        return Refused(f"{self.title} is {state}. {self.remedy}")


def parse_json(data: bytes) -> "Any":
    """JSON may spell an emoji as a surrogate pair, which MicroPython reads as two characters.

    A board may also have stored those two, each in UTF-8, where they begin with 0xED.
    """
    value = json.loads(data)
    if not (b"\\ud" in data or b"\\uD" in data or b"\xed" in data):
        return value
    # UTF-16: a pair is 0xD800 and 0xDC00, each plus ten bits of the character less 0x10000.
    text, last = _to_json(value), " "
    for char in text:
        high, low = ord(last) - 0xD800, ord(char) - 0xDC00
        if 0 <= high < 0x400 and 0 <= low < 0x400:
            text = text.replace(last + char, chr(0x10000 + (high << 10) + low))
        last = char
    return json.loads(text)


def take(stream: "BinaryIO", count: int) -> bytes:
    """For a parser: the next bytes of the parts."""
    data = stream.read(max(count, 0))
    if len(data) != count:
        raise ValueError("a part is missing")
    return data


def trouble(error: OSError) -> str:
    return "is full" if error.errno == _ENOSPC else f"failed ({error})"


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def remove(path: str) -> None:
    if exists(path):
        os.remove(path)


def _to_json(value: "Any") -> str:
    """With no escapes for what is not ASCII, as MicroPython writes it."""
    options: dict[str, Any] = {} if _IS_MICROPYTHON else {"ensure_ascii": False}
    return json.dumps(value, **options)


def _make_folders(path: str) -> None:
    folder = path.rpartition("/")[0]
    if folder and not exists(folder):
        _make_folders(folder)
        os.mkdir(folder)
