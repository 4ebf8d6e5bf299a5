"""The named effects of the physics: the ways in which a real robot and floor are not ideal.

`--effect` and a profile's `[physics]` table set them.
"""
# ruff: noqa: E501

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Real
from typing import Any, NamedTuple

from micromouse_sim.errors import InputError

Range = tuple[float, float]
Effects = Mapping[str, Any]  # by name: a size, or a range [low, high] to draw it from


class Effect(NamedTuple):
    drawn: Range  # by default; evenly
    limits: Range  # of what may be asked for
    words: str
    is_signed: bool = False  # the seed picks a sign for each size


# The ranges are assumed, unless a source is given.
# fmt: off
EFFECTS = {
    "aim_deg": Effect((0, 3), (0, 90), "Each sensor points this far from where the profile says.", True),
    "beam_deg": Effect((2.5, 7), (0, 80), "A reflective sensor's light is half as strong this far off its axis."),
    # The Gemini's published readings fall with exponents from 1.4 to 2.7.
    "falloff": Effect((1.5, 2.6), (0.1, 8), "A reflective reading falls with this power of the distance."),
    "stray_light": Effect((0, 0.1), (0, 20), "Light that goes straight from an emitter to its own receiver, as a share of a centred side reading."),
    "crosstalk": Effect((0, 0.05), (0, 5), "The share of one sensor's light that another sees, if both have the same emitter pin."),
    # These two effects are described in the sensor notes of UKMARS mazerunner-core.
    "specular": Effect((0, 1), (0, 100), "Extra light from a wall that is seen square on, as a share."),
    "corner": Effect((0, 0.5), (0, 100), "Extra light from an inside corner, as a share."),
    # pymazerunner's README has seen the peak at 35 mm.
    "peak_mm": Effect((15, 38), (1, 1000), "A reflective reading falls again nearer than this."),
    "grip_g": Effect((0.5, 0.7), (0.01, 10), "The tyres slip past this acceleration, forward and sideways together."),
    # A 50:1 micro gearmotor in a robot of 180 g has about 0.75.
    "rotor_share": Effect((0.3, 0.75), (0.01, 0.999), "The motor's own share of the inertia. The higher, the sooner a tyre spins against a wall."),
    "slip_deg_per_g": Effect((3, 10), (0, 1000), "The tyres' slip angle, for a sideways acceleration of 1 g."),
    "backlash_mm": Effect((0, 1), (0, 100), "The play between each motor and its tyre."),
    "breakaway": Effect((1, 1.5), (1, 100), "Friction at rest, divided by friction in motion."),
    "step_mm": Effect((0, 0.5), (0, 50), "The height of the steps between floor boards. Contest rules allow 1 mm."),
    "wall_offset_mm": Effect((0, 1), (0, 50), "Each line of walls is this far out of place.", True),
    "pitch_error_mm": Effect((0, 0.3), (0, 50), "The true pitch differs by this from the stated one.", True),
    "sag": Effect((0.05, 0.2), (0, 0.99), "The share of the supply that is lost when both motors stall."),
    "cpu": Effect((1, 1.4), (0.1, 50), "The tick and all planning take this many times as long as on the emulated Pico."),
    # 38 ms is from the HC-SR04's data sheet. Some copies of it take 200 ms.
    "echo_hold_ms": Effect((38, 200), (1, 60_000), "An HC-SR04 holds Echo high for this long after a lost echo."),
    "cross_echo": Effect((0.3, 0.7), (0, 1), "The chance that an HC-SR04 hears another one's ping, if that is still in the air."),
    # Each time-of-flight chip has its own usual range of the first five: see `sampled_ranges`.
    "tof_cone_deg": Effect((12.5, 12.5), (0, 60), "A time-of-flight sensor sees this far to either side of its axis."),
    "tof_least_mm": Effect((30, 30), (0, 500), "Nearer than this, a time-of-flight sensor gives bad readings."),
    "tof_reach_mm": Effect((1200, 1200), (1, 4000), "Beyond this, a time-of-flight sensor gives its code for no target."),
    "tof_noise": Effect((0.02, 0.04), (0, 1), "The noise of a time-of-flight sensor that measures for 33 ms, as a share of the range."),
    "tof_offset_mm": Effect((0, 15), (0, 200), "Each time-of-flight sensor reads this much too long or too short.", True),
    "tof_clock": Effect((0, 0.03), (0, 0.9), "The share by which a time-of-flight sensor's measuring period is out.", True),
    "tof_dropouts": Effect((0, 0.005), (0, 1), "The share of time-of-flight readings that give no target for no reason."),
    "sharp_gain": Effect((0, 0.1), (0, 0.9), "The share by which each Sharp sensor's voltage is out.", True),
    "sharp_period_ms": Effect((13, 20), (2, 1000), "A Sharp sensor measures for this long, and then changes its voltage."),
    "sharp_spike_volts": Effect((0.05, 0.3), (0, 3), "The height of the short spikes on a Sharp sensor's voltage."),
    "gyro_bias_deg_s": Effect((0, 20), (0, 2500), "What the gyro reads while it stands still.", True),
    "gyro_drift_deg_s": Effect((0, 0.05), (0, 100), "The change of the gyro's bias in each minute.", True),
    "gyro_scale": Effect((0, 0.03), (0, 0.9), "The share by which the gyro reads too much or too little.", True),
    "gyro_noise_deg_s": Effect((0.05, 0.15), (0, 1000), "The noise of each sample of the gyro."),
    "gyro_delay_ms": Effect((0, 1), (0, 1000), "The gyro's delay, beyond that of the filter which its registers choose."),
    "i2c_errors": Effect((0.0005, 0.0005), (0, 1), "The share of I2C transfers that fail."),
    "divider_error": Effect((0, 0.02), (0, 0.9), "The share by which the battery's divider is out.", True),
    "adc_blind_volts": Effect((0.1, 0.2), (0, 1.5), "An ESP32's ADC is blind within this of 0 V and of 3.3 V."),
}
# fmt: on


