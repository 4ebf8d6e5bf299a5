"""The main code's half of control: it hands paths to the tick, and acts on each of its samples.

Every wait for the robot goes through `update`, which is also where a run is cut short.
"""

from math import degrees

from micromouse.control.loop import BRAKES
from micromouse.control.segment import SPIN_Q12, TICK_MS, at_rest
from micromouse.errors import Crashed, Refused, Stopped, sensor_fault
from micromouse.localisation.pose_filter import HEADING, PoseFilter, X, Y
from micromouse.localisation.ray_casting import cell_at
from micromouse.localisation.readings import Readings
from micromouse.localisation.wall_ranges import WallRanges
from micromouse.navigation.garbage import Collector
from micromouse.ports.costs import (
    BATTERY_US,
    NOTES_US,
    PREDICT_US,
    READINGS_US,
    SEGMENT_US,
    STEER_US,
    TICK_US,
)
from micromouse.robots.capabilities import slides, why_unused
from micromouse.sensing.health import SensorHealth
from micromouse.sensing.models import build_models

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.control.loop import ControlLoop
    from micromouse.control.sampler import Sample
    from micromouse.control.segment import Segment
    from micromouse.maze.course import Course
    from micromouse.maze.wallmap import WallMap
    from micromouse.ports.board_clock import BoardClock
    from micromouse.routes.curves import Pose
    from micromouse.settings import Profile

_LOST_PITCHES = 1.0  # of travel past known walls that are not there
_SETTLING_SAMPLES = 2
_TIMINGS = 3  # the shortest counts, since a garbage collection may fall in one
_MOST_SLOWNESS = 2.5  # against an RP2040 at 125 MHz; the tick then takes three quarters of the time
_FULL_PACE_STRETCH = 2.5  # the main code may take so many times its `costs`; tuned in the physics
_MOST_WAIT_MS = 100  # for a sample; one is due every 20 ms
_BATTERY_MS = 100
_BRAKING_TIME_CONSTANTS = 3.5  # by then 3% of the speed is left


