"""One entrant in a process of its own: the handle that the bench holds, and what runs inside."""

import json
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any
from unittest.mock import patch

from micromouse_sim.errors import InputError
from micromouse_sim.mazes.maze import Maze
from micromouse_sim.processes import (
    family_bytes,
    family_work,
    how_it_ended,
    kill_family,
    lead_a_group,
)
from micromouse_tools.bench.entrants import Entrant, Entry, Keep, Unfit

MEMORY_LIMIT_MB = 1024
MEMORY_CHECK_S = 0.1
EXIT_WAIT_S = 1.0
BEGUN = b"begun"
UNFIT = "unfit"  # the key of an answer that says why an entrant cannot take part at all


class Worker:
    def __init__(self, entrant: Entrant) -> None:
        # Windows can only spawn. Doing so everywhere keeps one behaviour, and forks no threads.
        context = multiprocessing.get_context("spawn")
        self.entrant = entrant
        self.connection, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(entrant, far_end))
        # The order of a set of strings must not change a mark, and nobody can type to a debugger.
        with patch.dict(os.environ, PYTHONHASHSEED="0", PYTHONBREAKPOINT="0"), _ctrl_c_held():
            self._process.start()
        far_end.close()
        self.alive = True
        self._begun = False
        self._limit_s = math.inf
        self._looked_at_s = self._computed_s = self._spent_s = 0.0

    def begin(self, maze: Maze, seed: int, keep: Keep) -> None:
        self._limit_s = self.entrant.limit_s(maze)
        self._begun = False
        with suppress(OSError):  # if it has died, `poll` says so
            self.connection.send((maze, seed, keep))

    def poll(self) -> Entry | None:
        """The entry, once the attempt is over; a worker that broke a limit is ended for it."""
        try:
            while self.connection.poll():
                answer = self.connection.recv_bytes()
                if answer != BEGUN:
                    return dict(json.loads(answer))
                self._begun = True
                # Python's start is not the entrant's time.
                self._looked_at_s, self._spent_s = time.monotonic(), 0.0
                self._computed_s = family_work(self._process.pid or 0)[0]
        except (EOFError, OSError):
            self._process.join(EXIT_WAIT_S)
            self.close()
            return self.entrant.stopped(f"its process {how_it_ended(self._process.exitcode or 0)}")
        return self._check_limits() if self._begun else None

    def close(self) -> None:
        if self.alive and self._process.pid:
            self.alive = False
            kill_family(self._process.pid)
            self._process.join()
            self.connection.close()

    def _check_limits(self) -> Entry | None:
        """Time counts if the process computes or sleeps, but not if it waits for a free core."""
        pid, passed_s = self._process.pid or 0, time.monotonic() - self._looked_at_s
        if passed_s < MEMORY_CHECK_S:
            return None
        computed_s, is_running = family_work(pid)
        more_s = max(computed_s - self._computed_s, 0)
        # A sleep counts for two checks at most, because the bench itself may have been delayed.
        self._spent_s += more_s if more_s or is_running else min(passed_s, 2 * MEMORY_CHECK_S)
        self._looked_at_s, self._computed_s = self._looked_at_s + passed_s, computed_s
        if self._spent_s > self._limit_s:
            self.close()
            message = f"hung, or needs more than the time limit of {self._limit_s:g} s"
            return self.entrant.stopped(message) | {"timed_out": True}
        if family_bytes(pid) > MEMORY_LIMIT_MB << 20:
            self.close()
            return self.entrant.stopped(f"took more than {MEMORY_LIMIT_MB} MB of memory")
        return None


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Block Ctrl-C. A new worker inherits the block, so it prints no traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # its start would let the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(entrant: Entrant, connection: "Connection[Any, Any]") -> None:
    _isolate()
    while True:
        maze, seed, keep = connection.recv()
        connection.send_bytes(BEGUN)
        connection.send_bytes(json.dumps(_attempt(entrant, maze, seed, keep)).encode())


def _isolate() -> None:
    """Cut the worker off from the terminal, and make it end when the bench ends."""
    lead_a_group()
    signal.signal(signal.SIGINT, lambda *_: None)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    # On Windows, Python's own streams call the console directly, and fail on any other file.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = open(os.devnull, mode, encoding="utf-8", errors="replace")  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_family(os.getpid())


def _attempt(entrant: Entrant, maze: Maze, seed: int, keep: Keep) -> Entry:
    try:
        return entrant.attempt(maze, seed, keep)
    except Unfit as error:
        return {UNFIT: str(error)}
    except InputError as error:
        return {"error": str(error)}
    except BaseException as error:  # whatever users' code raises, the other mazes go on
        return entrant.stopped(f"raised {error!r}")
