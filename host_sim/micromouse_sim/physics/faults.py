"""Ways to break a robot, by name, such as `dead-left-motor` or `swapped-encoders`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

from micromouse_sim.errors import InputError
from micromouse_sim.physics.builds import AHEAD_DEG, Build, sensors_from_left

_SIDES = ("left", "right")
Fault = tuple[str, Callable[[], None]]


def fault_names(build: Build) -> list[str]:
    return [name for name, _ in _faults(build)]


def break_parts(build: Build, names: Iterable[str]) -> None:
    faults = dict(_faults(build))
    for name in dict.fromkeys(names):
        if name not in faults:
            raise InputError(
                f"the robot {build['name']} cannot have the fault {name[:40]!r}."
                f" It can have {', '.join(faults)}."
            )
        faults[name]()


def _faults(build: Build) -> Iterator[Fault]:
    for part in ("motor", "encoder"):
        if table := build.get(f"{part}s"):
            for side in _SIDES:
                yield f"dead-{side}-{part}", partial(_scale, table, f"{side}_sign", 0)
                yield f"reversed-{side}-{part}", partial(_scale, table, f"{side}_sign", -1)
            yield f"swapped-{part}s", partial(_swap, table, "left_pins", "right_pins")
    sensors = build["sensors"]
    for name, sensor in sensors.items():
        yield f"dead-{name}-sensor", partial(sensor.update, dead=True)
    if pair := _opposite_sensors(build):
        yield "swapped-sensors", partial(_swap_wires, sensors, *pair)
    for part in ("led", "button"):
        table = build.get(f"{part}s", {})
        for key in table:
            place = key.removesuffix("_pin")
            yield f"dead-{place}-{part}", partial(table.update, {f"{place}_held": False})
            if part == "button":
                yield f"stuck-{place}-{part}", partial(table.update, {f"{place}_held": True})
        if "left_pin" in table and "right_pin" in table:
            yield f"swapped-{part}s", partial(_swap, table, "left_pin", "right_pin")


def _scale(table: dict[str, Any], key: str, factor: int) -> None:
    table[key] *= factor


def _swap(table: dict[str, Any], first: str, second: str) -> None:
    table[first], table[second] = table[second], table[first]


def _opposite_sensors(build: Build) -> tuple[str, str] | None:
    """The outermost two of one kind, of which one points to the left and one to the right."""
    sensors, names = build["sensors"], sensors_from_left(build)
    lefts = [name for name in names if AHEAD_DEG < sensors[name]["angle_deg"] < 180 - AHEAD_DEG]
    rights = [name for name in names if AHEAD_DEG < -sensors[name]["angle_deg"] < 180 - AHEAD_DEG]
    for left, right in product(lefts, reversed(rights)):
        if sensors[left]["kind"] == sensors[right]["kind"]:
            return left, right
    return None


def _swap_wires(sensors: dict[str, Any], left: str, right: str) -> None:
    first, second = sensors[left], sensors[right]
    first["wired_as"], second["wired_as"] = right, left  # a plug-in is found by name, not by pin
    for key in first:
        if key.endswith("_pin"):
            first[key], second[key] = second[key], first[key]
