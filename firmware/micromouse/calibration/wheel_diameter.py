"""The wheels' mean diameter, from the counts between one side wall and the other.

Tyres may spin against a wall, so it never counts its way up to one. It counts away from each wall,
to a place between them that the front sensor finds again.
"""

from micromouse.calibration.checks import agreed, improved
from micromouse.calibration.wall_gauge import WallGauge
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_MOST_ERROR = 0.08  # as a share; with more, it might miss a wall or meet it too fast
_MOST_DISAGREEMENT_MM = 2.0  # four times the deviation between two measurements, in the physics
# How wrong the way from wall to wall can be. A ruler is good to 0.5 mm; the gauge adds the rest.
# Walls that nobody has measured may each stand 1 mm out of place.
_MEASURED_MM, _UNMEASURED_MM = 0.8, 2.6


def measure(context: "Context") -> "Profile":
    moves, profile = context.moves, context.profile
    body, factor = profile["body"], 1.0
    if len(context.side_walls_deg()) == 2:
        context.prompts.say("Backing into both side walls, for the wheels' size")
        true_mm = 2 * moves.back_mm
        counted_mm = _counted_way_mm(context)
        if abs(true_mm / counted_mm - 1) > _MOST_ERROR:
            raise Refused(
                f"it counted {round(100 * counted_mm / true_mm)}% of the way from wall to wall."
                + " Check the tail in body.outline_mm, body.wheel_diameter_mm and"
                + " encoders.counts_per_turn."
            )
        uncertainty_mm = _MEASURED_MM if context.is_corridor_measured else _UNMEASURED_MM
        factor = true_mm / improved(counted_mm, true_mm, uncertainty_mm)
    else:
        context.prompts.say(
            "A side of this cell is open, so the wheels' size stays as the profile has it"
        )
    # The track and the motors' speed were measured in counts, so they grow with the wheels.
    return {
        "body": {key: body[key] * factor for key in ("wheel_diameter_mm", "track_mm")},
        "motors": {"speed_mm_s_per_volt": profile["motors"]["speed_mm_s_per_volt"] * factor},
    }


def _counted_way_mm(context: "Context") -> float:
    """From the tail on one wall to the tail on the other, once by each wall's reading."""
    moves, counted_mm = context.moves, []
    moves.back_into_wall(90)
    for heading_deg in (90, -90):
        gauge = WallGauge(context, heading_deg)
        moves.back_into_wall(-heading_deg)
        moves.drive_to(-heading_deg, 0)
        counted_mm.append(2 * moves.back_mm + gauge.error_mm(1))
        moves.back_into_wall(-heading_deg)
    moves.drive_to(90, 0)
    moves.turn_to(0)
    return agreed(
        "the way from wall to wall", counted_mm[0], counted_mm[1], _MOST_DISAGREEMENT_MM,
        "Wipe the tyres, and see that the walls stand firm.",
    )  # fmt: skip
