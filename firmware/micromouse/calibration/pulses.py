"""Short pulses on the motors, with no control, and what the encoders and sensors show of them.

Nothing is trusted yet, so a pulse ends by the clock.
"""

from math import pi

from micromouse.drivers.motors import FULL
from micromouse.errors import Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.calibration.hardware import Hardware
    from micromouse.settings import Profile

SIDES = ("left", "right")

# A test pulse is a share of the supply beyond friction, and the wheel's travel as a share of the
# track. Each is tried only if the one before did nothing. All are tuned in the physics.
_PULSES = ((0.12, 0.11), (0.25, 0.11), (0.5, 0.11))
_LONG_PULSES = ((0.3, 0.2), (0.6, 0.3), (0.6, 0.45))  # for when only range sensors can notice
_SETTLING_MS = 400  # twice the time constant of the most sluggish motors
_LEAST_COUNTS, _LEAST_MM = 2, 1.0  # a wheel that is only shaken counts less
_LEAST_LIGHT_SHARE, _LEAST_LIGHT = 0.04, 30  # ten times the noise of an average
_LEAST_NEARNESS = 0.1  # a side sensor with this much of its usual light would see a turn
_LEAST_RANGE_MM = 5  # five times the noise of an average of echoes


class MotorResponse:
    """What one motor's pins were found to do. None is not known."""

    def __init__(self) -> None:
        self.moves: bool | None = None
        self.wheel: int | None = None  # 0 is left
        self.sense: int | None = None  # 1 is forward
        self.encoder: int | None = None  # the one that counts
        self.count_sense = 1


def try_motor(context: "Context", motor: int) -> MotorResponse:
    """Give it a test pulse, and take that back. The robot turns by some ten degrees."""
    response, sensors = MotorResponse(), context.sensors
    has_encoders = bool(context.hardware.encoders)
    goes_by_range = not (has_encoders or sensors.front_model.is_reflective)
    for strength, tracks in _LONG_PULSES if goes_by_range else _PULSES:
        before, counts_before = sensors.read(), _counts(context)
        pulse_one(context, motor, strength, tracks)
        after, counts_after = sensors.read(), _counts(context)
        pulse_one(context, motor, -strength, tracks)
        if goes_by_range:
            _judge_range(response, before[sensors.front], after[sensors.front])
        else:
            _judge_light(context, response, before, after)
        if has_encoders:
            _judge_counts(context, response, [a - b for a, b in zip(counts_after, counts_before)])
        if response.moves and not (has_encoders and response.encoder is None):
            break
    return response


def pulse_one(context: "Context", motor: int, strength: float, tracks: float) -> None:
    table = context.profile["motors"]
    spare_volts = abs(strength) * (table["supply_volts"] - table["friction_volts"])
    senses = [0, 0]
    senses[motor] = 1 if strength > 0 else -1
    pulse(context, senses, spare_volts, tracks * context.profile["body"]["track_mm"])


def pulse(context: "Context", senses: "list[int]", spare_volts: float, travel_mm: float) -> None:
    """Give each motor that much beyond its friction, for as long as the travel should take."""
    hardware, table = context.hardware, context.profile["motors"]
    duty = round(FULL * (spare_volts + table["friction_volts"]) / table["supply_volts"])
    try:
        hardware.motors.on()
        hardware.motors.drive(senses[0] * duty, senses[1] * duty)
        wait(hardware, round(1000 * travel_mm / (spare_volts * table["speed_mm_s_per_volt"])))
        brake(hardware)
    finally:
        hardware.motors.off()


def brake(hardware: "Hardware") -> None:
    hardware.motors.drive(0, 0)
    wait(hardware, _SETTLING_MS)


def wait(hardware: "Hardware", duration_ms: int) -> None:
    """A button ends it, but not one that is stuck."""
    clock, buttons = hardware.clock, hardware.panel.buttons
    end_ms, stuck = clock.now_ms() + duration_ms, buttons()
    while clock.now_ms() < end_ms:
        clock.idle()
        if buttons() & ~stuck:
            raise Stopped("a button was pressed")


def bridge_drop_volts(motors: "Profile", friction_volts: float) -> float:
    """The bridge's part of a measured friction. Bridges differ more than motors do."""
    if not motors["bridge_drop_volts"]:
        return 0.0
    return float(max(motors["bridge_drop_volts"] + friction_volts - motors["friction_volts"], 0))


def _counts(context: "Context") -> "list[int]":
    if not context.hardware.encoders:
        return []
    context.moves.encoders.read()
    return list(context.moves.encoders.totals)


def _judge_counts(context: "Context", response: MotorResponse, counts: "list[int]") -> None:
    profile = context.profile
    turn_mm = pi * profile["body"]["wheel_diameter_mm"]
    least = max(_LEAST_COUNTS, _LEAST_MM / turn_mm * profile["encoders"]["counts_per_turn"])
    encoder = 0 if abs(counts[0]) > abs(counts[1]) else 1
    if abs(counts[encoder]) >= least:
        response.moves, response.encoder = True, encoder
        response.count_sense = 1 if counts[encoder] > 0 else -1


def _judge_light(
    context: "Context", response: MotorResponse, before: "list[float]", after: "list[float]"
) -> None:
    for slot, model in enumerate(context.sensors.models):
        if not model.is_reflective:
            continue
        if abs(after[slot] - before[slot]) > _LEAST_LIGHT_SHARE * before[slot] + _LEAST_LIGHT:
            response.moves = True
        elif not model.is_square and model.nearness(before[slot]) > _LEAST_NEARNESS:
            response.moves = response.moves or False


def _judge_range(response: MotorResponse, before_mm: float, after_mm: float) -> None:
    if before_mm or after_mm:
        response.moves = response.moves or abs(after_mm - before_mm) >= _LEAST_RANGE_MM
