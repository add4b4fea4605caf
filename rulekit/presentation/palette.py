"""The colour, the symbol and the picture of each word and each seat."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulekit.model.layout import seat_name
from rulekit.presentation import colours
from rulekit.presentation.pictures import built_in, is_file

# Seats differ in shape as well as colour.
_SEAT_MARKS = "●○▲□◆▽★◇abcdefghijkl"
_LONGEST_SYMBOL = 4
_EMOJI = re.compile("[\U0001f300-\U0001faff\ufe0f⭐⭕⚡⚓⚽⚾⛄⛵⛺✨❌❓❗⌛⏳☔☕⚪⚫⬛⬜]")
_CHESS_SIGN = re.compile("[♔-♟]")


class Art(NamedTuple):
    """What stands for a word. A screen that can draws the picture, and any other the symbol."""

    word: str = ""
    symbol: str = ""
    picture: str = ""

    @property
    def is_chessman(self) -> bool:
        return bool(_CHESS_SIGN.match(self.symbol))


class Palette:
    def __init__(self, look: Mapping[str, Mapping[str, str]]) -> None:
        named = {word: colours.colour_named(name) for word, name in look["colours"].items()}
        self._colours = {word: colour for word, colour in named.items() if colour}
        self.chosen = {
            word: name
            for word, name in look["symbols"].items()
            if name in built_in() or is_file(name)
        }
        self._symbols = {
            word: symbol[:_LONGEST_SYMBOL]
            for word, symbol in look["symbols"].items()
            if word not in self.chosen
        }

    @property
    def words(self) -> list[str]:
        """Those that have a colour or a picture in any game, or in this one's `look`."""
        return [*colours.COMMON, *built_in(), *self._colours, *self._symbols, *self.chosen]

    @property
    def every_colour(self) -> list[str]:
        return [*colours.COMMON.values(), *self._colours.values()]

    def colour(self, words: Iterable[str]) -> str:
        """That of the first word that is listed, or else of the first that is itself a colour."""
        every = list(words)
        found = (table[w] for table in (self._colours, colours.COMMON) for w in every if w in table)
        return next(found, "")

    def symbol(self, words: Iterable[str]) -> str:
        return next((self._symbols[word] for word in words if word in self._symbols), "")

    def is_listed(self, word: str) -> bool:
        return word in self._symbols or word in self.chosen

    def art(self, words: Iterable[str]) -> Art:
        """That of the first word that has any."""
        for word in words:
            art = Art(word, self._symbols.get(word, ""), self.chosen.get(word, ""))
            if not (art.picture or art.is_chessman or _EMOJI.search(art.symbol)):
                parts = re.split(r"[\s_-]", word.lower())
                known = (name for name in (word, *parts) if name in built_in())
                art = art._replace(picture=next(known, ""))
            if art.symbol or art.picture:
                return art
        return Art()

    def seat_colour(self, seat: int) -> str:
        usual = colours.OF_SEATS[seat % len(colours.OF_SEATS)]
        return self._colours.get(seat_name(seat), colours.COMMON[usual])

    def seat_mark(self, seat: int) -> str:
        return self._symbols.get(seat_name(seat)) or _SEAT_MARKS[seat % len(_SEAT_MARKS)]
