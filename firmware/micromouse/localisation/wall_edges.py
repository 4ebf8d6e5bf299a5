"""Measures the pose by where walls end: a beam that leaves a post passes that post's corner."""

from micromouse.control.segment import TICK_MS
from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.localisation.ray_casting import is_bare, last_corner
from micromouse.ports.costs import CAST_US, OBSERVE_US
from micromouse.robots.capabilities import AHEAD, LEFT_SIDE, RIGHT_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.clock import Clock
    from micromouse.control.sampler import Sample
    from micromouse.localisation.encoder_odometry import EncoderOdometry
    from micromouse.localisation.pose_filter import PoseFilter
    from micromouse.localisation.readings import Readings
    from micromouse.maze.wallmap import WallMap
    from micromouse.sensing.sensor_array import SensorArray

# All of these were tuned in the physics.
_WALL_BEGINS, _WALL_ENDS = 0.7, 0.5  # as shares of the light from the wall
_FADING = 0.8  # how fast that light is forgotten, for each radian or nominal range that it moves
# Shares of a reflective sensor's nominal reading.
_LEAST_WALL = 0.8
_DARK, _DARK_AHEAD = 0.08, 0.04  # above it, the beam may be sliding along a further wall
# For a range sensor: how near the nominal range a wall is, and how much the range jumps at its end.
_NEAR_USUAL_MM, _LEAST_JUMP_MM = 30, 25
_BEAM_ERROR, _LEAST_ERROR_MM = 0.02, 1.0  # the first is a share of the range, for a beam widens
_LAG_MM, _LAG_STD_DEV_MM = 2.0, 3.0  # for a beam at 45 degrees to the walls
_SQUARE_LAG_SHARE = 0.35  # of that, for a beam that is square to them
_MOST_MISS_MM = 40  # an edge that is further from any post is of a corner, and is no sign of slip
_CONE_ERROR = 0.25  # as a share of a cone's width on one side: its edge is not sharp
_UNIFORM_VARIANCE = 1 / 12  # of a value that is equally likely anywhere from 0 to 1
_POST_SHARE = 0.8  # of the nominal range: the post nearest to that point is the one
_LONGEST_MS = 80  # over longer, the speed is not steady enough to place an edge
_MOST_STRAIGHT_TURN = 0.0015  # radians in a millisecond
_LEAST_SWEEP = 0.5  # of the travel; in a curve, a beam may dwell on a post and turn back


