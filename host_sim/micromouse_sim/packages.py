"""Packages that cannot be installed on every computer."""

import importlib
import platform
import sys

from micromouse_sim.errors import InputError


def require_physics() -> None:
    """Call it before importing the physics."""
    try:
        importlib.import_module("numba")  # which imports NumPy
    except ImportError as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"the physics needs the package Numba, which does not load: {cause}.\n"
            f"{_how_to_get_numba()} All else works without the physics."
        ) from None


def _how_to_get_numba() -> str:
    """The exceptions are those of the markers in pyproject.toml."""
    computer = (sys.platform, platform.machine())
    if computer == ("darwin", "x86_64"):
        if sys.version_info >= (3, 14):
            return "On an Intel Mac, install micromouse with Python 3.10 to 3.13."
        return "Run: python -m pip install 'numba<0.63'."
    if computer == ("win32", "ARM64") and sys.version_info < (3, 12):
        return "On Windows on ARM, install micromouse with Python 3.12 or later."
    return "Run 'python -m pip install numba'."
