"""The saved run is not what it should be, or there is no room for it."""

import io
from collections.abc import Iterator

from micromouse.storage import saved
from micromouse.storage.container import Format
from micromouse_tools.link.board import connect
from tests.support.board import VirtualBoard, failed
from tests.support.faults.common import Trials, kept, spread, with_an_old_run

OTHER_COURSES = {
    "size": ("--size", "16x15"),
    "kind": ("--course", "demo"),
    "start": ("--start", "1,0"),
    "goal": ("--goal", "7,7"),
}
MOST_SPARE_BLOCKS = 12  # with more, an exploration has the room that it asks for


def spoilt_run(board: VirtualBoard, most: int) -> Trials:
    with_an_old_run(board)
    for data, name in _spoilt(_read(board), most):
        with connect(board.port) as connected:
            connected.files.write(saved.NEWEST_PATH, data)
        runs = board.status()["runs"]
        for command in (["pull"], ["run", "shortest"], ["run", "explore"]):
            message = failed(board.tool(*command))
            assert f"the saved run is {name}" in message, message
        assert board.status()["runs"] == runs and _read(board) == data
        yield
    board.ok("erase", "--yes")
    board.ok("run", "explore")


def run_from_another_course(board: VirtualBoard, most: int) -> Trials:
    old = with_an_old_run(board)
    for difference, flags in list(OTHER_COURSES.items())[:most]:
        assert "another course" in board.ok("flash", *flags)
        runs = board.status()["runs"]
        for command in (["run", "shortest"], ["run", "explore", "--resume"]):
            assert f"its {difference} differs" in failed(board.tool(*command))
        assert board.status()["runs"] == runs and kept(board) == old
        yield


def full_flash_memory(board: VirtualBoard, most: int) -> Trials:
    old = with_an_old_run(board)
    before = board.snapshot()
    for spare_blocks in range(-1, min(most, MOST_SPARE_BLOCKS) - 1):  # -1 fills it to the brim
        board.restore(before)
        board.fill_flash(spare_blocks)
        assert "flash memory is full" in failed(board.tool("run", "explore"))
        assert kept(board) == old
        second = board.tool("run", "shortest")
        if spare_blocks < 0 or second.returncode:
            assert "flash memory is full" in failed(second) and kept(board) == old
        else:
            assert kept(board).newest["run"]
        yield


def _spoilt(data: bytes, most: int) -> Iterator[tuple[bytes, str]]:
    """Files, each with what it has to be called."""
    yield b"", "empty"
    newer = io.BytesIO()
    Format(saved.RUN.tag, saved.RUN.version + 1, "", "").write(newer, {})
    yield newer.getvalue(), "from a newer version"
    for length in spread(len(data) - 1, most // 2):
        yield data[:length], "cut short"
    for bit in spread(8 * len(data) - 1, most // 2):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        yield bytes(flipped), "damaged"


def _read(board: VirtualBoard) -> bytes:
    with connect(board.port) as connected:
        return connected.files.read(saved.NEWEST_PATH) or b""
