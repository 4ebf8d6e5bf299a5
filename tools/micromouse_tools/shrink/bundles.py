"""Joins modules that a board loads together into one, since each costs it about 500 bytes.

A joined module leaves a stub in its place, so that it can still be imported by its own name.
"""

import ast
import graphlib
import re

from micromouse_sim.errors import MicromouseError
from micromouse_tools.shrink.edits import (
    Edits,
    Sources,
    defined_names,
    edited,
    module_of,
    renames,
    replacement,
)

# The modules of each bundle. A robot loads only the bundles that its parts and its strategy need.
BUNDLES = {
    "all_core": (
        "chassis", "clock", "errors", "run", "settings", "kernels.maze", "maze.buffers",
        "maze.course", "maze.directions", "maze.record", "maze.wallmap", "storage.container",
    ),
    "all_mission": (
        "app.gestures", "app.menu", "app.robot", "mission", "mouse", "strategies.attempt",
        "storage.history", "storage.log",
    ),
    "all_motion": (
        "control.loop", "control.sampler", "control.segment", "control.speed_profile",
        "control.wheel_controller", "drivers.motor", "drivers.motors", "drivers.panel",
        "ports.board_clock", "ports.costs",
        "sensing.sensor_array", "sensing.model", "sensing.models",
        "sensing.health", "localisation.pose_filter", "localisation.ray_casting",
        "localisation.readings", "localisation.wall_ranges", "navigation.pilot",
        "navigation.garbage", "navigation.drive", "navigation.manoeuvres",
        "navigation.run_timer", "navigation.wheeled_chassis",
    ),
    "all_closed_loop": (
        "drivers.encoders", "localisation.encoder_odometry", "localisation.wall_edges",
        "navigation.steering", "navigation.lift", "navigation.closed_loop_drive",
    ),
    "all_light": ("drivers.reflective", "sensing.edge_detector", "sensing.reflective_model"),
    "all_ranges": (
        "sensing.range_poller", "sensing.range_devices", "sensing.range_model",
        "localisation.square_ranges",
    ),
    "all_gyro": ("sensing.gyro", "localisation.gyro_heading"),
    "all_open_loop": (
        "localisation.motor_odometry", "navigation.open_loop_drive", "navigation.open_loop_checks",
    ),
    "all_routes": (
        "maze.belief", "maze.flood", "robots.capabilities", "routes.choice", "routes.curves",
        "routes.moves", "routes.shortest", "routes.speed_plan", "routes.timing",
    ),
    "all_search": (
        "kernels.search", "search.cached_flood", "search.cost_weights", "search.explorer",
        "search.path_finder", "search.time_budget", "search.unverified_walls",
        "strategies.flood_search",
    ),
    "all_fastest": (
        "kernels.fastest", "routes.fastest", "routes.retrace", "search.fastest_route_walls",
    ),
}  # fmt: skip
_FOLDER = "/lib/micromouse/"
_PACKAGE = "micromouse."
_TYPE_CHECKING = re.compile(rb"^TYPE_CHECKING = False$|(?<=^if )TYPE_CHECKING(?=:)", re.MULTILINE)
# The viper compiler has these names built in, so their stand-ins need not be imported.
_VIPER_STAND_INS = re.compile(rb"^from micromouse\.kernels import .*$", re.MULTILINE)
# A line of a traceback: the module, the line, and perhaps a function's shortened name.
_PLACE = re.compile(r'micromouse/([\w/]+)\.py", line (\d+)(, in _\d+\b)?')


def join(sources: Sources, has_viper: bool) -> Sources:
    """`sources` are all of the firmware's modules. The result has the bundles and the stubs."""
    sources = {path: _TYPE_CHECKING.sub(b"0", source) for path, source in sources.items()}
    if has_viper:
        sources = {path: _VIPER_STAND_INS.sub(b"", source) for path, source in sources.items()}
    members = {bundle: _members(bundle, sources) for bundle in BUNDLES}
    bundle_of = {module_of(path): bundle for bundle, paths in members.items() for path in paths}
    joined = {
        path: edited(source, _import_edits(ast.parse(source), bundle_of, ""))
        for path, source in sources.items()
    }
    for bundle, paths in members.items():
        origins: dict[str, str] = {}
        text = b""
        for path in paths:
            tree = ast.parse(sources[path])
            edits = _import_edits(tree, bundle_of, bundle) | _clash_edits(tree, path, origins)
            text += edited(sources[path], edits)
            public = [name for name in defined_names(tree) if not name.startswith("_")]
            stub = f"from {_PACKAGE}{bundle} import {', '.join(public)}\n" if public else "\n"
            joined[path] = stub.encode()
        joined[f"{_FOLDER}{bundle}.py"] = text
    return joined


def with_source_places(traceback: str, sources: Sources) -> str:
    """A board's traceback, with the files, lines and functions' names that the sources have."""

    def source_place(place: re.Match[str]) -> str:
        line, own_path = int(place[2]), f"{_FOLDER}{place[1]}.py"
        paths = _members(place[1], sources) if place[1] in BUNDLES else {own_path} & set(sources)
        for path in paths:
            length = len(sources[path].splitlines())
            if line <= length:
                function = f", in {_function_at(sources[path], line)}" if place[3] else ""
                return f'{path.removeprefix("/lib/")}", line {line}{function}'
            line -= length
        return place[0]

    return _PLACE.sub(source_place, traceback)


def _function_at(source: bytes, line: int) -> str:
    """The name of the innermost function that holds this line."""
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    around = [each.name for each in functions if each.lineno <= line <= (each.end_lineno or 0)]
    return around[-1] if around else "?"


def _members(bundle: str, sources: Sources) -> list[str]:
    """The paths of a bundle's modules. Each comes after those that it imports."""
    modules = {_PACKAGE + name for name in BUNDLES[bundle]}
    paths = {module_of(path): path for path in sources if module_of(path) in modules}
    imported = {
        path: [
            paths[node.module]
            for node in ast.parse(sources[path]).body
            if isinstance(node, ast.ImportFrom) and node.module in paths
        ]
        for path in sorted(paths.values())
    }
    return list(graphlib.TopologicalSorter(imported).static_order())


def _import_edits(tree: ast.Module, bundle_of: dict[str, str], own_bundle: str) -> Edits:
    """Import from a bundle in place of its modules. An import within one bundle is dropped."""
    edits: Edits = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module in bundle_of:
            bundle = bundle_of[node.module]
            text = ast.unparse(ast.ImportFrom(_PACKAGE + bundle, node.names, 0))
            edits |= replacement(node, "pass" if bundle == own_bundle else text)
    return edits


def _clash_edits(tree: ast.Module, path: str, origins: dict[str, str]) -> Edits:
    """Rename the private constants whose names an earlier module has used for something else.

    `origins` gives the module that each name in the bundle comes from. This adds to it.
    """
    bound = dict.fromkeys(defined_names(tree), module_of(path))
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            bound |= {alias.asname or alias.name: str(node.module) for alias in node.names}
    new_names = {}
    for name, origin in bound.items():
        if origins.setdefault(name, origin) != origin:
            if not re.fullmatch(r"_[A-Z0-9_]+", name):
                raise MicromouseError(
                    f"the firmware's {origin} and {origins[name]} both have a '{name}', and are"
                    " loaded as one module. Rename one of the two."
                )
            new_names[name] = f"{name}_{origin.replace('.', '_')}"
    return renames((node for node in ast.walk(tree) if isinstance(node, ast.Name)), new_names)
