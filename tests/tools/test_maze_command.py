import json
import re

import pytest

from tests.support.command_line import call, refusal
from tests.support.mazes import DRAWING, GRID


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save_as(text, name="maze.txt"):
        (tmp_path / name).write_text(text)
        return name

    return save_as


def test_check_passes_a_sound_maze_and_says_what_wall_followers_do(save):
    assert call("maze", "check", save(DRAWING))[:2] == (
        0,
        "maze.txt: 4x3 cells, no faults\n"
        "remark: the shortest route to the goal is 8 moves\n"
        "remark: the right-hand wall follower solves it in 14 moves, 8 when pruned\n"
        "remark: the left-hand wall follower solves it in 8 moves, 8 when pruned\n",
    )


def test_a_gap_in_the_boundary_is_a_fault_unless_it_is_the_way_out():
    status, out, _ = call("maze", "check", "cardboard")
    assert status == 1
    assert "fault: a gap in the boundary, east of (4, 4)" in out
    assert call("maze", "check", "cardboard", "--goal", "exit").status == 0


def test_check_lists_every_wall_that_neighbours_disagree_about(save):
    status, out, _ = call("maze", "check", save("0 0 1 1 1 1\n1 0 1 0 1 0\n2 0 1 1 1 1\n"))
    assert status == 1
    assert "fault: cell (0, 0) has a wall to the east, but its neighbour (1, 0) has none" in out
    assert "fault: cell (2, 0) has a wall to the west, but its neighbour (1, 0) has none" in out


def test_an_unreachable_goal_is_a_fault(save):
    status, out, _ = call("maze", "check", save(DRAWING.replace("G  ", "G |")))
    assert status == 1
    assert "fault: the goal is unreachable" in out


def test_a_goal_behind_an_unknown_wall_is_no_fault(save):
    status, out, _ = call("maze", "check", save(DRAWING.replace("G  ", "G .")))
    assert status == 0
    assert "remark: no route from (0, 0) to the goal is known yet" in out


def test_breaches_of_contest_rules_are_remarks():
    status, out, _ = call("maze", "check", "floor", "--start", "1,0")
    assert status == 0
    assert "remark: contest rules: the start (1, 0) is not in a corner" in out
    assert "remark: contest rules: the start cell should have three walls" in out
    assert "remark: contest rules: no wall touches the post south-west of (1, 1)" in out


def test_diff_draws_and_lists_the_walls_that_differ(save):
    other = DRAWING.replace("| S |", "| S  ").replace("o   o---o   o---o", "o   o---o---o---o")
    status, out, _ = call("maze", "diff", save(DRAWING), save(other, "other.txt"))
    assert status == 1
    assert "o   o---oBBBo---o\n| S A           |\n" in out
    assert out.endswith(
        "only A has a wall east of (0, 0)\nonly B has a wall north of (2, 0)\n2 differences\n"
    )


def test_diff_of_block_grids_and_of_sizes(save):
    other = save(GRID.replace("0 0 S", "0 1 S"), "other.txt")
    status, out, _ = call("maze", "diff", save(GRID), other)
    assert status == 1
    assert "1 0 1 0 B S 1\n" in out
    assert "only B has a wall at (4, 3)\n" in out
    assert call("maze", "diff", "floor", "contest")[:2] == (
        1,
        "They differ in size: floor is 7x7 cells, contest is 16x16 cells.\n",
    )


@pytest.mark.parametrize("maze", ["contest", "demo"])
@pytest.mark.parametrize("learned", ["out", "out/run.json", "out/map.txt"])
def test_a_learned_map_does_not_differ_from_the_true_maze(maze, learned):
    call("sim", maze, "--out", "out", "--json")
    status, out, _ = call("maze", "diff", learned, maze)
    assert status == 0
    unknown = int(re.match(r"no differences; (\d+) unknown", out)[1])
    assert unknown < {"contest": 2 * 16 * 17, "demo": 15 * 11}[maze] / 2, "a blank map would agree"


def test_every_form_of_a_maze_gives_the_same_run():
    expected = json.loads(call("sim", "contest", "--json").out)
    for name, start in [("a.txt", b"o---"), ("a.num", b"0 0 "), ("a.maz", b"\x0e"), ("a.c", b"/*")]:
        assert call("maze", "convert", "contest", name).status == 0
        with open(name, "rb") as file:
            assert file.read().startswith(start)
        assert json.loads(call("sim", name, "--json").out) == expected


def test_convert_says_on_standard_error_what_a_format_cannot_hold(save):
    status, out, err = call("maze", "convert", save(DRAWING), "-", "--to", "num")
    assert (status, len(out.splitlines())) == (0, 12)
    assert err == "It holds no goal: use --goal 2,2.\n"


def test_a_refused_conversion_loses_nothing(save, tmp_path):
    assert "written over itself" in refusal("maze", "convert", save(DRAWING), "./maze.txt")
    assert "only 16x16" in refusal("maze", "convert", "maze.txt", save("mine", "old.maz"))
    assert (tmp_path / "maze.txt").read_text() == DRAWING
    assert (tmp_path / "old.maz").read_text() == "mine"


def test_generate_prints_a_maze_and_nothing_else():
    assert call("maze", "generate", "--kind", "snail", "--size", "3x2") == (
        0,
        "o---o---o---o\n|           |\no   o---o   o\n| S | G     |\no---o---o---o\n",
        "",
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--size", "256x2"), "1 to 255 cells a side, not 256x2"),
        (("--size", "4x4", "--kind", "contest"), "5 to 255 cells a side"),
        (("--size", "16"), "not of the form WxH"),
    ],
)
def test_generate_refuses_a_size_that_cannot_be(flags, message):
    assert message in refusal("maze", "generate", *flags)


@pytest.mark.parametrize("command", [("sim",), ("maze", "check")])
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--start", "2,2"), "maze.txt: the start (2, 2) is in a wall"),
        (("--goal", "0,0"), "maze.txt: the goal (0, 0) is in a wall"),
        (("--goal", "7,1"), "maze.txt: the goal (7, 1) is outside the maze"),
        (("--size", "9x9"), "maze.txt is 7x5"),
    ],
)
def test_a_course_must_fit_its_maze(command, flags, message, save):
    assert message in refusal(*command, save(GRID), *flags)


def test_sim_says_that_unknown_walls_count_as_walls(save):
    status, out, err = call("sim", save(DRAWING.replace("G  ", "G .")), "--json")
    assert (status, json.loads(out)["outcome"]) == (1, "no-way")
    assert "maze.txt: Its unknown walls count as walls." in err


def test_a_goal_area_may_take_in_walls_as_well_as_floor(save):
    status, out, _ = call("sim", save(GRID), "--goal", "0,0:1,1", "--strategy", "flood", "--json")
    assert (status, json.loads(out)["route"][-4:]) == (0, [1, 1, -1, -1])
