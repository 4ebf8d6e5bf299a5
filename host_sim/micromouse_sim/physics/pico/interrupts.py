"""Interrupt requests, and the order in which MicroPython's rp2 port serves them."""

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .runtime import Runtime

FALLING, RISING = 4, 8
SCHEDULER_DEPTH = 8  # MICROPY_SCHEDULER_DEPTH of the rp2 port
_MOST_SOURCES = 128  # more than there are pins, timers and state machines


class Irq:
    """What `Pin.irq` and its like return. The handler is given `source`."""

    def __init__(self, source: object) -> None:
        self.source = source
        self.handler: Any = None
        self.hard = self.is_pending = False
        self.triggers = self.causes = 0

    def configure(self, handler: "Any", triggers: int, hard: object) -> None:
        self.handler, self.triggers, self.hard = handler, triggers, bool(hard)
        self.causes = 0  # apart, since MicroPython allocates to assign four at once

    def flags(self) -> int:
        return self.causes

    def trigger(self, triggers: "int | None" = None) -> int:
        before = self.triggers
        if triggers is not None:
            self.triggers = triggers
        return before


class Interrupts:
    """A request waits while interrupts are off, and one that comes again meanwhile is lost.

    A hard handler then runs at once. A soft one joins a short queue, which the main code serves.
    """

    def __init__(self, runtime: "Runtime") -> None:
        self.pending: deque[Irq] = deque((), _MOST_SOURCES)
        self.scheduled: deque[Any] = deque((), SCHEDULER_DEPTH)
        self.is_masked = self.in_hard = self.in_soft = False
        self._arguments: deque[object] = deque((), SCHEDULER_DEPTH)
        self._runtime = runtime

    def request(self, irq: Irq, causes: int) -> None:
        if irq.handler is None or not irq.triggers & causes:
            return
        if irq.is_pending:
            irq.causes |= causes
            self._runtime.warn(
                "some interrupts of %s came before the last one had been served, and were lost."
                " An encoder that is counted like this loses counts. Count it in PIO.",
                irq.source,
            )
        else:
            irq.causes, irq.is_pending = causes, True
            self.pending.append(irq)

    def schedule(self, handler: "Any", argument: object) -> bool:
        """False if the queue is full."""
        if len(self.scheduled) == SCHEDULER_DEPTH:
            return False
        self.scheduled.append(handler)
        self._arguments.append(argument)
        return True

    def serve_pending(self) -> None:
        irq = self.pending.popleft()
        irq.is_pending = False
        if irq.handler is None:
            return
        if not irq.hard:
            if not self.schedule(irq.handler, irq.source):
                self._runtime.warn(
                    "some calls of the handler for %s were lost, because too many were waiting."
                    " A handler, or a call such as time_pulse_us, took too long. Make it shorter,"
                    " or ask for fewer interrupts.",
                    irq.source,
                )
            return
        self.in_hard = True
        try:
            if not self._runtime.call_hard(irq.handler, irq.source):
                irq.handler = None  # as in the rp2 port, it is never called again
        finally:
            self.in_hard = False

    def serve_scheduled(self) -> None:
        self.in_soft = True
        try:
            self._runtime.call_soft(self.scheduled.popleft(), self._arguments.popleft())
        finally:
            self.in_soft = False
