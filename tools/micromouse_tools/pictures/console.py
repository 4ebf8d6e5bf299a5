"""What the console at hand can show, and printing that survives any of them."""

import os
import shutil
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from micromouse_tools.pictures.glyphs import ASCII, BOXES, Glyphs

if TYPE_CHECKING:
    from rich.console import Console

# ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING, for Windows' SetConsoleMode.
ESCAPE_CODE_MODE = 0x1 | 0x4


@dataclass(frozen=True)
class Look:
    glyphs: Glyphs = BOXES
    colour: bool = False
    columns: int = 80
    wraps: bool = False  # a longer line would be broken

    @staticmethod
    def of_console(err: bool = False) -> "Look":
        pointers = (*BOXES.arrows.values(), *BOXES.mouse.values())
        characters = "".join((BOXES.tiles, BOXES.unknown, BOXES.walk, *pointers))
        return Look(
            glyphs=BOXES if _encodable(characters, err) == characters else ASCII,
            colour=enable_escape_codes(err) and not os.environ.get("NO_COLOR"),
            columns=shutil.get_terminal_size().columns,
            wraps=is_terminal(err),
        )


def is_terminal(err: bool = False) -> bool:
    """Whether a person watches the stream, so that a line can be written over."""
    return (sys.stderr if err else sys.stdout).isatty() and os.environ.get("TERM") != "dumb"


def enable_escape_codes(err: bool = False) -> bool:
    """Whether the stream now obeys codes for colour. Windows' classic console has to be asked."""
    if not is_terminal(err):
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        try:
            descriptor = (sys.stderr if err else sys.stdout).fileno()
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        except OSError:  # an editor's shell, such as IDLE's
            return False
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(handle, ctypes.pointer(mode))
            and kernel.SetConsoleMode(handle, mode.value | ESCAPE_CODE_MODE)
        )
    return True


def rich_console(err: bool = False) -> "Console":
    """Left alone, Rich enables no escape codes on Windows, and so has no second screen there."""
    from rich.console import Console  # slow to import

    legacy_windows = False if enable_escape_codes(err) else None  # None lets Rich decide
    return Console(stderr=err, highlight=False, legacy_windows=legacy_windows)


def say(text: str, err: bool = False) -> None:
    """Print, spelling out any character that the console lacks."""
    click.echo(_encodable(text, err), err=err)


def _encodable(text: str, err: bool) -> str:
    encoding = (sys.stderr if err else sys.stdout).encoding or "ascii"
    return text.encode(encoding, "backslashreplace").decode(encoding)
