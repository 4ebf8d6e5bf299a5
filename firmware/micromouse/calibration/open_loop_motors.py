"""The motors' figures and the track, for a robot without encoders.

It drives about with its usual chassis, but unsure of every figure. The Kalman filter learns them
from where the walls turn out to be, as it goes on doing in every run.
"""

from math import radians

from micromouse.calibration.pulses import SIDES
from micromouse.errors import Bump, Crashed, Refused
from micromouse.localisation.pose_filter import HEADING, X, Y
from micromouse.maze.course import CELLS, Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP, left_of, opposite, right_of
from micromouse.maze.wallmap import WallMap
from micromouse.navigation.drive import NOSE
from micromouse.navigation.manoeuvres import QUARTER
from micromouse.navigation.pilot import Pilot
from micromouse.navigation.wheeled_chassis import WheeledChassis
from micromouse.robots.capabilities import front_sensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.calibration.prompts import Prompts
    from micromouse.settings import Profile

# Standard deviations at the start: of a new kit's parts, and of where the first pulses leave it.
_GAIN_ERROR, _FRICTION_ERROR_VOLTS = 0.06, 0.1
_PLACE_ERROR_MM, _HEADING_ERROR = 15, radians(10)
_USER_ANGLE_ERROR, _MOST_USER_STD_DEVS = radians(2), 10  # of an angle read off a protractor
# The others are tuned in the kit's physics.
_LOOKS = 7
_PIVOT_ROUNDS = 10  # fast and slow by turns
_UNSQUARED_ROUNDS = 4  # a robot that cannot square up loses its heading with more
_PIVOT_ANGLE = radians(17)  # to either side; further, and the wall no longer echoes
_FIRST_PIVOT_SHARE = 0.6  # of that, at each speed: at first it may go much too far
_SLOW_MM_S = 60
_TURN_TRIALS, _ALONG_WALL_MM = 8, 24
_TRIPS = 6  # one cell out and back
_MOST_VEER = radians(3.5)  # the standard deviation of its turn in crossing a cell
_SLOWER, _SLOWEST_MM_S = 0.9, 160
_MOST_SUPPLY_FACTOR, _MOST_TRACK_FACTOR, _MOST_GAIN_FACTOR = 1.12, 1.3, 2  # of the first values
_LEAST_WHOLE_TURN_DEG, _MOST_WHOLE_TURN_DEG = 270, 450
_TRIES = 3
_LOST = (
    "it lost its way, and nothing is stored. Put it back in the start cell and calibrate again;"
    + " if that fails too, check the body's measures and --pitch."
)


def measure(context: "Context") -> "Profile":
    prompts = context.prompts
    trials = _Trials(context)
    chassis = trials.chassis
    try:
        trials.begin()
        prompts.say("Pivoting on each wheel, and looking round")
        trials.pivot()
        prompts.say("Trying its turns")
        trials.try_turns()
        way_out = trials.way_out()
        if not way_out or not chassis.aligner.flat_ends:
            trials.ask_angles(prompts)
        else:
            prompts.say(f"Driving one cell out and back, {_TRIPS} times")
            trials.make_trips(way_out)
        chassis.stop()  # it raises if the robot has jammed, which spoils the measurements
    except (Bump, Crashed):
        raise Refused(_LOST)
    finally:
        chassis.release()
    return _measured(context.profile, chassis)


