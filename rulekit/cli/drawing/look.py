"""Gives seats, pieces and cells their colours and symbols, from a game's `look` or by default."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rich.color import ANSI_COLOR_NAMES
from rich.text import Text

from rulekit.cli.drawing.lines import Json, plain, spoken
from rulekit.model.layout import seat_name

# Black and white would each vanish on one kind of background.
_COLOURS = {
    "black": "bright_black",
    "white": "default",
    "grey": "grey58",
    "gray": "grey58",
    "silver": "grey70",
    "blue": "dodger_blue1",
    "orange": "dark_orange",
    "brown": "orange4",
    "gold": "gold3",
    "pink": "hot_pink",
    "purple": "medium_purple",
    "teal": "dark_cyan",
}
_SEAT_COLOURS = ("red", "dodger_blue1", "green", "yellow", "magenta", "cyan")
_SEAT_MARKS = "●○▲□◆▽★◇abcdefghijkl"
_SEAT = re.compile(r"P([1-9]\d?)")
_DIE_FACES = dict(zip("123456", "⚀⚁⚂⚃⚄⚅", strict=True))
_LONGEST_SYMBOL = 4


def _colour(name: object) -> str:
    name = str(name).strip().lower().replace(" ", "_")
    known = name in ANSI_COLOR_NAMES or re.fullmatch("#[0-9a-f]{6}", name)
    return _COLOURS.get(name, name if known else "")


def _words(thing: Json) -> list[str]:
    """What a `look` may call a piece or a cell, the most telling word first."""
    facts = {**thing["variables"], **thing["attributes"]}
    flags = [name for name, value in facts.items() if value is True]
    return flags + [value for value in facts.values() if isinstance(value, str)]


def _names(piece: Json) -> list[str]:
    return [word for word in _words(piece) if not _SEAT.fullmatch(word)]


def _numbers(piece: Json) -> str:
    facts = {**piece["attributes"], **piece["variables"]}
    return "/".join(str(value) for value in facts.values() if type(value) is int)


def side_of(piece: Json) -> int | None:
    """The seat that a piece plays for. A piece that changes sides keeps it in a variable."""
    for value in piece["variables"].values():
        if isinstance(value, str) and (found := _SEAT.fullmatch(value)):
            return int(found[1]) - 1
    owner: int | None = piece["owner"]
    return owner


class Look:
    def __init__(self, look: Mapping[str, Mapping[str, Any]]) -> None:
        self._colours = {word: _colour(name) for word, name in look.get("colours", {}).items()}
        self._symbols = {
            word: str(symbol)[:_LONGEST_SYMBOL] for word, symbol in look.get("symbols", {}).items()
        }
        self._pips = look.get("pips", {})

    def colour(self, words: Iterable[str]) -> str:
        return next((self._colours[word] for word in words if self._colours.get(word)), "")

    def symbol(self, words: Iterable[str]) -> str:
        return next((self._symbols[word] for word in words if word in self._symbols), "")

    def seat_colour(self, seat: int) -> str:
        return self.colour([seat_name(seat)]) or _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]

    def seat(self, seat: int) -> Text:
        return plain(seat_name(seat), f"bold {self.seat_colour(seat)}")

    def seat_mark(self, seat: int) -> Text:
        """Marks differ in shape as well as colour, so that a board reads without colour."""
        mark = self.symbol([seat_name(seat)]) or _SEAT_MARKS[seat % len(_SEAT_MARKS)]
        return plain(mark, f"bold {self.seat_colour(seat)}")

    def piece_colour(self, piece: Json) -> str:
        return self.colour([*_words(piece), piece["type"]])

    def face(self, piece: Json) -> Text:
        """A piece in full: the label that one types, or what its back shows."""
        name = piece["label"] if piece["seen"] else " ".join([*_facts(piece["attributes"]), "?"])
        # A symbol that is part of the label adds nothing to it.
        telling = (
            w for w in [*_words(piece), piece["type"]] if self._symbols.get(w, "") not in name
        )
        word = next(telling, "")
        symbol = self._symbols.get(word, "")
        if symbol and 1 < len(name) <= 3 and name[-1] == word[:1].upper():
            name = name[:-1] + symbol  # QS is Q♠.
        elif not symbol and name in _DIE_FACES and self.pips(piece):
            symbol = _DIE_FACES[name]
        # Every piece has every variable, so one that is still 0 says nothing.
        marks = {key: value for key, value in piece["variables"].items() if value}
        words = [name, *_facts(marks, named=True)]
        if symbol and symbol not in name:
            words.insert(0, symbol)
        return plain(" ".join(words), self.piece_colour(piece))

    def brief(self, piece: Json, room: int = 3) -> Text:
        """A piece in a few columns: its face if that fits, or else a symbol and its numbers."""
        face, numbers = self.face(piece), _numbers(piece)
        symbol = self.symbol([*_words(piece), piece["type"]])
        if piece["seen"] and face.cell_len <= room and not (symbol and numbers and " " in face):
            return face
        names = _names(piece) or ["" if numbers else piece["label"] or "?"]
        if piece["seen"] and not numbers and room > 3:
            name = piece["label"][:room]
        else:
            name = (symbol or names[0][: max(room - len(numbers), 1)]) + numbers
        return plain(name, self.piece_colour(piece))

    def token(self, piece: Json, room: int = 3) -> Text:
        """A piece on a board, where whose it is matters most."""
        side = side_of(piece)
        if side is None:
            return self.brief(piece, room)
        names = _names(piece)
        detail = self.symbol(names) or (names[0][:1].upper() if names else "")
        return self.seat_mark(side) + plain(
            detail + _numbers(piece), f"bold {self.seat_colour(side)}"
        )

    def ground(self, cell: Json) -> Text:
        """An empty cell: its symbol, a number from the map's legend, or a dot."""
        words = _words(cell) + [name for name, value in cell["attributes"].items() if value]
        marks = [
            "#" if value is True else spoken(value)[:2]
            for name, value in cell["attributes"].items()
            if value not in (None, False) and name not in ("column", "row", "number")
        ]
        return plain(
            self.symbol(words) or (marks[0] if marks else "·"), self.colour(words) or "dim"
        )

    def pips(self, piece: Json) -> str:
        """A small number as dots to count, two to a column."""
        number = piece["attributes"].get(self._pips.get(piece["type"]))
        if type(number) is not int or not 0 < number <= 10:
            return ""
        return ":" * (number // 2) + "." * (number % 2)


def _facts(values: Json, named: bool = False) -> list[str]:
    return [
        spoken(name) if value is True else f"{spoken(name)} " * named + spoken(value)
        for name, value in values.items()
        if value is not None and value is not False
    ]
