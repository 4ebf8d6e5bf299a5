"""The user's hand: it presses buttons and hovers before the sensor, one thing after another."""

import time
from collections import deque
from typing import NamedTuple

LEFT, RIGHT, SENSOR = "left", "right", "sensor"
REACH_S = 0.3  # of the board's time, before each gesture
FORGOTTEN_S = 2.0  # of the laptop's: a gesture that no program was there to see


class Gesture(NamedTuple):
    target: str
    duration_s: float
    asked_at_s: float
    is_awaited: bool  # by a program, which then gets it however slow the laptop is


class Hand:
    def __init__(self) -> None:
        self.gestures: deque[Gesture] = deque()
        self._begins_s: float | None = None
        self._watched_at_s = 0.0

    def add(self, target: str, duration_s: float, is_awaited: bool) -> None:
        self.gestures.append(Gesture(target, duration_s, time.monotonic(), is_awaited))

    def note_reset(self) -> None:
        self.gestures = deque(gesture._replace(is_awaited=False) for gesture in self.gestures)

    def target(self, board_s: float) -> str | None:
        """What it is on at this moment of the board's time."""
        self._forget_unseen()
        if not self.gestures:
            return None
        gesture = self.gestures[0]
        if self._begins_s is None:
            self._begins_s = board_s + REACH_S
        if board_s < self._begins_s:
            return None
        if board_s >= self._begins_s + gesture.duration_s:
            # It counts for this last look, so that one between two looks is not lost.
            self._next()
        return gesture.target

    def _forget_unseen(self) -> None:
        long_ago_s = time.monotonic() - FORGOTTEN_S
        if self._watched_at_s < long_ago_s:
            for gesture in list(self.gestures):
                if gesture.is_awaited or gesture.asked_at_s >= long_ago_s:
                    break
                self._next()
        self._watched_at_s = long_ago_s + FORGOTTEN_S

    def _next(self) -> None:
        self.gestures.popleft()
        self._begins_s = None
