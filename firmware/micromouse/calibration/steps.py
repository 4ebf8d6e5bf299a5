"""The calibration: ordered steps, of which a robot takes those that it has the parts for.

A step is a module with a function `measure(context)`, which gives part of a profile. The steps
after it drive by that. A module is imported only when its turn comes, to save memory.
"""

import sys

from micromouse.calibration.context import Context
from micromouse.errors import Refused, SensorFault
from micromouse.navigation.drive import TAIL
from micromouse.robots.capabilities import REFLECTIVE, front_sensor, has_flat_end
from micromouse.storage.saved import overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.hardware import Hardware
    from micromouse.calibration.prompts import Prompts
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

ENCODERS, NO_ENCODERS = "encoders", "no encoders"
RANGE_AHEAD, REFLECTIVE_SENSORS = "a range sensor ahead", "reflective sensors"
FLAT_TAIL, RANGE_SENSORS, GYRO = "a flat tail", "range sensors", "a gyro"
CAN_TURN = "encoders, or a range sensor ahead"

# Each step's module, and the parts that it needs.
STEPS = (
    ("corridor", (ENCODERS,)),
    ("wheel_signs", (ENCODERS,)),
    ("motor_constants", (ENCODERS,)),
    ("track_by_spin", (ENCODERS,)),
    ("start_cell", (ENCODERS,)),
    ("wheel_difference", (ENCODERS, FLAT_TAIL)),
    ("wheel_diameter", (ENCODERS,)),
    ("range_offsets", (ENCODERS, RANGE_SENSORS)),
    ("reflective_sensors", (ENCODERS, REFLECTIVE_SENSORS)),
    ("open_loop_signs", (NO_ENCODERS, RANGE_AHEAD)),
    ("gyro_sign", (GYRO, CAN_TURN)),
    ("gyro_scale", (GYRO, ENCODERS)),
    ("open_loop_friction", (NO_ENCODERS, RANGE_AHEAD)),
    ("open_loop_motors", (NO_ENCODERS, RANGE_AHEAD)),
)
# The sensors' aim is measured in spins, so the track on this floor comes first. It is not kept.
_SENSOR_STEPS = ("corridor", "track_by_spin", "start_cell", "reflective_sensors")


def steps_for(profile: "Profile", sensors_only: bool = False) -> "list[str]":
    parts = _parts_of(profile)
    names = [name for name, needs in STEPS if all(part in parts for part in needs)]
    if sensors_only:
        if not all(name in names for name in _SENSOR_STEPS):
            raise Refused("this robot's sensors cannot be calibrated alone. Leave out --sensors.")
        return list(_SENSOR_STEPS)
    if not names:
        raise Refused(
            "calibration needs encoders or a range sensor ahead, and this robot has neither."
            + " Measure it as 'micromouse profile keys' says, and flash the profile."
        )
    return names


def calibrate(
    hardware: "Hardware",
    profile: "Profile",
    course: "Course",
    prompts: "Prompts",
    sensors_only: bool = False,
) -> "Profile":
    """Gives the part of a profile that was measured. `profile` is changed as it goes."""
    names = steps_for(profile, sensors_only)
    if hardware.motors.battery:
        hardware.motors.battery.check()
    context = Context(hardware, profile, course, prompts)
    measured: Profile = {}
    try:
        for name in names:
            context.collect_garbage()
            module = "micromouse.calibration." + name
            __import__(module)
            values = sys.modules[module].measure(context)
            overlay(profile, values, add_tables=False)
            overlay(measured, values, add_tables=True)
    except SensorFault as fault:
        raise Refused(f"{fault}.")
    finally:
        hardware.loop.release()
        if sensors_only:
            profile["body"].update(context.stated_body)
    return {"sensors": measured["sensors"]} if sensors_only else measured


def _parts_of(profile: "Profile") -> "list[str]":
    sensors = profile["sensors"]
    parts = [ENCODERS if "encoders" in profile else NO_ENCODERS]
    if sensors[front_sensor(profile)]["kind"] != REFLECTIVE:
        parts.append(RANGE_AHEAD)
    if ENCODERS in parts or RANGE_AHEAD in parts:
        parts.append(CAN_TURN)
    if any(sensor["kind"] != REFLECTIVE for sensor in sensors.values()):
        parts.append(RANGE_SENSORS)
    if "gyro" in profile:
        parts.append(GYRO)
    if any(sensor["kind"] == REFLECTIVE for sensor in sensors.values()):
        parts.append(REFLECTIVE_SENSORS)
    if has_flat_end(profile, TAIL):
        parts.append(FLAT_TAIL)
    return parts
