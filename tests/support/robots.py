"""Profiles of robots with other parts than the shipped ones have."""

from micromouse_sim.profiles import read_profile

KIT = read_profile("kit")
_FRONT = KIT["sensors"]["front"]
_ASIDE = _FRONT | {"x_mm": 45}

WITH_ENCODERS = KIT | {"encoders": {
    "left_pins": [10, 11], "right_pins": [12, 13], "left_sign": 1, "right_sign": 1,
    "counts_per_turn": 576,
}}  # fmt: skip
SONARS = KIT | {"sensors": {
    "front": _FRONT,
    "left": _ASIDE | {"y_mm": 40, "angle_deg": 90, "trigger_pin": 2, "echo_pin": 3},
    "right": _ASIDE | {"y_mm": -40, "angle_deg": -90, "trigger_pin": 4, "echo_pin": 5},
}}  # fmt: skip
PLUG_INS = KIT | {"sensors": {
    place: table | {"kind": "plug-in", "driver": "mine.py"}
    for place, table in SONARS["sensors"].items()
}}  # fmt: skip
REFLECTIVE_KIT = KIT | {
    "name": "mine",
    "sensors": {"front": read_profile("front")["sensors"]["front"] | {"x_mm": 28}},
}
