"""Check a profile against the table of keys, and fill in the defaults."""

import re
from collections.abc import Iterator
from typing import Any

from micromouse_sim.profiles.keys import (
    KEYS,
    NEEDED_TABLES,
    OPTIONAL,
    REQUIRED,
    Key,
    keys_of,
)  # fmt: skip
from micromouse_sim.profiles.values import Address, Mistake, Profile, nearest, spelt, text

_TABLES = tuple(dict.fromkeys(key.name.split(".")[0] for key in KEYS if "." in key.name))
_GROUPS = {key.name.split(".")[0] for key in KEYS if "*" in key.name}  # tables of tables
_LEVEL_NAME = re.compile(r"[\w-]{1,20}", re.ASCII)
_LONGEST_SENSOR_NAME = 20
_ABOUT_THE_FILE = ("extends", "without")


def entries(table: Profile, within: Address = ()) -> Iterator[tuple[Address, Key, Any]]:
    """Every value with its key, however deep. A name or a table out of place is a Mistake."""
    keys = keys_of(within)
    for name, value in table.items():
        address = (*within, name)
        if name in keys:
            yield address, keys[name], value
        elif not _is_table(address):
            raise Mistake(_unknown(address, value), address)
        elif isinstance(value, dict):
            yield from entries(value, address)
        else:
            dotted = ".".join(address)
            like = f"{dotted}.NAME" if dotted in _GROUPS else dotted
            advice = f"Write [{like}] on a line, with its keys below"
            raise Mistake(f"{dotted} is a table, not {spelt(value)}. {advice}.", address)


def check_values(profile: Profile) -> None:
    """What can be checked in one file, whatever it extends."""
    for address, key, value in list(entries(profile)):
        if not key.kind.accepts(value):
            unit = f" (in {key.unit})" if key.unit else ""
            wanted = f"{'.'.join(address)} is {key.kind.words}{unit}, not {spelt(value)}."
            quoted = isinstance(value, str) and re.fullmatch(r"-?[\d.]+", value)
            raise Mistake(f"{wanted} {'Leave out the quotes.' if quoted else key.how}", address)


def complete(profile: Profile, needed_tables: tuple[Address, ...] = NEEDED_TABLES) -> None:
    """Fill in the defaults, and refuse a key that is missing or is for another kind of sensor."""
    for address in needed_tables:
        table = profile
        for name in address:
            table = table.setdefault(name, {})
    _complete(profile, ())


def _complete(table: Profile, within: Address) -> None:
    for name, key in keys_of(within).items():
        address = (*within, name)
        if key.only and table["kind"] not in key.only:
            if name in table:
                allowed = " or ".join(map(spelt, key.only))
                kinds = f"a sensor of kind {allowed}, and this is {spelt(table['kind'])}"
                raise Mistake(f"{'.'.join(address)} is for {kinds}. Take it out.", address)
        elif name not in table and key.default is REQUIRED:
            wanted = f"{'.'.join(address)} is missing: {key.kind.words}."
            raise Mistake(f"{wanted} {key.how}", within)
        elif key.default is not OPTIONAL:
            table.setdefault(name, key.default)
    for name, inner in list(table.items()):
        if isinstance(inner, dict) and name not in keys_of(within):
            _complete(inner, (*within, name))
            if not inner:  # the firmware takes a table for a part that is fitted
                del table[name]


def _is_table(address: Address) -> bool:
    match address:
        case (name,):
            return name in _TABLES
        case ("sensors", name):
            is_text = text(_LONGEST_SENSOR_NAME).accepts(name) and bool(name.strip())
            return is_text and "." not in name and name not in keys_of(address)
        case ("speeds", name):
            return bool(_LEVEL_NAME.fullmatch(name)) and name not in keys_of(address)
    return False


def _unknown(address: Address, value: Any) -> str:
    within, name, dotted = address[:-1], address[-1], ".".join(address)[:80]
    if name in _ABOUT_THE_FILE or name in keys_of(()):
        return f"{name} belongs at the top of the file, above the first [table]."
    homes = [key.name.rpartition(".")[0] for key in KEYS if key.name.endswith(f".{name}")]
    if homes:
        tables = " or ".join(f"[{home.replace('*', 'NAME')}]" for home in homes)
        return f"{dotted} is in the wrong place: {name} belongs under {tables}."
    if within == ("sensors",):
        rule = f"a line of 1 to {_LONGEST_SENSOR_NAME} characters, with no dot"
        return f"{spelt(name)} cannot be a sensor's name. A name is {rule}."
    if within == ("speeds",):
        return f"{dotted} is not a speed level. A name has up to 20 letters, digits, - and _."
    names = [*keys_of(within)] if within else [*keys_of(()), *_TABLES, *_ABOUT_THE_FILE]
    meant = nearest(name, names)
    advice = f"Did you mean {meant}?" if meant else f"The choices are {', '.join(names)}."
    return f"{dotted} is not a {'table' if isinstance(value, dict) else 'key'}. {advice}"
