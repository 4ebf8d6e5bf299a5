"""Output that nobody reads blocks on a Pico. The virtual board does that too; a run is immune."""

import re
from contextlib import closing

import pytest
from mpremote.transport_serial import SerialTransport

from tests.support.board import TIMEOUT_S, VirtualBoard, wait_until
from tests.support.faults import link, strategies
from tests.support.faults.common import wait_for_driving
from tests.support.wheels import write_corridor

CHATTER = """
    while mouse.still_in_maze():
        for line in range(20):
            print("cell", mouse.cell, "line", line)
        follow(mouse)
"""
TIMED_PRINTS = """
import time
from machine import Pin
Pin(20, Pin.OUT, value=1)
button = Pin(14, Pin.IN, Pin.PULL_UP)
while button():
    time.sleep_ms(10)
times_ms = []
for _ in range(4):
    began_ms = time.ticks_ms()
    print("x" * 99)
    times_ms.append(time.ticks_diff(time.ticks_ms(), began_ms))
Pin(20, Pin.OUT, value=0)
"""
AS_1_26_0 = "from micromouse.app import console; console.WAITS_FOR_EVER = True"


@pytest.fixture(scope="module")
def maze(tmp_path_factory):
    return write_corridor(tmp_path_factory.mktemp("maze"), "NNNENENENEESESESEENNNNWNWNNEEE")


@pytest.fixture(scope="module")
def board(maze):
    """With a slower processor it stops to look in some runs, and their times would differ."""
    with VirtualBoard(maze, "--physics", "--effect", "cpu=1") as started:
        yield started


@pytest.mark.parametrize(
    ("port_is_open", "expected_ms"), [(True, [0, 0, 1000, 1000]), (False, [0] * 4)]
)
def test_each_write_waits_once_the_buffer_is_full(board, port_is_open, expected_ms):
    board.flash()
    with closing(SerialTransport(board.port)) as transport:
        transport.enter_raw_repl()
        transport.exec_raw_no_follow(TIMED_PRINTS)
        wait_until(lambda: board.status()["leds"])
        if port_is_open:
            board.say("unplug")
            transport.close = transport.serial.close
    board.say("unplug")
    board.say("press right")
    wait_until(lambda: not board.status()["leds"])
    board.say("plug")
    printed = board.mpremote("resume", "exec", "print(*times_ms)").stdout.split()
    assert list(map(int, printed)) == pytest.approx(expected_ms, abs=3)


def test_a_pulled_cable_costs_a_second_run_no_time(board, maze):
    assert len(list(link.cable_while_it_drives(board, 1, maze))) == 1


@pytest.mark.slow
def test_printed_lines_arrive_or_are_counted_and_a_pulled_cable_holds_nothing_up(board, maze):
    strategies.flash_strategy(board, CHATTER, "--course", maze)
    said = board.ok("run", "explore")
    usual = board.pull()["explore"]
    dropped_bytes = sum(map(int, re.findall(r"\[dropped\] (\d+) bytes", said)))
    missing_lines = 20 * usual["moves"] - said.count(" line ")
    assert 0 <= missing_lines * len("cell (0, 0) ") <= dropped_bytes
    board.say("pace 5")
    tool = link.start_tool(board, "run", "explore")
    with board.paused():
        wait_for_driving(board, 1)
        board.say("unplug")
    board.say("pace max")
    tool.communicate(timeout=TIMEOUT_S)
    wait_until(lambda: not board.status()["running"])
    board.say("plug")
    assert board.pull()["explore"]["seconds"] == pytest.approx(usual["seconds"], abs=0.15)


def test_with_a_plain_terminal_only_one_write_blocks(board, maze):
    strategies.flash_strategy(board, CHATTER, "--course", maze)
    board.ok("run", "explore")
    usual_s = board.pull()["explore"]["seconds"]
    board.say("pace 5")
    with closing(SerialTransport(board.port)) as transport:
        transport.enter_raw_repl()
        transport.exec_raw_no_follow("from micromouse import board; board.explore()")
        with board.paused():
            wait_for_driving(board, 1)
            board.say("unplug")
        transport.close = transport.serial.close
    board.say("pace max")
    wait_until(lambda: not board.status()["running"])
    board.say("plug")
    run = board.pull()
    assert run["outcome"] == "solved" and usual_s < run["explore"]["seconds"] < usual_s + 1.5


@pytest.mark.slow
def test_micropython_1_26_0_prints_nothing_while_it_drives(board, maze, monkeypatch):
    strategies.flash_strategy(board, CHATTER, "--course", maze)
    said = board.exec(f"{AS_1_26_0}\nfrom micromouse import board; board.explore()")
    assert said == "[outcome] solved\n"
    board.exec(f"with open('boot.py', 'w') as file: file.write({AS_1_26_0!r})")
    monkeypatch.setattr("micromouse_tools.link.session.SILENCE_S", 3.0)
    board.say("pace 3")  # the run is silent for longer than that
    result = board.tool("run", "explore")
    board.say("pace max")
    assert result.returncode == 0 and " line " not in result.stdout
