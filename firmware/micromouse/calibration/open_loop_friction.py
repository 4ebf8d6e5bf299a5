"""The voltage at which each wheel starts, for a robot without encoders. It ends facing a wall."""

from micromouse.calibration.open_loop_signs import MOST_SUPPLY_SHARE, strong_pulse
from micromouse.calibration.pulses import SIDES, brake, bridge_drop_volts
from micromouse.drivers.motors import FULL
from micromouse.errors import Refused, Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.settings import Profile

# All are tuned in the kit's physics.
_PULSE_MM, _MOST_PULSES = 13, 120  # each turns it by about ten degrees
_LOOKS = 3
_PASSED_SHARE, _SQUARE_SHARE = 1.15, 1.08  # of the least range to a wall
_RAMP_VOLTS_S = 0.5
_MOVED_MM, _MOVED_STD_DEVS = 4, 3  # a range that has changed by both of these shows a move
_MOVED_READINGS = 2  # in a row; a lost echo counts half, as chance sometimes loses one
_OVERSHOOT_VOLTS = 0.45  # by when the sensor shows it, the ramp is this far past the friction
_LEAST_VOLTS = 0.05


def measure(context: "Context") -> "Profile":
    context.prompts.say("Turning to a wall")
    _face_a_wall(context)
    context.prompts.say("Finding the voltage at which each wheel starts")
    left, right = _starting_volts(context, 0), _starting_volts(context, 1)
    motors = {
        "friction_volts": (left + right) / 2,
        "friction_difference_volts": right - left,
        "bridge_drop_volts": bridge_drop_volts(context.profile["motors"], (left + right) / 2),
    }
    return {"motors": motors}


def _face_a_wall(context: "Context") -> None:
    """Turn left until a wall of this cell has come and gone, and then halfway back."""
    sensors = context.sensors
    if sensors.front_mm(_LOOKS) < sensors.own_wall_mm:
        return
    ranges: list[float] = []
    for _ in range(_MOST_PULSES):
        strong_pulse(context, -1, 1, _PULSE_MM)
        ranges.append(sensors.front_mm(_LOOKS))
        sensors.check()
        least_mm = min(ranges)
        if least_mm < sensors.own_wall_mm and min(ranges[-2:]) > _PASSED_SHARE * least_mm:
            square = [index for index, each in enumerate(ranges) if each < _SQUARE_SHARE * least_mm]
            # It errs to the left: the left wheel, tried first, turns it right.
            for _ in range(len(ranges) - 1 - (square[0] + square[-1] + 1) // 2):
                strong_pulse(context, 1, -1, _PULSE_MM)
            if sensors.front_mm(_LOOKS) < sensors.own_wall_mm:
                return
            ranges = []
    raise Refused("it finds no wall around it. Put it in the start cell, and check --pitch.")


def _starting_volts(context: "Context", wheel: int) -> float:
    """Facing a wall, raise a wheel's voltage until the range changes."""
    hardware, sensors = context.hardware, context.sensors
    array, clock, front = hardware.sensors, hardware.clock, sensors.front
    supply_volts = context.profile["motors"]["supply_volts"]
    before_mm, model = sensors.front_mm(), sensors.front_model
    moved_mm = _MOVED_MM + _MOVED_STD_DEVS * (model.noise_mm(before_mm) - model.noise_mm(0))
    duties, moved_readings = [0, 0], 0.0
    began_ms, count = clock.now_ms(), array.range_poller.counts[front]
    try:
        hardware.motors.on()
        while moved_readings < _MOVED_READINGS:
            volts = _RAMP_VOLTS_S * (clock.now_ms() - began_ms) / 1000
            if volts > MOST_SUPPLY_SHARE * supply_volts:
                raise Refused(
                    f"the {SIDES[wheel]} wheel does not move the robot."
                    + " Check the battery, and run 'micromouse selftest'."
                )
            if hardware.panel.is_pressed():
                raise Stopped("a button was pressed")
            duties[wheel] = round(FULL * volts / supply_volts)
            hardware.motors.drive(*duties)
            clock.idle()
            array.range_poller.poll(array.now_ms)
            sensors.check()
            if array.range_poller.counts[front] != count:
                count, range_mm = array.range_poller.counts[front], array.values[front]
                if not 0 < range_mm < 2 * sensors.own_wall_mm:
                    moved_readings += 0.5
                else:
                    moved_readings = (
                        moved_readings + 1 if abs(range_mm - before_mm) > moved_mm else 0
                    )
        brake(hardware)
    finally:
        hardware.motors.off()
    return max(volts - _OVERSHOOT_VOLTS, _LEAST_VOLTS)
