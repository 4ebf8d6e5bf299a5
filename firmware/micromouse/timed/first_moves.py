"""A new robot's first moves: it knows neither which way its wheels turn nor what they need.

A kick is a short pulse of most of the supply. It moves any wheel a little, whatever its friction.
"""

from micromouse.timed.belief import Belief
from micromouse.timed.ranger import Ranger
from micromouse.timed.wheels import Wheels

from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

SIDES = ("left", "right")
_KICK_SHARE = 0.8
_KICK_MM, _SMALL_KICK_MM = 24, 13  # by the profile's figures
_LEAST_MM, _MOST_MM = 5, 50  # what a kick may really give
_REST_MS = 350
_MOST_TRIES, _MOST_KICKS = 6, 120
_RAMP_VOLTS_S = 0.5
_MOVED_MM = 4
_OVERSHOOT_VOLTS = 0.45  # by when the sensor shows it, the ramp is this far past the friction


class FirstMoves:
    def __init__(self, hardware: "Hardware", profile: "Profile", course: "Course") -> None:
        self._motors, self._encoders = hardware.motors, hardware.encoders
        self._wheels = Wheels(hardware, profile, Belief(profile))
        self._ranger = Ranger(hardware, profile, course)
        self._table = profile["motors"]
        to_wall_mm = (course.pitch_mm - course.wall_mm) / 2
        self._near_mm = 1.25 * to_wall_mm - profile["sensors"]["front"]["x_mm"]

    def find_motor_signs(self) -> None:
        """Of the two ways to pair the wheels, one drives and one spins. Driving shifts the echo."""
        verdicts = []
        for _ in range(_MOST_TRIES):
            alike, unlike = self._shift_mm(1), self._shift_mm(-1)
            shift = alike if abs(alike) > abs(unlike) else unlike
            if abs(shift) >= _LEAST_MM and abs(shift) > 2 * min(abs(alike), abs(unlike)):
                sign = 1 if shift > 0 else -1
                verdict = sign, sign if shift == alike else -sign
                if verdict in verdicts:  # a spin can pass for a drive, but seldom twice
                    self._motors.left_sign *= verdict[0]
                    self._motors.right_sign *= verdict[1]
                    return
                verdicts.append(verdict)
        raise Refused(
            "the front sensor's distance does not follow the wheels. Run 'micromouse selftest';"
            + " if that passes, calibrate again with the robot facing a wall of its cell."
        )

    def face_a_wall(self) -> None:
        """Turn left until a wall of this cell has come and gone, and then halfway back."""
        if self._ranger.measure() < self._near_mm:
            return
        ranges: list[float] = []
        for _ in range(_MOST_KICKS):
            self._kick(-1, 1, _SMALL_KICK_MM)
            ranges.append(self._ranger.measure())
            least = min(ranges)
            if least < self._near_mm and min(ranges[-2:]) > 1.15 * least:
                level = [kick for kick, each in enumerate(ranges) if each < 1.08 * least]
                # It errs to the left: the left wheel, tried first, turns it right.
                for _ in range(len(ranges) - 1 - (level[0] + level[-1] + 1) // 2):
                    self._kick(1, -1, _SMALL_KICK_MM)
                if self._ranger.measure() < self._near_mm:
                    return
                ranges = []
        raise Refused("it finds no wall around it. Put it in the start cell, and check --pitch.")

    def find_friction_volts(self, wheel: int) -> float:
        """Facing a wall, raise a wheel's voltage until it turns. That sets its encoder's sign."""
        before = self._ranger.measure(echoes=5)
        moved_mm = _MOVED_MM + 5 * self._ranger.error_share * before
        volts, evidence = [0.0, 0.0], 0.0
        self._counts()
        try:
            while evidence < 2:
                volts[wheel] += _RAMP_VOLTS_S * self._wheels.apply(volts, 4)
                if volts[wheel] > _KICK_SHARE * self._table["supply_volts"]:
                    raise Refused(
                        f"the {SIDES[wheel]} wheel does not move the robot."
                        + " Check the battery, and run 'micromouse selftest'."
                    )
                range_mm = self._ranger.poll()
                if range_mm is not None:
                    # Turning away from a wall may only lose its echo, as chance sometimes does.
                    is_lost = range_mm > 2 * self._near_mm
                    changed = is_lost or abs(range_mm - before) > moved_mm
                    evidence = evidence + (0.5 if is_lost else 1) if changed else 0
            self._wheels.apply((0, 0), _REST_MS)
        finally:
            self._motors.off()
        self._set_encoder_sign(wheel)
        return max(volts[wheel] - _OVERSHOOT_VOLTS, 0.05)

    def _counts(self) -> "tuple[int, int]":
        if not self._encoders:
            return 0, 0
        self._encoders.read()
        return self._encoders.left, self._encoders.right

    def _set_encoder_sign(self, wheel: int) -> None:
        if not self._encoders:
            return
        counts = self._counts()
        if abs(counts[wheel]) <= abs(counts[1 - wheel]):
            raise Refused(
                f"the {SIDES[wheel]} encoder does not count its wheel. Run 'micromouse selftest'."
            )
        if counts[wheel] < 0:
            name = SIDES[wheel] + "_sign"
            setattr(self._encoders, name, -getattr(self._encoders, name))

    def _shift_mm(self, right: int) -> float:
        """By how much a kick brings the echo nearer; 0 unless four kicks to and fro agree."""
        shifts = []
        before = self._ranger.measure(echoes=5)
        for sense in (1, -1, -1, 1):
            self._kick(sense, sense * right, _KICK_MM)
            after = self._ranger.measure(echoes=5)
            shifts.append((before - after) * sense)
            before = after
        # A far echo may jump to another post, once on the way out and once on the way back.
        shifts = sorted(shift for shift in shifts if abs(shift) < _MOST_MM)
        if len(shifts) < 2 or shifts[0] * shifts[-1] <= 0:
            return 0.0
        return min(shifts, key=abs) * len(shifts) / 4

    def _kick(self, left: int, right: int, length_mm: float) -> None:
        table = self._table
        volts = _KICK_SHARE * table["supply_volts"]
        speed = table["speed_mm_s_per_volt"] * max(volts - table["friction_volts"], 1)
        try:
            self._wheels.apply((left * volts, right * volts), round(1000 * length_mm / speed))
            self._wheels.apply((0, 0), _REST_MS)
        finally:
            self._motors.off()
