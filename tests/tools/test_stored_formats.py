"""Files that version 1 wrote. Every release has to open them, so they never change."""

from pathlib import Path

from micromouse.storage import saved
from micromouse.storage.log import LOG
from micromouse_sim.profiles import read_profile
from micromouse_sim.run_files import read_run, run_to_json
from micromouse_tools.bringup.log_file import parse_log
from micromouse_tools.link.board import connect
from tests.support.board import VirtualBoard, in_process, succeeded

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-1"
ROUTE = [0, 0, 0, 1, 0, 2, 1, 2, 1, 1, 2, 1, 2, 2, 3, 2, -1, -1]


def load(stored, name, parse):
    return stored.load(str(FIXTURES / name), parse)


def test_run_json():
    run = read_run(FIXTURES / "run.json")
    assert (run.outcome, list(run.route.flat()), run.run["moves"]) == ("solved", ROUTE, 7)
    assert "Reached the goal at (3, 2)" in succeeded(in_process("show", FIXTURES / "run.json"))


def test_the_saved_run_is_the_same_run():
    run = load(saved.RUN, "run.bin", saved.parse_run)
    assert run_to_json(run) == run_to_json(read_run(FIXTURES / "run.json"))


def test_the_log():
    log = load(LOG, "log.bin", parse_log)
    assert log.outcome == "solved"
    assert 500 < max(log.columns["left", "speed_mm_s"]) < 700


def test_the_profile():
    profile = read_profile(str(FIXTURES / "profile.toml"))
    assert (profile["motors"]["left_pins"], profile["body"]["track_mm"]) == ([2, 3], 76)


def test_a_board_drives_from_the_settings_the_calibration_and_the_run():
    paths = {
        "settings.bin": saved.SETTINGS_PATH,
        "calibration.bin": saved.CALIBRATION_PATH,
        "run.bin": saved.NEWEST_PATH,
    }
    with VirtualBoard(FIXTURES / "maze.txt") as board:
        board.flash()
        with connect(board.port) as connected:
            for name, path in paths.items():
                connected.files.write(path, (FIXTURES / name).read_bytes())
        board.ok("run", "shortest")
        run = board.pull()
        assert board.status()["cell"] == [3, 2]
    assert run["route"] == ROUTE
    assert run["profile"]["body"]["track_mm"] == 75.5, "the calibration is laid over the profile"
