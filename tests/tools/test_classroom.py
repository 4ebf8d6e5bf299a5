"""The course, `sim --micropython`, the debugger, marks outside the replay, and `bench --report`."""

import csv
import json
import re
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from micromouse_sim.mazes.generate import generate
from micromouse_tools import api
from micromouse_tools.bench import pool
from micromouse_tools.bench.students import slugs, student_names
from micromouse_tools.pictures.console import Look
from micromouse_tools.pictures.scene import Scene
from micromouse_tools.pictures.watch import Film, screenful
from micromouse_tools.playground.site import COURSE
from tests.support.board import VirtualBoard
from tests.support.command_line import call, refusal
from tests.support.runs import run_in

STEPS = sorted(COURSE.glob("*.py"))
MICROMOUSE = (sys.executable, "-m", "micromouse_tools")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, *body, top=""):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f"{top}def explore(mouse):\n" + "".join(f"    {x}\n" for x in body))
    return name


def rows_of(folder):
    with Path(folder, "results.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("robot", ["gemini", "front"])
@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.stem)
def test_each_step_of_the_course_solves_its_mazes(step, robot):
    islands = ["contest", generate("looped", 9, 7, 3)] if step in STEPS[2:] else []
    for maze in ("demo", generate("perfect", 8, 8, 2), *islands):
        result = api.simulate(maze, strategy=step, robot=robot)
        assert (result.outcome, result.warnings) == ("solved", []), result.message
    assert api.simulate("cardboard", goal="exit", strategy=step, robot=robot).outcome == "solved"


def test_forgotten_brackets_are_pointed_out():
    name = save("a.py", "while mouse.still_in_maze():", "    if not mouse.wall_ahead: break")
    assert "line 3: wall_ahead is not called" in call("sim", "--strategy", name).err


def test_a_report_misses_nobody_and_keeps_no_old_page():
    save("class/ann.py", "pass")
    save("class/bo/solver.py.txt", "pass")
    flags = "bench", "demo", "--strategy", "class", "--report", "class/marks"
    call(*flags)
    Path("class/ann.py").rename("class/cy.py")
    Path("class/marks/notes.html").write_text("the teacher's")
    call(*flags)
    messages = {row["student"]: row["message"] for row in rows_of("class/marks")}
    assert list(messages) == ["cy", "bo"] and "ends in .py" in messages["bo"]
    pages = sorted(page.stem for page in Path("class/marks").rglob("*.html"))
    assert pages == ["1", "bo", "cy", "index", "notes"]


def test_the_docs_show_the_steps_as_they_are():
    page = (Path(__file__).parents[2] / "docs" / "course.md").read_text("utf-8")
    assert all(f"# {step.name}\n{step.read_text()}```" in page for step in STEPS)


def test_under_micropython_the_run_and_its_marks_are_the_same():
    flags = "sim", "contest", "--strategy", STEPS[-1], "--json"
    usual, real = (json.loads(call(*flags, *more).out) for more in ((), ("--micropython",)))
    assert real["route_kind"] == "own"
    for key in ("outcome", "record", "route", "marks", "run"):
        assert real[key] == usual[key], key


def test_on_a_board_the_flag_wins_over_an_own_route():
    with VirtualBoard("cardboard") as board:
        flags = "--course", "cardboard", "--strategy", STEPS[-1]
        board.flash(*flags)
        board.ok("run", "explore")
        for more, kind in (((), "own"), (("--route", "pruned"), "pruned")):
            board.ok("flash", *flags, *more)
            board.ok("run", "shortest")
            assert board.pull()["route_kind"] == kind


def test_under_micropython_it_drives_in_the_physics():
    flags = "--strategy", STEPS[-1], "--physics", "--micropython", "--json"
    run = json.loads(call("sim", "cardboard", *flags).out)
    assert run["outcome"] == "solved" and run["run"]["planned_seconds"] > 0


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (["from collections import deque", "deque([1])"], "greatest length.*line 3: TypeError"),
        (["import dataclasses"], "line 2: ImportError"),
        (["print('so far')", "bytearray(200_000)"], "so far.*line 3: MemoryError"),
        (["def deep(n): return n and deep(n - 1)", "deep(25)"], "line 2: .*recursion.*in deep"),
        (["while True: pass"], r"never ends: it computes without moving\."),
    ],
)
def test_micropython_finds_what_would_fail_on_a_pico(body, words):
    status, out, err = call("sim", "--strategy", save("a.py", *body), "--micropython", "--json")
    assert (status, json.loads(out)["outcome"]) == (1, "stopped")
    assert re.search(words, err, re.DOTALL), err


@pytest.mark.parametrize("module", ["typing", "argparse"])
def test_a_module_that_a_pico_lacks_is_refused(module):
    name = save("a.py", "pass", top=f"import {module}\n")
    assert re.search(f"line 1: .*{module}", refusal("sim", "--strategy", name, "--micropython"))


