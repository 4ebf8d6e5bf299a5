import json

import pytest

from micromouse import __version__
from micromouse_sim.mazes.reader import SHIPPED
from micromouse_tools.cli import COMMANDS, cli
from tests.support.command_line import call, refusal
from tests.support.mazes import GRID
from tests.support.runs import ISLAND


@pytest.fixture
def maze_file(tmp_path):
    def write(content):
        path = tmp_path / "maze.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_a_run_as_json_and_as_files(maze_file, tmp_path):
    status, out, _ = call(
        "sim", maze_file(GRID), "--strategy", "left-hand", "--json", "--out", tmp_path
    )
    run = json.loads(out)
    assert (status, run["format"], run["outcome"]) == (0, 1, "solved")
    assert run["record"][:16] == [5, 3, 4, 3, 3, 3, 4, 3, 5, 3, 5, 2, 5, 1, 4, 1]
    assert run["pruned"] == run["route"] == [5, 3, 5, 2, 5, 1, 6, 1, -1, -1]
    assert (run["explore"]["moves"], run["run"]["moves"], run["run"]["turns"]) == (19, 3, 2)
    assert json.loads((tmp_path / "run.json").read_text()) == run
    assert (tmp_path / "pruned.txt").read_text() == "5 3 5 2 5 1 6 1 -1 -1\n"
    assert (tmp_path / "record.txt").read_text().split() == list(map(str, run["record"]))
    assert call("show", tmp_path / "map.txt").status == 0


@pytest.mark.parametrize("maze", SHIPPED)
def test_the_flood_solves_every_shipped_maze(maze):
    assert json.loads(call("sim", maze, "--strategy", "flood", "--json").out)["proved"]


def test_a_follower_that_fails_names_the_flag_that_works(maze_file):
    status, out, _ = call("sim", maze_file(ISLAND), "--strategy", "right-hand")
    assert status == 1 and "came round again" in out and "--strategy flood" in out
    assert call("sim", maze_file(ISLAND), "--strategy", "flood").status == 0


def test_what_a_strategy_prints_stays_out_of_the_json(tmp_path):
    (tmp_path / "talks.py").write_text("def explore(mouse):\n    print('hello')\n")
    status, out, err = call("sim", "--strategy", tmp_path / "talks.py", "--json")
    assert (status, json.loads(out)["outcome"]) == (1, "stopped") and "hello" in err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--start", "0,0"], "the start (0, 0) is in a wall"),
        (["--goal", "9,1"], "the goal (9, 1) is outside"),
        (["--goal", "1,1:"], "X,Y:X,Y"),
        (["--speed", "ludicrous"], "It has safe, fast"),
        (["--misread", "nan"], "--misread"),
        (["--trace", "trace.csv"], "--physics"),
        (["--physics", "--pitch", "120"], "cannot spin"),
        (["--strategy", "right"], "right-hand"),
    ],
)
def test_a_wrong_flag_is_named(maze_file, flags, words):
    assert words in refusal("sim", maze_file(GRID), *flags)


@pytest.mark.parametrize("content", ["", "1 1 1\n1 0\n1 1 1\n", bytes(range(200))])
def test_a_bad_file_is_named(maze_file, content):
    assert "maze.txt" in refusal("sim", maze_file(content))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    status, out, _ = call(command, "--help")
    assert status == 0 and "Example" in out and f"micromouse {command}" in out.split("Example")[1]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_a_help_text(name):
    command = cli.get_command(None, name)
    for each in (command, *getattr(command, "commands", {}).values()):
        options = [one for one in each.params if one.param_type_name == "option"]
        assert [one.name for one in options if not one.help] == []


def test_the_version():
    assert call("--version").out == f"micromouse {__version__}\n"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("sim --out old --svg old/run.json", "--out and --svg both name"),
        ("sim --out new --html new/../new/map.txt", "--out and --html both name"),
        ("pull --out old --svg old/run.json", "--out and --svg both name"),
        ("sim --physics --trace a --svg a", "--trace and --svg both name"),
        ("sim map.txt --out .", "--out would write over map.txt"),
        ("sim map.txt --physics --trace map.txt", "--trace would write over map.txt"),
        ("sim --strategy mine.py --svg mine.py", "--svg would write over mine.py"),
        ("show old --svg old/record.txt", "--svg would write over"),
        ("maze convert old old/run.json", "written over itself"),
        ("bench demo --csv nowhere/../map.txt", "Choose another name"),
        ("bench torn.txt --csv torn.txt", "Choose another name"),
    ],
)
def test_no_output_replaces_an_input_or_another_output(tmp_path, monkeypatch, command, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.txt").write_text(GRID)
    (tmp_path / "torn.txt").write_text(GRID[:-3])
    (tmp_path / "mine.py").write_text("def explore(mouse): pass")
    call("sim", "--out", "old")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = contents()
    assert words in refusal(*command.split())
    assert contents() == before


def test_a_kit_in_a_tight_maze_is_let_in_and_told_a_dependable_pitch():
    status, _, err = call("sim", "cardboard", "--physics", "--robot", "kit")
    assert status in (0, 1)
    assert "will often fail in a corridor of 168 mm" in err
    assert "--pitch 247 or more" in err
