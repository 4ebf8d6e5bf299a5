"""Measures the pose of a robot that stands lined up in a cell, by the sensors that face a wall.

It has time to average. The wall is whichever one the range fits best, on the map or not.
"""

from math import cos, pi, sin

from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.localisation.ray_casting import centre_of, wall_view
from micromouse.maze.directions import DOWN, UP
from micromouse.robots.capabilities import AHEAD, LEFT_SIDE, RIGHT_SIDE
from micromouse.sensing.model import FAR_MM
from micromouse.sensing.range_model import OFFSET_MM, SCALE_ERROR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.clock import Clock
    from micromouse.localisation.pose_filter import PoseFilter
    from micromouse.maze.course import Course
    from micromouse.sensing.model import SensorModel

_MOST_CELLS = 1  # from further off, the first echo is as likely from a post at the cone's edge
# Tuned in the kit's physics.
_MOST_ASIDE_PITCHES = 0.3  # no corridor lets a robot stand so far from where it thinks
_LEAST_ASIDE_MM = 20  # one with encoders may well stand this far from it
_RESET_STD_DEVS = 2  # how unsure it is of a place that it takes from one look alone
_AGREEING_MM, _AGREEING_SHARE = 6, 0.05  # from the median; a reading beyond is of something else


def average_mm(ranges: "list[float]", wanted: int) -> "float | None":
    """The mean of those near the median, or FAR_MM if most are lost. None while too few."""
    found = sorted([range_mm for range_mm in ranges if range_mm < FAR_MM])
    if len(found) < wanted:
        return FAR_MM if len(ranges) - len(found) > wanted else None
    median_mm = found[len(found) // 2]
    limit_mm = _AGREEING_MM + _AGREEING_SHARE * median_mm
    agreeing = [range_mm for range_mm in found if abs(range_mm - median_mm) < limit_mm]
    return sum(agreeing) / len(agreeing)


class SquareRanges:
    """With `learns_bias`, the filter also estimates the front sensor's offset and scale."""

    def __init__(
        self,
        estimate: "PoseFilter",
        odometry: "Any",
        course: "Course",
        front: "SensorModel",
        learns_bias: bool,
        clock: "Clock",
    ) -> None:
        self._estimate, self._odometry = estimate, odometry
        self._course, self._clock = course, clock
        self._biased = front if learns_bias else None
        if learns_bias:
            self._offset = estimate.add_state(0.0, front.offset_std_dev_mm)
            self._scale_error = estimate.add_state(0.0, SCALE_ERROR)

    def suits(self, model: "SensorModel") -> bool:
        """Can it tell its wall from a post, from the middle of a cell?"""
        return model.is_square and self._most_aside_mm(model) >= _LEAST_ASIDE_MM

    def extra_offset_error_mm(self) -> float:
        """By how much the front sensor's offset is less sure than a calibrated one's."""
        std_dev_mm = self._estimate.std_dev(((self._offset, 1.0),)) if self._biased else 0.0
        return max(std_dev_mm - OFFSET_MM, 0.0)

    def corrected_mm(self, model: "SensorModel", range_mm: float) -> float:
        if model is not self._biased:
            return range_mm
        state = self._estimate.state
        return range_mm - state[self._offset] - state[self._scale_error] * range_mm

    def measure(
        self, model: "SensorModel", range_mm: float, looks: int, cell: int, heading_quarters: int
    ) -> bool:
        """Correct the estimate by the mean of some looks. Is the wall one of this cell's?

        `heading_quarters` is the robot's, in quarter turns anticlockwise from east.
        """
        estimate, course = self._estimate, self._course
        state = estimate.state
        towards = heading_quarters + round(model.angle / (pi / 2))
        axis, sense = Y if towards & 1 else X, -1 if towards & 2 else 1
        angle = state[HEADING] - towards * pi / 2
        ahead_mm = model.x_mm * cos(angle) - model.y_mm * sin(angle)
        aside_mm = model.x_mm * sin(angle) + model.y_mm * cos(angle)
        past_centre_mm = (state[axis] - centre_of(course, cell)[axis]) * sense
        expected_mm = (course.pitch_mm - course.wall_mm) / 2 - past_centre_mm - ahead_mm
        residual = self.corrected_mm(model, range_mm) - expected_mm
        cells = max(round(residual / course.pitch_mm), 0)
        residual -= cells * course.pitch_mm
        # Through a gap, a side sensor may meet a post or the end of a wall, anywhere in a cell.
        is_between = model.side != AHEAD and residual > self._most_aside_mm(model)
        if cells > _MOST_CELLS or is_between:
            return False
        jacobian = [(axis, float(-sense)), (HEADING, aside_mm)]
        std_dev_mm = model.noise_mm(range_mm) / (looks * model.readings_a_look) ** 0.5
        if model is self._biased:
            jacobian += [(self._offset, 1.0), (self._scale_error, range_mm)]
        else:
            std_dev_mm += model.offset_std_dev_mm + SCALE_ERROR * range_mm
        self._clock.charge(self._odometry.observe_us)
        if not estimate.observe(residual, jacobian, std_dev_mm**2) and not cells:
            estimate.reset(axis, state[axis] - sense * residual, _RESET_STD_DEVS * std_dev_mm)
            self._odometry.note_outlier(True)
        return not cells

    def _most_aside_mm(self, model: "SensorModel") -> float:
        """By how much its range may be too long, and still be of its wall."""
        course = self._course
        most_mm = _MOST_ASIDE_PITCHES * course.pitch_mm
        if self._biased or model.side not in (LEFT_SIDE, RIGHT_SIDE):
            return most_mm  # without encoders, the robot may well stand that far out
        ray = model.ray(0, 0, 0)
        view = wall_view(course, ray, model.cone, (0, 0), UP if model.side == LEFT_SIDE else DOWN)
        return min(most_mm, (view[1] - view[0]) / 2) if view else 0