def range_of(value: Any) -> Range:
    low, high = value if isinstance(value, list | tuple) else (value, value)
    return float(low), float(high)


def is_allowed(name: str, value: Any) -> bool:
    """Is it a size, or a range from low to high, within that effect's limits?"""
    ends = value if isinstance(value, list | tuple) else [value, value]
    if len(ends) != 2 or not all(_is_number(end) for end in ends):
        return False
    least, most = EFFECTS[name].limits
    return bool(least <= ends[0] <= ends[1] <= most)


def check_effects(effects: Effects) -> None:
    for name, value in effects.items():
        if name not in EFFECTS:
            raise InputError(f"there is no effect {str(name)[:40]!r}. {_advice(str(name))}")
        if not is_allowed(name, value):
            effect = EFFECTS[name]
            sign = " Give the size alone: the seed picks the sign." if effect.is_signed else ""
            raise InputError(
                f"the effect {name} is a number from {effect.limits[0]} to {effect.limits[1]},"
                f" not {repr(value)[:40]}.{sign}"
            )


def parse_effects(settings: Iterable[str]) -> dict[str, Any]:
    """From texts of the form NAME=VALUE. The last one for a name counts."""
    effects: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(f"--effect takes NAME=VALUE, such as grip_g=0.4, not {name[:40]!r}.")
        try:
            effects[name.strip()] = float(text)
        except ValueError:
            effects[name.strip()] = text
    check_effects(effects)
    return effects


def _is_number(value: Any) -> bool:
    return not isinstance(value, bool) and isinstance(value, Real)


def _advice(name: str) -> str:
    longer = [known for known in EFFECTS if known.startswith(f"{name.lower()}_")]
    meant = longer or get_close_matches(name.lower(), EFFECTS, n=1)
    return f"Did you mean {meant[0]}?" if meant else f"There are {', '.join(EFFECTS)}."
