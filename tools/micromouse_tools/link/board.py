"""A connected board: what every command starts from."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from micromouse.errors import Refused
from micromouse.run import Run
from micromouse.settings import Settings
from micromouse.storage import saved
from micromouse.storage.container import Format
from micromouse_sim.errors import MicromouseError
from micromouse_sim.run_files import run_from_json, run_to_json
from micromouse_tools.link.chip import Chip
from micromouse_tools.link.files import Files, digest_of
from micromouse_tools.link.image import MAIN, MAIN_PATH, PACKAGE_FOLDER
from micromouse_tools.link.ports import find_port
from micromouse_tools.link.session import Link, Refusal

NO_FIRMWARE = "the board has no micromouse firmware yet. Run 'micromouse flash'."
# Git on Windows gives mip the file with its own line ends.
OUR_MAINS = (digest_of(MAIN), digest_of(MAIN.replace(b"\n", b"\r\n")))


class Board:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.files = Files(link)
        try:
            self.chip = Chip.parse(link.call("describe"))
        except (KeyError, TypeError, ValueError, OverflowError):
            raise link.garbled() from None
        self.main_is_ours = self.files.digests([MAIN_PATH])[MAIN_PATH] in OUR_MAINS

    def require_firmware(self) -> None:
        """Before anything of the firmware's is called."""
        self.chip.check_supported()
        if saved.FLASHING_PATH in self.files.sizes(saved.FOLDER):
            raise MicromouseError(saved.UNFINISHED_FLASH)
        if not self.files.sizes(PACKAGE_FOLDER):
            raise MicromouseError(NO_FIRMWARE)
        self.check_unhidden()

    def check_unhidden(self) -> None:
        for path in self.files.sizes(""):
            if path in ("/micromouse", "/micromouse.py", "/micromouse.mpy"):
                raise MicromouseError(
                    f"{path} on the board hides the firmware in {PACKAGE_FOLDER}. Rename it:\n"
                    f"mpremote exec \"import os; os.rename('{path}', '/my_{path[1:]}')\""
                )

    def load(self, stored: Format, path: str, parse: Any = None) -> Any:
        """As `Format.load` on the board, but read here, so that it needs no firmware."""
        data = self.files.read(path)
        try:
            return None if data is None else stored.read(io.BytesIO(data), parse)
        except Refused as refusal:
            raise Refusal(str(refusal)) from None

    def settings(self) -> Settings:
        """As they were flashed, without the calibration."""
        settings: Settings | None = self.load(
            saved.SETTINGS, saved.SETTINGS_PATH, saved.parse_settings
        )
        if settings is None:
            raise Refusal(saved.NO_SETTINGS)
        return settings

    def calibration(self) -> dict[str, Any] | None:
        stored: dict[str, Any] | None = self.load(
            saved.CALIBRATION, saved.CALIBRATION_PATH, saved.parse_calibration
        )
        return stored

    def run_at(self, path: str) -> Run | None:
        run: Run | None = self.load(saved.RUN, path, _parse_checked_run)
        return run

    def newest_run(self) -> Run:
        run = self.run_at(saved.NEWEST_PATH) or self.run_at(saved.SOLVED_PATH)
        if run is None:
            self.require_firmware()
            raise Refusal(saved.NO_RUN)
        return run


@contextmanager
def connect(port: str | None) -> Iterator[Board]:
    """Stop the robot and talk to it. Afterwards it serves its buttons again.

    A main.py that is not ours is not started, as it might drive.
    """
    with closing(Link(port or find_port())) as link:
        link.enter()
        board = None
        try:
            board = Board(link)
            yield board
        finally:
            link.leave(restart=board is not None and board.main_is_ours)


def _parse_checked_run(facts: Any, stream: Any) -> Run:
    """A right checksum does not make it a run: hold it to all that a run.json is held to."""
    return run_from_json(run_to_json(saved.parse_run(facts, stream)))
