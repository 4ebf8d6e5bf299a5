"""Flags that several commands share."""

import functools
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from micromouse.maze.course import MAX_SIDE, PITCH_MM, WALL_MM
from micromouse.maze.directions import BY_NAME
from micromouse.settings import ROUTES, SAFE
from micromouse_sim.effects import parse_effects
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.course_flags import CourseFlags
from micromouse_sim.mazes.legend import Legend
from micromouse_sim.mazes.maze import Point
from micromouse_sim.user_firmware.job import MOST_SECONDS, USUAL_SECONDS, Job, parse_press

Command = Callable[..., Any]
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class NumberRange(click.FloatRange):
    """Click's own lets `nan` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"'{value}' is not a number.", param, ctx)
        return number


def _pair(text: str, separator: str, form: str) -> Point:
    match = re.fullmatch(rf"\s*(-?\d{{1,9}})\s*{separator}\s*(-?\d{{1,9}})\s*", text)
    if not match:
        raise click.BadParameter(f"'{text}' is not of the form {form}.")
    return int(match[1]), int(match[2])


def parse_point(text: str) -> Point:
    return _pair(text, ",", "X,Y")


def parse_size(text: str) -> Point:
    return _pair(text, "[xX×]", "WxH")


def parse_goal(text: str) -> tuple[Point, ...]:
    if text.lower() == "exit":
        return ()
    first, colon, last = text.partition(":")
    parts = (first, last if colon else first)
    corners = [_pair(part, ",", "X,Y or X,Y:X,Y or exit") for part in parts]
    (left, right), (low, high) = (sorted(axis) for axis in zip(*corners, strict=True))
    if max(right - left, high - low) >= MAX_SIDE:
        raise click.BadParameter(f"'{text}' is larger than any maze ({MAX_SIDE} cells a side).")
    return tuple((x, y) for x in range(left, right + 1) for y in range(low, high + 1))


def parse_direction(text: str) -> int:
    if text.lower() not in BY_NAME:
        raise click.BadParameter(f"'{text}' is not one of {', '.join(BY_NAME)}.")
    return BY_NAME[text.lower()]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator."""
    return lambda command: functools.reduce(lambda c, option: option(c), options[::-1], command)


_course_options = together(
    click.option("--start", type=parse_point, metavar="X,Y", help="Start in this cell."),
    click.option(
        "--heading", type=parse_direction, metavar="DIRECTION",
        help="Face this way at the start: up, right, down or left.",
    ),
    click.option(
        "--goal", type=parse_goal, metavar="GOAL",
        help="Give X,Y for one goal cell, X,Y:X,Y for a rectangle, or exit for any way out.",
    ),
    click.option(
        "--size", type=parse_size, metavar="WxH",
        help="Set the width and the height in cells. A maze file has its own size.",
    ),
    click.option(
        "--pitch", type=click.IntRange(20, 1000), default=PITCH_MM, metavar="MM",
        help=f"Set the distance from one post to the next. The default is {PITCH_MM}.",
    ),
    click.option(
        "--wall", type=click.IntRange(1, 100), default=WALL_MM, metavar="MM",
        help=f"Set the thickness of the walls. The default is {WALL_MM}.",
    ),
)  # fmt: skip


def course(command: Command) -> Command:
    """Add the course flags, and hand them to the command as one `course_flags`."""

    @functools.wraps(command)
    def with_course_flags(**values: Any) -> Any:
        names = ("start", "heading", "goal", "size", "pitch", "wall")
        flags = CourseFlags(*(values.pop(name) for name in names))
        return command(course_flags=flags, **values)

    return _course_options(with_course_flags)


_firmware_options = together(
    click.option(
        "--firmware", type=click.Path(path_type=Path), metavar="DIR",
        help="Run your own firmware: the main.py in this folder. This turns on --physics.",
    ),
    click.option(
        "--seconds", type=NumberRange(0, MOST_SECONDS, min_open=True), metavar="N",
        help="With --firmware, stop after this many seconds of the robot's time."
        f" The default is {USUAL_SECONDS}.",
    ),
    click.option(
        "--against-wall", is_flag=True,
        help="With --firmware, start with the robot's back against the wall.",
    ),
    click.option(
        "--press", "presses", multiple=True, metavar="left|right@SECONDS[:MS]",
        help="With --firmware, press a button at this time, and hold it for MS milliseconds."
        " You can repeat this option.",
    ),
)  # fmt: skip
_FOR_OUR_FIRMWARE = ("--strategy", "--route", "--speed", "--calibrate", "--misread")