class Pilot:
    def __init__(
        self,
        profile: "Profile",
        course: "Course",
        loop: "ControlLoop",
        clock: "BoardClock",
        is_button_pressed: "Callable[[], bool]",
    ) -> None:
        self.loop, self.clock = loop, clock
        self.segment = self.last = at_rest()  # that of the newest sample, and the path's last
        self.pace = 1.0  # the share of its speeds with which the processor can keep up
        self.moves = 0  # how often the path has been extended
        self.estimate = estimate = PoseFilter()
        self.readings = Readings(loop.sensors, estimate)
        self._course, self._is_button_pressed = course, is_button_pressed
        time_constant_s = profile["motors"]["time_constant_s"]
        self._braking_ms = round(1000 * _BRAKING_TIME_CONSTANTS * time_constant_s)
        self._is_at_rest = True
        self._collector = Collector(clock)
        self.odometry: Any
        self.steering: Any = None  # only with encoders does it measure and steer on the move
        self.is_closed_loop = "encoders" in profile
        if self.is_closed_loop:
            from micromouse.localisation.encoder_odometry import EncoderOdometry
            from micromouse.navigation.steering import Steering

            self.odometry = EncoderOdometry(profile, estimate, clock)
            self.steering = Steering(loop, estimate, profile["body"]["track_mm"], course.pitch_mm)
        else:
            from micromouse.localisation.motor_odometry import MotorOdometry

            self.odometry = MotorOdometry(profile, estimate, clock)
        sensors = loop.sensors
        self.models = self.readings.models = models = build_models(profile, course)
        self.used = [
            slot for slot, name in enumerate(sensors.names) if not why_unused(profile, name)
        ]
        self.health = SensorHealth(models, self.used)
        if sensors.range_poller:
            sensors.range_poller.poll_only(self.used)
        parts = estimate, self.odometry, self.readings
        self.ranges = WallRanges(*parts, models, self.used, self.health, clock)
        if self.is_closed_loop:
            from micromouse.localisation.wall_edges import WallEdges
            from micromouse.navigation.lift import LiftDetector

            self._edges = WallEdges(*parts, self.used, sensors, clock)
            can_tell = not profile["motors"]["bridge_drop_volts"]
            self.lift = LiftDetector(models, loop.left.unloaded_lag_um, can_tell)
        self.timer: Any = None  # a `RunTimer`, during a second run
        self.gyro: Any = None
        self._slides = slides(profile)
        if sensors.gyro:
            from micromouse.localisation.gyro_heading import GyroHeading

            self.gyro = GyroHeading(estimate, self.odometry, loop, clock, self.is_closed_loop)
        self._battery_due_ms = 0

    def begin(self, walls: "WallMap", pose: "Pose") -> None:
        """A hand has put it at that pose. What it has learned of its wheels stays."""
        odometry = self.odometry
        if self.loop.motors.battery:
            try:
                self.loop.motors.battery.check()
            except Refused as refusal:
                raise Stopped(str(refusal).rstrip("."))
        self.loop.sensors.restart_failed()
        if self.is_closed_loop:
            self.loop.release()
            self.pace = self._measure_pace()
        self.estimate.reset(X, pose[0], odometry.placing_mm)
        self.estimate.reset(Y, pose[1], odometry.placing_mm)
        self.estimate.reset(HEADING, pose[2], odometry.placing_angle)
        if self.gyro:
            self.gyro.begin()
        self.ranges.walls, self.ranges.missing_mm = walls, 0.0
        self.health.reset(self.loop.sensors.now_ms)
        self.segment = self.last = at_rest(pose)
        if self.is_closed_loop:
            self._edges.walls = walls
            self.lift.reset()
            self.steering.begin(self.last)
        else:
            odometry.forget_move()
        self.loop.start(self.last)
        self.update()

    def follow(self, segments: "list[Segment]") -> None:
        """Add segments to the end of the path."""
        self._collector.take_over()  # not sooner: a search needs the heap in one piece to begin
        self._join(self.last, segments)
        self.last = segments[-1]

    def divert(self, entry_segment: "Segment", segments: "list[Segment]") -> bool:
        """Put segments after `entry_segment`, in place of the last one. False if too late."""
        self._join(entry_segment, segments)
        if self.loop.speed_profile.segment is self.last:
            entry_segment.next = self.last
            return False
        self.last = segments[-1]
        return True

    def is_standing(self) -> bool:
        return self._is_at_rest and self.segment is self.last

    def stand(self) -> None:
        """Wait for the end of the path. The wheels are still under control."""
        while not (self._is_at_rest and self.segment is self.last):
            self.update()

    def rest(self) -> None:
        """Stand with the brakes on, in which state the tick may be held up."""
        while not (self._is_at_rest and self.segment is self.last):  # as `stand`, to save a frame
            self.update()
        for _ in range(_SETTLING_SAMPLES):
            self.update()
        self.loop.fixed_duties = BRAKES
        self.loop.motors.drive(*BRAKES)  # a flash write may come before the next tick

    def update(self, is_hurried: bool = False) -> None:
        """Wait for the tick's next sample, and act on it. `is_hurried` puts off a collection."""
        sample = self._await_sample()
        if self._is_button_pressed():
            raise Stopped(f"a button was pressed, {self.place()}")
        heading = self.estimate.state[HEADING]
        travel_mm = self.odometry.update(sample)
        self.readings.update(sample, travel_mm, self.estimate.state[HEADING] - heading)
        if self.gyro and not self.gyro.update(sample) and not self._slides:
            raise Crashed(
                f"it did not turn as its wheels did, {self.place()}: it hit something, its wheels"
                + " spun, or its gyro is not calibrated"
            )
        if self.loop.motors.battery and sample.time_ms >= self._battery_due_ms:
            self._battery_due_ms = sample.time_ms + _BATTERY_MS
            self.loop.follow_battery()
            self.clock.charge(BATTERY_US)
        self.health.update(self.readings.values, self.readings.times_ms)
        if self.is_closed_loop:
            self._edges.measure(sample)
            if travel_mm <= 0 or abs(sample.segment.curvature_q12) == SPIN_Q12:
                travel_mm = 0.0
            else:
                for _, slot in self.ranges.choose(travel_mm):
                    if self.ranges.measure(slot):
                        break
            if self.lift.is_lifted(sample, self.readings.values, travel_mm):
                raise Stopped(f"it was lifted, {self.place()}")
            self.steering.update(sample, self.odometry.slip_angle)
            self.clock.charge(READINGS_US + STEER_US)
        if self.timer:
            self.timer.update()
        self._note_for_log(sample)
        self.check_sensors()
        self.segment = sample.segment
        self._is_at_rest = not sample.speed and self.odometry.is_settled
        sample.is_ready = False
        self._collector.count_update(is_hurried or not self.is_closed_loop)

    def check_sensors(self, is_unsure: bool = False) -> None:
        """If it `is_unsure` of its place, one missed wall is enough to blame a sensor."""
        is_lost = self.ranges.missing_mm > _LOST_PITCHES * self._course.pitch_mm
        dead = self.health.dead_sensor(is_lost or is_unsure)
        if dead >= 0:
            symptom = f"misses known walls {self.place()}, or the robot was lifted or is lost"
            raise sensor_fault(self.loop.sensors.names[dead], symptom)
        if is_lost:
            raise Crashed(f"it was lifted or is lost: known walls are gone, {self.place()}")

    def release(self) -> None:
        """A robot that is cut short brakes first: with its pins low it would coast on for cells."""
        loop = self.loop
        try:
            loop.release()
            if loop.speed_profile.speed:
                loop.speed_profile.speed = 0
                loop.motors.on()
                loop.motors.drive(*BRAKES)
                self.clock.sleep_ms(self._braking_ms)
        finally:
            loop.motors.off()
            self._collector.hand_back()

    def place(self) -> str:
        cell = cell_at(self._course, self.estimate.state[X], self.estimate.state[Y])
        return "outside the maze" if cell < 0 else "near " + self._course.place(cell)

    def _note_for_log(self, sample: "Sample") -> None:
        """In the order of `storage.log.NOTES`."""
        notes, state, segment = self.loop.notes, self.estimate.state, sample.segment
        notes[0], notes[1] = int(state[X]), int(state[Y])
        notes[2] = int(degrees(state[HEADING])) % 360
        notes[3] = segment.degrees or segment.curvature_q12 // SPIN_Q12
        if self.steering:
            notes[4], notes[5] = int(self.steering.behind_mm), int(self.steering.aside_mm)
        self.clock.charge(NOTES_US)

    def _measure_pace(self) -> float:
        """Time a step of the filter, with the tick stopped. A slow processor slows the tick too."""
        clock, slowness = self.clock, _MOST_SLOWNESS
        for _ in range(_TIMINGS):
            stamp_us = clock.stamp_us()
            self.odometry.predict(0, 0)
            slowness = min(slowness, clock.since_us(stamp_us) / PREDICT_US)
        if slowness == _MOST_SLOWNESS:
            raise Stopped(
                "the processor is too slow to steer. Set machine.freq() to 125 MHz or more,"
                + " and stop other timers"
            )
        stretch = slowness / (1 - slowness * TICK_US / (1000 * TICK_MS))
        return _FULL_PACE_STRETCH / max(stretch, _FULL_PACE_STRETCH)

    def _await_sample(self) -> "Sample":
        loop, clock = self.loop, self.clock
        sample, sensors, range_poller = loop.sample, loop.sensors, loop.sensors.range_poller
        deadline_ms = clock.now_ms() + _MOST_WAIT_MS
        while True:
            if range_poller:
                range_poller.poll(sensors.now_ms)
            if sample.is_ready or loop.fault:
                break
            if clock.now_ms() > deadline_ms:
                raise Stopped(f"the control tick has stopped, {self.place()}")
            clock.idle()
        if isinstance(loop.fault, Crashed):
            raise Crashed(f"{loop.fault}, {self.place()}")
        loop.check()
        if range_poller:
            range_poller.check()
        return sample

    def _join(self, segment: "Segment", segments: "list[Segment]") -> None:
        self.moves += 1
        self.clock.charge(SEGMENT_US * len(segments))
        for index in range(1, len(segments)):
            segments[index - 1].next = segments[index]
        segment.next = segments[0]
        self.loop.fixed_duties = None
