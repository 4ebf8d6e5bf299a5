"""Read a profile and those that it extends, and refuse what a board could not drive."""

from micromouse_sim.errors import InputError
from micromouse_sim.profiles.fit import check_front_sensor, check_parts
from micromouse_sim.profiles.keys import BODY_TABLES, NEEDED_TABLES
from micromouse_sim.profiles.layer import Layer, find, shipped_names
from micromouse_sim.profiles.schema import complete
from micromouse_sim.profiles.values import Mistake, Profile, nearest, spelt
from micromouse_sim.profiles.wiring import check_wiring

_MOST_LAYERS = 16


def read_profile(robot: str, for_any_firmware: bool = False) -> Profile:
    """A shipped profile by its name, or a file by its path; checked, with defaults filled in.

    One that is `for_any_firmware` needs only what the physics does: no speeds, and no sensors.
    """
    layers = _layers(robot)
    profile: Profile = {}
    for layer in reversed(layers):
        for dotted in layer.without:
            _remove(profile, dotted, layer)
        profile = _merged(profile, layer.values)
    # A name is never inherited, or results would give two robots the same one.
    profile["name"] = layers[0].values.get("name", layers[0].path.stem)
    try:
        complete(profile, BODY_TABLES if for_any_firmware else NEEDED_TABLES)
        check_wiring(profile, profile["chip"])
        check_parts(profile)
        if not for_any_firmware:
            check_front_sensor(profile)
    except Mistake as mistake:
        raise _placed(mistake, layers) from mistake
    profile.setdefault("sensors", {})
    return profile


def check_chip(profile: Profile, chip: str) -> None:
    """Refuse a profile whose pins do not suit a board's chip, whichever chip it names itself."""
    try:
        check_wiring(profile, chip)
    except Mistake as mistake:
        raise InputError(f"the robot {profile['name']} on this board: {mistake}") from mistake


def _layers(robot: str) -> list[Layer]:
    """The profile, then the one that it extends, and so on."""
    path = find(robot)
    if path is None:
        raise InputError(_no_such(robot))
    layers = [Layer(path)]
    while (last := layers[-1]).extends is not None:
        path = find(last.extends, last.path.parent)
        if path is None:
            raise last.error(f"extends: {_no_such(last.extends)}", ("extends",))
        chain = " -> ".join([*(layer.name for layer in layers), str(path)])
        if any(path.samefile(layer.path) for layer in layers):
            message = f"extends goes round in a loop: {chain}. Change or remove this line."
            raise last.error(message, ("extends",))
        if len(layers) == _MOST_LAYERS:
            message = f"extends goes more than {_MOST_LAYERS} files deep. Merge some of them."
            raise last.error(message, ("extends",))
        layers.append(Layer(path))
    return layers


def _no_such(robot: str) -> str:
    names = shipped_names()
    meant = nearest(robot, names)
    advice = f"Did you mean {meant}?" if meant else f"Give {', '.join(names)} or a file's path."
    return f"there is no profile {spelt(robot)}. {advice}"


def _remove(profile: Profile, dotted: str, layer: Layer) -> None:
    *tables, last = dotted.split(".")
    table = profile
    for name in tables:
        table = table[name] if isinstance(table.get(name), dict) else {}
    if last not in table:
        meant = nearest(last, table)
        advice = f"Did you mean {'.'.join([*tables, meant])}?" if meant else "Take it off the list."
        raise layer.error(f"{layer.extends} has no {spelt(dotted)}. {advice}", ("without",))
    del table[last]


def _merged(base: Profile, own: Profile) -> Profile:
    if "kind" in own and own["kind"] != base.get("kind", own["kind"]):
        base = {}  # another kind of sensor is another part, with nothing to inherit
    return base | {
        name: _merged(base.get(name, {}), value) if isinstance(value, dict) else value
        for name, value in own.items()
    }


def _placed(mistake: Mistake, layers: list[Layer]) -> InputError:
    """Give the line of a key at fault, in the first file of the chain that has one."""
    for layer in layers:
        for address in mistake.addresses:
            if layer.holds(address):
                return layer.error(str(mistake), address)
            if layer.removes_from(address):
                return layer.error(str(mistake), ("without",))
    return layers[0].error(str(mistake), ())
