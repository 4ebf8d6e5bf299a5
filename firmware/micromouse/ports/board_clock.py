"""The chip's time, and the timer that calls the control tick."""

from time import ticks_diff, ticks_ms, ticks_us

from machine import Timer, idle

from micromouse.clock import Clock
from micromouse.ports.current import port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class BoardClock(Clock):
    counts = True

    def __init__(self) -> None:
        self._ticks_ms = ticks_ms()
        self._elapsed_ms = 0
        self._timer: Timer | None = None

    def now_ms(self) -> int:
        """For the main code only: a tick that broke in here would count time twice."""
        ticks = ticks_ms()
        self._elapsed_ms += ticks_diff(ticks, self._ticks_ms)
        self._ticks_ms = ticks
        return self._elapsed_ms

    @staticmethod
    def stamp_us() -> int:
        """A moment, for `since_us`. Neither allocates, so a tick may call them."""
        return ticks_us()

    @staticmethod
    def since_us(stamp_us: int) -> int:
        return ticks_diff(ticks_us(), stamp_us)

    def idle(self) -> None:
        idle()
        if self.on_wait:
            self.on_wait()

    def charge(self, work_us: int) -> None:
        if self.on_wait:
            self.on_wait()

    def start_ticks(self, tick: "Callable[[object], None]", hz: int) -> None:
        """`tick` must not allocate."""
        self.stop_ticks()
        self._timer = port.start_tick(tick, hz)

    def stop_ticks(self) -> None:
        if self._timer:
            self._timer.deinit()
            self._timer = None
