"""How brightly each reflective sensor reads these walls.

Every sensor gets to see each wall of the start cell, as one is whiter than the next. They are
read from the back of the cell, where the side beams cannot reach the next one. A sensor that
points backwards is read from the centre.
"""

from math import cos, sin

from micromouse.errors import Refused
from micromouse.robots.capabilities import BEHIND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_LEAST_SCALE, _MOST_SCALE = 0.08, 6  # four times as far out as sensors of one type differ
_MOST_CONTRAST = 2.5  # between the walls of one maze; theirs is 1.35 in the physics


def measure(context: "Context") -> "Profile":
    context.prompts.say("Looking at each wall, for the sensors")
    moves, sensors, back_mm = context.moves, context.sensors, context.moves.back_mm
    slots = [slot for slot in range(len(sensors.names)) if sensors.is_reflective(slot)]
    scales: dict[int, list[float]] = {slot: [] for slot in slots}

    def read(heading_deg: int, behind_mm: float) -> None:
        wanted = [
            slot for slot in slots if (sensors.models[slot].side == BEHIND) != (behind_mm > 0)
        ]
        values = sensors.read() if wanted else []
        for slot in wanted:
            side_deg, expected = _expected(sensors.models[slot], moves.half_corridor_mm, behind_mm)
            if any((heading_deg + side_deg - wall) % 360 == 0 for wall in context.walls_deg):
                scales[slot].append(values[slot] / expected)

    moves.back_into_wall(0)
    read(0, back_mm)
    moves.straight(2 * back_mm)
    moves.turn_to(180)
    read(180, back_mm)
    moves.straight(back_mm)
    read(180, 0)
    for heading_deg in [-wall_deg for wall_deg in context.walls_deg if wall_deg != 180]:
        moves.back_into_wall(heading_deg)
        read(heading_deg, back_mm)
        moves.straight(back_mm)
        read(heading_deg, 0)
    moves.turn_to(0)
    read(0, 0)
    measured = {}
    for slot in slots:
        name = sensors.names[slot]
        table = context.profile["sensors"][name]
        reading = round(table["reading"] * _mean_scale(name, scales[slot]))
        measured[name] = {"reading": reading, "reading_at_mm": table["reading_at_mm"]}
    return {"sensors": measured}


def _expected(model: "Any", half_corridor_mm: float, behind_mm: float) -> "tuple[int, float]":
    """The side of the cell that the beam meets, in degrees from ahead, and a wall's reading.

    The robot stands `behind_mm` behind the cell's centre.
    """
    ahead, aside = cos(model.angle), sin(model.angle)
    x_mm = model.x_mm - behind_mm
    to_end_mm = half_corridor_mm - (x_mm if ahead > 0 else -x_mm)
    to_side_mm = half_corridor_mm - (model.y_mm if aside > 0 else -model.y_mm)
    if to_end_mm * abs(aside) < to_side_mm * abs(ahead):
        side_deg, gap_mm, incidence_cos = 0 if ahead > 0 else 180, to_end_mm, abs(ahead)
    else:
        side_deg, gap_mm, incidence_cos = 90 if aside > 0 else -90, to_side_mm, abs(aside)
    return side_deg, model.reading_at(gap_mm / incidence_cos, incidence_cos)


def _mean_scale(name: str, scales: "list[float]") -> float:
    scale = sum(scales) / len(scales)
    if not _LEAST_SCALE < scale < _MOST_SCALE or max(scales) > _MOST_CONTRAST * min(scales):
        found = ", ".join([f"{round(100 * each)}%" for each in scales])
        raise Refused(
            f"the {name} sensor reads the walls at {found} of what its profile says."
            + " Check its aim and its place in the profile, and run 'micromouse selftest'."
        )
    return scale
