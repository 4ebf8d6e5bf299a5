"""The wheels' mean diameter, from the counts between backing into one side wall and the other."""

from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_MOST_ERROR = 0.08  # as a share; with more, it might miss a wall or meet it too fast


def measure(context: "Context") -> "Profile":
    moves, profile = context.moves, context.profile
    body, factor = profile["body"], 1.0
    if 90 in context.walls_deg and -90 in context.walls_deg:
        context.prompts.say("Backing into both side walls, for the wheels' size")
        moves.back_into_wall(90)
        moves.straight(moves.back_mm)
        out_mm = moves.travel_mm()
        net_mm, _ = moves.back_into_wall(-90)
        moves.straight(moves.back_mm)
        factor = 2 * moves.back_mm / (out_mm + out_mm - net_mm)
    else:
        context.prompts.say(
            "A side of this cell is open, so the wheels' size stays as the profile has it"
        )
    if abs(factor - 1) > _MOST_ERROR:
        raise Refused(
            f"it counted {round(100 / factor)}% of the way from wall to wall. Check the tail in"
            + " body.outline_mm, body.wheel_diameter_mm and encoders.counts_per_turn."
        )
    # The track and the motors' speed were measured in counts, so they grow with the wheels.
    return {
        "body": {key: body[key] * factor for key in ("wheel_diameter_mm", "track_mm")},
        "motors": {"speed_mm_s_per_volt": profile["motors"]["speed_mm_s_per_volt"] * factor},
    }
