"""Runs a PIO state machine, and skips the time for which it only waits or counts.

A machine takes up to 150 million steps a second, which no emulator in Python can follow. But most
programs spend nearly all of them in a loop. If a pass through a loop changes nothing, the machine
is idle until a pin or a FIFO changes. If a pass only counts X or Y down, many passes are one sum.
"""

from .encoder_edges import NEVER
from .pio_assembler import IN, JMP, MOV, PIN, PINS, WAIT, WAIT_GPIO, WAIT_IRQ, X, Y
from .pio_block import ALL_ONES, WINDOW_PINS, Block
from .pio_instructions import FIFO_WORDS, NONE, OPERATIONS, Registers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pio_assembler import Program

_JOIN_TX, _JOIN_RX = 1, 2
_MOST_MISSES = 4  # jumps back to other addresses, after which another loop is looked at
_HANDLER_LATE_US = 50  # at the most, for an interrupt that a running program raises
_MOST_STEPS_A_US, _SPARE_STEPS = 2, 200_000  # past this, a run would take minutes a second


class Engine(Registers):
    def __init__(self, block: Block, index: int) -> None:
        super().__init__(block, index)
        self.is_active, self.is_idle, self._is_running = False, True, False
        self.watched = 0  # a bit for each GPIO that it may read
        self._start = self._wrap_from = self._wrap_to = self._delay_mask = 0
        self._steps_left, self._steps_us = _SPARE_STEPS, 0
        self._misses = 0
        self._note_loop()

    def load(self, program: "Program", hz: int) -> None:
        """The bases of the pins are set first."""
        self._start = start = self.block.load(program)
        self.program, self.hz, self.is_active, self.is_idle = program, hz, False, True
        self._wrap_from, self._wrap_to = start + program.wrap_from, start + program.wrap_to
        self._delay_mask = (1 << program.delay_bits) - 1
        self.rx_words, self.tx_words = (
            FIFO_WORDS * (2 if program.fifo_join == own else 0 if program.fifo_join else 1)
            for own in (_JOIN_RX, _JOIN_TX)
        )
        while self.rx or self.tx:
            (self.rx or self.tx).popleft()
        self.watched = self._pins_read() << self.block.first_pin
        self.restart()

    def restart(self) -> None:
        self.pc, self.forced, self.awaits_flag = self._start, NONE, False
        self.isr, self.isr_bits, self.osr_bits = 0, 0, 32

    def wake(self, at_us: int) -> None:
        """Something that it can see is about to change."""
        if self._is_running:
            return
        if not self.is_idle:
            self.run_until(at_us)
        if self.is_idle:
            self.cycle = max(self.cycle, at_us * self.hz // 1_000_000)
        self.is_idle = not self.is_active
        self.effects += 1

    def due_us(self, now_us: int) -> int:
        is_awaited = not self.is_idle and self.block.has_handlers()
        return now_us + _HANDLER_LATE_US if is_awaited else NEVER

    def run_until(self, until_us: int) -> None:
        if self._is_running:
            return
        end, steps = until_us * self.hz // 1_000_000, 0
        most_steps = self._steps_left + _MOST_STEPS_A_US * max(until_us - self._steps_us, 0)
        self._is_running = True
        try:
            while self.cycle < end and not self.is_idle:
                pc = self.pc
                self.step()
                steps += 1
                if self.pc <= pc:
                    self._skip_passes(end)
                    if steps > most_steps:
                        self._give_up()
        finally:
            self._is_running = False
        self._steps_left, self._steps_us = min(most_steps - steps, _SPARE_STEPS), until_us

    def execute(self, word: int) -> None:
        """At once, as `StateMachine.exec` does. One that stalls is tried again later."""
        self.forced, cycle = word, self.cycle
        self._is_running = True
        try:
            self.step()
        finally:
            self._is_running, self.cycle = False, cycle

    def step(self) -> None:
        word = forced = self.forced
        pc = self.pc
        if forced == NONE:
            word = self.block.memory[pc]
            self.next_pc = self._wrap_to if pc == self._wrap_from else pc + 1 & 31
        else:
            self.forced, self.next_pc = NONE, pc
        stalls = OPERATIONS[word >> 13](self, word >> 5 & 7, word & 31)
        if self._delay_mask != 31:
            self._set_side_pins(word)
        if stalls:
            self.forced, self.is_idle = forced, True
        else:
            self.pc = self.next_pc
            self.cycle += 1 + (word >> 8 & self._delay_mask if self.forced == NONE else 0)

    def _set_side_pins(self, word: int) -> None:
        program = self.program
        if not program.is_side_optional or word & 1 << 12:
            data = word >> 8 + program.delay_bits
            self.write_pins(self.side_base, len(program.sideset_init), data, program.side_pindir)

    def _skip_passes(self, end: int) -> None:
        """After a jump back. It compares the registers with those at the last such jump."""
        if self.pc != self._loop_pc:
            self._misses += 1
            if self._misses < _MOST_MISSES:
                return
        elif (
            self.effects == self._loop_effects
            and self.isr == self._loop_isr
            and self.osr == self._loop_osr
            and self.isr_bits == self._loop_isr_bits
            and self.osr_bits == self._loop_osr_bits
            and self.forced == NONE
        ):
            if self.x == self._loop_x and self.y == self._loop_y:
                self.is_idle = True
            elif self.y == self._loop_y and not self.moved & X:
                self.x = self._count_down(self._loop_x, self.x, self.y, end)
            elif self.x == self._loop_x and not self.moved & Y:
                self.y = self._count_down(self._loop_y, self.y, self.x, end)
        self._note_loop()

    def _count_down(self, before: int, value: int, other: int, end: int) -> int:
        """It stops short of 0 and of the other register, where a jump could go another way."""
        if value > before or value <= other <= before:
            return value
        fall, period = before - value, self.cycle - self._loop_cycle
        floor = other if other < value else 0
        passes = max(min((value - floor - 1) // fall, (end - self.cycle) // period), 0)
        self.cycle += passes * period
        return value - passes * fall

    def _note_loop(self) -> None:
        self._loop_pc, self._loop_cycle, self._loop_effects = self.pc, self.cycle, self.effects
        self._loop_x, self._loop_y = self.x, self.y
        self._loop_isr, self._loop_osr = self.isr, self.osr
        self._loop_isr_bits, self._loop_osr_bits = self.isr_bits, self.osr_bits
        self._misses = self.moved = 0

    def _give_up(self) -> None:
        self.is_active, self.is_idle = False, True
        self.block.chip.runtime.warn(
            "a PIO program that never waits is not modelled above %d MHz, so its state machine was"
            " stopped. Give it a lower freq.",
            _MOST_STEPS_A_US,
        )

    def _pins_read(self) -> int:
        pins = 0
        for word in self.program.words:
            kind, first, second = word >> 13, word >> 5 & 7, word & 31
            if kind == JMP and first == PIN:
                pins |= 1 << self.jump_pin
            elif kind == WAIT and first & 3 != WAIT_IRQ:
                pins |= 1 << (second + (0 if first & 3 == WAIT_GPIO else self.in_base))
            elif kind == IN and first == PINS:
                pins |= (1 << (second or 32)) - 1 << self.in_base
            elif kind == MOV and second & 7 == PINS:
                return ALL_ONES
        return (pins | pins >> WINDOW_PINS) & ALL_ONES
