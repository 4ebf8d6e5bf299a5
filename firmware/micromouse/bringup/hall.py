"""Calibrate the sensors alone, for another hall and other walls. The wheels are known."""

from micromouse.bringup import directions
from micromouse.bringup.mover import Mover
from micromouse.bringup.sensor_scale import measure_readings
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile


def calibrate_sensors(hardware: "Hardware", profile: "Profile", course: "Course") -> "Profile":
    if "encoders" not in profile:
        raise Refused("this robot's sensors are not calibrated apart. Leave out --sensors.")
    mover = Mover(hardware, profile, course)
    directions.check_way_out(mover)
    return {"sensors": measure_readings(mover, directions.find_walls(mover))}
