import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from micromouse.maze.course import Course
from micromouse_sim.errors import InputError
from micromouse_sim.profiles import check_chip, check_fit, fit_cautions, read_profile
from micromouse_sim.profiles.keys import KEYS
from micromouse_sim.profiles.layer import SHIPPED, shipped_names

GEMINI = (SHIPPED / "gemini.toml").read_text(encoding="utf-8")
BASE = 'extends = "gemini"\n'
PLUG_IN = '[sensors.front]\nkind = "plug-in"\nx_mm = 40\ny_mm = 0\nangle_deg = 0\n'
SONAR = PLUG_IN.replace("plug-in", "hc-sr04") + "trigger_pin = 10\necho_pin = 11\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("profiles") / "mine.toml"

    def read_content(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_profile(str(path))

    return read_content


@pytest.mark.parametrize("robot", shipped_names())
def test_shipped_profiles_are_plain_json(robot):
    profile = read_profile(robot)
    assert profile["name"] == robot
    assert json.loads(json.dumps(profile)) == profile


def test_front_is_gemini_without_side_sensors():
    front, gemini = read_profile("front"), read_profile("gemini")
    assert front["sensors"] == {"front": gemini["sensors"]["front"]}
    assert front["body"] == gemini["body"]


def test_a_profile_holds_only_what_differs(read):
    profile = read(BASE + 'without = ["leds", "buttons.left_pin"]\n[motors]\nleft_sign = -1\n')
    gemini = read_profile("gemini")
    assert profile["name"] == "mine"
    assert profile["motors"] == gemini["motors"] | {"left_sign": -1}
    assert "leds" not in profile
    assert list(profile["buttons"]) == ["right_pin"]


def test_files_are_found_from_the_profile_that_names_them(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "laser.py").write_text("")
    (tmp_path / "club" / "base.toml").write_text(
        'extends = "front"\n' + PLUG_IN + 'driver = "laser.py"\n'
    )
    (tmp_path / "mine.toml").write_text("extends = 'club\\base.toml'\n")
    front = read_profile(str(tmp_path / "mine.toml"))["sensors"]["front"]
    assert front["driver"] == str(tmp_path / "club" / "laser.py")
    assert "adc_pin" not in front


@pytest.mark.parametrize(
    "saved",
    [
        GEMINI.replace("\n", "\r\n").encode(),
        GEMINI.replace("\n", "\r").encode(),
        GEMINI.encode("utf-8-sig"),
        GEMINI.replace("\n", "\r\n").encode("utf-16"),
        ("# Jürgen's, at 50°\n" + GEMINI).encode("cp1252"),
        GEMINI.replace(" = ", "\xa0=\xa0").encode(),
        GEMINI.replace("\n", "  \n\n\t").encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "cp1252", "no-break spaces", "indented"],
)
def test_a_profile_as_people_save_it(saved, read):
    assert read(saved) == read_profile("gemini")


def test_six_sensors_may_be_of_any_name_kind_and_angle_and_a_seventh_is_refused(read):
    more = [
        SONAR.replace("front", name).replace("= 0\ntrig", f"= {angle_deg}\ntrig")
        .replace("10", str(pin)).replace("11", str(pin + 1))
        for name, angle_deg, pin in [('"Heck (ü)"', -180, 0), ("'a]#'", 90, 12), ("7", 3, 16)]
    ]  # fmt: skip
    six = BASE + "".join(more)
    assert list(read(six)["sensors"]) == ["front", "left", "right", "Heck (ü)", "a]#", "7"]
    with pytest.raises(InputError, match=r"line 13: sensors.a\]#.angle_deg is a number"):
        read(six.replace("= 90", "= 270"))
    with pytest.raises(InputError, match="line 23: there are 7 sensors, and a robot may have 6"):
        read(six + SONAR.replace("front", "more"))


def test_a_name_may_be_in_any_script(read):
    assert read(BASE + 'name = "ねずみ 👩\u200d🔬"')["name"] == "ねずみ 👩\u200d🔬"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("[leds]\nleft_pin = 2", "line 3: GPIO 2 is used twice, by leds.left_pin and motors.left_"),
        ("[motors]\nleft_pins = [2, 2]", "line 3: GPIO 2 is used twice, by motors.left_pins."),
        ("[sensors.left]\nadc_pin = 10", "line 3: sensors.left.adc_pin: GPIO 10 has no ADC"),
        ("[leds]\nleft_pin = 34", "line 3: leds.left_pin: GPIO 34 is not a free pin"),
        ("[motors]\nleft_pins = [0, 16]", "line 3: GPIO 0 .* and GPIO 16 .* are one channel"),
        ('[motors]\nbridge = "pwm-direction"', "line 3: motors.left_pins: .* 3 pins a motor"),
        ("[motors]\npwm_hx = 100", r"line 3: motors.pwm_hx is not a key. Did you mean pwm_hz\?"),
        ("[motor]\npwm_hz = 100", r"line 2: motor is not a table. Did you mean motors\?"),
        ("[sensors.rear]\nx_mm = 1", "line 2: sensors.rear.kind is missing"),
        ('[sensors."a.b"]\nx_mm = 1', 'line 2: "a.b" cannot be a sensor.s name'),
        ('[sensors]\nkind = "plug-in"', r"line 3: .* kind belongs under \[sensors.NAME\]"),
        ("[body]\nslides = 1", "line 3: body.slides is true or false, not 1"),
        ("[sensors.left]\nlatency_ms = 5", 'line 3: sensors.left.latency_ms is for .* "plug-in"'),
        ("[body]\npwm_hz = 100", r"line 3: .* pwm_hz belongs under \[motors\]"),
        ('[body]\nname = "x"', "line 3: name belongs at the top of the file"),
        ('[body]\ntrack_mm = "76"', "line 3: body.track_mm is a number .* Leave out the quotes"),
        ("[body]\ntrack_mm = 0.076", r"line 3: .* from 20 to 500 \(in mm\), not 0.076"),
        ("[body]\ntrack_mm = nan", "line 3: body.track_mm is a number"),
        ("[body]\ntrack_mm = 76,5", "line 3, column 14: this is not TOML"),
        ("[motors]\nleft_sign = true", "line 3: motors.left_sign is 1 or -1, not true"),
        ("[motors]\nfriction_volts = 9", "line 3: motors.friction_volts is not below"),
        ("[sensors.left]\nangle_deg = 181", "line 3: .* from -180 to 180"),
        ("[sensors.front]\nangle_deg = 16", "line 3: no sensor points ahead"),
        ("[sensors.left]\necho_pin = 10", 'line 3: sensors.left.echo_pin is for .* "hc-sr04"'),
        ("[speeds.wild]\nspeed_mm_s = 900", "line 2: speeds.wild.acceleration_mm_s2 is missing"),
        (PLUG_IN + 'driver = "gone.py"', "line 7: sensors.front.driver: there is no file gone.py"),
        ('without = ["led"]', r'line 2: gemini has no "led". Did you mean leds\?'),
        ('without = ["sensors.front"]', "line 2: no sensor points ahead"),
        ('without = ["body.track_mm"]', "line 2: body.track_mm is missing"),
        ('name = "a\\u001b[2J"', "line 2: name is a line of"),
        ("format = 2", "line 2: the profile is in format 2.* Upgrade"),
    ],
)
def test_a_mistake_is_refused_by_line_and_name(lines, message, read):
    with pytest.raises(InputError, match=rf"mine\.toml, {message}"):
        read(BASE + lines)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("#" * 70_000, "larger than 65,536 bytes"),
        ('extends = "mine.toml"', "line 1: extends goes round in a loop"),
        ('extends = "gemni"', r'line 1: extends: there is no profile "gemni". Did you mean gemini'),
        ("a = " + "[" * 5000, "not TOML"),
    ],
    ids=["empty", "large", "loop", "no base", "deep"],
)
def test_a_file_that_is_no_profile(content, message, read):
    with pytest.raises(InputError, match=message):
        read(content)


