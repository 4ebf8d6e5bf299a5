"""A contest with no computer: the buttons, a hand and the LEDs."""

import pytest

from tests.support.board import VirtualBoard

EXPLORE, RESUME, RUN = ["left"], ["left", "centre"], ["right"]
ERASE = SOLVED = ["left", "centre", "right"]
CRASHED, STOPPED, REFUSED = ["left"], ["centre"], ["left", "right"]
HOLD_LEFT, HOLD_RIGHT = "left 1500", "right 1500"


@pytest.fixture(scope="module")
def board():
    with VirtualBoard("contest") as started:
        yield started


def outcome_after(board, *gestures, runs=1):
    """Start it, wait until it has stood still again, and read the LEDs."""
    expected = board.status()["runs"] + runs
    for gesture in gestures:
        board.say(gesture)
    board.run_until(lambda now: now["runs"] == expected and not now["driving"])
    return board.lit_leds()


def wait_for_choice(board, leds):
    board.run_until(lambda now: now["leds"] == leds)


def test_five_runs_with_a_crash_and_a_power_cycle(board):
    board.flash()
    board.say("unplug")
    wait_for_choice(board, EXPLORE)
    board.say("knock 20000")
    assert outcome_after(board, "press right") == CRASHED

    board.say("cut")
    board.say("power")
    board.say("unplug")
    wait_for_choice(board, RESUME)
    assert outcome_after(board, "press right") == SOLVED

    board.press("left")  # the outcome has been seen
    wait_for_choice(board, RUN)
    assert outcome_after(board, "press right") == SOLVED

    board.press("left", HOLD_LEFT)  # faster
    board.say("knock 1000")
    assert outcome_after(board, "press right") == CRASHED

    board.press("left")
    assert outcome_after(board, "press right") == SOLVED
    board.say("plug")
    run = board.pull()
    assert run["run"]["speed"] == "safe", "a crash takes the speed down a level"
    assert run["map_before"] and run["proved"]


def test_a_held_start_explores_rests_and_runs_at_the_chosen_speed(board):
    board.flash()
    board.press(HOLD_LEFT)
    assert outcome_after(board, f"press {HOLD_RIGHT}", runs=2) == SOLVED
    assert board.pull()["run"]["speed"] == "fast"


def test_only_a_held_button_erases_and_then_there_is_nothing_to_run(board):
    board.flash()
    board.ok("run", "explore")
    wait_for_choice(board, RUN)
    board.press("left", "right")
    wait_for_choice(board, ERASE)
    assert board.pull()["outcome"] == "solved"
    board.press("left", HOLD_RIGHT)
    wait_for_choice(board, EXPLORE)
    runs = board.status()["runs"]
    board.press("left", "left", "right")
    wait_for_choice(board, REFUSED)
    assert board.status()["runs"] == runs
    assert board.tool("pull").returncode == 1


def test_a_start_waits_for_the_hand_and_a_button_stops_the_run(board):
    board.flash()
    before = board.status()
    with board.paused():
        for gesture in ("press right", "hand 8000"):
            board.say(gesture)
        assert not board.run_until(lambda now: now["runs"] > before["runs"])["gestures"]
        board.run_until(lambda now: now["cell"] != [0, 0])
        assert outcome_after(board, "press left 1000", runs=0) == STOPPED
    assert "button" in board.pull()["message"]


def test_detach_arms_a_robot_that_has_no_buttons(board, tmp_path):
    profile = tmp_path / "bare.toml"
    profile.write_text('extends = "gemini"\nwithout = ["buttons"]\n')
    board.flash("--robot", profile)
    runs = board.status()["runs"]
    for job in ("explore", "shortest"):
        assert "hold a hand close to" in board.ok("run", job, "--detach")
        board.say("unplug")
        board.say("hand 100")  # something passes by
        board.press("right")
        assert board.status()["runs"] == runs
        runs += 1
        board.say("hand")
        board.run_until(lambda now, runs=runs: now["runs"] == runs and not now["driving"])
        board.say("plug")
    assert board.pull()["run"]["moves"] > 0
