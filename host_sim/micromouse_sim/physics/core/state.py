"""One record holds the robot, its environment and the pins, so that a step is one cheap call."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from micromouse_sim.physics.pico.registers import INPUT_WORDS, OUTPUT_WORDS, SENSOR_SLOTS

Record = Any
Memory = NDArray[np.uint8]  # the record as bytes, which Numba takes ten times as fast
Tiles = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., object])

NO_PIN = -1
DRV8833, TB6612, L298N, DRV8835 = range(4)
REFLECTIVE, ULTRASONIC, PLUG_IN, TIME_OF_FLIGHT, SHARP = range(5)
ENDLESS = -1  # as `measurements_left`: the sensor never stops
GYRO_SAMPLES = 1024  # more than any of the gyros can hold; a power of two
HIT, STUCK = 1, 2  # kinds of crash
EAST, NORTH = 0, 1  # the axes
GRAVITY_MM_S2 = 9810.0
MOST_CORNERS = 128
MOST_CURVE_POINTS = 64
RAYS = 7  # across a reflective sensor's beam
LINES = 256  # of walls, each way, in the largest maze; a power of two
TRACE_ROWS = 1024
TRACE_EVERY_US = 10_000
TRACE_DUTY_COLUMN = 4  # after x, y, heading and speed: the left motor's, and the right one's
TRACE_POSE_COLUMNS = 6  # then one for each sensor
# Nothing here allocates, so Numba need not count references.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(**OPTIONS)(function))


def _fields(kind: str, names: str) -> list[tuple[Any, ...]]:
    return [(name, kind) for name in names.split()]


WHEEL = np.dtype(
    [
        ("pins", "i8", 3),  # IN1 or the direction, IN2, and the PWM pin if there is one
        ("encoder_pins", "i8", 2),
        # `gain` is in mm/s per volt, and `polarity` is 1, -1, or 0 for a dead motor.
        *_fields("f8", "gain reverse polarity time_constant counts_per_mm"),
        *_fields("f8", "friction_volts breakaway_volts friction_deviation"),
        # `speed` is the tyre's surface; `ground_speed` is that side of the body.
        *_fields("f8", "speed ground_speed travel"),
        # `play` is where the motor stands within the backlash, from its middle.
        *_fields("f8", "backlash play"),
        # `traction` is the speed that the tyre has given the body in this step, of `grip` at most.
        *_fields("f8", "traction grip"),
        *_fields("i8", "is_raised lands_us"),  # on a higher board; and the end of a hop
    ],
    align=True,
)

SENSOR = np.dtype(
    [
        *_fields("i8", "kind input_pin emitter_pin curve_points pulses rises_us falls_us"),
        ("echo_hold_us", "i8"),  # how long an HC-SR04 holds Echo high when nothing comes back
        ("points_ahead", "i8"),  # a hand before the robot covers it
        # An optical range sensor holds `measured` from `samples_us` on, and gives it at `ready_us`.
        *_fields("i8", "period_us samples_us ready_us has_sampled measurements_left"),
        *_fields("f8", "x y angle gain offset measured reading"),
        *_fields("f8", "half_cone least most noise dropouts"),
        *_fields("f8", "peak stray crosstalk light"),
        ("rays", "f8", (RAYS, 3)),  # each one's weight, and its unit vector on the robot
        ("log_range", "f8", MOST_CURVE_POINTS),
        ("log_reading", "f8", MOST_CURVE_POINTS),
    ],
    align=True,
)

GYRO = np.dtype(
    [
        # It takes a sample at `due_us`, unless `period_us` is 0. `count` is of all so far.
        *_fields("i8", "period_us due_us count"),
        # Rates are in degrees a second. `gain` holds the sign too.
        *_fields("f8", "gain bias drift noise delay_s full_scale heading rate"),
        ("samples", "f8", GYRO_SAMPLES),
    ],
    align=True,
)

STATE = np.dtype(
    [
        *_fields("i8", "now_us traced_us trace_rows"),
        ("random", "u8"),
        # The environment
        *_fields("f8", "pitch wall ambient window_bearing specular corner step"),
        ("line_offsets", "f8", (2, LINES)),  # for each axis
        # The robot
        *_fields(
            "i8", "bridge corners slides can_get_stuck sensor_count has_optical_ranges standby_pin"
        ),
        *_fields("i8", "battery_pin"),
        *_fields("f8", "divider loaded_volts cross_echo harmless_speed"),
        ("gyro", GYRO),
        *_fields("f8", "track reach supply_volts sag drain bridge_volts friction_noise noise"),
        *_fields("f8", "grip rotor_share slip_per_acceleration wheel_radius"),
        ("outline", "f8", (MOST_CORNERS, 2)),
        ("wheels", WHEEL, 2),
        ("sensors", SENSOR, SENSOR_SLOTS),
        # What it is doing, and what is done to it
        *_fields("f8", "x y heading side_speed hand_range clearance least_clearance"),
        *_fields("i8", "lifted powered touches scrapes touched_us scraped_us pushed_us crashed"),
        *_fields("f8", "impact_speed impact_x impact_y stood_x stood_y stood_heading"),
        ("placed_outline", "f8", (MOST_CORNERS, 2)),
        ("rows", "f8", (TRACE_ROWS, TRACE_POSE_COLUMNS + SENSOR_SLOTS)),
        ("outputs", "u2", OUTPUT_WORDS),
        ("inputs", "u2", INPUT_WORDS),
    ],
    align=True,
)


@compiled
def uniform(state: Record) -> float:
    """From 0 to 1, by xorshift. Each world has its own stream, unlike with Numba's generator."""
    bits = state.random
    bits ^= bits << np.uint64(13)
    bits ^= bits >> np.uint64(7)
    bits ^= bits << np.uint64(17)
    state.random = bits
    return float(bits >> np.uint64(11)) / 2.0**53


@compiled
def normal(state: Record) -> float:
    """Approximately normal: the sum of four uniform draws, scaled to a deviation of 1."""
    return (uniform(state) + uniform(state) + uniform(state) + uniform(state) - 2) * 3**0.5