class _Trials:
    """They have a course of their own: the robot is in the middle, facing a wall that is `UP`."""

    def __init__(self, context: "Context") -> None:
        hardware, profile, real = context.hardware, context.profile, context.course
        course = Course(CELLS, 3, 3, (1, 1), UP, (), real.pitch_mm, real.wall_mm)
        pilot = Pilot(profile, course, hardware.loop, hardware.clock, hardware.panel.is_pressed)
        self.chassis = WheeledChassis(profile, course, pilot)
        self._pilot, self._estimate, self._walls = pilot, pilot.estimate, WallMap(course)
        self._first_state = list(pilot.estimate.state)

    def begin(self) -> None:
        self.chassis.place(self._walls)
        self._pilot.odometry.add_motor_errors(_GAIN_ERROR, _FRICTION_ERROR_VOLTS)
        self._estimate.add_variance(_PLACE_ERROR_MM**2, X)
        self._estimate.add_variance(_PLACE_ERROR_MM**2, Y)
        self._estimate.add_variance(_HEADING_ERROR**2, HEADING)
        self._face(UP)

    def pivot(self) -> None:
        """Only a move by one wheel shows its travel. Two speeds tell its gain from its friction."""
        chassis, state = self.chassis, self._estimate.state
        for number in range(_PIVOT_ROUNDS if chassis.aligner.flat_ends else _UNSQUARED_ROUNDS):
            speed_mm_s = _SLOW_MM_S if number & 1 else chassis.speed_limits["speed_mm_s"]
            angle = _PIVOT_ANGLE * (_FIRST_PIVOT_SHARE if number < 2 else 1)
            self._square()
            self._spin(angle)
            self._measure_wall()
            for wheel, skew in ((0, -angle), (0, angle), (1, -angle), (1, angle)):
                turn = chassis.heading_quarters * QUARTER + skew - state[HEADING]
                arc_mm = turn * state[self._pilot.odometry.track]
                left_mm, right_mm = (0, arc_mm) if wheel else (-arc_mm, 0)
                chassis.wheels.move(
                    left_mm, right_mm, speed_mm_s, chassis.speed_limits["acceleration_mm_s2"]
                )
                self._pilot.stand()
                self._measure_wall()
            self._spin(0)
            if number % 4 == 1:  # a turn round also brings it back to the middle, sideways
                for _ in range(4):
                    if self._face(left_of(chassis.heading)):
                        self._square()

    def try_turns(self) -> None:
        """Turn along the wall, drive a little, and turn back: has the wall stayed as far?"""
        chassis = self.chassis
        for trial in range(_TURN_TRIALS):
            self._face(left_of(UP) if trial & 1 else right_of(UP))
            offset_mm = chassis.offset_mm()
            to_mm = _ALONG_WALL_MM if offset_mm < 0 else -_ALONG_WALL_MM
            chassis.wheels.straight(
                chassis.pose(offset_mm), to_mm - offset_mm, chassis.speed_limits
            )
            self._pilot.stand()
            self._measure_wall()
            chassis.turn(UP)
            self._measure_wall()
            self._square()

    def way_out(self) -> int:
        """The way that the robot faced at first, if that is open; 0 if none is."""
        for direction in (RIGHT, DOWN, LEFT):
            if self._walls.is_open(self.chassis.cell, direction):
                return direction
        return 0

    def make_trips(self, way_out: int) -> None:
        """Each crossing begins with a turn from one side or the other, and ends with a look."""
        chassis, odometry = self.chassis, self._pilot.odometry
        speed_limits, pitch_mm = chassis.speed_limits, chassis.course.pitch_mm
        for crossing in range(2 * _TRIPS):
            direction = opposite(way_out) if crossing & 1 else way_out
            # Pivots have matched the wheels only at low speed, so it speeds up as it learns.
            speed_mm_s = speed_limits["speed_mm_s"]
            while speed_mm_s > _SLOWEST_MM_S:
                if (
                    self._estimate.std_dev(odometry.turn_jacobian(pitch_mm, speed_mm_s))
                    < _MOST_VEER
                ):
                    break
                speed_mm_s *= _SLOWER
            chassis.speed_limits = dict(speed_limits, speed_mm_s=speed_mm_s)
            chassis.step(direction)
            sides = (left_of(direction), right_of(direction))
            for side in sides if crossing & 2 else reversed(sides):
                if not self._walls.is_open(chassis.cell, side) and self._face(side):
                    self._square()
                    break
        self._face(way_out)

    def ask_angles(self, prompts: "Prompts") -> None:
        """Where the walls cannot tell how far it turns, the user has to."""
        chassis, estimate = self.chassis, self._estimate
        for sense, side in zip((1, -1), SIDES):
            self._pilot.rest()
            prompts.ask("Mark on the floor which way the robot points, and press Enter.", "")
            estimate.reset(HEADING, estimate.state[HEADING], 0)
            for _ in range(4):
                chassis.turn(left_of(chassis.heading) if sense > 0 else right_of(chassis.heading))
            self._pilot.rest()
            angle_deg = _ask_angle(prompts, side)
            if angle_deg:
                residual, variance = sense * radians(angle_deg - 360), _USER_ANGLE_ERROR**2
                estimate.observe(residual, ((HEADING, 1.0),), variance, 1, _MOST_USER_STD_DEVS)
                self._spin(0)
            estimate.add_variance(_HEADING_ERROR**2, HEADING)

    def _spin(self, skew: float) -> None:
        """To that angle left of its heading."""
        self.chassis.wheels.spin(self.chassis.pose(), skew)
        self._pilot.stand()

    def _measure_wall(self) -> None:
        """By the front sensor alone: at a slant, a lost echo is no fault."""
        chassis = self.chassis
        range_mm = chassis.read_ranges([chassis.front], _LOOKS)[0]
        model = self._pilot.models[chassis.front]
        chassis.square_ranges.measure(
            model, range_mm, _LOOKS, chassis.cell, chassis.heading_quarters
        )

    def _face(self, direction: int) -> bool:
        """Is there a wall? A jammed robot finds walls that come and go, and impossible motors."""
        is_wall = bool(self.chassis.face(direction) & direction)
        walls, cell, odometry = self._walls, self.chassis.cell, self._pilot.odometry
        if (walls.is_open if is_wall else walls.is_wall)(cell, direction):
            raise Refused(_LOST)
        limits = [(odometry.supply, _MOST_SUPPLY_FACTOR), (odometry.track, _MOST_TRACK_FACTOR)]
        for index, most in limits + [(index, _MOST_GAIN_FACTOR) for index in odometry.forward]:
            if not 1 / most < self._estimate.state[index] / self._first_state[index] < most:
                raise Refused(_LOST)
        walls.put(cell, direction, is_wall)
        return is_wall

    def _square(self) -> None:
        chassis = self.chassis
        if NOSE in chassis.aligner.flat_ends:
            chassis.aligner.square(NOSE)
        chassis.centre()
        chassis.look()


