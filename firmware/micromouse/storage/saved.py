"""What a board keeps under /mouse: its settings, its calibration and its runs."""

import os
import struct

from micromouse.errors import SOLVED, Refused
from micromouse.kernels import const
from micromouse.maze.course import Course
from micromouse.maze.record import Record
from micromouse.maze.wallmap import WallMap
from micromouse.run import FACTS, Run
from micromouse.settings import Settings
from micromouse.storage.container import Format, exists, remove, take, trouble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

    from micromouse.settings import Profile

FOLDER = "/mouse"
FLASHING_PATH = "/mouse/flashing"  # there from a flash's first write until its last
USER_FOLDER = "/mouse/user"  # a strategy and sensor drivers, as flash copied them
SETTINGS_PATH = "/mouse/settings"
CALIBRATION_PATH = "/mouse/calibration"
RUNS_FOLDER = "/mouse/runs"  # all that erase removes
NEWEST_PATH = "/mouse/runs/newest"
SOLVED_PATH = "/mouse/runs/solved"  # the last solved run, while the newest is not one
_ERASED_FOLDER = "/mouse/erased"
# The package.json that mip has just installed. Every release's `flash` removes a .part file.
MIP_LIST_PATH = "/lib/micromouse/package.part"

_BYTES_PER_STEP = const(5)  # x, y and a sighting
_BYTES_PER_CELL = const(10)  # x and y in two routes, and two maps
# littlefs takes two blocks for a folder, and one to round a file up.
_FOLDER_BYTES = const(3 * 4096)

SETTINGS = Format(b"MSET", 1, "the file of settings", "Run 'micromouse flash' again.")
CALIBRATION = Format(b"MCAL", 1, "the calibration", "Run 'micromouse calibrate' again.")
RUN = Format(b"MRUN", 1, "the saved run", "Run 'micromouse erase', and explore again.")

UNFINISHED_FLASH = "the last flash was not finished. Run 'micromouse flash' again."
NO_SETTINGS = "no robot has been chosen. Run 'micromouse flash', or call board.configure()."
NO_RUN = "no run has been saved yet. Begin with 'micromouse run explore'."


def settings_facts(settings: Settings) -> "dict[str, Any]":
    facts: dict[str, Any] = {
        "profile": settings.profile,
        "course": settings.course.to_dict(),
        "strategy": settings.strategy,
        "route": settings.route,
    }
    if settings.is_route_given:
        facts["is_route_given"] = True
    return facts


def parse_settings(facts: "Any", stream: "BinaryIO") -> Settings:
    profile = facts["profile"]
    tables = [
        profile["motors"],
        profile["speeds"],
        profile.get("encoders", {}),
        profile.get("gyro", {}),
    ]
    for sensor in profile["sensors"].values():
        _require(str, sensor["kind"], sensor.get("driver", ""), *sensor.get("libraries", ()))
    _require(dict, *tables)
    _require(str, profile["name"], facts["strategy"])
    course = Course.from_dict(facts["course"])
    settings = Settings(profile, course, facts["strategy"], facts["route"])
    settings.is_route_given = "is_route_given" in facts
    return settings


def load_settings(calibrated: bool = True) -> Settings:
    if exists(FLASHING_PATH):
        raise Refused(UNFINISHED_FLASH)
    settings: Settings | None = SETTINGS.load(SETTINGS_PATH, parse_settings)
    if settings is None:
        raise Refused(NO_SETTINGS)
    calibration = CALIBRATION.load(CALIBRATION_PATH, parse_calibration) if calibrated else None
    if calibration and calibration_fits(calibration, settings.profile):
        overlay(settings.profile, calibration["values"], add_tables=False)
    return settings


def save_calibration(profile: "Profile", values: "Profile", is_whole: bool = False) -> None:
    """Add a partial profile to what is stored. A bad file, or another robot's, is replaced.

    So is any file if `is_whole`, since the values were then measured without it.
    """
    try:
        stored = None if is_whole else CALIBRATION.load(CALIBRATION_PATH, parse_calibration)
    except Refused:
        stored = None
    facts: Any = {"values": {}, "method": 2}  # release 1.0 measured otherwise, and stored none
    if stored and calibration_fits(stored, profile):
        facts = stored
    overlay(facts["values"], values, add_tables=True)
    facts.update(robot=profile["name"], wiring=_wiring(profile))
    CALIBRATION.save(CALIBRATION_PATH, facts)


def parse_calibration(facts: "Any", stream: "BinaryIO") -> "Any":
    _require(str, facts["robot"])
    _require(dict, facts["wiring"], facts["values"])
    return facts


def calibration_fits(calibration: "dict[str, Any]", profile: "Profile") -> bool:
    """It belongs to the wheels, whatever the profile is called. Other pins void its signs."""
    return bool(calibration["wiring"] == _wiring(profile))


def room_for_a_run(course: Course) -> int:
    """Bytes of flash memory: the longest record, both routes, the maps and a new folder."""
    steps = max(4 * course.size, 4096)  # as `mission.record_capacity`
    return _BYTES_PER_STEP * steps + _BYTES_PER_CELL * course.size + _FOLDER_BYTES


def check_room(course: Course) -> None:
    block_bytes, _, blocks, free_blocks = os.statvfs("/")[:4]
    # littlefs counts each folder twice, so the figure can fall below 0. On 64 bits it then wraps.
    if free_blocks > blocks or block_bytes * free_blocks < room_for_a_run(course):
        raise RUN.unsaved("is full")


