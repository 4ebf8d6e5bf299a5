"""From the bridge's pins to the speed of each tyre, and of the body over the floor."""

import math

from micromouse_sim.physics.core.state import DRV8833, DRV8835, TB6612, Record, compiled, normal
from micromouse_sim.physics.pico.registers import HIGH, MOTOR_HZ

# All are assumed.
FLAT_BATTERY_VOLTS = 0.1  # never 0, which the model divides by
FRICTION_CORRELATION_MM = 100.0  # the travel over which a wheel's friction is correlated
# Inductance over resistance. With it, an N20 motor that coasts between pulses of 2 kHz needs a
# third of the duty to start, as two public firmwares found.
WINDING_S = 0.00015
RESTING_LOAD = 0.03  # the electronics' current, as a share of that of both motors stalled


@compiled
def bridge_shares(state: Record, wheel: Record) -> tuple[float, float]:
    """The share of the time for which the supply drives the motor, signed, and the share for
    which its circuit is closed, to drive or to brake. For the rest it coasts."""
    if state.standby_pin >= 0 and not state.outputs[state.standby_pin]:
        return 0.0, 0.0
    first = state.outputs[wheel.pins[0]] / HIGH
    if state.bridge == DRV8835:  # with its enable pin low, it brakes
        return state.outputs[wheel.pins[2]] / HIGH * (1 - 2 * first), 1.0
    second = state.outputs[wheel.pins[1]] / HIGH
    if state.bridge == DRV8833:
        return first - second, max(first, second)
    enabled = state.outputs[wheel.pins[2]] / HIGH if wheel.pins[2] >= 0 else 1.0
    return enabled * (first - second), max(first, second) if state.bridge == TB6612 else enabled


@compiled
def _draw_current(state: Record, seconds: float) -> float:
    """The volts that are left across the battery. Its inner resistance is what makes it sag.

    The unit of current is what the supply would drive through both motors, stalled.
    """
    conductance = opposing = 0.0
    for side in range(2):
        wheel = state.wheels[side]
        driven, closed = bridge_shares(state, wheel)
        driven *= wheel.polarity
        back_volts = wheel.speed / wheel.gain * math.copysign(1, driven) + state.bridge_volts
        if abs(driven) * state.supply_volts > closed * back_volts:
            conductance += driven * driven / 2
            opposing += abs(driven) * closed * back_volts / 2
    resistance = state.sag / (1 - state.sag)
    volts = (state.supply_volts + resistance * opposing) / (1 + resistance * conductance)
    load = min((conductance * volts - opposing) / state.supply_volts, 1)
    spent = state.drain * (load + RESTING_LOAD) * seconds
    state.supply_volts = max(state.supply_volts - spent, FLAT_BATTERY_VOLTS)
    return float(max(volts, FLAT_BATTERY_VOLTS))


@compiled
def _fast_decay_volts(duty: float, volts: float, back_volts: float, hz: float) -> float:
    """What a motor loses if it coasts between pulses, and its current dies against the supply."""
    if back_volts >= volts or back_volts <= -volts:
        return 0.0
    peak_volts = (volts - back_volts) * -math.expm1(-duty / hz / WINDING_S)
    dying_s = WINDING_S * math.log1p(peak_volts / (volts + back_volts))
    return (volts + back_volts) * min(dying_s * hz, 1 - duty)


@compiled
def _speed_gained(state: Record, wheel: Record, volts: float, seconds: float) -> float:
    """The speed that a wheel gains in one step, if it carries its side of the body."""
    driven, closed = bridge_shares(state, wheel)
    driven, closed = driven * wheel.polarity, closed * abs(wheel.polarity)
    state.powered |= driven != 0
    gain = wheel.gain * (wheel.reverse if (wheel.speed if wheel.speed else driven) < 0 else 1.0)
    net_volts = driven * volts - closed * wheel.speed / gain
    if state.outputs[MOTOR_HZ] and driven and closed < 1 and not state.bridge_volts:
        way, hz = math.copysign(1, driven), float(state.outputs[MOTOR_HZ])
        net_volts -= way * _fast_decay_volts(abs(driven), volts, way * wheel.speed / gain, hz)
    # A bipolar bridge loses its drop whichever way the current flows, so it brakes feebly.
    net_volts = math.copysign(max(abs(net_volts) - closed * state.bridge_volts, 0), net_volts)
    if state.friction_noise:
        decay = min(abs(wheel.speed) * seconds / FRICTION_CORRELATION_MM, 1.0)
        wheel.friction_deviation += (
            state.friction_noise * math.sqrt(2 * decay) * normal(state)
            - wheel.friction_deviation * decay
        )
    friction_volts = wheel.friction_volts * (1 + wheel.friction_deviation)
    if wheel.speed == 0 and abs(net_volts) <= wheel.breakaway_volts:
        return 0.0
    sense = math.copysign(1, wheel.speed if wheel.speed else net_volts)
    # The exact step of a first-order lag, whose rate is lower while the circuit is open.
    lags = seconds / wheel.time_constant
    share = -math.expm1(-closed * lags) / closed if closed else lags
    gained = gain * (net_volts - sense * friction_volts) * share
    inertia = state.rotor_share if state.lifted else 1.0
    if (wheel.speed + gained / inertia) * sense < 0 and abs(net_volts) <= wheel.breakaway_volts:
        return float(-wheel.speed * inertia)  # friction stops a wheel, and does not turn it back
    return float(gained)


@compiled
def accelerate(state: Record, seconds: float) -> None:
    volts, rotor_share = _draw_current(state, seconds), state.rotor_share
    state.powered, state.loaded_volts = 0, volts
    # A rolling tyre pushes sideways in proportion to its slip angle. This is the implicit step.
    speed = abs(state.wheels[0].ground_speed + state.wheels[1].ground_speed) / 2
    sideways = -state.side_speed / (1 + state.slip_per_acceleration * speed / seconds)
    sideways_held = 0.0
    for side in range(2):
        wheel = state.wheels[side]
        gained = _speed_gained(state, wheel, volts, seconds)
        if state.lifted:
            wheel.speed += gained / rotor_share
            continue
        wheel.grip = 0.0 if state.now_us <= wheel.lands_us else state.grip * seconds
        # The speed that tyre and body would share, if the tyre held.
        shared = wheel.speed + (1 - rotor_share) * (wheel.ground_speed - wheel.speed) + gained
        forward = shared - wheel.ground_speed
        asked = math.sqrt(forward * forward + sideways * sideways)
        if asked <= wheel.grip:
            wheel.traction = forward
            wheel.speed = wheel.ground_speed = shared
            sideways_held += 0.5
        else:
            wheel.traction = forward * wheel.grip / asked
            wheel.ground_speed += wheel.traction
            wheel.speed = (shared - (1 - rotor_share) * wheel.ground_speed) / rotor_share
            sideways_held += 0.5 * wheel.grip / asked
    state.side_speed += sideways * sideways_held


@compiled
def take_up_play(wheel: Record, distance: float) -> float:
    """How far that side of the body goes. After a reversal, the gears first cross their play."""
    play = min(max(wheel.play + distance, -wheel.backlash / 2), wheel.backlash / 2)
    distance -= play - wheel.play
    wheel.play = play
    return float(distance)
