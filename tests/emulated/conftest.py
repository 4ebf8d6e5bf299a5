"""MICROMOUSE_PICO_IMAGE names MicroPython's .uf2 file for the Pico. Without it, these tests skip.

`pytest tests/emulated -s` also prints what they find.
"""

import os

import pytest


@pytest.fixture(scope="session")
def new_pico():
    """`with new_pico(files) as pico:` switches one on. Only one can be on at a time."""
    path = os.environ.get("MICROMOUSE_PICO_IMAGE")
    if not path:
        pytest.skip("MICROMOUSE_PICO_IMAGE names no image")
    from tests.emulated.pico import Pico

    return lambda files: Pico(path, files)
