"""Every key of a profile, one to a line. docs/profiles.md holds what `profile keys` prints."""
# ruff: noqa: E501

from typing import Any, NamedTuple

from micromouse_sim.effects import EFFECTS
from micromouse_sim.profiles.chips import CHIPS
from micromouse_sim.profiles.values import (
    ADC,
    FALLING_CURVE,
    INPUT,
    OUTLINE,
    OUTPUT,
    PIN_NAMES,
    PULLED_UP,
    PYTHON_FILE,
    PYTHON_FILES,
    SIGN,
    Address,
    Kind,
    Profile,
    number,
    one_of,
    pin,
    pins,
    size_of,
    text,
    whole,
)  # fmt: skip

FORMAT = 1
REQUIRED, OPTIONAL = object(), object()
REFLECTIVE, HC_SR04, SHARP, PLUG_IN = "reflective", "hc-sr04", "sharp", "plug-in"
TIME_OF_FLIGHT = ("vl53l0x", "vl53l1x", "vl6180x")
RANGE_SENSORS = (HC_SR04, *TIME_OF_FLIGHT, SHARP, PLUG_IN)
TWO_INPUT, PWM_DIRECTION, PHASE_ENABLE = "two-input", "pwm-direction", "phase-enable"
# Any other table may be left out whole.
BODY_TABLES = (("body",), ("motors",))
NEEDED_TABLES = (*BODY_TABLES, ("contest",), ("search",), ("speeds", "safe"))  # fmt: skip
# A key's name ends in its unit.
UNITS = {
    "_mm_s_per_volt": "mm/s per V", "_mm_s2": "mm/s²", "_mm_s": "mm/s", "_deg_s2": "°/s²", "_deg_s": "°/s",
    "_mm": "mm", "_deg": "°", "_hz": "Hz", "_volts": "V", "_s": "s", "_ms": "ms", "_us": "µs",
}  # fmt: skip


class Key(NamedTuple):
    name: str  # * stands for the name of a sensor or of a speed level
    kind: Kind
    how: str  # what it is, and how to measure it
    default: Any = REQUIRED  # OPTIONAL leaves it out of the profile
    only: tuple[str, ...] = ()  # the kinds of sensor that have it; none for all

    @property
    def unit(self) -> str:
        return next((unit for ending, unit in UNITS.items() if self.name.endswith(ending)), "")


