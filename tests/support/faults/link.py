"""The cable fails, or somebody breaks in on a run."""

import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.board import TIMEOUT_S, VirtualBoard, failed, wait_until
from tests.support.faults.common import (
    Trials,
    cost,
    kept,
    spread,
    wait_for_driving,
    with_an_old_run,
)

REPORT_WITHIN_S = 10
EARLY_S = 20  # well before the goal
WRAP_COUNTS = 1 << 16
COUNTS_PER_CELL = 1000  # a little under a gemini's


def cable_during_a_pull(board: VirtualBoard, most: int) -> Trials:
    with_an_old_run(board)
    with tempfile.TemporaryDirectory() as folder:
        whole = Path(folder, "whole")
        for point in spread(cost(board, "bytes", lambda: board.ok("pull", "--out", whole)), most):
            out = Path(folder, str(point))
            board.say(f"unplug {point}")
            result = board.tool("pull", "--out", out)
            if result.returncode:
                assert "lost the board" in failed(result) and not out.exists()
            else:  # the run was already here
                assert _contents(out) == _contents(whole)
            board.say("plug")
            yield


def cable_during_a_run(board: VirtualBoard, most: int) -> Trials:
    with_an_old_run(board)
    for point in spread(cost(board, "bytes", lambda: board.ok("run", "explore")), most):
        board.say(f"unplug {point}")
        result = board.tool("run", "explore")
        if result.returncode:
            assert "lost the board" in failed(result)
        else:  # the result was already here
            assert "no route has fewer" in result.stdout
        board.say("plug")
        assert kept(board).solved
        yield


def cable_while_it_drives(board: VirtualBoard, most: int, maze: object = "contest") -> Trials:
    """With physics. Output that nobody reads must cost the second run no time."""
    board.flash("--course", maze, "--route", "fastest")
    board.ok("run", "explore")
    board.ok("run", "shortest", "--speed", "fast")
    usual_s = board.pull()["run"]["seconds"]
    for point in spread(20, most):
        runs = board.status()["runs"]
        board.say("pace 5")
        tool = start_tool(board, "run", "shortest", "--speed", "fast")
        with board.paused():
            wait_for_driving(board, usual_s * point / 100)
            board.say("unplug")
        board.say("pace max")
        assert "lost the board" in tool.communicate(timeout=TIMEOUT_S)[1]
        wait_until(lambda: not board.status()["running"])
        assert (board.status()["crash"], board.status()["runs"]) == ("", runs + 1)
        board.say("plug")
        run = board.pull()
        assert run["outcome"] == "solved" and abs(run["run"]["seconds"] / usual_s - 1) < 0.02
        yield


def noise_and_silence(board: VirtualBoard, most: int) -> Trials:
    """From the first, and from the middle of a run. Only here does the time count."""
    board.flash()
    cases = [(fault, at_s) for at_s in (0, 5) for fault in ("silence", "noise")]
    for fault, at_s in cases[:most]:
        board.say("pace 10")
        if not at_s:
            board.say(fault)
        tool = start_tool(board, "run", "explore")
        if at_s:
            wait_for_driving(board, at_s)
            board.say(fault)
        began_s = time.monotonic()
        message = tool.communicate(timeout=TIMEOUT_S)[1]
        assert time.monotonic() - began_s < REPORT_WITHIN_S
        assert tool.returncode == 1 and "Traceback" not in message
        assert ("does not answer" if fault == "silence" else "prints noise") in message, message
        assert not at_s or "Switch the robot off" in message
        board.say("pace max")
        board.power_cycle()
        yield


def ctrl_c_while_it_drives(board: VirtualBoard, most: int) -> Trials:
    board.flash()
    for seconds in spread(EARLY_S, most):
        board.say("pace 10")
        tool = start_tool(board, "run", "explore")
        with board.paused():
            wait_for_driving(board, seconds + 2)
            tool.send_signal(signal.SIGINT)
            assert "interrupted" in tool.communicate(timeout=TIMEOUT_S)[1]
        assert not board.status()["driving"]
        board.power_cycle()  # what is there now was saved before the command ended
        _check_stopped(board)
        yield


def tool_while_it_drives(board: VirtualBoard, most: int) -> Trials:
    board.flash()
    for seconds in spread(EARLY_S, most):
        board.ok("run", "explore", "--detach")
        with board.paused():
            board.say("press right")
            wait_for_driving(board, seconds + 2)
            board.exec("pass")
        assert not board.status()["driving"]
        _check_stopped(board)
        yield


def counters_wrap(board: VirtualBoard, most: int, maze: object = "contest") -> Trials:
    """With physics. Its ticks wrap 4 s after each reset, and its counts have 16 bits."""
    board.flash("--course", maze)
    for _ in range(most):
        began_s = board.status()["seconds"]
        board.ok("run", "explore")
        passed_s = board.status()["seconds"] - began_s
        figures = board.pull()["explore"]
        assert figures["moves"] * COUNTS_PER_CELL > WRAP_COUNTS
        assert 0.9 * passed_s < figures["seconds"] < passed_s
        assert not board.status()["crash"]
        yield


def _check_stopped(board: VirtualBoard) -> None:
    board.say("pace max")
    run = board.pull()
    assert (run["outcome"], run["message"]) == ("stopped", "interrupted")
    assert len(run["record"]) == 2 * run["explore"]["moves"] + 4 > 4
    board.ok("erase", "--yes")


def start_tool(board: VirtualBoard, *command: str) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-m", "micromouse_tools", *command, "--port", board.port],
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        # A job that was started in the background passes on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}
