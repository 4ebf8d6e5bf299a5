"""In words: what each sensor is used for, and what the robot can do with its parts."""

from micromouse.maze.course import Course
from micromouse.robots.capabilities import (
    AHEAD,
    BEHIND,
    LEFT_SIDE,
    REFLECTIVE,
    RIGHT_SIDE,
    Capabilities,
    front_sensor,
    sensor_names,
    side_of,
    slides,
    why_unused,
)
from micromouse_sim.profiles.values import Profile

_USES = {
    AHEAD: "reads the wall ahead",
    LEFT_SIDE: "reads the wall on the left",
    RIGHT_SIDE: "reads the wall on the right",
    BEHIND: "helps to find the robot's place, but maps no wall",
}
_CONTRARY_SIDES = {"left": RIGHT_SIDE, "right": LEFT_SIDE}  # by a sensor's name


def sensor_uses(profile: Profile) -> list[str]:
    """A line for each sensor, from left to right."""
    lines = []
    for name in sensor_names(profile):
        sensor = profile["sensors"][name]
        use = "NOT USED" if why_unused(profile, name) else _USES[side_of(sensor)]
        if name == front_sensor(profile):
            use += ", and sees a hand"
        lines.append(f"{name} ({sensor['kind']}, at {sensor['angle_deg']:g} degrees): {use}")
    return lines


def sensor_warnings(profile: Profile) -> list[str]:
    warnings = []
    for name in sensor_names(profile):
        sensor = profile["sensors"][name]
        if reason := why_unused(profile, name):
            warnings.append(f"the sensor {name} is not used: {reason}.")
        if _CONTRARY_SIDES.get(name.lower()) == side_of(sensor):
            warnings.append(
                f"the sensor {name} points to the other side: its angle_deg is"
                f" {sensor['angle_deg']:g}, and left of straight ahead is positive."
            )
        if sensor["kind"] == REFLECTIVE and profile["chip"].startswith("esp32"):
            warnings.append(
                f"the sensor {name} needs more than 0.2 V on its pin in the dark, since an ESP32's"
                " ADC is blind below that. Add a resistor from the pin to 3.3 V."
            )
        if sensor.get("nearest_mm", 0) > sensor.get("reading_at_mm", 0):
            warnings.append(
                f"the sensor {name} may be blind to its wall: its nearest_mm is more than its"
                " reading_at_mm. Move it further from the wall."
            )
        if sensor.get("stray_reading", 0) > sensor.get("reading", 0):
            warnings.append(
                f"the sensor {name} gets more stray light than light from its wall. Shield it from"
                " its emitter."
            )
    return warnings


def abilities(profile: Profile, course: Course) -> list[str]:
    can = Capabilities(profile, course)
    corners = "takes corners as curves" if can.rolls else "stops to turn"
    return [
        corners if can.is_closed_loop else "stops in every cell",
        "drives diagonals" if can.diagonals else "drives no diagonals",
        "stops to align on walls" if can.aligns else "need not stop to align on walls",
        "may slide along walls" if slides(profile) else "may not slide along walls",
    ]
