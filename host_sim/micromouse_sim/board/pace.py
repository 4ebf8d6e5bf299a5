"""How the board's time follows the laptop's.

While anything happens, it runs as fast as it can, so that nobody waits for a run. A robot that has
stood for a while is waiting for a person. Then it follows real time, and the processor rests.
"""

import time

DROWSY_AFTER_S = 3.0  # longer than the rest at home
DROWSY_STEP_S = 0.04
CATCH_UP_S = 0.05  # of a delay on the laptop, no more than this is made up


class Pace:
    def __init__(self) -> None:
        self.limit: float | None = None  # times real time
        self._stirred_at_s = 0.0
        self._board_s = 0.0
        self._due_s = 0.0
        self._pause_at_s: float | None = None

    def pause_at(self, board_s: float) -> None:
        """The first wait that reaches this time does not end."""
        self._pause_at_s = board_s
        self.stir(board_s)

    def resume(self) -> None:
        self._pause_at_s = None

    def pause_in_s(self, board_s: float) -> float | None:
        """Zero while it is paused, and None if no pause is to come."""
        return None if self._pause_at_s is None else max(self._pause_at_s - board_s, 0)

    def stir(self, board_s: float) -> None:
        """Something has happened at this time."""
        self._stirred_at_s = board_s

    def is_drowsy(self, board_s: float) -> bool:
        """Nothing has happened for a while, so it follows real time."""
        return board_s > self._stirred_at_s + DROWSY_AFTER_S

    def due_s(self, board_s: float) -> float:
        """The laptop's monotonic time at which the board may go on from `board_s`."""
        passed_s, self._board_s = board_s - self._board_s, board_s
        rate = 1.0 if self.is_drowsy(board_s) else self.limit
        if rate is None:
            return 0.0
        self._due_s = max(self._due_s, time.monotonic() - CATCH_UP_S) + passed_s / rate
        return self._due_s
