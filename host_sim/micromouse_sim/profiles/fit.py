"""Whether a robot's parts suit each other, and the robot suits a course."""

from math import ceil, cos, hypot, radians, sin

from micromouse.maze.course import Course
from micromouse.robots.capabilities import (
    AHEAD,
    MOST_SENSORS,
    REFLECTIVE,
    Capabilities,
    is_square,
    side_of,
    slides,
    spin_room_mm,
)
from micromouse_sim.errors import InputError
from micromouse_sim.profiles.values import Mistake, Profile

# What a robot needs all round in a spin. The runs are under "Room to spin" in docs/measurements.md.
_ROOM_SEEING_SIDES_MM = 5
_ROOM_ALIGNING_MM = 8
_ROOM_OPEN_LOOP_MM = 40
_LEAST_RANGE_MM = 28  # a range sensor is blind within 20 mm, and no robot stands exactly
_ROOM_TO_TRY_MM = 3  # for a body that may slide; no hand puts it nearer to the middle of a cell


def spin_diameter_mm(profile: Profile) -> float:
    return 2 * max(hypot(x, y) for x, y in profile["body"]["outline_mm"])


def dependable_pitch_mm(profile: Profile, wall_mm: int) -> int:
    """The least pitch at which the robot has the room that it needs."""
    return ceil(spin_diameter_mm(profile) + 2 * _needed_room_mm(profile) + wall_mm)


def fits(profile: Profile, course: Course) -> bool:
    """A body that may slide is let into a tight maze, since a touch is no crash for it."""
    least_mm = _ROOM_TO_TRY_MM if slides(profile) else _needed_room_mm(profile)
    return spin_room_mm(profile, course) >= least_mm


def check_fit(profile: Profile, course: Course) -> None:
    """Refuse a body that cannot spin in the course's corridors."""
    if not fits(profile, course):
        raise InputError(f"the robot {profile['name']} cannot spin {_lack(profile, course)}")


def fit_cautions(profile: Profile, course: Course) -> list[str]:
    """For a robot that `check_fit` accepts: why it may fail all the same."""
    robot, cautions = f"the robot {profile['name']}", []
    if spin_room_mm(profile, course) < _needed_room_mm(profile):
        cautions.append(f"{robot} will often fail {_lack(profile, course)}")
    if "encoders" not in profile and not slides(profile):
        cautions.append(
            f"{robot} has no encoders, so it will touch walls at any pitch."
            " With body.slides = false, that is a crash."
        )
    for name, sensor in profile["sensors"].items():
        angle = radians(sensor["angle_deg"])
        outward_mm = sensor["x_mm"] * cos(angle) + sensor["y_mm"] * sin(angle)
        range_mm = (course.pitch_mm - course.wall_mm) / 2 - outward_mm
        if sensor["kind"] != REFLECTIVE and is_square(sensor) and range_mm < _LEAST_RANGE_MM:
            cautions.append(
                f"the {name} sensor is {range_mm:.0f} mm from its wall in the middle of a cell, and"
                f" may be blind to it. Set it back by {ceil(_LEAST_RANGE_MM - range_mm)} mm."
            )
    return cautions


def _needed_room_mm(profile: Profile) -> int:
    capabilities = Capabilities(profile, Course())  # these two do not depend on the course
    if not capabilities.is_closed_loop:
        return _ROOM_OPEN_LOOP_MM
    return _ROOM_SEEING_SIDES_MM if capabilities.sees_sides else _ROOM_ALIGNING_MM


def _lack(profile: Profile, course: Course) -> str:
    return (
        f"in a corridor of {course.pitch_mm - course.wall_mm} mm: it sweeps a circle of"
        f" {spin_diameter_mm(profile):.0f} mm and needs {_needed_room_mm(profile)} mm all round."
        f" With walls of {course.wall_mm} mm it needs"
        f" --pitch {dependable_pitch_mm(profile, course.wall_mm)} or more."
    )


def check_parts(profile: Profile) -> None:
    motors = profile["motors"]
    if motors["friction_volts"] >= motors["supply_volts"]:
        raise Mistake(
            "motors.friction_volts is not below motors.supply_volts, so no wheel would turn.",
            ("motors", "friction_volts"),
            ("motors", "supply_volts"),
        )
    sensors = profile.get("sensors", {})
    if len(sensors) > MOST_SENSORS:
        raise Mistake(
            f"there are {len(sensors)} sensors, and a robot may have {MOST_SENSORS}."
            f" They are {', '.join(sensors)}.",
            *(("sensors", name) for name in reversed(sensors)),
        )
    if not any(side_of(one) == AHEAD and is_square(one) for one in sensors.values()):
        nearest_first = sorted(sensors, key=lambda name: abs(sensors[name]["angle_deg"]))
        raise Mistake(
            "no sensor points ahead. One [sensors.NAME] needs an angle_deg from -15 to 15.",
            *(("sensors", name, "angle_deg") for name in nearest_first[:1]),
            ("sensors",),
        )
