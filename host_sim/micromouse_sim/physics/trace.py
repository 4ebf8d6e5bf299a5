"""The true pose every 10 ms: as a run's telemetry, and as a CSV file."""

from pathlib import Path
from typing import Any

import numpy as np

from micromouse.run import Run
from micromouse_sim.files import write_whole
from micromouse_sim.physics.core.state import TRACE_DUTY_COLUMN, TRACE_EVERY_US, TRACE_POSE_COLUMNS
from micromouse_sim.physics.plant import Plant
from micromouse_sim.physics.sampled_robot import whole_outline

COLUMNS = ("seconds", "phase", "x_mm", "y_mm", "heading_deg")
_STANDING_MM = 0.005  # in a row's time, for any part of the body


def telemetry(plant: Plant, phases: list[tuple[str, int]]) -> dict[str, Any]:
    """`phases` gives each phase with the row at which the mission entered it."""
    rows = plant.trace()
    moves = np.abs(np.diff(rows[:, :3], axis=0)) @ [1, 1, plant.state.reach] > _STANDING_MM
    names = _phase_names(np.flatnonzero(moves), phases, len(rows))
    return _telemetry(plant, rows[: len(names)], names)


def whole_telemetry(plant: Plant) -> dict[str, Any]:
    """From power-up to the end, as one exploration."""
    rows = plant.trace()
    return _telemetry(plant, rows, ["explore"] * len(rows))


def duties(plant: Plant) -> dict[str, list[int]]:
    """Of each motor, in percent. Forward is positive."""
    percent = (100 * plant.trace()[:, TRACE_DUTY_COLUMN:TRACE_POSE_COLUMNS]).round().astype(int)
    return {"left": percent[:, 0].tolist(), "right": percent[:, 1].tolist()}


def _telemetry(plant: Plant, rows: Any, names: list[str]) -> dict[str, Any]:
    return {
        "outline_mm": [list(corner) for corner in whole_outline(plant.build)],
        "pitch_mm": plant.pitch_mm,
        "touches": plant.touches,
        "scrapes": plant.scrapes,
        "phase": names,
        "seconds": (np.arange(1, len(rows) + 1) * TRACE_EVERY_US / 1e6).round(2).tolist(),
        "x_mm": rows[:, 0].round(2).tolist(),
        "y_mm": rows[:, 1].round(2).tolist(),
        "heading_deg": (np.degrees(rows[:, 2]).round(2) % 360).round(2).tolist(),
        "speed_mm_s": rows[:, 3].round().astype(int).tolist(),
        "range_sensors": [
            name
            for name in plant.sensor_names
            if plant.build["sensors"][name]["kind"] != "reflective"
        ],
        "sensors": {
            name: rows[:, column].astype(int).tolist()
            for column, name in enumerate(plant.sensor_names, TRACE_POSE_COLUMNS)
        },
    }


def _phase_names(moving: Any, phases: list[tuple[str, int]], length: int) -> list[str]:
    """The phase of each row. Rows in which the robot stands before or after driving are `rest`.

    Rows after the last driving get no name, and so are left out of the trace.
    """
    names: list[str] = []
    ends = [first for _, first in phases[1:]] + [length]
    for (phase, first), end in zip(phases, ends, strict=False):
        if phase != "rest":
            within = moving[(moving >= first) & (moving < end - 1)]
            if len(within):
                first, end = within[0] if phase == "run" else first, min(within[-1] + 3, end)
            names += ["rest" if names else phase] * (first - len(names)) + [phase] * (end - first)
    return names


def write_trace(run: Run, path: Path) -> None:
    assert run.telemetry is not None
    rows = zip(*(run.telemetry[name] for name in COLUMNS), strict=True)
    lines = ("{:.2f},{},{:.2f},{:.2f},{:.2f}".format(*row) for row in rows)
    write_whole(path, "\n".join([",".join(COLUMNS), *lines, ""]))
