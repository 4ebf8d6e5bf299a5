"""Draw one robot of a build: no two have quite the same motors, wheels or sensors."""

import math
from random import Random
from typing import Any

import numpy as np

from micromouse_sim.physics.builds import AHEAD_DEG, Build, sensors_from_left
from micromouse_sim.physics.core.state import (
    DRV8833,
    DRV8835,
    GRAVITY_MM_S2,
    L298N,
    NO_PIN,
    PLUG_IN,
    REFLECTIVE,
    SHARP,
    TB6612,
    TIME_OF_FLIGHT,
    ULTRASONIC,
    Record,
)
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.pico.registers import (
    ADC_BLIND,
    ADC_PIN,
    ADC_VOLTS,
    ADDRESS_BASE,
    ADDRESSES,
    CPU_PERCENT,
    EMITTER_PIN,
    FLOATING,
    HIGH,
    IS_ESP32,
    LIGHT,
    NO_WIRE,
    PARTNER,
    PINS,
    SENSOR_SLOTS,
    SETTLE_US,
    SHUTS_DOWN,
    address_of,
)
from micromouse_sim.physics.sampled_optics import draw_aim_deg, fit_reflective
from micromouse_sim.physics.sampled_ranges import TIME_OF_FLIGHT_CHIPS, fit_range_sensor
from micromouse_sim.physics.tolerances import Tolerances

Point = tuple[float, float]

_KINDS = {"reflective": REFLECTIVE, "hc-sr04": ULTRASONIC, "plug-in": PLUG_IN, "sharp": SHARP}
_KINDS |= dict.fromkeys(TIME_OF_FLIGHT_CHIPS, TIME_OF_FLIGHT)
_BRIDGES = {"two-input": DRV8833, "pwm-direction": TB6612, "phase-enable": DRV8835}
_CPU_TIMES = {"rp2350": 0.6, "rp2350b": 0.6}  # against an RP2040; assumed
_GYRO_SCALE_RESIDUAL = 0.0, 0.003  # the error that a calibration leaves
# Release 1.0 drew a gain for each of these, fitted or not. A seed must still give the same robot.
_DRAWN_FIRST = ("left", "front", "right")
_START_TRAVEL_MM = -1000, 1000  # so that no encoder starts at a count of 0
_FIRST_ADDRESS_BASE = 257  # the first prime above any byte


def sample_robot(
    state: Record, build: Build, tolerances: Tolerances, draw: Random, effects: EffectDraws
) -> None:
    state["inputs"][:PINS] = FLOATING
    state["inputs"][PARTNER : PARTNER + PINS] = range(PINS)
    state["inputs"][SETTLE_US] = round(draw.uniform(*tolerances.settle_us))
    state["inputs"][CPU_PERCENT] = round(
        100 * effects.draw("cpu") * _CPU_TIMES.get(build["chip"], 1)
    )
    corners = _convex_hull(whole_outline(build))
    state["corners"] = len(corners)
    state["outline"][: len(corners)] = corners
    state["reach"] = max(math.hypot(*corner) for corner in corners)
    state["track"] = build["body"]["track_mm"] * draw.uniform(*tolerances.track)
    state["noise"] = tolerances.sensor_noise
    _fit_drive(state, build, tolerances, draw)
    _fit_drive_effects(state, build, effects)
    _fit_sensors(state, build, tolerances, draw, effects)
    _fit_battery(state, build.get("battery"), effects)
    if "gyro" in build:
        _fit_gyro(state["gyro"], build["gyro"], tolerances, effects)
    if build["chip"].startswith("esp32"):
        state["inputs"][IS_ESP32] = 1
        state["inputs"][ADC_BLIND] = round(HIGH * effects.draw("adc_blind_volts") / ADC_VOLTS)


def start_range_sensors(state: Record, draw: Random) -> None:
    """Each has a clock of its own, so their periods begin at different times."""
    for sensor in state["sensors"].view(np.recarray):
        if sensor["measurements_left"]:
            start_us = draw.randrange(sensor["period_us"])
            sensor["samples_us"] += start_us
            sensor["ready_us"] += start_us


