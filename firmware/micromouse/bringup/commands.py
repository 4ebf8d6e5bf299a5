"""What the tools call on a board, and plain mpremote may.

mpremote exec "from micromouse.bringup import commands; commands.calibrate()"
"""

import json

from micromouse.app import console
from micromouse.calibration.prompts import Prompts
from micromouse.errors import Refused, RunEnded
from micromouse.storage import saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile, Settings

    Job = Callable[[Hardware, Profile, Course, Prompts], Any]

_READING_MS = 100


def selftest(watching: bool = False, has_tool: bool = False) -> "Any":
    """Of the robot as it drives: a part that the calibration has put right is in order."""
    settings = _settings(calibrated=True)
    from micromouse.selftest import checks

    return _attend(checks.selftest, settings, watching, has_tool)


def calibrate(
    sensors_only: bool = False, watching: bool = False, has_tool: bool = False
) -> "Profile":
    """Measure the robot, and store and give what was found. Nothing is stored after a mishap."""
    settings = _settings(calibrated=sensors_only)
    from micromouse.calibration import steps

    def job(hardware: "Hardware", profile: "Profile", course: "Course", prompts: Prompts) -> "Any":
        if hardware.motors is None:  # a virtual board without physics
            return {}
        return steps.calibrate(hardware, profile, course, prompts, sensors_only)

    values: Profile = _attend(job, settings, watching, has_tool)
    if values:
        saved.save_calibration(settings.profile, values, is_whole=not sensors_only)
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
    prompts = Prompts(lambda text: port.say("say", text), ask, watching)
    try:
        return job(hardware, settings.profile, settings.course, prompts)
    except RunEnded as ended:
        raise Refused(
            f"it stopped: {ended}. Put it in the middle of the start cell, and try again."
        )
    finally:
        hardware.release()
        hardware.panel.light(0)
        port.leave_tool()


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
