"""A run as JSON, and as a folder of files. docs/stored-formats.md describes them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from micromouse.errors import OUTCOMES
from micromouse.maze.course import Course
from micromouse.maze.record import END, Record
from micromouse.maze.wallmap import WallMap
from micromouse.run import FACTS, Run
from micromouse.settings import OWN, ROUTES
from micromouse_sim.cell_marks import HEX_COLOUR
from micromouse_sim.errors import InputError
from micromouse_sim.files import is_run_text, read_text, write_whole

FORMAT = 1
RUN_FILE = "run.json"
RECORD_FILE = "record.txt"
PRUNED_FILE = "pruned.txt"
MAP_FILE = "map.txt"
FOLDER_FILES = (RUN_FILE, RECORD_FILE, PRUNED_FILE, MAP_FILE)
MOST_BYTES = 64_000_000
TELEMETRY_STRIDE = 5  # a replay needs no more than a sample every 50 ms
LARGEST_NUMBER = 1e12  # far past any run's, and far from overflowing in a picture
_SERIES = ("seconds", "x_mm", "y_mm", "heading_deg", "speed_mm_s")
_OPTIONAL = ("crash", "marks", "traceback", "warnings")


def run_to_json(run: Run) -> dict[str, Any]:
    return {
        "format": FORMAT,
        **{name: getattr(run, name) for name in FACTS},
        "record": list(run.record.flat()),
        "pruned": list(run.pruned.flat()),
        "route": list(run.route.flat()),
        "course": run.course.to_dict(),
        "map": run.walls.cells.hex(),
        "map_before": run.walls_before.hex(),
        "sightings": run.sightings[: len(run.record)].hex(),
        "telemetry": run.telemetry and _thinned(run.telemetry),
    } | {name: getattr(run, name) for name in _OPTIONAL if getattr(run, name)}


def run_from_json(fields: dict[str, Any]) -> Run:
    """Raises KeyError, TypeError or ValueError where the fields are not a run's."""
    with _reading("course"):
        course = Course.from_dict(fields["course"])
    _require(all(isinstance(n, int) for n in (course.size, course.start, *course.goals)), "course")
    _require(_is_number(course.pitch_mm), "course")
    run = Run(course, 0)
    for name in FACTS:
        usual, value = getattr(run, name), fields[name]
        _require(usual is None or type(value) is type(usual), name)
        setattr(run, name, value)
    run.record, run.pruned, run.route = (
        _record(course, fields, name) for name in ("record", "pruned", "route")
    )
    run.walls, run.walls_before = (
        WallMap(course, _bytes(fields, "map")),
        _bytes(fields, "map_before"),
    )
    run.sightings = bytearray(_bytes(fields, "sightings"))
    run.telemetry, run.crash = fields["telemetry"], fields.get("crash")
    _require(run.outcome in OUTCOMES, "outcome")
    _require(run.route_kind in (*ROUTES, OWN), "route_kind")
    _require(-1 <= run.goal_step < len(run.record), "goal_step")
    _require(len(run.walls.cells) == course.size, "map")
    _require(len(run.walls_before) in (0, course.size), "map_before")
    _require(len(run.sightings) == len(run.record), "sightings")
    checks = {
        "explore": _are_figures,
        "run": _are_figures,
        "telemetry": _is_telemetry,
        "crash": _is_crash,
    }
    for name, is_sound in checks.items():
        with _reading(name):
            _require(getattr(run, name) is None or is_sound(getattr(run, name)), name)
    with _reading("marks"):
        run.marks = [tuple(mark) for mark in fields.get("marks", ())]
        _require(all(_is_mark(course, *mark) for mark in run.marks), "marks")
    for name in ("traceback", "warnings"):
        lines = fields.get(name, [])
        _require(isinstance(lines, list) and all(isinstance(line, str) for line in lines), name)
        setattr(run, name, lines)
    return run


def is_run_file(path: str | Path) -> bool:
    """Told by its keys. A pipe can be read only once, so there its name must tell."""
    path = Path(path)
    if not path.is_file():
        return (path / RUN_FILE).is_file() or path.suffix.lower() == ".json"
    with path.open("rb") as file:
        return is_run_text(file.read(MOST_BYTES).replace(b"\0", b"").decode("ascii", "ignore"))


