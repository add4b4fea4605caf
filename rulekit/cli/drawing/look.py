"""Gives seats, pieces and cells their colours and symbols, from a game's `look` or by default."""

import re
import sys
from collections.abc import Iterable

from rich.color import ANSI_COLOR_NAMES
from rich.text import Text

from rulekit.api import Game, describe
from rulekit.cli.drawing.lines import Json, plain, spoken
from rulekit.model.layout import seat_name
from rulekit.presentation.bookkeeping import Bookkeeping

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
    "crimson": "red3",
    "sienna": "orange4",
    "peru": "tan",
}
# A browser's `skyblue` is a terminal's `sky_blue1`.
_RUN_TOGETHER = {re.sub(r"[_\d]", "", name): name for name in ANSI_COLOR_NAMES}
_SEAT_COLOURS = ("red", "dodger_blue1", "green", "yellow", "magenta", "cyan")
_SEAT_MARKS = "●○▲□◆▽★◇abcdefghijkl"
_SEAT = re.compile(r"P([1-9]\d?)")
_DIE_FACES = dict(zip("123456", "⚀⚁⚂⚃⚄⚅", strict=True))
_LONGEST_SYMBOL = 4
# A word such as `castle` names one of the browser's pictures.
_PICTURE = re.compile("[a-z]{3,}")
_ARROWS = list(zip("↑→↓←", "^>v<", strict=True))


def _colour(name: object) -> str:
    name = str(name).strip().lower().replace(" ", "_")
    known = name in ANSI_COLOR_NAMES or re.fullmatch("#[0-9a-f]{6}", name)
    return _COLOURS.get(name, name if known else _RUN_TOGETHER.get(name, ""))


def words_of(thing: Json) -> list[str]:
    """What a `look` may call a piece or a cell, the most telling word first."""
    facts = {**thing["variables"], **thing["attributes"]}
    flags = [name for name, value in facts.items() if value is True]
    return flags + [value for value in facts.values() if isinstance(value, str)]


def _names(piece: Json) -> list[str]:
    return [word for word in words_of(piece) if not _SEAT.fullmatch(word)]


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


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


class Look:
    """`values` has, for each type of piece, all the values of each attribute."""

    def __init__(self, game: Game, players: int) -> None:
        look, described = game.look, describe(game, players)
        self.values = {kind["name"]: kind["attributes"] for kind in described["pieces"]}
        self.bookkeeping = Bookkeeping(game)
        self.laying_actions = described["laying_actions"]
        self.hidden_zones = {z["name"] for z in described["zones"] if z["seen_by"] != "everyone"}
        self._colours = {word: _colour(name) for word, name in look.get("colours", {}).items()}
        self._symbols = {
            word: symbol[:_LONGEST_SYMBOL]
            for word, symbol in look.get("symbols", {}).items()
            if _can_print(symbol) and not _PICTURE.fullmatch(symbol)
        }
        self._pips, self._turns = look.get("pips", {}), look.get("turn", {})

    def glyph(self, wanted: str, otherwise: str) -> str:
        return wanted if _can_print(wanted) else otherwise

    def arrow(self, piece: Json, turns: int) -> Text:
        """How far a piece is turned, where `turns` steps make a circle."""
        steps = piece["variables"].get(self._turns.get(piece["type"]))
        if type(steps) is not int or not turns:
            return Text()
        if turns == len(_ARROWS):
            return plain(self.glyph(*_ARROWS[steps % turns]))
        return plain(f"{self.glyph('↻', '@')}{steps % turns}")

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
        return self.colour([*words_of(piece), piece["type"]])

    def face(self, piece: Json, after: str = "") -> Text:
        """A piece in full: the label that one types or what its back shows, and its variables."""
        name = piece["label"] if piece["seen"] else " ".join([*_facts(piece["attributes"]), "?"])
        # A symbol that is part of the label adds nothing to it.
        telling = (
            w for w in [*words_of(piece), piece["type"]] if self._symbols.get(w, "") not in name
        )
        word = next(telling, "")
        symbol = self._symbols.get(word, "")
        if symbol and 1 < len(name) <= 3 and name[-1] == word[:1].upper():
            name = name[:-1] + symbol  # QS is Q♠.
        elif not symbol and name in _DIE_FACES and self.pips(piece):
            symbol = self.glyph(_DIE_FACES[name], "")
        # Every piece has every variable, so one that is still 0 says nothing.
        marks = {key: value for key, value in piece["variables"].items() if value}
        words = [name, *[after] * bool(after), *_facts(marks, named=True)]
        if symbol and symbol not in name:
            words.insert(0, symbol)
        return plain(" ".join(words), self.piece_colour(piece))

    def brief(self, piece: Json, room: int = 3) -> Text:
        """A piece in a few columns: its face if that fits, or else a symbol and its numbers."""
        face, numbers = self.face(piece), _numbers(piece)
        symbol = self.symbol([*words_of(piece), piece["type"]])
        if piece["seen"] and face.cell_len <= room and not (symbol and numbers and " " in face):
            return face
        names = _names(piece) or ["" if numbers else piece["label"] or "?"]
        if piece["seen"] and not numbers and room > 3:
            name = piece["label"][:room]
        else:
            name = (symbol or names[0][: max(room - len(numbers), 1)]) + numbers
        return plain(name, self.piece_colour(piece))

    def token(self, piece: Json, room: int = 3, name: str = "") -> Text:
        """A piece on a board, where whose it is matters most. `name` tells it from a look-alike."""
        turn, side = self._turns.get(piece["type"]), side_of(piece)
        piece = piece | {"variables": {k: v for k, v in piece["variables"].items() if k != turn}}
        changing = _numbers(piece | {"attributes": {}})
        if side is None:
            return (
                plain(name + changing, self.piece_colour(piece))
                if name
                else self.brief(piece, room)
            )
        names, fixed = _names(piece), _names(piece | {"variables": {}})
        detail = name or self.symbol([*names, piece["type"]]) or "".join(fixed or names)[:1].upper()
        numbers = changing if name or fixed else _numbers(piece)
        return self.seat_mark(side) + plain(detail + numbers, f"bold {self.seat_colour(side)}")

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
