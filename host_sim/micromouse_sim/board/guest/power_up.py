"""What a Pico does at power-up: mount its flash memory, then run boot.py and main.py."""

import gc
import json
import os
import sys

import vfs

from . import heap, stdio, tracebacks, wire
from .blocks import Blocks
from .busy_loop import counter
from .frames import DATA_BYTES, SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEW_ROOT = "/.board"
_SPARE_BYTES = 4096  # to print a traceback with, when the program has filled the heap


def start(scope: "dict[str, Any]") -> None:
    sys.path.append("../physics")  # for its package `pico`
    settings = json.loads(str(os.getenv(SETTINGS)))
    heap.reserve(settings["free_bytes"])
    body = __import__("guest." + sys.argv[4], None, None, ["install"])
    body.install(settings)
    stdio.install(body.sleep_ms)
    job = settings.get("job")
    if job:
        from .mission_job import run as run_job
    _mount_flash(settings.get("folder"))
    del settings
    _hide_stand_ins(scope)
    body.start()
    runs_main = wire.call("ready")
    counter.start()
    if job:
        run_job(job)
    elif _run("boot.py", scope) and runs_main:
        _run("main.py", scope)
    body.finish()
    wire.call("booted")


def _mount_flash(folder: "str | None") -> None:
    """The files of `folder` are copied to it first."""
    blocks = Blocks()
    try:
        files = vfs.VfsLfs2(blocks, progsize=DATA_BYTES)
    except OSError:
        vfs.VfsLfs2.mkfs(blocks, progsize=DATA_BYTES)
        files = vfs.VfsLfs2(blocks, progsize=DATA_BYTES)
    if folder:
        vfs.mount(files, _NEW_ROOT)
        _copy(folder, _NEW_ROOT)
        vfs.umount(_NEW_ROOT)
    vfs.umount("/")
    vfs.mount(files, "/")
    os.chdir("/")


def _copy(source: str, target: str) -> None:
    for name in sorted(os.listdir(source)):
        if os.stat(f"{source}/{name}")[0] & 0x4000:  # a folder
            os.mkdir(f"{target}/{name}")
            _copy(f"{source}/{name}", f"{target}/{name}")
            continue
        with open(f"{source}/{name}", "rb") as old, open(f"{target}/{name}", "wb") as new:
            while data := old.read(DATA_BYTES):
                new.write(data)


def _hide_stand_ins(scope: "dict[str, Any]") -> None:
    """Leave every name free for the user's own modules."""
    for name in list(sys.modules):
        if name.split(".")[0] in ("guest", "pico"):
            del sys.modules[name]
    del scope["guest"]
    sys.path[:] = ["", ".frozen", "/lib"]
    sys.argv.clear()


def _run(path: str, scope: "dict[str, Any]") -> bool:
    spare = [bytearray(_SPARE_BYTES)]
    try:
        if path in os.listdir():
            execfile(path, scope)  # type: ignore[name-defined]  # noqa: F821
    except SystemExit:
        return False
    except BaseException as error:
        counter.hold()
        spare.clear()
        gc.collect()
        text = tracebacks.text_of(error)
        print(text, end="")
        wire.call("program failed", tracebacks.summary(text))
        counter.release()
        return False
    return True