def read_run(path: str | Path) -> Run:
    """Read a run.json, or the one in a folder."""
    path = Path(path)
    if path.is_dir():
        path /= RUN_FILE
    text = read_text(path, MOST_BYTES)
    if text.partition("{")[0].strip() and is_run_text(text):
        raise InputError(f"{path} has other text above its run. Remove all before the first {{.")
    try:
        fields = json.loads(text)
        _require(_is_number(fields["format"]), "format")
        if fields["format"] > FORMAT:
            raise InputError(f"{path} is from a newer micromouse. Upgrade to open it.")
        return run_from_json(fields)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON: {error.msg}.") from error
    except KeyError as error:
        raise InputError(f"{path} is not a run: it has no {error}.") from error
    except (AttributeError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a run: {error}.") from error


def write_run(run: Run, folder: Path) -> None:
    from micromouse_sim.mazes.maze import maze_of_map
    from micromouse_sim.mazes.writer import write_maze

    write_whole(folder / RUN_FILE, json.dumps(run_to_json(run)) + "\n")
    for name, record in ((RECORD_FILE, run.record), (PRUNED_FILE, run.pruned)):
        write_whole(folder / name, " ".join(map(str, record.flat())) + "\n")
    write_whole(folder / MAP_FILE, write_maze(maze_of_map(run.walls, "map")))


def _record(course: Course, fields: dict[str, Any], name: str) -> Record:
    numbers = fields[name]
    _require(isinstance(numbers, list) and all(type(number) is int for number in numbers), name)
    _require(numbers[-2:] == [END, END] and len(numbers) % 2 == 0, name)
    points = list(zip(numbers[:-2:2], numbers[1:-2:2], strict=True))
    _require(all(0 <= x < course.width and 0 <= y < course.height for x, y in points), name)
    _require(all(abs(x - a) + abs(y - b) == 1 for (x, y), (a, b) in pairwise(points)), name)
    return Record.of(course, [course.cell(x, y) for x, y in points])


def _are_figures(figures: Any) -> bool:
    numbers = [figures[key] for key in ("moves", "turns", "seconds")]
    numbers += [figures.get(key, 0) for key in ("planned_seconds", "contest_seconds", "saturated")]
    return all(map(_is_number, numbers))


def _is_mark(course: Course, step: Any, cell: Any, text: Any, colour: Any) -> bool:
    return (
        (type(step), type(cell), type(text)) == (int, int, str)
        and 0 <= cell < course.size
        and (colour == "" or bool(HEX_COLOUR.fullmatch(colour)))
    )


def _is_crash(crash: Any) -> bool:
    series = [crash[name] for name in _SERIES]
    return (
        isinstance(crash["move"], str)
        and isinstance(crash["cause"], str | None)
        and all(len(values) == len(series[0]) > 0 for values in series)
        and all(_is_number(value) for values in series for value in values)
    )


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < LARGEST_NUMBER


def _is_telemetry(telemetry: Any) -> bool:
    series = [*(telemetry[name] for name in _SERIES), *dict(telemetry["sensors"]).values()]
    series += telemetry.get("duties", {}).values()
    corners, ranged = telemetry["outline_mm"], telemetry.get("range_sensors", [])
    return (
        isinstance(telemetry["sensors"], dict)
        and all(len(values) == len(telemetry["phase"]) for values in series)
        and sorted(ranged) == sorted(telemetry["sensors"].keys() & ranged)
        and 1 <= telemetry.get("pitch_mm", 1) < LARGEST_NUMBER
        and all(_is_number(at) and type(line) is str for at, line in telemetry.get("printed", ()))
        and all(isinstance(warning, str) for warning in telemetry.get("warnings", ()))
        and all(len(corner) == 2 for corner in corners)
        and all(_is_number(value) for values in (*series, *corners) for value in values)
    )


def _require(sound: bool, name: str) -> None:
    if not sound:
        raise ValueError(
            f"its '{name}' is damaged. Look for a changed value, or quotes round a number"
        )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Python's own words for a value of the wrong type would not help the reader."""
    try:
        yield
    except (AttributeError, TypeError):
        _require(False, name)


def _bytes(fields: dict[str, Any], name: str) -> bytes:
    try:
        return bytes.fromhex(fields[name])
    except (TypeError, ValueError):
        raise ValueError(f"its '{name}' is damaged") from None


def _thinned(telemetry: dict[str, Any]) -> dict[str, Any]:
    seconds = telemetry["seconds"]
    if len(seconds) < 2 or seconds[1] - seconds[0] > 0.02:  # it came from a file, thinned
        return telemetry
    thinned = dict(telemetry)
    for name in ("phase", *_SERIES):
        thinned[name] = telemetry[name][::TELEMETRY_STRIDE]
    for group in telemetry.keys() & {"sensors", "duties"}:
        thinned[group] = {name: one[::TELEMETRY_STRIDE] for name, one in telemetry[group].items()}
    return thinned
