"""The difference between the wheels' diameters, and the track a second time.

It drives a length L out of the cell, turns round and drives back, and sees how far to the left it
has come. Unequal wheels bend its path by a curvature k. A wrong track makes the half turn too long
by a share e. With b from the centre back to the wall, on which each trip begins and ends:

    shift = -k * L * (L + 2 * b) - e * pi * L * sense

`sense` is 1 for a half turn to the left. So two trips that turn opposite ways give k and e.
"""

from math import pi

from micromouse.calibration.checks import improved
from micromouse.calibration.wall_gauge import WallGauge
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

# The first is so short that unequal wheels cannot carry it far aside. Each checks the one before.
_TRIP_PITCHES = (0.25, 1.0, 1.0, 1.0)
_LEAST_ROUNDS = 3
# Both are shares, and hold for the difference and the track alike. They are from the physics.
_MOST_DISAGREEMENT = 0.003
_UNCERTAINTY = 0.0015


def measure(context: "Context") -> "Profile":
    context.prompts.say("Driving out and back, for the difference between the wheels")
    body, stated = context.profile["body"], context.stated_body
    for rounds, pitches in enumerate(_TRIP_PITCHES, 1):
        curvature, turn_error = _errors(context, pitches * context.course.pitch_mm)
        is_check = rounds >= _LEAST_ROUNDS
        difference_error = curvature * body["track_mm"]
        is_confirmed = is_check and max(abs(difference_error), abs(turn_error)) < _MOST_DISAGREEMENT
        share = 0.5 if is_confirmed else 1.0  # a half gives the mean of the two measurements
        body["wheel_difference"] += share * difference_error
        body["track_mm"] /= 1 + share * turn_error
        if is_confirmed:
            break
    else:
        raise Refused(
            "it veered differently on each trip. Wipe the tyres, and see that they sit firmly."
        )
    difference = improved(body["wheel_difference"], stated["wheel_difference"], _UNCERTAINTY)
    track_mm = improved(body["track_mm"], stated["track_mm"], _UNCERTAINTY * body["track_mm"])
    # The motors' speeds were measured in counts, so the larger wheel's is that much higher.
    faster = context.profile["motors"]["speed_difference"] + difference - stated["wheel_difference"]
    return {
        "body": {"wheel_difference": difference, "track_mm": track_mm},
        "motors": {"speed_difference": faster},
    }


def _errors(context: "Context", length_mm: float) -> "tuple[float, float]":
    """k and e, from two trips."""
    moves, wall_deg = context.moves, context.side_walls_deg()[0]
    moves.find_centre(wall_deg)
    gauge, shifts_mm = WallGauge(context, wall_deg), []
    for sense in (1, -1):
        moves.drive_to(0, length_mm)
        moves.drive_to(sense * 180, 0)
        moves.back_into_wall(0)
        moves.drive_to(0, 0)
        error_mm = gauge.error_mm(-1)
        moves.shift(wall_deg, error_mm)
        moves.straight(-error_mm)
        shifts_mm.append(error_mm if wall_deg > 0 else -error_mm)
    moves.turn_to(0)
    after_left, after_right = shifts_mm
    return (
        -(after_left + after_right) / 2 / (length_mm * (length_mm + 2 * moves.back_mm)),
        (after_right - after_left) / 2 / (pi * length_mm),
    )
