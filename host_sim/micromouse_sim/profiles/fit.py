"""Whether a robot's parts suit each other, and the robot suits a course."""

from math import ceil, cos, hypot, sin

from micromouse.maze.course import Course
from micromouse.robots.capabilities import (
    AHEAD,
    MOST_SENSORS,
    PLUG_IN,
    REFLECTIVE,
    ULTRASONIC,
    Capabilities,
    front_sensor,
    is_square,
    side_of,
    slides,
    spin_room_mm,
    why_unused,
)
from micromouse.sensing.range_model import RangeModel
from micromouse_sim.errors import InputError
from micromouse_sim.profiles.values import Mistake, Profile

# What a robot needs all round in a spin. The runs are under "Room to spin" in docs/measurements.md.
_ROOM_SEEING_SIDES_MM = 5
_ROOM_ALIGNING_MM = 8
_ROOM_OPEN_LOOP_MM = 40
_PLACE_ERROR_MM = 6  # no robot stands exactly in the middle of a cell
_MOST_PIN_VOLTS = 3.3
_FULL_BATTERY_SHARE = 1.14  # of its usual voltage: 4.2 V for a lithium cell of 3.7 V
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


def check_room(profile: Profile, course: Course) -> None:
    """For a user's own firmware, which need not spin: refuse only a body that cannot stand."""
    outline = profile["body"]["outline_mm"]
    size_mm = 2 * max(max(abs(x), y) for x, y in outline) + 2 * _ROOM_TO_TRY_MM
    if size_mm > course.pitch_mm - course.wall_mm:
        raise InputError(
            f"the robot {profile['name']} does not fit between walls that are"
            f" {course.pitch_mm - course.wall_mm} mm apart. To turn on the spot it needs"
            f" --pitch {dependable_pitch_mm(profile, course.wall_mm)} or more."
        )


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
    return cautions + part_cautions(profile) + range_cautions(profile, course)


def part_cautions(profile: Profile) -> list[str]:
    cautions = []
    front = profile["sensors"][front_sensor(profile)]
    if "encoders" not in profile and front["kind"] not in (ULTRASONIC, REFLECTIVE, PLUG_IN):
        cautions.append(
            f"without encoders, a {front['kind']} sensor is too noisy for calibration: about"
            " half of all calibrations fail. Fit encoders, or an HC-SR04 ahead."
        )
    if battery := profile.get("battery"):
        volts = _FULL_BATTERY_SHARE * profile["motors"]["supply_volts"] / battery["divider"]
        if volts > _MOST_PIN_VOLTS:
            cautions.append(
                f"a full battery may put {volts:.1f} V on battery.adc_pin, which takes"
                f" {_MOST_PIN_VOLTS} V. Use a larger divider."
            )
    return cautions


def range_cautions(profile: Profile, course: Course) -> list[str]:
    """For each range sensor that is too near to its wall, or too far from it."""
    return [
        caution
        for name, sensor in profile["sensors"].items()
        if sensor["kind"] != REFLECTIVE and not why_unused(profile, name)
        for caution in _range_cautions(name, RangeModel(sensor, course), course)
    ]


def _range_cautions(name: str, model: RangeModel, course: Course) -> list[str]:
    outward_mm = model.x_mm * cos(model.angle) + model.y_mm * sin(model.angle)
    square_mm = (course.pitch_mm - course.wall_mm) / 2 - outward_mm
    range_mm = square_mm if model.is_square else model.nominal_mm
    place = f"the {name} sensor is {range_mm:.0f} mm from its wall in the middle of a cell"
    if (lack_mm := model.nearest_mm + _PLACE_ERROR_MM - range_mm) > 0:
        return [f"{place}, and may be blind to it. Set it back by {ceil(lack_mm)} mm."]
    if range_mm + _PLACE_ERROR_MM > model.furthest_mm:
        return [
            f"{place}, and reaches only {model.furthest_mm:.0f} mm. Use one that reaches further."
        ]
    return []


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


def _check_battery(battery: Profile, supply_volts: float) -> None:
    if supply_volts / battery["divider"] > _MOST_PIN_VOLTS:
        raise Mistake(
            f"battery.divider would put {supply_volts / battery['divider']:.1f} V on the pin, which"
            f" takes {_MOST_PIN_VOLTS} V. Use a larger divider: it is the battery's voltage"
            " divided by the pin's.",
            ("battery", "divider"),
            ("motors", "supply_volts"),
        )
    if battery.get("flat_volts", 0) >= supply_volts:
        raise Mistake(
            "battery.flat_volts is not below motors.supply_volts, so the robot would never start."
            " Lower it.",
            ("battery", "flat_volts"),
            ("motors", "supply_volts"),
        )


def _check_gyro_address(gyro: Profile) -> None:
    addresses = (0x6A, 0x6B) if gyro["kind"] == "lsm6dso" else (0x68, 0x69)
    if gyro["address"] not in addresses:
        raise Mistake(
            f"gyro.address of an {gyro['kind']} is {' or '.join(map(hex, addresses))}.",
            ("gyro", "address"),
        )


def check_parts(profile: Profile) -> None:
    motors = profile["motors"]
    if motors["friction_volts"] >= motors["supply_volts"]:
        raise Mistake(
            "motors.friction_volts is not below motors.supply_volts, so no wheel would turn."
            " Measure both again.",
            ("motors", "friction_volts"),
            ("motors", "supply_volts"),
        )
    if battery := profile.get("battery"):
        _check_battery(battery, motors["supply_volts"])
    if "address" in profile.get("gyro", {}):
        _check_gyro_address(profile["gyro"])
    sensors = profile.get("sensors", {})
    if len(sensors) > MOST_SENSORS:
        raise Mistake(
            f"there are {len(sensors)} sensors, and a robot may have {MOST_SENSORS}."
            f" They are {', '.join(sensors)}.",
            *(("sensors", name) for name in reversed(sensors)),
        )


def check_front_sensor(profile: Profile) -> None:
    sensors = profile.get("sensors", {})
    if not any(side_of(one) == AHEAD and is_square(one) for one in sensors.values()):
        nearest_first = sorted(sensors, key=lambda name: abs(sensors[name]["angle_deg"]))
        raise Mistake(
            "no sensor points ahead. One [sensors.NAME] needs an angle_deg from -15 to 15.",
            *(("sensors", name, "angle_deg") for name in nearest_first[:1]),
            ("sensors",),
        )
