"""flash, run, pull and erase, and plain mpremote, on the virtual board."""

import json
import re
from pathlib import Path

import pytest

from scripts.package import generated_files
from tests.support.board import VirtualBoard, failed, in_process, succeeded

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def board():
    with VirtualBoard("demo") as started:
        yield started


def simulated(*arguments):
    return json.loads(in_process("sim", *arguments, "--json").stdout)


def strategy_file(folder, *body):
    path = folder / "my plan.py"
    path.write_text("def explore(mouse):\n" + "".join(f"    {line}\n" for line in body))
    return path


@pytest.mark.parametrize(
    ("maze", "flags"),
    [("demo", ()), ("contest", ("--robot", "front")), ("32x32", ("--route", "fastest"))],
)
def test_a_board_gives_the_run_that_sim_gives(maze, flags, tmp_path):
    if maze == "32x32":
        maze = tmp_path / "large.txt"
        drawing = in_process("maze", "generate", "--kind", "contest", "--size", "32x32")
        maze.write_text(succeeded(drawing))
    with VirtualBoard(maze) as board:
        board.flash("--course", maze, *flags)
        assert "The wheels will move" in board.ok("run", "explore")
        assert board.pull()["run"] is None
        board.power_cycle()
        board.ok("run", "shortest")
        pulled = board.pull()
    assert pulled["outcome"] == "solved"
    assert pulled == simulated(maze, *flags)


@pytest.mark.parametrize(
    "flags", [("--strategy", "left-hand"), ("--route", "shortest"), ("--route", "fastest")]
)
def test_the_largest_maze_that_flash_accepts_is_solved(board, flags, tmp_path):
    refusal = failed(board.tool("flash", "--size", "255x255", *flags), 2)
    maze = tmp_path / "largest.txt"
    size = re.search(r"\((\d+x\d+)\)", refusal)[1]
    maze.write_text(succeeded(in_process("maze", "generate", "--size", size)))
    with VirtualBoard(maze) as large:
        large.flash("--course", maze, *flags)
        large.ok("run", "explore")
        large.ok("run", "shortest")


def test_the_files_for_mip_are_current():
    stale = [path.name for path, text in generated_files().items() if path.read_text() != text]
    assert not stale, "run scripts/package.py"


def test_plain_mpremote_is_enough():
    def call(function):
        return succeeded(board.mpremote("exec", f"from micromouse import board; board.{function}"))

    with VirtualBoard("contest") as board:
        succeeded(board.mpremote("mip", "install", "package.json", cwd=PROJECT))
        assert "no robot has been chosen" in board.exec("import main")
        call("configure('gemini', width=16, height=16)")
        assert "[outcome] solved" in call("explore()")
        succeeded(board.mpremote("reset"))
        assert "[outcome] solved" in call("shortest()")
        lines = dict(line.split(" ", 1) for line in call("show()").splitlines())
        expected = simulated("contest")
        for name in ("record", "pruned", "route"):
            assert [*map(int, lines[f"[{name}]"].split())] == expected[name]
        assert "All is well" in board.ok("doctor")
        board.ok("flash")  # the sources must go, or they would hide what is compiled
        assert board.exec("import micromouse; print(micromouse.__file__)").count(".mpy") == 1
        assert board.pull() == expected


def test_flash_keeps_a_foreign_main_and_all_else_of_the_users(board):
    board.flash("--course", "demo")
    board.ok("run", "explore")
    before = board.pull()
    for text in ("first", "second"):
        write = f"with open(name, 'w') as file: file.write('#{text}')"
        board.exec(f"for name in 'main.py', 'lib/mine.py':\n {write}")
        assert "it is kept as main_old" in board.ok("flash", "--course", "demo")
    names = ("main_old.py", "main_old2.py", "lib/mine.py")
    assert board.exec(f"for name in {names}: print(open(name).read())").split() == [
        "#first", "#second", "#second",
    ]  # fmt: skip
    assert board.pull() == before


