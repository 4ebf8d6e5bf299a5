"""Asks for the start cell's width, from which all the robot's lengths are measured."""

from micromouse.calibration.prompts import CORRIDOR_QUESTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

_TOLERANCE = 0.05  # as a share; contest rules allow a maze to be that far out


def measure(context: "Context") -> "Profile":
    usual_mm = context.course.pitch_mm - context.course.wall_mm
    corridor_mm = context.prompts.measure_mm(CORRIDOR_QUESTION, usual_mm, _TOLERANCE)
    if corridor_mm:
        context.moves.set_corridor(corridor_mm)
        context.is_corridor_measured = True
    return {}
