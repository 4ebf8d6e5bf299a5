"""A board and its settings in a few words."""

from micromouse import strategies
from micromouse.maze.course import Course
from micromouse.maze.directions import NAMES
from micromouse.settings import Settings
from micromouse.strategies import BUILT_IN
from micromouse_tools.link.chip import Chip
from micromouse_tools.text import count

NO_COMPILER = (
    "This laptop has no mpy-cross, so 'flash' installs the sources. "
    "The board then starts more slowly, and has less memory for a maze."
)
COMPACT = (
    "This board has little memory to spare, so it gets the compact firmware. "
    "Its log may be shorter, and an error in the firmware will name no line."
)


def chip(chip: Chip) -> str:
    words = f"MicroPython {chip.release} on {chip.platform} ({chip.architecture or 'bytecode'})"
    return words if chip.has_pio else f"{words}; the firmware is untried on this chip"


def settings(settings: Settings) -> str:
    return (
        f"robot {settings.profile['name']}, strategy {strategies.name_of(settings.strategy)}, "
        f"route {settings.route}{_unless_own(settings)}; {course(settings.course)}"
    )


def course(course: Course) -> str:
    corners = dict.fromkeys(course.goals[:1] + course.goals[-1:])
    goal = " to ".join(map(course.place, corners)) or "any way out"
    return (
        f"{course.width}x{course.height} {course.kind}, start {course.place(course.start)} "
        f"heading {NAMES[course.heading]}, goal {goal}"
    )


def files(number: int) -> str:
    return count(number, "file")


def _unless_own(settings: Settings) -> str:
    is_free = settings.strategy not in BUILT_IN and not settings.is_route_given
    return ", unless the strategy sets one" if is_free else ""