def _ask_angle(prompts: "Prompts", side: str) -> float:
    """In degrees; 0 if nobody has measured it."""
    question = f"By how many degrees has it turned {side}? (360 is a whole turn)"
    for _ in range(_TRIES):
        answer = prompts.ask(question, "").strip().rstrip("°").replace(",", ".")
        try:
            if not answer or _LEAST_WHOLE_TURN_DEG <= float(answer) <= _MOST_WHOLE_TURN_DEG:
                return float(answer or 0)
        except ValueError:
            pass
        limits = f"from {_LEAST_WHOLE_TURN_DEG} to {_MOST_WHOLE_TURN_DEG}"
        question = f"Give a number {limits}, or nothing to go on without."
    raise Refused("that angle is not near a whole turn. Check body.track_mm, and calibrate again.")


def _measured(profile: "Profile", chassis: WheeledChassis) -> "Profile":
    pilot = chassis.pilot
    odometry, state = pilot.odometry, pilot.estimate.state
    left, right = [state[index] for index in odometry.forward]
    left_volts, right_volts = [state[index] for index in odometry.friction]
    motors = {
        "supply_volts": state[odometry.supply],
        "friction_volts": max(left_volts + right_volts, 0) / 2,
        "friction_difference_volts": right_volts - left_volts,
        "speed_mm_s_per_volt": profile["motors"]["speed_mm_s_per_volt"] * (left + right) / 2,
        "speed_difference": 2 * (right - left) / (left + right),
        "left_reverse_factor": state[odometry.reverse[0]] / left,
        "right_reverse_factor": state[odometry.reverse[1]] / right,
    }
    measured: Profile = {"motors": motors, "body": {"track_mm": state[odometry.track]}}
    name = front_sensor(profile)
    table = profile["sensors"][name]
    if "i2c_pins" in table:  # its offset is too large to learn anew in every run
        offset_mm = -chassis.square_ranges.corrected_mm(pilot.models[chassis.front], 0)
        measured["sensors"] = {name: {"offset_mm": round(table.get("offset_mm", 0) + offset_mm, 1)}}
    if pilot.gyro:
        measured["gyro"] = {"scale": profile["gyro"]["scale"] / (1 + state[pilot.gyro.scale_error])}
    return measured
