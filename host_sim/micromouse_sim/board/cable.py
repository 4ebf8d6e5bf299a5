"""The USB cable: a pseudo-terminal, and the ways in which it can fail."""

import contextlib
import fcntl
import os
import random
import termios
import time
import tty

SOUND, NOISY, SILENT = "sound", "noisy", "silent"
UNREAD_S = 2.0  # output that nobody reads for this long is dropped, as a Pico drops it
NOISE_BYTES = 64


class Cable:
    def __init__(self) -> None:
        self.path: str | None = None  # None while it is pulled out
        self.fd = self._far_fd = -1
        self.state = SOUND
        self.is_suspended = False  # it was pulled while a program had the port open
        self.carried = 0  # bytes, both ways
        self.pull_at_byte: int | None = None
        self.unsent = bytearray()
        self._sent_at_s = 0.0
        self._noise = random.Random(0)

    def plug(self) -> None:
        self.state, self.pull_at_byte, self.is_suspended = SOUND, None, False
        if self.path is None:
            # The far end stays open here, so that the port outlives each tool.
            self.fd, self._far_fd = os.openpty()
            tty.setraw(self._far_fd)
            os.set_blocking(self.fd, False)
            self.path = os.ttyname(self._far_fd)

    def pull(self) -> None:
        if self.path is not None:
            self.is_suspended = self._is_open()
            os.close(self.fd)
            os.close(self._far_fd)
        self.path, self.pull_at_byte = None, None
        self.unsent.clear()

    def receive(self) -> bytes:
        """What the computer has sent."""
        try:
            data = os.read(self.fd, self._allowance(4096))
        except BlockingIOError:
            return b""
        self._count(len(data))
        return data if self.state == SOUND else b""

    def send(self, data: bytes) -> None:
        if self.path is not None and self.state == SOUND:
            if not self.unsent:
                self._sent_at_s = time.monotonic()
            self.unsent += data

    def flush(self) -> None:
        if self.path is None:
            return
        if self.state == NOISY:
            with contextlib.suppress(BlockingIOError):
                os.write(self.fd, self._noise.randbytes(NOISE_BYTES))
        if not self.unsent:
            return
        try:
            sent = os.write(self.fd, self.unsent[: self._allowance(len(self.unsent))])
        except BlockingIOError:
            if time.monotonic() > self._sent_at_s + UNREAD_S:
                termios.tcflush(self._far_fd, termios.TCIFLUSH)
                self.unsent.clear()
            return
        del self.unsent[:sent]
        self._sent_at_s = time.monotonic()
        self._count(sent)

    def _is_open(self) -> bool:
        """mpremote and our tools lock the port that they have open."""
        try:
            fcntl.flock(self._far_fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        return False

    def _allowance(self, wanted: int) -> int:
        if self.pull_at_byte is None:
            return wanted
        return min(wanted, self.pull_at_byte - self.carried)

    def _count(self, length: int) -> None:
        self.carried += length
        if self.carried == self.pull_at_byte:
            self.pull()
