"""On a board, Ctrl-C and the buttons stop a user's strategy, whatever it does or catches.

While the strategy's own code runs, Ctrl-C is switched off as an exception, which an `except`
could drop. It is read as a byte instead: at the next call of the mouse, or by a soft timer, which
also runs within a busy loop. A timer cannot raise an exception in the code that it interrupts. So
if the strategy goes on, the timer saves the run, and in the end resets the board.
"""

import micropython

from micromouse.app.console import CTRL_C, NO_INTERRUPT
from micromouse.errors import Stopped
from micromouse.kernels import const
from micromouse.ports.current import port
from micromouse.strategies.guard import Guard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from micromouse.app.console import Console
    from micromouse.app.hardware import Hardware

_CHECK_HZ = const(50)  # the shortest press of a button lasts about 50 ms
_SAVE_AFTER_CHECKS = const(10)  # 0.2 s: a strategy that lets the run end has ended by then
RESET_AFTER_CHECKS = 160  # 3 s later: time for a second Ctrl-C, which tells the strategy's line
_EMERGENCY_BYTES = const(100)  # holds the line of a MemoryError when the heap has no room for it


class BoardGuard(Guard):
    """`save` keeps the run so far, with a message, and `free_spare` makes room for that.

    `has_room` says that the maze fits the heap.
    """

    def __init__(
        self,
        hardware: "Hardware",
        console: "Console",
        save: "Callable[[str], None]",
        free_spare: "Callable[[], None]",
        has_room: bool,
    ) -> None:
        super().__init__(hardware.chassis)
        self._panel, self._console, self._has_room = hardware.panel, console, has_room
        self._save, self._free_spare = save, free_spare
        self._is_in_strategy = False
        self._checks_since_ending = 0
        self._names: dict[str, Any] = {}
        self._timer: Any = None

    def begin(self, names: "dict[str, Any]") -> None:
        if hasattr(micropython, "alloc_emergency_exception_buf"):  # the unix port has a fixed one
            micropython.alloc_emergency_exception_buf(_EMERGENCY_BYTES)
        self._names = names
        names.setdefault("print", self._print)
        self._timer = port.start_soft_timer(self._check, _CHECK_HZ)
        self.leave_firmware()

    def end(self) -> None:
        self._is_in_strategy = False
        self._free_spare()
        self._names.clear()  # the file is loaded anew for each run
        if self._timer:
            self._timer.deinit()
        if self.ending is None:
            self.ending = self._stop_request()
        if not isinstance(self.ending, KeyboardInterrupt):
            micropython.kbd_intr(CTRL_C)

    def enter_firmware(self) -> None:
        self._is_in_strategy = False
        micropython.kbd_intr(CTRL_C)
        request = self._stop_request()
        if request:
            raise request

    def leave_firmware(self) -> None:
        micropython.kbd_intr(NO_INTERRUPT)
        # MicroPython raises a Ctrl-C that is already pending at the next jump. Here it is caught.
        while not self._is_in_strategy:
            self._is_in_strategy = True

    def is_strategy_to_blame(self) -> bool:
        return self._has_room

    def stop(self, ending: BaseException) -> None:
        self._is_in_strategy = False
        self._free_spare()
        micropython.kbd_intr(NO_INTERRUPT)
        try:
            super().stop(ending)
        finally:
            self._is_in_strategy = True

    def _stop_request(self) -> "BaseException | None":
        self._console.read_input()
        if self._console.is_interrupted:
            return KeyboardInterrupt()
        return Stopped("a button was pressed") if self._panel.buttons() else None

    def _check(self, _timer: object) -> None:
        try:
            if self._is_in_strategy and self.ending:
                self._wait_for_strategy()
            elif self._is_in_strategy and (request := self._stop_request()):
                self.stop(request)
        except KeyboardInterrupt:  # MicroPython drops what a timer's callback raises
            self._console.is_interrupted = True

    def _wait_for_strategy(self) -> None:
        self._checks_since_ending += 1
        if self._checks_since_ending == _SAVE_AFTER_CHECKS:
            cause = str(self.ending) or "interrupted"
            self._save(cause + ", and the strategy did not end. Look for a loop that never ends")
            self._console.leave_tool()
            micropython.kbd_intr(CTRL_C)
            self._console.report("stuck", cause)
        elif self._checks_since_ending >= RESET_AFTER_CHECKS:
            port.reset()

    def _print(self, *values: object, sep: str = " ", end: str = "\n", file: "Any" = None) -> None:
        if file is not None:
            print(*values, sep=sep, end=end, file=file)
            return
        text = sep.join([str(value) for value in values]) + end
        self.wrap(lambda: self._console.write_text(text))()