class WallEdges:
    walls: "WallMap"

    def __init__(
        self,
        estimate: "PoseFilter",
        odometry: "EncoderOdometry",
        readings: "Readings",
        used: "list[int]",
        sensors: "SensorArray",
        clock: "Clock",
    ) -> None:
        self._estimate, self._odometry, self._readings = estimate, odometry, readings
        self._clock, models = clock, readings.models
        self._detector, self._period_ms = sensors.edges, sensors.period_ticks * TICK_MS
        able = [slot for slot in used if models[slot].finds_edges]
        # Without side sensors, a reflective one ahead sweeps over posts when the robot spins.
        self._slots = [slot for slot in able if models[slot].side in (LEFT_SIDE, RIGHT_SIDE)] or [
            slot for slot in able if models[slot].side == AHEAD and models[slot].is_reflective
        ]
        # A wide beam gets most of its light from its near side, so it finds each edge late.
        self._lag = -1
        if any(models[slot].is_reflective and models[slot].side != AHEAD for slot in self._slots):
            self._lag = estimate.add_state(_LAG_MM, _LAG_STD_DEV_MM)
        self._recent = [0.0] * len(models)  # the light from the wall that each has just seen
        self._last_values = [0] * len(models)
        self._last_times_ms = [0] * len(models)

    def measure(self, sample: "Sample") -> None:
        """Correct the estimate by each edge that a sensor has passed since the last sample."""
        readings = self._readings
        for slot in self._slots:
            model, value = readings.models[slot], readings.values[slot]
            if model.is_reflective and model.nominal_mm < model.furthest_mm:
                self._set_thresholds(slot, sample)
            before, before_ms = self._last_values[slot], self._last_times_ms[slot]
            time_ms = (
                self._detector.edge_ms(slot) if model.is_reflective else readings.times_ms[slot]
            )
            if time_ms == before_ms or (model.is_reflective and time_ms > readings.times_ms[slot]):
                continue
            self._last_values[slot], self._last_times_ms[slot] = value, time_ms
            is_straight = abs(readings.turn_per_ms) < _MOST_STRAIGHT_TURN
            if model.is_reflective:
                # A beam that turns may slide away along a wall, and fade where there is no post.
                if model.side == AHEAD:
                    is_edge = model.nearness(value) < _DARK_AHEAD
                else:
                    is_edge = is_straight or model.nearness(value) < _DARK
                before_ms = time_ms - self._period_ms
            else:
                has_jumped = not value or value > before + _LEAST_JUMP_MM
                was_wall = before and abs(before - model.nominal_mm) < _NEAR_USUAL_MM
                is_edge = is_straight and was_wall and has_jumped
            is_recent = readings.now_ms - time_ms < _LONGEST_MS
            is_steady = max(sample.ticks * TICK_MS, time_ms - before_ms) < _LONGEST_MS
            if is_edge and is_recent and is_steady:
                self._observe(model, before_ms, time_ms)

    def _set_thresholds(self, slot: int, sample: "Sample") -> None:
        """A beam is half past a wall's end when half its light is gone, however near the wall."""
        readings = self._readings
        model = readings.models[slot]
        moved = abs(readings.mm_per_ms) / model.nominal_mm + abs(readings.turn_per_ms)
        recent = self._recent[slot] / (1 + _FADING * moved * sample.ticks * TICK_MS)
        light = self._recent[slot] = max(recent, readings.values[slot])
        light = max(light, _LEAST_WALL * model.nominal_reading)
        leaked = sample.values[slot] - readings.values[slot]  # the tick compares whole readings
        self._detector.set_thresholds(
            slot, round(leaked + _WALL_BEGINS * light), round(leaked + _WALL_ENDS * light)
        )

    def _observe(self, model: "Any", before_ms: int, after_ms: int) -> None:
        """The beam's trailing side passed the corner at some moment between those two."""
        readings = self._readings
        sweep_mm_per_ms = model.sweep_mm(readings.mm_per_ms, readings.turn_per_ms)
        if abs(sweep_mm_per_ms) <= _LEAST_SWEEP * abs(readings.mm_per_ms):
            return
        hand = 1 if sweep_mm_per_ms < 0 else -1
        axle_x, axle_y, heading = readings.pose_at((before_ms + after_ms) / 2)
        x, y, east, north = ray = model.ray(axle_x, axle_y, heading, hand * model.half_cone)
        corner_x, corner_y = last_corner(
            self.walls.course, ray, model.nominal_mm * _POST_SHARE, hand
        )
        if model.side == AHEAD and not is_bare(self.walls, corner_x, corner_y):
            return  # sweeping along a wall from there, it would fade slowly and late
        miss_mm = east * (corner_y - y) - north * (corner_x - x)
        lever_mm = east * (corner_x - axle_x) + north * (corner_y - axle_y)
        beam_mm = (_BEAM_ERROR + _CONE_ERROR * model.half_cone) * model.nominal_mm
        between_mm = sweep_mm_per_ms * (after_ms - before_ms)  # any place in it is as likely
        variance = beam_mm**2 + between_mm**2 * _UNIFORM_VARIANCE + _LEAST_ERROR_MM**2
        jacobian = [(X, north), (Y, -east), (HEADING, -lever_mm)]
        if self._lag >= 0 and model.is_reflective:
            share = hand * (_SQUARE_LAG_SHARE + (1 - _SQUARE_LAG_SHARE) * abs(2 * east * north))
            miss_mm -= share * self._estimate.state[self._lag]
            jacobian.append((self._lag, -share))
        is_believed = self._estimate.observe(-miss_mm, jacobian, variance)
        if model.is_reflective and not is_believed and abs(miss_mm) < _MOST_MISS_MM:
            self._odometry.note_outlier(False)
        self._clock.charge(CAST_US + OBSERVE_US)
