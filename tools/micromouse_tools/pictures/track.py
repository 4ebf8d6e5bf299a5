"""Where the robot was and how fast it went: measured by physics, or else as it was planned."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil, degrees, isfinite, radians, sqrt
from typing import Any, NamedTuple

from micromouse.maze.course import Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP, quarter_turns
from micromouse.maze.record import Record
from micromouse.routes.curves import along, spin_piece
from micromouse.routes.moves import hands_of, legs_of
from micromouse.routes.timing import Timing
from micromouse.run import Run
from micromouse.settings import FASTEST
from micromouse_sim.errors import InputError
from micromouse_tools.pictures.scene import is_of_own_firmware

HEADING_DEG = {RIGHT: 0, UP: 90, LEFT: 180, DOWN: 270}
MOST_SAMPLES = 8000  # of a measured phase; a plan has about as many, or two for each piece
FINEST_STEP_PITCHES = 0.04
MOST_CELLS_MISSED = 3  # in a row: a robot may only touch a cell, between two samples


class Sample(NamedTuple):
    """The pose is a trace's: from the south-west post, and anticlockwise from east."""

    seconds: float
    x_mm: float
    y_mm: float
    heading_deg: float
    speed_mm_s: float


@dataclass(frozen=True)
class Track:
    samples: list[Sample]
    is_measured: bool
    sensors: dict[str, list[float]] = field(default_factory=dict)  # raw readings
    ranges: dict[str, list[float]] = field(default_factory=dict)  # in millimetres
    duties: dict[str, list[float]] = field(default_factory=dict)  # in percent

    def entry_seconds(self, cells: Record) -> list[float]:
        """When each cell was entered, as far as the robot really got."""
        course = cells.course
        entries = [0.0]
        for sample in self.samples:
            coming = range(len(entries), min(len(entries) + MOST_CELLS_MISSED + 1, len(cells)))
            here = _cell_under(sample, course)
            if here != cells[len(entries) - 1]:
                reached = next((step for step in coming if cells[step] == here), 0)
                entries += [sample.seconds] * (reached + 1 - len(entries))
        return entries


def exploration(run: Run) -> Track | None:
    if not run.telemetry:
        return None
    # Our firmware times its exploration, and leaves out the parking at the end.
    timed_s = 0 if is_of_own_firmware(run.telemetry) else run.explore["seconds"]
    return _measured(run.telemetry, "explore", run.course, timed_s)


def second_run(run: Run) -> Track | None:
    if len(run.route) < 2:
        return None
    if run.telemetry:
        return _measured(run.telemetry, "run", run.course, run.run["seconds"] if run.run else 0)
    if not run.run:
        return None
    try:
        return _planned(run, run.run["speed"], run.run["seconds"])
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise InputError("The run cannot be drawn: its 'profile' is damaged.") from error


def last_seconds(run: Run) -> Track | None:
    """Before a crash, as the robot itself believed them to be."""
    if not run.crash:
        return None
    return Track(list(map(Sample, *(run.crash[name] for name in Sample._fields))), True)


def _measured(
    telemetry: dict[str, Any], phase: str, course: Course, timed_s: float
) -> Track | None:
    """It lasts `timed_s`, if that is given, so that the replay's clock agrees with the summary."""
    indices = [index for index, name in enumerate(telemetry["phase"]) if name == phase]
    if len(indices) < 2:
        return None
    times_s = telemetry["seconds"]
    began_s = 0 if is_of_own_firmware(telemetry) else times_s[indices[0]]  # 0 is power-up
    if timed_s and phase == "run":  # its clock starts once the robot has checked its sensors
        began_s = times_s[indices[-1]] - timed_s
    if timed_s:
        indices = [i for i in indices if began_s <= times_s[i] <= began_s + timed_s] or indices[:1]
    stride = ceil(len(indices) / MOST_SAMPLES)
    kept = [indices[0], *indices[stride:-1:stride], indices[-1]]
    seconds, *others = ([telemetry[name][index] for index in kept] for name in Sample._fields)
    seconds = [second - began_s for second in seconds]
    if timed_s:
        seconds[0], seconds[-1] = 0.0, timed_s
    samples = list(map(Sample, seconds, *others))
    # The maze is drawn at its stated pitch, which the true one may differ from.
    scale = course.pitch_mm / telemetry.get("pitch_mm", course.pitch_mm)
    samples = [one._replace(x_mm=one.x_mm * scale, y_mm=one.y_mm * scale) for one in samples]
    sensors = {name: [values[i] for i in kept] for name, values in telemetry["sensors"].items()}
    ranges = {name: sensors.pop(name) for name in telemetry.get("range_sensors", ())}
    duties = {name: [one[i] for i in kept] for name, one in telemetry.get("duties", {}).items()}
    return Track(samples, True, sensors, ranges, duties)


