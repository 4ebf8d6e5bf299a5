"""Whether a robot's parts suit each other, and the robot suits a course."""

from math import ceil, hypot

from micromouse.maze.course import Course
from micromouse.robots.capabilities import AHEAD, MOST_SENSORS, is_square, side_of
from micromouse_sim.errors import InputError
from micromouse_sim.profiles.values import Mistake, Profile

_CLEARANCE_MM = 3  # no robot stands nearer to the middle of a cell than this


def spin_diameter_mm(profile: Profile) -> float:
    return 2 * max(hypot(x, y) for x, y in profile["body"]["outline_mm"])


def least_pitch_mm(profile: Profile, wall_mm: int) -> int:
    return ceil(spin_diameter_mm(profile) + 2 * _CLEARANCE_MM + wall_mm)


def check_fit(profile: Profile, course: Course) -> None:
    """Refuse a body that cannot spin in the course's corridors."""
    needed_mm = least_pitch_mm(profile, course.wall_mm)
    if course.pitch_mm < needed_mm:
        raise InputError(
            f"the robot {profile['name']} cannot spin in a corridor of"
            f" {course.pitch_mm - course.wall_mm} mm: it sweeps a circle of"
            f" {spin_diameter_mm(profile):.0f} mm and needs {_CLEARANCE_MM} mm all round."
            f" With walls of {course.wall_mm} mm it needs --pitch {needed_mm} or more."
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
