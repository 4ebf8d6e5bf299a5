"""Give one motor a short pulse and take it back, and note what felt it.

Nothing is trusted yet, so a pulse ends by the clock. It turns the robot by some ten degrees.
"""

from math import pi

from micromouse.bringup.look import look
from micromouse.drivers.motors import FULL
from micromouse.errors import Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.bringup.odometer import Odometer
    from micromouse.settings import Profile

SIDES = ("left", "right")

# A pulse is a share of the supply beyond friction, and the tracks that it should travel.
# Each is tried only if the one before did nothing. A range sensor needs more to notice it.
_PULSES = ((0.12, 0.11), (0.25, 0.11), (0.5, 0.11))
_RANGE_PULSES = ((0.3, 0.2), (0.6, 0.3), (0.6, 0.45))
_SETTLING_MS = 400
_LEAST_COUNTS, _LEAST_MM = 2, 1.0  # a wheel that is only shaken counts less
_LEAST_LIGHT_SHARE, _LEAST_LIGHT = 0.04, 30
_WITNESS_SHARE = 0.1  # of its usual reading: a side sensor with this much would see a turn
_LEAST_RANGE_MM = 5


class Channel:
    """What one motor's pins were found to do. None is not known."""

    def __init__(self) -> None:
        self.moves: bool | None = None
        self.wheel: int | None = None  # 0 is left
        self.sense: int | None = None  # 1 is forward
        self.encoder: int | None = None  # the one that counts
        self.count_sense = 1


def nudge(
    hardware: "Hardware", profile: "Profile", odometer: "Odometer | None", motor: int
) -> Channel:
    channel = Channel()
    is_ranging = bool(hardware.sensors.rangers)
    for strength, tracks in _RANGE_PULSES if is_ranging else _PULSES:
        before, counts_before = look(hardware, profile), _totals(odometer)
        pulse(hardware, profile, motor, strength, tracks)
        after, counts_after = look(hardware, profile), _totals(odometer)
        pulse(hardware, profile, motor, -strength, tracks)
        if is_ranging:
            _judge_range(channel, before["front"], after["front"])
        else:
            _judge_light(channel, profile, before, after)
        if odometer:
            _judge_counts(channel, profile, [a - b for a, b in zip(counts_after, counts_before)])
        if channel.moves and not (odometer and channel.encoder is None):
            break
    return channel


def pulse(
    hardware: "Hardware", profile: "Profile", motor: int, strength: float, tracks: float
) -> None:
    table, motors = profile["motors"], hardware.motors
    volts = abs(strength) * (table["supply_volts"] - table["friction_volts"])
    duty = round(FULL * (volts + table["friction_volts"]) / table["supply_volts"])
    travel_mm = profile["body"]["track_mm"] * tracks
    duties = [0, 0]
    duties[motor] = duty if strength > 0 else -duty
    try:
        motors.on()
        motors.drive(*duties)
        _wait(hardware, round(1000 * travel_mm / (volts * table["speed_mm_s_per_volt"])))
        motors.drive(0, 0)
        _wait(hardware, _SETTLING_MS)
    finally:
        motors.off()


def _wait(hardware: "Hardware", duration_ms: int) -> None:
    """A button ends it, but not one that is stuck."""
    clock, buttons = hardware.clock, hardware.panel.buttons
    end_ms, stuck = clock.now_ms() + duration_ms, buttons()
    while clock.now_ms() < end_ms:
        clock.idle()
        if buttons() & ~stuck:
            raise Stopped("a button was pressed")


def _totals(odometer: "Odometer | None") -> "list[int]":
    if odometer is None:
        return []
    odometer.read()
    return list(odometer.totals)


def _judge_counts(channel: Channel, profile: "Profile", counts: "list[int]") -> None:
    turn_mm = pi * profile["body"]["wheel_diameter_mm"]
    least = max(_LEAST_COUNTS, _LEAST_MM / turn_mm * profile["encoders"]["counts_per_turn"])
    encoder = 0 if abs(counts[0]) > abs(counts[1]) else 1
    if abs(counts[encoder]) >= least:
        channel.moves, channel.encoder = True, encoder
        channel.count_sense = 1 if counts[encoder] > 0 else -1


def _judge_light(
    channel: Channel, profile: "Profile", before: "dict[str, float]", after: "dict[str, float]"
) -> None:
    for name, light in before.items():
        if abs(after[name] - light) > _LEAST_LIGHT_SHARE * light + _LEAST_LIGHT:
            channel.moves = True
        elif name != "front" and light > _WITNESS_SHARE * profile["sensors"][name]["reading"]:
            channel.moves = channel.moves or False


def _judge_range(channel: Channel, before_mm: float, after_mm: float) -> None:
    if before_mm or after_mm:
        channel.moves = channel.moves or abs(after_mm - before_mm) >= _LEAST_RANGE_MM
