"""What a beam should meet, according to the map."""

from math import floor

from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.maze.course import Course
    from micromouse.maze.wallmap import WallMap
    from micromouse.sensing.model import Ray

    Cone = tuple[float, float] | None  # the cosine and sine of its half angle; None is a thin beam
    # The range to a wall; the range to the next thing that the beam could meet if that wall were
    # absent; the cosine of incidence; and the unit vector of the part of the beam that meets it.
    View = tuple[float, float, float, float, float]

_POST_MARGIN_MM = 8  # a beam has width, and the pose has error
GRAZING = 1e-3  # a beam whose cosine of incidence is below this runs along the wall


def centre_of(course: "Course", cell: int) -> "tuple[float, float]":
    pitch_mm = course.pitch_mm
    return (cell % course.width + 0.5) * pitch_mm, (cell // course.width + 0.5) * pitch_mm


def cell_at(course: "Course", x: float, y: float) -> int:
    """-1 outside the maze."""
    column, row = floor(x / course.pitch_mm), floor(y / course.pitch_mm)
    is_inside = 0 <= column < course.width and 0 <= row < course.height
    return row * course.width + column if is_inside else -1


def wall_view(
    course: "Course", ray: "Ray", cone: "Cone", centre: "tuple[float, float]", direction: int
) -> "View | None":
    """Of one wall of the cell with that centre. None if the beam misses it or hits a post."""
    x, y, east, north = ray
    half_mm = (course.pitch_mm - course.wall_mm) / 2
    # Turn the problem so that `across` and `incidence_cos` are towards the wall.
    is_side = direction & (LEFT | RIGHT)
    if is_side:
        across, incidence_cos, along, slant = x - centre[0], east, y - centre[1], north
    else:
        across, incidence_cos, along, slant = y - centre[1], north, x - centre[0], east
    sense = -1 if direction & (LEFT | DOWN) else 1
    across, incidence_cos = sense * across, sense * incidence_cos
    if incidence_cos < GRAZING:
        return None
    # Mirror it so that the beam leans towards the wall's positive end.
    lean = -1 if slant < 0 else 1
    along, slant = lean * along, lean * slant
    if cone:
        # The sines of the angles at which the cone's two edges meet the wall.
        far_slant = slant * cone[0] + incidence_cos * cone[1]
        near_slant = slant * cone[0] - incidence_cos * cone[1]
        beyond_mm = (half_mm - _POST_MARGIN_MM - along) / far_slant
        if near_slant < 0:  # the cone holds the wall's normal
            beyond_mm = min(beyond_mm, (half_mm - _POST_MARGIN_MM + along) / -near_slant)
            incidence_cos, slant = 1.0, 0.0
        else:
            incidence_cos, slant = incidence_cos * cone[0] + slant * cone[1], near_slant
    else:
        beyond_mm = (half_mm - along) / max(slant, GRAZING)
    range_mm = (half_mm - across) / incidence_cos
    if abs(along + slant * range_mm) >= half_mm - _POST_MARGIN_MM / incidence_cos:
        return None
    if cone and beyond_mm < range_mm + course.wall_mm:
        return None
    if is_side:
        return range_mm, beyond_mm, incidence_cos, sense * incidence_cos, lean * slant
    return range_mm, beyond_mm, incidence_cos, lean * slant, sense * incidence_cos


def first_wall(
    walls: "WallMap", ray: "Ray", cone: "Cone", reach_mm: float
) -> "tuple[View, int, int] | None":
    """The view, cell and direction of the first wall that is not known to be open.

    None if the beam passes close to a post first, or meets nothing within reach.
    """
    course = walls.course
    x, y, east, north = ray
    half_mm = course.pitch_mm / 2
    cell = cell_at(course, x, y)
    while cell >= 0:
        centre_x, centre_y = centre = centre_of(course, cell)
        to_side = half_mm + (centre_x - x if east > 0 else x - centre_x)
        to_end = half_mm + (centre_y - y if north > 0 else y - centre_y)
        if to_side * abs(north) < to_end * abs(east):
            direction = RIGHT if east > 0 else LEFT
        else:
            direction = UP if north > 0 else DOWN
        view = wall_view(course, ray, cone, centre, direction)
        if not view or view[0] > reach_mm:
            break
        if not walls.gaps(cell) & direction:
            return view, cell, direction
        cell = -1 if course.outward(cell) & direction else cell + course.offsets[direction]
    return None


def last_corner(course: "Course", ray: "Ray", range_mm: float, hand: int) -> "tuple[float, float]":
    """Of the post nearest that far along the beam, the corner that the beam leaves last.

    `hand` is 1 for a beam that sweeps to its own right, as one on the left does, or else -1.
    """
    x, y, east, north = ray
    pitch_mm, half_mm = course.pitch_mm, course.wall_mm / 2
    return (
        round((x + east * range_mm) / pitch_mm) * pitch_mm
        + (half_mm if hand * north > 0 else -half_mm),
        round((y + north * range_mm) / pitch_mm) * pitch_mm
        + (half_mm if hand * east < 0 else -half_mm),
    )


def is_bare(walls: "WallMap", x: float, y: float) -> bool:
    """Does no known wall meet the post at that place?"""
    course = walls.course
    half_mm = course.pitch_mm / 2
    for offset_mm, towards in ((half_mm, LEFT | DOWN), (-half_mm, RIGHT | UP)):
        cell = cell_at(course, x + offset_mm, y + offset_mm)
        if cell < 0 or walls.cells[cell] & towards:
            return False
    return True