# fmt: off
KEYS = (
    Key("format", one_of(FORMAT), "The version of this file format.", FORMAT),
    Key("name", text(40), "The name that results show. By default the file's name.", OPTIONAL),
    Key("chip", one_of(*CHIPS), "A Pico has an rp2040, a Pico 2 an rp2350, and an XRP an rp2350b. The pins are checked against it.", "rp2040"),

    Key("board.name", text(60), "For a firmware of your own. `sys.implementation._machine` begins with this name. By default a Pico's.", OPTIONAL),
    Key("board.pins", PIN_NAMES, "For a firmware of your own: the names that `Pin` takes. Write [board.pins] on a line, and below it lines such as SERVO_1 = 6.", OPTIONAL),

    Key("body.outline_mm", OUTLINE, "The left half of the body. Trace the robot on squared paper, wheels included."),
    Key("body.track_mm", number(20, 500), "Measure between the middles of the tyres."),
    Key("body.wheel_diameter_mm", number(5, 300), "Push the robot ten wheel turns; divide the distance by 31.4."),
    Key("body.wheel_difference", number(-0.2, 0.2), "How much larger the right wheel is than the left; 0.01 is 1%. Push the robot straight, divide the left count by the right, and subtract 1.", 0),
    Key("body.slip_deg_per_g", number(0, 30), "The angle by which the tyres slip outwards in a curve, for 1 g. Raise it if the robot leaves every fast curve wide, and lower it if it cuts them. By default 6.5.", OPTIONAL),
    Key("body.slides", one_of(True, False), "Whether the body may touch walls and slide along them. By default true without encoders.", OPTIONAL),

    Key("motors.bridge", one_of(TWO_INPUT, PWM_DIRECTION, PHASE_ENABLE), "The kind of motor driver. A DRV8833 is two-input. A TB6612 or an L298N is pwm-direction. A DRV8835 or a DRV8838 is phase-enable."),
    Key("motors.left_pins", pins(OUTPUT, 2, 3), "two-input: the two inputs, first the one that is high going forward. pwm-direction: PWM, IN1, IN2. phase-enable: PWM, direction."),
    Key("motors.right_pins", pins(OUTPUT, 2, 3), "The same for the right motor."),
    Key("motors.standby_pin", pin(OUTPUT), "The pin to the driver's STBY or SLEEP. It is high while the motors are in use.", OPTIONAL),
    Key("motors.left_sign", SIGN, "-1 if the left wheel runs backwards.", 1),
    Key("motors.right_sign", SIGN, "-1 if the right wheel runs backwards.", 1),
    Key("motors.pwm_hz", whole(50, 100_000), "Use 20000, which you cannot hear, if the driver allows it. An L298N with PWM on its enable pins needs about 1000."),
    Key("motors.supply_volts", number(2, 30), "Measure across the battery while the robot drives."),
    Key("motors.speed_mm_s_per_volt", number(5, 3000), "Time a metre at two voltages; divide the change in speed by the change in volts."),
    Key("motors.speed_difference", number(-0.5, 0.5), "How much faster the right wheel is than the left; 0.01 is 1%. Time ten turns of each at one voltage, divide the left time by the right, and subtract 1.", 0),
    Key("motors.friction_volts", number(0, 12), "Lower the voltage until a wheel only just keeps turning."),
    Key("motors.bridge_drop_volts", number(0, 6), "The part of friction_volts that the driver loses. It is about 2 for an L298N. At full power, subtract a motor's voltage from the battery's.", 0),
    Key("motors.friction_difference_volts", number(-6, 6), "The right wheel's friction_volts minus the left wheel's. It is used only without encoders.", 0),
    Key("motors.left_reverse_factor", number(0.5, 2), "The left wheel's backward speed, divided by its forward speed. It is used only without encoders.", 1),
    Key("motors.right_reverse_factor", number(0.5, 2), "The same for the right wheel.", 1),
    Key("motors.time_constant_s", number(0.005, 2), "The time from rest to 63% of the steady speed."),

    Key("encoders.left_pins", pins(INPUT, 2, 2), "The two channels. The first one changes first when the robot drives forward. On an ESP32, GPIO 34 to 39 need pull-up resistors."),
    Key("encoders.right_pins", pins(INPUT, 2, 2), "The same for the right wheel."),
    Key("encoders.left_sign", SIGN, "-1 if the left count falls when the robot is pushed forward.", 1),
    Key("encoders.right_sign", SIGN, "-1 if the right count falls when the robot is pushed forward.", 1),
    Key("encoders.counts_per_turn", number(8, 50_000), "Turn a wheel once by hand. Each rise and each fall of both channels counts."),

    Key("sensors.*.kind", one_of(REFLECTIVE, *RANGE_SENSORS), "A reflective sensor is an LED with a phototransistor. All other kinds are range sensors. A plug-in uses a driver of your own."),
    Key("sensors.*.x_mm", number(-500, 500), "Measure from the axle forward to the sensor's face."),
    Key("sensors.*.y_mm", number(-500, 500), "Measure from the middle line; left is positive."),
    Key("sensors.*.angle_deg", number(-180, 180), "The beam's angle from straight ahead; left is positive."),
    Key("sensors.*.aim_error_deg", number(-20, 20), "How much further left the beam really points than angle_deg says. Calibration measures it for reflective sensors.", OPTIONAL),
    Key("sensors.*.adc_pin", pin(ADC), "The sensor's output. Reflective sensors with different emitter pins may share it.", only=(REFLECTIVE, SHARP)),
    Key("sensors.*.emitter_pin", pin(OUTPUT), "High lights the emitter. Sensors may share it.", only=(REFLECTIVE,)),
    Key("sensors.*.reading", number(1, 65_535), "The reading with the emitter on, minus the reading with it off, for a wall at reading_at_mm.", only=(REFLECTIVE,)),
    Key("sensors.*.reading_at_mm", number(5, 1000), "Measure along the beam, from the sensor to that wall.", only=(REFLECTIVE,)),
    Key("sensors.*.falloff", FALLING_CURVE, "Readings at several distances. Without it, they fall with the distance squared.", OPTIONAL, (REFLECTIVE,)),
    Key("sensors.*.stray_reading", number(0, 65_535), "What it reads with no wall in sight. Subtract this from reading and from falloff.", OPTIONAL, (REFLECTIVE,)),
    Key("sensors.*.crosstalk", number(0, 1), "How much light it gets from other sensors on its emitter_pin, as a share of their readings.", OPTIONAL, (REFLECTIVE,)),
    Key("sensors.*.gloss", number(0, 10), "The extra light from a wall that faces the sensor directly; 0.5 is 50%. By default 0.5.", OPTIONAL, (REFLECTIVE,)),
    Key("sensors.*.nearest_mm", number(1, 200), "Move a wall closer until the reading stops rising. Nearer readings are not used. By default 45, or a quarter of the pitch if that is less.", OPTIONAL, (REFLECTIVE,)),
    Key("sensors.*.trigger_pin", pin(OUTPUT), "To the module's Trig.", only=(HC_SR04,)),
    Key("sensors.*.echo_pin", pin(INPUT), "From its Echo, through a divider: Echo gives 5 V and the pin takes 3.3 V.", only=(HC_SR04,)),
    Key("sensors.*.i2c_pins", pins(OUTPUT, 2, 2), "SDA, and then SCL. Sensors and the gyro may share them.", only=TIME_OF_FLIGHT),
    Key("sensors.*.xshut_pin", pin(OUTPUT), "To its XSHUT or SHDN. Of the sensors on one bus, all but one need this or mux_channel.", OPTIONAL, TIME_OF_FLIGHT),
    Key("sensors.*.mux_channel", whole(0, 7), "Its channel of a TCA9548A multiplexer on those pins.", OPTIONAL, TIME_OF_FLIGHT),
    Key("sensors.*.mux_address", whole(0x70, 0x77), "The multiplexer's address. By default 0x70.", OPTIONAL, TIME_OF_FLIGHT),
    Key("sensors.*.model", one_of("GP2Y0A51", "GP2Y0A41"), "The first measures from 2 to 15 cm, and the second from 4 to 30 cm.", only=(SHARP,)),
    Key("sensors.*.offset_mm", number(-100, 100), "What it reads, minus the true distance. Calibration measures it.", OPTIONAL, RANGE_SENSORS),
    Key("sensors.*.range_scale", number(0.5, 2), "How many millimetres its reading changes for each true one. Calibration measures it for Sharp sensors.", OPTIONAL, RANGE_SENSORS),
    Key("sensors.*.driver", PYTHON_FILE, "Your driver, relative to the profile.", only=(PLUG_IN,)),
    Key("sensors.*.libraries", PYTHON_FILES, "The files that the driver imports, relative to the profile.", OPTIONAL, (PLUG_IN,)),
    Key("sensors.*.pins", pins(OUTPUT, 1, 8), "The pins that the driver uses, such as SDA and SCL.", OPTIONAL, (PLUG_IN,)),
    Key("sensors.*.latency_ms", number(0, 250), "The age of a reading when poll() gives it: about half the time for which the sensor measures. By default 17.", OPTIONAL, (PLUG_IN,)),

    Key("gyro.kind", one_of("mpu6050", "mpu6500", "lsm6dso"), "Mount it flat, either way up."),
    Key("gyro.i2c_pins", pins(OUTPUT, 2, 2), "SDA, and then SCL."),
    Key("gyro.address", whole(0x68, 0x6B), "Its I2C address. The self-test tells you if it is wrong. By default 0x68, or 0x6B for an LSM6DSO.", OPTIONAL),
    Key("gyro.sign", SIGN, "-1 if it is mounted face down. Calibration finds it.", 1),
    Key("gyro.scale", number(0.5, 2), "The degrees that it counts for each true one. Calibration measures it.", 1),

    Key("battery.adc_pin", pin(ADC), "To the middle of two resistors across the battery."),
    Key("battery.divider", number(1, 50), "The sum of the two resistors, divided by the one that goes to ground."),
    Key("battery.flat_volts", number(0, 30), "Below this, the robot does not start. By default 0.8 of motors.supply_volts.", OPTIONAL),

    Key("buttons.left_pin", pin(PULLED_UP), "A button. A robot with only one may use either key.", OPTIONAL),
    Key("buttons.right_pin", pin(PULLED_UP), "The other button.", OPTIONAL),
    Key("buttons.pressed", one_of("low", "high"), "Whether a press joins the pin to ground or to 3.3 V. By default low.", OPTIONAL),
    Key("leds.left_pin", pin(OUTPUT), "High lights the left LED.", OPTIONAL),
    Key("leds.centre_pin", pin(OUTPUT), "High lights the centre LED.", OPTIONAL),
    Key("leds.right_pin", pin(OUTPUT), "High lights the right LED.", OPTIONAL),
    Key("leds.on_board", one_of(True, False), "Whether the board's own LED is lit whenever any of the three would be.", OPTIONAL),

    Key("contest.time_limit_s", number(0, 86_400), "The contest's time limit, or 0 for none. The search keeps enough of it to drive the second run twice.", 0),

    Key("search.speed_mm_s", number(20, 5000), "The top speed while exploring. Lower it if the robot misses walls."),
    Key("search.acceleration_mm_s2", number(50, 30_000), "Lower it if the tyres slip or the nose dips."),
    Key("search.spin_deg_s", number(10, 3000), "The top rate of a turn on the spot. Lower it if turns overshoot."),
    Key("search.spin_acceleration_deg_s2", number(50, 100_000), "Lower it if the tyres slip as a turn begins."),

    Key("speeds.*.speed_mm_s", number(20, 5000), "The top speed of the second run. Raise it in small steps."),
    Key("speeds.*.acceleration_mm_s2", number(50, 30_000), "How hard it speeds up and brakes. Raise it in small steps until the tyres slip, and then go back two steps."),
    Key("speeds.*.sideways_acceleration_mm_s2", number(100, 30_000), "This sets the speed in curves. Raise it in small steps until the robot slides outwards, and then go back two steps. By default 2000.", OPTIONAL),
    Key("speeds.*.braking_mm_s2", number(50, 30_000), "Makes the robot brake more gently than it speeds up. Lower it if the robot goes too far after long straights.", OPTIONAL),
    Key("speeds.*.turn_speed_mm_s", number(20, 5000), "A second limit for curves, on the outer wheel's speed.", OPTIONAL),

    *(Key(f"physics.{name}", size_of(name), effect.words, OPTIONAL) for name, effect in EFFECTS.items()),
)
# fmt: on


def for_the_board(profile: Profile) -> Profile:
    """Without the tables that only the simulator uses."""
    return {name: value for name, value in profile.items() if name not in ("board", "physics")}


def keys_of(table: Address) -> dict[str, Key]:
    """A table's keys, by their last names. The empty address is the top of the file."""
    pattern = [table[0], "*"] if len(table) == 2 else list(table)
    parts = ((key.name.split("."), key) for key in KEYS)
    return {names[-1]: key for names, key in parts if names[:-1] == pattern}
