"""The robots as they are built, from their makers' figures. No number here comes from a profile.

A build has the shape of a profile, so that any other robot can be built as its profile says.
"""

import copy
from collections.abc import Iterator
from typing import Any

from micromouse_sim.effects import Effects

Profile = dict[str, Any]
Build = dict[str, Any]

AHEAD_DEG = 15  # a sensor within this of straight ahead points ahead, as docs/profiles.md says

_SIGNS = {"left_sign": 1, "right_sign": 1}
_EVEN_MOTORS = {
    "speed_difference": 0,
    "friction_difference_volts": 0,
    "left_reverse_factor": 1,
    "right_reverse_factor": 1,
    **_SIGNS,
}
_AS_DESIGNED = {"aim_error_deg": 0, "stray_reading": 0, "crosstalk": 0}
_SIDE_SENSOR = {
    "x_mm": 54.0, "reading": 4000, "reading_at_mm": 90.6, "falloff": None, **_AS_DESIGNED,
}  # fmt: skip
_GEMINI: Build = {
    "body": {
        "outline_mm": [
            [62.2, 0], [62.2, 27.9], [49.5, 40.6], [-34.3, 40.6], [-36.8, 38.1], [-36.8, 0],
        ],
        "track_mm": 76.0,
        "wheel_diameter_mm": 32.2,
        "wheel_difference": 0,
    },
    "motors": {
        "supply_volts": 8.2,
        "speed_mm_s_per_volt": 105.0,
        "friction_volts": 0.27,
        "time_constant_s": 0.08,
        **_EVEN_MOTORS,
    },
    "encoders": {"counts_per_turn": 600, **_SIGNS},
    "sensors": {
        "front": {
            "x_mm": 49.0, "y_mm": 0.0, "angle_deg": 0.0, "reading": 10142, "reading_at_mm": 82.2,
            # Measured at 22, 69 and 92 mm from the nose, which is 13.2 mm before the sensor.
            "falloff": [[35.2, 33900], [82.2, 10142], [105.2, 5200]], **_AS_DESIGNED,
        },
        "left": {"y_mm": 14.6, "angle_deg": 50.0, **_SIDE_SENSOR},
        "right": {"y_mm": -14.6, "angle_deg": -50.0, **_SIDE_SENSOR},
    },
}  # fmt: skip
_KIT: Build = {
    "body": {
        "outline_mm": [[55, 0], [55, 54], [33, 70], [-33, 70], [-55, 54], [-55, 0]],
        "track_mm": 115.0,
        "wheel_diameter_mm": 65.0,
        "wheel_difference": 0,
    },
    "motors": {
        "supply_volts": 7.8,
        "speed_mm_s_per_volt": 147.0,  # 120 rpm at 3 V and 250 rpm at 6 V
        "friction_volts": 2.0 + 0.75,  # 155 mA through 4 ohms, and a little for rolling
        "bridge_drop_volts": 2.0,
        "time_constant_s": 0.12,
        **_EVEN_MOTORS,
    },
    "encoders": _SIGNS,
    "sensors": {"front": {"x_mm": 28.0, "y_mm": 0.0, "angle_deg": 0.0}},
}
_KNOWN = {"gemini": _GEMINI, "front": _GEMINI, "kit": _KIT}


def build_of(profile: Profile, effects: Effects | None = None) -> Build:
    """The robot that a profile is meant for. Parts and pins are always the profile's.

    One that has a shipped robot's name and outline gets that robot's measures and signs, so
    that a wrong figure in it shows. Any other is built as it says. `effects` take the place
    of those of the same names in its `physics` table.
    """
    build = copy.deepcopy(profile)
    build["physics"] = {**build.get("physics", {}), **(effects or {})}
    for table, key, value in _known_figures(build):
        table[key] = value
    return build


def sensors_from_left(build: Build) -> list[str]:
    """The names of its sensors, in the order of their slots in the state and the trace."""
    sensors = build["sensors"]
    return sorted(sensors, key=lambda name: (-sensors[name]["angle_deg"], -sensors[name]["y_mm"]))


def disagreements(profile: Profile) -> list[str]:
    """The keys in which a profile is wrong about the robot that `build_of` gives it."""
    return [
        key
        for table, key, value in _known_figures(profile)
        if key != "falloff" and table.get(key, value) != value
    ]


def _known_figures(profile: Profile) -> Iterator[tuple[dict[str, Any], str, Any]]:
    known = _KNOWN.get(profile["name"])
    if known and known["body"]["outline_mm"] == profile["body"]["outline_mm"]:
        yield from _shared_tables(profile, known)


def _shared_tables(table: Build, known: Build) -> Iterator[tuple[dict[str, Any], str, Any]]:
    for key, value in known.items():
        if not isinstance(value, dict):
            yield table, key, value
        elif key in table:
            yield from _shared_tables(table[key], value)
