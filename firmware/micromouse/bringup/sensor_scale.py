"""How brightly each sensor reads these walls.

Every sensor gets to see each wall of the start cell, as one is whiter than the next.
It looks from the back of the cell, where the side beams cannot reach the next one.
"""

from math import cos, sin

from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.bringup.mover import Mover
    from micromouse.sensing.reflective_model import ReflectiveModel

_LEAST_SCALE, _MOST_SCALE = 0.08, 6
_MOST_CONTRAST = 2.5  # between the walls of one maze


def measure_readings(mover: "Mover", walls: "list[int]") -> "dict[str, dict[str, float]]":
    """The profile's `sensors`, as far as they change. From the centre, and back there."""
    tables, back_mm = mover.profile["sensors"], mover.back_mm
    scales: dict[str, list[float]] = {name: [] for name in tables}

    def note(heading_deg: int) -> None:
        for name, reading in mover.look().items():
            side_deg, expected = _expected(mover, mover.beams[name])
            if any((heading_deg + side_deg - wall_deg) % 360 == 0 for wall_deg in walls):
                scales[name].append(reading / expected)

    mover.back_into_wall(0)
    note(0)
    mover.go(2 * back_mm)
    mover.turn_to(180)
    note(180)
    mover.go(back_mm)
    for heading_deg in (-wall_deg for wall_deg in walls if wall_deg != 180):
        mover.back_into_wall(heading_deg)
        note(heading_deg)
        mover.go(back_mm)
    mover.turn_to(0)
    return {
        name: {
            "reading": round(table["reading"] * _agreed(name, scales[name])),
            "reading_at_mm": table["reading_at_mm"],
        }
        for name, table in tables.items()
    }


def _expected(mover: "Mover", beam: "ReflectiveModel") -> "tuple[int, float]":
    """The side of the cell that the beam meets, in degrees from ahead, and a wall's reading."""
    ahead, aside = cos(beam.angle), sin(beam.angle)
    half_mm = mover.half_corridor_mm
    to_front_mm = half_mm + mover.back_mm - beam.x_mm
    to_side_mm = half_mm - (beam.y_mm if aside > 0 else -beam.y_mm)
    if to_front_mm * abs(aside) < to_side_mm * ahead:
        side_deg, gap_mm, facing = 0, to_front_mm, ahead
    else:
        side_deg, gap_mm, facing = 90 if aside > 0 else -90, to_side_mm, abs(aside)
    return side_deg, beam.reading_at(gap_mm / facing, facing)


def _agreed(name: str, scales: "list[float]") -> float:
    scale = sum(scales) / len(scales)
    if not _LEAST_SCALE < scale < _MOST_SCALE or max(scales) > _MOST_CONTRAST * min(scales):
        found = ", ".join(f"{round(100 * each)}%" for each in scales)
        raise Refused(
            f"the {name} sensor reads the walls at {found} of what its profile says."
            + " Check its aim and its place in the profile, and run 'micromouse selftest'."
        )
    return scale
