"""What the steps of a calibration, and the checks of a self-test, have to work with."""

import gc

from micromouse.calibration.sensor_reader import SensorReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.hardware import Hardware
    from micromouse.calibration.prompts import Prompts
    from micromouse.calibration.slow_moves import SlowMoves
    from micromouse.maze.course import Course
    from micromouse.settings import Profile


class Context:
    moves: "SlowMoves"  # only with encoders

    def __init__(
        self, hardware: "Hardware", profile: "Profile", course: "Course", prompts: "Prompts"
    ) -> None:
        self.hardware, self.profile, self.course, self.prompts = hardware, profile, course, prompts
        self.sensors = SensorReader(hardware, profile, course)
        self.walls_deg: list[int] = []  # the headings of the start cell's walls, once found
        self.is_corridor_measured = False
        self.stated_body = dict(profile["body"])  # as it was before any step
        if hardware.encoders:
            from micromouse.calibration import slow_moves

            self.moves = slow_moves.SlowMoves(hardware, profile, course.pitch_mm - course.wall_mm)

    def side_walls_deg(self) -> "list[int]":
        return [wall_deg for wall_deg in self.walls_deg if wall_deg != 180]

    def collect_garbage(self) -> None:
        """Only on a board. In the simulator, it is slow and frees nothing that is needed."""
        if hasattr(gc, "mem_free"):
            gc.collect()
