"""Measures the pose by the range to a wall, and tells which walls a cell has.

Beams are cast on the map from the estimated pose, so corridors, curves and diagonals need no
rules of their own, and neither does a sensor's place or angle.
"""

from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.localisation.ray_casting import GRAZING, centre_of, first_wall, wall_view
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP, turned_left
from micromouse.maze.wallmap import seen_sides, sighting
from micromouse.ports.costs import CAST_US
from micromouse.robots.capabilities import AHEAD, BEHIND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.clock import Clock
    from micromouse.localisation.pose_filter import PoseFilter
    from micromouse.localisation.readings import Readings
    from micromouse.maze.wallmap import WallMap
    from micromouse.sensing.health import SensorHealth
    from micromouse.sensing.model import SensorModel

# Tuned in the physics, on contest mazes.
WALL_PITCHES = 0.7  # readings over this much travel are of one wall, and share its error
_MOST_SHARE_PITCHES = 0.25  # the most travel that one reading stands for
_LEAST_PRIORITY = 0.15  # a beam that shows nothing is checked too, for a wall that has gone
_MOST_CASTS = 2  # in one sample
_GAP_PITCHES = 0.33  # a reading from this far beyond a wall's place means that there is no wall
_MOST_RANGE_RATIO = 1.25  # times the expected range, for a wall that is not on the map yet
# An inside corner looks brighter. Within so many pitches of one, a range errs by up to this share.
_CORNER_PITCHES, _CORNER_ERROR = 0.33, 0.25
_OLDEST_MS = 130  # for longer, the speed is not steady enough to say where a reading was taken


class WallRanges:
    """`used` are the slots of the sensors that the robot relies on."""

    walls: "WallMap"

    def __init__(
        self,
        estimate: "PoseFilter",
        odometry: "Any",
        readings: "Readings",
        models: "list[SensorModel]",
        used: "list[int]",
        health: "SensorHealth",
        clock: "Clock",
    ) -> None:
        self.missing_mm = 0.0  # travelled while known walls are not there, and no other is
        self._estimate, self._odometry, self._readings = estimate, odometry, readings
        self._models, self._used, self._health, self._clock = models, used, health, clock
        self._unused_mm = [0.0] * len(models)  # travelled since each sensor was last used
        self._used_times_ms = [0] * len(models)

    def choose(self, travel_mm: float) -> "list[tuple[float, int]]":
        """There is time for one measurement a sample. These are the slots to try, in this order.

        A near wall's reading is worth most, and that of a sensor that has waited longest.
        """
        readings, unused_mm, choices = self._readings, self._unused_mm, []
        for slot in self._used:
            unused_mm[slot] += travel_mm
            time_ms = readings.times_ms[slot]
            if time_ms != self._used_times_ms[slot] and readings.now_ms - time_ms < _OLDEST_MS:
                nearness = self._models[slot].nearness(readings.values[slot]) + _LEAST_PRIORITY
                choices.append((-unused_mm[slot] * nearness, slot))
        return sorted(choices)[:_MOST_CASTS]

    def measure(self, slot: int, is_standing: bool = False) -> bool:
        """Correct the estimate by this sensor's reading. False if it shows no wall to go by."""
        readings, model, walls = self._readings, self._models[slot], self.walls
        pitch_mm, value = walls.course.pitch_mm, readings.values[slot]
        travel_mm = min(self._unused_mm[slot], _MOST_SHARE_PITCHES * pitch_mm)
        if is_standing:  # one reading then stands for the whole wall
            travel_mm = WALL_PITCHES * pitch_mm
        self._unused_mm[slot], self._used_times_ms[slot] = 0.0, readings.times_ms[slot]
        pose = readings.pose_at(readings.times_ms[slot])
        ray = model.ray(pose[0], pose[1], pose[2])
        reach_mm = min(pitch_mm, model.furthest_mm) if model.is_reflective else model.furthest_mm
        wall = first_wall(walls, ray, model.cone, reach_mm)
        self._clock.charge(CAST_US)
        if wall is None:
            return False
        (expected_mm, beyond_mm, incidence_cos, east, north), cell, direction = wall
        if incidence_cos < model.least_incidence_cos or expected_mm < model.nearest_mm:
            return False
        range_mm = model.range_mm(value, incidence_cos)
        is_known = walls.is_wall(cell, direction)
        if range_mm > expected_mm + _GAP_PITCHES * pitch_mm:
            if is_known:
                self.missing_mm += travel_mm
                if not model.shows_something(value) and model.should_show(
                    expected_mm, incidence_cos
                ):
                    self._health.note_miss(slot, cell << 4 | direction)
            return False
        # A slanting beam that passes where an unknown wall would be may meet another soon after.
        if not is_known and model.side != AHEAD and range_mm > _MOST_RANGE_RATIO * expected_mm:
            return False
        self.missing_mm = 0.0

        # A turn swings the spot on the wall about the axle. It also changes the beam's slant.
        lever_mm = expected_mm * (1 + model.slant_share)
        lever_east = ray[0] - pose[0] + east * lever_mm
        lever_north = ray[1] - pose[1] + north * lever_mm
        if direction & (LEFT | RIGHT):
            jacobian = ((X, -1 / east), (HEADING, lever_north / east))
            along, onward = abs(north), UP if north > 0 else DOWN
        else:
            jacobian = ((Y, -1 / north), (HEADING, -lever_east / north))
            along, onward = abs(east), RIGHT if east > 0 else LEFT
        variance = model.std_dev_mm(expected_mm, incidence_cos) ** 2
        cornered = 1 - (beyond_mm - expected_mm) * max(along, GRAZING) / (
            _CORNER_PITCHES * pitch_mm
        )
        if model.is_reflective and cornered > 0 and not walls.gaps(cell) & onward:
            variance += (_CORNER_ERROR * cornered * expected_mm) ** 2
        weight = min(travel_mm / (WALL_PITCHES * pitch_mm), 1)
        is_believed = self._estimate.observe(range_mm - expected_mm, jacobian, variance, weight)
        if not is_believed and (is_known or model.is_reflective):
            self._odometry.note_outlier(False)
        self._clock.charge(self._odometry.observe_us)
        return True

    def sight(self, cell: int, heading: int, known: int, is_standing: bool = False) -> int:
        """Add to the sighting `known` those walls of a cell that the newest readings show."""
        readings, course = self._readings, self.walls.course
        centre = centre_of(course, cell)
        for slot in self._used:
            model = self._models[slot]
            value, time_ms = readings.values[slot], readings.times_ms[slot]
            direction = turned_left(heading, model.side)
            if seen_sides(known) & direction or model.side == BEHIND:
                continue
            if readings.now_ms - time_ms > _OLDEST_MS or not (value or model.has_short_reach):
                continue  # a lost echo says nothing
            pose = readings.pose_at(time_ms)
            view = wall_view(
                course, model.ray(pose[0], pose[1], pose[2]), model.cone, centre, direction
            )
            self._clock.charge(CAST_US)
            if view and 0 < view[0] < model.furthest_mm:
                is_wall = model.is_wall(value, view[0], view[1], view[2], is_standing)
                if is_wall is not None:
                    known |= sighting(direction, direction if is_wall else 0)
        return known
