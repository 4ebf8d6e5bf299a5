"""The half of program_time.py that runs under MicroPython. It prints microseconds, as JSON."""

import json
import time

from machine import PWM, Pin, Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PASSES = 200
TIMER_PERIOD_US = 200
button, motor = Pin(15, Pin.IN, Pin.PULL_UP), PWM(Pin(0), freq=20_000)
counts = [0]


def poll_a_variable() -> None:
    for _ in range(PASSES):
        if counts[0] < 0:
            break


def poll_a_pin() -> None:
    for _ in range(PASSES):
        if button.value() > 1:
            break


def poll_the_clock() -> None:
    began = time.ticks_us()
    for _ in range(PASSES):
        if time.ticks_diff(time.ticks_us(), began) < 0:
            break


def control_in_floats() -> None:
    last_error = 0.0
    for position in range(PASSES):
        error = 100.0 - 0.17 * position
        duty = 0.01 * error + 0.1 * (error - last_error)
        last_error = error
        motor.duty_u16(int(65535 * (1 if duty > 1 else 0 if duty < 0 else duty)))


def flood() -> None:
    distances, queue = [0] + [-1] * (PASSES - 1), [0]
    while queue:
        cell = queue.pop(0)
        for beyond in (cell + 1, cell - 1, cell + 20, cell - 20):
            if 0 <= beyond < PASSES and distances[beyond] < 0:
                distances[beyond] = distances[cell] + 1
                queue.append(beyond)


def flood_in_a_dict_of_tuples() -> None:
    distances, queue = {(0, 0): 0}, [(0, 0)]
    while queue:
        x, y = queue.pop(0)
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= cell[0] < 20 and 0 <= cell[1] < PASSES // 20 and cell not in distances:
                distances[cell] = distances[x, y] + 1
                queue.append(cell)


def count(_timer: Timer) -> None:
    counts[0] += 1 if button() else -1


def each_us(job: "Callable[[], None]") -> float:
    began = time.ticks_us()
    job()
    return time.ticks_diff(time.ticks_us(), began) / PASSES


def interrupt_us() -> float:
    """By how much a short hard handler slows the main code."""
    alone_us = each_us(flood)
    timer = Timer(freq=1_000_000 // TIMER_PERIOD_US, callback=count, hard=True)  # type: ignore[call-overload]
    disturbed_us = each_us(flood)
    timer.deinit()
    return TIMER_PERIOD_US * (1 - alone_us / disturbed_us)


jobs = (
    poll_a_variable,
    poll_a_pin,
    poll_the_clock,
    control_in_floats,
    flood,
    flood_in_a_dict_of_tuples,
)
figures = {job.__name__: each_us(job) for job in jobs}
figures["interrupt"] = interrupt_us()
print(json.dumps(figures))
