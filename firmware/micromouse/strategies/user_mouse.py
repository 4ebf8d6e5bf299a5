"""The mouse that a user's strategy is given: its public names, and nothing else."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse import mouse
    from micromouse.strategies.guard import Guard

METHODS = ("turn_right", "turn_left", "wall_ahead", "go_forward", "still_in_maze")


class Mouse:
    def __init__(self, inner: "mouse.Mouse", guard: "Guard") -> None:
        self.course = inner.course
        self._inner = inner
        for name in METHODS:
            setattr(self, name, guard.wrap(getattr(inner, name)))

    @property
    def cell(self) -> "tuple[int, int]":
        return self._inner.cell

    @property
    def cell_ahead(self) -> "tuple[int, int] | None":
        return self._inner.cell_ahead

    @property
    def heading(self) -> int:
        return self._inner.heading
