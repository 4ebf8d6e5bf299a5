"""The self-test: the panel, the wheels and sensors, and the control tick, in that order."""

from micromouse.selftest.findings import UNCHECKED
from micromouse.selftest.panel import check_buttons, check_leds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.hardware import Hardware
    from micromouse.calibration.prompts import Prompts
    from micromouse.maze.course import Course
    from micromouse.selftest.findings import Finding
    from micromouse.settings import Profile


def selftest(
    hardware: "Hardware", profile: "Profile", course: "Course", prompts: "Prompts"
) -> "list[Finding]":
    findings = check_leds(hardware, profile, prompts) + check_buttons(hardware, profile, prompts)
    if hardware.motors is None:
        text = "this virtual board has none; start it with --physics"
        return findings + [("wheels and sensors", UNCHECKED, text)]
    from micromouse.calibration.context import Context
    from micromouse.selftest.tick_time import check_tick
    from micromouse.selftest.wheels_and_sensors import WheelsAndSensors

    if prompts.watching:
        prompts.ask("Take your hands away, and press Enter. The wheels will move.", "")
    findings += WheelsAndSensors(Context(hardware, profile, course, prompts)).check()
    return findings + [check_tick(hardware, profile)]
