import sys

import psutil
import pytest

from micromouse_sim.errors import InputError
from micromouse_sim.mazes.generate import generate
from micromouse_sim.mms import program
from micromouse_sim.mms.referee import referee

SNAIL = generate("snail", 3, 3)
PRELUDE = """\
import os, subprocess, sys, time
def ask(command):
    print(command, flush=True)
    return input()
def solve():
    for cells in (2, 2, 2, 1):
        ask(f"moveForward {cells}")
        ask("turnRight")
    ask("moveForward")
"""
SCORE = 18.7  # an effective distance of 13 and 4 turns, and a tenth of both
LONG_S = 60


def judge(code, limit_s=LONG_S):
    return referee([sys.executable, "-I", "-S", "-c", PRELUDE + code], SNAIL, limit_s)


def test_a_solver_that_ends_in_the_goal():
    verdict = judge("print('a log', file=sys.stderr)\nsolve()")
    assert (verdict.outcome, verdict.message) == ("solved", "")
    assert verdict.card.statistics()["score"] == SCORE


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("print('hello')\nsolve()", "unknown command 'hello'"),
        ("solve()\nprint('done')", "unknown command 'done'"),
        ("solve()\nsys.exit(3)", "reached the goal, then its process ended with exit status 3"),
    ],
)
def test_a_stray_line_or_an_error_after_the_goal_costs_nothing(code, note):
    verdict = judge(code)
    assert verdict.outcome == "solved" and note in verdict.message
    assert verdict.card.statistics()["score"] == SCORE


def test_a_score_that_the_time_limit_cut_short_is_marked():
    verdict = judge("solve()\ntime.sleep(60)", limit_s=3)
    assert (verdict.outcome, verdict.timed_out) == ("solved", True)
    assert "may not be final" in verdict.message


@pytest.mark.parametrize(
    ("code", "remark"),
    [
        ("while ask('wasReset') == 'false': pass", "waited for a reset"),
        ("for _ in range(20_000): ask('turnLeft')", "did not end within 12800 moves and turns"),
    ],
)
def test_one_that_never_ends_is_scored_as_after_its_best_run(code, remark):
    verdict = judge(f"solve()\n{code}")
    assert (verdict.outcome, verdict.message) == ("solved", f"reached the goal, then {remark}")
    assert verdict.card.statistics()["score"] == SCORE


@pytest.mark.parametrize(
    ("code", "outcome", "message"),
    [
        ("pass", "stopped", "ended without reaching the goal"),
        ("ask('moveForward 9')", "crashed", "drove into a wall, and ended without"),
        ("1 / 0", "stopped", "ended with exit status 1: ZeroDivisionError: division by zero"),
        ("print('moveFoward')", "stopped", "unknown command 'moveFoward'"),
        ("os.write(1, b'\\xff\\n')", "stopped", "unknown command '\ufffd'"),
        ("print('x' * 100_000)", "stopped", "flooded its output: a line of more than 4096 bytes"),
        ("print('clearAllText\\n' * 200_000)", "stopped", "flooded its output: 128001 lines"),
        ("for _ in range(6000): ask('wallLeft')", "stopped", "flooded its output: 5001 lines"),
    ],
)
def test_one_that_misbehaves_is_stopped_and_its_fault_named(code, outcome, message):
    verdict = judge(code)
    assert verdict.outcome == outcome
    assert message in verdict.message
    assert verdict.card.statistics()["score"] == 2000


def test_one_that_floods_its_log(monkeypatch):
    monkeypatch.setattr(program, "MAX_LOG_MB", 1)
    verdict = judge("sys.stderr.write('x' * 2_000_000)\ntime.sleep(30)")
    assert verdict.message == "flooded its output: more than 1 MB on standard error"


def test_one_that_hangs():
    verdict = judge("os.close(1)\ntime.sleep(30)", limit_s=0.3)
    assert (verdict.outcome, verdict.timed_out) == ("stopped", True)
    assert "time limit of 0.3 s; it sent nothing (does it flush?)" in verdict.message


def test_one_that_never_reads_its_replies_does_not_block_the_referee():
    verdict = judge("print('wallLeft\\nturnLeft\\n' * 12_000)\ntime.sleep(30)", limit_s=1)
    assert (verdict.outcome, verdict.timed_out) == ("stopped", True)


def test_what_a_solver_started_ends_with_it(tmp_path):
    verdict = judge(
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        f"open({str(tmp_path / 'pid')!r}, 'w').write(str(child.pid))\n"
        "solve()"
    )
    assert (verdict.outcome, verdict.message) == ("solved", "")
    assert has_ended(int((tmp_path / "pid").read_text()))


def has_ended(pid):
    try:
        psutil.Process(pid).wait(1)
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass
    return True


def test_a_command_is_split_at_spaces_and_never_given_to_a_shell():
    command = f'"{sys.executable}" -I -S -c "import sys; sys.exit(str(sys.argv[1:]))"'
    verdict = referee(program.split_command(f'{command} "my file" $HOME; #1'), SNAIL, LONG_S)
    assert verdict.message.endswith("['my file', '$HOME;', '#1']")


@pytest.mark.parametrize(
    ("command", "message"),
    [("", "not a program"), ("./no-such-solver", "not a program"), ("a 'b", "Check its quotes")],
)
def test_a_command_that_cannot_be_run(command, message):
    with pytest.raises(InputError, match=message):
        program.split_command(command)
