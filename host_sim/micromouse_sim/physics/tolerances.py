"""How far one robot of a build differs from the next. docs/kit.md gives the kit's sources."""

from typing import NamedTuple

from micromouse_sim.effects import Range
from micromouse_sim.physics.builds import Build


def _about(share: float) -> Range:
    return 1 - share, 1 + share


def _ratios(low: float, high: float, nominal: float) -> Range:
    return low / nominal, high / nominal


class OpticalErrors(NamedTuple):
    """The most by which a profile is wrong about a reflective sensor, either way."""

    gain: float = 0.0  # as a share
    aim_deg: float = 0.0
    falloff: float = 0.0
    stray_light: float = 0.0
    crosstalk: float = 0.0


# An even draw within these has the root mean square that benchmarks/calibration.py measures.
LEFT_BY_CALIBRATION = OpticalErrors(
    gain=0.1, aim_deg=0.75, falloff=0.14, stray_light=0.06, crosstalk=0.014
)


class Tolerances(NamedTuple):
    """Ranges are of factors on a build's figures, drawn evenly."""

    motor_gain: Range = _about(0.05)
    reverse_gain: Range = _about(0)
    friction: Range = _about(0)
    time_constant: Range = _about(0.2)
    supply: Range = _ratios(7.4, 9.0, nominal=8.2)  # volts of a 9 V battery, used and new
    bridge_drop: Range = _about(0)
    diameter: Range = _about(0.003)
    track: Range = _about(0.01)
    sensor_gain: Range = _about(0)
    range_gain: Range = _about(0.02)
    range_offset_mm: float = 3.0
    settle_us: Range = (10, 75)  # of a phototransistor, from the UKMARS Gemini's sources
    signs: tuple[int, ...] = (1,)
    sensor_noise: float = 0.02
    friction_noise: float = 0.0  # the deviation of a wheel's friction along its way, as a share
    drain_volts_s: float = 0.0  # when both motors stall
    placing_mm: float = 3.0
    placing_deg: float = 2.0
    optics: OpticalErrors | None = LEFT_BY_CALIBRATION  # None draws the named effects in full
    effects: tuple[tuple[str, Range], ...] = ()  # named effects with other ranges than usual


CALIBRATED = Tolerances()
UNCALIBRATED = CALIBRATED._replace(
    time_constant=_ratios(0.03, 0.2, nominal=0.08),
    diameter=_about(0.02),
    track=_about(0.05),
    sensor_gain=(1 / 3, 1.5),
    signs=(1, -1),
    optics=None,
)

_CHEAP_UNCALIBRATED = UNCALIBRATED._replace(
    motor_gain=_about(0.1),
    reverse_gain=_about(0.03),
    friction=_about(0.2),
    time_constant=_about(0.2),
    supply=_ratios(7.2, 8.4, nominal=7.8),  # volts of two lithium cells
    bridge_drop=_about(0.25),
    friction_noise=0.05,
    drain_volts_s=0.01,
    placing_mm=5.0,
    placing_deg=3.0,
    effects=(("breakaway", (1.3, 1.5)),),
)
# What calibration leaves, and a battery that has been charged or used since.
_CHEAP_CALIBRATED = _CHEAP_UNCALIBRATED._replace(
    motor_gain=_about(0.015),
    reverse_gain=_about(0.01),
    friction=_about(0.03),
    supply=_about(0.05),
    bridge_drop=_about(0),
    diameter=CALIBRATED.diameter,
    track=CALIBRATED.track,
    sensor_gain=CALIBRATED.sensor_gain,
    signs=CALIBRATED.signs,
    optics=CALIBRATED.optics,
)
_OF_CHEAP_MOTORS = {CALIBRATED: _CHEAP_CALIBRATED, UNCALIBRATED: _CHEAP_UNCALIBRATED}


def for_parts(build: Build, tolerances: Tolerances) -> Tolerances:
    """CALIBRATED or UNCALIBRATED for a build's motors. Any other is taken as it is.

    Motors without encoders, or behind a bridge with a drop such as the L298N, are cheap ones.
    """
    if tolerances not in _OF_CHEAP_MOTORS:
        return tolerances
    has_encoders, cheap = "encoders" in build, _OF_CHEAP_MOTORS[tolerances]
    chosen = tolerances if has_encoders and not build["motors"]["bridge_drop_volts"] else cheap
    # A stored calibration holds the time constant, so it keeps the range that release 1.0 gave it.
    kinds = {sensor["kind"] for sensor in build["sensors"].values()}
    is_narrow = not has_encoders or (kinds <= {"hc-sr04", "plug-in"} and "gyro" not in build)
    return chosen._replace(time_constant=(cheap if is_narrow else tolerances).time_constant)
