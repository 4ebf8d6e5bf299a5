"""The track, more finely than a range sensor gives it: backing flush shows a turn's error."""

from math import radians

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile


def measure(context: "Context") -> "Profile":
    """A quarter turn comes first, as a tail must meet its wall within a few degrees of flush."""
    context.prompts.say("Turning and backing into walls, for the track")
    moves, body = context.moves, context.profile["body"]
    sense = 1 if -90 in context.walls_deg else -1
    moves.back_into_wall(0)
    last_deg = 0
    for heading_deg in (sense * 90, sense * 450, 0):
        moves.straight(moves.back_mm)
        _, error = moves.back_into_wall(heading_deg)
        body["track_mm"] *= 1 + error / radians(heading_deg - last_deg)
        last_deg = heading_deg
    moves.straight(moves.back_mm)
    return {"body": {"track_mm": body["track_mm"]}}
