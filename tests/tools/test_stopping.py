"""Whatever a strategy does, the robot can be stopped, and its run is kept."""

import math
import signal

import pytest

from tests.support.board import TIMEOUT_S, VirtualBoard, wait_until
from tests.support.faults import strategies
from tests.support.faults.common import wait_for_driving
from tests.support.faults.link import start_tool

BRAKING_MM = 50  # from 400 mm/s; a robot that coasts goes more than a cell
TAKES_THE_HEAP_AS_IT_LOADS = """
    bytearray(16000)  # little, but more than is left
import gc
kept = []
while hasattr(gc, "mem_free") and (gc.collect(), gc.mem_free())[1] > 14000:
    kept.append(bytes(2000))
"""


@pytest.fixture(scope="module")
def board():
    with VirtualBoard("contest", "--physics") as started:
        yield started


@pytest.mark.parametrize(
    "fault",
    [
        strategies.ctrl_c_is_caught,
        strategies.button_is_caught,
        strategies.connecting_tool_is_caught,
    ],
)
@pytest.mark.slow
def test_a_strategy_cannot_catch_a_stop(board, fault):
    trials = 2 * len(strategies.CATCHERS)
    assert len(list(fault(board, trials))) == trials


@pytest.mark.slow
def test_a_strategy_that_fills_the_heap_is_blamed_and_its_run_is_kept(board):
    assert len(list(strategies.heap_is_filled(board, 99))) == len(strategies.HOGS)


def test_a_file_that_takes_the_memory_as_it_loads_is_blamed():
    with VirtualBoard("contest") as board:
        strategies.flash_strategy(board, TAKES_THE_HEAP_AS_IT_LOADS)
        assert board.tool("run", "explore").returncode == 1
        message = board.pull()["message"]
    assert message.startswith("plan.py") and "the strategy has filled the memory" in message


def test_a_button_stops_a_busy_loop_and_the_menu_comes_back(board):
    strategies.flash_strategy(board, "    follow(mouse)\n    while True:\n        pass\n")
    board.say("press right")
    wait_until(lambda: board.status()["cell"] != [0, 0])
    board.say("press left")
    wait_until(lambda: board.status()["leds"] == ["left", "centre"])  # it offers to resume
    run = board.pull()
    assert run["outcome"] == "stopped" and run["record"] == [0, 0, 0, 1, -1, -1]
    assert "a button was pressed, and the strategy did not end" in run["message"]


def test_what_a_strategy_prints_is_never_taken_for_an_event(board):
    lines = ["[stuck] hmm", "[reply] 1", "[quiet]", "[end] of the corridor"]
    strategies.flash_strategy(board, "".join(f"    print({line!r})\n" for line in lines))
    said = board.tool("run", "explore").stdout
    assert all(line in said.splitlines() for line in lines) and "returned at" in said


def test_a_stop_that_the_board_does_not_confirm_is_not_claimed(board):
    board.flash()
    board.say("pace 2")
    tool = start_tool(board, "run", "explore")
    with board.paused():
        wait_for_driving(board, 1)
        board.say("silence")
        tool.send_signal(signal.SIGINT)
        message = tool.communicate(timeout=TIMEOUT_S)[1]
        assert board.status()["driving"]
    board.say("pace max")
    board.power_cycle()
    assert "has not confirmed" in message and "Switch the robot off" in message
    assert "interrupted" not in message


def test_a_second_ctrl_c_does_not_cut_the_braking_short(board):
    board.flash()
    board.ok("run", "explore", "--detach")
    with board.paused():
        board.press("right")
        interrupted_at = board.run_until(lambda now: now["cell"] != [0, 0])["pose"]
        with open(board.port, "wb", buffering=0) as port:
            port.write(b"\x03" * 5)
        assert board.pull()["message"] == "interrupted"
    board.exec("import time; time.sleep(1)")
    assert math.dist(board.status()["pose"][:2], interrupted_at[:2]) < BRAKING_MM
