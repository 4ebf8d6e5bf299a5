"""The moves of a robot without encoders. Nothing can correct one on the way.

So each is worked out from the estimate as it begins, and driven by the motors' model alone.
"""

from math import cos, degrees, radians, sin

from micromouse.control.loop import BRAKES, OPEN_LOOP_DUTY_SHARE
from micromouse.control.sampler import SAMPLE_TICKS
from micromouse.control.segment import ONE_Q4, TICK_MS, UM_PER_MM, Segment
from micromouse.drivers.motors import FULL
from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.navigation.drive import Drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.routes.curves import Pose
    from micromouse.settings import Profile

# Tuned in the kit's physics.
_START_BOOST = 5  # times the braking: a brisk start breaks both wheels loose at the same moment
_TOP_SHARE = 0.9  # of the speed that the weaker motor can reach
_LEAST_VOLTS = 0.5  # beyond friction, however flat the battery is thought to be
_LEAST_MOVE_MM = 1
_PUSH_MM_S = 90  # slow enough for cardboard
_START_PUSH, _START_PUSH_MS = 2.5, 50  # times that drive, to break the wheels loose
_BRISK_SHARE = 0.5  # of the gap to the wall is crossed with that drive too
_TURNING_PUSH = 1.5  # times the pushing drive, to turn flush
_TURNING_MS, _TURNING_MS_A_DEGREE, _MOST_TURNING_MS = 300, 120, 1200
_REACH_SHARE, _REACH_STD_DEVS, _REACH_MM = 1.25, 2, 10  # it surely meets a wall within this
_REST_MS = 40
_FLUSH_MM, _FLUSH_ANGLE = 0.5, radians(0.5)  # standard deviations; assumed
_SIDEWAYS_LEVER_MM = 28  # turning flush shifts the axle sideways by about this times the angle


class OpenLoopDrive(Drive):
    centre_tolerance_mm = 10.0

    def spin(self, start: "Pose", angle: float, speed_share: float = 1.0) -> None:
        state = self.pilot.estimate.state
        arc_mm = (start[2] + angle - state[HEADING]) * state[self.pilot.odometry.track] / 2
        self.move(-arc_mm, arc_mm, self.spin_mm_s, self.spin_mm_s2)

    def straight(self, start: "Pose", length_mm: float, speed_limits: "Profile") -> None:
        self.move(
            length_mm, length_mm, speed_limits["speed_mm_s"], speed_limits["acceleration_mm_s2"]
        )

    def move(self, left_mm: float, right_mm: float, top_mm_s: float, braking_mm_s2: float) -> None:
        """Start the wheels on an arc."""
        pilot, odometry, state = self.pilot, self.pilot.odometry, self.pilot.estimate.state
        length_mm = max(abs(left_mm), abs(right_mm))
        if length_mm <= _LEAST_MOVE_MM:
            return
        supply_volts = state[odometry.supply]
        for wheel, controller, travel_mm in (
            (0, pilot.loop.left, left_mm), (1, pilot.loop.right, right_mm),
        ):  # fmt: skip
            gain = odometry.mm_s_per_volt(wheel, travel_mm)
            friction_volts = state[odometry.friction[wheel]]
            controller.set_motor(gain, friction_volts, supply_volts)
            spare_volts = max(OPEN_LOOP_DUTY_SHARE * supply_volts - friction_volts, _LEAST_VOLTS)
            top_mm_s = min(top_mm_s, _TOP_SHARE * gain * spare_volts)
        sense = -1 if left_mm + right_mm < 0 else 1
        curvature = sense * (right_mm - left_mm) / (2 * length_mm)
        segment = Segment((sense * length_mm, curvature, curvature), top_mm_s, 0, braking_mm_s2)
        segment.acceleration *= _START_BOOST
        pilot.follow([segment])

    def cut_short(self, room_mm: float) -> None:
        """End the present move within that distance, or as soon after it as it can brake."""
        profile = self.pilot.loop.speed_profile
        segment, speed = profile.segment, profile.speed
        braking_um = ONE_Q4 * speed * speed // (2 * segment.deceleration_q4)
        end_um = profile.done_um + max(round(room_mm * UM_PER_MM), braking_um)
        segment.length_um = min(segment.length_um, max(end_um, 1))

    def push(self, start: "Pose", gap_mm: float, end: int, speed_limits: "Profile") -> None:
        pilot, estimate = self.pilot, self.pilot.estimate
        x, y, heading = start
        axis = X if abs(cos(heading)) > abs(sin(heading)) else Y
        heading_std_dev = estimate.std_dev(((HEADING, 1.0),))
        std_dev_mm = estimate.std_dev(((axis, 1.0),))
        reach_mm = _REACH_SHARE * gap_mm + _REACH_MM + _REACH_STD_DEVS * std_dev_mm
        askew_deg = degrees(heading_std_dev + abs(estimate.state[HEADING] - heading))
        turning_ms = min(_TURNING_MS + _TURNING_MS_A_DEGREE * askew_deg, _MOST_TURNING_MS)
        brisk_mm = max(_BRISK_SHARE * gap_mm - std_dev_mm, 0)
        brisk_ms = _START_PUSH_MS + 1000 * brisk_mm / (_START_PUSH * _PUSH_MM_S)
        self.press(end * _START_PUSH, end * _START_PUSH, brisk_ms)
        self.press(end, end, 1000 * (reach_mm - brisk_mm) / _PUSH_MM_S)
        self.press(end * _TURNING_PUSH, end * _TURNING_PUSH, turning_ms)
        self.press(0, 0, _REST_MS)

        pilot.odometry.predict(end * gap_mm, end * gap_mm, gap_mm / _PUSH_MM_S)
        estimate.add_variance((_SIDEWAYS_LEVER_MM * heading_std_dev) ** 2, X + Y - axis)
        estimate.reset(HEADING, heading, _FLUSH_ANGLE)
        flush = (x + end * gap_mm * cos(heading), y + end * gap_mm * sin(heading))
        estimate.reset(axis, flush[axis], _FLUSH_MM)

    def press(self, left: float, right: float, duration_ms: float) -> None:
        """Drive as if for so many times the pushing speed, whatever is in the way."""
        pilot, odometry, state = self.pilot, self.pilot.odometry, self.pilot.estimate.state
        duties = list(BRAKES)
        for wheel, share in enumerate((left, right)):
            if share:
                volts = abs(share) * _PUSH_MM_S / odometry.mm_s_per_volt(wheel, share)
                duty = FULL * (volts + state[odometry.friction[wheel]]) / state[odometry.supply]
                duties[wheel] = round(duty if share > 0 else -duty)
        pilot.loop.fixed_duties = duties[0], duties[1]
        # A sample comes every 20 ms, so the last one is waited for only if most of it is wanted.
        end_ms = pilot.clock.now_ms() + duration_ms - SAMPLE_TICKS * TICK_MS / 2
        while pilot.clock.now_ms() < end_ms:
            pilot.update()
