"""flash: from sources, with any names, on boards that lack a pin, and when it fails."""

import json
import os
import re
import sys

import pytest

from tests.support.board import VirtualBoard, failed, in_process, succeeded

RIGHT_HAND = """
def explore(mouse):
    while mouse.still_in_maze():
        mouse.turn_right()
        while mouse.wall_ahead():
            mouse.turn_left()
        mouse.go_forward()
"""
KIT = ("--course", "demo", "--pitch", 300)
# As boot.py, this gives the virtual board another's name and pins, and fails if one is set up.
OTHER_BOARD = """
import sys
class Machine:
    def Pin(self, number):
        if number not in {pins}:
            raise ValueError('invalid pin')
class Other:
    platform = {platform!r}
    class implementation:
        name, version = sys.implementation.name, sys.implementation.version
        _mpy, _machine = sys.implementation._mpy, {name!r}
    def __getattr__(self, name):
        return getattr(sys, name)
if Other.platform == 'esp32':
    sys.modules['rp2'] = None
sys.modules['machine'] = Machine()
sys.modules['sys'] = Other()
"""


@pytest.fixture(scope="module")
def board():
    with VirtualBoard("demo") as started:
        yield started


def without_mpy_cross(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)


def written(path, text):
    path.write_text(text, "utf-8")
    return path


def with_driver(folder, driver, library, name="mine"):
    return written(
        folder / "mine.toml",
        f'extends = "kit"\nname = "{name}"\n[sensors.front]\nkind = "plug-in"\nx_mm = 60\n'
        f'y_mm = 0\nangle_deg = 0\ndriver = "{driver}"\nlibraries = ["{library}"]\n',
    )


def test_without_mpy_cross_the_sources_take_the_place_of_what_was_compiled(board, monkeypatch):
    board.flash("--course", "demo")
    without_mpy_cross(monkeypatch)
    assert "their hashes need mpy-cross" in board.ok("doctor")
    board.exec("import os; os.remove('lib/micromouse/mouse.mpy')")
    assert "mouse.mpy. Run 'micromouse flash'" in board.tool("doctor").stdout
    assert "installs the sources" in board.ok("flash", "--course", "demo")
    assert ".mpy" not in board.exec("import os; print(os.listdir('lib/micromouse/maze'))")
    assert "match, as sources" in board.ok("doctor")
    board.ok("run", "explore")
    board.ok("run", "shortest")
    assert board.pull() == json.loads(in_process("sim", "demo", "--json").stdout)


@pytest.mark.slow
def test_the_largest_maze_that_is_accepted_with_sources_is_solved(monkeypatch, tmp_path):
    """In the physics, as only there the heap holds the motion control too."""
    without_mpy_cross(monkeypatch)
    with VirtualBoard("demo", "--physics") as board:
        refusal = failed(board.tool("flash", "--size", "255x255", "--route", "fastest"), 2)
    size = re.search(r"\((\d+x\d+)\)", refusal)[1]
    drawing = succeeded(in_process("maze", "generate", "--kind", "contest", "--size", size))
    with VirtualBoard(maze := written(tmp_path / "maze.txt", drawing), "--physics") as board:
        board.ok("flash", "--course", maze, "--route", "fastest")
        board.ok("run", "explore")
        board.ok("run", "shortest")


def test_without_mpy_cross_the_board_finds_a_mistake_in_a_library(board, monkeypatch, tmp_path):
    board.flash("--course", "demo")
    without_mpy_cross(monkeypatch)
    written(tmp_path / "laser.py", "import chip\n")
    written(tmp_path / "chip.py", "\nRANGES = [*range(3)]\n")
    result = board.tool("flash", "--robot", with_driver(tmp_path, "laser.py", "chip.py"), *KIT)
    assert "chip.py, line 2: MicroPython cannot compile" in failed(result, 2)
    assert "robot gemini" in board.ok("doctor")


@pytest.mark.parametrize("name", ["mouse🐭.py", "𠮷 쥐 ü.py"])
def test_a_strategy_may_have_any_name(board, tmp_path, name):
    board.flash("--course", "demo", "--strategy", written(tmp_path / name, RIGHT_HAND))
    board.ok("run", "explore")
    assert board.pull()["strategy"] == name
    written(tmp_path / name, "def explore(mouse):\n    raise ValueError('no 🧀')\n")
    board.ok("flash", "--course", "demo", "--strategy", tmp_path / name)
    assert board.tool("run", "explore").returncode == 1
    message = f"{name}, line 2: ValueError: no 🧀"
    assert message in board.pull()["message"]
    board.ok("pull", "--out", tmp_path / "out", "--html", tmp_path / "run.html")
    assert message in (tmp_path / "out" / "log.txt").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_name_that_is_no_unicode(board, tmp_path):
    path = written(tmp_path / os.fsdecode(b"caf\xe9.py"), RIGHT_HAND)
    board.flash("--course", "demo", "--strategy", path)
    board.ok("run", "explore")


