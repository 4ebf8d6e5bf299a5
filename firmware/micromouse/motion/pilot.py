"""The main code's half of control: it compares the estimate with the path, and steers.

Every wait for the robot goes through `update`, which is also where a run is cut short.
"""

from math import cos, pi, sin

from micromouse.errors import Crashed, Stopped, sensor_fault
from micromouse.motion.garbage import Collector
from micromouse.motion.leg import SPIN, UM_PER_MM, Leg, at_rest
from micromouse.motion.lift import LiftWatch
from micromouse.motion.locator import Locator
from micromouse.motion.rays import cell_at
from micromouse.routes.curves import along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.clock import Clock
    from micromouse.maze.course import Course
    from micromouse.maze.wallmap import WallMap
    from micromouse.motion.sample import Sample
    from micromouse.motion.wheels import Wheels
    from micromouse.routes.curves import Pose
    from micromouse.settings import Profile

# What an RP2040 takes; benchmarks/tick.py measures them.
_STEER_US, _LEG_US = 1800, 900

_AIM_PITCHES = 0.6  # it heads for the point of its path that lies this far ahead
_MOST_STEERING = 0.15  # radians
_LOST_PITCHES = 1.0
_SETTLING_SAMPLES = 2
_MOST_WAIT_MS = 100
_BRAKES = (0, 0)
_BRAKING_LAGS = 3.5  # time constants


def wrapped(angle: float) -> float:
    return (angle + pi) % (2 * pi) - pi


class Pilot:
    def __init__(
        self,
        profile: "Profile",
        course: "Course",
        wheels: "Wheels",
        clock: "Clock",
        stop_requested: "Callable[[], bool]",
    ) -> None:
        self.wheels = wheels
        self.leg = self.last = at_rest()  # the leg of the newest sample, and the chain's last
        self._leg_start = (0.0, 0.0, 0.0)
        self._course = course
        self.charge = clock.charge
        self._clock = clock
        self._stop_requested = stop_requested
        self._half_track_mm: float = profile["body"]["track_mm"] / 2
        self._braking_ms = round(1000 * _BRAKING_LAGS * profile["motors"]["time_constant_s"])
        self._is_standing = True
        self._collector = Collector(clock)
        self.use_sensors(profile)

    def use_sensors(self, profile: "Profile") -> None:
        """Build all that depends on the sensors' calibration."""
        wheels = self.wheels
        self.locator = Locator(profile, self._course, wheels.sensors.names, self._clock)
        self.estimate = self.locator.estimate
        wheels.usual_readings = [beam.usual_reading for beam in self.locator.beams]
        self.lift = LiftWatch(wheels)

    def begin(self, walls: "WallMap", pose: "Pose") -> None:
        self.locator.begin(walls, pose)
        self.leg = self.last = at_rest(pose)
        self._leg_start = pose
        self.lift = LiftWatch(self.wheels)
        self.wheels.start(self.leg)
        self.update()

    def follow(self, legs: "list[Leg]") -> None:
        """Add legs to the end of the chain."""
        self._collector.take_over()  # not sooner: a search needs the heap in one piece to begin
        self._join(self.last, legs)
        self.last = legs[-1]

    def divert(self, fork: Leg, legs: "list[Leg]") -> bool:
        """Put legs in the place of the last one, which follows `fork`. False if it is too late."""
        self._join(fork, legs)
        if self.wheels.ramp.leg is self.last:
            fork.next = self.last
            return False
        self.last = legs[-1]
        return True

    def is_standing(self) -> bool:
        return self._is_standing and self.leg is self.last

    def stand(self) -> None:
        """Wait for the end of the chain."""
        while not self.is_standing():
            self.update()

    def rest(self) -> None:
        """Stand with the brakes on, in which state the tick may be held up."""
        self.stand()
        for _ in range(_SETTLING_SAMPLES):
            self.update()
        self.wheels.held = _BRAKES
        self.wheels.motors.drive(*_BRAKES)  # a flash write may come before the next tick

    def update(self, is_hurried: bool = False) -> None:
        """Wait for the tick's next sample, and act on it. In a hurry, garbage is left lying."""
        sample = self._await_sample()
        if self._stop_requested():
            raise Stopped(f"a button was pressed, {self._place()}")
        self.lift.update(sample, self.locator.update(sample))
        if self.lift.is_lifted:
            raise Stopped(f"it was lifted, {self._place()}")
        is_lost = self.locator.missing_mm > _LOST_PITCHES * self._course.pitch_mm
        dead = self.locator.watch.dead_sensor(is_lost)
        if dead:
            raise sensor_fault(dead, f"misses known walls {self._place()}, or it was lifted")
        if is_lost:
            raise Crashed(f"it was lifted or is lost: known walls are gone, {self._place()}")
        self._steer(sample)
        self._is_standing = sample.speed == 0
        sample.is_ready = False
        self._collector.count_update(is_hurried)

    def release(self) -> None:
        """A robot that is cut short brakes first: with its pins low it would coast on for cells."""
        wheels = self.wheels
        try:
            wheels.release()
            if wheels.ramp.speed:
                wheels.ramp.speed = 0
                wheels.motors.on()
                wheels.motors.drive(*_BRAKES)
                self._clock.sleep_ms(self._braking_ms)
        finally:
            wheels.motors.off()
            self._collector.hand_back()

    def _await_sample(self) -> "Sample":
        wheels, clock = self.wheels, self._clock
        sample = wheels.sample
        deadline_ms = clock.now_ms() + _MOST_WAIT_MS
        while not (sample.is_ready or wheels.fault):
            if clock.now_ms() > deadline_ms:
                raise Stopped(f"the control tick has stopped, {self._place()}")
            clock.idle()
        if isinstance(wheels.fault, Crashed):
            raise Crashed(f"{wheels.fault}, {self._place()}")
        wheels.check()
        return sample

    def _join(self, leg: Leg, legs: "list[Leg]") -> None:
        self.charge(_LEG_US * len(legs))
        for index in range(1, len(legs)):
            legs[index - 1].next = legs[index]
        leg.next = legs[0]
        self.wheels.held = None

    def _steer(self, sample: "Sample") -> None:
        leg, estimate = sample.leg, self.estimate
        while self.leg is not leg:
            passed = self.leg
            assert passed.next
            self.leg = passed.next
            self._leg_start = self.leg.start or along(
                self._leg_start, passed.piece, passed.piece[0], self._half_track_mm
            )
        done_mm = leg.sense * sample.done / UM_PER_MM
        x, y, heading = along(self._leg_start, leg.piece, done_mm, self._half_track_mm)
        turn = wrapped(heading - estimate.heading)
        shift = self.wheels.ramp.shift
        if leg.sense > 0 and abs(leg.bend) != SPIN:
            east, north = cos(heading), sin(heading)
            behind_mm = (x - estimate.x) * east + (y - estimate.y) * north
            aside_mm = (y - estimate.y) * east - (x - estimate.x) * north
            steering = aside_mm / (_AIM_PITCHES * self._course.pitch_mm)
            turn += max(-_MOST_STEERING, min(steering, _MOST_STEERING))
            shift = sample.shift - round(behind_mm * UM_PER_MM)
        self.wheels.ramp.shift_wanted = shift
        if not leg.meets_wall or sample.done < leg.length // 3:  # then the wall turns it
            self.wheels.turn_wanted = sample.turn + round(turn * self._half_track_mm * UM_PER_MM)
        self.charge(_STEER_US)

    def _place(self) -> str:
        cell = cell_at(self._course, self.estimate.x, self.estimate.y)
        return "outside the maze" if cell < 0 else "near " + self._course.place(cell)
