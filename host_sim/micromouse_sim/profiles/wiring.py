"""Whether a chip can do what a profile asks of its pins."""

from itertools import groupby
from typing import NamedTuple

from micromouse_sim.profiles.chips import CHIPS
from micromouse_sim.profiles.keys import TWO_INPUT
from micromouse_sim.profiles.schema import entries
from micromouse_sim.profiles.values import ADC, OUTPUT, PULLED_UP, Address, Mistake, Profile, spelt

_WHEELS = ("left_pins", "right_pins")
_SHARED = ("emitter_pin",)  # one pin may light several emitters


class Wire(NamedTuple):
    pin: int
    address: Address
    use: str

    @property
    def key(self) -> str:
        return ".".join(self.address)


def wires(profile: Profile) -> list[Wire]:
    """Every use of a pin, in the order of the pins."""
    return sorted(
        Wire(pin, address, key.kind.pin_use)
        for address, key, value in entries(profile)
        if key.kind.pin_use
        for pin in (value if isinstance(value, list) else [value])
    )


def check_wiring(profile: Profile, chip: str) -> None:
    if "encoders" in profile:
        _require_pio(chip)
    first_use: dict[int, Wire] = {}
    for wire in wires(profile):
        _check_pin(wire, chip)
        if wire.pin in first_use:
            _check_sharing(first_use[wire.pin], wire)
        first_use[wire.pin] = wire
    _check_motors(profile["motors"], chip)


def _check_pin(wire: Wire, name: str) -> None:
    chip = CHIPS[name]
    if wire.use == ADC and wire.pin not in chip.adc_pins:
        lack, fit = "has no ADC", chip.adc_pins
    elif wire.pin not in chip.pins:
        lack, fit = "is not a free pin", chip.pins
    elif wire.use in (OUTPUT, PULLED_UP) and wire.pin in chip.input_only:
        lack, fit = "is only an input, with no pull-up,", chip.pins - chip.input_only
    else:
        return
    raise Mistake(
        f"{wire.key}: GPIO {spelt(wire.pin)} {lack} on an {name}. Use one of {spans(fit)}:"
        " GPIO numbers, not places on the header.",
        wire.address,
    )


def _check_sharing(first: Wire, second: Wire) -> None:
    if first.address[-1] == second.address[-1] in _SHARED:
        return
    users = first.key if first.key == second.key else f"{first.key} and {second.key}"
    raise Mistake(
        f"GPIO {first.pin} is used twice, by {users}. Give each wire a pin of its own.",
        first.address,
        second.address,
    )


def _require_pio(chip: str) -> None:
    if not CHIPS[chip].has_pio:
        raise Mistake(
            f"encoders are counted in PIO, which an {chip} lacks. Leave them out, or use a Pico.",
            ("encoders",),
            ("chip",),
        )


def _check_motors(motors: Profile, chip: str) -> None:
    two_input = motors["bridge"] == TWO_INPUT
    channels = CHIPS[chip].pwm_channels
    users: dict[int, tuple[int, str]] = {}
    for wheel in _WHEELS:
        address = ("motors", wheel)
        if len(motors[wheel]) != (2 if two_input else 3):
            wanted = "2 pins a motor" if two_input else "3 pins a motor, [PWM, IN1, IN2]"
            message = f"motors.{wheel}: a {motors['bridge']} bridge takes {wanted}."
            raise Mistake(message, address, ("motors", "bridge"))
        for pin in motors[wheel][: 2 if two_input else 1]:
            other_pin, other = users.setdefault(pin % channels if channels else pin, (pin, wheel))
            if other_pin != pin:
                raise Mistake(
                    f"GPIO {other_pin} (motors.{other}) and GPIO {pin} (motors.{wheel}) are one"
                    f" channel of PWM slice {pin // 2 % 8}, and would get the same duty."
                    f" Choose pins that are not {channels} apart.",
                    address,
                    ("motors", other),
                )


def spans(pins: frozenset[int]) -> str:
    """Such as 0, 2, 12-19."""
    runs = groupby(enumerate(sorted(pins)), lambda counted: counted[1] - counted[0])
    groups = ([pin for _, pin in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in groups)
