"""Draw one reflective sensor: its beam, its curve of reading against range, and its leaks."""

import math
from typing import Any

from micromouse_sim.physics.core.light import REACH_MM, perpendicular_reading, specular_share
from micromouse_sim.physics.core.state import MOST_CURVE_POINTS, RAYS, Record
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.tolerances import OpticalErrors

Table = dict[str, Any]

_ASIDE_DEG = 20, 165  # a sensor between these angles watches a side wall, as docs/profiles.md says
_RAY_SPACING = 0.62  # in the angle of half intensity; so seven rays hold 99% of a Gaussian beam
_SIDE_READING_SHARE = 4000 / 10142  # of a front sensor's reading, on the Gemini
_USUAL_SPECULAR = 1.0  # a reading that was taken square on includes up to this much
_NEAREST_MM = 1.0
_SQUARE_LAW = 2.0


def draw_aim_deg(
    name: str, table: Table, effects: EffectDraws, residual: OpticalErrors | None
) -> float:
    """Where a sensor of any kind truly points. `residual` is what a calibration leaves wrong."""
    stated_deg: float = table["angle_deg"] + table.get("aim_error_deg", 0)
    if residual and table["kind"] == "reflective" and not effects.is_fixed("aim_deg"):
        return stated_deg + _error(effects, "aim_deg", name, residual.aim_deg)
    return stated_deg + effects.draw("aim_deg", name)


def fit_reflective(
    sensor: Record, name: str, table: Table, effects: EffectDraws, residual: OpticalErrors | None
) -> None:
    """Its `gain` and `angle` have been drawn. With no `residual`, the sensor is not calibrated."""

    def is_calibrated(effect: str) -> bool:
        return residual is not None and not effects.is_fixed(effect)

    errors = residual or OpticalErrors()
    sensor["input_pin"], sensor["emitter_pin"] = table["adc_pin"], table["emitter_pin"]
    is_aside = _ASIDE_DEG[0] <= abs(table["angle_deg"]) < _ASIDE_DEG[1]
    side_reading = sensor["gain"] * table["reading"] * (1 if is_aside else _SIDE_READING_SHARE)

    sensor["stray"] = side_reading * effects.draw("stray_light", name)
    if is_calibrated("stray_light"):
        error = _error(effects, "stray_light", name, errors.stray_light)
        sensor["stray"] = table.get("stray_reading", 0) + side_reading * error
    sensor["crosstalk"] = effects.draw("crosstalk", name)
    if is_calibrated("crosstalk"):
        error = _error(effects, "crosstalk", name, errors.crosstalk)
        sensor["crosstalk"] = table.get("crosstalk", 0) + error

    curve, exponent = [(1.0, 1.0)], effects.draw("falloff", name)
    if is_calibrated("falloff"):
        curve = sorted(table.get("falloff") or curve)
        exponent = _SQUARE_LAW + _error(effects, "falloff", name, errors.falloff)
    _fit_curve(sensor, curve, exponent - _SQUARE_LAW)
    _fit_rays(sensor, math.radians(effects.draw("beam_deg", name)))
    reading = table["reading"] * (1 + _error(effects, "gain", name, errors.gain))
    _scale_curve(sensor, table, reading, is_aside, min(effects.draw("specular"), _USUAL_SPECULAR))
    sensor["peak"] = effects.draw("peak_mm", name)
    if not effects.is_fixed("peak_mm"):
        sensor["peak"] = min(sensor["peak"], table.get("nearest_mm", math.inf))


def _error(effects: EffectDraws, effect: str, part: str, most: float) -> float:
    return effects.stream(f"{effect} left by calibration", part).uniform(-most, most)


def _fit_curve(sensor: Record, curve: list[tuple[float, float]], steeper: float) -> None:
    """Carry the curve on to both ends by the square law, and add `steeper` to every exponent."""
    points = [(math.log(mm), math.log(reading)) for mm, reading in curve[: MOST_CURVE_POINTS - 2]]
    nearest, furthest = math.log(_NEAREST_MM), math.log(REACH_MM)
    if points[0][0] > nearest:
        points.insert(0, (nearest, points[0][1] + _SQUARE_LAW * (points[0][0] - nearest)))
    if points[-1][0] < furthest:
        points.append((furthest, points[-1][1] + _SQUARE_LAW * (points[-1][0] - furthest)))
    sensor["curve_points"] = len(points)
    for point, (log_range, log_reading) in enumerate(points):
        sensor["log_range"][point] = log_range
        sensor["log_reading"][point] = log_reading - steeper * log_range


def _fit_rays(sensor: Record, half_intensity_angle: float) -> None:
    places = [(ray - RAYS // 2) * _RAY_SPACING for ray in range(RAYS)]
    weights = [0.5 ** (place * place) for place in places]
    for ray, (place, weight) in enumerate(zip(places, weights, strict=True)):
        angle = sensor["angle"] + place * half_intensity_angle
        sensor["rays"][ray] = weight / sum(weights), math.cos(angle), math.sin(angle)


def _scale_curve(
    sensor: Record, table: Table, reading: float, is_aside: bool, specular: float
) -> None:
    """The reading is taken in line with a corridor, of the wall that the sensor watches.

    The curve is scaled to give that reading, whatever the beam's shape.
    """
    curve, lobe = perpendicular_reading.py_func, specular_share.py_func  # type: ignore[attr-defined]
    stated = math.radians(table["angle_deg"] + table.get("aim_error_deg", 0))
    normal = math.copysign(math.pi / 2, stated) if is_aside else round(stated / math.pi) * math.pi
    gap_mm = table["reading_at_mm"] * math.cos(stated - normal)
    sensor["peak"], expected = _NEAREST_MM, 0.0
    for weight, ahead, left in sensor["rays"]:
        cos_incidence = math.cos(math.atan2(left, ahead) - sensor["angle"] + stated - normal)
        if cos_incidence > 0:
            matt = cos_incidence * curve(sensor, gap_mm / cos_incidence)
            expected += weight * matt * (1 + specular * lobe(cos_incidence))
    sensor["log_reading"] += math.log(reading / expected)
