"""A board with release 1.0 on it keeps its data through an upgrade, and loads none of that code."""

import csv
import json
import lzma
from pathlib import Path

import pytest

from micromouse.storage import saved
from micromouse_sim.profiles import read_profile
from micromouse_tools.link import image
from micromouse_tools.link.board import connect
from micromouse_tools.link.drivers import for_robot
from tests.support.board import VirtualBoard, succeeded

PROJECT = Path(__file__).parents[2]
FIXTURES = PROJECT / "tests" / "fixtures" / "version-1"
# Each line has a module's name, and its bytes as source and compiled for a Pico.
OLD_MODULES = {
    name: {".py": int(source_bytes), ".mpy": int(compiled_bytes)}
    for name, source_bytes, compiled_bytes in map(
        str.split, (FIXTURES / "modules.txt").read_text().splitlines()
    )
}
DATA = {
    saved.SETTINGS_PATH: (FIXTURES / "settings.bin").read_bytes(),
    saved.CALIBRATION_PATH: (FIXTURES / "calibration.bin").read_bytes(),
    saved.NEWEST_PATH: (FIXTURES / "run.bin").read_bytes(),
}
FRESH_ROBOT = ("--physics", "--uncalibrated", "--seed", 3)
STALE_SOURCE = b"raise AssertionError('a module of release 1.0 was loaded')\n"
WRITE_ALL = """
import os
for path, size in {paths!r}:
    try:
        os.mkdir(path.rpartition('/')[0])
    except OSError:
        pass
    with open(path, 'wb') as file:
        file.write({data!r} + b'#' * (size - len({data!r})))
"""


def install_release_1_0(board, suffix):
    """Its modules' names and sizes, as flash (.mpy) or mip (.py) left them. None would load."""
    data = STALE_SOURCE if suffix == ".py" else image.compile_file("old.py", STALE_SOURCE, None)
    names = sorted(OLD_MODULES, key=lambda name: "/" in name)
    paths = [
        (f"{image.PACKAGE_FOLDER}/{name}{suffix}", OLD_MODULES[name][suffix]) for name in names
    ]
    board.exec("import os\nif 'lib' not in os.listdir('/'): os.mkdir('/lib')")
    board.exec(WRITE_ALL.format(paths=paths, data=data))
    with connect(board.port) as connected:
        for path, contents in DATA.items():
            connected.files.write(path, contents)


def check_that_it_drives_the_old_run(board):
    findings = board.ok("doctor")
    assert "All is well" in findings and "It is from release 1.0" in " ".join(findings.split())
    board.ok("run", "shortest")
    assert board.status()["runs"] == 1
    run = board.pull()
    assert run["route"] == json.loads((FIXTURES / "run.json").read_text())["route"]
    assert run["profile"]["body"]["track_mm"] == 75.5, "the calibration is laid over the profile"


def test_flash_keeps_the_data_and_leaves_no_old_file_or_folder():
    with VirtualBoard(FIXTURES / "maze.txt") as board:
        install_release_1_0(board, ".mpy")
        board.ok("flash", "--course", FIXTURES / "maze.txt")
        with connect(board.port) as connected:
            found = set(connected.files.walk(image.PACKAGE_FOLDER))
            for path in (saved.CALIBRATION_PATH, saved.NEWEST_PATH):
                assert connected.files.read(path) == DATA[path]
        files = set(for_robot(image.firmware(None), read_profile("gemini")))
        folders = {path.rpartition("/")[0] for path in files} - {image.PACKAGE_FOLDER}
        assert found == files | folders
        check_that_it_drives_the_old_run(board)


@pytest.mark.parametrize("suffix", [".mpy", ".py"])
@pytest.mark.slow
def test_mip_keeps_the_data_and_what_it_leaves_is_removed_unloaded(suffix):
    with VirtualBoard(FIXTURES / "maze.txt") as board:
        install_release_1_0(board, suffix)
        succeeded(board.mpremote("mip", "install", "package.json", cwd=PROJECT))
        assert "left from another release" in board.ok("doctor")
        check_that_it_drives_the_old_run(board)
        board.ok("run", "explore")  # which asks for room in the flash memory
        with connect(board.port) as connected:
            assert connected.files.tree(image.PACKAGE_FOLDER).keys() == image.sources().keys()


def test_no_module_has_the_name_of_an_old_folder():
    """MicroPython takes a folder before a file, and a .py before a .mpy. mip writes only .py."""
    old_folders = {name.rpartition("/")[0] for name in OLD_MODULES}
    modules = [path.relative_to(image.PACKAGE) for path in image.PACKAGE.rglob("*.py")]
    assert not old_folders & {path.with_suffix("").as_posix() for path in modules}


@pytest.fixture
def old_flash(tmp_path):
    """Release 1.0 installed itself on this, calibrated the robot of seed 3, and explored."""
    path = tmp_path / "pico.flash"
    path.write_bytes(lzma.decompress((FIXTURES / "board" / "flash.xz").read_bytes()))
    return path


@pytest.mark.parametrize("body", [(), FRESH_ROBOT], ids=["grid", "physics"])
def test_the_old_firmware_still_drives_on_a_stored_virtual_board(old_flash, body):
    with VirtualBoard(FIXTURES / "maze.txt", "--storage", old_flash, *body) as board:
        assert "the board has version 1.0.0" in board.tool("doctor").stdout
        board.ok("run", "shortest")
        assert board.status()["cell"] == [3, 2]
        board.ok("run", "explore")


def test_all_that_release_1_0_pulled_is_still_there_after_a_flash(old_flash, tmp_path):
    old, new = FIXTURES / "board", tmp_path / "pulled"
    with VirtualBoard(FIXTURES / "maze.txt", "--storage", old_flash, *FRESH_ROBOT) as board:
        board.ok("flash", "--course", FIXTURES / "maze.txt")
        board.ok("pull", "--out", new)
        board.ok("run", "shortest")  # this robot cannot drive without its calibration
        assert (board.status()["cell"], board.status()["crash"]) == ([3, 2], "")

    def contents(folder):
        lines = (folder / "calibration.toml").read_text().splitlines()
        measured = [line for line in lines if line.endswith("# measured")]
        log = list(csv.DictReader((folder / "log.csv").read_text().splitlines()))
        assert measured and log
        return json.loads((folder / "run.json").read_text()), measured, log

    assert contents(new) == contents(old)
