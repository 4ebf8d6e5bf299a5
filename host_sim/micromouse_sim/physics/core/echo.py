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
from micromouse_sim.physics.pico.registers import HIGH, PULSES, RANGE_COUNTS, RANGES

# The HC-SR04, from its data sheet
HALF_CONE = math.radians(15)
LEAST_MM, MOST_MM = 20.0, 4000.0
NOISE_MM = 1.5  # half of its stated accuracy
US_PER_MM = 2 / 0.343  # there and back, at the speed of sound at 20 degrees Celsius
# Assumed
BURST_US = 450  # from the trigger to Echo's rise
MOST_INCIDENCE = math.radians(10), math.radians(25)  # that still echoes; drawn for each ping
CORNER_MM = 40.0  # a ray that meets two walls within this comes back, whatever its incidence
LOST_SHARE = 0.05  # of all echoes

# The time-of-flight sensor, from the VL53L0X's data sheet
LIGHT_HALF_CONE = math.radians(12.5)
LIGHT_MOST_MM = 1200.0
LIGHT_PERIOD_US = 33_000
LIGHT_NOISE = 0.03  # as a share of the range

RAYS = 31  # across a cone
_OFF_THE_WALL_MM = 0.01  # where a reflected ray starts


@compiled
def first_echo(
    state: Record, tiles: Tiles, sensor: Record, half_cone: float, most_incidence: float
) -> float:
    """The nearest thing in the cone that sends the pulse back; infinite if nothing does."""
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    x = state.x + sensor.x * cos - sensor.y * sin
    y = state.y + sensor.x * sin + sensor.y * cos
    nearest = math.inf
    for ray in range(RAYS):
        angle = state.heading + sensor.angle + half_cone * (2 * ray / (RAYS - 1) - 1)
        east, north = math.cos(angle), math.sin(angle)
        distance, cos_incidence, reflectance = cast(
            state, tiles, x, y, east, north, min(nearest, MOST_MM)
        )
        if not reflectance:
            continue
        if cos_incidence >= math.cos(most_incidence):
            nearest = distance
            continue
        hit_x, hit_y = (
            x + east * (distance - _OFF_THE_WALL_MM),
            y + north * (distance - _OFF_THE_WALL_MM),
        )
        mirror = -1.0 if cos_incidence == abs(east) else 1.0
        onward, _, reflectance = cast(
            state, tiles, hit_x, hit_y, mirror * east, -mirror * north, CORNER_MM
        )
        if reflectance:
            nearest = min(nearest, distance + onward / 2)
    return nearest


@compiled
def _range(state: Record, tiles: Tiles, index: int) -> float:
    """As the sensor gives it; 0 for none."""
    sensor = state.sensors[index]
    is_sound = sensor.kind == ULTRASONIC
    if sensor.points_ahead and state.hand_range:
        distance = float(state.hand_range)
    elif state.lifted:
        return 0.0
    elif is_sound:
        most_incidence = MOST_INCIDENCE[0] + (MOST_INCIDENCE[1] - MOST_INCIDENCE[0]) * uniform(
            state
        )
        distance = first_echo(state, tiles, sensor, HALF_CONE, most_incidence)
    else:
        distance = first_echo(state, tiles, sensor, LIGHT_HALF_CONE, math.pi / 2)
    if not LEAST_MM <= distance <= (MOST_MM if is_sound else LIGHT_MOST_MM) or not sensor.gain:
        return 0.0
    if is_sound and uniform(state) < LOST_SHARE:
        return 0.0
    noise = NOISE_MM if is_sound else max(NOISE_MM, LIGHT_NOISE * distance)
    return float(distance * sensor.gain + sensor.offset + noise * normal(state))


@compiled
def update_plug_ins(state: Record, tiles: Tiles) -> None:
    """Each runs freely. Its reading is of the pose within its period, and is ready at the end."""
    for index in range(state.sensor_count):
        sensor = state.sensors[index]
        if sensor.kind != PLUG_IN:
            continue
        if not sensor.has_sampled and state.now_us >= sensor.samples_us:
            sensor.measured, sensor.has_sampled = _range(state, tiles, index), 1
        if state.now_us >= sensor.ready_us:
            sensor.samples_us += sensor.period_us
            sensor.ready_us += sensor.period_us
            sensor.reading, sensor.has_sampled = sensor.measured, 0
            if sensor.gain:  # a dead one does not answer
                state.inputs[RANGES + index] = round(sensor.reading)
                state.inputs[RANGE_COUNTS + index] = (state.inputs[RANGE_COUNTS + index] + 1) & HIGH


@compiled
def update_ultrasonic_sensors(state: Record, tiles: Tiles, until_us: int) -> int:
    """Serve triggers and echoes up to now. Gives `until_us`, or an earlier edge of an Echo pin."""
    for index in range(state.sensor_count):
        sensor = state.sensors[index]
        if sensor.kind != ULTRASONIC:
            continue
        pulses = state.outputs[PULSES + sensor.emitter_pin]
        if pulses != sensor.pulses and state.now_us >= sensor.falls_us and sensor.gain:
            sensor.reading = _range(state, tiles, index)
            sensor.rises_us = state.now_us + BURST_US
            echo_us = round(sensor.reading * US_PER_MM) if sensor.reading else sensor.echo_hold_us
            sensor.falls_us = sensor.rises_us + echo_us
        sensor.pulses = pulses
        is_high = sensor.rises_us <= state.now_us < sensor.falls_us
        state.inputs[sensor.input_pin] = HIGH if is_high else 0
        if state.now_us < sensor.falls_us:
            until_us = min(until_us, sensor.falls_us if is_high else sensor.rises_us)
    return until_us