def whole_outline(build: Build) -> list[Point]:
    half = [(float(x), float(y)) for x, y in build["body"]["outline_mm"]]
    return half + [(x, -y) for x, y in reversed(half) if y]


def _fit_drive(state: Record, build: Build, tolerances: Tolerances, draw: Random) -> None:
    motors, encoders = build["motors"], build.get("encoders")
    drop_volts = min(motors["bridge_drop_volts"], motors["friction_volts"])
    state["bridge"] = _BRIDGES[motors["bridge"]]
    state["standby_pin"] = motors.get("standby_pin", NO_PIN)
    if drop_volts:
        state["bridge"] = DRV8835 if state["bridge"] == DRV8835 else L298N
        state["bridge_volts"] = drop_volts * draw.uniform(*tolerances.bridge_drop)
    state["supply_volts"] = motors["supply_volts"] * draw.uniform(*tolerances.supply)
    state["drain"], state["friction_noise"] = tolerances.drain_volts_s, tolerances.friction_noise
    time_constant_s = motors["time_constant_s"] * draw.uniform(*tolerances.time_constant)
    for wheel, side, half in zip(state["wheels"], ("left", "right"), (-0.5, 0.5), strict=True):
        pins = motors[f"{side}_pins"]
        wheel["pins"] = [*pins[-2:], pins[0] if len(pins) == 3 else NO_PIN]
        if state["bridge"] == DRV8835:
            wheel["pins"] = [pins[1], NO_PIN, pins[0]]
        size = draw.uniform(*tolerances.diameter)
        wheel["gain"] = motors["speed_mm_s_per_volt"] * size * draw.uniform(*tolerances.motor_gain)
        wheel["gain"] *= 1 + half * motors["speed_difference"]
        size *= 1 + half * build["body"]["wheel_difference"]
        wheel["reverse"] = motors[f"{side}_reverse_factor"] * draw.uniform(*tolerances.reverse_gain)
        friction_volts = motors["friction_volts"] + half * motors["friction_difference_volts"]
        wheel["friction_volts"] = max(friction_volts - drop_volts, 0) * draw.uniform(
            *tolerances.friction
        )
        wheel["time_constant"] = time_constant_s
        wheel["polarity"] = motors[f"{side}_sign"] * draw.choice(tolerances.signs)
        wheel["encoder_pins"] = NO_PIN
        sign, wheel["travel"] = draw.choice(tolerances.signs), draw.uniform(*_START_TRAVEL_MM)
        if encoders:
            a, b = wheel["encoder_pins"] = encoders[f"{side}_pins"]
            state["inputs"][[PARTNER + a, PARTNER + b]] = b, a
            turn_mm = math.pi * build["body"]["wheel_diameter_mm"] * size
            sign *= encoders[f"{side}_sign"]
            wheel["counts_per_mm"] = sign * encoders["counts_per_turn"] / turn_mm


def _fit_drive_effects(state: Record, build: Build, effects: EffectDraws) -> None:
    state["sag"], state["rotor_share"] = effects.draw("sag"), effects.draw("rotor_share")
    state["grip"] = effects.draw("grip_g") * GRAVITY_MM_S2
    state["slip_per_acceleration"] = math.radians(effects.draw("slip_deg_per_g")) / GRAVITY_MM_S2
    state["wheel_radius"] = build["body"]["wheel_diameter_mm"] / 2
    for wheel, side in zip(state["wheels"], ("left", "right"), strict=True):
        wheel["breakaway_volts"] = wheel["friction_volts"] * effects.draw("breakaway", side)
        wheel["backlash"] = effects.draw("backlash_mm", side)


