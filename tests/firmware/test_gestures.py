"""A contact bounces: read twice in a moment, it may give two answers."""

from micromouse.app.gestures import (
    LEFT_BUTTON,
    RIGHT_BUTTON,
    hand_has_gone,
    next_lone_press,
    next_press,
)
from micromouse.clock import Clock


class Hardware(Clock):
    """Also its own clock and panel. Each press opens again just after its first reading."""

    def __init__(self, *presses):
        self.clock = self.panel = self
        self._presses = presses  # each is a button, and from when to when it is down
        self._now_ms = 0
        self._readings = 0

    def now_ms(self):
        return self._now_ms

    def idle(self):
        self._now_ms += 1
        self._readings = 0
        assert self._now_ms < 5000

    def buttons(self):
        self._readings += 1
        for button, from_ms, to_ms in self._presses:
            if from_ms <= self._now_ms < to_ms:
                return 0 if self._now_ms == from_ms and self._readings > 1 else button
        return 0

    def light(self, bits):
        pass

    def hand_is_near(self):
        return False


def test_a_press_that_bounces_is_not_lost():
    hardware = Hardware((RIGHT_BUTTON, 100, 200), (LEFT_BUTTON, 500, 600))
    assert next_press(hardware, (0,)) == (RIGHT_BUTTON, False)


def test_a_brief_press_that_bounces_calls_the_start_off():
    assert not hand_has_gone(Hardware((LEFT_BUTTON, 100, 115)))
    assert hand_has_gone(Hardware())


def test_one_button_starts_by_a_tap_and_chooses_by_two_lengths_of_hold():
    meanings = [
        next_lone_press(Hardware((LEFT_BUTTON, 90, 90 + ms)), (0,)) for ms in (300, 1500, 3500)
    ]
    assert meanings == [(RIGHT_BUTTON, False), (LEFT_BUTTON, True), (LEFT_BUTTON, False)]
