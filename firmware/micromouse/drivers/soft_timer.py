"""A timer whose callback runs between two steps of the main code, and the chip's reset."""

import sys

from machine import Timer, reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TIMER_ID = 0 if sys.platform == "esp32" else -1  # an RP2 has only the virtual timer, -1


def start_soft_timer(callback: "Callable[[object], None]", hz: int) -> Timer:
    return Timer(_TIMER_ID, freq=hz, callback=callback)


def reset_chip() -> None:
    reset()
