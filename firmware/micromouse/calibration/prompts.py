"""Tells the user what happens, and asks them what no sensor can tell."""

from micromouse.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CORRIDOR_QUESTION = "How many millimetres apart are the start cell's side walls?"
_TRIES = 3


class Prompts:
    """`ask` takes a question and its default. Unless a user is `watching`, it gives that."""

    def __init__(
        self, say: "Callable[[str], None]", ask: "Callable[[str, str], str]", watching: bool = False
    ) -> None:
        self.say = say
        self.ask = ask
        self.watching = watching

    def choose(self, question: str, choices: "tuple[str, ...]", default: str) -> str:
        """The first letters of a choice are enough."""
        listed = ", ".join(choices[:-1]) + " or " + choices[-1]
        for _ in range(_TRIES):
            answer = self.ask(f"{question}: {listed}?", default).lower().replace("center", "centre")
            meant = [choice for choice in choices if choice.startswith(answer)]
            if len(meant) == 1:
                return meant[0]
        raise Refused(f"the answer has to be {listed}. Give the command again.")

    def measure_mm(self, question: str, usual_mm: float, tolerance: float) -> "float | None":
        """A length that is within a share of the usual one. None if the user gives none."""
        low, high = usual_mm * (1 - tolerance), usual_mm * (1 + tolerance)
        default = f"about {usual_mm}"
        wanted = f"a number of millimetres from {round(low)} to {round(high)}"
        for _ in range(_TRIES):
            answer = self.ask(question, default)
            if answer == default:
                return None
            try:
                length_mm = float(answer.lower().replace("mm", "").replace(",", ".").strip())
                if low <= length_mm <= high:
                    return length_mm
            except ValueError:
                pass
            self.say(f"Give {wanted}.")
        raise Refused(f"that is not {wanted}. For another maze, flash with --pitch and --wall.")


def unattended() -> Prompts:
    return Prompts(lambda text: None, lambda question, default: default)
