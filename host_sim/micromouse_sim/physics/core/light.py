"""Reflective wall sensors: what each ADC reads in the dark, and what its emitter adds."""

import math

from micromouse_sim.physics.core.state import REFLECTIVE, Record, Tiles, compiled, normal
from micromouse_sim.physics.core.tiles import cast
from micromouse_sim.physics.pico.registers import HIGH, LIGHT

# These four are assumed.
REACH_MM = 700.0  # a wall further away adds no light
BEAM_ANGLE = math.radians(2.5)  # the beam is a ray, and one of half its weight to either side
FOLD_MM = 18.0  # nearer than this, the lit spot leaves the phototransistor's view
WINDOW_SHARE = 0.25  # ambient light falls by twice this share from the window to the far side
ADC_NOISE = 16.0  # one step of an RP2040's 12 bits
INVERSE_SQUARE = -2.0
_BEAM_COS, _BEAM_SIN = math.cos(BEAM_ANGLE), math.sin(BEAM_ANGLE)


@compiled
def perpendicular_reading(sensor: Record, distance: float) -> float:
    """The reading of a wall at right angles. Between the curve's points it is a power law;
    beyond them, and before a lone one, an inverse square."""
    fold = min(distance / FOLD_MM, 1.0)
    place = math.log(max(distance, FOLD_MM))
    point = sensor.curve_points - 1
    slope = INVERSE_SQUARE
    while point and place < sensor.log_range[point]:
        point -= 1
        slope = (sensor.log_reading[point + 1] - sensor.log_reading[point]) / (
            sensor.log_range[point + 1] - sensor.log_range[point]
        )
    return fold * math.exp(sensor.log_reading[point] + slope * (place - sensor.log_range[point]))


@compiled
def _reflected(state: Record, tiles: Tiles, sensor: Record, cos: float, sin: float) -> float:
    x = state.x + sensor.x * cos - sensor.y * sin
    y = state.y + sensor.x * sin + sensor.y * cos
    east, north = math.cos(state.heading + sensor.angle), math.sin(state.heading + sensor.angle)
    light = 0.0
    for weight, ahead, aside in (
        (0.5, 1.0, 0.0), (0.25, _BEAM_COS, _BEAM_SIN), (0.25, _BEAM_COS, -_BEAM_SIN),
    ):  # fmt: skip
        ray_east, ray_north = east * ahead - north * aside, north * ahead + east * aside
        distance, cos_incidence, reflectance = cast(
            state, tiles, x, y, ray_east, ray_north, REACH_MM
        )
        if reflectance:
            light += weight * reflectance * cos_incidence * perpendicular_reading(sensor, distance)
    return light


@compiled
def _adc_reading(state: Record, level: float) -> int:
    """Twelve bits, widened to sixteen as MicroPython does it."""
    steps = int(min(max(level + ADC_NOISE * normal(state), 0.0), HIGH)) >> 4
    return steps << 4 | steps >> 8


@compiled
def update_reflective_sensors(state: Record, tiles: Tiles) -> None:
    cos, sin = math.cos(state.heading), math.sin(state.heading)
    for index in range(state.sensor_count):
        sensor = state.sensors[index]
        if sensor.kind != REFLECTIVE:
            continue
        if sensor.points_ahead and state.hand_range:
            light = perpendicular_reading(sensor, state.hand_range)
        else:
            light = 0.0 if state.lifted else _reflected(state, tiles, sensor, cos, sin)
        light *= sensor.gain * (1 + state.noise * normal(state))
        # Ambient light is brightest towards the window.
        towards = math.cos(state.heading + sensor.angle - state.window_bearing)
        ambient = state.ambient * (1 - WINDOW_SHARE + WINDOW_SHARE * towards)
        dark = _adc_reading(state, ambient)
        added = max(_adc_reading(state, ambient + light) - dark, 0)
        state.inputs[sensor.input_pin] = dark
        state.inputs[LIGHT + sensor.input_pin] = added
        sensor.reading = added