def _fit_sensors(
    state: Record, build: Build, tolerances: Tolerances, draw: Random, effects: EffectDraws
) -> None:
    tables, names = build["sensors"], sensors_from_left(build)
    state["sensor_count"], state["cross_echo"] = len(names), effects.draw("cross_echo")
    state["inputs"][ADC_PIN : ADC_PIN + SENSOR_SLOTS] = NO_WIRE
    for name in dict.fromkeys([*_DRAWN_FIRST, *names]):
        reflective_gain = draw.uniform(*tolerances.sensor_gain)
        if name not in tables:
            continue
        table, sensor = tables[name], state["sensors"].view(np.recarray)[names.index(name)]
        sensor["x"], sensor["y"] = table["x_mm"], table["y_mm"]
        sensor["angle"] = math.radians(draw_aim_deg(name, table, effects, tolerances.optics))
        sensor["points_ahead"] = abs(table["angle_deg"]) <= AHEAD_DEG
        sensor["kind"] = _KINDS[table["kind"]]
        if sensor["kind"] == REFLECTIVE:
            sensor["gain"] = reflective_gain
            fit_reflective(sensor, name, table, effects, tolerances.optics)
        else:
            fit_range_sensor(sensor, name, table, tolerances, draw, effects)
        _wire_sensor(state["inputs"], names.index(name), name, table, effects)
        sensor["gain"] *= not table.get("dead")
        state["has_optical_ranges"] |= sensor["kind"] not in (REFLECTIVE, ULTRASONIC)
    _address_plug_ins(state, tables, names)


def _wire_sensor(
    inputs: Record, slot: int, name: str, table: dict[str, Any], effects: EffectDraws
) -> None:
    inputs[ADC_PIN + slot] = table.get("adc_pin", NO_WIRE)
    inputs[EMITTER_PIN + slot] = table.get("emitter_pin", NO_WIRE)
    if "xshut_pin" in table:
        inputs[PARTNER + table["xshut_pin"]] = SHUTS_DOWN
    if table["kind"] == "sharp" and not table.get("dead"):
        inputs[LIGHT + slot] = round(HIGH * effects.draw("sharp_spike_volts", name) / ADC_VOLTS)


def _fit_battery(state: Record, table: dict[str, Any] | None, effects: EffectDraws) -> None:
    state["battery_pin"], state["loaded_volts"] = NO_PIN, state["supply_volts"]
    if table and not table.get("dead"):
        state["battery_pin"] = table["adc_pin"]
        state["divider"] = table["divider"] * (1 + effects.draw("divider_error"))


def _fit_gyro(
    gyro: Record, table: dict[str, Any], tolerances: Tolerances, effects: EffectDraws
) -> None:
    """Its registers set the rest: see `i2c.gyro`."""
    error = effects.draw("gyro_scale", "", _GYRO_SCALE_RESIDUAL if tolerances.optics else None)
    sign = table["sign"] * effects.stream("gyro sign").choice(tolerances.signs)
    gyro["gain"] = sign * table["scale"] * (1 + error)
    gyro["bias"], gyro["drift"] = effects.draw("gyro_bias_deg_s"), effects.draw("gyro_drift_deg_s")
    gyro["noise"] = effects.draw("gyro_noise_deg_s")


def _address_plug_ins(state: Record, tables: dict[str, Any], names: list[str]) -> None:
    wired = {
        slot: tables[name].get("wired_as", name)
        for slot, name in enumerate(names)
        if _KINDS[tables[name]["kind"]] == PLUG_IN
    }
    base = _FIRST_ADDRESS_BASE
    while len({address_of(name, base) for name in wired.values()}) < len(wired):
        base += 1
    state["inputs"][ADDRESS_BASE] = base
    for slot, name in wired.items():
        state["inputs"][ADDRESSES + slot] = address_of(name, base)


def _convex_hull(points: list[Point]) -> list[Point]:
    """Anticlockwise. A wall is too long to reach into a hollow of the outline."""

    def chain(ordered: list[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (x0, y0), (x1, y1) = kept[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(set(points))
    return chain(ordered) + chain(ordered[::-1])
