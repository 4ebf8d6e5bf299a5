"""Measures the heading by the gyro.

The filter holds the gyro's own heading, which follows its samples, and its bias. The robot's
heading is measured against that. So the bias is learned whenever the robot stands or sees a wall.
"""

from math import degrees, radians

from micromouse.control.segment import TICK_MS
from micromouse.errors import SensorFault
from micromouse.localisation.pose_filter import HEADING
from micromouse.ports.costs import GYRO_STATES_US, GYRO_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.clock import Clock
    from micromouse.control.loop import ControlLoop
    from micromouse.control.sampler import Sample
    from micromouse.localisation.pose_filter import PoseFilter

_EVERY_MS = 60
# Standard deviations. They are assumed, and were checked in the physics.
_BIAS_ERROR = radians(0.02)  # a second, after measuring it
_SCALE_ERROR = 0.02  # without encoders; with them, a calibration measures the scale
_LEAST_ERROR = radians(0.1)
_TIMING_ERROR_S = 0.002
_TURN_ACCELERATION = 30  # radians a second squared; it spoils a guess over a short time
_UNKNOWN_ANGLE = 0.2  # radians; of the gyro's heading, after samples were lost on the move
# Variances: of the bias in a second, and of the gyro's heading in a second and in a radian.
_BIAS_DRIFT = radians(0.006) ** 2
_ANGLE_DRIFT, _TURN_DRIFT = radians(0.02) ** 2, radians(0.15) ** 2
# In a second of driving. With a gyro, the heading from the wheels is trusted less.
_WHEELS_DRIFT = radians(0.8) ** 2
# Slip is the gyro's turn less the wheels'. Its sum fades over this time; too much is a crash.
_SLIP_FADING_S = 0.3
_CRASH_ANGLE = radians(20)


class GyroHeading:
    def __init__(
        self, estimate: "PoseFilter", odometry: "Any", loop: "ControlLoop", clock: "Clock",
        is_closed_loop: bool,
    ) -> None:  # fmt: skip
        self._estimate, self._odometry, self._loop, self._clock = estimate, odometry, loop, clock
        self._gyro, self._is_closed_loop = loop.sensors.gyro, is_closed_loop
        self._heading, self._bias = estimate.add_state(0.0), estimate.add_state(0.0)
        self.scale_error = -1 if is_closed_loop else estimate.add_state(0.0, _SCALE_ERROR)

    def begin(self) -> None:
        """The robot stands, and its heading has just been set."""
        self._gyro.measure_bias()
        self._estimate.reset(self._bias, self._gyro.bias, _BIAS_ERROR)
        self._estimate.combine(self._heading, ((HEADING, 1.0),), 0.0)
        self._waited_ms, self._was_still, self._slip = 0, True, 0.0
        self._has_lost_samples = False
        self._feedback: Any = None

    def hand_to_tick(self, feedback: "Any") -> None:
        """For the rest of this run, the counts hold the gyro's turn. The robot must stand."""
        gyro = self._gyro
        try:
            gyro.device.speed_up()
        except OSError:
            raise SensorFault("the gyro has stopped answering. Check its wires")
        finally:
            gyro.symptom = "was set up for the tick"  # so the next run starts it again
        feedback.begin(self._estimate.state[self._bias])
        self._odometry.forget_turn_errors()
        self._feedback, self._corrected_counts = feedback, 0
        self._loop.correct_counts_by(feedback.correct_counts)

    def update(self, sample: "Sample") -> bool:
        """False if the robot has turned so unlike its wheels that it must have hit something."""
        self._clock.charge(GYRO_STATES_US)
        if self._feedback:
            self._log_feedback(sample.ticks * TICK_MS / 1000)
            return True
        self._waited_ms += sample.ticks * TICK_MS
        is_still = not sample.speed and self._odometry.is_settled
        has_stopped, self._was_still = is_still and not self._was_still, is_still
        if self._waited_ms < _EVERY_MS and not has_stopped:
            return True
        self._waited_ms = 0
        lead_ms = self._loop.sensors.now_ms - self._gyro.device.delay_ms - sample.time_ms
        self._follow_gyro()
        # Without encoders, the estimate is not up to date during a move or a push.
        if self._odometry.is_settled and not self._loop.fixed_duties:
            self._measure(
                lead_ms / 1000, self._is_closed_loop and not (is_still and not has_stopped)
            )
        self._clock.charge(GYRO_US)
        return abs(self._slip) < _CRASH_ANGLE or sample.segment.meets_wall

    def _log_feedback(self, seconds: float) -> None:
        feedback, gyro = self._feedback, self._gyro
        counts = feedback.corrected_counts
        self._slip *= max(1 - seconds / _SLIP_FADING_S, 0)
        self._slip += (counts - self._corrected_counts) / feedback.counts_a_radian
        self._corrected_counts, gyro.logged_slip[0] = counts, int(10 * degrees(self._slip))
        rate_deg_s = feedback.reading * gyro.device.deg_s_a_count / gyro.gain
        gyro.logged_rate[0] = int(rate_deg_s - degrees(gyro.bias))

    def _follow_gyro(self) -> None:
        estimate, gyro, heading = self._estimate, self._gyro, self._heading
        if not gyro.poll():
            self._has_lost_samples = True
            return
        turn = gyro.turn - estimate.state[self._bias] * gyro.seconds
        jacobian = [(heading, 1.0), (self._bias, -gyro.seconds)]
        if self.scale_error >= 0:
            jacobian.append((self.scale_error, turn))
        estimate.combine(heading, jacobian, gyro.turn)
        estimate.add_variance(_ANGLE_DRIFT * gyro.seconds + _TURN_DRIFT * abs(turn), heading)
        estimate.add_variance(_BIAS_DRIFT * gyro.seconds, self._bias)

    def _measure(self, lead_s: float, is_rolling: bool) -> None:
        """The gyro's heading is `lead_s` newer than the robot's."""
        estimate, gyro = self._estimate, self._gyro
        rate = gyro.rate - estimate.state[self._bias]
        if self._has_lost_samples:  # on the move, the next measurement sets it more exactly
            self._has_lost_samples = False
            estimate.combine(self._heading, ((HEADING, 1.0),), rate * lead_s)
            estimate.add_variance(_UNKNOWN_ANGLE**2 * is_rolling, self._heading)
            return
        residual = estimate.state[self._heading] - rate * lead_s - estimate.state[HEADING]
        variance = _LEAST_ERROR**2 + (rate * _TIMING_ERROR_S) ** 2
        if is_rolling:
            variance += (_TURN_ACCELERATION * lead_s * lead_s) ** 2
            estimate.add_variance(_WHEELS_DRIFT * gyro.seconds, HEADING)
        jacobian = (HEADING, 1.0), (self._heading, -1.0)
        self._slip *= max(1 - gyro.seconds / _SLIP_FADING_S, 0)
        if not estimate.observe(residual, jacobian, variance):
            if is_rolling:  # a wheel has spun, so the distance is unsure too
                self._odometry.note_outlier(False)
                self._slip += residual
            estimate.add_variance(residual * residual, HEADING)
            estimate.observe(residual, jacobian, variance)
        gyro.logged_rate[0], gyro.logged_slip[0] = int(degrees(rate)), int(10 * degrees(self._slip))
