"""Makes the end of a run final, whatever a user's strategy catches."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.chassis import Chassis


class Unwind(BaseException):
    """Carries the end of a run out of a strategy, past its `except Exception`."""


class Guard:
    """Stands between a strategy and the firmware. A board adds to it: see `BoardGuard`."""

    def __init__(self, chassis: "Chassis") -> None:
        self.ending: BaseException | None = None  # the first thing that ended the run
        self.unwind: Unwind | None = None  # the first that was raised, for its traceback
        self._chassis = chassis

    def begin(self, names: "dict[str, Any]") -> None:
        """The strategy is about to start. `names` are the globals of its file."""

    def end(self) -> None:
        """The strategy has returned or raised."""

    def enter_firmware(self) -> None:
        """The strategy has called the mouse. This may raise, to end the run."""

    def leave_firmware(self) -> None:
        """The strategy's own code is about to go on."""

    def is_strategy_to_blame(self) -> bool:
        """If the heap fills, is that the strategy's doing, and not the maze's size?"""
        return True

    def stop(self, ending: BaseException) -> None:
        self.ending = ending
        self._chassis.release()

    def mark(self, cell: int, text: object, colour: object) -> None:
        """The strategy writes on a cell. Only a laptop has somewhere to show that."""

    def wrap(self, method: "Callable[..., Any]", *arguments: object) -> "Callable[[], Any]":
        """After any exception from the firmware the robot has braked, and each call raises."""

        def call() -> "Any":
            if self.ending is None:
                try:
                    try:
                        self.enter_firmware()
                        return method(*arguments)
                    finally:
                        self.leave_firmware()
                except BaseException as error:
                    self.stop(error)
            raise self.new_unwind()

        return call

    def new_unwind(self) -> Unwind:
        unwind = Unwind()
        self.unwind = self.unwind or unwind
        return unwind
