"""A user's own strategy: a `.py` file that defines `explore(mouse)`."""

import io
import sys

from micromouse.errors import Refused, RunEnded, Stopped
from micromouse.strategies import name_of, user_mouse
from micromouse.strategies.guard import Guard
from micromouse.strategies.user_mouse import METHODS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.mouse import Mouse


class UserStrategy:
    """`file` is the name under which tracebacks show the function, and `names` are its globals."""

    def __init__(
        self, file: str, function: "Callable[[Any], None]", names: "dict[str, Any] | None" = None
    ) -> None:
        self.file = file
        self.frames: list[str] = []  # of the last failure: "12, in explore", the outermost first
        self._function = function
        self._names = names or {}

    def __call__(self, mouse: "Mouse", guard: "Guard | None") -> None:
        """Run it. Whatever ends it early is told with the user's own file and line."""
        guard = guard or Guard(mouse.chassis)
        raised, self.frames = None, []
        try:
            try:
                guard.begin(self._names)
                self._function(user_mouse.Mouse(mouse, guard))
            finally:
                guard.end()
        except BaseException as error:
            raised = error
        self._raise_ending(guard, raised)

    def _raise_ending(self, guard: Guard, raised: "BaseException | None") -> None:
        """A call of its own: on unix, a Ctrl-C can leave the caller with the strategy's globals."""
        ending = guard.ending or raised  # the first counts, even if an `except` has dropped it
        if ending:
            self.frames = _frames(self.file, ending, guard.unwind, raised)
            raise _with_place(ending, _place(self.file, self.frames), guard)


def _with_place(ending: BaseException, place: str, guard: Guard) -> BaseException:
    """The exception with which the mission ends the run."""
    if isinstance(ending, KeyboardInterrupt):
        return KeyboardInterrupt(f"{place}: interrupted")
    if isinstance(ending, RunEnded):
        placed = type(ending)(f"{place}: {ending}")
        placed.cause = ending.cause
        return placed
    if isinstance(ending, MemoryError) and not guard.is_strategy_to_blame():
        return ending
    if not isinstance(ending, (Exception, SystemExit)):
        return ending
    placed = Stopped(f"{place}: {_describe(ending)}")
    placed.cause = ending
    return placed


def read_strategy(path: str) -> UserStrategy:
    """Raises `Refused` for a file that does not load."""
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError:
        raise Refused(f"cannot read the strategy '{path}'. Run 'micromouse flash' again.")
    return compile_strategy(path, source)


def compile_strategy(
    path: str, source: "str | bytes", compiler: "Callable[..., Any] | None" = None,
    given_names: "dict[str, Any] | None" = None,
) -> UserStrategy:  # fmt: skip
    """A laptop gives a `compiler` that adds calls to the code, and the names that they need."""
    name = name_of(path)
    file = path if compiler else name  # a debugger must find the source
    # Not "__main__", and a module that exists: CPython's dataclasses look it up.
    names: dict[str, Any] = {"__name__": __name__, "__file__": path}
    names.update(given_names or {})
    try:
        exec((compiler or compile)(source, file, "exec"), names)
    except (Exception, SystemExit) as error:
        raise Refused(f"{_place(name, _frames(file, error))}: does not load: {_describe(error)}")
    if not callable(names.get("explore")):
        raise Refused(f"{name} does not define explore(mouse). Add that function.")
    return UserStrategy(file, names["explore"], names)


def _frames(file: str, *errors: "BaseException | None") -> "list[str]":
    """The calls in the user's file, in the first error that passed through that file."""
    for error in errors:
        parts = _traceback(error).split(f'File "{file}", line ') if error else []
        if len(parts) > 1:
            return [part.split("\n")[0] for part in parts[1:]]
    return []


def _place(file: str, frames: "list[str]") -> str:
    return name_of(file) + (", line " + frames[-1].split(",")[0] if frames else "")


def _describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "MemoryError: the strategy has filled the memory. Make it keep less data"
    text = str(error.args[0] if isinstance(error, SyntaxError) and error.args else error)
    return type(error).__name__ + (": " + text[:200] if text else "") + _advice(error, text)


def _advice(error: BaseException, text: str) -> str:
    """For the mistakes that everyone makes once."""
    if isinstance(error, AttributeError) and "'Mouse' object has no" in text:
        return ". The mouse can " + "(), ".join(METHODS) + "()"
    if isinstance(error, NameError):
        for method in METHODS:
            if f"'{method}'" in text:
                return f". Write mouse.{method}()"
    return ""


def _traceback(error: BaseException) -> str:
    text = io.StringIO()
    if sys.implementation.name == "micropython":
        sys.print_exception(error, text)
    else:
        __import__("traceback").print_exception(error, file=text, chain=False)
    return str(text.getvalue())
