"""An HC-SR04 ultrasonic module. An interrupt times its echo, so nothing waits for sound."""

from time import sleep_us, ticks_diff, ticks_ms, ticks_us

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CYCLE_MS = 50  # between pings, so that the last one has died away
_TRIGGER_US = 12
_MM_PER_US = 0.1715  # there and back, at 343 m/s
_LONGEST_ECHO_US = 25_000  # 4 m; with no echo, the module holds its pin high for longer
_MOST_HIGH_MS = 300  # some modules hold it high for 200 ms
_NOT_OURS = 3  # a count of edges that gives no reading, for a pulse that no ping has begun


class HcSr04:
    def __init__(self, table: "dict[str, Any]") -> None:
        self._trigger = Pin(table["trigger_pin"], Pin.OUT, value=0)
        self._echo = Pin(table["echo_pin"], Pin.IN)
        self._pinged_ms = 0
        self._is_listening = False
        self._edges = self._rose_us = self._echo_us = 0
        both_edges = Pin.IRQ_RISING | Pin.IRQ_FALLING
        try:
            self._echo.irq(self._on_edge, both_edges, hard=True)
        except TypeError:  # an ESP32 has only soft handlers
            self._echo.irq(self._on_edge, both_edges)

    def poll(self) -> "int | None":
        """Millimetres, 0 for no echo, or None while there is nothing new. Pings when it is due.

        A sound module raises Echo after every ping, so one that does not gives no reading at all.
        """
        waited_ms = ticks_diff(ticks_ms(), self._pinged_ms)
        if self._echo():  # it is still listening, and would ignore a ping
            if not self._is_listening:
                self._listen(_NOT_OURS)
            elif not 0 <= waited_ms <= _MOST_HIGH_MS:
                raise OSError("Echo stays high")
            return None
        is_due = not 0 <= waited_ms < CYCLE_MS
        if not self._is_listening:
            if is_due:
                self._listen(0)
                self._trigger(1)
                sleep_us(_TRIGGER_US)
                self._trigger(0)
            return None
        if self._edges < 2 and not is_due:
            return None
        self._is_listening = False
        if self._edges != 2:
            return None
        return round(self._echo_us * _MM_PER_US) if 0 < self._echo_us < _LONGEST_ECHO_US else 0

    def _listen(self, edges: int) -> None:
        self._edges = edges
        self._pinged_ms = ticks_ms()
        self._is_listening = True

    def _on_edge(self, pin: Pin) -> None:
        # Edges are counted, not told by the level: a soft handler may run after both have passed.
        now_us = ticks_us()
        self._edges += 1
        if self._edges == 1:
            self._rose_us = now_us
        else:
            self._echo_us = ticks_diff(now_us, self._rose_us)
