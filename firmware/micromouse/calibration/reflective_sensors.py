"""Each reflective sensor's aim, its fall with distance, and the light that leaks into it.

Two surveys of the start cell are fitted apart, and must agree.
"""

from math import acos, degrees, log

from micromouse.calibration.checks import agreed, improved
from micromouse.calibration.light_fit import LightFit
from micromouse.calibration.light_survey import VALUE, VIEW_NUMBERS, LightSurvey
from micromouse.errors import Refused
from micromouse.sensing.reflective_model import ReflectiveModel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_ADVICE = "Check its aim and its place in the profile, and run 'micromouse selftest'."
_CURVE_PITCHES = (0.25, 0.35, 0.5, 0.7, 1.0, 2.0)  # the ranges of the stored `falloff`
_COMPARED_POINTS = 4  # the first so many of those, which steering uses
_LEAST_SCALE, _MOST_SCALE = 0.08, 6  # four times as far out as sensors of one type differ
_MOST_CONTRAST = 2.5  # between the walls of one maze; theirs is 1.35 in the physics
_WALL_SPREAD = 0.15  # the walls of one cell may be so much brighter or duller than the maze's
# The others are from the physics. Of each pair, the first is the most by which the two surveys may
# disagree, and the second is the uncertainty of their mean.
_AIM_DEG = 3.0, 0.5
_CROSSTALK = 0.1, 0.01
_READING_SHARE = 0.25, 0.04
_LEAST_VIEWS, _MOST_MISFIT = 25, 0.2
_LEAST_EXPONENT = 0.5  # a reading that falls more slowly than this tells no range


def measure(context: "Context") -> "Profile":
    context.prompts.say("Looking at each wall from several places, twice, for the sensors")
    sensors = context.sensors
    slots = [slot for slot in range(len(sensors.names)) if sensors.is_reflective(slot)]
    walls_deg = context.side_walls_deg()
    first, second = _fits(context, slots, walls_deg[0]), _fits(context, slots, walls_deg[-1])
    measured, ratios = {}, []
    for slot, fits in zip(slots, zip(first, second)):
        name = sensors.names[slot]
        stated = context.profile["sensors"][name]
        measured[name] = table = _aim_and_optics(name, stated, fits)
        aimed = dict(stated)
        aimed.update(table)
        table.update(_curve(context, name, ReflectiveModel(aimed, context.course), fits))
        ratios += _log_ratios(context, aimed, table)
    # A profile that is out by one small factor for every sensor may be right about the maze.
    brightness = sum(ratios) / len(ratios)
    unexplained = max([abs(ratio - brightness) for ratio in ratios])
    if abs(brightness) < _WALL_SPREAD and unexplained < _READING_SHARE[1]:
        for name, table in measured.items():
            stated = context.profile["sensors"][name]
            del table["falloff"]
            table.update(reading=stated["reading"], stray_reading=stated.get("stray_reading", 0))
    return {"sensors": measured}


def _fits(context: "Context", slots: "list[int]", wall_deg: int) -> "list[LightFit]":
    context.collect_garbage()
    survey, fits = LightSurvey(context, slots), []
    survey.drive(wall_deg)
    for slot in slots:
        name, views = context.sensors.names[slot], survey.views.pop(slot)
        table = context.profile["sensors"][name]
        if len(views) < _LEAST_VIEWS * VIEW_NUMBERS:
            raise Refused(f"the {name} sensor is too bright, or too near the walls. {_ADVICE}")
        brightest = max([views[first + VALUE] for first in range(0, len(views), VIEW_NUMBERS)])
        if brightest - survey.darkest[slot][0][0] < _LEAST_SCALE * table["reading"]:
            raise Refused(f"the {name} sensor does not see the walls. {_ADVICE}")
        fit = LightFit(
            views, survey.darkest[slot], table, context.course.pitch_mm, context.hardware.clock
        )
        if fit.misfit > _MOST_MISFIT or fit.contrast() > _MOST_CONTRAST:
            raise Refused(f"the {name} sensor's readings do not fit the cell's walls. {_ADVICE}")
        fits.append(fit)
    return fits


def _aim_and_optics(name: str, stated: "Profile", fits: "tuple[LightFit, LightFit]") -> "Profile":
    one, other = fits
    stated_deg = stated.get("aim_error_deg", 0)
    aim_deg = agreed(
        f"the {name} sensor's aim", degrees(one.aim), degrees(other.aim), _AIM_DEG[0], _ADVICE
    )
    crosstalk = agreed(
        f"the {name} sensor's crosstalk", one.crosstalk, other.crosstalk, _CROSSTALK[0], _ADVICE
    )
    return {
        "aim_error_deg": round(improved(stated_deg + aim_deg, stated_deg, _AIM_DEG[1]), 2),
        "gloss": round(max(one.gloss() + other.gloss(), 0) / 2, 2),
        "crosstalk": round(improved(crosstalk, stated.get("crosstalk", 0), _CROSSTALK[1]), 3),
    }


def _curve(
    context: "Context", name: str, model: ReflectiveModel, fits: "tuple[LightFit, LightFit]"
) -> "Profile":
    """For the slant at which the sensor sees its wall, when the robot drives along a corridor."""
    stated, slant = context.profile["sensors"][name], acos(model.usual_incidence_cos)
    one, other = [fit.light(stated["reading_at_mm"], slant) for fit in fits]
    reading = agreed(f"the {name} sensor's reading", one, other, _READING_SHARE[0] * one, _ADVICE)
    if not _LEAST_SCALE < reading / stated["reading"] < _MOST_SCALE:
        share = round(100 * reading / stated["reading"])
        raise Refused(
            f"the {name} sensor reads the walls at {share}% of what its profile says. {_ADVICE}"
        )
    points: list[list[Any]] = []
    for pitches in _CURVE_PITCHES:
        range_mm = round(pitches * context.course.pitch_mm)
        light = sum([fit.light(range_mm, slant) for fit in fits]) / 2
        is_steered_by = 0 < len(points) < _COMPARED_POINTS
        if points and not is_steered_by:  # so far off, the fit is a guess
            light = min(light, points[-1][1] * points[-1][0] / range_mm)
        if is_steered_by and light > points[-1][1] * (points[-1][0] / range_mm) ** _LEAST_EXPONENT:
            raise Refused(f"the {name} sensor's reading hardly falls with distance. {_ADVICE}")
        points.append([range_mm, round(light, 1)])
    return {
        "reading": round(reading),
        "reading_at_mm": stated["reading_at_mm"],
        "falloff": points,
        "stray_reading": round(sum([fit.stray for fit in fits]) / 2),
    }


def _log_ratios(context: "Context", stated: "Profile", measured: "Profile") -> "list[float]":
    """Of the measured reading over the stated one, at some ranges."""
    model, ratios = ReflectiveModel(stated, context.course), []
    for range_mm, light in measured["falloff"][:_COMPARED_POINTS]:
        expected = model.reading_at(range_mm, model.usual_incidence_cos) + model.stray_reading
        ratios.append(log((light + measured["stray_reading"]) / expected))
    return ratios
