"""Runs on the board, not here. It is sent at each connection, so it needs no firmware."""

import binascii
import gc
import hashlib
import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_drafts: "dict[str, Any]" = {}


def serve(request: bytes) -> None:
    gc.collect()  # what a call leaves behind must not lie in the middle of the free heap
    module, name, arguments = json.loads(request)
    try:
        owner = __import__(module or "__main__", None, None, [name])
        reply = ["done", getattr(owner, name)(*arguments)]
    except KeyboardInterrupt as interrupt:
        reply = ["interrupted", str(interrupt)]
    except Exception as error:
        if type(error).__name__ == "Refused":
            reply = ["refused", str(error)]
        elif isinstance(error, OSError) and error.errno == 28:
            reply = ["full", ""]
        else:
            raise
    print("\n[reply]", json.dumps(reply))


def describe() -> "dict[str, Any]":
    try:
        has_pio = bool(__import__("rp2"))
    except ImportError:
        has_pio = False
    gc.collect()
    return {
        "python": sys.implementation.name,
        "version": sys.implementation.version[:3],
        "mpy": getattr(sys.implementation, "_mpy", 0),
        "platform": sys.platform,
        "has_pio": has_pio,
        "free_bytes": gc.mem_free(),  # type: ignore[attr-defined]
    }


def pins(count: int) -> "list[Any]":
    """The board's name, and the GPIO numbers that it has. Given no mode, `Pin` changes nothing."""
    pin, found = __import__("machine").Pin, []
    for number in range(count):
        try:
            pin(number)
        except ValueError:
            continue
        found.append(number)
    return [getattr(sys.implementation, "_machine", ""), found]


def syntax_error(path: str) -> str:
    """Its traceback, if the file has one. Nothing of the file is run."""
    text = __import__("io").StringIO()
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec")
    except SyntaxError as error:
        sys.print_exception(error, text)  # type: ignore[attr-defined]
    except MemoryError:
        pass  # an import needs less, as it never holds the whole source
    return str(text.getvalue())


def firmware_version() -> "Any":
    return __import__("micromouse").__version__


def room() -> "list[int]":
    """littlefs counts each folder twice, so the free blocks can fall below 0, or wrap round."""
    block_bytes, _, blocks, free = os.statvfs("/")[:4]
    return [block_bytes, free - (1 << 32) if free > blocks else free]


def sizes(folder: str) -> "dict[str, int]":
    """Of all that is directly in it; -1 for a folder."""
    try:
        entries = [entry for entry in os.ilistdir(folder or "/")]  # type: ignore  # noqa: C416
    except OSError:
        return {}
    return {folder + "/" + e[0]: -1 if e[1] & 0x4000 else e[3] for e in entries}


def digests(paths: "list[str]") -> "list[str | None]":
    return [_scan(path, False) for path in paths]


def read(path: str) -> "str | None":
    return _scan(path, True)


def write(path: str, text: str, digest: "str | None") -> bool:
    """Add to a draft. With the digest of the whole, check the draft and put it in place."""
    draft = path + ".part"
    try:
        if path not in _drafts:
            _make_folder(path.rpartition("/")[0])
            _drafts[path] = open(draft, "wb")  # noqa: SIM115
        _drafts[path].write(binascii.a2b_base64(text))
        if digest:
            _drafts.pop(path).close()
            if _scan(draft, False) != digest:
                return False
            os.rename(draft, path)
    except OSError:
        remove([draft])
        raise
    return True


def remove(paths: "list[str]") -> None:
    for path in paths:
        print("[busy]")
        if _exists(path):
            os.remove(path)


def _scan(path: str, send: bool) -> "str | None":
    if not _exists(path):
        return None
    digest = hashlib.sha256()
    print("[busy]")
    with open(path, "rb") as file:
        while data := file.read(768):
            digest.update(data)
            if send:
                print("[data]", binascii.b2a_base64(data).decode(), end="")
    return binascii.hexlify(digest.digest()).decode()


def _exists(path: str) -> bool:
    try:
        return bool(os.stat(path))
    except OSError:
        return False


def _make_folder(path: str) -> None:
    if path and not _exists(path):
        _make_folder(path.rpartition("/")[0])
        os.mkdir(path)
