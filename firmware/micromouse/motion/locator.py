"""Keeps the estimate true: by the wheels, by walls beside and ahead, and by where walls end."""

from math import cos, sin

from micromouse.maze.directions import LEFT, RIGHT, left_of, right_of
from micromouse.maze.wallmap import WallMap, sighting
from micromouse.motion import servo
from micromouse.motion.beam import NEAREST_MM, Beam
from micromouse.motion.estimate import Estimate
from micromouse.motion.leg import SPIN
from micromouse.motion.rays import centre_of, first_wall, is_bare, last_corner, range_to
from micromouse.motion.sample import NO_EDGE
from micromouse.motion.sensor_watch import SensorWatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.clock import Clock
    from micromouse.maze.course import Course
    from micromouse.motion.rays import Ray
    from micromouse.motion.sample import Sample
    from micromouse.routes.curves import Pose
    from micromouse.settings import Profile

# What an RP2040 takes; benchmarks/tick.py measures them.
_ROLL_US, _CAST_US, _OBSERVE_US = 2000, 1500, 1600

_ONE_ARC_MM = 25
_RANGE_ERROR = 0.05  # as a share, since one wall is brighter than another
_LEAST_RANGE_ERROR_MM = 1.0
_EDGE_ERROR = 0.02  # as a share of the range, for the beam widens
_WALL_PITCHES = 0.7  # readings over this much travel are of one wall, and share its error
_MOST_SHARE = 0.25  # of a pitch, that one reading stands for
_WORTH_OF_DARK = 0.15  # a beam that sees nothing is checked too, for a wall that has gone
_MOST_CASTS = 2
_GAP_PITCHES = 0.33  # a reading from this far beyond a wall's place means that there is none
_MOST_SURPRISE = 1.25
_LEAST_FACING = 0.55  # at more of a slant, how a wall reflects is anybody's guess
_MOST_EDGE_TICKS = 32  # over longer, the speed is not steady enough to place an edge
_DARK = 0.08  # of the usual reading; above it, the beam may be sliding along a further wall
_MOST_STRAIGHT_TURN = 0.03  # radians in a sample
_LEAST_SWEEP = 0.5  # of the travel; in a curve, a beam may dwell on a post and turn back


