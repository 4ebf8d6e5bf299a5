"""What `pull --out` fetches besides the run: the log and the calibration; and why it crashed."""

from pathlib import Path

from micromouse.errors import CRASHED
from micromouse.run import Run
from micromouse.storage.log import LOG, LOG_PATH
from micromouse.storage.saved import calibration_fits
from micromouse_sim.errors import InputError, MicromouseError
from micromouse_sim.files import write_whole
from micromouse_tools.bringup import calibration_file
from micromouse_tools.bringup.crash_cause import describe_crash
from micromouse_tools.bringup.log_file import PulledLog, parse_log
from micromouse_tools.link.board import Board
from micromouse_tools.link.session import LinkError
from micromouse_tools.pictures.console import say

LOG_FILES = ("log.txt", "log.csv", "log.svg")


def fetch_extras(board: Board, run: Run | None) -> dict[str, str]:
    """The files' texts by their names. A damaged one is left out, and must not cost the run."""
    files: dict[str, str] = {}
    for fetch in (_fetch_calibration, _fetch_log):
        try:
            files |= fetch(board, run)
        except LinkError:
            raise
        except MicromouseError as error:
            say(f"Left out: {error}", err=True)
    return files


def explain_crash(board: Board, run: Run) -> None:
    """Fill in `run.crash`, if it crashed and its log is sound."""
    try:
        log = _log_of(board, run) if run.outcome == CRASHED else None
    except LinkError:
        raise
    except MicromouseError:
        return
    run.crash = describe_crash(log, run.course) if log else None


def write_extras(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        write_whole(folder / name, text)


def remove_old_log(files: dict[str, str], folder: Path) -> None:
    """Remove the log of an earlier pull, so that nobody takes it for this run's."""
    for path in (folder / name for name in LOG_FILES if name not in files):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{path}: cannot be replaced: {error.strerror}.") from error


def _fetch_calibration(board: Board, run: Run | None) -> dict[str, str]:
    stored = board.calibration()
    if not stored:
        return {}
    profile = board.settings().profile
    if not calibration_fits(stored, profile):
        raise MicromouseError("the calibration is not in use, as it was made with other wiring.")
    return {calibration_file.FILE: calibration_file.as_profile(profile, stored["values"])}


def _fetch_log(board: Board, run: Run | None) -> dict[str, str]:
    log = _log_of(board, run) if run else None
    return log.files() if log else {}


def _log_of(board: Board, run: Run) -> PulledLog | None:
    log: PulledLog | None = board.load(LOG, LOG_PATH, parse_log)
    if log and (log.outcome, log.message) != (run.outcome, run.message):
        raise MicromouseError(
            "the log is of an earlier run. The newest run could not save its log."
        )
    return log
