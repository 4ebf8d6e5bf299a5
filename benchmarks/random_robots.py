"""Draws a robot from the supported parts, as a builder might put them together.

It fits a classic maze, and has encoders. Each sensor is set back until `flash` gives no caution
for it. Its speeds are those of `tof`, which a builder would start from.
"""

import math
from random import Random
from typing import Any

from micromouse.maze.course import Course
from micromouse_sim.profiles import Profile, fit_cautions, read_profile
from micromouse_sim.profiles.chips import CHIPS
from micromouse_sim.profiles.schema import complete
from micromouse_sim.profiles.values import Mistake
from micromouse_sim.profiles.wiring import check_wiring

KINDS = ("reflective", "hc-sr04", "vl53l0x", "vl53l1x", "vl6180x", "GP2Y0A41", "GP2Y0A51")
HALF_CORRIDOR_MM = 84
MOST_RADIUS_MM = 72
N20_RPM_A_VOLT = 2500  # before the gears
SUPPLY_VOLTS = 7.6
MOST_ANALOGUE_PINS = 6


def random_robot(seed: int) -> Profile:
    draw, tof = Random(f"random robot {seed}"), read_profile("tof")
    profile: Profile = {name: tof[name] for name in ("search", "speeds")}
    profile |= {"name": f"random-{seed}", "body": _body(draw)}
    gears = draw.choice((30, 50, 75, 100))
    turn_mm = math.pi * profile["body"]["wheel_diameter_mm"]
    profile["motors"] = {
        "bridge": draw.choice(("two-input", "pwm-direction", "phase-enable")),
        "pwm_hz": 20_000,
        "supply_volts": SUPPLY_VOLTS,
        "speed_mm_s_per_volt": round(N20_RPM_A_VOLT / gears / 60 * turn_mm, 1),
        "friction_volts": round(draw.uniform(0.25, 0.7), 2),
        "time_constant_s": round(draw.uniform(0.05, 0.08), 3),
    }
    profile["encoders"] = {"counts_per_turn": gears * draw.choice((12, 28))}
    profile["sensors"] = {"front": _sensor(draw, profile, draw.choice(KINDS), 0)}
    for number in range(draw.randint(0, 4)):
        if number % 2 == 0:  # a builder fits the same sensor on both sides
            kind, side = draw.choice(KINDS), draw.choice((1, -1))
            angle_deg = 90 if kind == "hc-sr04" else draw.randint(30, 90)
        side = -side
        profile["sensors"][f"side-{number}"] = _sensor(draw, profile, kind, side * angle_deg)
    if draw.random() < 0.5:
        profile["gyro"] = {"kind": draw.choice(("mpu6050", "mpu6500", "lsm6dso"))}
    if draw.random() < 0.5:
        profile["battery"] = {"divider": 3}
    while not _wire(draw, profile):
        pass
    return profile


def _body(draw: Random) -> Profile:
    half_mm, nose_mm, tail_mm = draw.randint(36, 52), draw.randint(42, 64), draw.randint(32, 48)
    nose_half_mm = min(half_mm * draw.uniform(0.4, 0.9), (MOST_RADIUS_MM**2 - nose_mm**2) ** 0.5)
    outline = [
        [nose_mm, 0], [nose_mm, round(nose_half_mm)], [nose_mm - 18, half_mm],
        [6 - tail_mm, half_mm], [-tail_mm, half_mm - 6], [-tail_mm, 0],
    ]  # fmt: skip
    wheel_mm = draw.choice((32, 34, 40, 44))
    return {"outline_mm": outline, "track_mm": 2 * half_mm - 8, "wheel_diameter_mm": wheel_mm}


def _sensor(draw: Random, profile: Profile, kind: str, angle_deg: int) -> Profile:
    outline, angle = profile["body"]["outline_mm"], math.radians(angle_deg)
    sensor: Profile = {"kind": "sharp", "model": kind} if "GP2Y" in kind else {"kind": kind}
    aside_mm = math.copysign(draw.uniform(10, outline[2][1] - 6), angle_deg) if angle_deg else 0
    x_mm = outline[0][0] - draw.uniform(6, 25)
    sensor |= {"x_mm": round(x_mm), "y_mm": round(aside_mm), "angle_deg": angle_deg}
    if kind == "reflective":  # as bright as a Gemini's: the readings are from its profile
        range_mm = HALF_CORRIDOR_MM + 45 - x_mm
        if angle_deg:
            range_mm = (HALF_CORRIDOR_MM - abs(aside_mm)) / abs(math.sin(angle))
        reading = 4000 * (90.6 / range_mm) ** 2 if angle_deg else 10142 * (82.2 / range_mm) ** 2
        return sensor | {"reading": round(reading), "reading_at_mm": round(range_mm, 1)}
    while cautions := fit_cautions(profile | {"sensors": {"one": sensor}}, Course()):
        step_mm = -2 if "Set it back" in cautions[0] else 2
        sensor["x_mm"] += round(step_mm * math.cos(angle))
        sensor["y_mm"] += round(step_mm * math.sin(angle))
    return sensor


def _wire(draw: Random, profile: Profile) -> bool:
    """To a chip and pins that are drawn at random. False if they do not suit each other."""
    profile["chip"] = draw.choice(list(CHIPS))
    chip = CHIPS[profile["chip"]]
    analogue = draw.sample(sorted(chip.adc_pins), min(len(chip.adc_pins), MOST_ANALOGUE_PINS))
    plain = sorted(chip.pins - chip.input_only - set(analogue))
    bus = [plain.pop(plain.index(pin)) for pin in ((4, 5) if chip.has_pio else plain[-2:])]
    draw.shuffle(plain)

    def take(count: int) -> list[int]:
        return [plain.pop() for _ in range(count)]

    try:
        for wheel in ("left_pins", "right_pins"):
            profile["motors"][wheel] = take(
                3 if profile["motors"]["bridge"] == "pwm-direction" else 2
            )
            profile["encoders"][wheel] = take(2)
        if "gyro" in profile:
            profile["gyro"]["i2c_pins"] = bus
        if "battery" in profile:
            profile["battery"]["adc_pin"] = analogue.pop()
        has_mux, light_pin = draw.random() < 0.3, None
        for channel, sensor in enumerate(profile["sensors"].values()):
            wires: dict[str, Any] = {"i2c_pins": bus}
            if sensor["kind"] == "reflective":
                light_pin = (
                    analogue.pop() if light_pin is None or draw.random() < 0.6 else light_pin
                )
                wires = {"adc_pin": light_pin, "emitter_pin": plain.pop()}
            elif sensor["kind"] == "sharp":
                wires = {"adc_pin": analogue.pop()}
            elif sensor["kind"] == "hc-sr04":
                wires = {"trigger_pin": plain.pop(), "echo_pin": plain.pop()}
            else:
                for key in ("xshut_pin", "mux_channel"):  # from an earlier try
                    sensor.pop(key, None)
                wires |= {"mux_channel": channel} if has_mux else {"xshut_pin": plain.pop()}
            sensor.update(wires)
        complete(profile)
        check_wiring(profile, profile["chip"])
    except (IndexError, Mistake):
        return False
    return True
