"""Calibrate a robot of cheap parts, in the start cell, with nothing but its front sensor.

After the first moves it simply drives about, doubting every figure of its motors. The belief
learns them from where the walls turn out to be, as it goes on doing in every run.
"""

from math import radians

from micromouse.timed.belief import FORWARD, FRICTION, HEADING, REVERSE, SUPPLY, TRACK, X, Y
from micromouse.timed.chassis import TimedChassis
from micromouse.timed.pilot import NOSE

from micromouse.errors import Bump, Crashed, Refused, SensorFault
from micromouse.maze.course import CELLS, Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP, left_of, opposite, right_of
from micromouse.maze.wallmap import WallMap
from micromouse.timed import has_range_sensors
from micromouse.timed.first_moves import SIDES, FirstMoves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.app.hardware import Hardware
    from micromouse.settings import Profile

    Ask = Callable[[str, str], str]

_TRIPS = 6  # one cell out and back
_SWINGS = 5  # on each wheel, at each of two speeds
_SWING = radians(17)  # to either side; further, and the wall no longer echoes
_CREEP_MM_S = 60
_TURN_TRIALS, _LEVER_MM = 8, 24
_LOST = (
    "it lost its way, and nothing is stored. Put it back in the start cell and calibrate again;"
    + " if that fails too, check the body's measures and --pitch."
)
_MOST_CHANGES = ((SUPPLY, 1.12), (TRACK, 1.3), (FORWARD, 2), (FORWARD + 1, 2))  # as factors
_VEER_DOUBT = radians(3.5)
_SLOWEST_MM_S = 160


def calibrate(
    hardware: "Hardware",
    profile: "Profile",
    course: Course,
    say: "Callable[[str], None]",
    ask: "Ask",
) -> "Profile":
    """The part of a profile that was measured. `ask` takes a question and its default answer."""
    if not has_range_sensors(profile):
        raise Refused(
            "calibration needs encoders or a range sensor, and this robot has neither."
            + " Measure it as 'micromouse profile keys' says, and flash the profile."
        )
    try:
        first = FirstMoves(hardware, profile, course)
        say("Finding which way each wheel turns")
        first.find_motor_signs()
        say("Turning to a wall")
        first.face_a_wall()
        say("Finding the voltage at which each wheel starts")
        friction_volts = [first.find_friction_volts(wheel) for wheel in (0, 1)]
        profile = _with_friction(profile, *friction_volts)
        practice = _Practice(hardware, profile, course)
        say("Swinging on each wheel, and looking round")
        practice.swing()
        say("Trying its turns")
        practice.try_turns()
        way_out = practice.way_out()
        if not way_out or not practice.pilot.flat_ends:
            practice.ask_angles(ask)
        if way_out:
            say("Driving one cell out and back, %d times" % _TRIPS)
            practice.make_trips(way_out)
        practice.finish()
        return _measured(hardware, profile, practice.pilot.belief.values)
    except SensorFault as fault:
        raise Refused(f"{fault}.")
    except (Bump, Crashed):
        raise Refused(_LOST)
    finally:
        hardware.motors.off()


def _with_friction(profile: "Profile", left_volts: float, right_volts: float) -> "Profile":
    motors, mean_volts = dict(profile["motors"]), (left_volts + right_volts) / 2
    if motors["bridge_drop_volts"]:  # bridges differ more than motors do
        own_volts = motors["friction_volts"] - motors["bridge_drop_volts"]
        motors["bridge_drop_volts"] = max(mean_volts - own_volts, 0)
    motors["friction_volts"] = mean_volts
    motors["friction_difference_volts"] = right_volts - left_volts
    return dict(profile, motors=motors)


