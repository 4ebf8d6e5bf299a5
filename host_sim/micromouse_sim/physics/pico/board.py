"""What is known of a board before a program starts: its chip, its pins' names and its wiring."""

from .registers import GPIOS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PWRON_RESET, WDT_RESET = 1, 3


class Board:
    """`physics.board_facts` gives the facts. Without them, it has the pins of every chip."""

    platform = name = ""
    gpios = GPIOS
    first_adc_pin = adc_pins = 0  # with none, every pin has an ADC
    pio_blocks = 3
    hz = 125_000_000
    seed = 0
    reset_cause = PWRON_RESET
    pressed_level = 0  # of the buttons

    def __init__(self, facts: "dict[str, Any] | None" = None) -> None:
        self.pin_names: dict[str, int | str] = {}
        self.wires: list[tuple[int, str]] = []  # each pin, and the part that it goes to
        self.motor_pins: list[int] = []
        self.trigger_pins: list[int] = []
        self.input_pins: list[int] = []  # those that a part drives
        self.button_pins: list[int] = []
        self.encoders: list[tuple[int, int]] = []
        for name, value in (facts or {}).items():
            setattr(self, name, value)
        self.parts = dict(self.wires)
