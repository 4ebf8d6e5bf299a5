"""The processor for any program. Time moves from event to event: steps, edges and timers."""

from .board import WDT_RESET
from .chip import TRANSFER_CALL_US, Chip
from .encoder_edges import NEVER
from .interrupts import Interrupts
from .levels import Levels
from .registers import CPU_PERCENT, ECHO_EDGE_IN_US, HIGH
from .runtime import READS_A_BUTTON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .chip import Pin, Timer
    from .interrupts import Irq

STEP_US = 1000  # the physics is asked this often
# Fitted to an emulated Pico, with benchmarks/program_time.py.
BRANCH_US = 4  # Python code, from one branch to the next
HANDLER_US = 20  # an interrupt, with a short handler
_POLL_US = 2  # a look at a pin or at the clock, besides the branches of its stand-in


class EventChip(Chip):
    """Whoever adds to `now_us` calls `serve` once that has reached `due_us`."""

    runs_any_program = True

    def __init__(self, *link: "Any") -> None:
        super().__init__(*link)
        self.branch_us = max(round(BRANCH_US * self.inputs[CPU_PERCENT] / 100), 1)
        self._handler_us = round(HANDLER_US * self.inputs[CPU_PERCENT] / 100)
        self.interrupts = Interrupts(self.runtime)
        self.levels = Levels(self.inputs, self.board, self.interrupts)
        self.watchdog_us = NEVER
        self._timers: list[Timer] = []
        self._timer_us = NEVER  # when the first of them is due
        self._started_us = self._stepped_us = self._step_us = self.now_us
        self.due_us = self._event_us = self.now_us
        # For each motor's pin: by how much its level since the last step, summed over time,
        # exceeds its present one. With that, the physics gets the true mean.
        self._surplus = dict.fromkeys(self.board.motor_pins, 0)
        self._levels_now = dict.fromkeys(self.board.motor_pins, 0)
        self._has_surplus = False
        self._pulses = 0  # a bit for each trigger pin whose pulse the physics has not seen
        self.levels.follow(self.now_us)

    def clock_us(self) -> int:
        self.now_us += _POLL_US
        if self.now_us >= self.due_us:
            self.serve()
        return self.now_us - self._started_us

    def read(self, pin: "Pin") -> int:
        self.now_us += _POLL_US
        if (self.now_us >= self.due_us) | (not self.levels.timely & pin.mask):  # one branch
            self._begin_to_watch(pin)
            self.serve()
        return self.levels.bits >> pin.number & 1  # type: ignore[no-any-return]

    def spend(self, duration_us: int) -> None:
        self._pass(self.now_us + duration_us, False)

    def serve(self) -> None:
        self._pass(self.now_us, True)

    def sleep_us(self, duration_us: int) -> None:
        self._pass(self.now_us + max(duration_us, _POLL_US), True)

    def idle(self) -> None:
        self.sleep_us(self._event_us - self.now_us)

    def use_bus(self, bits_us: int) -> None:
        self._pass(self.now_us + TRANSFER_CALL_US + bits_us, False)

    def await_level(self, pin: "Pin", is_high: bool, most_us: int) -> bool:
        end_us = self.now_us + most_us
        self.runtime.hold()
        try:
            self._begin_to_watch(pin)
            while (self.levels.bits >> pin.number & 1) != is_high:
                if self.now_us >= end_us:
                    return False
                self._pass(min(self._event_us, end_us), False)
            return True
        finally:
            self.runtime.release()

    def catch_up(self) -> None:
        """Take a step now, and learn of time that has passed without a wait."""
        self._step_us = self.now_us
        self.look_again()
        self.spend(0)

    def show_outputs(self) -> None:
        """Give the physics the pins as they are now, and not their means over the last step."""
        self.catch_up()
        self._wait(self._stepped_us)

    def has_handlers(self) -> bool:
        """Whether any timer or pin has a handler that may still be called."""
        timers = [timer.request for timer in self._timers if timer.due_us != NEVER]
        return any(irq and irq.handler for irq in timers + self.levels.irqs)

    def look_again(self) -> None:
        """Something has changed that may bring the next event forward."""
        self.due_us = self._event_us = self.now_us

    def mask_interrupts(self, is_masked: bool) -> bool:
        before, self.interrupts.is_masked = self.interrupts.is_masked, is_masked
        if self.interrupts.pending or self.interrupts.scheduled:
            self.look_again()
        return before

    def schedule(self, handler: "Any", argument: object) -> None:
        """As `micropython.schedule`."""
        self.runtime.hold()
        is_queued = self.interrupts.schedule(handler, argument)
        self.due_us = self.now_us
        self.runtime.release()
        if not is_queued:
            raise RuntimeError("schedule queue full")

    def drive(self, number: int, word: int, at_us: int) -> None:
        before = self.outputs[number]
        if word == before:
            return
        self.runtime.hold()
        try:
            if number in self._surplus:
                since_us = max(min(at_us, self._step_us) - self._stepped_us, 0)
                self._surplus[number] += (before - word) * since_us
                self._has_surplus = True
            self.outputs[number] = word
            if number not in self.board.input_pins:
                self.levels.change(number, word > HIGH // 2, at_us)
            if self.levels.engines or self.interrupts.pending:
                self.look_again()
        finally:
            self.runtime.release()

    def count_pulse(self, number: int) -> None:
        if number in self.board.trigger_pins:
            self._pulses |= 1 << number
            self._step_us = min(self._step_us, self.now_us)
            self.look_again()

    def note_mode(self, pin: "Pin") -> None:
        self.runtime.notice_program()
        board, number = self.board, pin.number
        if pin.function != pin.IN:
            if pin.function != pin.OPEN_DRAIN:
                self.warn_if_driven_twice(number)
        elif number in board.button_pins and pin.pulls:
            self.levels.resting[number] = pin.pulls == pin.PULL_UP
            if self.levels.resting[number] == board.pressed_level:
                self.runtime.warn(
                    "GPIO %d is pulled to the level of a pressed button, so a press changes"
                    " nothing. Change the pull, or buttons.pressed in the profile.",
                    number,
                )
            self.catch_up()
        elif number not in board.input_pins:
            self.levels.change(number, pin.pulls == pin.PULL_UP, self.now_us)

    def watch(self, pin: "Pin", irq: "Irq") -> None:
        self.runtime.notice_program()
        self.levels.irqs[pin.number] = irq
        self._begin_to_watch(pin)

    def add_timer(self, timer: "Timer") -> None:
        self.runtime.notice_program()
        if timer not in self._timers:
            self.runtime.allow_allocation(True)
            self._timers = self._timers + [timer]  # noqa: RUF005
            self.runtime.allow_allocation(False)
        self._timer_us = self.now_us
        self.look_again()

    def remove_timer(self, timer: "Timer") -> None:
        timer.due_us = NEVER

    def _begin_to_watch(self, pin: "Pin") -> None:
        if not self.levels.timely & pin.mask:
            self.levels.timely |= pin.mask
            if pin.function == pin.IN:
                self.warn_if_unwired(pin.number)
            if pin.number in self.board.button_pins:
                self.runtime.hint(READS_A_BUTTON, pin.number)

    def _pass(self, end_us: int, serves_soft: bool) -> None:
        """Let time pass. Hard handlers break in, and with `serves_soft` the others too."""
        interrupts, runtime = self.interrupts, self.runtime
        runtime.hold()
        try:
            is_free = not (interrupts.in_hard or interrupts.is_masked)
            serves_soft = serves_soft and is_free and not interrupts.in_soft
            while True:
                if self.now_us >= self._event_us:
                    self._take_events()
                if is_free and interrupts.pending:
                    interrupts.serve_pending()
                    self.now_us += self._handler_us
                    continue
                if serves_soft and interrupts.scheduled:
                    self.due_us = self._event_us
                    interrupts.serve_scheduled()
                elif self.now_us < end_us:
                    self.now_us = min(self._event_us, end_us)
                    continue
                if self.now_us >= end_us:
                    break
            is_waiting = interrupts.scheduled and is_free and not interrupts.in_soft
            self.due_us = self.now_us if is_waiting else self._event_us
        finally:
            runtime.release()

    def _take_events(self) -> None:
        while True:
            edge_us = self.levels.advance(min(self._step_us, self.now_us))
            if self._step_us > self.now_us:
                break
            self._step()
        if self.now_us >= self._timer_us:
            self._fire_timers()
        if self.now_us >= self.watchdog_us:
            self.runtime.warn("the watchdog reset the board, because nothing fed it in time.")
            self.runtime.reset(WDT_RESET)
        self._event_us = min(self._step_us, edge_us, self._timer_us)

    def _step(self) -> None:
        """Bring the physics up to `_step_us`."""
        outputs, span_us = self.outputs, self._step_us - self._stepped_us
        has_surplus, self._has_surplus = self._has_surplus, False
        if has_surplus:
            for number in self.board.motor_pins:
                self._levels_now[number] = outputs[number]
                outputs[number] += self._surplus[number] // max(span_us, 1)
                self._surplus[number] = 0
        try:
            self._stepped_us = self._wait(self._step_us)
        finally:
            if has_surplus:
                for number in self.board.motor_pins:
                    outputs[number] = self._levels_now[number]
        if self._pulses:
            for number in self.board.trigger_pins:
                if self._pulses >> number & 1:
                    super().count_pulse(number)
            self._pulses = 0
            self._wait(self._stepped_us)
        self.now_us = max(self.now_us, self._stepped_us)
        self._step_us = self._stepped_us + min(self.inputs[ECHO_EDGE_IN_US], STEP_US)
        self.levels.follow(self._stepped_us)

    def _fire_timers(self) -> None:
        """As in the Pico SDK, ticks that were missed follow each other with no pause."""
        first_us, has_ended = NEVER, False
        for timer in self._timers:
            if timer.due_us <= self.now_us and not timer.request.is_pending:
                timer.due_us = timer.due_us + timer.period_us if timer.repeats else NEVER
                self.interrupts.request(timer.request, timer.request.triggers)
            first_us = min(first_us, timer.due_us)
            has_ended = has_ended or timer.due_us == NEVER
        if has_ended:
            self.runtime.allow_allocation(True)
            self._timers = [timer for timer in self._timers if timer.due_us != NEVER]
            self.runtime.allow_allocation(False)
        self._timer_us = max(first_us, self.now_us + 1)