def test_the_debugger_stays_in_the_users_file_and_the_json_stays_clean():
    name = save("own/a.py", "secret = 6 * 7", "breakpoint()", "mouse.turn_left()", "print('on')")
    result = subprocess.run(
        [*MICROMOUSE, "sim", "--strategy", name, "--json"],
        input="p secret\ns\ns\nq\n", capture_output=True, text=True, timeout=120,
    )  # fmt: skip
    assert "42" in result.stderr and "-> print('on')" in result.stderr
    assert set(re.findall(r"> .*?(\w+\.py)\(", result.stderr)) == {"a.py"}
    assert json.loads(result.stdout)["message"].endswith("you left the debugger")


def test_watch_shows_the_marks():
    maze = generate("perfect", 4, 4, 1)
    run = run_in(maze, save("a.py", "mouse.mark((2, 3), 123, 'red')"))
    frame = Film(Scene.of(run, maze), run, Look()).acts()[0].frame_at(0)
    assert "123" in screenful(frame, Look(), 40)


def test_mms_is_sent_the_marks_as_text():
    name = save("a.py", r"mouse.mark((1, 2), 'a\nturnLeft', '#ee1111')")
    result = subprocess.run(
        [*MICROMOUSE, "mms", "--strategy", name],
        input="4\n4\n" + "false\n" * 9, capture_output=True, text=True, timeout=120,
    )  # fmt: skip
    assert "clearAllText\nsetText 1 2 a?turnLeft\nsetColor 1 2 r\n" in result.stdout


def test_students_are_named_by_their_file_or_their_folder():
    paths = [save(f"class/{name}.py", "pass") for name in ("ann", "bo/src/main", "cy/a", "cy/b")]
    assert list(student_names(paths, ["class"]).values()) == ["ann", "bo", "cy/a", "cy/b"]
    assert slugs(["Zoë", "zoë", "../index", "李", "?"]) == [
        "zoë",
        "zoë-2",
        "index-2",
        "李",
        "student",
    ]


def test_the_report_has_every_student_and_every_link_works():
    save("class/<b>ann/solver.py", "breakpoint()", "raise ValueError('<script>')")
    Path("class/=bo.py").write_text("def explore(")
    Path("class/cy.py").write_text(STEPS[2].read_text())
    assert call("bench", "demo", "contest", "--strategy", "class", "--report", "marks").status == 1
    assert [(row["student"], row["path"], row["outcome"]) for row in rows_of("marks")] == [
        (student, maze, outcome)
        for student, outcome in (("<b>ann", "stopped"), ("'=bo", "stopped"), ("cy", "solved"))
        for maze in ("demo", "contest")
    ]
    pages = {page.stem: page.read_text("utf-8") for page in Path("marks").glob("*.html")}
    assert "does not load" in pages["bo"] and "line 3, in explore" in pages["b-ann"]
    assert not re.search("<b>|<script>", pages["index"] + pages["b-ann"])
    links = set(re.findall('href="(.*?)"', "".join(pages.values())))
    assert len(links) == 8 and all(Path("marks", link).is_file() for link in links)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_bench_keeps_what_it_has(ending):
    name = save("a.py", "import time", "time.sleep(600 * (mouse.course.width == 16))")
    flags = "--strategy", name, "--report", "marks", "--jobs", "1", "--time-limit", "600"
    command = [*MICROMOUSE, "bench", "demo", "contest", *flags]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job does not
    with subprocess.Popen(command, preexec_fn=hear_ctrl_c) as bench:
        while bench.poll() is None and not (Path("marks/index.html").exists() and rows_of("marks")):
            time.sleep(0.1)
        bench.send_signal(ending)
    assert [row["path"] for row in rows_of("marks")] == ["demo"]
    assert "not complete" in Path("marks/index.html").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells waiting from sleeping")
def test_time_in_which_it_gets_no_processor_is_not_counted():
    lines = "import os, signal", "open('pid', 'w').write(str(os.getpid()))"
    name = save("a.py", *lines, "os.kill(os.getpid(), signal.SIGSTOP)")
    command = [*MICROMOUSE, "bench", "demo", "--strategy", name, "--time-limit", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bench:
        while bench.poll() is None and not (Path("pid").exists() and Path("pid").read_text()):
            time.sleep(0.1)
        time.sleep(2)
        psutil.Process(int(Path("pid").read_text())).resume()
        assert "explore() returned" in json.load(bench.stdout)["mazes"][0]["message"]


def test_giving_up_does_not_depend_on_the_number_of_jobs(monkeypatch):
    monkeypatch.setattr(pool, "GIVE_UP_AFTER", 1)
    name = save("a.py", "import time", "time.sleep(60 * (mouse.course.width == 16))")
    flags = "contest", "demo", "--strategy", name, "--time-limit", 1, "--json", "--jobs"
    alone, together = (json.loads(call("bench", *flags, jobs).out) for jobs in (1, 2))
    assert alone == together
    assert [entry["message"][:7] for entry in together["mazes"]] == ["hung, o", "not run"]


def test_a_set_of_strings_has_one_order_in_every_bench():
    name = save("a.py", "raise ValueError(list(set('abcdefghijk')))")
    first, second = (call("bench", "demo", "--strategy", name, "--json").out for _ in range(2))
    assert first == second and "ValueError: ['" in first