def test_erase_asks_first(board):
    board.flash("--course", "demo")
    board.ok("run", "explore")
    assert "Add --yes" in board.tool("erase").stderr
    assert board.tool("erase", input="n\n").returncode == 1
    assert board.pull()["outcome"] == "solved"
    board.ok("erase", input="y\n")
    for command in (["pull"], ["run", "shortest"], ["run", "explore", "--resume"]):
        assert "no run has been saved yet" in failed(board.tool(*command))


def test_a_users_strategy_runs_as_in_the_simulator(board):
    example = PROJECT / "examples" / "least_visited.py"
    board.flash("--course", "demo", "--strategy", example)
    board.ok("run", "explore")
    assert board.pull()["record"] == simulated("demo", "--strategy", example)["record"]


@pytest.mark.parametrize(
    ("last_line", "outcome", "cause"),
    [
        ("1 / 0", "stopped", "ZeroDivisionError"),
        ("while True: mouse.go_forward()", "crashed", "into a wall"),
        ("while True: mouse.turn_left()", "stopped", "never ends"),
        ("while True: print('thinking')", "stopped", "interrupted"),
        ("keep = [bytes(999) for _ in range(999)]", "stopped", "MemoryError"),
    ],
)
def test_a_strategy_that_fails_is_told_its_line(
    board, tmp_path, monkeypatch, last_line, outcome, cause
):
    monkeypatch.setattr("micromouse_tools.link.session.SILENCE_S", 2.0)
    path = strategy_file(tmp_path, "mouse.turn_right(); mouse.go_forward()", last_line)
    board.flash("--course", "demo", "--strategy", path)
    result = board.tool("run", "explore")
    told = " ".join((result.stdout + result.stderr).split())
    assert result.returncode == 1 and "my plan.py, line 3" in told and cause in told
    run = board.pull()
    assert run["outcome"] == outcome and run["record"][:4] == [13, 9, 13, 8]
    assert not board.status()["driving"]


def test_a_strategy_that_micropython_cannot_load_is_found_by_flash(board, tmp_path):
    board.flash("--course", "demo")
    path = strategy_file(tmp_path, "pass", "return [*range(3)]")
    writes = board.status()["writes"]
    assert "my plan.py, line 3" in failed(board.tool("flash", "--strategy", path), 2)
    assert board.status()["writes"] == writes
    path.write_text("import dataclasses\ndef explore(mouse): pass\n")
    assert "my plan.py, line 1" in failed(board.tool("flash", "--strategy", path), 2)


def test_an_unknown_speed_moves_nothing(board):
    board.flash("--course", "demo")
    runs = board.status()["runs"]
    assert "It has " in failed(board.tool("run", "explore", "--speed", "warp"), 2)
    assert board.status()["runs"] == runs


def test_flash_copies_a_sensors_own_driver_and_its_library(board, tmp_path):
    (tmp_path / "laser.py").write_text("import chip_library\n")
    (tmp_path / "chip_library.py").write_text("RANGE_MM = 1200\n")
    profile = tmp_path / "mine.toml"
    profile.write_text(
        'extends = "kit"\n[sensors.front]\nkind = "plug-in"\nx_mm = 60\ny_mm = 0\nangle_deg = 0\n'
        'driver = "laser.py"\nlibraries = ["chip_library.py"]\n'
    )
    board.flash("--robot", profile, "--course", "demo", "--pitch", 300)
    paths = board.exec(
        "from micromouse.storage import saved\n"
        "sensor = saved.load_settings().profile['sensors']['front']\n"
        "for path in [sensor['driver']] + sensor['libraries']: print(open(path).read())"
    )
    assert paths.split("\n\n")[:2] == ["import chip_library", "RANGE_MM = 1200"]
    board.mpremote("rm", ":mouse/user/chip_library.py")
    assert "chip_library.py, which is missing" in board.tool("doctor").stdout
