"""What the tools call on a board, and plain mpremote may.

mpremote exec "from micromouse.bringup import commands; commands.calibrate()"
"""

import json
from math import degrees

from micromouse.app import console
from micromouse.calibration.prompts import Prompts
from micromouse.errors import Refused, RunEnded
from micromouse.storage import saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.selftest.findings import Finding
    from micromouse.sensing.gyro import Gyro
    from micromouse.settings import Profile

_READING_MS = 100
_POLL_MS = 2


def selftest(watching: bool = False, has_tool: bool = False) -> "list[Finding]":
    """It uses the calibrated profile, so a part that the calibration has corrected passes."""
    with _Command(True, watching, has_tool) as command:
        from micromouse.selftest import checks

        return checks.selftest(command.hardware, command.profile, command.course, command.prompts)


def calibrate(
    sensors_only: bool = False, watching: bool = False, has_tool: bool = False
) -> "Profile":
    """Measure the robot, and store and give what was found. Nothing is stored after a mishap."""
    with _Command(sensors_only, watching, has_tool) as command:
        hardware, profile = command.hardware, command.profile
        if hardware.motors is None:  # a virtual board without physics
            return {}
        from micromouse.calibration import steps

        values = steps.calibrate(hardware, profile, command.course, command.prompts, sensors_only)
    saved.save_calibration(profile, values, is_whole=not sensors_only)
    return values


def show_readings(seconds: float = 0) -> None:
    """Print sensors, counts, battery and buttons ten times a second; by default for ever."""
    with _Command(True, False, False) as command:
        _show(command.hardware, seconds)


class _Command:
    """Builds the robot, and switches it off again. A `with` block takes none of the stack."""

    def __init__(self, calibrated: bool, watching: bool, has_tool: bool) -> None:
        console.say("busy")
        settings = saved.load_settings(calibrated)
        from micromouse.app.hardware import build

        self.profile, self.course = settings.profile, settings.course
        self.hardware = build(self.profile, self.course)
        self._console = port = console.Console(self.hardware.clock, has_tool)
        ask = port.ask if watching else lambda question, default: default
        self.prompts = Prompts(lambda text: port.say("say", text), ask, watching)

    def __enter__(self) -> "_Command":
        return self

    def __exit__(self, kind: object, error: "BaseException | None", traceback: object) -> None:
        self.hardware.release()
        self.hardware.panel.light(0)
        self._console.leave_tool()
        if isinstance(error, RunEnded):
            raise Refused(
                f"it stopped: {error}. Put it in the middle of the start cell, and try again."
            )


def _show(hardware: "Hardware", seconds: float) -> None:
    clock, sensors, encoders = hardware.clock, hardware.sensors, hardware.encoders
    if sensors is None:
        raise Refused("this virtual board has no sensors. Start it with --physics.")
    end_ms = clock.now_ms() + seconds * 1000
    counts = [0, 0]
    if sensors.gyro and not sensors.gyro.symptom:
        sensors.gyro.measure_bias()
    while not seconds or clock.now_ms() < end_ms:
        due_ms = clock.now_ms() + _READING_MS
        while clock.now_ms() < due_ms:
            clock.sleep_ms(_POLL_MS)
            sensors.read()
        if encoders:
            encoders.read()
            counts = [counts[0] + encoders.left, counts[1] + encoders.right]
        row = list(sensors.values) + (counts if encoders else [])
        if hardware.motors.battery:
            row.append(round(1000 * hardware.motors.battery.measure()))
        if sensors.gyro:
            row.append(0 if sensors.gyro.symptom else _turn_deg_s(sensors.gyro))
        row.append(hardware.panel.buttons())
        console.say("reading", json.dumps(row))


def _turn_deg_s(gyro: "Gyro") -> int:
    gyro.poll()
    return round(degrees(gyro.rate - gyro.bias))
