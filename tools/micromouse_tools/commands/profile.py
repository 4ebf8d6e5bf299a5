"""micromouse profile: show, check and keys."""

import sys
from itertools import groupby
from pathlib import Path

import click

from micromouse.maze.course import Course
from micromouse_sim.effects import EFFECTS, Range
from micromouse_sim.files import write_whole
from micromouse_sim.profiles import Profile, check_fit, read_profile
from micromouse_sim.profiles.fit import dependable_pitch_mm, fits, part_cautions, range_cautions
from micromouse_sim.profiles.keys import KEYS, OPTIONAL, RANGE_SENSORS, REQUIRED, Key
from micromouse_sim.profiles.layer import SHIPPED, shipped_names
from micromouse_sim.profiles.speeds import speed_warnings
from micromouse_sim.profiles.uses import abilities, sensor_uses, sensor_warnings
from micromouse_sim.profiles.values import spelt
from micromouse_sim.profiles.wiring import wires
from micromouse_tools import options
from micromouse_tools.pictures.console import say
from micromouse_tools.pictures.robot import draw_robot
from micromouse_tools.text import printable

_ABOUT_EFFECTS = (
    "These keys change only the simulation. Give a number, or a range as `[low, high]`. The seed"
    " picks a value from a range. The defaults of the `tof_` keys are those of a VL53L0X."
)


@click.group()
def command() -> None:
    """Show and check the files that describe robots.

    A profile is a .toml file with a robot's parts, pins, sizes and speeds. To make your own, save
    a built-in profile, edit it, and check it.

    \b
    Example:
      micromouse profile show gemini > mine.toml
      micromouse profile check mine.toml
    """


@command.command()
@click.argument("robot", type=click.Choice(shipped_names()), default="gemini")
def show(robot: str) -> None:
    """Print a built-in profile, which you can save and edit.

    \b
    Example:
      micromouse profile show gemini > mine.toml
    """
    sys.stdout.buffer.write((SHIPPED / f"{robot}.toml").read_bytes())


@command.command()
@click.argument("robot")
@click.option(
    "--svg", type=options.FILE,
    help="Save a picture of the robot and its sensors' beams in this SVG file.",
)  # fmt: skip
@click.option(
    "--pitch", type=click.IntRange(20, 2000), metavar="MM",
    help="Check the robot for a maze with this distance from one post to the next.",
)  # fmt: skip
def check(robot: str, svg: Path | None, pitch: int | None) -> None:
    """Check a profile, and list its parts, abilities and pins.

    ROBOT is a file, or the name of a built-in profile. A mistake gives exit status 2.

    \b
    Examples:
      micromouse profile check front
      micromouse profile check tof --svg tof.svg
    """
    profile = read_profile(robot)
    course = _course(profile, pitch)
    warnings = sensor_warnings(profile) + range_cautions(profile, course) + speed_warnings(profile)
    warnings += part_cautions(profile)
    if svg:
        write_whole(svg, draw_robot(profile, course))
    say(f"{printable(robot)}: no mistakes{', but see the warnings' if warnings else ''}")
    rows = _parts(profile, course)
    for pin, users in groupby(wires(profile), lambda wire: wire.pin):
        rows.append((f"GPIO {pin}", ", ".join(wire.key for wire in users)))
    for label, words in [*rows, *(("warning", warning) for warning in warnings)]:
        say(f"{label:9} {printable(words)}")


@command.command()
def keys() -> None:
    """List every setting that a profile can have.

    The list gives each setting's key, its unit, its values and how to measure it.

    \b
    Example:
      micromouse profile keys
    """
    say(key_tables())


def key_tables() -> str:
    """Markdown, as docs/profiles.md has it."""
    sections = []
    for table, its_keys in groupby(KEYS, lambda key: key.name.rpartition(".")[0]):
        lines = [f"### `[{table.replace('*', 'NAME')}]`" if table else "### Top of the file", ""]
        lines += [_ABOUT_EFFECTS, ""] if table == "physics" else []
        lines += ["| Key | Unit | Value | Default | Meaning |", "| --- " * 5 + "|"]
        sections.append("\n".join([*lines, *map(_row, its_keys)]))
    return "\n\n".join(sections)


def _row(key: Key) -> str:
    table, _, name = key.name.rpartition(".")
    value, meaning = key.kind.words, key.how
    if table == "physics":
        value, default = _span(EFFECTS[name].limits), _span(EFFECTS[name].drawn)
    elif key.default is REQUIRED:
        default = "Required"
    elif key.default is OPTIONAL:
        meaning, _, default = key.how.partition(" By default ")
        default = default.removesuffix(".") or "Optional"
    else:
        default = f"`{spelt(key.default)}`"
    if key.only:
        kinds = "range sensors" if key.only == RANGE_SENSORS else ", ".join(key.only)
        meaning = f"For {kinds}. {meaning}"
    return f"| `{name}` | {key.unit} | {value} | {default} | {meaning} |"


def _span(ends: Range) -> str:
    return " to ".join(f"{end:g}" for end in dict.fromkeys(ends))


def _course(profile: Profile, pitch_mm: int | None) -> Course:
    """By default a classic maze or, for a larger robot, the tightest that suits it."""
    course = Course(pitch_mm=pitch_mm) if pitch_mm else Course()
    if pitch_mm:
        check_fit(profile, course)
    if fits(profile, course):
        return course
    return Course(pitch_mm=dependable_pitch_mm(profile, course.wall_mm))


def _parts(profile: Profile, course: Course) -> list[tuple[str, str]]:
    least_mm = dependable_pitch_mm(profile, course.wall_mm)
    return [
        ("name", profile["name"]),
        ("chip", profile["chip"]),
        ("bridge", profile["motors"]["bridge"]),
        ("encoders", "yes" if "encoders" in profile else "no"),
        *(("sensor", use) for use in sensor_uses(profile)),
        *((("gyro", profile["gyro"]["kind"]),) if "gyro" in profile else ()),
        ("speeds", ", ".join(profile["speeds"])),
        ("pitch", f"{least_mm} mm or more, with walls of {course.wall_mm} mm"),
        ("driving", f"at a pitch of {course.pitch_mm} mm: {'; '.join(abilities(profile, course))}"),
    ]
