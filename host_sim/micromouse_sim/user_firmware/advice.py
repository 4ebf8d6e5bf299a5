"""The warnings that only the end of a run can show."""

from collections.abc import Iterator

from micromouse_sim.board.reports import LEFT_ON
from micromouse_sim.physics.pico.runtime import (
    HAS_HANDLERS,
    NO_FREQUENCY,
    PWM_ON_NOTHING,
    READS_A_BUTTON,
)
from micromouse_sim.user_firmware.body import ScriptedBody
from micromouse_sim.user_firmware.job import RAISED, Job
from micromouse_sim.user_firmware.runner import Runner


def last_warnings(runner: Runner, body: ScriptedBody, job: Job) -> Iterator[str]:
    for side in body.driven_motors():
        if runner.has_program_ended:
            yield LEFT_ON.format(side)
        elif runner.has_rested:
            yield f"the {side} motor was left on while the robot stood. It may overheat."
    if not (body.has_moved or runner.ending.startswith(RAISED)):
        yield from _why_it_stood(runner, body, job)


def _why_it_stood(runner: Runner, body: ScriptedBody, job: Job) -> Iterator[str]:
    hints, motors = runner.hints, body.plant.build["motors"]
    if runner.has_program_ended:
        is_press_left = any(press.begins_s > body.seconds for press in job.presses)
        if HAS_HANDLERS in hints and (is_press_left or not body.plant.trace_length):
            yield (
                "main.py ended at once, with a timer or an interrupt still set up. A run ends"
                " there. To let them work, end main.py with `while True: time.sleep(1)`."
            )
    elif READS_A_BUTTON in hints and not job.presses:
        yield "the program reads a button, and nobody pressed it. Add --press left@1, for example."
    if body.has_motor_pulses:
        return
    if NO_FREQUENCY in hints:
        yield (
            f"GPIO {hints[NO_FREQUENCY]} was given a duty and no frequency, so its PWM never"
            " started. Set one, as in pwm.freq(20000)."
        )
    if PWM_ON_NOTHING in hints:
        yield (
            f"the robot never moved. The program has PWM on GPIO {hints[PWM_ON_NOTHING]}, and the"
            f" profile's motors are on GPIO {motors['left_pins']} and {motors['right_pins']}."
            " Give --robot a profile of your robot."
        )