def save_run(run: Run) -> None:
    """Each step is atomic, and the newest run and the newest solved one are whole after each."""
    if run.outcome != SOLVED and _outcome_at(NEWEST_PATH) == SOLVED:
        try:
            os.rename(NEWEST_PATH, SOLVED_PATH)
        except OSError as error:
            raise RUN.unsaved(trouble(error))
    RUN.save(NEWEST_PATH, *run_contents(run))
    if run.outcome == SOLVED:
        remove(SOLVED_PATH)


def check_runs() -> None:
    """Refuse if a save would replace a file that somebody may still want to rescue."""
    _outcome_at(NEWEST_PATH)
    _outcome_at(SOLVED_PATH)


def newest_run(borrows: bool = False) -> Run:
    run = _load_run(NEWEST_PATH, borrows) or _load_run(SOLVED_PATH, borrows)
    if run is None:
        raise Refused(NO_RUN)
    return run


def solved_run(borrows: bool = False) -> Run:
    outcome = _outcome_at(NEWEST_PATH)
    run = _load_run(NEWEST_PATH if outcome == SOLVED else SOLVED_PATH, borrows)
    if run is None and outcome:
        raise Refused(
            f"no saved run is solved: the last one ended as '{outcome}'."
            + " Explore again, or go on with 'micromouse run explore --resume'."
        )
    if run is None:
        raise Refused(NO_RUN)
    return run


def course_difference(one: Course, other: Course) -> str:
    """What keeps a run on one course from being driven on the other; empty if nothing does."""
    for name, differs in (
        ("kind", one.kind != other.kind),
        ("size", (one.width, one.height) != (other.width, other.height)),
        ("start", (one.start, one.heading) != (other.start, other.heading)),
        ("goal", one.goals != other.goals),
    ):
        if differs:
            return name
    return ""


def erase_runs() -> None:
    """One rename erases them all; the rest only gives the room back."""
    _remove_erased()
    if exists(RUNS_FOLDER):
        os.rename(RUNS_FOLDER, _ERASED_FOLDER)
        _remove_erased()


def run_contents(run: Run) -> "tuple[dict[str, Any], Iterator[Any]]":
    """A run's facts, and its parts in small pieces or as views of its own buffers."""
    facts = {name: getattr(run, name) for name in FACTS}
    facts["course"] = run.course.to_dict()
    facts["lengths"] = [len(run.record), len(run.pruned), len(run.route), len(run.walls_before)]
    return facts, _parts(run)


def parse_run(facts: "Any", stream: "BinaryIO", borrows: bool = False) -> Run:
    course = Course.from_dict(facts["course"])
    steps, pruned_steps, route_steps, cells_before = facts["lengths"]
    if not all(0 <= length < 1 << 20 for length in (steps, pruned_steps, route_steps)):
        raise ValueError("no record is that long")
    run = Run(course, steps, borrows)
    for name in FACTS:
        setattr(run, name, facts[name])
    run.pruned, run.route = Record(course, pruned_steps), Record(course, route_steps)
    for record in (run.record, run.pruned, run.route):
        _read_record(stream, record)
    if steps and stream.readinto(memoryview(run.sightings)[:steps]) != steps:  # type: ignore[attr-defined]
        raise ValueError("a part is missing")
    run.walls = WallMap(course, take(stream, course.size))
    run.walls_before = take(stream, cells_before)
    return run


def _parts(run: Run) -> "Iterator[Any]":
    for record in (run.record, run.pruned, run.route):
        yield from record.pieces()
    yield memoryview(run.sightings)[: len(run.record)]
    yield run.walls.cells
    yield run.walls_before


def _load_run(path: str, borrows: bool) -> "Run | None":
    run: Run | None = RUN.load(path, lambda facts, stream: parse_run(facts, stream, borrows))
    return run


def _read_record(stream: "BinaryIO", record: Record) -> None:
    course = record.course
    for _ in range(record.capacity):
        x, y = struct.unpack("<hh", take(stream, 4))
        if not (0 <= x < course.width and 0 <= y < course.height):
            raise ValueError("a step is outside the maze")
        record.append(course.cell(x, y))
    take(stream, 4)  # the closing -1, -1


def _outcome_at(path: str) -> "str | None":
    outcome: str | None = RUN.load(path, lambda facts, stream: facts["outcome"])
    return outcome


def _require(kind: type, *values: "Any") -> None:
    if not all(isinstance(value, kind) for value in values):
        raise TypeError("a field is of the wrong kind")


def _wiring(profile: "Profile") -> "dict[str, Any]":
    return {
        part + "." + key: profile[part][key]
        for part in ("motors", "encoders")
        for key in profile.get(part, ())
        if key.endswith("_pins")
    }


def overlay(base: "Profile", values: "Profile", add_tables: bool) -> None:
    for key, value in values.items():
        if not isinstance(value, dict):
            base[key] = value
        elif add_tables or key in base:  # a calibration must not bring back a removed sensor
            overlay(base.setdefault(key, {}), value, add_tables)


def _remove_erased() -> None:
    if exists(_ERASED_FOLDER):
        for name in os.listdir(_ERASED_FOLDER):
            os.remove(_ERASED_FOLDER + "/" + name)
        os.rmdir(_ERASED_FOLDER)