def given_flags() -> list[str]:
    """The options and arguments that the user typed."""
    context = click.get_current_context()
    return [
        parameter.opts[0]
        for parameter in context.command.params
        if context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
    ]


def firmware(command: Command) -> Command:
    """Add `--firmware` and its flags, and hand them to the command as one `job`, or None."""

    @functools.wraps(command)
    def with_job(
        firmware: Path | None, seconds: float | None, against_wall: bool,
        presses: tuple[str, ...], **values: Any,
    ) -> Any:  # fmt: skip
        for flag in given_flags():
            if firmware is None and flag in ("--seconds", "--against-wall", "--press"):
                raise InputError(f"{flag} is for a firmware of your own. Add --firmware DIR.")
            if firmware is not None and flag in _FOR_OUR_FIRMWARE:
                raise InputError(
                    f"{flag} does not go with --firmware. It is for our firmware, so leave it out."
                )
        if firmware is None:
            return command(job=None, **values)
        job = Job(firmware, seconds or USUAL_SECONDS, against_wall, (*map(parse_press, presses),))
        return command(job=job, **values)

    return _firmware_options(with_job)


def _checked_legend(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
    Legend(text or "")
    return text


legend = click.option(
    "--legend", metavar="SYMBOLS", callback=_checked_legend,
    help="Say what the symbols in a block grid mean, as in wall=0,floor=1,start=2,goal=3.",
)  # fmt: skip
STRATEGY_HELP = (
    "Choose how the robot explores: right-hand, left-hand, flood, snail, or your own .py file."
    " The default is flood, or right-hand on a block grid."
)
SPEED_HELP = "Choose the speed level: safe (the default), fast, or one from your profile."
strategy = click.option("--strategy", metavar="S", help=STRATEGY_HELP)
route = click.option(
    "--route", type=click.Choice(ROUTES),
    help="Choose the route of the second run. shortest has the fewest cells. pruned is the"
    " explored path without its loops. fastest takes the least time.",
)  # fmt: skip
robot = click.option(
    "--robot",
    default="gemini",
    metavar="ROBOT",
    help="Choose the robot: gemini (the default), front, kit, tof, xrp, racer, or a profile."
    " A profile is a .toml file that describes a robot.",
)
speed = click.option("--speed", default=SAFE, metavar="LEVEL", help=SPEED_HELP)
seed = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Choose the random numbers. The same seed gives the same result. The default is 0.",
)
physics = click.option(
    "--physics",
    is_flag=True,
    help="Simulate the motors, wheels and sensors. Without this, the robot moves one whole cell"
    " at a time.",
)
calibrate = click.option(
    "--calibrate", is_flag=True,
    help="With --physics, simulate a newly built robot, and calibrate it before it explores.",
)  # fmt: skip
effects = click.option(
    "--effect", "effects", multiple=True, metavar="NAME=VALUE",
    callback=lambda context, parameter, settings: parse_effects(settings),
    help="With --physics, set one physical effect, such as grip_g=0.4. You can repeat this option.",
)  # fmt: skip
misread = click.option(
    "--misread", type=NumberRange(0, 1), default=0.0, metavar="P",
    help="Without --physics, make each reading of a wall wrong with this chance, from 0 to 1.",
)  # fmt: skip
port = click.option(
    "--port", metavar="PORT",
    help="Use the board on this serial port. If only one board is plugged in, leave this out.",
)  # fmt: skip
yes = click.option("--yes", is_flag=True, help="Take the default answer to every question.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
out = click.option("--out", type=FOLDER, metavar="DIR", help="Save the run in this folder.")
pictures = together(
    click.option("--svg", type=FILE, help="Save a picture in this SVG file."),
    click.option("--html", type=FILE, help="Save a web page that replays the run."),
)
