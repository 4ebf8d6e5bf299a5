"""One profile file, before it is laid over the one that it extends."""

import re
from contextlib import suppress
from pathlib import Path

import tomli

import micromouse
from micromouse_sim.errors import InputError
from micromouse_sim.files import read_text
from micromouse_sim.profiles.keys import FORMAT
from micromouse_sim.profiles.schema import check_values, entries
from micromouse_sim.profiles.unsupported import refuse_unsupported
from micromouse_sim.profiles.values import Address, Mistake, Profile, spelt

SHIPPED = Path(micromouse.__file__).parent / "robots"
MAX_BYTES = 64 * 1024
_DOTTED = r"""((?:[\w\s.-]|"(?:[^"\\]|\\.)*"|'[^']*')+)"""
_HEADER = re.compile(rf"\s*\[{_DOTTED}\]\s*(?:#|$)")
_ASSIGNMENT = re.compile(rf"{_DOTTED}=")
_ERROR_PLACE = re.compile(r"(.*) \(at (line \d+, column \d+|end of document)\)", re.DOTALL)
_SYNTAX = 'Write key = value, each key once, numbers like 32.5 and text in "straight quotes".'


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def find(robot: str, folder: Path = Path()) -> Path | None:
    """A shipped profile's file, or else the file at that path."""
    if robot in shipped_names():
        return SHIPPED / f"{robot}.toml"
    return _existing(folder, robot)


def _existing(folder: Path, name: str) -> Path | None:
    path = folder / name.replace("\\", "/")  # a profile written on Windows may be read elsewhere
    try:
        return path if path.exists() else None
    except OSError:  # a name too long, or a folder that may not be entered
        return None


class Layer:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem if path.parent == SHIPPED else str(path)
        # Text copied from a web page has no-break spaces.
        text = read_text(path, MAX_BYTES).replace("\xa0", " ")
        self._lines = re.split(r"\r{0,2}\n|\r", text)
        self.values = self._parse()
        self.extends = self.values.pop("extends", None)
        self.without = self.values.pop("without", [])
        try:
            self._check_heading()
            refuse_unsupported(self.values)
            check_values(self.values)
            self._locate_files()
        except Mistake as mistake:
            raise self.error(str(mistake), mistake.addresses[0]) from mistake

    def holds(self, address: Address) -> bool:
        table = self.values
        for name in address:
            if name not in table:
                return False
            table = table[name]
        return True

    def removes_from(self, table: Address) -> bool:
        """Whether `without` takes out this table, one of its keys, or a table round it."""
        removed = (tuple(dotted.split(".")) for dotted in self.without)
        return any(name[:-1] == table or name == table[: len(name)] for name in removed)

    def error(self, message: str, address: Address) -> InputError:
        line = self._line_of(address)
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {message}")

    def _parse(self) -> Profile:
        try:
            values = tomli.loads("\n".join(self._lines))
        except (ValueError, RecursionError) as error:
            found = _ERROR_PLACE.fullmatch(str(error))
            cause, place = (f" ({found[1][:80]})", f", {found[2]}") if found else ("", "")
            raise InputError(f"{self.name}{place}: this is not TOML{cause}. {_SYNTAX}") from error
        if not values:
            raise InputError(f"{self.name} is empty. Start from 'micromouse profile show gemini'.")
        return values

    def _check_heading(self) -> None:
        version = self.values.get("format")
        if type(version) is int and version > FORMAT:
            raise Mistake(
                f"the profile is in format {spelt(version)}, and this program reads {FORMAT}."
                " Upgrade micromouse.",
                ("format",),
            )
        if not isinstance(self.extends, str | None) or self.extends == "":
            raise Mistake('extends is the name of one profile, such as "gemini".', ("extends",))
        if not isinstance(self.without, list) or not all(isinstance(n, str) for n in self.without):
            raise Mistake('without is a list, such as ["leds", "sensors.left"].', ("without",))
        if self.without and self.extends is None:
            raise Mistake(
                "without removes parts of another profile, so it needs extends."
                ' Add a line such as extends = "gemini".',
                ("without",),
            )

    def _locate_files(self) -> None:
        """Make files' names absolute, while it is known which folder they are relative to."""
        for address, key, value in entries(self.values):
            if key.kind.names_files:
                table = self.values[address[0]][address[1]]
                table[address[2]] = (
                    [self._file(name, address) for name in value]
                    if isinstance(value, list)
                    else self._file(value, address)
                )

    def _file(self, name: str, address: Address) -> str:
        path = _existing(self.path.parent, name)
        if not (path and path.is_file()):
            advice = "Give its path from the profile's folder."
            raise Mistake(f"{'.'.join(address)}: there is no file {name}. {advice}", address)
        return str(path.absolute())

    def _line_of(self, address: Address) -> int | None:
        """Where the key is written, or else the nearest table round it. tomli keeps no places."""
        lines: dict[Address, int] = {}
        table: Address = ()
        for number, line in enumerate(self._lines, 1):
            if header := _HEADER.match(line):
                written = table = _address(header[1])
            elif assignment := _ASSIGNMENT.match(line):
                written = table + _address(assignment[1])
            else:
                continue
            for depth in range(1, len(written) + 1):
                lines.setdefault(written[:depth], number)
        around = (address[:depth] for depth in range(len(address), 0, -1))
        return next((lines[outer] for outer in around if outer in lines), None)


def _address(dotted: str) -> Address:
    """Quoted names may hold any text, so TOML's own reader splits them."""
    address: list[str] = []
    with suppress(ValueError, RecursionError):  # a line within a list or a long text is no key
        table = tomli.loads(f"{dotted} = 0")
        while isinstance(table, dict) and table:
            [(name, table)] = table.items()
            address.append(name)
    return tuple(address)
