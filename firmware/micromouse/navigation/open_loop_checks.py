"""The checks that a robot without encoders makes with its front sensor instead.

It measures its battery, brakes for a wall that comes too soon, and finds out if it is stuck.
"""

from math import radians

from micromouse.errors import Crashed
from micromouse.localisation.pose_filter import HEADING
from micromouse.maze.directions import NAMES, left_of
from micromouse.navigation.drive import NOSE
from micromouse.navigation.manoeuvres import QUARTER
from micromouse.sensing.model import FAR_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.navigation.aligner import Aligner
    from micromouse.navigation.manoeuvres import Manoeuvres

# Tuned in the kit's physics.
_SUPPLY_ERROR = 0.04  # from one run to the next, as a standard deviation and a share
_KNOWN_SUPPLY = 0.018  # likewise; an echo from afar leaves it less sure than this
_SUPPLY_TRIES = 2  # as it starts, and at the first near wall
_TRIAL_MM, _TRIAL_GAP_SHARE, _MOST_TRIALS, _TRIAL_LOOKS = 40, 0.6, 8, 5
_AGREEING_SHARE, _LEAST_AGREEING = 0.02, 3  # of the supply, and of the trials
_TRIAL_ERROR, _MOST_TRIAL_STD_DEVS = 0.006, 5
_MOST_AIM_ERROR = radians(10)  # beyond this it spins first, and does not drive an arc
_ARC_SHARE = 1.5  # an arc that hit the centre would turn 2 times as far, and arrive as askew
_KEEP_OFF_MM = 25  # the least gap before the nose at which the sensor ends a drive
_MOST_EQUAL_RANGES = 4  # looks in a row that give one range; a dead end gives three
_ALIKE_MM, _ALIKE_SHARE = 6, 0.05
_PROBE_MM = 30  # well above the noise of a range, and within the room behind the tail
_LEAST_RANGE_PER_MM, _MOST_RANGE_PER_MM = 0.5, 1.7  # the range's change, over the move's length
_MOST_NOISE_SHARE = 0.35  # of the probe; with more, noise could pass for a move


