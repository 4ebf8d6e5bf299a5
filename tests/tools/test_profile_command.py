from pathlib import Path
from xml.etree import ElementTree

import pytest

from micromouse_sim.profiles import read_profile
from micromouse_sim.profiles.keys import KEYS
from micromouse_sim.profiles.layer import shipped_names
from tests.support.board import in_process
from tests.support.command_line import call, refusal

MANUAL = Path(__file__).parents[2] / "docs" / "profiles.md"
REGENERATE = (
    "sed -i '/^### Top of the file/,$d' docs/profiles.md"
    " && micromouse profile keys >> docs/profiles.md"
)


def test_the_manual_lists_the_keys_as_they_are():
    listed = MANUAL.read_text(encoding="utf-8").partition("\n## Keys\n\n")[2]
    assert listed == call("profile", "keys").out, f"run: {REGENERATE}"


def test_every_key_has_a_row_with_its_unit_and_how_to_measure_it():
    rows = [line for line in call("profile", "keys").out.splitlines() if line.startswith("| `")]
    assert len(rows) == len(KEYS)
    assert all(row.endswith(". |") and row.count("|") == 6 for row in rows)
    assert any(row.startswith("| `speed_mm_s_per_volt` | mm/s per V |") for row in rows)
    defaults = {cells[1].strip(" `"): cells[4].strip() for cells in (r.split("|") for r in rows)}
    assert [defaults[key] for key in ("track_mm", "gloss", "grip_g", "standby_pin")] == [
        "Required", "0.5", "0.5 to 0.7", "Optional",
    ]  # fmt: skip


@pytest.mark.parametrize("robot", shipped_names())
def test_a_shown_profile_is_the_shipped_one(robot, tmp_path):
    copy = tmp_path / "mine.toml"
    copy.write_text(call("profile", "show", robot).out, encoding="utf-8")
    assert read_profile(str(copy)) == read_profile(robot)


def test_check_lists_parts_and_pins():
    status, out, _ = call("profile", "check", "gemini")
    assert status == 0
    assert "GPIO 22   sensors.left.emitter_pin, sensors.right.emitter_pin\n" in out
    assert "bridge    two-input\n" in out


def test_the_manuals_example_is_a_profile(tmp_path):
    example = MANUAL.read_text(encoding="utf-8").split("```toml\n")[1].partition("```")[0]
    (tmp_path / "mine.toml").write_text(example)
    status, out, _ = call("profile", "check", tmp_path / "mine.toml")
    assert status == 0
    assert "safe, fast, contest" in out
    assert "leds" not in out.partition("\n")[2]


@pytest.mark.parametrize("command", [("profile", "check"), ("sim", "--robot")])
def test_a_mistake_is_refused_by_name(command, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "gemini"\n[body]\ntrack = 80\n')
    message = refusal(*command, tmp_path / "mine.toml")
    assert "mine.toml, line 3: body.track is not a key. Did you mean track_mm?" in message


@pytest.mark.parametrize(
    ("robot", "driving"),
    [
        ("gemini", "takes corners as curves; drives diagonals; need not stop to align"),
        ("front", "stops to turn; drives no diagonals; stops to align"),
        ("kit", "stops in every cell; drives no diagonals; stops to align on walls; may slide"),
    ],
)
def test_check_says_what_the_robot_can_do(robot, driving):
    out = call("profile", "check", robot).out
    assert f" mm: {driving}" in out
    assert "warning" not in out


def test_check_says_what_each_sensor_is_for_and_warns_of_one_that_is_no_use(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "gemini"\n[sensors.left]\nangle_deg = -60\n[sensors."my sonar"]\n'
        'kind = "hc-sr04"\nx_mm = 0\ny_mm = 0\nangle_deg = 45\ntrigger_pin = 10\necho_pin = 11\n'
    )
    status, out, _ = call("profile", "check", tmp_path / "mine.toml")
    assert status == 0
    assert [line[10:] for line in out.splitlines() if line.startswith("sensor ")] == [
        "my sonar (hc-sr04, at 45 degrees): NOT USED",
        "front (reflective, at 0 degrees): reads the wall ahead, and sees a hand",
        "right (reflective, at -50 degrees): reads the wall on the right",
        "left (reflective, at -60 degrees): reads the wall on the right",
    ]
    assert "warning   the sensor my sonar is not used: a wall sends ultrasound back only" in out
    assert "warning   the sensor left points to the other side" in out


def test_check_draws_each_beam_where_the_profile_points_it(tmp_path):
    profile, picture = tmp_path / "mine.toml", tmp_path / "mine.svg"
    profile.write_text(
        'extends = "tof"\nsensors.left.angle_deg = -45\n[sensors."<b>&"]\nkind = "sharp"\n'
        'model = "GP2Y0A51"\nadc_pin = 27\nx_mm = 0\ny_mm = 0\nangle_deg = 180\n'
    )
    assert in_process("profile", "check", profile, "--svg", picture).returncode == 0
    root = ElementTree.parse(picture).getroot()
    axes = [line.get("points").split() for line in root.findall(".//{*}polyline")]
    assert axes == [["0,0", "-84,0"], ["36,0", "264,0"], ["36,22", "142,-84"], ["36,-22", "98,-84"]]
    assert "<b>&" in [text.text for text in root.findall(".//{*}text")]
