"""`sim --firmware`, `bench --firmware`, and the same program on a virtual board."""

import json

import pytest

from micromouse_sim.user_firmware.folder import list_files
from micromouse_tools.api import InputError, draw, read_run, simulate
from tests.support.board import VirtualBoard, succeeded
from tests.support.browser import Replay, chromium
from tests.support.command_line import call, refusal
from tests.support.own_firmware import run, write

TO_THE_GOAL = """
count = [0]
def edge(pin):
    count[0] += 1
Pin(8, Pin.IN).irq(edge, hard=True)
print("<b>go</b>\\x1b[2J")
drive(0.3, 0.3)
while count[0] < 2150: pass
drive(0, 0); time.sleep(0.5)
print("there")
"""


def test_sim_prints_a_run_as_json_and_the_programs_lines_apart(tmp_path):
    maze, folder = write(tmp_path, TO_THE_GOAL)
    files = ("--out", tmp_path / "out", "--trace", tmp_path / "t.csv", "--svg", tmp_path / "p.svg")
    status, out, err = call("sim", maze, "--firmware", folder, "--json", *files)
    fields = json.loads(out)
    assert (status, fields["outcome"], fields["strategy"]) == (0, "solved", "robot")
    assert 0 < fields["explore"]["goal_seconds"] < fields["explore"]["seconds"] - 0.5
    assert err == "<b>go</b>\\x1b[2J\nthere\n"
    assert {line.split(",")[1] for line in (tmp_path / "t.csv").read_text().split()[1:]} == {
        "explore"
    }
    assert "true path" in (tmp_path / "p.svg").read_text("utf-8")
    assert read_run(tmp_path / "out").printed[-1].text == "there"
    assert "It reached the goal at (0, 4) after 4 moves." in call("show", tmp_path / "out").out


def test_a_run_that_misses_the_goal_has_status_1_and_says_why(tmp_path):
    maze, folder = write(tmp_path, "def f(:")
    status, out, err = call("sim", maze, "--firmware", folder)
    assert status == 1 and "SyntaxError" in err and "It did not reach the goal." in out


def test_the_replay_shows_duties_and_each_printed_line_from_its_time_on(tmp_path):
    with chromium() as browser:
        replay = Replay(browser.new_page(), tmp_path / "run.html")
        replay.open(draw(run(tmp_path, TO_THE_GOAL), "html"))
        lines = replay.page.locator("#printed span")
        assert lines.all_text_contents() == ["<b>go</b>\\x1b[2J", "there"]
        assert replay.caption() == "The run ended because main.py ended."
        assert "Duty, %" in replay.page.locator("#plots b").all_text_contents()
        replay.press("ArrowLeft")
        assert lines.count() == 1 and replay.readings()["Cell"] == "0, 4"
        assert not replay.troubles


def test_bench_scores_it_over_seeds(tmp_path):
    maze, folder = write(tmp_path, TO_THE_GOAL)
    status, out, _ = call("bench", maze, "--firmware", folder, "--seeds", 2, "--jobs", 1, "--json")
    entries = json.loads(out)["mazes"]
    assert status == 0 and [entry["outcome"] for entry in entries] == ["solved"] * 2
    assert entries[0]["explore"]["goal_seconds"] != entries[1]["explore"]["goal_seconds"]


def test_bench_gives_an_error_that_every_run_has_once(tmp_path):
    maze, folder = write(tmp_path, "def f(:")
    status, out, _ = call(
        "bench", maze, "gone.txt", "--firmware", folder, "--seeds", 2, "--jobs", 1
    )
    assert status == 1 and "In all 2 runs: " in out and "goal s" in out
    assert out.count("SyntaxError") == out.count("gone.txt:") == 1


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--strategy", "flood"), "--strategy does not go with --firmware"),
        (("--calibrate",), "--calibrate does not go with --firmware"),
        (("--press", "left"), "is not a press"),
        (("--press", "left@1:0"), "is not a press"),
        (("--press", "left@5", "--seconds", 4), "comes after the end"),
        (("--press", "right@1", "--robot", "xrp", "--pitch", 400), "has no right button"),
        (("--robot", "xrp"), "does not fit between walls that are 168 mm apart"),
        (("--seconds", 0), "--seconds"),
        (("--against-wall", "--start", "0,2"), "needs a wall behind"),
    ],
)
def test_flags_that_cannot_work_are_refused(tmp_path, flags, words):
    maze, folder = write(tmp_path, "")
    assert words in refusal("sim", maze, "--firmware", folder, *flags)


def test_a_folder_that_cannot_run_is_refused_and_none_of_its_files_is_written_over(tmp_path):
    maze, folder = write(tmp_path, "")
    assert "Add --firmware" in refusal("sim", maze, "--press", "left@1")
    assert f"Did you mean {folder}?" in refusal("bench", maze, "--firmware", tmp_path)
    assert "is not a folder" in refusal("sim", maze, "--firmware", folder / "main.py")
    assert "an input" in refusal("sim", maze, "--firmware", folder, "--html", folder / "main.py")
    assert "--csv" in refusal("bench", maze, "--firmware", folder, "--csv", folder / "main.py")
    (folder / "film.mp4").write_bytes(bytes(1_500_000))
    assert "film.mp4" in refusal("sim", maze, "--firmware", folder)
    with pytest.raises(InputError, match="go with firmware"):
        simulate(maze, press="left@1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_source_as_notepad_saves_it_runs_with_a_warning(tmp_path, encoding):
    maze, folder = write(tmp_path, "")
    (folder / "main.py").write_bytes("if True:\r\n    print('größe')\r\n".encode(encoding))
    result = simulate(maze, firmware=folder)
    assert [line.text for line in result.printed] == ["größe"] and "UTF-8" in result.warnings[0]


def test_a_board_warns_of_a_motor_that_is_left_on_at_the_prompt(capfd):
    with VirtualBoard("cardboard", "--physics", "--robot", "gemini") as board:
        board.exec("import machine; machine.PWM(2, 1000, duty_u16=20000)")
    assert capfd.readouterr().err.count("the left motor was left on") == 1


def test_on_a_board_it_runs_after_a_plain_copy_and_ctrl_c_stops_its_busy_loop(tmp_path):
    maze, folder = write(tmp_path, TO_THE_GOAL + "while True: pass")
    with VirtualBoard(maze, "--physics", "--robot", "gemini") as board:
        succeeded(board.mpremote("cp", folder / "main.py", ":"))
        succeeded(board.mpremote("reset"))
        board.run_until(lambda now: now["cell"] == [0, 4] and not now["crash"])
        assert (
            board.exec("import os, sys; print(os.listdir(), sys.platform)") == "['main.py'] rp2\n"
        )
        write(tmp_path, TO_THE_GOAL)
        assert "there" in succeeded(board.mpremote("run", folder / "main.py"))
        assert board.status()["cell"] == [0, 4]


def test_hidden_folders_and_a_venv_stay_off_the_board(tmp_path):
    for name in ("main.py", ".env", "lib/a.py", ".git/HEAD", "venv/b.py", "lib/__pycache__/a.pyc"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list_files(tmp_path) == [tmp_path / "main.py", tmp_path / "lib" / "a.py"]
