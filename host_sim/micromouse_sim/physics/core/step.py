"""Let time pass: move the robot, trace it, and refresh the chip's inputs."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numba

from micromouse_sim.physics.core.adc import update_battery_pin
from micromouse_sim.physics.core.contact import resolve_contacts
from micromouse_sim.physics.core.drive import accelerate, bridge_shares, take_up_play
from micromouse_sim.physics.core.echo import update_ultrasonic_sensors
from micromouse_sim.physics.core.floor import cross_steps
from micromouse_sim.physics.core.gyro import update_gyro
from micromouse_sim.physics.core.light import update_reflective_sensors
from micromouse_sim.physics.core.optical_ranges import update_optical_ranges
from micromouse_sim.physics.core.state import (
    OPTIONS,
    STATE,
    STUCK,
    TRACE_DUTY_COLUMN,
    TRACE_EVERY_US,
    TRACE_POSE_COLUMNS,
    TRACE_ROWS,
    Memory,
    Record,
    Tiles,
    compiled,
)
from micromouse_sim.physics.pico import registers
from micromouse_sim.physics.pico.registers import (
    ECHO_EDGE_IN_US,
    ENCODER_FRACTION,
    ENCODER_RATE,
    HIGH,
    RATE_UNIT,
)

LONGEST_STEP_US = 2000
NEEDS_ATTENTION = -1
# A body that slides is stuck once it has pushed against a wall for this long, and moved no further.
STUCK_AFTER_US, STUCK_WITHIN_MM = 3_000_000, 5.0


@compiled
def _move(state: Record, tiles: Tiles, seconds: float) -> None:
    left, right = state.wheels[0], state.wheels[1]
    left_before, right_before = left.ground_speed, right.ground_speed
    left_tyre_before, right_tyre_before = left.speed, right.speed
    accelerate(state, seconds)
    if state.crashed and not state.lifted:
        left.speed = right.speed = left.ground_speed = right.ground_speed = state.side_speed = 0.0
        return
    left.travel += (left_tyre_before + left.speed) / 2 * seconds
    right.travel += (right_tyre_before + right.speed) / 2 * seconds
    if state.lifted:
        return
    left_mm = take_up_play(left, (left_before + left.ground_speed) / 2 * seconds)
    right_mm = take_up_play(right, (right_before + right.ground_speed) / 2 * seconds)
    forward, skid = (left_mm + right_mm) / 2, state.side_speed * seconds
    turn = (right_mm - left_mm) / state.track
    cos, sin = math.cos(state.heading + turn / 2), math.sin(state.heading + turn / 2)
    state.x += forward * cos - skid * sin
    state.y += forward * sin + skid * cos
    state.heading += turn
    # The body's momentum keeps its direction. The tyres take that up in the next step, if they can.
    carried = state.side_speed * turn if abs(skid) > 1e-9 else 0.0
    if carried:
        left.ground_speed += carried
        right.ground_speed += carried
    state.side_speed -= forward / seconds * turn
    if state.step:
        cross_steps(state, cos, sin)
    state.clearance -= abs(forward) + abs(skid) + abs(turn) * state.reach
    if state.clearance < 0:
        resolve_contacts(state, tiles, seconds)


@compiled
def _detect_stuck(state: Record, step_us: int) -> None:
    """Only the time for which it pushes against a wall counts."""
    moved = abs(state.x - state.stood_x) + abs(state.y - state.stood_y)
    if moved + abs(state.heading - state.stood_heading) * state.reach > STUCK_WITHIN_MM:
        state.stood_x, state.stood_y, state.stood_heading = state.x, state.y, state.heading
        state.pushed_us = 0
    elif state.powered and state.touched_us == state.now_us and not state.crashed:
        state.pushed_us += step_us
        if state.pushed_us > STUCK_AFTER_US:
            state.crashed = STUCK


@compiled
def _trace(state: Record, x: float, y: float, heading: float, step_us: int) -> None:
    """Add the row that fell due within the last step, which began at the pose given."""
    state.traced_us += TRACE_EVERY_US
    share = 1 - (state.now_us - state.traced_us) / step_us
    row = state.trace_rows
    state.rows[row, 0] = x + (state.x - x) * share
    state.rows[row, 1] = y + (state.y - y) * share
    state.rows[row, 2] = heading + (state.heading - heading) * share
    state.rows[row, 3] = (state.wheels[0].ground_speed + state.wheels[1].ground_speed) / 2
    for side in range(2):
        wheel = state.wheels[side]
        state.rows[row, TRACE_DUTY_COLUMN + side] = bridge_shares(state, wheel)[0] * wheel.polarity
    for index in range(state.sensor_count):
        state.rows[row, TRACE_POSE_COLUMNS + index] = state.sensors[index].reading
    state.trace_rows += 1


@compiled
def _update_encoders(state: Record) -> None:
    for side in range(2):
        wheel = state.wheels[side]
        if wheel.encoder_pins[0] >= 0:
            position = wheel.travel * wheel.counts_per_mm
            count = math.floor(position)
            rate = min(max(wheel.speed * wheel.counts_per_mm / RATE_UNIT, -0x7FFF), 0x7FFF)
            state.inputs[ENCODER_FRACTION + side] = int((position - count) * HIGH)
            state.inputs[ENCODER_RATE + side] = int(rate) & 0xFFFF
            state.inputs[wheel.encoder_pins[0]] = count & 0xFFFF
            state.inputs[wheel.encoder_pins[1]] = -count & 0xFFFF


def _compile() -> Callable[[Memory, Tiles, int], int]:
    # Numba's cache watches only this file, and what a function closes over. So `advance` closes
    # over a hash of all the sources, and a change to any of them compiles it again.
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(registers.__file__)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()[0:4]
    source_hash = int.from_bytes(digest, "big")

    def advance(memory: Memory, tiles: Tiles, until_us: int) -> int:
        """The new time; or NEEDS_ATTENTION, at a crash and when the trace is full."""
        assert source_hash >= 0
        state: Record = memory.view(STATE)[0]
        until_us = update_ultrasonic_sensors(state, tiles, until_us)
        while state.now_us < until_us:
            step_us = min(until_us - state.now_us, LONGEST_STEP_US)
            x, y, heading, crashed = state.x, state.y, state.heading, state.crashed
            state.now_us += step_us
            _move(state, tiles, step_us / 1e6)
            if state.can_get_stuck:
                _detect_stuck(state, step_us)
            if state.has_optical_ranges:
                update_optical_ranges(state, tiles)
            if state.gyro.period_us:
                update_gyro(state, step_us)
            if state.now_us >= state.traced_us + TRACE_EVERY_US:
                _trace(state, x, y, heading, step_us)
            if state.trace_rows == TRACE_ROWS or state.crashed != crashed:
                return NEEDS_ATTENTION
        _update_encoders(state)
        if state.battery_pin >= 0:
            update_battery_pin(state)
        update_reflective_sensors(state, tiles)
        edge_us = update_ultrasonic_sensors(state, tiles, state.now_us + HIGH)
        state.inputs[ECHO_EDGE_IN_US] = edge_us - state.now_us
        return int(state.now_us)

    types = numba.uint8[::1], numba.float32[:, ::1], numba.int64
    # Called directly, it skips the dispatcher's look at the types, which costs more than a step.
    entry = numba.njit(cache=True, **OPTIONS)(advance).compile(types)
    return cast(Callable[[Memory, Tiles, int], int], entry)


advance = _compile()