class _Practice:
    """A course of its own: the robot is in the middle, and the wall that it faces is `UP`."""

    def __init__(self, hardware: "Hardware", profile: "Profile", real: Course) -> None:
        course = Course(CELLS, 3, 3, (1, 1), UP, (), real.pitch_mm, real.wall_mm)
        self._walls = WallMap(course)
        self._chassis = chassis = TimedChassis(hardware, profile, course)
        self.pilot = chassis.pilot
        chassis.place(self._walls)
        chassis.doubt_motors(0.06, 0.1)
        belief = self.pilot.belief
        self._at_first = list(belief.values)
        belief.doubt(X, 15)
        belief.doubt(Y, 15)
        belief.doubt(HEADING, radians(10))

    def swing(self) -> None:
        """Only a move by one wheel shows its travel. Two speeds tell its gain from its friction."""
        self._face(UP)
        pilot = self.pilot
        for turn, speed_mm_s in enumerate((pilot.search_pace[0], _CREEP_MM_S) * _SWINGS):
            swing = _SWING * (0.6 if turn < 2 else 1)  # at first it may go much too far
            self._square()
            pilot.spin(0, swing)
            pilot.look(echoes=7)
            for wheel, skew in ((0, -swing), (0, swing), (1, -swing), (1, swing)):
                pilot.pivot(wheel, skew, speed_mm_s)
                pilot.look(echoes=7)
            pilot.spin(0)
            if turn % 4 == 1:  # which also brings it back to the middle, sideways
                self._turn_round()

    def _turn_round(self) -> None:
        for _ in range(4):
            if self._face(left_of(self._chassis.heading)):
                self._square()

    def try_turns(self) -> None:
        """Turn along the wall, drive a little, and turn back: has the wall stayed as far?"""
        pilot = self.pilot
        for trial in range(_TURN_TRIALS):
            side = left_of(UP) if trial & 1 else right_of(UP)
            self._face(side)
            pilot.to_centre(_LEVER_MM if pilot.offset_mm(pilot.bearing) < 0 else -_LEVER_MM)
            pilot.look(echoes=7)
            pilot.spin(1 if side == RIGHT else -1)
            self._chassis.heading = UP
            pilot.look(echoes=7)
            self._square()

    def way_out(self) -> int:
        """The way that the robot faced at first, if that is open; 0 if none is."""
        for direction in (RIGHT, DOWN, LEFT):
            if self._walls.is_open(self._chassis.cell, direction):
                return direction
        return 0

    def make_trips(self, way_out: int) -> None:
        """Each crossing begins with a turn from one side or the other, and ends with a look."""
        chassis, pilot = self._chassis, self.pilot
        top_mm_s, acceleration = pilot.search_pace
        for crossing in range(2 * _TRIPS):
            direction = opposite(way_out) if crossing & 1 else way_out
            # Swings have matched the wheels only at low speed, so it dares more as it learns.
            speed_mm_s = top_mm_s
            while pilot.veer_doubt(speed_mm_s) > _VEER_DOUBT and speed_mm_s > _SLOWEST_MM_S:
                speed_mm_s *= 0.9
            pilot.search_pace = speed_mm_s, acceleration
            chassis.step(direction)
            sides = (left_of(direction), right_of(direction))
            for side in sides if crossing & 2 else reversed(sides):
                if not self._walls.is_open(chassis.cell, side) and self._face(side):
                    self._square()
                    break
        self._face(way_out)

    def ask_angles(self, ask: "Ask") -> None:
        """Where the walls cannot tell how far it turns, a person has to."""
        pilot = self.pilot
        for sense, side in zip((1, -1), SIDES):
            ask("Mark on the floor which way the robot points, and press Enter.", "")
            pilot.belief.reset(HEADING, pilot.belief.values[HEADING], 0)
            for _ in range(4):
                pilot.spin(sense)
            question = "By how many degrees has it turned %s? (360 is a whole turn)" % side
            degrees = _angle(ask, question)
            if degrees:
                pilot.belief.observe(sense * radians(degrees - 360), {HEADING: 1}, radians(2), 10)
                pilot.spin(0)
            pilot.belief.doubt(HEADING, radians(10))

    def finish(self) -> None:
        """Raises if it has jammed, for it has then measured nonsense."""
        self._chassis.stop()

    def _face(self, direction: int) -> bool:
        is_wall = bool(self._chassis.face(direction) & direction)
        walls, cell, values = self._walls, self._chassis.cell, self.pilot.belief.values
        # A robot that has jammed finds walls that come and go, and motors that cannot be.
        if (walls.is_open if is_wall else walls.is_wall)(cell, direction) or not all(
            1 / most < values[index] / self._at_first[index] < most for index, most in _MOST_CHANGES
        ):
            raise Refused(_LOST)
        walls.put(cell, direction, is_wall)
        return is_wall

    def _square(self) -> None:
        if NOSE in self.pilot.flat_ends:
            self._chassis.square_nose()


def _angle(ask: "Ask", question: str) -> float:
    """0 if nobody has measured it."""
    for _ in range(3):
        answer = ask(question, "").strip().rstrip("°").replace(",", ".")
        try:
            if not answer or 270 <= float(answer) <= 450:
                return float(answer or 0)
        except ValueError:
            pass
        question = "Give a number from 270 to 450, or nothing to go on without."
    raise Refused("that is no angle of a whole turn. Check body.track_mm, and calibrate again.")


def _measured(hardware: "Hardware", profile: "Profile", values: "list[float]") -> "Profile":
    left, right = values[FORWARD:REVERSE]
    mean, difference = (left + right) / 2, 2 * (right - left) / (left + right)
    motors = {
        "left_sign": hardware.motors.left_sign,
        "right_sign": hardware.motors.right_sign,
        "supply_volts": values[SUPPLY],
        "friction_volts": max(values[FRICTION] + values[FRICTION + 1], 0) / 2,
        "bridge_drop_volts": profile["motors"]["bridge_drop_volts"],
        "friction_difference_volts": values[FRICTION + 1] - values[FRICTION],
    }
    measured: Profile = {"motors": motors, "body": {"track_mm": values[TRACK]}}
    if hardware.encoders:
        encoders = hardware.encoders
        measured["encoders"] = {"left_sign": encoders.left_sign, "right_sign": encoders.right_sign}
        measured["body"]["wheel_diameter_mm"] = profile["body"]["wheel_diameter_mm"] * mean
        measured["body"]["wheel_difference"] = difference
    else:
        motors["speed_mm_s_per_volt"] = profile["motors"]["speed_mm_s_per_volt"] * mean
        motors["speed_difference"] = difference
        motors["left_reverse_factor"] = values[REVERSE] / left
        motors["right_reverse_factor"] = values[REVERSE + 1] / right
    return {
        name: {key: round(value, 4) for key, value in table.items()}
        for name, table in measured.items()
    }
