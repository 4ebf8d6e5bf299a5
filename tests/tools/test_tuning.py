"""What helps a builder to tune: ranked levels, the cause of a crash, and the history of runs."""

import csv
import json

from micromouse.maze.course import Course
from micromouse.run import Run
from micromouse.storage import history
from micromouse_tools.bench.marks import summarise
from tests.support.board import VirtualBoard, failed, in_process, succeeded
from tests.support.wheels import write_corridor

LEVELS = """
extends = "racer"
[speeds.wild]
speed_mm_s = 2000
acceleration_mm_s2 = 5000
sideways_acceleration_mm_s2 = 22000
"""
WAY = "NNNNEENNWWN"


def test_bench_ranks_levels_by_clean_runs_and_then_by_time(tmp_path):
    (tmp_path / "mine.toml").write_text(LEVELS)
    flags = "--physics", "--robot", tmp_path / "mine.toml", "--seed", 5, "--seeds", 2
    levels = [word for name in ("wild", "safe", "fast") for word in ("--speed", name)]
    table = tmp_path / "levels.csv"
    result = in_process(
        "bench", write_corridor(tmp_path, WAY), *flags, *levels, "--json", "--csv", table
    )
    results = json.loads(result.stdout)
    fast, safe, wild = results["ranking"]
    assert [one["speed"] for one in results["ranking"]] == ["fast", "safe", "wild"]
    assert (fast["solved"], safe["solved"], wild["solved"]) == (2, 2, 0)
    assert fast["least_clearance_mm"] > 0
    assert [entry["seed"] for entry in results["mazes"]] == [5, 6] * 3
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert float(rows[0]["mean_run_seconds"]) < float(rows[1]["mean_run_seconds"])
    assert "--seed 5" in rows[2]["message"]


def test_pull_explains_a_crash_and_lists_the_runs(tmp_path):
    maze, robot = write_corridor(tmp_path, WAY), tmp_path / "mine.toml"
    robot.write_text(LEVELS)
    with VirtualBoard(maze, "--physics", "--seed", 5, "--effect", "step_mm=0") as board:
        board.ok("flash", "--robot", robot, "--course", maze)
        board.ok("run", "explore")
        assert "planned to take" in board.ok("run", "shortest")
        assert board.tool("run", "shortest", "--speed", "wild").returncode == 1
        told = " ".join(
            board.ok("pull", "--out", tmp_path, "--html", tmp_path / "run.html").split()
        )
    assert "a curve of 90 degrees to the right, in" in told and "cause is a slide" in told
    assert "explore - solved" in told and "run safe solved" in told and "run wild crashed -" in told
    assert "a slide" in " ".join(succeeded(in_process("show", tmp_path)).split())
    assert '"lastSeconds": {' in (tmp_path / "run.html").read_text().replace('":{', '": {')
    assert "x_mm,y_mm,heading_deg,move" in (tmp_path / "log.csv").read_text()

    run = json.loads((tmp_path / "run.json").read_text())
    run["crash"]["x_mm"].pop()
    (tmp_path / "run.json").write_text(json.dumps(run))
    assert "'crash' is damaged" in failed(in_process("show", tmp_path), 2)


def test_a_full_history_drops_its_oldest_run(tmp_path, monkeypatch):
    path = (tmp_path / "history").as_posix()
    monkeypatch.setattr(history, "HISTORY_PATH", path)
    run = Run(Course(), 1)
    for seconds in range(history.MOST_RUNS + 2):
        run.explore["seconds"] = seconds
        history.add_to_history(run)
    kept = [seconds for _, _, _, seconds, _ in history.HISTORY.load(path)]
    assert kept == list(range(2, history.MOST_RUNS + 2))


def test_a_levels_clearance_is_that_of_its_closest_run():
    solved = {
        "outcome": "solved", "proved": True, "route_length": 1,
        "explore": {"moves": 1, "turns": 0}, "run": {"seconds": 1},
    }  # fmt: skip
    entries = [solved | {"least_clearance_mm": mm} for mm in (9, 2, 5)]
    assert summarise(entries)["least_clearance_mm"] == 2
