"""For a board with little memory: shortens nearly every name, since each costs it some heap.

The result has no use for line numbers, so it is compiled without them.
"""

import ast
import builtins
import io
import itertools
import string
from collections import defaultdict
from collections.abc import Iterator

from micromouse_tools.shrink.edits import Sources, defined_names, name_of, nodes_of
from micromouse_tools.shrink.texts import PACKAGE_PATH, move_texts_out

# What users, the tools and the virtual board call. The names in these modules stay.
_PUBLIC = tuple(f"/lib/micromouse/{module}.py" for module in (
    "__init__", "board", "bringup/commands", "strategies/user_mouse", "app/hardware",
    "storage/saved", "drivers/plug_in", "drivers/panel", "ports/current", "chassis", "clock",
    "errors", "kernels/__init__", "maze/course", "maze/directions",
))  # fmt: skip
# MicroPython's own names. The firmware defines some of them too, and the source does not show
# which of the two a use means. So they stay.
_BUILT_IN_NAMES = {
    *dir(builtins), *dir(list), *dir(dict), *dir(str), *dir(set), *dir(bytearray), *dir(io.FileIO),
    "active", "exec", "get", "init", "poll", "register", "reset", "scan", "value", "version",
    "schedule", "select", "viper",
}  # fmt: skip
_SHORT_NAMES = list(map("".join, itertools.product(string.ascii_uppercase, string.ascii_letters)))


def kept_names(sources: Sources) -> set[str]:
    """The names that `compact` must not change. `sources` must not have been joined yet."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    kept = set(_BUILT_IN_NAMES)
    for path in _PUBLIC:
        kept |= {*defined_names(trees[path]), *_members(trees[path]), "port"}
    for node in nodes_of(*trees.values()):
        if isinstance(node, ast.keyword):
            kept.add(node.arg or "")
        elif isinstance(node, ast.ImportFrom) and not str(node.module).startswith("micromouse"):
            kept |= {alias.name for alias in node.names}
        elif isinstance(node, ast.Tuple):  # such a list of names may be given to `getattr`
            kept |= {str(each.value) for each in node.elts if isinstance(each, ast.Constant)}
    return kept | {part for path in sources for part in path.removesuffix(".py").split("/")}


def compact(sources: Sources, kept: set[str]) -> Sources:
    """Give each attribute a short name of its own, and reuse those names for the globals.

    Two globals may share a short name, unless one module uses both.
    """
    trees = {path: ast.parse(source) for path, source in sources.items()}
    largest_first = sorted(trees, key=lambda path: -len(sources[path]))
    taken = set(map(name_of, nodes_of(*trees.values())))
    spare = [name for name in _SHORT_NAMES if name not in taken]

    def may_change(name: str) -> bool:
        return name not in kept and not name.startswith("_")

    global_names = {name for tree in trees.values() for name in defined_names(tree)}
    as_attributes = {
        node.attr for node in nodes_of(*trees.values()) if isinstance(node, ast.Attribute)
    }
    members = [name for path in largest_first for name in _members(trees[path])]
    members += sorted(global_names & as_attributes)  # as in `port.start_tick`
    attributes = {
        name: spare[n] for n, name in enumerate(filter(may_change, dict.fromkeys(members)))
    }
    variables = {
        name: attributes[name] for name in global_names & as_attributes if may_change(name)
    }
    neighbours: dict[str, set[str]] = defaultdict(set)
    for tree in trees.values():
        names = set(filter(may_change, global_names & set(_variables(tree))))
        for name in names:
            neighbours[name] |= names
    for name in sorted(neighbours.keys() - variables.keys()):
        others = {variables.get(other) for other in neighbours[name]}
        variables[name] = next(short for short in spare if short not in others)
    renamer = _Renamer(attributes, variables)
    for tree in trees.values():
        renamer.visit(tree)
    texts = move_texts_out(trees) if PACKAGE_PATH in trees else {}
    return {path: ast.unparse(tree).encode() + b"\n" for path, tree in trees.items()} | texts


def _members(tree: ast.Module) -> Iterator[str]:
    """The methods and attributes that a module defines."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            yield from defined_names(ast.Module(node.body, []))
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def _variables(tree: ast.Module) -> Iterator[str]:
    yield from defined_names(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.arg):
            yield name_of(node)
        elif isinstance(node, ast.alias):
            yield node.name


class _Renamer(ast.NodeTransformer):
    def __init__(self, attributes: dict[str, str], variables: dict[str, str]) -> None:
        self._attributes, self._variables = attributes, variables
        self._in_class: set[ast.AST] = set()  # the nodes that define a class's members

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                is_method = isinstance(member, ast.FunctionDef)
                self._in_class |= (
                    {member} if is_method else set(filter(_is_stored, ast.walk(member)))
                )
        is_member = isinstance(node, ast.Attribute) or node in self._in_class
        names = self._attributes if is_member else self._variables
        for field in ("id", "arg", "attr", "name"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        self.generic_visit(node)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple):
            _drop_parentheses(node, node.value)
        return _as_format_call(node) if isinstance(node, ast.JoinedStr) else node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FormattedValue):  # its format is no f-string of its own
            node.value = self.visit(node.value)  # type: ignore[assignment]
            return node
        return super().generic_visit(node)


def _is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _drop_parentheses(assignment: ast.Assign, values: ast.Tuple) -> None:
    """`unparse` writes `a, b = (c, d)`. MicroPython would build that tuple, even in the tick."""
    if len(values.elts) > 1:
        assignment.value = ast.Name(ast.unparse(values)[1:-1])


def _as_format_call(text: ast.JoinedStr) -> ast.Call:
    """An f-string as a call of `format`. `unparse` may write one that MicroPython cannot read."""
    template, values = "", []
    for part in text.values:
        if isinstance(part, ast.FormattedValue):
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            # The slice drops the f and the quotes that `unparse` puts around the format.
            form = f":{ast.unparse(part.format_spec)[2:-1]}" if part.format_spec else ""
            template += f"{{{conversion}{form}}}"
            values.append(part.value)
        elif isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
    return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])