class Locator:
    def __init__(
        self, profile: "Profile", course: "Course", names: "tuple[str, ...]", clock: "Clock"
    ) -> None:
        self.estimate = Estimate(profile["body"]["track_mm"])
        self.missing_mm = 0.0  # travelled while known walls are not there, and no other is
        self._course = course
        self._clock = clock
        self._walls = WallMap(course)
        self._left_mm = servo.mm_per_count(profile, servo.LEFT)
        self._right_mm = servo.mm_per_count(profile, servo.RIGHT)
        self.beams = [Beam(profile["sensors"][name], course) for name in names]
        self.watch = SensorWatch(names, self.beams)
        self._front = names.index("front")
        self._readings = [0] * len(names)
        self._unused_mm = [0.0] * len(names)

    def begin(self, walls: WallMap, pose: "Pose") -> None:
        self._walls = walls
        self.missing_mm = 0.0
        self.watch.reset()
        self.estimate.place(pose)

    def update(self, sample: "Sample") -> float:
        """Gives the distance that the robot has gone forward."""
        self._readings = list(sample.readings)
        self.watch.update(self._readings)
        edges = list(sample.edges)
        for index in range(len(edges)):
            sample.edges[index] = NO_EDGE
        left, right, heading = sample.left_counts, sample.right_counts, self.estimate.heading
        if not (left or right):
            return 0.0
        travel_mm = (left * self._left_mm + right * self._right_mm) / 2
        if travel_mm > _ONE_ARC_MM:  # the main code was busy, and a curve may have ended since
            self._roll(sample.left_before_leg, sample.right_before_leg)
            self._roll(left - sample.left_before_leg, right - sample.right_before_leg)
        else:
            self._roll(left, right)
        if sample.ticks <= _MOST_EDGE_TICKS:
            self._use_edges(edges, sample.ticks, travel_mm, self.estimate.heading - heading)
        if abs(sample.leg.bend) == SPIN or travel_mm <= 0:
            return 0.0
        for index in self._best_beams(travel_mm):
            share_mm = min(self._unused_mm[index], _MOST_SHARE * self._course.pitch_mm)
            self._unused_mm[index] = 0.0
            if self._use_wall(index, share_mm):
                break
        return travel_mm

    def look_ahead(self) -> None:
        """Standing, give the wall in front its whole weight."""
        self._use_wall(self._front, _WALL_PITCHES * self._course.pitch_mm)

    def sight(self, cell: int, heading: int) -> int:
        """A sighting of those walls of a cell at which the beams point."""
        estimate, course = self.estimate, self._course
        seen = walls = 0
        for index, beam in enumerate(self.beams):
            direction = heading
            if index != self._front:
                direction = left_of(heading) if beam.angle > 0 else right_of(heading)
            ray = beam.ray(estimate.x, estimate.y, estimate.heading)
            range_mm = range_to(course, ray, centre_of(course, cell), direction)
            self._clock.charge(_CAST_US)
            if 0 < range_mm < beam.furthest_mm:
                seen |= direction
                gap_mm = range_mm + _GAP_PITCHES * course.pitch_mm
                if beam.range_mm(self._readings[index], _facing(ray, direction)) < gap_mm:
                    walls |= direction
        return sighting(seen, walls)

    def _roll(self, left_counts: int, right_counts: int) -> None:
        self.estimate.roll(left_counts * self._left_mm, right_counts * self._right_mm)
        self._clock.charge(_ROLL_US)

    def _best_beams(self, travel_mm: float) -> "list[int]":
        """There is time for one reading a sample. A near wall's is worth most, and a fresh one."""
        unused_mm, worths = self._unused_mm, []
        for index, beam in enumerate(self.beams):
            unused_mm[index] += travel_mm
            nearness = self._readings[index] / beam.usual_reading + _WORTH_OF_DARK
            worths.append((-unused_mm[index] * nearness, index))
        return [index for _, index in sorted(worths)[:_MOST_CASTS]]

    def _use_wall(self, index: int, travel_mm: float) -> bool:
        """False if the beam shows no wall that the pose can be measured from."""
        estimate, beam, pitch_mm = self.estimate, self.beams[index], self._course.pitch_mm
        ray = beam.ray(estimate.x, estimate.y, estimate.heading)
        wall = first_wall(self._walls, ray, min(pitch_mm, beam.furthest_mm))
        self._clock.charge(_CAST_US)
        if wall is None:
            return False
        expected_mm, cell, direction = wall
        facing = _facing(ray, direction)
        if facing < _LEAST_FACING or expected_mm < NEAREST_MM:
            return False
        range_mm = beam.range_mm(self._readings[index], facing)
        is_known = self._walls.is_wall(cell, direction)
        if range_mm > expected_mm + _GAP_PITCHES * pitch_mm:
            if is_known:
                self.missing_mm += travel_mm
                expected = beam.reading_at(expected_mm, facing)
                self.watch.note_miss(index, cell << 4 | direction, self._readings[index], expected)
            return False
        # A slanting beam that passes where an unknown wall would be may meet another soon after.
        if not is_known and index != self._front and range_mm > _MOST_SURPRISE * expected_mm:
            return False
        self.missing_mm = 0.0

        x, y, east, north = ray
        lever_east = x + east * expected_mm - estimate.x
        lever_north = y + north * expected_mm - estimate.y
        # A turn changes the slant too, and so the light and the range that is read from it.
        dimming = expected_mm / 2
        if direction & (LEFT | RIGHT):
            slopes = (-1 / east, 0.0, (lever_north + dimming * north) / east)
        else:
            slopes = (0.0, -1 / north, -(lever_east + dimming * east) / north)
        variance = (_RANGE_ERROR * expected_mm) ** 2 + _LEAST_RANGE_ERROR_MM**2
        weight = min(travel_mm / (_WALL_PITCHES * pitch_mm), 1)
        estimate.observe(range_mm - expected_mm, slopes, variance, weight)
        self._clock.charge(_OBSERVE_US)
        return True

    def _use_edges(self, edges: "list[int]", ticks: int, travel_mm: float, turn: float) -> None:
        for index, tick in enumerate(edges):
            beam = self.beams[index]
            if tick == NO_EDGE or beam.usual_mm > beam.furthest_mm:
                continue
            # A beam that turns may slide away along a wall, and fade where there is no post.
            dark = _DARK / 2 if index == self._front else _DARK
            is_sharp = self._readings[index] < beam.usual_reading * dark
            is_plain = index != self._front and abs(turn) < _MOST_STRAIGHT_TURN
            sweep_mm = beam.sweep_mm(travel_mm, turn)
            if (is_sharp or is_plain) and abs(sweep_mm) > _LEAST_SWEEP * abs(travel_mm):
                # The wall ended between that reading and the one before: a tick earlier, or so.
                ago = 1 - (tick - 1) / ticks
                self._use_edge(beam, 1 if sweep_mm < 0 else -1, ago * travel_mm, ago * turn)

    def _use_edge(self, beam: Beam, hand: int, since_mm: float, since_turn: float) -> None:
        """The beam was leaving a post then, so it passed through that post's last corner."""
        estimate = self.estimate
        heading = estimate.heading - since_turn
        axle_x, axle_y = estimate.x - since_mm * cos(heading), estimate.y - since_mm * sin(heading)
        x, y, east, north = ray = beam.ray(axle_x, axle_y, heading)
        corner_x, corner_y = last_corner(self._course, ray, beam.usual_mm * 0.8, hand)
        if beam is self.beams[self._front] and not is_bare(self._walls, corner_x, corner_y):
            return  # sweeping along a wall from there, it would fade slowly and late
        miss_mm = east * (corner_y - y) - north * (corner_x - x)
        lever_mm = east * (corner_x - axle_x) + north * (corner_y - axle_y)
        variance = (_EDGE_ERROR * beam.usual_mm) ** 2 + _LEAST_RANGE_ERROR_MM**2
        estimate.observe(-miss_mm, (north, -east, -lever_mm), variance, 1)
        self._clock.charge(_CAST_US + _OBSERVE_US)


def _facing(ray: "Ray", direction: int) -> float:
    return abs(ray[2] if direction & (LEFT | RIGHT) else ray[3])
