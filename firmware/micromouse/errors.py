"""The outcomes of a run, and the exceptions that end one early."""

SOLVED = "solved"
CIRCLING = "circling"
NO_WAY = "no-way"
CRASHED = "crashed"
STOPPED = "stopped"
OUTCOMES = (SOLVED, CIRCLING, NO_WAY, CRASHED, STOPPED)


class RunEnded(Exception):
    """The run cannot go on. The message says why, and the mission keeps what it has."""

    outcome = STOPPED
    cause: "BaseException | None" = None  # a mistake in a user's code, for its traceback


class Stopped(RunEnded):
    """A button, a full record, a strategy that never ends."""


class SensorFault(Stopped):
    """A sensor has failed, so its readings must not be taken for open space."""


def sensor_fault(name: str, symptom: str) -> SensorFault:
    return SensorFault(f"the {name} sensor {symptom}. Check it with 'micromouse selftest'")


class Crashed(RunEnded):
    outcome = CRASHED


class Circling(RunEnded):
    outcome = CIRCLING


class NoWay(RunEnded):
    outcome = NO_WAY


class Bump(Exception):
    """A step met a wall. The robot is unharmed, in the same cell, and faces that wall."""


class Refused(Exception):
    """The robot will not start, or cannot keep its data. The message says what to do."""
