from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from micromouse.storage import saved
from micromouse_sim.run_files import run_to_json
from micromouse_tools.link.board import connect
from tests.support.board import VirtualBoard, wait_until

Trials = Iterator[None]
Fault = Callable[[VirtualBoard, int], Trials]


class Kept(NamedTuple):
    newest: Any
    solved: Any  # what a second run would drive
    calibration: Any


def kept(board: VirtualBoard) -> Kept:
    """What the board holds. A file that is not whole is an error."""
    with connect(board.port) as connected:
        found = map(connected.run_at, (saved.NEWEST_PATH, saved.SOLVED_PATH))
        runs = [run_to_json(run) for run in found if run]
        solved = next((run for run in runs if run["outcome"] == "solved"), None)
        return Kept(runs[0] if runs else None, solved, connected.calibration())


def with_an_old_run(board: VirtualBoard) -> Kept:
    """The run is another robot's, so that any new one differs from it."""
    board.flash("--robot", "front")
    board.ok("run", "explore")
    board.ok("flash")
    return kept(board)


def spread(count: int, most: int) -> list[int]:
    """All of 1 to `count` or, if those are too many, some from the middles of equal parts."""
    if count <= most:
        return list(range(1, count + 1))
    return [1 + count * (2 * part + 1) // (2 * most) for part in range(most)]


def cost(board: VirtualBoard, counter: str, action: Callable[[], object]) -> int:
    """How many `writes` or `bytes` the action takes."""
    before: int = board.status()[counter]
    action()
    after: int = board.status()[counter]
    assert after > before
    return after - before


def wait_for_driving(board: VirtualBoard, seconds: float) -> None:
    """Until the run that is about to begin has lasted this long, in the board's time.

    Inside `with board.paused():` it stays there, so what comes next cannot come too late.
    """
    with board.paused():
        began_s = board.run_until(lambda now: now["driving"])["seconds"]
        board.say(f"pause {max(round(1000 * seconds), 1)}")
        wait_until(lambda: board.status()["seconds"] >= began_s + seconds - 0.001)
