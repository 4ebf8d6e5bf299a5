"""What a Pico does at power-up: mount its flash memory, then run boot.py and main.py."""

import gc
import os
import sys

import vfs

from . import stdio, wire
from .blocks import Blocks
from .frames import DATA_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start(scope: "dict[str, Any]") -> None:
    sys.path.append("../physics")  # for its package `pico`
    body = __import__("guest." + sys.argv[4], None, None, ["install"])
    body.install()
    stdio.install(body.sleep_ms)
    _mount_flash()
    _cover_tracks(scope)
    runs_main = wire.call("ready")
    if _run("boot.py", scope) and runs_main:
        _run("main.py", scope)
    wire.call("booted")


def _mount_flash() -> None:
    blocks = Blocks()
    try:
        files = vfs.VfsLfs2(blocks, progsize=DATA_BYTES)
    except OSError:
        vfs.VfsLfs2.mkfs(blocks, progsize=DATA_BYTES)
        files = vfs.VfsLfs2(blocks, progsize=DATA_BYTES)
    vfs.umount("/")
    vfs.mount(files, "/")
    os.chdir("/")


def _cover_tracks(scope: "dict[str, Any]") -> None:
    """Leave every name free for the user's own modules."""
    for name in list(sys.modules):
        if name.split(".")[0] in ("guest", "pico"):
            del sys.modules[name]
    del scope["guest"]
    sys.path[:] = ["", ".frozen", "/lib"]
    sys.argv.clear()
    gc.collect()


def _run(path: str, scope: "dict[str, Any]") -> bool:
    try:
        if path in os.listdir():
            execfile(path, scope)  # type: ignore[name-defined]  # noqa: F821
    except BaseException as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
        return False
    return True
