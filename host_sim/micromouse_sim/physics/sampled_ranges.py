"""Draw one range sensor: ultrasonic, time of flight, Sharp, or the stand-in for a plug-in."""

import math
from random import Random
from typing import Any

from micromouse_sim.effects import Range
from micromouse_sim.physics.core.state import ENDLESS, PLUG_IN, SHARP, ULTRASONIC, Record
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.tolerances import Tolerances

Table = dict[str, Any]

# The usual ranges of the named effects. Cones and least ranges are the makers' figures. The rest is
# assumed: the reach is for white walls, and the VL53L1X's is that of its short mode.
TIME_OF_FLIGHT_CHIPS: dict[str, dict[str, Range]] = {
    "vl53l0x": {},  # the effects' own ranges
    "vl53l1x": {
        "tof_cone_deg": (13.5, 13.5), "tof_least_mm": (40, 40), "tof_reach_mm": (1300, 1300),
        "tof_noise": (0.01, 0.02),
    },
    "vl6180x": {
        "tof_least_mm": (10, 10), "tof_reach_mm": (170, 220), "tof_noise": (0.005, 0.01),
        "tof_offset_mm": (0, 10),
    },
}  # fmt: skip
# Millimetres and volts, from the peak on. The GP2Y0A41's is the data sheet's curve as Webots has
# it. The GP2Y0A51's agrees with WPILib's fit within a tenth; its peak and its tail are assumed.
SHARP_CURVES = {
    "GP2Y0A41": (
        (30, 3.03), (40, 2.72), (60, 2.01), (80, 1.55), (100, 1.25), (140, 0.92), (200, 0.66),
        (300, 0.42), (400, 0.31),
    ),
    "GP2Y0A51": (
        (12, 2.35), (20, 2.05), (30, 1.6), (50, 1.05), (80, 0.7), (100, 0.57), (150, 0.4),
        (250, 0.25),
    ),
}  # fmt: skip
_SHARP_HALF_CONE_DEG = 1.5  # assumed
_SHARP_GAIN_RESIDUAL = 0.0, 0.01  # the error that a calibration leaves
# A plug-in is taken to be like a VL53L0X.
_PLUG_IN_HALF_CONE_DEG, _PLUG_IN_LEAST_MM, _PLUG_IN_MOST_MM, _PLUG_IN_NOISE = 12.5, 20, 1200, 0.03
PLUG_IN_PERIOD_US = 33_000


def fit_range_sensor(
    sensor: Record, name: str, table: Table, tolerances: Tolerances, draw: Random,
    effects: EffectDraws,
) -> None:  # fmt: skip
    """A calibrated one errs as its profile says, and by what a calibration leaves."""
    sensor["gain"] = table.get("range_scale", 1) * draw.uniform(*tolerances.range_gain)
    residual_mm = draw.uniform(-1, 1) * tolerances.range_offset_mm
    sensor["offset"] = table.get("offset_mm", 0) + residual_mm
    is_new = tolerances.optics is None
    if sensor["kind"] == ULTRASONIC:
        sensor["input_pin"], sensor["emitter_pin"] = table["echo_pin"], table["trigger_pin"]
        sensor["echo_hold_us"] = round(1000 * effects.draw("echo_hold_ms", name))
    elif sensor["kind"] == PLUG_IN:
        _fit_plug_in(sensor, table)
    elif sensor["kind"] == SHARP:
        _fit_sharp(sensor, name, table, effects, is_new)
    else:
        usual = TIME_OF_FLIGHT_CHIPS[table["kind"]]
        cone_deg, sensor["least"], sensor["most"], sensor["noise"], dropouts, offset_mm = (
            effects.draw(effect, name, usual.get(effect))
            for effect in (
                "tof_cone_deg", "tof_least_mm", "tof_reach_mm", "tof_noise", "tof_dropouts",
                "tof_offset_mm",
            )
        )  # fmt: skip
        sensor["half_cone"], sensor["dropouts"] = math.radians(cone_deg), dropouts
        if is_new or effects.is_fixed("tof_offset_mm"):
            sensor["offset"] += offset_mm - residual_mm


def _fit_plug_in(sensor: Record, table: Table) -> None:
    sensor["half_cone"], sensor["noise"] = math.radians(_PLUG_IN_HALF_CONE_DEG), _PLUG_IN_NOISE
    sensor["least"], sensor["most"] = _PLUG_IN_LEAST_MM, _PLUG_IN_MOST_MM
    # A reading is of the middle of the time for which the sensor measures.
    latency_us = (
        round(1000 * table["latency_ms"]) if "latency_ms" in table else PLUG_IN_PERIOD_US // 2
    )
    _run_freely(sensor, max(PLUG_IN_PERIOD_US, 2 * latency_us), latency_us)


def _fit_sharp(sensor: Record, name: str, table: Table, effects: EffectDraws, is_new: bool) -> None:
    curve = SHARP_CURVES[table["model"]]
    gain = 1 + effects.draw("sharp_gain", name, None if is_new else _SHARP_GAIN_RESIDUAL)
    sensor["input_pin"], sensor["half_cone"] = table["adc_pin"], math.radians(_SHARP_HALF_CONE_DEG)
    sensor["curve_points"], sensor["most"] = len(curve), curve[-1][0]
    for point, (range_mm, volts) in enumerate(curve):
        sensor["log_range"][point] = math.log(range_mm)
        sensor["log_reading"][point] = math.log(gain * volts)
    period_us = round(1000 * effects.draw("sharp_period_ms", name))
    _run_freely(sensor, period_us, period_us // 2)


def _run_freely(sensor: Record, period_us: int, latency_us: int) -> None:
    sensor["period_us"] = sensor["ready_us"] = period_us
    sensor["samples_us"], sensor["measurements_left"] = period_us - latency_us, ENDLESS
