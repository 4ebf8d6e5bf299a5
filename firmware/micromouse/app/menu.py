"""A contest with no computer. The left button chooses, the right one starts, the LEDs answer.

With one button, `next_lone_press` says which of the two a press stands for.
"""

import io
import sys

from micromouse.app.console import outcome_text, say
from micromouse.app.gestures import (
    ALL_LEDS,
    CENTRE_LED,
    LEFT_BUTTON,
    LEFT_LED,
    RIGHT_LED,
    hand_has_gone,
    next_lone_press,
    next_press,
    wait_for_start,
)
from micromouse.errors import CIRCLING, CRASHED, NO_WAY, SOLVED, STOPPED, Refused, RunEnded
from micromouse.mission import ends_at_home
from micromouse.ports.current import port
from micromouse.robots.capabilities import REFLECTIVE
from micromouse.settings import SAFE
from micromouse.storage import saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.gestures import Frames
    from micromouse.app.robot import Robot
    from micromouse.run import Run

EXPLORE, RESUME, RUN, ERASE = "explore", "resume", "run", "erase"
JOBS = (EXPLORE, RESUME, RUN, ERASE)
CALIBRATE = "calibrate"  # only the sensors, and only for reflective ones with encoders
REFUSED = "refused"

STEADY_LEDS = {
    EXPLORE: LEFT_LED,
    RESUME: LEFT_LED | CENTRE_LED,
    RUN: RIGHT_LED,
    ERASE: ALL_LEDS,
    CALIBRATE: CENTRE_LED | RIGHT_LED,
}
BLINKING_LEDS = {
    SOLVED: ALL_LEDS,
    CRASHED: LEFT_LED,
    STOPPED: CENTRE_LED,
    NO_WAY: RIGHT_LED,
    CIRCLING: RIGHT_LED,
    REFUSED: LEFT_LED | RIGHT_LED,
}
STEADY_FRAMES = 10


class Menu:
    def __init__(self, robot: "Robot") -> None:
        self._robot = robot
        speeds = robot.settings.profile["speeds"]
        self._speeds = sorted(speeds, key=lambda name: (speeds[name]["speed_mm_s"], name != SAFE))
        self._level = self._speeds.index(SAFE)
        kinds = [sensor["kind"] for sensor in robot.settings.profile["sensors"].values()]
        has_light = robot.hardware.encoders and REFLECTIVE in kinds
        self._jobs: tuple[str, ...] = JOBS + (CALIBRATE,) if has_light else JOBS
        self._next_press = next_press
        if robot.hardware.panel.button_count == 1:
            self._next_press = next_lone_press
            # Erasing is confirmed by holding the right button, which one button cannot stand for.
            self._jobs = tuple([job for job in self._jobs if job != ERASE])
        self._job = self._furthest_job()
        self._outcome: str | None = None  # shown until somebody has seen it
        self._armed = False  # the job has been started by hand
        self._then_run = False
        self._must_restart = False  # a calibration has left the free heap in pieces

    def arm(self, job: str, speed: str) -> None:
        """Wait until a person has started this job. `serve` then does it first."""
        self._check(job, speed)
        self._job, self._level = job, self._speeds.index(speed)
        say("armed", job)
        wait_for_start(self._robot.hardware)
        self._armed = True

    def serve(self) -> None:
        """Do what the buttons say, until Ctrl-C. Whatever goes wrong, the menu comes back.

        A robot without them does nothing unless it is armed: a hand may pass it on a desk.
        The runs are called from here, as a Pico's stack has no room for a call in between.
        """
        robot = self._robot
        while self._armed or robot.hardware.panel.button_count:
            try:
                if not self._armed:
                    self._obey_button()
                    continue
                self._armed, speed = False, self._speeds[self._level]
                if self._job == RUN:
                    with robot as mission:
                        self._offer_next(mission.second_run(robot.solved_run(speed), speed))
                else:
                    walls = robot.starting_map(speed, self._job == RESUME)
                    with robot as mission:
                        self._offer_next(mission.explore(walls, speed))
            except (Refused, RunEnded) as refusal:
                self._outcome = REFUSED
                robot.console.report(REFUSED, str(refusal))
            except Exception as error:
                self._tell_error(error)
            finally:
                mission = walls = None  # type: ignore[assignment]  # free their memory

    def _tell_error(self, error: Exception) -> None:
        self._outcome = STOPPED
        traceback = io.StringIO()
        sys.print_exception(error, traceback)
        self._robot.console.write(traceback.getvalue())
        self._robot.console.report("outcome", outcome_text(STOPPED, repr(error)))

    def _obey_button(self) -> None:
        button, held = self._next_press(self._robot.hardware, self._frames())
        if self._outcome:
            self._outcome = None  # a robot that is being picked up must not start
            if self._must_restart:
                port.reset()
        elif button == LEFT_BUTTON and held:
            self._level = (self._level + 1) % len(self._speeds)
        elif button == LEFT_BUTTON:
            self._job = self._jobs[(self._jobs.index(self._job) + 1) % len(self._jobs)]
        elif self._job == CALIBRATE:
            self._calibrate()
        elif self._job != ERASE:
            self._check(self._job, self._speeds[self._level])
            self._armed, self._then_run = hand_has_gone(self._robot.hardware), held
        elif held:
            saved.erase_runs()
            self._job = EXPLORE

    def _frames(self) -> "Frames":
        """An outcome blinks. A job is steady, and goes dark once for each step up in speed."""
        if self._outcome:
            return BLINKING_LEDS[self._outcome], 0
        self._robot.console.report("menu", self._job + " " + self._speeds[self._level])
        leds = STEADY_LEDS[self._job]
        return (leds,) * STEADY_FRAMES + (leds, 0) * self._level

    def _calibrate(self) -> None:
        if hand_has_gone(self._robot.hardware):
            self._must_restart = True
            self._robot.calibrate_sensors()
            self._robot.console.report("calibrated")
            self._outcome = SOLVED

    def _check(self, job: str, speed: str) -> None:
        if job == RUN:
            self._robot.solved_run(speed)
        else:
            self._robot.starting_map(speed, job == RESUME)

    def _offer_next(self, run: "Run") -> None:
        self._outcome = run.outcome
        self._robot.console.report("outcome", outcome_text(run.outcome, run.message))
        if self._job != RUN:
            self._job = {SOLVED: RUN, CRASHED: RESUME, STOPPED: RESUME}.get(run.outcome, EXPLORE)
            self._armed = self._then_run and run.outcome == SOLVED and ends_at_home(run)
        elif run.outcome == CRASHED:
            self._level = max(self._level - 1, 0)

    def _furthest_job(self) -> str:
        """After a power cycle, offer to go on from what was saved."""
        for job in (RUN, RESUME):
            try:
                self._check(job, SAFE)
                return job
            except Refused:
                pass
        return EXPLORE
