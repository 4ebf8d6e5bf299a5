"""The power fails."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from micromouse.storage import saved
from micromouse_tools.link import image
from micromouse_tools.link.board import connect
from micromouse_tools.link.session import LinkError
from tests.support.board import VirtualBoard, failed
from tests.support.faults.common import (
    Kept,
    Trials,
    cost,
    kept,
    spread,
    wait_for_driving,
    with_an_old_run,
)

CHANGED_MODULES = ("board", "mission", "storage/saved", "kernels/maze", "strategies/flood_search")
EXPLORE_WITHOUT_TOOLS = """
from micromouse import board
try:
    board.explore()
except Exception as error:
    print(error)
"""


def during_a_save(board: VirtualBoard, most: int) -> Trials:
    """A flood search saves in the goal, and again at home."""
    old = with_an_old_run(board)
    for found, new in _cut_at_writes(board, most, lambda: board.tool("run", "explore")):
        assert found.solved in (old.solved, new.solved)
        assert found.newest in (old.newest, new.newest) or "goal" in found.newest["message"]
        yield


def during_the_save_of_a_crash(board: VirtualBoard, most: int) -> Trials:
    def crash() -> None:
        board.say("knock")
        board.tool("run", "shortest")

    old = with_an_old_run(board)
    for found, new in _cut_at_writes(board, most, crash):
        assert new.newest["outcome"] == "crashed"
        assert found in (old, new) and found.solved == old.solved
        yield


def during_a_calibration(board: VirtualBoard, most: int) -> Trials:
    def calibrate(track_mm: int) -> None:
        with suppress(LinkError), connect(board.port) as connected:
            profile, values = connected.settings().profile, {"body": {"track_mm": track_mm}}
            connected.link.call("micromouse.storage.saved.save_calibration", profile, values)

    with_an_old_run(board)
    calibrate(75)
    old = kept(board)
    for found, new in _cut_at_writes(board, most, lambda: calibrate(77)):
        assert found in (old, new) and old != new
        yield


def during_an_erase(board: VirtualBoard, most: int) -> Trials:
    with_an_old_run(board)
    board.say("knock")
    board.tool("run", "shortest")  # so that there are two files
    old = kept(board)
    for found, new in _cut_at_writes(board, most, lambda: board.tool("erase", "--yes")):
        assert found in (old, new) and new.newest is None
        board.ok("erase", "--yes")
        yield


def during_an_exploration(board: VirtualBoard, most: int) -> Trials:
    old = with_an_old_run(board)
    before = board.snapshot()
    board.ok("run", "explore")
    for seconds in spread(int(board.pull()["explore"]["seconds"]) - 1, most):
        board.restore(before)
        board.ok("run", "explore", "--detach")
        with board.paused():
            board.say("press right")
            wait_for_driving(board, seconds)
            board.power_cycle()
        assert kept(board).solved == old.solved
        yield


def during_a_flash(board: VirtualBoard, most: int) -> Trials:
    return _spoil_a_flash(board, most, "writes", "cut", "power")


def cable_during_a_flash(board: VirtualBoard, most: int) -> Trials:
    return _spoil_a_flash(board, most, "bytes", "unplug", "plug")


def _cut_at_writes(
    board: VirtualBoard, most: int, action: Callable[[], object]
) -> Iterator[tuple[Kept, Kept]]:
    """What the board holds after each cut, and what it holds after the whole action."""
    before = board.snapshot()
    board.restore(before)
    writes = cost(board, "writes", action)
    new = kept(board)
    for write in spread(writes, most):
        board.restore(before)
        board.say(f"cut {write}")
        action()
        assert not board.status()["powered"]
        board.say("power")
        yield kept(board), new


def _spoil_a_flash(board: VirtualBoard, most: int, counter: str, fault: str, cure: str) -> Trials:
    """An upgrade, which changes modules and settings."""
    run = with_an_old_run(board)
    new = _digests(board)
    board.ok("flash", "--route", "pruned")
    with connect(board.port) as connected:
        for name in CHANGED_MODULES:
            path = f"{image.PACKAGE_FOLDER}/{name}"
            source = image.sources()[f"{path}.py"] + b"\nIS_OLD = True\n"
            compiled = image.compile_file(name, source, connected.chip.architecture)
            connected.files.write(f"{path}.mpy", compiled)
    old, before = _digests(board), board.snapshot()
    board.restore(before)
    for point in spread(cost(board, counter, lambda: board.ok("flash")), most):
        board.restore(before)
        board.say(f"{fault} {point}")
        result = board.tool("flash")
        if "Flashed" not in result.stdout:
            assert "lost the board" in failed(result)
        board.say(cure)
        if _digests(board) not in (old, new):
            runs = board.status()["runs"]
            assert "not finished" in failed(board.tool("run", "explore"))
            assert "not finished" in board.exec(EXPLORE_WITHOUT_TOOLS)
            assert "not finished" in board.exec("import main")
            assert board.status()["runs"] == runs
        board.ok("flash")
        assert _digests(board) == new and kept(board) == run
        yield


def _digests(board: VirtualBoard) -> dict[str, str | None]:
    with connect(board.port) as connected:
        code = image.firmware(connected.chip.architecture)
        return connected.files.digests([*code, saved.SETTINGS_PATH])
