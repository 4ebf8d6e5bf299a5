import pytest

from micromouse_sim.errors import InputError
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.mms.headless import HeadlessMms, UnknownCommand
from micromouse_sim.mms.segments import segments_of
from tests.support.mazes import parse

HOOK = """\
o---o---o---o
|           |
o   o---o   o
|   |       |
o   o---o---o
|   |       |
o---o---o---o
"""
TO_THE_GOAL = (
    "moveForward 2, turnRight, moveForward 2, turnRight, moveForward, turnRight, moveForward"
)


@pytest.fixture
def mms():
    return HeadlessMms(parse(HOOK))


def send(mms, commands):
    return " ".join(mms.execute(command) or "-" for command in commands.split(", "))


def test_sizes_and_walls(mms):
    assert send(mms, "mazeWidth, mazeHeight, wasReset") == "3 3 false"
    assert send(mms, "wallFront, wallLeft, wallRight, wallBack") == "false true true true"
    assert send(mms, "wallFront 4, wallFront 5") == "false true"


def test_drawing_commands_have_no_reply(mms):
    assert send(mms, "setWall 0 0 n, setText 0 0 two words, clearAllColor, ") == "- - - -"


@pytest.mark.parametrize("line", ["moveforward", "turnLeft 2", "moveForward 1 2", "getStat speed"])
def test_what_mms_would_not_answer_is_named(mms, line):
    with pytest.raises(UnknownCommand, match=line):
        mms.execute(line)


def test_a_move_blocked_at_once_changes_nothing(mms):
    assert (
        send(mms, "turnRight, moveForward, moveForward 0, moveForward x") == "ack crash crash crash"
    )
    assert (mms.place, send(mms, "getStat total-distance")) == ((1, 1), "0")


def test_a_move_blocked_later_goes_as_far_as_it_can_and_is_charged_in_full(mms):
    assert send(mms, "moveForward 5, getStat total-effective-distance") == "crash 6"
    assert mms.place == (1, 5)


def test_diagonals_go_from_edge_to_edge(mms):
    assert send(mms, "wallFrontRight, moveForwardHalf 3") == "true ack"
    assert send(mms, "wallRight, wallFrontLeft, wallFrontRight") == "true true false"
    assert send(mms, "turnRight45, moveForwardHalf, moveForwardHalf") == "ack ack crash"
    assert mms.place == (2, 5)


def test_the_score_is_the_best_run_and_a_tenth_of_everything(mms):
    assert (
        send(mms, "getStat score, getStat best-run-turns, turnLeft, turnRight") == "2000 -1 ack ack"
    )
    send(mms, TO_THE_GOAL)
    assert send(mms, "getStat best-run-turns, getStat best-run-effective-distance") == "3 10"
    assert send(mms, "getStat best-run-distance, getStat total-turns") == "12 5"
    assert send(mms, "getStat score") == "14.5"


def test_passing_through_the_goal_ends_no_run():
    mms = HeadlessMms(parse("o---o\n|   |\no   o\n|   |\no   o\n|   |\no---o\n"))
    assert send(mms, "moveForward 2, getStat score") == "ack 2000"


def test_a_reset_costs_fifteen_in_the_next_run(mms):
    assert send(mms, "moveForward, turnLeft, ackReset, wallFront") == "ack ack ack false"
    send(mms, TO_THE_GOAL)
    assert send(mms, "getStat best-run-effective-distance, getStat score") == "25 31.1"


@pytest.mark.parametrize(("name", "message"), [("demo", "block grid"), ("cardboard", "is open at")])
def test_mazes_that_mms_does_not_take(name, message):
    with pytest.raises(InputError, match=message):
        HeadlessMms(read_maze(name))


def test_a_zigzag_is_cut_and_a_lone_corner_is_not():
    zigzag = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]
    assert segments_of(zigzag, diagonals=True) == [(0, 1), (1, 3), (2, 1)]
    assert segments_of(zigzag, diagonals=False) == [(0, 2), (2, 2), (0, 2), (2, 2)]
    assert segments_of(zigzag[:3], diagonals=True) == [(0, 2), (2, 2)]