def _planned(run: Run, speed: str, total_seconds: float) -> Track:
    """The firmware's own plan, stretched to the time that the run took."""
    profile = run.profile | {"body": run.profile["body"] | {"slip_deg_per_g": 0}}  # it has no tyres
    samples = list(_drive(run, Timing(profile, run.course, speed, run.route_kind == FASTEST)))
    if not all(isfinite(value) for sample in samples for value in sample):
        raise ValueError("the profile holds something that is no number")
    stretch = total_seconds / samples[-1].seconds
    return Track([sample._replace(seconds=sample.seconds * stretch) for sample in samples], False)


Segment = tuple[tuple[float, float, float], float, float]  # a piece, its top speed, its end speed


def _rolling(leg: Record, timing: Timing) -> Iterator[Segment]:
    for piece, top_mm_s, end_mm_s, *_ in timing.plan.segments(timing.moves(leg)):
        yield piece, top_mm_s, end_mm_s


def _with_spins(
    leg: Record, timing: Timing, half_track_mm: float, spin_mm_s: float
) -> Iterator[Segment]:
    """For a robot that stops to turn."""
    stop = 0
    for step, hand in enumerate(hands_of(leg)):
        if step and (hand or step == len(leg) - 1 or not timing.is_closed_loop):
            yield ((step - stop) * leg.course.pitch_mm, 0.0, 0.0), timing.top_mm_s, 0.0
            stop = step
        if hand:
            yield spin_piece(90 * hand, half_track_mm), spin_mm_s, 0.0


def _segments(run: Run, timing: Timing, half_track_mm: float) -> Iterator[Segment]:
    course, heading = run.course, run.course.heading
    spin_mm_s = radians(run.profile["search"]["spin_deg_s"]) * half_track_mm
    for leg in legs_of(run.route):
        if quarters := quarter_turns(heading, course.direction(leg[0], leg[1])):
            yield spin_piece(-90 * quarters, half_track_mm), spin_mm_s, 0.0
        if timing.rolls:
            yield from _rolling(leg, timing)
        else:
            yield from _with_spins(leg, timing, half_track_mm, spin_mm_s)
        heading = course.direction(leg[len(leg) - 2], leg[len(leg) - 1])


def _drive(run: Run, timing: Timing) -> Iterator[Sample]:
    course, route = run.course, run.route
    half_track_mm = run.profile["body"]["track_mm"] / 2
    segments = list(_segments(run, timing, half_track_mm))
    whole_mm = sum(piece[0] for piece, _, _ in segments)
    step_mm = max(FINEST_STEP_PITCHES * course.pitch_mm, whole_mm / MOST_SAMPLES)
    x_mm, y_mm = ((n + 0.5) * course.pitch_mm for n in divmod(route[0], course.width)[::-1])
    start = (x_mm, y_mm, radians(HEADING_DEG[course.heading]))
    seconds = wheel_mm_s = 0.0
    yield Sample(0.0, x_mm, y_mm, HEADING_DEG[course.heading], 0.0)
    for piece, top_mm_s, end_mm_s in segments:
        length_mm, first_curvature, last_curvature = piece
        steps = max(2, ceil(length_mm / step_mm))
        gain = 2 * timing.acceleration_mm_s2 * length_mm / steps  # in speed squared, each step
        for step in range(1, steps + 1):
            before_mm_s = wheel_mm_s
            braking_mm_s = sqrt(end_mm_s**2 + gain * (steps - step))
            wheel_mm_s = min(top_mm_s, sqrt(wheel_mm_s**2 + gain), braking_mm_s)
            seconds += length_mm / steps / ((before_mm_s + wheel_mm_s) / 2)
            pose = along(start, piece, length_mm * step / steps, half_track_mm)
            curvature = first_curvature + (last_curvature - first_curvature) * step / steps
            speed_mm_s = wheel_mm_s * (1 - abs(curvature))  # of the axle's middle
            yield Sample(seconds, pose[0], pose[1], degrees(pose[2]), speed_mm_s)
        start = pose


def _cell_under(sample: Sample, course: Course) -> int:
    column, row = sample.x_mm // course.pitch_mm, sample.y_mm // course.pitch_mm
    return int(row * course.width + column)
