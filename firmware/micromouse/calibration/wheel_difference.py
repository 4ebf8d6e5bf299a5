"""The difference between the wheels' diameters.

It drives out and back, both ways forward. The larger wheel turns it, and backing flush shows how
far. The half turns go opposite ways, so that an error in the track cancels.
"""

from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_TRIP_CORRIDORS = (0.25, 1.0)  # first so short that unequal wheels cannot carry it far aside
_MOST_SKEW = 0.05  # radians that may be left for the last trip to find; half of what a tail bears


def measure(context: "Context") -> "Profile":
    context.prompts.say("Driving out and back, for the difference between the wheels")
    moves, body = context.moves, context.profile["body"]
    before = body["wheel_difference"]
    moves.back_into_wall(0)
    for corridors in _TRIP_CORRIDORS:
        out_mm = corridors * 2 * moves.half_corridor_mm
        moves.straight(moves.back_mm + out_mm)
        moves.turn_to(180)
        moves.straight(out_mm)
        forward_mm, skew = moves.back_into_wall(0)
        body["wheel_difference"] -= skew * body["track_mm"] / forward_mm
    moves.straight(moves.back_mm)
    if abs(skew) > _MOST_SKEW:
        raise Refused(
            "two trips disagree on how it veers. Wipe the tyres, and see that they sit firmly."
        )
    # The motors' speeds were measured in counts, so the larger wheel's is that much higher.
    faster = context.profile["motors"]["speed_difference"] + body["wheel_difference"] - before
    return {
        "body": {"wheel_difference": body["wheel_difference"]},
        "motors": {"speed_difference": faster},
    }
