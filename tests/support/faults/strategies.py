"""Strategies that get in the way of a stop, or fill the memory."""

import signal
import tempfile
from pathlib import Path

from tests.support.board import TIMEOUT_S, VirtualBoard
from tests.support.faults.common import Trials, spread, wait_for_driving
from tests.support.faults.link import start_tool

FOLLOW = """
def follow(mouse):
    mouse.turn_right()
    while mouse.wall_ahead():
        mouse.turn_left()
    mouse.go_forward()
def explore(mouse):
"""
# Each catches everything. The first lets the run end at its next call of the mouse.
CATCHES_IN_THE_MOUSE = """
    while mouse.still_in_maze():
        try:
            follow(mouse)
        except BaseException:
            pass
"""
CATCHES_IN_ITS_OWN_CODE = """
    while mouse.still_in_maze():
        follow(mouse)
        try:
            for _ in range(300000):
                pass
        except:
            pass
"""
NEVER_ENDS = """
    while True:
        try:
            while True:
                follow(mouse)
        except:
            pass
"""
CATCHERS = (CATCHES_IN_THE_MOUSE, CATCHES_IN_ITS_OWN_CODE, NEVER_ENDS)
HOGS = (
    "hoard.append([[0] * 16 for _ in range(16)])",
    "hoard.extend(str(n) * 2 for n in range(300))",
    "for _ in range(200): hoard[0] = (hoard[0],)",  # fills even the smallest gaps
    "try: hoard.append(bytearray(3000))\n        except MemoryError: squeeze()",
)
HOG = """
    global hoard
    hoard = [None]
    def squeeze():
        try:
            while True:
                hoard[0] = (hoard[0],)
        except MemoryError:
            pass
    while True:
        follow(mouse)
        {}
"""
EARLY_S = 10


def flash_strategy(board: VirtualBoard, body: str, *flags: object) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "plan.py")
        path.write_text(FOLLOW + body)
        board.flash("--strategy", path, *flags)


def ctrl_c_is_caught(board: VirtualBoard, most: int) -> Trials:
    for body in CATCHERS:
        flash_strategy(board, body)
        for seconds in spread(EARLY_S, max(most // len(CATCHERS), 1)):
            board.say("pace 10")
            tool = start_tool(board, "run", "explore")
            with board.paused():
                wait_for_driving(board, seconds + 2)
                tool.send_signal(signal.SIGINT)
                assert "The robot has stopped" in tool.communicate(timeout=TIMEOUT_S)[1]
            assert tool.returncode == 130
            _check_stopped(board, "interrupted")
            yield


def button_is_caught(board: VirtualBoard, most: int) -> Trials:
    for body in CATCHERS:
        flash_strategy(board, body)
        for seconds in spread(EARLY_S, max(most // len(CATCHERS), 1)):
            board.say("pace 10")
            tool = start_tool(board, "run", "explore")
            with board.paused():
                wait_for_driving(board, seconds + 2)
                board.say("press left 1000")
            tool.communicate(timeout=TIMEOUT_S)
            assert tool.returncode == 1
            _check_stopped(board, "a button was pressed")
            yield


def connecting_tool_is_caught(board: VirtualBoard, most: int) -> Trials:
    for body in CATCHERS:
        flash_strategy(board, body)
        for seconds in spread(EARLY_S, max(most // len(CATCHERS), 1)):
            board.say("pace 10")
            board.ok("run", "explore", "--detach")
            with board.paused():
                board.say("press right")
                wait_for_driving(board, seconds + 2)
                board.pull()
            _check_stopped(board, "interrupted")
            yield


def heap_is_filled(board: VirtualBoard, most: int) -> Trials:
    for hog in HOGS[:most]:
        flash_strategy(board, HOG.format(hog))
        assert board.tool("run", "explore").returncode == 1
        run = board.pull()
        assert run["outcome"] == "stopped" and len(run["record"]) > 4
        assert run["message"].startswith("plan.py, line "), run["message"]
        assert "the strategy has filled the memory" in run["message"]
        assert not board.status()["driving"]
        yield


def _check_stopped(board: VirtualBoard, cause: str) -> None:
    status = board.status()
    assert not status["driving"] and not status.get("crash")
    board.say("pace max")
    board.power_cycle()  # what is there now was saved before the command ended
    run = board.pull()
    assert run["outcome"] == "stopped" and len(run["record"]) > 4
    assert run["message"].startswith("plan.py") and cause in run["message"], run["message"]
    board.ok("erase", "--yes")
