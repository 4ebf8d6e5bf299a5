"""Try each part of a robot."""

from micromouse.bringup.findings import UNCHECKED
from micromouse.bringup.panel_check import check_buttons, check_leds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.bringup.findings import Finding
    from micromouse.bringup.person import Person
    from micromouse.maze.course import Course
    from micromouse.settings import Profile


def selftest(
    hardware: "Hardware", profile: "Profile", course: "Course", person: "Person"
) -> "list[Finding]":
    findings = check_leds(hardware, profile, person) + check_buttons(hardware, profile, person)
    if hardware.motors is None:
        text = "this virtual board has none; start it with --physics"
        return findings + [("wheels and sensors", UNCHECKED, text)]
    from micromouse.bringup.examination import Examination

    if person.watching:
        person.ask("Take your hands away, and press Enter. The wheels will move.", "")
    findings += Examination(hardware, profile, course, person).findings()
    if not ("encoders" not in profile):  # a timed robot has no control tick
        from micromouse.bringup.tick_time import check_tick

        findings.append(check_tick(hardware, profile))
    return findings