def test_pins_are_checked_for_the_chip_that_a_board_really_has(read):
    profile = read(BASE + 'without = ["encoders"]')
    check_chip(profile, "rp2350")
    with pytest.raises(InputError, match=r"on this board: motors\.left_pins: GPIO 3 is not a free"):
        check_chip(profile, "esp32")


@pytest.mark.parametrize(
    ("robot", "accepted_mm", "named_mm"),
    [("gemini", 159, 159), ("front", 165, 165), ("kit", 173, 247)],
)
def test_a_body_must_be_able_to_spin_in_the_corridor(robot, accepted_mm, named_mm):
    profile = read_profile(robot)
    check_fit(profile, Course(pitch_mm=accepted_mm))
    with pytest.raises(InputError, match=f"needs --pitch {named_mm} or more"):
        check_fit(profile, Course(pitch_mm=accepted_mm - 1))
    assert fit_cautions(profile, Course(pitch_mm=named_mm)) == []


def test_a_body_without_encoders_that_may_not_slide_is_refused_sooner_and_cautioned(read):
    profile = read('extends = "kit"\n[body]\nslides = false')
    with pytest.raises(InputError, match="needs --pitch 247 or more"):
        check_fit(profile, Course(pitch_mm=246))
    [caution] = fit_cautions(profile, Course(pitch_mm=300))
    assert "will touch walls at any pitch" in caution