class OpenLoopChecks:
    def __init__(self, robot: "Manoeuvres", aligner: "Aligner") -> None:
        self._robot, self._aligner = robot, aligner
        self._alike, self._alike_mm = 0, 0.0
        self._supply_tries = 0

    def begin(self) -> None:
        """The battery may have changed, and a few percent of it are many degrees of a turn."""
        estimate, supply = self._robot.pilot.estimate, self._robot.pilot.odometry.supply
        estimate.reset(supply, estimate.state[supply], _SUPPLY_ERROR * estimate.state[supply])
        self._alike, self._supply_tries = 0, _SUPPLY_TRIES
        self.measure_supply()

    def measure_supply(self) -> None:
        """Unless the supply is known, shuttle a little and learn it from how the echo changes."""
        robot, pilot = self._robot, self._robot.pilot
        estimate, supply = pilot.estimate, pilot.odometry.supply
        volts = estimate.state[supply]
        if not self._supply_tries or estimate.std_dev(((supply, 1.0),)) < _KNOWN_SUPPLY * volts:
            return
        self._supply_tries -= 1
        length_mm = min(_TRIAL_MM, _TRIAL_GAP_SHARE * self._aligner.gap_mm(NOSE))
        residuals: list[float] = []
        before_mm = robot.read_ranges([robot.front], _TRIAL_LOOKS)[0]
        for trial in range(_MOST_TRIALS if before_mm < FAR_MM else 0):
            move_mm = -length_mm if trial & 1 else length_mm
            robot.wheels.straight(robot.pose(), move_mm, robot.speed_limits)
            pilot.stand()
            mm_per_volt = pilot.odometry.mm_per_supply_volt
            after_mm = robot.read_ranges([robot.front], _TRIAL_LOOKS)[0]
            if max(before_mm, after_mm) < FAR_MM:
                residuals.append((before_mm - after_mm - move_mm) / mm_per_volt)
            before_mm = after_mm
            # An echo from afar may jump from a wall to a post, so several trials have to agree.
            median = sorted(residuals)[len(residuals) // 2] if residuals else 0
            agreeing = [each for each in residuals if abs(each - median) < _AGREEING_SHARE * volts]
            if trial & 1 and len(agreeing) >= _LEAST_AGREEING and after_mm < FAR_MM:
                model = pilot.models[robot.front]
                noise_mm = model.noise_mm(after_mm) / (_TRIAL_LOOKS * model.readings_a_look) ** 0.5
                std_dev = _TRIAL_ERROR * volts + noise_mm / abs(mm_per_volt)
                residual = sum(agreeing) / len(agreeing)
                estimate.observe(residual, ((supply, 1.0),), std_dev**2, 1, _MOST_TRIAL_STD_DEVS)
                return

    def cross(self) -> None:
        """Drive an arc to the centre of the cell ahead."""
        robot, pilot, wheels = self._robot, self._robot.pilot, self._robot.wheels
        state = pilot.estimate.state
        pitch_mm, speed_limits = robot.course.pitch_mm, robot.speed_limits
        aim = self._aligner.aim(robot.heading)
        if abs(aim + robot.heading_quarters * QUARTER - state[HEADING]) > _MOST_AIM_ERROR:
            wheels.spin(robot.pose(), aim)
            pilot.stand()
        turn = _ARC_SHARE * (aim + robot.heading_quarters * QUARTER - state[HEADING])
        arc_mm, length_mm = turn * state[pilot.odometry.track] / 2, pitch_mm - robot.offset_mm()
        wheels.move(
            length_mm - arc_mm,
            length_mm + arc_mm,
            speed_limits["speed_mm_s"],
            speed_limits["acceleration_mm_s2"],
        )
        readings, model = pilot.readings, pilot.models[robot.front]
        time_ms, last_mm = pilot.loop.sensors.now_ms, FAR_MM
        while not pilot.is_standing():
            pilot.update()
            if readings.times_ms[robot.front] > time_ms:
                time_ms = readings.times_ms[robot.front]
                range_mm = model.range_mm(readings.values[robot.front], 1.0)
                # One stray echo does not stop it; the one before has to have been about as near.
                range_mm, last_mm = max(range_mm, last_mm - _KEEP_OFF_MM), range_mm
                wheels.cut_short(self._aligner.clearance_mm(range_mm) - _KEEP_OFF_MM)
        if robot.offset_mm() < pitch_mm / 2:
            place = robot.course.place(robot.cell)
            raise Crashed(f"something is in the way {NAMES[robot.heading]} of {place}")

    def seems_stuck(self) -> bool:
        """After a look. A stuck robot reads one range, however it thinks that it has moved."""
        range_mm = self._robot.front_mm
        if abs(range_mm - self._alike_mm) > _ALIKE_MM + _ALIKE_SHARE * range_mm:
            self._alike, self._alike_mm = 0, range_mm
        self._alike += 1
        return self._alike >= _MOST_EQUAL_RANGES

    def is_seen_to_move(self) -> bool:
        """Back a little and return, on each heading until the range ahead follows both moves."""
        robot, pilot = self._robot, self._robot.pilot
        heading, turns, model = robot.heading, robot.turns, pilot.models[robot.front]
        self._alike = 0
        for _ in range(4):
            before_mm = robot.read_ranges([robot.front])[0]
            is_quiet = model.noise_mm(before_mm) < _MOST_NOISE_SHARE * _PROBE_MM
            follows = is_quiet or before_mm < robot.course.pitch_mm
            for length_mm in (-_PROBE_MM, _PROBE_MM) if follows else ():
                robot.wheels.straight(robot.pose(), length_mm, robot.speed_limits)
                pilot.stand()
                after_mm = robot.read_ranges([robot.front])[0]
                share = (before_mm - after_mm) / length_mm
                follows = follows and _LEAST_RANGE_PER_MM < share < _MOST_RANGE_PER_MM
                before_mm = after_mm
            if robot.heading != heading or not follows:
                robot.centre()
            robot.turn(heading if follows else left_of(robot.heading))
            if follows:
                break
        robot.turns = turns  # these are no part of the run
        return follows
