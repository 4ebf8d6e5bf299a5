"""A Pico compiles the firmware itself, as after `mip` or a `flash` without mpy-cross."""

from types import SimpleNamespace

import pytest

from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.simulate import read_settings
from micromouse_tools.link import image
from tests.emulated.test_on_a_pico import (
    LEFT_BUTTON,
    LEFT_LED,
    MOTORS,
    PLAN,
    RIGHT_BUTTON,
    ROBOT,
)

LOADING_S = 30
MOVES_TO_THE_CENTRE = 14


@pytest.fixture(scope="module")
def found(new_pico):
    settings = read_settings(CourseFlags().course(None), "gemini", "flood")
    assert (settings.course.width, settings.course.height) == (16, 16)
    files = image.sources() | image.choices(settings) | {image.MAIN_PATH: image.MAIN}
    found = SimpleNamespace()
    with new_pico(files) as pico:
        for button in (LEFT_BUTTON, RIGHT_BUTTON):
            pico.set_input(button, 1)
        pico.wait_for(lambda: pico.is_high(LEFT_LED) or b">>> " in pico.printed, LOADING_S)
        assert pico.is_high(LEFT_LED), pico.printed.decode()
        found.load_s = round(pico.seconds(), 1)
        for level in (1, 0, 1):
            pico.set_input(RIGHT_BUTTON, level)
            pico.sleep(0.1)
        pico.wait_for(lambda: not any(map(pico.is_held_low, MOTORS)), LOADING_S)
        pico.wait_for(lambda: b"[outcome]" in pico.printed, LOADING_S)
        found.printed = pico.printed.decode()
        pico.interrupt()
        found.moves, found.plan_ms, found.free_bytes = pico.ask(ROBOT + PLAN)
    print(vars(found))
    return found


def test_a_button_starts_a_mission_that_ends_only_for_want_of_wheels(found):
    assert "[outcome] crashed" in found.printed and "stall" in found.printed


def test_a_16_by_16_flood_search_fits_beside_the_compiled_sources(found):
    assert found.moves == MOVES_TO_THE_CENTRE
    assert found.free_bytes > 16_000
