"""What the tools call on a board, and plain mpremote may.

mpremote exec "from micromouse.bringup import commands; commands.calibrate()"
"""

import json

from micromouse.app import console
from micromouse.bringup.person import Person
from micromouse.errors import Refused, RunEnded
from micromouse.storage import saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile, Settings

    Job = Callable[[Hardware, Profile, Course, Person], Any]

_READING_MS = 100


def selftest(watching: bool = False, has_tool: bool = False) -> "Any":
    """Of the robot as it drives: a part that the calibration has put right is in order."""
    settings = _settings(calibrated=True)
    from micromouse.bringup import selftest

    return _attend(selftest.selftest, settings, watching, has_tool)


def calibrate(
    sensors_only: bool = False, watching: bool = False, has_tool: bool = False
) -> "Profile":
    """Measure the robot, and store and give what was found. Nothing is stored after a mishap."""
    settings = _settings(calibrated=sensors_only)
    values: Profile = _attend(_sensors if sensors_only else _whole, settings, watching, has_tool)
    if values:
        saved.save_calibration(settings.profile, values)
    return values


def show_readings(seconds: float = 0) -> None:
    """Print sensors, counts and buttons ten times a second; with no limit, until Ctrl-C."""
    _attend(lambda hardware, *_: _show(hardware, seconds), _settings(calibrated=True), False, False)


def _settings(calibrated: bool) -> "Settings":
    console.say("busy")
    return saved.load_settings(calibrated)


def _attend(job: "Job", settings: "Settings", watching: bool, has_tool: bool) -> "Any":
    from micromouse.app.hardware import build

    hardware = build(settings.profile, settings.course)
    port = console.Console(hardware.clock, has_tool)
    ask = port.ask if watching else lambda question, default: default
    person = Person(lambda text: port.say("say", text), ask, watching)
    try:
        return job(hardware, settings.profile, settings.course, person)
    except RunEnded as ended:
        raise Refused(
            f"it stopped: {ended}. Put it in the middle of the start cell, and try again."
        )
    finally:
        hardware.release()
        hardware.panel.light(0)
        port.leave_tool()


def _whole(hardware: "Hardware", profile: "Profile", course: "Course", person: Person) -> "Profile":
    if hardware.motors is None:  # a virtual board without physics
        return {}
    if "encoders" not in profile:
        raise Refused("a robot without encoders cannot be calibrated yet.")
    from micromouse.bringup import calibration

    return calibration.calibrate(hardware, profile, course, person)


def _sensors(hardware: "Hardware", profile: "Profile", course: "Course", _: Person) -> "Profile":
    if hardware.motors is None:
        return {}
    from micromouse.bringup.hall import calibrate_sensors

    return calibrate_sensors(hardware, profile, course)


def _show(hardware: "Hardware", seconds: float) -> None:
    clock, sensors, encoders = hardware.clock, hardware.sensors, hardware.encoders
    if sensors is None:
        raise Refused("this virtual board has no sensors. Start it with --physics.")
    end_ms = clock.now_ms() + seconds * 1000
    counts = [0, 0]
    while not seconds or clock.now_ms() < end_ms:
        due_ms = clock.now_ms() + _READING_MS
        while clock.now_ms() < due_ms:
            clock.sleep_ms(2)
            sensors.read()
        if encoders:
            encoders.read()
            counts = [counts[0] + encoders.left, counts[1] + encoders.right]
        row = list(sensors.values) + (counts if encoders else []) + [hardware.panel.buttons()]
        console.say("reading", json.dumps(row))
