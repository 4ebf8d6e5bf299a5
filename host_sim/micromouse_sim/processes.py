"""Watch and end a child process together with all that it has started."""

import os
import signal
import sys
from contextlib import suppress

import psutil

_BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED)


def lead_a_group() -> None:
    """Let `kill_family` find this process's descendants even after their parents have ended."""
    if sys.platform != "win32":
        os.setsid()


def family_bytes(pid: int) -> int:
    """The memory that a process and its descendants occupy."""
    total = 0
    for member in _family(pid):
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def family_work(pid: int) -> tuple[float, bool]:
    """The processor time that a process and its descendants have had, and if one wants more.

    Only Linux tells a process that sleeps from one that awaits its turn.
    """
    seconds, is_running = 0.0, False
    for member in _family(pid):
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:4])
            is_running |= sys.platform == "linux" and member.status() in _BUSY
    return seconds, is_running


def kill_family(pid: int) -> None:
    """The parent is killed last, so that a process can do this to itself."""
    for member in reversed(_family(pid)):
        _kill_group(member.pid)
        with suppress(psutil.Error):
            member.kill()
    _kill_group(pid)


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _family(pid: int) -> list[psutil.Process]:
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def how_it_ended(status: int) -> str:
    """A process's exit status in words."""
    if status >= 0:
        return f"ended with exit status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