def test_a_robot_its_driver_and_its_library_may_have_any_names(board, tmp_path):
    written(tmp_path / "𠮷.py", "RANGE_MM = 120\n")
    written(
        tmp_path / "eye👁.py",
        "import 𠮷\nclass Sensor:\n def __init__(self, pins): pass\n"
        " def poll(self): return 𠮷.RANGE_MM\n",
    )
    board.flash("--robot", with_driver(tmp_path, "eye👁.py", "𠮷.py", "Maus 🐭"), *KIT)
    printed = board.exec(
        "from micromouse.storage import saved\nfrom micromouse.drivers import plug_in\n"
        "profile = saved.load_settings().profile\nsaved.save_calibration(profile, {})\n"
        "print(profile['name'], plug_in.load('front', profile['sensors']['front']).poll())"
    )
    assert printed == "Maus 🐭 120\n"
    assert "robot Maus 🐭" in board.ok("doctor")
    board.ok("run", "explore")


def test_a_name_too_long_for_the_board_is_refused_before_anything_is_written(board, tmp_path):
    board.flash("--course", "demo")
    writes = board.status()["writes"]
    path = written(tmp_path / ("鼠" * 84 + ".py"), RIGHT_HAND)
    assert "a shorter one" in failed(board.tool("flash", "--strategy", path), 2)
    assert board.status()["writes"] == writes


@pytest.mark.parametrize(
    ("name", "first_line"),
    [
        ("plan.py", "import dataclasses"),
        ("other.py", "import dataclasses"),
        ("other.py", "import sys; sys.keep = [bytes(999) for _ in range(999)]"),
    ],
)
def test_a_strategy_that_the_board_cannot_load_leaves_the_old_one(
    board, tmp_path, name, first_line
):
    board.flash("--course", "demo", "--strategy", written(tmp_path / "plan.py", RIGHT_HAND))
    result = board.tool("flash", "--strategy", written(tmp_path / name, first_line + RIGHT_HAND))
    assert f"{name}, line 1" in failed(result, 2) and "Flashed" not in result.stdout
    assert board.exec("import os; print(os.listdir('mouse/user'))") == "['plan.py']\n"
    board.ok("run", "explore")
    assert board.pull()["strategy"] == "plan.py"


@pytest.mark.parametrize(
    ("name", "pins", "profile", "fault"),
    [
        ("Raspberry Pi Pico W with RP2040", "range(30)", 'extends = "gemini"\nleds.left_pin = 25',
         "leds.left_pin: GPIO 25 belongs to the radio"),
        ("Raspberry Pi Pico 2 W with RP2350", "range(30)",
         'extends = "gemini"\nsensors.front.adc_pin = 29', "GPIO 29 belongs to the radio"),
        ("WeAct Studio RP2350B Core with RP2350", "range(48)", 'extends = "gemini"',
         "GPIO 26 has no ADC"),
        ("ESP32C3 module with ESP32C3", "range(14)", 'extends = "kit"', "GPIO 14 does not exist"),
        ("Generic ESP32 module with SPIRAM with ESP32", "set(range(40)) - {16, 17}",
         'extends = "kit"', "motors.left_pins: GPIO 16 does not exist"),
    ],
)  # fmt: skip
def test_a_pin_that_this_board_lacks_is_refused(board, tmp_path, name, pins, profile, fault):
    board.flash("--course", "demo")
    platform = "esp32" if "ESP32" in name else "rp2"
    text = OTHER_BOARD.format(name=name, pins=pins, platform=platform)
    board.exec(f"with open('boot.py', 'w') as file: file.write({text!r})")
    writes = board.status()["writes"]
    result = board.tool("flash", "--robot", written(tmp_path / "mine.toml", profile), *KIT)
    assert f"{fault} on this board ({name})" in failed(result, 2)
    assert board.status()["writes"] == writes


def test_a_pico_without_a_radio_has_its_led_on_gpio_25(board, tmp_path):
    profile = written(tmp_path / "mine.toml", 'extends = "gemini"\nleds.left_pin = 25')
    assert "Flashed robot mine" in board.flash("--robot", profile)
