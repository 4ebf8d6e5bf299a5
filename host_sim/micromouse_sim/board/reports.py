"""What the guest tells of a program's mistakes, in words."""

from typing import Any

REPORTS = ("warn", "hint", "program failed", "hard interrupt failed", "soft interrupt failed")


LEFT_ON = (
    "the {} motor was left on. On a board, it runs on after the program has ended."
    " Switch the motors off in a `finally` block."
)


def error_text(error: str, place: str) -> str:
    return f"{error} ({place})" if place else error


def warning_of(name: str, detail: Any) -> str | None:
    """None for a hint, and for an error that ends the program, whose traceback says all."""
    if name == "warn":
        return str(detail)
    error, place = detail
    if name == "soft interrupt failed":
        return f"an interrupt's handler raised {error_text(error, place)}. The program went on."
    if name == "hard interrupt failed" and error.startswith("MemoryError"):
        return (
            f"a hard interrupt's handler tried to allocate memory{f' ({place})' if place else ''},"
            " and is never called again. In the handler, use no floats, and make no lists or"
            " strings."
            " In the simulator, also make each Pin beforehand."
        )
    if name == "hard interrupt failed":
        return (
            f"a hard interrupt's handler raised {error_text(error, place)}, and is never called"
            " again."
        )
    return None
