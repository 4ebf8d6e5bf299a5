"""Writes numbers in place of their names, since a board keeps each name in its heap.

That is done for private constants, and for those of the packages that only the firmware uses.
"""

import ast
import math
import re

from micromouse_tools.shrink.edits import (
    Edits,
    Sources,
    edited,
    module_of,
    name_of,
    nodes_of,
    renames,
    replacement,
)

_INTERNAL_MODULE = re.compile(
    r"micromouse\.(control|drivers|kernels|localisation|navigation|ports|robots|routes|search"
    r"|sensing|app\.gestures|app\.menu|maze\.buffers)\b"
)
_CONSTANT = re.compile(r"_?[A-Z][A-Z0-9_]*")
_ARITHMETIC = {"__builtins__": {}, "const": lambda x: x, "radians": math.radians, "pi": math.pi}

Numbers = dict[str, float]


def inline_constants(sources: Sources) -> Sources:
    """`sources` are all of the firmware's modules."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    # A constant must stay if it is read in an f-string, or as an attribute of its module.
    kept = {
        name_of(inner)
        for node in nodes_of(*trees.values())
        if isinstance(node, ast.JoinedStr | ast.Attribute)
        for inner in (ast.walk(node) if isinstance(node, ast.JoinedStr) else [node])
    }
    found = {
        module_of(path): _definitions(tree, module_of(path), kept) for path, tree in trees.items()
    }
    numbers = {module: defined for module, (defined, _) in found.items()}
    return {
        path: edited(sources[path], _edits(tree, *found[module_of(path)], numbers))
        for path, tree in trees.items()
    }


def _definitions(tree: ast.Module, module: str, kept: set[str]) -> tuple[Numbers, list[ast.stmt]]:
    """The numbers to write in place, and their statements, such as `_A, _B = 1, 0.5`."""
    numbers: Numbers = {}
    statements: list[ast.stmt] = []
    for node in tree.body:
        if not isinstance(node, ast.Assign):
            continue
        target = node.targets[0]
        names = [name_of(each) for each in getattr(target, "elts", [target])]
        is_internal = _INTERNAL_MODULE.match(module) or all(name.startswith("_") for name in names)
        if not is_internal or not all(map(_CONSTANT.fullmatch, names)) or kept & set(names):
            continue
        try:
            value = eval(ast.unparse(node.value), _ARITHMETIC | numbers)
        except NameError:  # it takes more than arithmetic
            continue
        values = value if isinstance(target, ast.Tuple) else [value]
        if all(type(each) in (int, float) for each in values):
            numbers |= dict(zip(names, values, strict=True))
            statements.append(node)
    return numbers, statements


def _edits(
    tree: ast.Module, own: Numbers, definitions: list[ast.stmt], by_module: dict[str, Numbers]
) -> Edits:
    """Remove the constants' definitions and imports, and write the number at each use."""
    numbers, statements = dict(own), [node for node in tree.body if node not in definitions]
    edits: Edits = {}
    for definition in definitions:
        edits |= replacement(definition, "")
    for node in nodes_of(*statements):
        if isinstance(node, ast.ImportFrom):
            offered = by_module.get(str(node.module), {})
            others = [alias for alias in node.names if alias.name not in offered]
            if others != node.names:
                numbers |= {
                    a.asname or a.name: offered[a.name] for a in node.names if a not in others
                }
                text = ast.unparse(ast.ImportFrom(node.module, others, 0)) if others else "pass"
                edits |= replacement(node, text)
    uses = (node for node in nodes_of(*statements) if isinstance(node, ast.Name))
    return edits | renames(uses, {name: f"({value!r})" for name, value in numbers.items()})
