"""Range sensors that measure by themselves: time of flight, Sharp, and the plug-in's stand-in."""

import math

from micromouse_sim.physics.core.adc import adc_reading
from micromouse_sim.physics.core.echo import first_echo
from micromouse_sim.physics.core.state import (
    PLUG_IN,
    SHARP,
    Record,
    Tiles,
    compiled,
    normal,
    uniform,
)
from micromouse_sim.physics.pico.registers import ADC_VOLTS, HIGH, RANGE_COUNTS, RANGES

# Both are assumed.
LEAST_NOISE_MM = 1.5
SHARP_NOISE_VOLTS = 0.01


@compiled
def _distance(state: Record, tiles: Tiles, sensor: Record) -> float:
    """To the nearest thing in its cone; infinite for nothing."""
    if sensor.points_ahead and state.hand_range:
        return float(state.hand_range)
    if state.lifted:
        return math.inf
    return first_echo(state, tiles, sensor, sensor.half_cone, math.pi / 2)


@compiled
def _flight_range(state: Record, sensor: Record, distance: float) -> float:
    """As a time-of-flight sensor gives it; 0 for no target."""
    if distance > sensor.most or (sensor.dropouts and uniform(state) < sensor.dropouts):
        return 0.0
    if distance < sensor.least:
        if sensor.kind == PLUG_IN:
            return 0.0
        distance = sensor.least * (0.5 + uniform(state))  # unrelated to the true distance
    noise = max(LEAST_NOISE_MM, sensor.noise * distance)
    return float(max(distance * sensor.gain + sensor.offset + noise * normal(state), 1.0))


@compiled
def sharp_volts(sensor: Record, distance: float) -> float:
    """A power law between the curve's points. Nearer than the first, it folds back to 0."""
    ranges, volts = sensor.log_range, sensor.log_reading
    place = math.log(min(max(distance, 1e-3), 1e4))
    if place < ranges[0]:
        return float(math.exp(volts[0] + place - ranges[0]))
    point = sensor.curve_points - 2
    while point and place < ranges[point]:
        point -= 1
    slope = (volts[point + 1] - volts[point]) / (ranges[point + 1] - ranges[point])
    return float(math.exp(volts[point] + slope * (place - ranges[point])))


@compiled
def _publish_reading(state: Record, index: int) -> None:
    sensor = state.sensors[index]
    sensor.reading = sensor.measured
    if sensor.kind == SHARP:
        volts = sharp_volts(sensor, sensor.measured) + SHARP_NOISE_VOLTS * normal(state)
        level = volts / ADC_VOLTS * HIGH if sensor.gain else 0.0
        state.inputs[sensor.input_pin] = adc_reading(state, level)
        if not sensor.measured <= sensor.most:
            sensor.reading = 0.0
    elif sensor.gain:  # a dead one does not answer
        state.inputs[RANGES + index] = round(sensor.reading)
        state.inputs[RANGE_COUNTS + index] = (state.inputs[RANGE_COUNTS + index] + 1) & HIGH


@compiled
def update_optical_ranges(state: Record, tiles: Tiles) -> None:
    """A reading is of the pose at one moment of its period, and is ready at the end."""
    for index in range(state.sensor_count):
        sensor = state.sensors[index]
        if not sensor.measurements_left:
            continue
        if not sensor.has_sampled and state.now_us >= sensor.samples_us:
            distance = _distance(state, tiles, sensor) if sensor.gain else math.inf
            if sensor.kind == SHARP:
                sensor.measured = distance * (sensor.gain or 1.0) + sensor.offset
            else:
                sensor.measured = _flight_range(state, sensor, distance)
            sensor.has_sampled = 1
        if state.now_us >= sensor.ready_us:
            sensor.samples_us += sensor.period_us
            sensor.ready_us += sensor.period_us
            sensor.has_sampled = 0
            sensor.measurements_left -= sensor.measurements_left > 0
            _publish_reading(state, index)
