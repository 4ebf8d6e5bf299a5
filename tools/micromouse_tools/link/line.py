"""A serial line with a deadline, which mpremote's transport uses in place of the port.

The transport's own timeouts restart with every byte, so a noisy board would hold it for ever.
"""

import re
import time

import serial

POLL_S = 0.05
WRITE_S = 3.0
KEPT_BYTES = 512
# What neither text nor the raw REPL contains. Random bytes are more than half of this.
NOT_TEXT = re.compile("[\x02\x03\x05-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\ufffd]")
LEAST_NOISE_SHARE, LEAST_NOISE_BYTES = 0.25, 8


class Overdue(Exception):
    """The deadline has passed."""


class Unplugged(Exception):
    """The port has gone."""


class Line:
    def __init__(self, port: serial.Serial) -> None:
        port.timeout, port.write_timeout = POLL_S, WRITE_S
        self.heard = b""  # the last of what has come since `allow`
        self._port = port
        self._unread = bytearray()
        self._deadline_s = 0.0

    def allow(self, duration_s: float) -> None:
        self._deadline_s = time.monotonic() + duration_s
        self.heard = b""

    def extend(self, duration_s: float) -> None:
        """Move the deadline, and keep what was heard."""
        self._deadline_s = time.monotonic() + duration_s

    def is_noisy(self) -> bool:
        garbage = len(NOT_TEXT.findall(self.heard.decode(errors="replace")))
        return garbage >= max(LEAST_NOISE_BYTES, LEAST_NOISE_SHARE * len(self.heard))

    def inWaiting(self) -> int:  # pyserial's name
        if not self._unread:
            self._receive(at_least=0)
        return len(self._unread)

    def read(self, count: int) -> bytes:
        while len(self._unread) < count:
            self._receive(at_least=1)
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialTimeoutException as error:
            raise Overdue from error
        except OSError as error:
            raise Unplugged from error

    def _receive(self, at_least: int) -> None:
        if time.monotonic() > self._deadline_s:
            raise Overdue
        try:
            data = self._port.read(max(self._port.in_waiting, at_least))
        except OSError as error:
            raise Unplugged from error
        self._unread += data
        self.heard = (self.heard + data)[-KEPT_BYTES:]
