"""A board's calibration as TOML: to be read, or used as a profile."""

import copy
import json
from collections.abc import Collection
from itertools import groupby
from typing import Any

from micromouse.storage.saved import overlay
from micromouse.strategies import name_of
from micromouse_sim.errors import MicromouseError
from micromouse_sim.profiles import Profile
from micromouse_sim.profiles.schema import check_values, entries
from micromouse_sim.profiles.values import Address, Mistake
from micromouse_tools.text import printable

FILE = "calibration.toml"


def tables(values: Any, marked: Collection[Address] = ()) -> str:
    rows = sorted(_checked(values).items(), key=lambda row: (row[0][:-1], row[0][-1]))
    return "\n".join(
        (f"[{'.'.join(table)}]\n" if table else "")
        + "".join(
            f"{address[-1]} = {_spelt(value)}{'  # measured' * (address in marked)}\n"
            for address, value in keys
        )
        for table, keys in groupby(rows, key=lambda row: row[0][:-1])
    )


def as_profile(flashed: Profile, values: Any) -> str:
    """A complete profile, because the file that was flashed may have changed or gone."""
    measured = _checked(values)
    _checked(flashed)
    profile = copy.deepcopy(flashed)
    overlay(profile, values, add_tables=False)
    del profile["name"]  # under a shipped robot's name, the physics would build that one
    for sensor in profile["sensors"].values():
        if "driver" in sensor:
            sensor["driver"] = name_of(sensor["driver"])
        if "libraries" in sensor:
            sensor["libraries"] = list(map(name_of, sensor["libraries"]))
    heading = "# The profile that was flashed, with what 'micromouse calibrate' measured.\n"
    return heading + tables(profile, measured)


def _checked(values: Any) -> dict[Address, Any]:
    """They come from a board, and may be anything."""
    try:
        if not isinstance(values, dict):
            raise Mistake("it is not a table.", ())
        check_values(values)
    except Mistake as mistake:
        raise MicromouseError(
            f"the board's calibration is not valid: {mistake}\n"
            "Run 'micromouse flash' and 'micromouse calibrate' again."
        ) from None
    return {address: value for address, _, value in entries(values)}


def _spelt(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return json.dumps(printable(value), ensure_ascii=False)
    return f"{value:.5g}" if isinstance(value, float) else str(value)
