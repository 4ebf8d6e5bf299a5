"""Drives about the start cell, and notes what each reflective sensor reads of its three walls.

The robot knows its place from backing into those walls. So it knows each reading's range and slant.
"""

from array import array
from math import cos, pi, radians, tan

from micromouse.robots.capabilities import spin_room_mm
from micromouse.sensing.reflective_model import CLIPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.control.sampler import Sample

# The numbers of one view. It is of the wall at `walls_deg[WALL]`, which is GAP mm from the sensor.
# SLANT is the beam's angle to the left of that wall's normal, by the profile. OTHERS is the sum of
# the readings that are lit with VALUE.
WALL, GAP, SLANT, VALUE, OTHERS = range(5)
VIEW_NUMBERS = 5
MOST_SLANT = radians(55)

# All are tuned in the physics.
_CORNER_SHARE = 0.66  # of half the corridor; nearer to a corner, light comes from both walls
_BEAM_SPREAD = 0.2  # radians; so much of a beam's side must be on the wall too
_NEAR_MARGIN = 1.08  # times the sensor's `nearest_mm`
_STATIONS = ((0.2, 1), (0.2, -1), (0.8, -1), (0.8, 1))  # of spins: pitches out, and to which side
_MOST_ASIDE_MM, _SPARE_ROOM_MM = 10, 6
_CROSSTALKS = (0, 0.05, 0.1, 0.2)
_LEAST_CHANGE = 0.07  # in the slant's radians plus the gap's share, from one view to the next


class LightSurvey:
    """`views` has an array for the slot of each reflective sensor."""

    def __init__(self, context: "Context", slots: "list[int]") -> None:
        self._context = context
        self.views = {slot: array("f") for slot in slots}
        # For each of `_CROSSTALKS`, the VALUE and OTHERS that would then hold the least light.
        self.darkest = {slot: [(0xFFFF, 0)] * len(_CROSSTALKS) for slot in slots}

    def drive(self, wall_deg: int) -> None:
        """It sets out from that side wall, and from the other it would do the mirror image.

        Each spin is there and back, so that delays and the play in the gears cancel.
        """
        context = self._context
        moves, course = context.moves, context.course
        moves.find_centre(wall_deg)
        moves.on_sample = self._add
        for heading_deg in context.side_walls_deg():
            moves.drive_to(heading_deg, _SPARE_ROOM_MM - moves.back_mm)
            moves.drive_to(heading_deg, 0)
        room_mm = spin_room_mm(context.profile, course) - _SPARE_ROOM_MM
        aside_mm = max(min(room_mm, _MOST_ASIDE_MM), 0)
        hand = wall_deg // 90
        for pitches, side in _STATIONS:
            moves.go_to(pitches * course.pitch_mm, hand * side * aside_mm)
            moves.turn_to(hand * 360)
            moves.turn_to(0)
        moves.go_to(moves.ahead_mm, 0)
        moves.drive_to(hand * 180, 0)
        moves.turn_to(0)
        moves.on_sample = None

    def _add(self, sample: "Sample") -> None:
        moves, sensors = self._context.moves, self._context.sensors
        heading = radians(moves.heading_deg())
        for slot, views in self.views.items():
            model, value = sensors.models[slot], sample.values[slot]
            others = sum([sample.values[other] for other in sensors.lit_with(slot)])
            if max(value, others) > CLIPPED:
                continue
            darkest = self.darkest[slot]
            for index, crosstalk in enumerate(_CROSSTALKS):
                if value - darkest[index][0] < crosstalk * (others - darkest[index][1]):
                    darkest[index] = value, others
            ahead_mm, left_mm, _, _ = model.ray(moves.ahead_mm, moves.left_mm, heading)
            for wall, wall_deg in enumerate(self._context.walls_deg):
                slant = (heading + model.angle - radians(wall_deg) + pi) % (2 * pi) - pi
                if abs(slant) > MOST_SLANT:
                    continue
                gap_mm = _gap_mm(wall_deg, ahead_mm, left_mm, slant, moves.half_corridor_mm)
                is_in_range = gap_mm > _NEAR_MARGIN * model.nearest_mm * cos(slant)
                if is_in_range and _is_new(views, wall, gap_mm, slant):
                    views.extend(array("f", (wall, gap_mm, slant, value, others)))


def _gap_mm(wall_deg: int, ahead_mm: float, left_mm: float, slant: float, half_mm: float) -> float:
    """From a sensor at that place to the wall. 0 if its beam is near a corner or the wall's end."""
    most_mm = half_mm * (1 - _CORNER_SHARE)
    if wall_deg == 180:
        gap_mm = half_mm + ahead_mm
        return gap_mm if abs(gap_mm * tan(slant) - left_mm) < most_mm else 0
    side = wall_deg // 90
    gap_mm = half_mm - side * left_mm
    outward = -side * slant
    is_clear_of_corner = ahead_mm + gap_mm * tan(outward) > -most_mm
    is_clear_of_end = ahead_mm + gap_mm * tan(outward + _BEAM_SPREAD) < half_mm
    return gap_mm if is_clear_of_corner and is_clear_of_end else 0


def _is_new(views: "array[float]", wall: int, gap_mm: float, slant: float) -> bool:
    """More views of the same would only fill the memory."""
    last = len(views) - VIEW_NUMBERS
    if last < 0 or views[last + WALL] != wall:
        return True
    change = abs(slant - views[last + SLANT]) + abs(1 - views[last + GAP] / gap_mm)
    return change > _LEAST_CHANGE
