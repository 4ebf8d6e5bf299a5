"""Changes to Python source that leave every line where it is, so that tracebacks stay right."""

import ast
import itertools
from collections.abc import Iterable, Iterator

Sources = dict[str, bytes]  # by path on the board
Edits = dict[tuple[int, int], tuple[int, str]]  # by line and column: bytes to drop, and new text

_REST_OF_LINE = 10_000  # more bytes than any line has


def edited(source: bytes, edits: Edits) -> bytes:
    """The edits are made from the end, so that none moves the place of another."""
    lines = source.splitlines()
    for (number, column), (dropped, text) in sorted(edits.items(), reverse=True):
        line = lines[number - 1]
        lines[number - 1] = line[:column] + text.encode() + line[column + dropped :]
    return b"\n".join(lines) + b"\n"


def renames(nodes: Iterable[ast.AST], new_names: dict[str, str]) -> Edits:
    """Edits that rename the variables, parameters, attributes and functions among the nodes."""
    edits = {}
    for node in nodes:
        name = name_of(node)
        if name in new_names and isinstance(node, ast.Name | ast.arg):
            edits[node.lineno, node.col_offset] = len(name), new_names[name]
        elif name in new_names and isinstance(node, ast.Attribute):
            assert node.end_lineno and node.end_col_offset
            edits[node.end_lineno, node.end_col_offset - len(name)] = len(name), new_names[name]
        elif name in new_names and isinstance(node, ast.FunctionDef):
            edits[node.lineno, node.col_offset + len("def ")] = len(name), new_names[name]
    return edits


def replacement(statement: ast.stmt, text: str) -> Edits:
    """Edits that replace a statement. No other statement may share a line with it."""
    assert statement.end_lineno
    lines = range(statement.lineno + 1, statement.end_lineno + 1)
    edits: Edits = {(number, 0): (_REST_OF_LINE, "") for number in lines}
    return edits | {(statement.lineno, statement.col_offset): (_REST_OF_LINE, text)}


def fixed_names(*trees: ast.AST) -> set[str]:
    """The names that must stay, because they stand somewhere that `renames` does not edit."""
    names = set()
    for node in nodes_of(*trees):
        if isinstance(node, ast.JoinedStr):
            names |= set(map(name_of, ast.walk(node)))
        elif isinstance(node, ast.Global | ast.Nonlocal):
            names |= set(node.names)
        elif isinstance(node, ast.ExceptHandler | ast.ClassDef | ast.alias):
            names.add(node.name or "")
        elif isinstance(node, ast.keyword):
            names.add(node.arg or "")
    return names


def name_of(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name) | ast.arg(arg=name) | ast.Attribute(attr=name):
            return name
        case ast.FunctionDef(name=name):
            return name
    return ""


def nodes_of(*trees: ast.AST) -> Iterator[ast.AST]:
    return itertools.chain.from_iterable(map(ast.walk, trees))


def defined_names(tree: ast.Module) -> list[str]:
    """The functions, classes and variables that a module defines at its top level."""
    names = []
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [name.id for name in nodes_of(*targets) if isinstance(name, ast.Name)]
    return names


def module_of(path: str) -> str:
    return path.removeprefix("/lib/").removesuffix(".py").replace("/", ".")
