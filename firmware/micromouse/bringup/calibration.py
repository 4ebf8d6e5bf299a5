"""Measure a robot that stands in the start cell. What comes out is a partial profile."""

from micromouse.bringup import directions, wheel_sizes
from micromouse.bringup.motor_fit import MotorFit
from micromouse.bringup.mover import Mover
from micromouse.bringup.nudge import SIDES, nudge
from micromouse.bringup.sensor_scale import measure_readings
from micromouse.bringup.track import measure_track_mm
from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.bringup.person import Person
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

_CORRIDOR_TOLERANCE = 0.05
_SELFTEST = " 'micromouse selftest' names the part."


def calibrate(
    hardware: "Hardware", profile: "Profile", course: "Course", person: "Person"
) -> "Profile":
    """For a robot with encoders and reflective sensors. `profile` is changed as it goes."""
    corridor_mm = person.measure_mm(
        "How many millimetres apart are the start cell's side walls?",
        course.pitch_mm - course.wall_mm,
        _CORRIDOR_TOLERANCE,
    )
    mover, body = Mover(hardware, profile, course, corridor_mm), profile["body"]
    person.say("Finding which way each wheel turns and counts")
    motor_signs, encoder_signs = _find_signs(mover)

    person.say("Spinning at two speeds, for the motors")
    fit = MotorFit(mover)
    profile["motors"].update(fit.values(mover))
    mover.turn_to(0)
    mover.take_as_square(0)

    person.say("Spinning three times, for the track")
    body["track_mm"] = measure_track_mm(mover)
    mover.take_as_square((mover.heading_deg() + 180) % 360 - 180)

    walls = directions.find_walls(mover)
    if 90 in walls and -90 in walls:
        person.say("Backing into both side walls, for the wheels' size")
        size = wheel_sizes.measure_size(mover)
        body["wheel_diameter_mm"] *= size
        body["track_mm"] *= size
    else:
        person.say("A side of this cell is open, so the wheels' size stays as the profile has it")

    person.say("Driving out and back, for the difference between the wheels")
    wheel_sizes.measure_difference(mover)

    person.say("Looking at each wall, for the sensors")
    return {
        "body": {key: body[key] for key in ("track_mm", "wheel_diameter_mm", "wheel_difference")},
        "motors": dict(fit.values(mover), **motor_signs),
        "encoders": encoder_signs,
        "sensors": measure_readings(mover, walls),
    }


def _find_signs(mover: Mover) -> "tuple[dict[str, int], dict[str, int]]":
    """The motors', and the encoders'."""
    profile = mover.profile
    directions.check_way_out(mover)
    channels = [nudge(mover.hardware, profile, mover.odometer, motor) for motor in (0, 1)]
    for motor, channel in enumerate(channels):
        if channel.encoder != motor:
            side = SIDES[motor]
            raise Refused(
                f"the {side} motor does not turn the {side} encoder. Is the battery on?" + _SELFTEST
            )
    directions.close_loop(mover, channels)
    senses = directions.find_forward(mover)
    if senses is None:
        raise Refused(directions.NO_WALLS)
    if directions.is_mirrored(mover):
        raise Refused("its wheels and its sensors disagree on left and right." + _SELFTEST)
    keys = [side + "_sign" for side in SIDES]
    return (
        {key: profile["motors"][key] * sign for key, sign in zip(keys, senses)},
        {key: profile["encoders"][key] * sign for key, sign in zip(keys, mover.odometer.signs)},
    )
