"""Make a board's files equal to an image. Losing the power or the cable midway does no harm.

A marker file is there from the first change to the last. The firmware does not drive meanwhile.
"""

from collections.abc import Callable
from itertools import count

from micromouse.storage import saved
from micromouse_sim.errors import MicromouseError
from micromouse_tools.link.board import Board
from micromouse_tools.link.files import BLOCKS_PER_FOLDER, FOLDER, digest_of, folders_of
from micromouse_tools.link.image import MAIN, MAIN_PATH, PACKAGE_FOLDER, Image

OUR_FOLDERS = (PACKAGE_FOLDER, saved.USER_FOLDER)
CODE = (".py", ".mpy", ".part")
SPARE_BLOCKS = 8  # for a draft beside its old file, and for folders that outgrow their blocks


class Installation:
    """The constructor only reads the board. `carry_out` makes the changes."""

    def __init__(self, board: Board, image: Image) -> None:
        self._board = board
        self._files = files = board.files
        self._image = image if board.main_is_ours else image | {MAIN_PATH: MAIN}
        self._root = files.sizes("")
        self._present = files.sizes(saved.FOLDER)
        package = files.walk(PACKAGE_FOLDER)
        self._present |= {path: size for path, size in package.items() if size != FOLDER}
        self._present |= files.tree(saved.USER_FOLDER)
        self.changed = self._differing([path for path in self._image if path in self._present])
        self.changed += [path for path in self._image if path not in self._present]
        # Code that is not in the image must go: a .py file would hide the .mpy of its name.
        self._stale = [
            path
            for path in self._present
            if path.startswith(OUR_FOLDERS) and path.endswith(CODE) and path not in image
        ]
        # Folders of an older release. Even an empty one would hide a module of its name.
        kept = (self._present.keys() - self._stale) | image.keys()
        self._stale_folders = [
            folder
            for folder, size in reversed(package.items())
            if size == FOLDER and not any(path.startswith(folder + "/") for path in kept)
        ]
        self.main_kept_as = self._name_for_foreign_main()
        self._check_room()
        self._old_choices = self._read_old_choices()

    @property
    def bytes_to_send(self) -> int:
        return sum(len(self._image[path]) for path in self.changed)

    def carry_out(self, advance: Callable[[int], None]) -> None:
        files = self._files
        is_unfinished = saved.FLASHING_PATH in self._present
        if not (self.changed or self._stale or self._stale_folders or is_unfinished):
            return
        files.write(saved.FLASHING_PATH, b"")
        files.remove(self._stale)
        for folder in self._stale_folders:
            files.remove_folder(folder)
        for path in self.changed:
            if path == MAIN_PATH and self.main_kept_as:
                files.rename(MAIN_PATH, self.main_kept_as)
            files.write(path, self._image[path], advance)
        if wrong := self._differing(self.changed):
            raise MicromouseError(
                f"{wrong[0]} does not read back as it was written. Run 'micromouse flash' again; "
                "if this repeats, the board's flash memory is failing."
            )
        files.remove([saved.FLASHING_PATH])
        self._board.main_is_ours = True

    def restore_choices(self) -> bool:
        """Put back the settings and the user's files from before, if there were whole ones."""
        if not self._old_choices:
            return False
        files = self._files
        files.write(saved.FLASHING_PATH, b"")
        for path, data in self._old_choices.items():
            if data is None:
                files.remove([path])
            else:
                files.write(path, data)
        files.remove([saved.FLASHING_PATH])
        return True

    def _read_old_choices(self) -> dict[str, bytes | None]:
        """Those that will change. None stands for a file that is not there yet."""
        if saved.FLASHING_PATH in self._present or saved.SETTINGS_PATH not in self._present:
            return {}
        return {
            path: self._files.read(path)
            for path in self.changed + self._stale
            if path.startswith(saved.FOLDER + "/") and not path.endswith(".part")
        }

    def _differing(self, paths: list[str]) -> list[str]:
        digests = self._files.digests(paths)
        return [path for path in paths if digests[path] != digest_of(self._image[path])]

    def _name_for_foreign_main(self) -> str | None:
        if self._board.main_is_ours or MAIN_PATH not in self._root:
            return None
        names = (f"/main_old{number if number > 1 else ''}.py" for number in count(1))
        return next(name for name in names if name not in self._root)

    def _check_room(self) -> None:
        if not self.changed:
            return
        block_bytes, free = self._files.room()

        def blocks(size: int) -> int:
            return -(-size // (block_bytes - 8))  # littlefs keeps its links in the blocks

        folders = folders_of(self._image) - folders_of(self._present)
        needed = (
            SPARE_BLOCKS
            + BLOCKS_PER_FOLDER * len(folders)
            + sum(blocks(len(self._image[path])) for path in self.changed)
            - sum(blocks(self._present.get(path, 0)) for path in self.changed + self._stale)
        )
        if needed > free:
            raise MicromouseError(
                f"the board's flash memory is too full: {needed * block_bytes // 1024} KB are "
                f"needed and {free * block_bytes // 1024} KB are free. Nothing was written.\n"
                "'mpremote ls' lists its files, and 'mpremote rm' removes one."
            )
