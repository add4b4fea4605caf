"""Puts the faces, colours and symbols of a game into a terminal's letters and styles."""

import sys
from collections.abc import Iterable

from rich.text import Text

from rulekit.api import Game
from rulekit.cli.drawing.lines import plain
from rulekit.model.layout import seat_name
from rulekit.presentation.colours import brightness
from rulekit.presentation.faces import Face
from rulekit.presentation.look import look_of
from rulekit.presentation.things import (
    Json,
    facts_in,
    numbers_in,
    side_of,
    spoken,
    telling,
    words_of,
)

_DARKEST, _LIGHTEST = 50, 235
_DIE_FACES = "⚀⚁⚂⚃⚄⚅"
_ARROWS = list(zip("↑→↓←", "^>v<", strict=True))
_LONGEST_CODE = 4
_SHORTEST_WORD = 3
_MOST_DOTS = 10


def style_of(colour: str) -> str:
    """Black and white would each vanish on one kind of background."""
    if not colour or _DARKEST <= (level := brightness(colour)) <= _LIGHTEST:
        return colour
    return "bright_black" if level < _DARKEST else "default"


def dots(number: int) -> str:
    """A small number to count, two to a column."""
    return ":" * (number // 2) + "." * (number % 2) if number <= _MOST_DOTS else ""


def _numbers(piece: Json) -> str:
    return "/".join(map(str, numbers_in(piece["attributes"] | piece["variables"]).values()))


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


class Look:
    def __init__(self, game: Game, players: int) -> None:
        self.shared = look_of(game, players)
        self.bookkeeping = self.shared.bookkeeping

    def face_of(self, piece: Json) -> Face:
        return self.shared.face(piece)

    def glyph(self, wanted: str, otherwise: str) -> str:
        return wanted if _can_print(wanted) else otherwise

    def arrow(self, piece: Json, turns: int) -> Text:
        """How far a piece is turned, where `turns` steps make a circle."""
        steps = self.face_of(piece).turn
        if steps is None or not turns:
            return Text()
        if turns == len(_ARROWS):
            return plain(self.glyph(*_ARROWS[steps % turns]))
        return plain(f"{self.glyph('↻', '@')}{steps % turns}")

    def colour(self, words: Iterable[str]) -> str:
        return style_of(self.shared.colour(words))

    def symbol(self, words: Iterable[str]) -> str:
        return self.glyph(self.shared.palette.symbol(words), "")

    def seat_colour(self, seat: int) -> str:
        return style_of(self.shared.seat_colour(seat))

    def seat(self, seat: int) -> Text:
        return plain(seat_name(seat), f"bold {self.seat_colour(seat)}")

    def seat_mark(self, seat: int) -> Text:
        return plain(self.shared.seat_mark(seat), f"bold {self.seat_colour(seat)}")

    def piece_colour(self, piece: Json) -> str:
        return style_of(self.face_of(piece).colour)

    def _name(self, piece: Json, face: Face) -> str:
        """People type a label, so it stays in sight beside a title that does not give it away."""
        if face.is_back:
            shown = (k if v is True else v for k, v in telling(piece["attributes"]).items())
            return " ".join([*map(spoken, shown), "?"])
        label: str = piece["label"]
        if not face.authored:
            return face.corner if self._is_suited(label, face) else label
        if not face.title or face.title.casefold() in spoken(label).casefold():
            return label
        if label == piece["type"] or label.casefold() in face.title.casefold():
            return face.title
        words = (word for word in face.title.casefold().split() if len(word) >= _SHORTEST_WORD)
        will_do = len(label) <= _LONGEST_CODE or any(word in label.casefold() for word in words)
        return label if will_do and not face.text else f"{face.title} ({label})"

    def _is_suited(self, label: str, face: Face) -> bool:
        """QS is Q♠."""
        return face.corner == label[:-1] + face.symbol and _can_print(face.symbol)

    def face(self, piece: Json, after: str = "") -> Text:
        """A piece in full: its name or what its back shows, and its variables."""
        face = self.face_of(piece)
        name = self._name(piece, face)
        # A symbol that is part of the name adds nothing to it.
        symbols = (self.symbol([word]) for word in [*words_of(piece), piece["type"]])
        symbol = next((symbol for symbol in symbols if symbol not in name), "")
        if face.form == "die" and face.pips and not symbol and piece["type"] in self.shared.counted:
            symbol = self.glyph(_DIE_FACES[face.pips - 1], "")
        # Every piece has every variable, so one that is still 0 says nothing.
        changed = {k: v for k, v in self.shared.shown(piece["variables"]).items() if v}
        marks = facts_in(changed, self.shared.called)
        words = [name, *[after] * bool(after), *marks]
        if symbol:
            words.insert(0, symbol)
        return plain(" ".join(words), style_of(face.colour))

    def reading(self, piece: Json) -> str:
        """What a card says besides its name: `cost 3. Draw a card.`"""
        face = self.face_of(piece)
        if face.form != "card" or (face.authored and not face.text and not face.figures):
            return ""
        corner = [f"{face.corner_of} {face.corner}".strip()]
        numbers = corner * bool(face.corner and (face.corner_of or face.authored))
        numbers += [f"{name} {number}" for name, number in face.figures]
        parts = (", ".join(numbers), " ".join(face.text.split()) or ", ".join(face.tags))
        return ". ".join(filter(None, parts))

    def hints(self, piece: Json, named: bool = True) -> list[str]:
        """`red`, `not 1/5`. `named` makes `H` into `suit H`."""
        phrases = []
        for name, values, denied in self.face_of(piece).hints:
            words = [spoken(value) for value in values]
            if len(values) == 1 and isinstance(values[0], bool):
                phrases.append("not " * (values[0] == denied) + spoken(name))
            else:
                noun = f"{spoken(name)} " * (named and len(words[0]) < _SHORTEST_WORD)
                phrases.append(noun + "not " * denied + "/".join(words))
        return phrases

    def brief(self, piece: Json, room: int = 3) -> Text:
        """A piece in a few columns: its face if that fits, or else a symbol and its numbers."""
        face, numbers = self.face(piece), _numbers(piece)
        symbol = self.symbol([*words_of(piece), piece["type"]])
        if piece["seen"] and face.cell_len <= room and not (symbol and numbers and " " in face):
            return face
        names = words_of(piece) or ["" if numbers else piece["label"] or "?"]
        if piece["seen"] and not numbers and room > 3:
            name = piece["label"][:room]
        else:
            name = (symbol or names[0][: max(room - len(numbers), 1)]) + numbers
        return plain(name, self.piece_colour(piece))

    def token(self, piece: Json, room: int = 3, name: str = "") -> Text:
        """A piece on a board, where whose it is matters most. `name` tells it from a look-alike."""
        side = side_of(piece)
        piece = piece | {"variables": self.shared.shown(piece["variables"])}
        changing = _numbers(piece | {"attributes": {}})
        if side is None:
            return (
                plain(name + changing, self.piece_colour(piece))
                if name
                else self.brief(piece, room)
            )
        names, fixed = words_of(piece), words_of(piece | {"variables": {}})
        detail = name or self.symbol([*names, piece["type"]]) or "".join(fixed or names)[:1].upper()
        numbers = changing if name or fixed else _numbers(piece)
        return self.seat_mark(side) + plain(detail + numbers, f"bold {self.seat_colour(side)}")

    def pips(self, piece: Json) -> str:
        face = self.face_of(piece)
        return dots(face.pips) if face.form == "card" else ""
