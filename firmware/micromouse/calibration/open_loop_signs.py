"""Which way each motor turns, for a robot without encoders.

It moves by short pulses of most of the supply, which turn any wheel, whatever its friction.
"""

from micromouse.calibration.pulses import pulse
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

# All are tuned in the kit's physics.
MOST_SUPPLY_SHARE = 0.8
_LEAST_SPARE_VOLTS = 1
_PULSE_MM = 24  # by the profile's figures
_LEAST_MM, _MOST_MM = 5, 50  # what such a pulse may really give
_CONTRAST = 2  # a straight shifts the echo at least that many times as far as a spin does
_MOST_TRIES = 6


def measure(context: "Context") -> "Profile":
    """Of the two ways to pair the wheels, one drives and one spins. Driving shifts the echo."""
    context.prompts.say("Finding which way each wheel turns")
    senses = find_senses(context)
    if senses is None:
        context.sensors.check()
        raise Refused(
            "the front sensor's distance does not follow the wheels. Run 'micromouse selftest';"
            + " if that passes, calibrate again with the robot facing a wall of its cell."
        )
    motors = context.hardware.motors
    return {"motors": {"left_sign": motors.left_sign, "right_sign": motors.right_sign}}


def find_senses(context: "Context") -> "list[int] | None":
    """Set both motors right. Gives the sense that each had, or None without a steady echo."""
    found = []
    for _ in range(_MOST_TRIES):
        alike, opposed = _shift_mm(context, 1), _shift_mm(context, -1)
        if context.sensors.has_failed(context.sensors.front):
            break
        shift_mm = alike if abs(alike) > abs(opposed) else opposed
        if abs(shift_mm) >= _LEAST_MM and abs(shift_mm) > _CONTRAST * min(abs(alike), abs(opposed)):
            left = 1 if shift_mm > 0 else -1
            senses = [left, left if shift_mm == alike else -left]
            if senses in found:  # a spin can pass for a straight, but seldom twice
                context.hardware.motors.left_sign *= senses[0]
                context.hardware.motors.right_sign *= senses[1]
                return senses
            found.append(senses)
    return None


def strong_pulse(context: "Context", left: int, right: int, travel_mm: float) -> None:
    motors = context.profile["motors"]
    spare_volts = MOST_SUPPLY_SHARE * motors["supply_volts"] - motors["friction_volts"]
    pulse(context, [left, right], max(spare_volts, _LEAST_SPARE_VOLTS), travel_mm)


def _shift_mm(context: "Context", right: int) -> float:
    """By how much a pulse brings the echo nearer; 0 unless four pulses to and fro agree."""
    shifts = []
    before_mm = context.sensors.front_mm()
    for sense in (1, -1, -1, 1):
        strong_pulse(context, sense, sense * right, _PULSE_MM)
        after_mm = context.sensors.front_mm()
        shifts.append((before_mm - after_mm) * sense)
        before_mm = after_mm
    # A far echo may jump to another post, once on the way out and once on the way back.
    steady = sorted([shift for shift in shifts if abs(shift) < _MOST_MM])
    if len(steady) < 2 or steady[0] * steady[-1] <= 0:
        return 0.0
    return min(steady, key=abs) * len(steady) / len(shifts)
