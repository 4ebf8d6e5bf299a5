"""For the compact firmware: long texts stay in flash memory, and are read when they are needed."""

import ast
from typing import Any

from micromouse_tools.shrink.edits import Sources

TEXTS_PATH = "/lib/micromouse/texts.txt"
PACKAGE_PATH = "/lib/micromouse/__init__.py"
_LEAST_BYTES = 24  # a shorter text takes no more memory than the call that reads it
_READER = "read_text"
_READER_SOURCE = f"""
def {_READER}(start, size):
    with open({TEXTS_PATH!r}, "rb") as file:
        file.seek(start)
        return file.read(size).decode()
"""


def move_texts_out(trees: dict[str, ast.Module]) -> Sources:
    """Replace the long texts in functions by calls that read them. Returns the file of texts.

    A text at the top level of a module stays, because it would be kept in memory anyway.
    """
    mover = _TextMover()
    for tree in trees.values():
        size = len(mover.texts)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                node.body = [mover.visit(statement) for statement in node.body]
        if len(mover.texts) > size:
            tree.body.insert(0, ast.ImportFrom("micromouse", [ast.alias(_READER)], 0))
    trees[PACKAGE_PATH].body += ast.parse(_READER_SOURCE).body
    return {TEXTS_PATH: mover.texts}


class _TextMover(ast.NodeTransformer):
    texts = b""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return node  # a docstring, which the compiler leaves out
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            return self.generic_visit(node)
        text = node.value.encode()
        if len(text) < _LEAST_BYTES:
            return node
        place: list[ast.expr] = [ast.Constant(len(self.texts)), ast.Constant(len(text))]
        self.texts += text
        return ast.Call(ast.Name(_READER), place, [])
