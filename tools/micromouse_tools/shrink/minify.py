"""Shortens private names and the parameters of internal functions, and drops abstract methods.

MicroPython keeps each name that it meets in the heap, but only once. So the short names are reused.
"""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from micromouse_tools.shrink.edits import (
    Edits,
    Sources,
    defined_names,
    edited,
    fixed_names,
    name_of,
    nodes_of,
    renames,
    replacement,
)

# Users and the tools call the functions in these modules, and may pass arguments by name.
_PUBLIC = re.compile(r"/(board|user_mouse|commands|all_core|all_mission)\.py$|/storage/|/app/")
_PRIVATE = re.compile(r"_[A-Za-z]")


def minify(sources: Sources) -> Sources:
    """`sources` are all of the firmware's modules."""
    sources = {path: _without_abstract_methods(source) for path, source in sources.items()}
    trees = {path: ast.parse(source) for path, source in sources.items()}
    short = short_names(list(trees.values()))
    keywords = {node.arg for node in nodes_of(*trees.values()) if isinstance(node, ast.keyword)}
    fixed = fixed_names(*trees.values())
    minified = {}
    for path, tree in trees.items():
        attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
        methods = (node for each in _classes(tree) for node in each.body)
        edits = renames([*attributes, *methods], short) | _global_renames(tree, fixed)
        for function in _outer_functions(tree):
            if _PRIVATE.match(function.name) or not _PUBLIC.search(path):
                edits |= _parameter_renames(function, keywords)
        minified[path] = edited(sources[path], edits)
    return minified


def short_names(trees: list[ast.Module]) -> dict[str, str]:
    """A short name for each private attribute and method.

    Names that occur in one class, or in its bases, are neighbours. Only names that are not
    neighbours may share a short name.
    """
    fixed = fixed_names(*trees)
    fixed |= {node.id for node in nodes_of(*trees) if isinstance(node, ast.Name)}
    classes = _classes(*trees)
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


def _classes(*trees: ast.Module) -> list[ast.ClassDef]:
    return [node for node in nodes_of(*trees) if isinstance(node, ast.ClassDef)]


def _with_bases(child: ast.ClassDef, classes: list[ast.ClassDef]) -> Iterator[ast.ClassDef]:
    yield child
    for base in classes:
        if base.name in map(name_of, child.bases):
            yield from _with_bases(base, classes)


def _without_abstract_methods(source: bytes) -> bytes:
    edits: Edits = {}
    for each in _classes(ast.parse(source)):
        for method in each.body:
            is_plain = isinstance(method, ast.FunctionDef) and not method.decorator_list
            if is_plain and ast.unparse(method).endswith("\n    raise NotImplementedError"):
                edits |= replacement(method, "pass")
    return edited(source, edits)


def _global_renames(tree: ast.Module, fixed: set[str]) -> Edits:
    """A module's private functions and constants become `_0`, `_1` and so on."""
    names = [name for name in defined_names(tree) if _PRIVATE.match(name) and name not in fixed]
    short = {name: f"_{number}" for number, name in enumerate(dict.fromkeys(names))}
    variables = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return renames([*variables, *tree.body], short)


def _parameter_renames(function: ast.FunctionDef, keywords: set[str | None]) -> Edits:
    """Parameters become `__0`, `__1` and so on, unless some call passes one by its name."""
    functions = {node.name for node in ast.walk(function) if isinstance(node, ast.FunctionDef)}
    kept = keywords | fixed_names(function) | functions | {"self"}
    names = [parameter.arg for parameter in function.args.args if parameter.arg not in kept]
    nodes = [*function.args.args, *nodes_of(*function.body)]
    variables = (node for node in nodes if isinstance(node, ast.Name | ast.arg))
    return renames(variables, {name: f"__{number}" for number, name in enumerate(names)})


def _outer_functions(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    for node in tree.body:
        for inner in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(inner, ast.FunctionDef):
                yield inner
