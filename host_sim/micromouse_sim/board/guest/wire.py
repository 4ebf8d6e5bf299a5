"""MicroPython's end of the pipes to the supervisor."""

import gc
import json
import struct
import sys

from .busy_loop import counter
from .frames import CALL, DATA_BYTES, FRAME_BYTES, HEADER, HEADER_BYTES, INTERRUPTED, PART, RAW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

request = bytearray(FRAME_BYTES)
reply = bytearray(FRAME_BYTES)
_requests = open(int(sys.argv[1]), "wb")  # noqa: SIM115
_replies = open(int(sys.argv[2]), "rb")  # noqa: SIM115


class State:
    quiet_clock: "Any" = None  # it starts anew at each request other than output
    is_suspended = 0
    on_suspend: "Callable[[], None] | None" = None  # called when `is_suspended` changes


def exchange(kind: int, number: int, length: int = 0) -> None:
    """Send `request` and fill `reply`. Whoever uses either around this holds the counter."""
    counter.hold()
    try:
        if kind != RAW and State.quiet_clock:
            State.quiet_clock.now_us = 0
        sequence = request[1] + 1 & 0xFF
        struct.pack_into(HEADER, request, 0, kind, sequence, length, number)
        _requests.write(request)
        while True:  # past the reply to a request that Ctrl-C cut short
            if not _replies.readinto(reply):
                raise SystemExit
            if reply[1] == sequence:
                break
        if reply[4] != State.is_suspended and State.on_suspend:
            State.is_suspended = reply[4]
            State.on_suspend()
        if reply[0] == INTERRUPTED:
            raise KeyboardInterrupt
    finally:
        counter.release()


def send(kind: int, number: int, data: "bytes | bytearray | memoryview") -> None:
    request[HEADER_BYTES : HEADER_BYTES + len(data)] = data
    exchange(kind, number, len(data))


def call(*name_and_arguments: "Any") -> "Any":
    counter.hold()
    try:
        text = memoryview(json.dumps(name_and_arguments).encode())
        for offset in range(0, len(text), DATA_BYTES):
            end = offset + DATA_BYTES
            send(PART if end < len(text) else CALL, offset, text[offset:end])
        return json.loads(reply[HEADER_BYTES : HEADER_BYTES + (reply[2] | reply[3] << 8)])
    finally:
        counter.release()


def wait_for_power_off() -> None:
    _replies.read(1)


def _hand_back_ctrl_c() -> None:
    """It came during a count, which cannot raise it in the loop. So ask for it as a signal."""
    counter.stop()
    call("ctrl-c")
    gc.collect()  # now, since the signal would jump out of a collection, and leave the heap locked


counter.on_ctrl_c = _hand_back_ctrl_c
