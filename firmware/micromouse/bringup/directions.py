"""Find forward, and left, from the walls of the start cell.

Each move is safe whichever way the wheels really turn: what is meant as a spin may be a
short straight, and the other way round.
"""

from math import degrees, radians

from micromouse.errors import Refused
from micromouse.sensing.reflective_model import NEAREST_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.bringup.mover import Mover
    from micromouse.bringup.nudge import Channel

_PAST_THE_POST_DEG = 55  # the front beam is then on a side wall of this cell
_ROOM_SHARE = 0.8
_WALL_CONTRAST = 2.5
_FACING_WALL_SHARE = 0.2  # less than the dimmest sensor gets of it, more than the next cell gives
_SEEN_SHARE = 0.05
_SHUTTLE_MM = 7
_GLANCE_DEG = 25
_LEAST_SWING = 0.5  # in usual readings; a wall beside it gives twice that to the dimmest sensor
_WALL_SHARE = 0.25  # of the brightest wall's reading
NO_WALLS = (
    "the front sensor finds no walls behind and beside the robot. Put it in the start cell;"
    + " if it is there, run 'micromouse selftest', and check the profile's [body] and [encoders]."
)


def close_loop(mover: "Mover", channels: "list[Channel]") -> None:
    """Have each motor's encoder count up when it is driven, so that the wheels can be steered."""
    if channels[0].encoder == 1:
        mover.odometer.cross()
    for motor, channel in enumerate(channels):
        if channel.count_sense < 0:
            mover.odometer.reverse(motor)


def check_way_out(mover: "Mover") -> None:
    beam = mover.beams["front"]
    at_wall = beam.reading_at(max(mover.half_corridor_mm - beam.x_mm, NEAREST_MM), 1)
    if mover.look()["front"] > _FACING_WALL_SHARE * at_wall:
        raise Refused(
            "something is close before the front sensor."
            + " Put the robot in the middle of the start cell, facing the way out."
        )


def has_seen_a_wall(mover: "Mover", name: str) -> bool:
    return bool(mover.brightest[name] > _SEEN_SHARE * mover.profile["sensors"][name]["reading"])


def find_forward(mover: "Mover") -> "list[int] | None":
    """Set both wheels right. Gives the sense that each motor had, or None for want of walls."""
    half_track_mm = mover.half_track_mm()
    probe_mm = min(radians(_PAST_THE_POST_DEG) * half_track_mm, _ROOM_SHARE * mover.back_mm)
    mover.turn_to(0)
    together = max(_front_along(mover, probe_mm))
    opposed = max(_front_at(mover, sense * degrees(probe_mm / half_track_mm)) for sense in (1, -1))
    mover.turn_to(0)
    side_wall = max(together, opposed)
    if side_wall < _WALL_CONTRAST * min(together, opposed) or not has_seen_a_wall(mover, "front"):
        return None
    senses = [1, 1]
    if together > opposed:  # that was the spin
        senses[1] = -1
        mover.reverse(1)

    mover.turn_to(180)
    onward, backward = _front_along(mover, _SHUTTLE_MM)
    mover.turn_to(0)
    if backward > onward:
        senses = [-sense for sense in senses]
        mover.reverse(0)
        mover.reverse(1)
    return senses if max(onward, backward) > side_wall else None


def is_mirrored(mover: "Mover") -> "bool | None":
    """Do the side sensors see a turn to the right when it turns left? None if none can tell."""
    hands = [(name, hand) for name, hand in (("left", 1), ("right", -1)) if name in mover.beams]
    if not hands:
        return None
    swing = 0.0
    for sense in (1, -1):
        mover.turn_to(sense * _GLANCE_DEG)
        readings = mover.look()
        for name, hand in hands:
            swing += sense * hand * readings[name] / mover.beams[name].usual_reading
    mover.turn_to(0)
    return swing < 0 if abs(swing) > _LEAST_SWING else None


def find_walls(mover: "Mover") -> "list[int]":
    """The headings at which the start cell has a wall: behind it, and on one side or both."""
    light = {heading: _front_at(mover, heading) for heading in (-90, 90, 180)}
    walls = [heading for heading in light if light[heading] > _WALL_SHARE * max(light.values())]
    if 180 not in walls or len(walls) < 2 or not has_seen_a_wall(mover, "front"):
        raise Refused(NO_WALLS)
    return walls


def _front_at(mover: "Mover", heading_deg: float) -> float:
    mover.turn_to(heading_deg)
    return mover.look()["front"]


def _front_along(mover: "Mover", distance_mm: float) -> "list[float]":
    """That far forward of the centre, and that far back."""
    readings = []
    for place_mm in (distance_mm, -distance_mm):
        mover.go(place_mm - mover.travel_mm())
        readings.append(mover.look()["front"])
    mover.go(-mover.travel_mm())
    return readings
