"""A board's log as a table, a plot and a few lines on why the run ended."""

import csv
import io
import struct
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import isfinite
from typing import Any, BinaryIO

from micromouse.robots.capabilities import MOST_SENSORS
from micromouse.storage.container import take
from micromouse_tools.bench.spreadsheet import as_text
from micromouse_tools.link.image import readable
from micromouse_tools.pictures.plot import line_plot
from micromouse_tools.text import printable

WHEELS = ("left", "right")
PANELS = {
    "speed_mm_s": "Speed, mm/s",
    "wanted_mm_s": "Speed, mm/s",
    "error_mm": "Behind its place, mm",
    "duty": "Duty",
    "sensor": "Sensor readings",
    "volts": "Battery, V",
    "deg_s": "Turn by the gyro, degrees a second",
    "deg": "Turn that the wheels did not count, degrees",
    "mm": "Off its path, mm",
}
X, Y, HEADING, MOVE = UNPLOTTED = ("x", "mm"), ("y", "mm"), ("heading", "deg"), ("move", "")
MOST_WORDS = 100_000  # of 16 bits; a log that claims more is damaged


@dataclass(frozen=True)
class PulledLog:
    outcome: str
    message: str
    traceback: str
    seconds: list[float]  # 0 is the last row
    columns: dict[tuple[str, str], list[float]]  # by wheel or sensor, and by what they hold
    track_mm: float  # 0 in version 1

    def files(self) -> dict[str, str]:
        cause = printable(f"{self.outcome}: {self.message}" if self.message else self.outcome)
        lines = [cause, *map(printable, readable(self.traceback).splitlines())]
        files = {"log.txt": "".join(f"{line}\n" for line in lines)}
        if self.seconds:
            files |= {"log.csv": self._table(), "log.svg": self._plot(cause)}
        return files

    def _table(self) -> str:
        table = io.StringIO()
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow(
            ["seconds", *(as_text("_".join(filter(None, key))) for key in self.columns)]
        )
        rows = zip(self.seconds, *self.columns.values(), strict=True)
        writer.writerows([f"{number:.5g}" for number in row] for row in rows)
        return table.getvalue()

    def _plot(self, cause: str) -> str:
        panels: dict[str, dict[str, list[float]]] = {}
        # In this order a wheel has one colour in every panel.
        order = sorted(
            (key for key in self.columns if key not in UNPLOTTED),
            key=lambda key: (list(PANELS).index(key[1]), key[0] not in WHEELS),
        )
        for side, kind in order:
            values = self.columns[side, kind]
            name = f"{side}, wanted" if kind == "wanted_mm_s" else side
            panels.setdefault(PANELS[kind], {})[name] = values
        return line_plot(cause[:1].upper() + cause[1:], self.seconds, panels)


def _split(name: str) -> tuple[str, str]:
    part, _, unit = str.partition(name, "_")  # a TypeError, which means damage, if it is no text
    return part, unit


def parse_log(facts: Any, stream: BinaryIO) -> PulledLog:
    """For `Format.read`, which takes any usual error for damage."""
    texts = [facts[key] for key in ("outcome", "message", "traceback")]
    # A column holds whole numbers. Its scale turns them into its unit.
    scales = {
        (side, kind): float(figures[index])
        for kind, *figures in facts["groups"]
        for side, index in (("left", 0), ("right", -1))
    }
    sensors = [(name, "sensor") for name in facts["sensors"]]
    # Version 1 has no others. Each name is a part and a unit, such as battery_volts.
    others = {_split(name): float(scale) for name, scale in facts.get("others", ())}
    width, words = 1 + len(scales) + len(sensors) + len(others), facts["words"]
    layout, keys = f"<H{len(scales)}h{len(sensors)}H{len(others)}h", [*scales, *sensors, *others]
    scales |= others
    track_mm = float(facts.get("track_mm", 0))
    if not (
        all(isinstance(text, str) for text in texts)
        and all(key[1] in PANELS or key == MOVE for key in scales)
        and all(map(isfinite, scales.values()))
        and all(isinstance(name, str) for name, _ in sensors)
        and len(set(sensors)) == len(sensors) <= MOST_SENSORS
        and isfinite(track_mm)
        and 0 <= words <= MOST_WORDS
        and words % width == 0
    ):
        raise ValueError("this is no log")
    rows = list(struct.iter_unpack(layout, take(stream, 2 * words)))
    # A row's time has 16 bits, and wraps.
    steps_ms = [(later[0] - earlier[0]) & 0xFFFF for earlier, later in pairwise(rows)]
    times_ms = list(accumulate([0, *steps_ms]))[: len(rows)]
    seconds = [(ms - times_ms[-1]) / 1000 for ms in times_ms]
    columns = {
        name: [row[index] * scales.get(name, 1) for row in rows]
        for index, name in enumerate(keys, 1)
    }
    return PulledLog(texts[0], texts[1], texts[2], seconds, columns, track_mm)
