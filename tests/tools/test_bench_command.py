import csv
import json
import sys
from pathlib import Path

import pytest

from micromouse_tools.bench import pool, worker
from micromouse_tools.bench.spreadsheet import as_text
from tests.support.command_line import call, refusal
from tests.support.mazes import DRAWING, GRID

FOLLOW = """\
    while mouse.still_in_maze():
        mouse.turn_right()
        while mouse.wall_ahead():
            mouse.turn_left()
        mouse.go_forward()
"""
OUR_SOLVER = f'"{sys.executable}" -m micromouse_tools mms'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def strategy(name, first_line="pass"):
    return save(name, f"import os, time\ndef explore(mouse):\n    {first_line}\n{FOLLOW}")


def bench(*arguments):
    status, out, _ = call("bench", *arguments, "--json")
    return status, json.loads(out)


def read_csv(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_folders_are_searched_in_order_and_a_bad_file_ends_nothing():
    save("set/b/deep.txt", GRID)
    save("set/a.txt", "1 1 1\n1 0\n1 1 1\n")
    save("set/c.maze", DRAWING)
    save("set/README.md", "Our mazes")
    status, result = bench("set", "gone.txt", "demo")
    entries = result["mazes"]
    paths = ["set/a.txt", "set/b/deep.txt", "set/c.maze", "gone.txt", "demo"]
    assert status == 1
    assert [Path(entry["path"]).as_posix() for entry in entries] == paths
    assert [entry.get("outcome") for entry in entries] == [None, "solved", "solved", None, "solved"]
    assert "a.txt, line 2, column 3" in entries[0]["error"]
    assert list(entries[3]) == ["path", "error"]
    assert (result["summary"]["mazes"], result["summary"]["solved"]) == (5, 3)
    for figure in ("moves", "turns"):
        assert result["summary"][figure] == sum(entries[i]["explore"][figure] for i in (1, 2, 4))


def test_each_maze_is_run_as_sim_runs_it():
    flags = ("--robot", "front", "--speed", "fast", "--misread", 0.01, "--seed", 3, "--goal", "5,5")
    status, result = bench("contest", *flags, "--out", "runs")
    run = json.loads(call("sim", "contest", *flags, "--json").out)
    (entry,) = result["mazes"]
    assert status == 0
    assert (entry["explore"], entry["run"]) == (run["explore"], run["run"])
    assert json.loads(Path(entry["out"], "run.json").read_text()) == run


def test_the_table_and_the_spreadsheet_keep_names_as_text():
    names = [save("=1+1", DRAWING), save("[bold]é.txt", DRAWING.replace("G  ", "G ."))]
    status, out, _ = call("bench", *names, "--csv", "results.csv", "--jobs", 1)
    assert status == 1
    assert [line.split()[:2] for line in out.splitlines()[:3]] == [
        ["maze", "outcome"], ["=1+1", "solved"], ["[bold]é.txt", "no-way"],
    ]  # fmt: skip
    assert "Its unknown walls count as walls." in out
    assert "1 of 2 solved" in out
    rows = read_csv("results.csv")
    assert [row["path"] for row in rows] == ["'=1+1", "[bold]é.txt"]
    assert rows[0]["route_length"] == "8"


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-x", "@a", " =1", "007", "1-2", "1e5", "mar3", "TRUE"]
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_change_only_where_they_must():
    assert as_text("class/ann 2.py") == "class/ann 2.py"
    assert as_text("a;=1") == "a;'=1"
    assert as_text("\t=1\x1b") == "\\t=1\\x1b"


def test_a_class_is_ranked_and_nobody_spoils_it_for_the_others():
    strategy("class/good.py")
    strategy("class/chatty.py", "os.write(1, b'x' * 1_000_000)")
    strategy("class/meddles.py", "type(mouse._inner)._count_call = lambda self: 1 / 0")
    strategy("class/exits.py", "os._exit(3)")
    strategy("class/long.py", "raise ValueError('x' * 100_000)")
    save("class/typo.py", "def explore(mouse)\n")
    strategies = ("--strategy", "class", "--strategy", "left-hand")
    status, result = bench(save("maze.txt", DRAWING), *strategies, "--csv", "marks.csv")
    ranks = {Path(row["strategy"]).stem: row["rank"] for row in result["ranking"]}
    messages = {Path(entry["strategy"]).stem: entry["message"] for entry in result["mazes"]}
    assert status == 1
    assert ranks == {
        "left-hand": 1, "chatty": 2, "good": 2, "exits": 4, "long": 4, "meddles": 4, "typo": 4,
    }  # fmt: skip
    assert messages["exits"] == "its process ended with exit status 3"
    assert messages["meddles"].startswith("meddles.py, line 3: ZeroDivisionError")
    assert messages["typo"].startswith("typo.py, line 1: does not load")
    assert len(messages["long"]) < 600
    assert [row["rank"] for row in read_csv("marks.csv")] == list("1224444")


def test_a_strategy_that_hangs_in_one_maze_goes_on_to_the_next():
    hangs = strategy("hangs.py", "time.sleep(60 * (mouse.course.width == 4))")
    mazes = save("a.txt", DRAWING), save("b.txt", GRID)
    _, result = bench(*mazes, "--strategy", hangs, "--time-limit", 2, "--jobs", 1)
    assert [entry["outcome"] for entry in result["mazes"]] == ["stopped", "solved"]
    assert "time limit of 2 s" in result["mazes"][0]["message"]


def test_one_that_always_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(pool, "GIVE_UP_AFTER", 1)
    hangs = strategy("hangs.py", "time.sleep(60)")
    _, result = bench("demo", "floor", "--strategy", hangs, "--time-limit", 0.1, "--jobs", 1)
    assert [entry["message"][:7] for entry in result["mazes"]] == ["hung, o", "not run"]


def test_a_strategy_that_takes_too_much_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(worker, "MEMORY_LIMIT_MB", 100)
    greedy = strategy("greedy.py", "held = b'x' * 120_000_000; time.sleep(60)")
    _, result = bench("demo", "--strategy", greedy, "--time-limit", 50)
    assert result["mazes"][0]["message"] == "took more than 100 MB of memory"


def test_a_program_gets_mms_statistics_in_each_maze():
    status, result = bench("contest", "demo", "--program", OUR_SOLVER, "--jobs", 1)
    entry, block_grid = result["mazes"]
    mms = entry["mms"]
    best, total = (
        mms[f"{n}-turns"] + mms[f"{n}-effective-distance"] for n in ("best-run", "total")
    )
    assert (status, entry["outcome"], entry["run"]["moves"]) == (1, "solved", 64)
    assert entry["score"] == mms["score"] == result["summary"]["score"]
    assert entry["score"] == pytest.approx(best + total / 10)
    assert entry["explore"] == {"moves": mms["total-distance"] / 2, "turns": mms["total-turns"]}
    assert "block grid" in block_grid["error"]


def test_programs_are_ranked_and_a_broken_one_is_named():
    broken = f'"{sys.executable}" {save("broken.py", "print(123)")}'
    status, out, _ = call("bench", "floor", "--program", broken, "--program", OUR_SOLVER)
    _, first, second, *_ = out.splitlines()
    assert status == 1
    assert OUR_SOLVER in first
    assert second.endswith("2000.00")
    assert f"{broken}: stopped in 1 of 1, first in floor: sent the unknown command '123'" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("empty",), "empty holds no maze files"),
        (("demo", "--strategy", "empty"), "empty holds no .py files"),
        (("demo", "--strategy", "flod"), "there is no strategy 'flod'"),
        (("demo", "--strategy", "typo.py"), "typo.py, line 1: does not load"),
        (("demo", "typo.py"), "Put --strategy before each strategy"),
        (("demo", "--speed", "warp"), "has no speed 'warp'"),
        (("demo", "--csv", "maze.txt"), "names a maze, a strategy or"),
        (("demo", "--svg", "a.svg"), "show a single run"),
        (("demo", "--program", OUR_SOLVER, "--physics"), "--physics does not go with --program"),
    ],
)
def test_refusals(arguments, message):
    Path("empty").mkdir()
    save("typo.py", "def explore(mouse)\n")
    save("maze.txt", DRAWING)
    assert message in refusal("bench", *arguments)
    assert Path("maze.txt").read_text() == DRAWING


def test_runs_kept_among_the_mazes_are_not_taken_for_mazes():
    save("set/map.txt", GRID)
    first = bench("set", "--out", "set/runs", "--csv", "set/marks.csv")
    assert first[1]["summary"]["mazes"] == 1
    assert bench("set", "--out", "set/runs", "--csv", "set/marks.csv") == first


@pytest.mark.parametrize("flag", ["--misread", "--time-limit"])
def test_nan_is_no_number(flag):
    assert flag in refusal("bench", "demo", flag, "nan")
