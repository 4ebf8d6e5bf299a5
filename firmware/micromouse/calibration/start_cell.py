"""Finds the walls of the start cell, which the steps after it back into."""

from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

NO_WALLS = (
    "the front sensor finds no walls behind and beside the robot. Put it in the start cell;"
    + " if it is there, run 'micromouse selftest', and check the profile's [body] and [encoders]."
)
# Of a wall's light: less than the dimmest sensor gets of it, more than the next cell's wall gives.
_FACING_WALL_SHARE = 0.2
_WALL_SHARE = 0.3  # of the way from the darkest to the brightest; the next cell's wall gives 0.2


def measure(context: "Context") -> "Profile":
    """It needs a wall behind it, and one beside. A range sensor lets it turn to find those."""
    moves, sensors = context.moves, context.sensors
    check_way_out(context)
    nearness = {}
    for heading_deg in (0, -90, 90, 180):
        moves.turn_to(heading_deg)
        nearness[heading_deg] = sensors.front_nearness()
    sensors.check()
    if sensors.front_model.is_reflective:
        darkest = min(nearness.values())
        least = darkest + _WALL_SHARE * (max(nearness.values()) - darkest)
    else:
        least = sensors.front_model.nearness(sensors.own_wall_mm)
    walls_deg = [heading_deg for heading_deg in nearness if nearness[heading_deg] > least]
    for way_out_deg in (0, -90, 90, 180) if 0 in walls_deg else (0,):
        from_there = [180 - (180 - wall_deg + way_out_deg) % 360 for wall_deg in walls_deg]
        is_corner = 180 in from_there and len(from_there) > 1
        if is_corner and 0 not in from_there and sensors.has_seen_a_wall(sensors.front):
            moves.set_heading(moves.heading_deg() - way_out_deg)
            context.walls_deg = sorted(from_there)
            return {}
    raise Refused(NO_WALLS)


def check_way_out(context: "Context") -> None:
    """Light does not tell how far off a wall is until it is calibrated, so none may be ahead."""
    sensors, model = context.sensors, context.sensors.front_model
    nearness = sensors.front_nearness()
    if model.is_reflective:
        to_wall_mm = max(context.moves.half_corridor_mm - model.x_mm, model.nearest_mm)
        at_wall = model.reading_at(to_wall_mm, 1)  # type: ignore[attr-defined]
        if nearness > _FACING_WALL_SHARE * model.nearness(at_wall):
            raise Refused(
                "something is close before the front sensor."
                + " Put the robot in the middle of the start cell, facing the way out."
                + " If it is there, check that sensor for stray light, and its reading key."
            )
