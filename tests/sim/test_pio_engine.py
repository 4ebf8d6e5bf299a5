"""Our PIO assembler and state machine, against rp2040py's, and against plain stepping."""

# ruff: noqa: F821

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rp2040py.rp2040 import RP2040
from rp2040py.utils import pio_assembler as theirs

from micromouse_sim.physics.pico import rp2
from micromouse_sim.physics.pico.pio_assembler import Program
from micromouse_sim.physics.pico.pio_block import Block
from micromouse_sim.physics.pico.pio_engine import Engine

# The RP2040 data sheet's addresses for state machine 0 of PIO0, and for the pins' pads
PIO0, PADS, INPUT_ENABLE = 0x50200000, 0x4001C004, 0x40
TXF0, RXF0, INSTR_MEM, EXECCTRL, SHIFTCTRL, PINCTRL = 0x10, 0x20, 0x48, 0xCC, 0xD0, 0xDC
HZ = 1_000_000  # so that a cycle is a microsecond

SOURCES, REGISTERS = st.sampled_from((0, 1, 2, 3, 6, 7)), st.sampled_from((1, 2))
BITS, FIVE = st.integers(1, 31), st.integers(0, 31)
INSTRUCTIONS = st.one_of(
    st.builds(theirs.pio_jmp, FIVE, st.integers(0, 7)),
    st.builds(theirs.pio_in, SOURCES, BITS),
    st.builds(theirs.pio_out, st.sampled_from((1, 2, 3, 6)), BITS),
    st.builds(theirs.pio_mov, st.sampled_from((1, 2, 6, 7)), SOURCES, st.integers(0, 2)),
    st.builds(theirs.pio_set, REGISTERS, FIVE),
    st.sampled_from((0x8000, 0x8080)),  # push and pull, which do not block
)


def engine_of(program, pins=0):
    block = Block(SimpleNamespace(levels=SimpleNamespace(bits=pins), pins={}), None)
    engine = Engine(block, 0)
    engine.load(program, HZ)
    engine.is_active, engine.is_idle = True, False
    return engine


def program_of(words):
    program = Program()
    program.words, program.wrap_from = list(words), len(words) - 1
    return program


def registers(engine):
    return engine.pc, engine.x, engine.y, engine.isr, engine.osr


@given(
    st.lists(INSTRUCTIONS, min_size=32, max_size=32), st.integers(0, 2**30 - 1), st.booleans(),
    st.booleans(), st.lists(st.integers(0, 2**32 - 1), max_size=4),
)  # fmt: skip
def test_any_program_does_step_by_step_what_it_does_in_rp2040py(
    words, pins, in_right, out_right, sent
):
    ours, chip = engine_of(program_of(words), pins), RP2040()
    ours.in_base, ours.jump_pin, ours.shifts_in_right, ours.shifts_out_right = (
        5,
        9,
        in_right,
        out_right,
    )
    machine, write = chip.pio[0].machines[0], chip.write_uint32
    for address, word in enumerate(words):
        write(PIO0 + INSTR_MEM + 4 * address, word)
    for pin in range(30):
        write(PADS + 4 * pin, INPUT_ENABLE)
        chip.gpio[pin].set_input_value(bool(pins >> pin & 1))
    write(PIO0 + EXECCTRL, 9 << 24 | 31 << 12)
    write(PIO0 + SHIFTCTRL, out_right << 19 | in_right << 18)
    write(PIO0 + PINCTRL, 5 << 15)
    for word in sent:
        write(PIO0 + TXF0, word)
        ours.tx.append(word)
    machine.enabled, machine.output_shift_count = True, 32
    for _ in range(100):
        ours.step()
        machine.step()
        theirs_now = (
            machine.pc,
            machine.x,
            machine.y,
            machine.input_shift_reg,
            machine.output_shift_reg,
        )
        assert registers(ours) == theirs_now
    assert list(ours.rx) == [
        chip.read_uint32(PIO0 + RXF0) for _ in range(machine.rx_fifo.item_count)
    ]


NEAR_JUMPS = st.builds(theirs.pio_jmp, st.integers(0, 3), st.integers(0, 5), st.integers(0, 3))
LOOPS = st.lists(NEAR_JUMPS | INSTRUCTIONS.filter(lambda word: word >> 13), min_size=4, max_size=4)


@settings(max_examples=400)
@given(LOOPS, st.integers(0, 900), st.integers(0, 900))
def test_skipping_loops_gives_what_plain_stepping_does(words, x, y):
    skipping, plain = (engine_of(program_of(words)) for _ in range(2))
    skipping.x, skipping.y = plain.x, plain.y = x, y
    for until_us in (700, 3000):
        skipping.run_until(until_us)
    while plain.cycle < skipping.cycle:
        plain.step()
    assert (plain.cycle, *registers(plain)) == (skipping.cycle, *registers(skipping))


def test_a_count_of_billions_of_cycles_is_exact_and_takes_few_steps():
    @rp2.asm_pio()
    def delay():
        label("again")
        jmp(x_dec, "again")[1]
        push()
        pull()

    engine = engine_of(delay)
    engine.x = 3_000_000_000
    engine.run_until(6_000_000_002)
    assert not engine.rx
    engine.run_until(6_000_000_003)
    assert len(engine.rx) == 1


def test_autopush_and_autopull_stall_at_their_fifos():
    @rp2.asm_pio(autopush=True, autopull=True)
    def halves():
        out(x, 16)
        in_(x, 16)

    engine = engine_of(halves)
    engine.push_bits = 16
    engine.tx.extend((0x11112222, 0x33334444, 0x55556666))
    engine.run_until(100)
    assert engine.is_idle and list(engine.rx) == [0x1111, 0x2222, 0x3333, 0x4444]
    engine.wake(100)
    engine.rx.clear()
    engine.run_until(200)
    assert engine.is_idle and list(engine.rx) == [0x5555, 0x6666]


def test_the_assembler_gives_the_words_of_rp2040pys():
    @rp2.asm_pio()
    def program():
        label("start")
        wait(1, pin, 3)
        wrap_target()
        in_(pins, 32)
        out(exec, 16)[7]
        push(iffull, noblock)
        pull()
        mov(y, reverse(osr))
        irq(block, rel(1))
        wrap()
        set(pindirs, 21)
        jmp(x_not_y, "start")

    assert (program.wrap_to, program.wrap_from) == (1, 6)
    assert program.words == [
        theirs.pio_wait(True, 1, 3), theirs.pio_in(0, 32), theirs.pio_out(7, 16, 7), 0x8040, 0x80A0,
        theirs.pio_mov(2, 7, 2), 0xC031, theirs.pio_set(4, 21), theirs.pio_jmp(0, 5),
    ]  # fmt: skip


@pytest.mark.parametrize(("is_optional", "bits"), [(False, 0b10_011), (True, 0b1_10_11)])
def test_a_side_set_shares_its_bits_with_the_delay(is_optional, bits):
    def program():
        nop().side(2)[3]
        nop() if is_optional else nop().side(0)

    assert rp2.asm_pio(sideset_init=(2, 2))(program).words[0] >> 8 & 31 == bits


def test_programs_load_from_the_top_until_the_memory_is_full():
    block = Block(None, None)
    assert [block.load(program_of([3] * length)) for length in (20, 12)] == [12, 0]
    assert (block.memory[0], block.memory[12]) == (3, 15)
    with pytest.raises(OSError, match="12"):
        block.load(program_of([0]))
