"""The self-test of wheels and sensors. Walls show what the wheels do, or else a person does."""

from micromouse.bringup.findings import FAILED, OK, UNCHECKED, pins_of
from micromouse.bringup.look import look
from micromouse.bringup.nudge import SIDES, nudge, pulse
from micromouse.bringup.odometer import Odometer
from micromouse.bringup.wheel_verdicts import judge_wheels
from micromouse.errors import Refused, SensorFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.bringup.findings import Finding
    from micromouse.bringup.nudge import Channel
    from micromouse.bringup.person import Person
    from micromouse.maze.course import Course
    from micromouse.settings import Profile

_SEEN_SHARE = 0.05  # of a reflective sensor's usual reading
_SHOWN_STRENGTH, _SHOWN_TRACKS = 0.4, 0.25  # enough for a person to see


class Examination:
    """Of wheels and sensors together, since each is the other's witness."""

    def __init__(
        self, hardware: "Hardware", profile: "Profile", course: "Course", person: "Person"
    ) -> None:
        self._hardware, self._profile, self._person = hardware, profile, person
        self._course = course
        self._readings = look(hardware, profile)  # the greatest so far
        self._was_shown_walls = bool(hardware.sensors.rangers)  # sound reaches the far ones
        self._is_mirrored: bool | None = None
        self._channels: list[Channel] = []

    def findings(self) -> "list[Finding]":
        hardware, profile = self._hardware, self._profile
        if "encoders" not in profile:
            self._drive_by_time()
        else:
            self._drive_round()
        for motor, channel in enumerate(self._channels):
            is_known = channel.sense is not None and channel.wheel is not None
            if self._person.watching and (self._is_mirrored or not is_known):
                self._ask_about(motor, channel)
        findings = [self._sensor(name) for name in hardware.sensors.names]
        wheel = self._channels[0].wheel
        if self._is_mirrored is not None and wheel is not None and self._is_mirrored != wheel:
            text = "swapped. Exchange their pins in the profile, and flash."
            findings.append(("left and right sensors", FAILED, text))
        return findings + judge_wheels(profile, self._channels)

    def _nudge(self, odometer: "Odometer | None") -> None:
        self._channels = [nudge(self._hardware, self._profile, odometer, motor) for motor in (0, 1)]

    def _drive_by_time(self) -> None:
        from micromouse.timed.first_moves import FirstMoves

        hardware, table = self._hardware, self._profile["motors"]
        self._nudge(Odometer(hardware.encoders) if hardware.encoders else None)
        is_button_stuck = hardware.panel.is_pressed()  # which would stop the moves below
        if is_button_stuck or not all(channel.moves for channel in self._channels):
            return
        try:
            FirstMoves(hardware, self._profile, self._course).find_motor_signs()
        except (Refused, SensorFault):  # no steady echo: the directions stay unknown
            return
        self._channels[0].sense = hardware.motors.left_sign * table["left_sign"]
        self._channels[1].sense = hardware.motors.right_sign * table["right_sign"]

    def _drive_round(self) -> None:
        from micromouse.bringup import directions
        from micromouse.bringup.mover import Mover

        mover = Mover(self._hardware, self._profile, self._course)
        directions.check_way_out(mover)
        self._nudge(mover.odometer)
        if {channel.encoder for channel in self._channels} != {0, 1}:
            return
        directions.close_loop(mover, self._channels)
        senses = directions.find_forward(mover)
        if senses:
            self._is_mirrored = directions.is_mirrored(mover)
        self._readings, self._was_shown_walls = mover.brightest, True
        for motor, channel in enumerate(self._channels):
            channel.sense = senses[motor] if senses else None
            if self._is_mirrored is not None:
                # Motors, encoders and sensors each say which side is left. Two outvote one.
                is_swapped = self._is_mirrored and mover.odometer.is_crossed
                channel.wheel = 1 - motor if is_swapped else motor

    def _ask_about(self, motor: int, channel: "Channel") -> None:
        person, hardware, profile = self._person, self._hardware, self._profile
        person.ask("Watch the wheels, and press Enter. One will turn a little.", "")
        # Finding forward has changed the motor's sign, and it is to be shown as it was.
        strength = _SHOWN_STRENGTH * (channel.sense or 1)
        pulse(hardware, profile, motor, strength, _SHOWN_TRACKS)
        side = person.choose("Which wheel turned", SIDES + ("none",), SIDES[motor])
        channel.moves = side != "none"
        if channel.moves:
            channel.wheel = SIDES.index(side)
            way = person.choose("Which way", ("forward", "backward"), "forward")
            channel.sense = 1 if way == "forward" else -1
            person.say("It turns back.")
        pulse(hardware, profile, motor, -strength, _SHOWN_TRACKS)

    def _sensor(self, place: str) -> "Finding":
        name, table = place + " sensor", self._profile["sensors"][place]
        least = _SEEN_SHARE * table.get("reading", 0)
        reading = self._readings[place]
        if reading <= least and self._person.watching:
            self._person.ask(f"Hold white card 5 cm before the {name}, and press Enter.", "")
            reading = look(self._hardware, self._profile)[place]
        elif reading <= least and not self._was_shown_walls:
            return name, UNCHECKED, "it sees no wall from here"
        if reading > least:
            found = f"reads up to {round(reading)}" if least else f"a wall at {round(reading)} mm"
            return name, OK, found
        pins = pins_of(table, "emitter_pin", "adc_pin", "trigger_pin", "echo_pin", "pins")
        doubt = "" if self._person.watching else ", if the robot is in the start cell"
        return name, FAILED, f"dead{doubt}. Check its supply, and {pins}."
