"""Drops or shortens private constants, private attributes, and the names of inner parameters.

MicroPython keeps each name that it meets in the heap. Functions keep theirs, for tracebacks.
"""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from micromouse_tools.shrink.edits import (
    Edits,
    Sources,
    edited,
    fixed_names,
    name_of,
    nodes_of,
    renames,
    replacement,
)

# Users and the tools call these, and may name their parameters.
_PUBLIC = re.compile(r"/(board|user_mouse|commands|all_core|all_mission)\.py$|/storage/|/app/")
_PRIVATE = re.compile(r"_[A-Za-z]")


def minify(sources: Sources) -> Sources:
    """`sources` are all of the firmware's modules."""
    sources = {path: _with_numbers_in_place(source) for path, source in sources.items()}
    trees = {path: ast.parse(source) for path, source in sources.items()}
    short = short_names(list(trees.values()))
    keywords = {node.arg for node in nodes_of(*trees.values()) if isinstance(node, ast.keyword)}
    minified = {}
    for path, tree in trees.items():
        attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
        edits = renames(attributes, short)
        for function in () if _PUBLIC.search(path) else _outer_functions(tree):
            edits |= _parameter_renames(function, keywords)
        minified[path] = edited(sources[path], edits)
    return minified


def short_names(trees: list[ast.Module]) -> dict[str, str]:
    """For each private attribute. Two share one only if no object can have both."""
    fixed = {name for tree in trees for name in fixed_names(tree)}
    fixed |= {node.id for node in nodes_of(*trees) if isinstance(node, ast.Name)}
    classes = [node for node in nodes_of(*trees) if isinstance(node, ast.ClassDef)]
    neighbours: dict[str, set[str]] = defaultdict(set)
    for each in classes:
        members = nodes_of(*_with_bases(each, classes))
        names = set(filter(_PRIVATE.match, map(name_of, members))) - fixed
        for name in names:
            neighbours[name] |= names
    short: dict[str, str] = {}
    for name in sorted(neighbours):
        taken = {short.get(other) for other in neighbours[name]}
        short[name] = next(f"_{n}" for n in itertools.count() if f"_{n}" not in taken)
    return short


def _with_bases(child: ast.ClassDef, classes: list[ast.ClassDef]) -> Iterator[ast.ClassDef]:
    yield child
    for base in classes:
        if base.name in map(name_of, child.bases):
            yield from _with_bases(base, classes)


def _with_numbers_in_place(source: bytes) -> bytes:
    """Each private constant that is a plain number is written where it is used."""
    tree = ast.parse(source)
    fixed = fixed_names(tree)
    numbers: dict[str, str] = {}
    edits: Edits = {}
    kept = []
    for node in tree.body:
        found = _private_numbers(node)
        if found and not fixed & set(found):
            numbers |= found
            edits |= replacement(node, "")
        else:
            kept.append(node)
    uses = (node for node in nodes_of(*kept) if isinstance(node, ast.Name))
    return edited(source, edits | renames(uses, numbers))


def _private_numbers(node: ast.stmt) -> dict[str, str]:
    """Of a statement such as `_A, _B = 1, 0.5`. Empty for any other."""
    if not isinstance(node, ast.Assign):
        return {}
    targets, values = (
        side.elts if isinstance(side, ast.Tuple) else [side]
        for side in (node.targets[0], node.value)
    )
    numbers = {
        name_of(target): repr(value.value)
        for target, value in zip(targets, values, strict=False)
        if isinstance(value, ast.Constant) and type(value.value) in (int, float)
    }
    is_whole = len(numbers) == len(targets) == len(values)
    return numbers if is_whole and all(map(_PRIVATE.match, numbers)) else {}


def _parameter_renames(function: ast.FunctionDef, keywords: set[str | None]) -> Edits:
    kept = keywords | fixed_names(function) | {"self"}
    names = [parameter.arg for parameter in function.args.args if parameter.arg not in kept]
    nodes = [*function.args.args, *nodes_of(*function.body)]
    variables = (node for node in nodes if not isinstance(node, ast.Attribute))
    return renames(variables, {name: f"__{number}" for number, name in enumerate(names)})


def _outer_functions(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    for node in tree.body:
        for inner in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(inner, ast.FunctionDef):
                yield inner
