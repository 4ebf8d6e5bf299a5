"""Ends a user's strategy that loops without ever calling the mouse.

On a board, Ctrl-C does that. Here lines are counted, so that the verdict does not depend
on the laptop's speed.
"""

import inspect
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from micromouse.errors import Stopped

MOST_LINES_IN_A_CELL = 5_000_000  # minutes of work for a Pico


class _Interrupt(KeyboardInterrupt):
    """Unlike the built-in one, it can have a weak reference."""


class RunawayGuard:
    def __init__(self, file_name: str | None) -> None:
        """With no file, as for a built-in strategy, it watches nothing."""
        self._file_name = file_name
        self._lines = 0
        self._is_interrupted = False
        self._verdict: weakref.ref[BaseException] | None = None

    def note_progress(self) -> None:
        self._lines = 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        debugger = sys.gettrace()
        if self._file_name:
            sys.settrace(self._on_call)
        try:
            yield
        finally:
            self._verdict = None
            sys.settrace(debugger)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename != self._file_name:
            return None
        # `while True: pass` on one line need not start a new line, so count instructions too.
        frame.f_trace_opcodes = sys.version_info < (3, 12)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines += 1
        if event == "exception":
            self._is_interrupted |= issubclass(argument[0], KeyboardInterrupt)
        elif self._is_interrupted and event == "line":  # an `except` has caught Ctrl-C
            raise self._stop(_Interrupt())
        elif self._lines > MOST_LINES_IN_A_CELL:
            raise self._stop(Stopped("never ends: it computes on and on without moving"))
        return self._on_line

    def _stop(self, verdict: BaseException) -> BaseException:
        """Python ends tracing when this is raised. If an `except` drops it, tracing resumes."""
        self._verdict = weakref.ref(verdict, self._resume)
        return verdict

    def _resume(self, verdict: object) -> None:
        frame = inspect.currentframe()
        while frame:
            frame.f_trace = self._on_call(frame, "call", None) or frame.f_trace
            frame = frame.f_back
        sys.settrace(self._on_call)
