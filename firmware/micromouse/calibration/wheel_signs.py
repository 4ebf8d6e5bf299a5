"""Which way each motor turns and each encoder counts."""

from micromouse.calibration import directions
from micromouse.calibration.pulses import SIDES, try_motor
from micromouse.calibration.start_cell import NO_WALLS, check_way_out
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_SELFTEST = " 'micromouse selftest' names the part."


def measure(context: "Context") -> "Profile":
    context.prompts.say("Finding which way each wheel turns and counts")
    check_way_out(context)
    context.sensors.check()
    responses = [try_motor(context, motor) for motor in (0, 1)]
    for motor, side in enumerate(SIDES):
        if responses[motor].encoder != motor:
            raise Refused(
                f"the {side} motor does not turn the {side} encoder. Is the battery on?" + _SELFTEST
            )
    directions.close_loop(context, responses)
    senses = directions.find_forward(context)
    if senses is None:
        raise Refused(NO_WALLS)
    if directions.is_mirrored(context):
        raise Refused("its wheels and its sensors disagree on left and right." + _SELFTEST)
    keys = [side + "_sign" for side in SIDES]
    return {
        table: {key: context.profile[table][key] * sign for key, sign in zip(keys, signs)}
        for table, signs in (("motors", senses), ("encoders", context.moves.encoders.signs))
    }
