"""Range sensors: an HC-SR04 on its two pins, and a time-of-flight one in place of a plug-in."""

import math

from micromouse_sim.physics.core.state import (
    PLUG_IN,
    ULTRASONIC,
    Record,
    Tiles,
    compiled,
    normal,
    uniform,
)
from micromouse_sim.physics.core.tiles import cast
from micromouse_sim.physics.pico.registers import HIGH, PULSES, RANGES, SILENT

HALF_CONE = math.radians(15)
RAYS = 31
SLANTS = math.radians(10), math.radians(25)  # the most that still echoes; drawn for each ping
CORNER_MM = 40.0  # a ray that meets two walls within this comes back, whatever its slant
LEAST_MM, MOST_MM = 20.0, 4000.0
LOST = 0.05
NOISE_MM = 1.5
US_PER_MM = 2 / 0.343
BURST_US = 450  # from the trigger to Echo's rise
ECHO_HOLD_MS = 38  # Echo's length with no echo, by the data sheet

LIGHT_HALF_CONE = math.radians(12.5)
LIGHT_MOST_MM = 1200.0
LIGHT_EVERY_US = 33_000
LIGHT_NOISE = 0.03


@compiled
def first_echo(
    state: Record, tiles: Tiles, sensor: Record, half_cone: float, most_slant: float
) -> float:
    """The nearest thing in the cone that sends the pulse back; infinite if nothing does."""
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    x = state.x + sensor.x * cos - sensor.y * sin
    y = state.y + sensor.x * sin + sensor.y * cos
    nearest = math.inf
    for ray in range(RAYS):
        angle = state.heading + sensor.angle + half_cone * (2 * ray / (RAYS - 1) - 1)
        east, north = math.cos(angle), math.sin(angle)
        distance, facing, shade = cast(state, tiles, x, y, east, north, min(nearest, MOST_MM))
        if not shade:
            continue
        if facing >= math.cos(most_slant):
            nearest = distance
            continue
        hit_x, hit_y = x + east * (distance - 0.01), y + north * (distance - 0.01)
        mirror = -1.0 if facing == abs(east) else 1.0
        onward, _, shade = cast(
            state, tiles, hit_x, hit_y, mirror * east, -mirror * north, CORNER_MM
        )
        if shade:
            nearest = min(nearest, distance + onward / 2)
    return nearest


@compiled
def _range(state: Record, tiles: Tiles, index: int) -> float:
    """As the sensor gives it; 0 for none."""
    sensor = state.sensors[index]
    is_sound = sensor.kind == ULTRASONIC
    if index == 1 and state.hand_range:
        distance = float(state.hand_range)
    elif state.lifted:
        return 0.0
    elif is_sound:
        most_slant = SLANTS[0] + (SLANTS[1] - SLANTS[0]) * uniform(state)
        distance = first_echo(state, tiles, sensor, HALF_CONE, most_slant)
    else:
        distance = first_echo(state, tiles, sensor, LIGHT_HALF_CONE, math.pi / 2)
    if not LEAST_MM <= distance <= (MOST_MM if is_sound else LIGHT_MOST_MM) or not sensor.gain:
        return 0.0
    if is_sound and uniform(state) < LOST:
        return 0.0
    noise = NOISE_MM if is_sound else max(NOISE_MM, LIGHT_NOISE * distance)
    return float(distance * sensor.gain + sensor.offset + noise * normal(state))


@compiled
def listen(state: Record, tiles: Tiles, until_us: int) -> int:
    """Serve triggers and echoes up to now. Gives `until_us`, or an earlier edge of an Echo pin."""
    for index in range(3):
        sensor = state.sensors[index]
        if sensor.kind == PLUG_IN and state.now_us >= sensor.falls_us:
            sensor.shown = _range(state, tiles, index)
            sensor.falls_us = state.now_us + LIGHT_EVERY_US
            state.inputs[RANGES + index] = round(sensor.shown) if sensor.gain else SILENT
        if sensor.kind != ULTRASONIC:
            continue
        pulses = state.outputs[PULSES + sensor.emitter_pin]
        if pulses != sensor.pulses and state.now_us >= sensor.falls_us and sensor.gain:
            sensor.shown = _range(state, tiles, index)
            sensor.rises_us = state.now_us + BURST_US
            echo_us = round(sensor.shown * US_PER_MM) if sensor.shown else sensor.echo_hold_us
            sensor.falls_us = sensor.rises_us + echo_us
        sensor.pulses = pulses
        is_high = sensor.rises_us <= state.now_us < sensor.falls_us
        state.inputs[sensor.input_pin] = HIGH if is_high else 0
        if state.now_us < sensor.falls_us:
            until_us = min(until_us, sensor.falls_us if is_high else sensor.rises_us)
    return until_us
