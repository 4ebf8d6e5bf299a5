"""Counts the work of a user's strategy, so as to end one that loops without ever moving.

Counted work gives the same verdict on every laptop. Tracing each line would be slow, so the file
is compiled with a count in each loop and function: `TAKE(BATCH, False) or REFILL()`. `BATCH` is an
iterator, and our own code runs only when that is used up.

A function that is passed in from Python has no file to compile, so it is traced instead.
"""

import ast
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import repeat
from types import CodeType, FrameType
from typing import Any

from micromouse.errors import Stopped

MOST_LINES_IN_A_CELL = 5_000_000  # of those that are counted; minutes of work for a Pico
BATCH_LINES = 251  # a prime, so that the looks do not keep in step with a loop
SINGLE_LINES = 10_000  # the first batches hold one line each, so that no short recursion is missed
TAKE, BATCH, REFILL, CAUGHT = "__take__", "__batch__", "__refill__", "__caught__"


def compile_counted(source: str, file: str, mode: str) -> CodeType:
    """As `compile`. The code needs the names that `WorkCounter.lend_names` gives."""
    tree = ast.parse(source, file)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            _insert(node.body, 1 if has_docstring else 0, _count())
        elif isinstance(node, ast.ExceptHandler):
            _insert(node.body, 0, _expression(f"{CAUGHT}()"))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _placed(_count(), node.iter))
    return compile(tree, file, "exec", dont_inherit=True)


def _count() -> ast.expr:
    return _expression(f"{TAKE}({BATCH}, False) or {REFILL}()")


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _insert(body: list[ast.stmt], index: int, value: ast.expr) -> None:
    body.insert(index, _placed(ast.Expr(value), body[min(index, len(body) - 1)]))


def _placed(new: Any, beside: ast.AST) -> Any:
    """On its neighbour's line, so that tracebacks and debuggers show only the user's lines."""
    for node in ast.walk(new):
        ast.copy_location(node, beside)
    return new


class _Interrupt(KeyboardInterrupt):
    """Unlike the built-in one, it can have a weak reference."""


class WorkCounter:
    """`on_batch` is given the user's frame now and then. `on_end` hears of the verdict."""

    def __init__(
        self,
        on_batch: Callable[[FrameType], None] = lambda frame: None,
        on_end: Callable[[BaseException], None] = lambda verdict: None,
    ) -> None:
        self._on_batch, self._on_end = on_batch, on_end
        self._lines = self._batches = 0
        self._file = ""
        self._is_interrupted = False
        self._verdict: weakref.ref[BaseException] | None = None  # kept only for its callback

    def lend_names(self, names: dict[str, Any]) -> dict[str, Any]:
        """Count the code whose globals these are."""
        names |= {TAKE: next, BATCH: iter(()), REFILL: self._refill, CAUGHT: _pass_on_ctrl_c}
        return names

    def note_progress(self) -> None:
        self._lines = 0

    @contextmanager
    def tracing(self, file: str) -> Iterator[None]:
        """For a function that was compiled elsewhere, as in a notebook. This is much slower."""
        debugger, self._file = sys.gettrace(), file
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            self._verdict = None
            sys.settrace(debugger)

    def _refill(self) -> bool:
        frame = sys._getframe(1)
        self._batches += 1
        lines = 1 if self._batches <= SINGLE_LINES else BATCH_LINES
        self._lines += lines
        if self._lines > MOST_LINES_IN_A_CELL:
            raise self._never_ends()
        self._on_batch(frame)
        frame.f_globals[BATCH] = repeat(True, lines - 1)
        return True

    def _never_ends(self) -> Stopped:
        verdict = Stopped("never ends: it computes without moving")
        self._on_end(verdict)
        return verdict

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename != self._file:
            return None
        # `while True: pass` on one line need not start a new line, so count instructions too.
        frame.f_trace_opcodes = sys.version_info < (3, 12)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines += 1
        if event == "exception":
            self._is_interrupted |= issubclass(argument[0], KeyboardInterrupt)
        elif self._is_interrupted and event == "line":  # an `except` has caught Ctrl-C
            raise self._resuming(_Interrupt())
        elif self._lines > MOST_LINES_IN_A_CELL:
            raise self._resuming(Stopped(*self._never_ends().args))
        return self._on_line

    def _resuming(self, verdict: BaseException) -> BaseException:
        """Python ends tracing when this is raised. If an `except` drops it, tracing resumes."""
        self._verdict = weakref.ref(verdict, self._resume)
        return verdict

    def _resume(self, verdict: object) -> None:
        frame: FrameType | None = sys._getframe()
        while frame:
            frame.f_trace = self._on_call(frame, "call", None) or frame.f_trace
            frame = frame.f_back
        sys.settrace(self._on_call)


def stop_counting(frame: FrameType) -> None:
    frame.f_globals[BATCH] = repeat(True)


def _pass_on_ctrl_c() -> None:
    """At the top of each `except`."""
    error = sys.exc_info()[1]
    if isinstance(error, KeyboardInterrupt):
        raise error
