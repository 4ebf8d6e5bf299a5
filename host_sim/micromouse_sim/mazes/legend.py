"""What the symbols of a block grid mean: the usual ones, or as `--legend` says."""

import re
from collections import Counter
from collections.abc import Sequence

from micromouse_sim.errors import InputError

WALL, FLOOR, UNSEEN = "1", "0", "?"
ROLES = {"wall": WALL, "floor": FLOOR, "start": "S", "goal": "G"}
OTHER_WALLS = "*X█"  # each is a wall in a file that has no other
_USUAL = {
    "1": WALL, "#": WALL, "0": FLOOR, ".": FLOOR, " ": FLOOR, "?": UNSEEN, "S": "S", "G": "G",
}  # fmt: skip
_WORDS = {"true": "1", "false": "0"}
_SPELT_OUT = re.compile(r"(?:0x0?)?(\d)(?:\.0*)?(?:e[+-]?0+)?")  # 0x01, 1.0 and NumPy's 1.0e+00
_ENTRY = re.compile(r"\s*(\w+)\s*=\s*([^\s,;\"']{1,20})\s*")
_SYMBOL = re.compile(r"-?\w+|[^\s|]")  # anything else is a piece of code or of a table
_MOST_STRANGE_SYMBOLS = 4


class Legend:
    """A role that is named loses its usual symbols. A space is always floor."""

    def __init__(self, text: str = "") -> None:
        given = _parse(text)
        self.is_given = bool(given)
        self.names_wall_or_floor = bool({WALL, FLOOR} & set(given.values()))
        usual = dict(_USUAL)
        if given.get("0") == WALL or given.get("1") == FLOOR:
            usual |= {"0": WALL, "1": FLOOR}
        kept = {
            symbol: square
            for symbol, square in usual.items()
            if square not in given.values() or symbol == " "
        }
        self._squares = kept | given
        single = [symbol for symbol in self._squares if len(symbol) == 1]
        letters = {case for one in single for case in (one, one.lower(), one.upper())}
        # Rows of digits are packed together, and rows of other signs are drawn with spaces.
        self.drawn_walls = {x for x in letters if self.square_of(x) == WALL and not x.isdigit()}
        self.drawn = {x for x in letters if self.is_given or not x.isdigit()}
        self.packed = letters - ({" "} if self.is_given else set("#. "))

    def square_of(self, text: str) -> str | None:
        """WALL, FLOOR, UNSEEN, S or G; None for anything else."""
        for symbol in (text, text.upper(), text.lower(), _WORDS.get(text.lower())):
            if symbol in self._squares:
                return self._squares[symbol]
        number = _SPELT_OUT.fullmatch(text.lower())
        return self._squares.get(number[1]) if number else None


def likely_legend(rows: Sequence[Sequence[str]]) -> str:
    """For a grid with strange symbols. It is only ever offered, and never applied."""
    counts = Counter(symbol for row in rows for symbol in row)
    usual = Legend()
    strange = sorted(symbol for symbol in counts if usual.square_of(symbol) is None)
    strange.sort(key=lambda symbol: not symbol.lower().startswith("s"))  # Start comes before End
    if not 0 < len(strange) <= _MOST_STRANGE_SYMBOLS or not all(map(_SYMBOL.fullmatch, strange)):
        return ""
    border = Counter([*rows[0], *rows[-1], *(row[end] for row in rows for end in (0, -1))])
    found = {usual.square_of(symbol): symbol for symbol in counts}
    missing = [role for role, square in ROLES.items() if square not in found]
    entries = []
    for symbol in sorted(strange, key=lambda one: -border[one] if counts[one] > 1 else 1):
        is_outer = symbol == border.most_common(1)[0][0]
        roles = ("start", "goal") if counts[symbol] == 1 else ("wall", "floor")
        role = next((role for role in roles if role in missing), "wall" if is_outer else "floor")
        if role in missing:
            missing.remove(role)
        elif (also := found.pop(ROLES[role], " ")) != " ":
            entries.append(f"{role}={also}")
        entries.append(f"{role}={symbol}")
    return ",".join(entries)


def _parse(text: str) -> dict[str, str]:
    given: dict[str, str] = {}
    for part in text.split(",") if text.strip() else ():
        entry = _ENTRY.fullmatch(part)
        if not entry or entry[1].lower() not in ROLES:
            raise InputError(
                f"'{part[:40]}' does not belong in a legend. Write wall=0,floor=1,start=2,goal=3"
                " with your own symbols, or only some of those."
            )
        symbol, square = entry[2], ROLES[entry[1].lower()]
        if given.setdefault(symbol, square) != square:
            raise InputError(f"the legend gives '{symbol}' two meanings. Keep one of them.")
    return given
