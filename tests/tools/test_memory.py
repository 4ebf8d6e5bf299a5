"""The heap of a board: runs one after another, a heap that fills, and what fits."""

import ast
import json
import re

import pytest

from micromouse.maze.course import Course
from micromouse_sim.simulate import read_settings
from micromouse_tools.link import image
from micromouse_tools.link.chip import Chip
from micromouse_tools.shrink.minify import short_names
from tests.support.board import VirtualBoard, in_process, succeeded
from tests.support.wheels import write_corridor

# At the nth event of that name, blocks that are never freed take all of the heap.
FILL_AT = """
from micromouse.app.robot import Robot
robot = Robot(reports=True)
kept, seen = [None], [0]
def fill():
    for size in (4096, 256, 16, 0):
        try:
            while True:
                kept[0] = (kept[0], bytearray(size) if size else None)
        except MemoryError:
            pass
def report(event, text):
    if event == {event!r}:
        seen[0] += 1
        if seen[0] == {nth}:
            fill()
robot.console.report = robot.console.report_progress = report
with robot as mission:
    if {event!r} == 'plan':
        plan = mission.{plan}
        def fill_and_plan(*arguments):
            try:
                room = bytearray(6144)  # as much as a run sets aside for its save
                fill()
                plan(*arguments)
            finally:
                room = None
        mission.{plan} = fill_and_plan
    mission.explore()
"""
COLLECTIONS = """
import gc
from micromouse.app.robot import Robot
from micromouse.navigation.garbage import Collector
robot = Robot()
ballast = []
while True:
    gc.collect()
    if gc.mem_free() < {free_bytes}:
        break
    ballast.append(bytearray(1000))
class Clock:
    collections = 0
    def charge_native(self, work_us):
        self.collections += 1
clock = Clock()
collector = Collector(clock)
collector.take_over()
for _ in range(84):
    collector.count_update(False)
print([gc.threshold(), clock.collections])
"""


def corridor_in_a_large_maze(side):
    """The goal is two cells north of the start, and the rest is walled off."""
    rows = ["+" + "---+" * side]
    for y in reversed(range(side)):
        rows.append({0: "| S |", 2: "| G |"}.get(y, "|   |") + "   |" * (side - 1))
        rows.append(("+   +" if y in (1, 2) else "+---+") + "---+" * (side - 1))
    return "\n".join(rows) + "\n"


EXPLORE, RESUME, RUN, CALIBRATE = ["left"], ["left", "centre"], ["right"], ["centre", "right"]


@pytest.mark.parametrize(
    ("side", "sequence"),
    [(32, (EXPLORE, EXPLORE, RUN, RESUME, CALIBRATE)), (30, (EXPLORE, CALIBRATE, EXPLORE, RUN))],
)
@pytest.mark.slow
def test_one_job_follows_another_by_the_buttons_in_a_large_maze(tmp_path, side, sequence):
    jobs = [EXPLORE, RESUME, RUN, ["left", "centre", "right"], CALIBRATE]
    maze = tmp_path / "large.txt"
    maze.write_text(corridor_in_a_large_maze(side))
    with VirtualBoard(maze, "--physics", "--seed", 1) as board:
        board.flash("--course", maze, "--route", "fastest")
        offered = EXPLORE
        for turn, job in enumerate(sequence):
            wait_for_leds(board, offered)
            board.press(*["left"] * ((jobs.index(job) - jobs.index(offered)) % len(jobs)))
            wait_for_leds(board, job)
            assert leds_after_a_start(board) == ["left", "centre", "right"], (turn, job)
            board.press("left")
            offered = RUN


def wait_for_leds(board, leds):
    board.run_until(lambda now: now["leds"] == leds)


def leds_after_a_start(board):
    writes = board.status()["writes"]
    board.press("right")
    board.run_until(lambda now: now["writes"] > writes and not now["driving"])
    return board.lit_leds()