VALUES = st.sampled_from([
    "0", "-1", "1e400", "nan", "9" * 5000, "true", '""', '"x"', "[]", "[[]]", "[1, 'a']", "{}",
    "{a = 1}", "[{a = 1}]", "[[1, 2], [3]]", "1979-05-27", '"\\u0000.py"',
])  # fmt: skip
NAMES = [key.name.replace("*", "safe" if "speeds" in key.name else "left") for key in KEYS]


def assert_profile_or_message(read, content):
    try:
        outcome = read(content)
    except InputError as error:
        assert "mine.toml" in str(error)
        assert "\n" not in str(error)
    else:
        json.dumps(outcome, allow_nan=False)


@given(st.sampled_from([*NAMES, "body", "sensors", "sensors.left", "speeds", "without"]), VALUES)
def test_any_value_for_any_key_gives_a_profile_or_a_message(read, name, value):
    assert_profile_or_message(read, f"{BASE}{name} = {value}")


@given(st.integers(0, len(GEMINI)), st.integers(0, 200), st.text("[]=.,\"'#\n 0-x", max_size=3))
def test_a_random_edit_gives_a_profile_or_a_message(read, at, cut, added):
    assert_profile_or_message(read, GEMINI[:at] + added + GEMINI[at + cut :])


TOF = 'extends = "tof"\n'
NO_XSHUT = 'without = ["sensors.left.xshut_pin", "sensors.right.xshut_pin"]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOF + 'motors.bridge = "A4988"', "line 2: stepper motors are not supported"),
        (TOF + "motors.step_pin = 3", "line 2: stepper motors are not supported"),
        (TOF + "[steppers]\nleft = 3", "line 2: stepper motors are not supported"),
        (TOF + 'sensors.front.kind = "FC-51"', "line 2: on/off infrared modules are not supported"),
        (TOF + 'sensors.front.kind = "ir"', "line 2: on/off infrared modules are not supported"),
        (TOF + NO_XSHUT, "would answer at the same address"),
        (TOF + NO_XSHUT + "sensors.left.mux_channel = 1\nsensors.right.mux_channel = 1",
         "same address"),
        (TOF + "sensors.left.mux_address = 0x71", "needs a mux_channel too"),
        (TOF + "sensors.left.xshut_pin = 7", "GPIO 7 is used twice"),
        (TOF + "gyro.i2c_pins = [5, 4]", "line 2: GPIO 4 is used twice.*SDA first"),
        (TOF + "gyro.i2c_pins = [4, 9]", "the same two pins"),
        (TOF + "gyro.i2c_pins = [9, 9]", "GPIO 9 is used twice"),
        (TOF + "battery.divider = 0.33", "battery.divider is a number from 1"),
        (TOF + "battery.divider = 2", "would put 3.8 V on the pin"),
        (TOF + "battery.flat_volts = 8", "would never start"),
        (TOF + "battery.adc_pin = 3", "GPIO 3 has no ADC"),
        (TOF + 'motors.bridge = "phase-enable"', r"2 pins a motor, \[PWM, direction\]"),
        (BASE + "sensors.left.adc_pin = 26", "only if their emitters have different pins"),
        ('extends = "xrp"\nmotors.right_pins = [42, 33]', "one channel of PWM slice 9"),
        ('extends = "xrp"\nencoders.left_pins = [2, 41]', "PIO cannot reach both pins"),
        ('extends = "xrp"\nchip = "rp2350"', "is not a free pin on an rp2350"),
    ],
)  # fmt: skip
def test_a_mistake_in_the_hobby_parts_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        BASE + "sensors.front.adc_pin = 26",
        TOF + NO_XSHUT + "sensors.left.mux_channel = 0\nsensors.right.mux_channel = 1",
        TOF + 'name = "quickstep"\nwithout = ["sensors.left.xshut_pin", "buttons.left_pin"]',
    ],
)
def test_pins_may_be_shared_where_the_parts_allow_it(read, text):
    assert read(text)["sensors"]
