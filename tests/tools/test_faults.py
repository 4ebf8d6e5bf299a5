"""A few trials of each fault. benchmarks/faults.py makes many."""

import pytest

from micromouse_tools.link import session
from tests.support.board import VirtualBoard, failed
from tests.support.faults import link, power, storage


@pytest.fixture(scope="module")
def board():
    with VirtualBoard("contest") as started:
        yield started


@pytest.mark.parametrize(
    ("fault", "most"),
    [
        (power.during_a_save, 3),
        (power.during_the_save_of_a_crash, 2),
        (power.during_a_calibration, 2),
        (power.during_an_erase, 2),
        (power.during_an_exploration, 1),
        (power.during_a_flash, 1),
        (power.cable_during_a_flash, 1),
        (storage.spoilt_run, 2),
        (storage.run_from_another_course, 4),
        (storage.full_flash_memory, 1),
        (link.cable_during_a_pull, 3),
        (link.cable_during_a_run, 2),
        (link.ctrl_c_while_it_drives, 1),
        (link.tool_while_it_drives, 1),
    ],
)
@pytest.mark.slow
def test_what_must_hold_does(board, fault, most):
    assert len(list(fault(board, most))) >= most


@pytest.mark.parametrize(
    ("fault", "message"), [("silence", "does not answer"), ("noise", "prints noise")]
)
def test_a_silent_or_noisy_board_is_given_up_on(board, monkeypatch, tmp_path, fault, message):
    assert sum(session.ENTRY_TRIES_S) < link.REPORT_WITHIN_S
    assert session.SILENCE_S + session.STOPPING_S < link.REPORT_WITHIN_S
    monkeypatch.setattr(session, "ENTRY_TRIES_S", (0.2, 0.5))
    board.say(fault)
    result = board.tool("pull", "--out", tmp_path / "run")
    board.power_cycle()
    assert message in failed(result) and not (tmp_path / "run").exists()


@pytest.mark.slow
def test_a_board_that_is_only_slow_is_waited_for_and_not_called_noisy(board, monkeypatch):
    board.flash()
    boot = "import time\nprint('starting')\ntime.sleep(1.5)\n"
    board.exec(f"with open('boot.py', 'w') as file: file.write({boot!r})")
    monkeypatch.setattr(session, "ENTRY_TRIES_S", (0.5, 0.5))
    assert "no run has been saved" in failed(board.tool("pull"))
    board.exec("pass")
    monkeypatch.setattr(session, "ENTRY_TRIES_S", (1.0,))
    monkeypatch.setattr(session, "SLOW_ENTRY_TRIES_S", ())
    message = failed(board.tool("pull"))
    assert "too slow" in message and "noise" not in message


@pytest.mark.parametrize(
    "answer", ["__import__('pathlib').Path({path!r}).touch()", '["done", 7]', "[" * 5000]
)
def test_what_a_board_answers_is_never_evaluated(board, tmp_path, answer):
    witness = tmp_path / "evaluated"
    line = answer.format(path=str(witness))
    boot = f"import sys\nclass Json:\n from json import loads\n dumps = lambda _: {line!r}\n"
    board.flash()
    boot += "sys.modules['json'] = Json"
    board.exec(f"with open('boot.py', 'w') as file: file.write({boot!r})")
    assert "prints noise" in failed(board.tool("pull"))
    assert not witness.exists()
