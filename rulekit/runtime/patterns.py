"""Shapes such as "XX/X.", in each way that they can be turned and flipped."""

import re
from functools import lru_cache
from typing import NoReturn

from rulekit.model.boards import MOST_SQUARES_IN_A_SHAPE, Pair
from rulekit.model.functions import Fault
from rulekit.native.dialect import Fixed
from rulekit.runtime.box import Box
from rulekit.runtime.derived import Derived
from rulekit.runtime.words import Texts

_SHAPE = re.compile(r"[Xx#./\n]{1,1000}")
Turn = tuple[Pair, Pair]


def _squares(text: str) -> list[Pair]:
    """There are none if the text is no shape. Its first row is the top one."""
    rows = re.split("[/\n]", text) if _SHAPE.fullmatch(text) else []
    found = [
        (right, -down)
        for down, row in enumerate(rows)
        for right, letter in enumerate(row)
        if letter != "."
    ]
    return found if len(found) <= MOST_SQUARES_IN_A_SHAPE else []


@lru_cache(maxsize=4096)
def _ways(text: str, turn: Turn, flips: bool) -> list[list[int]]:
    """Each different way as steps right and up from its first square, in the board's order."""
    squares, ways = _squares(text), dict[tuple[int, ...], None]()
    (a, b), (c, d) = turn
    sides = [squares, [(y, x) for x, y in squares]][: 1 + flips]
    for side in filter(None, sides):
        turned = side
        for _ in range(6):
            (left, low), *rest = sorted(turned, key=lambda square: square[::-1])
            ways[tuple(step for x, y in rest for step in (x - left, y - low))] = None
            turned = [(x * a + y * c, x * b + y * d) for x, y in turned]
    return [list(way) for way in ways]


class Patterns(Fixed):
    """Native code knows the texts that there were at translation, and leaves others to CPython."""

    def __init__(self, box: Box) -> None:
        self._texts = box.texts
        turns = [lattice.turn for lattice in box.geometry.lattices]
        self._turns = list(dict.fromkeys(turns)) or [((0, -1), (1, 0))]
        # For each board, which of the turns is its own.
        self.turn_of = [self._turns.index(turn) for turn in turns]
        self._known: list[list[list[list[int]]]] = []

    @property
    def ways(self) -> list[list[list[list[int]]]]:
        """By text, and then by twice the turn, plus one with flips. No shape has no ways."""
        known = self._known
        if len(known) < len(self._texts.all):
            self._known = known = known + [
                [_ways(text, turn, flips) for turn in self._turns for flips in (False, True)]
                for text in self._texts.all[len(known) :]
            ]
        return known


PATTERNS = Derived("patterns", Patterns)


def no_shape(texts: Texts, text: int) -> NoReturn:
    message = f'"{texts.all[text][:40]}" is not a shape'
    advice = (
        'Write X for a square, a dot for a gap and / between rows, as in "XX/X.". '
        f"A shape has 1 to {MOST_SQUARES_IN_A_SHAPE} squares."
    )
    raise Fault("bad-value", message, advice)
