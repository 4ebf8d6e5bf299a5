"""Whether the attached board has a profile's pins. No pin is driven or set up to find out."""

import re

from micromouse_sim.errors import InputError
from micromouse_sim.profiles import Profile
from micromouse_sim.profiles.chips import CHIPS
from micromouse_sim.profiles.values import ADC
from micromouse_sim.profiles.wiring import spans, wires
from micromouse_tools.link.board import Board

MOST_PINS = 64
# `Pin` accepts these though they are wired to the radio. By a pattern for the board's name.
# From the boards' headers in MicroPython and the Pico SDK.
RADIO_PINS = {
    r"Pico (2 )?W\b|NanoXRP|XRP Controller \(Beta\)|Thing Plus RP2350": (23, 24, 25, 29),
    r"SparkFun XRP Controller with": (26, 27, 28, 29),
    r"IoT RedBoard RP2350": (24, 36, 37, 38),
}
# Making an `ADC` would set its pin up. The RP2350B is known by its 48 pins instead.
RP2350B_ADC_PINS = frozenset(range(40, 48))


def check_pins(board: Board, profile: Profile) -> None:
    """What `check_chip` cannot know from the chip's family alone."""
    try:
        name, numbers = board.link.call("pins", MOST_PINS)
        name, present = str(name), frozenset(map(int, numbers))
    except (TypeError, ValueError, OverflowError):
        raise board.link.garbled() from None
    radio = {pin for known, pins in RADIO_PINS.items() if re.search(known, name) for pin in pins}
    chip = CHIPS[board.chip.family]
    adc_pins = RP2350B_ADC_PINS if chip.has_pio and present >= RP2350B_ADC_PINS else chip.adc_pins
    free = (chip.pins & present).difference(radio, (wire.pin for wire in wires(profile)))
    for wire in wires(profile):
        if wire.pin not in present:
            fault = "does not exist"
        elif wire.pin in radio:
            fault = "belongs to the radio"
        elif wire.use == ADC and wire.pin not in adc_pins:
            fault = "has no ADC"
        else:
            continue
        others = free & adc_pins if wire.use == ADC else free - chip.input_only
        remedy = (
            f"Move the wire to one of GPIO {spans(others)}, and change the profile."
            if others
            else "No pin that a profile may name is left for it. Use another board."
        )
        raise InputError(
            f"the robot {profile['name']}, {wire.key}: GPIO {wire.pin} {fault} on this board"
            f"{f' ({name})' if name else ''}.\n{remedy}"
        )