@pytest.fixture(scope="module")
def wheeled():
    with VirtualBoard("demo", "--physics", "--seed", 1) as board:
        yield board


@pytest.mark.parametrize(
    ("strategy", "event", "nth"),
    [("left-hand", "step", 3), ("flood", "step", 3), ("flood", "goal", 1), ("flood", "plan", 1)],
)
def test_a_full_heap_still_saves_the_record_and_says_so(wheeled, strategy, event, nth):
    wheeled.flash("--course", "demo", "--strategy", strategy)
    modules = [ast.parse(text) for path, text in image.sources().items() if path.endswith(".py")]
    wheeled.exec(FILL_AT.format(event=event, nth=nth, plan=short_names(modules)["_plan"]))
    run = wheeled.pull()
    assert run["outcome"] == "stopped" and "the memory is full" in run["message"]
    assert len(run["record"]) >= 2 * 4 + 2


def test_garbage_is_collected_sooner_where_less_is_free(wheeled):
    wheeled.flash("--course", "demo")
    found = [json.loads(wheeled.exec(COLLECTIONS.format(free_bytes=n))) for n in (70_000, 32_000)]
    (roomy_bytes, roomy_collections), (tight_bytes, tight_collections) = found
    assert 50_000 < roomy_bytes < 70_000 and 20_000 < tight_bytes < 32_000
    assert (roomy_collections, tight_collections) == (84 // 5, 84 // 2)


@pytest.mark.slow
def test_doctor_gives_the_free_heap_and_the_largest_maze_that_flash_accepts(wheeled):
    wheeled.flash()
    line = re.search(r"memory +\d+ KB free, enough for a maze of (\d+)x\1 ", wheeled.ok("doctor"))
    side = int(line[1])
    wheeled.ok("flash", "--size", f"{side}x{side}")
    assert wheeled.tool("flash", "--size", f"{side + 1}x{side + 1}").returncode == 2


def test_less_heap_and_sources_each_hold_a_smaller_maze():
    settings = read_settings(Course(), route="fastest")

    def side(free_bytes, compiled=True):
        return Chip("micropython", (1, 28), 0, "rp2", True, free_bytes).largest_side(
            settings, compiled
        )

    assert side(216_000) >= 32 > side(204_000) > side(172_000) > side(222_000, compiled=False)
    assert side(172_000) < 22, "on an emulated Pico, compact code and a 16x16 map take 145 KB"
    assert side(135_000) == 0


@pytest.mark.parametrize("robot", ["gemini", "front", "kit", "tof", "xrp"])
@pytest.mark.slow
def test_the_compact_firmware_does_every_job(tmp_path, monkeypatch, robot):
    monkeypatch.setattr(Chip, "needs_compact", lambda chip, settings: True)
    maze = write_corridor(tmp_path, "NENE")
    pitch = "--pitch", {"kit": 250, "xrp": 400}.get(robot, 180)
    with VirtualBoard(maze, *pitch, "--physics", "--seed", 1) as board:
        flags = "--robot", robot, "--course", maze, *pitch, "--route", "fastest"
        assert "compact" in succeeded(in_process("flash", "--port", board.port, *flags))
        assert "in the compact form" in board.ok("doctor")
        assert "No fault found" in board.ok("selftest", "--yes")
        if robot in ("gemini", "tof"):
            board.ok("calibrate", "--yes")
        board.ok("run", "explore")
        board.ok("run", "shortest")
        assert board.pull()["run"]["moves"] == 4


def test_flash_chooses_the_compact_firmware_only_where_it_is_needed():
    def needs_compact(robot, free_bytes):
        settings = read_settings(Course(), robot)
        chip = Chip("micropython", (1, 28), 0, "rp2", True, free_bytes)
        chip.check_course(settings, compiled=True)
        return chip.needs_compact(settings)

    assert needs_compact("tof", 176_000)
    assert not needs_compact("tof", 225_000) and not needs_compact("gemini", 200_000)
