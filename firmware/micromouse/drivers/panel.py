"""Buttons and LEDs. A profile may leave out any of them."""

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LEFT_BUTTON, RIGHT_BUTTON = 1, 2
LEFT_LED, CENTRE_LED, RIGHT_LED = 1, 2, 4


class Panel:
    def __init__(self, profile: "dict[str, Any]") -> None:
        buttons, leds = profile.get("buttons", {}), profile.get("leds", {})
        self._buttons = [
            (bit, Pin(buttons[key], Pin.IN, Pin.PULL_UP).value)
            for bit, key in ((LEFT_BUTTON, "left_pin"), (RIGHT_BUTTON, "right_pin"))
            if key in buttons
        ]
        self._leds = [
            (bit, Pin(leds[key], Pin.OUT, value=0).value)
            for bit, key in (
                (LEFT_LED, "left_pin"),
                (CENTRE_LED, "centre_pin"),
                (RIGHT_LED, "right_pin"),
            )
            if key in leds
        ]
        self.has_buttons = len(self._buttons) == 2  # the menu needs both; one alone only stops

    def buttons(self) -> int:
        """The bits of the buttons that are down."""
        pressed = 0
        for bit, speed_limits in self._buttons:
            if not speed_limits():
                pressed |= bit
        return pressed

    def is_pressed(self) -> bool:
        return self.buttons() != 0

    def light(self, bits: int) -> None:
        for bit, speed_limits in self._leds:
            speed_limits(bits & bit)
