"""Chance that is told each outcome, and stops the rules when it needs one that it was not told."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulekit.engine.chance import ChanceMismatch, Item, RecordedChance


class Draw(NamedTuple):
    """Equally likely `outcomes`. A shuffle draws its pieces one by one, from the top down."""

    kind: str
    outcomes: Sequence[int]


class Undrawn(ChanceMismatch):
    """As a mismatch, it passes through a plugin's code."""

    def __init__(self, draw: Draw) -> None:
        self.draw = draw


class ToldChance(RecordedChance):
    """A draw with a single outcome is not told, and nor is the last piece of a shuffle."""

    def __init__(self, told: Sequence[int]) -> None:
        self._told, self._used = told, 0
        self.outcomes = []

    def _take(self, count: int, draw: Draw) -> Sequence[int]:
        if self._used + count > len(self._told):
            raise Undrawn(draw)
        self._used += count
        return self._told[self._used - count : self._used]

    def _number(self, count: int) -> int:
        return self._take(1, Draw("number", range(count)))[0] if count > 1 else 0

    def shuffled(self, items: Sequence[Item]) -> tuple[Item, ...]:
        positions: dict[Any, int] = {piece: at for at, piece in enumerate(items)}
        drawn = self._take(max(len(items) - 1, 0), Draw("shuffle", sorted(positions)))
        order = [positions.pop(piece) for piece in drawn]
        order = [*positions.values(), *reversed(order)]
        self.outcomes.append(order)
        return tuple(items[at] for at in order)
