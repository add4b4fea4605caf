"""Keeps the table as it lay at moments of a move that would otherwise never be seen.

A still is taken at a `pause`, and just before something that has come into everyone's sight in this
move is cleared. Only what a spectator sees decides that, so the stills' number tells nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rulekit.engine.knowledge.sight import EVERYONE, viewers
from rulekit.engine.observer import Observer, observer_of
from rulekit.model import limits
from rulekit.model.types import Type, Value
from rulekit.runtime.table import Table


class Still(NamedTuple):
    """`groups` are the zones and boards that are about to be cleared. A pause has none."""

    table: Table
    groups: frozenset[str]


def _in_sight(table: Table, pieces: Iterable[int]) -> list[int]:
    return [piece for piece in pieces if viewers(table, piece) == EVERYONE]


def _group(table: Table, piece: int) -> str:
    return table.layout.places[table.where[piece]].group


class Camera(Observer):
    """Since the last still, pieces have come to light in some groups: `_laid`, or `_turned` up.

    Those that were in sight before have `_shifted`, and count by place and front. If they came from
    another group, so does the rest of the group that they `_joined`, as the other cards of a trick.
    Once something has been `_said`, it may be about any dice in sight, until a turn begins.
    """

    __slots__ = ("_joined", "_laid", "_rolled", "_said", "_shifted", "_turned", "stills")

    def __init__(self, observer: Observer) -> None:
        for name in Observer.__slots__:
            setattr(self, name, getattr(observer, name))
        self.stills: list[Still] = []
        self._forget()

    def _forget(self) -> None:
        self._said = False
        self._laid: set[str] = set()
        self._joined: dict[str, set[int]] = {}
        self._turned: set[str] = set()
        self._rolled: set[int] = set()
        self._shifted: set[tuple[int, int]] = set()

    def _take(self, table: Table, groups: Iterable[str]) -> None:
        still = frozenset(groups)
        most = limits.LOOKS_IN_A_MOVE if still else limits.PAUSES_IN_A_MOVE
        if sum(bool(other.groups) == bool(still) for other in self.stills) < most:
            self.stills.append(Still(table.copy(), still))
        self._forget()

    def _clearing(self, table: Table, pieces: Iterable[int]) -> None:
        fresh = self._laid | self._turned | {_group(table, die) for die in self._rolled}

        def is_news(piece: int) -> bool:
            place, group = table.where[piece], _group(table, piece)
            if self._said and piece in table.layout.dice:
                return True
            is_beside = place not in self._joined.get(group, (place,))
            return group in fresh or is_beside or (place, table.box.fronts[piece]) in self._shifted

        if groups := {_group(table, piece) for piece in filter(is_news, _in_sight(table, pieces))}:
            self._take(table, groups)

    def said(
        self, table: Table, parts: Sequence[tuple[Value, Type]], seats: Sequence[int] | None = None
    ) -> None:
        super().said(table, parts, seats)
        self._said = self._said or seats is None

    def turn_begun(self, seat: int) -> None:
        super().turn_begun(seat)
        self._said = False

    def paused(self, table: Table, parts: Sequence[tuple[Value, Type]]) -> None:
        super().paused(table, parts)
        self._take(table, ())

    def before_moving(self, table: Table, pieces: Sequence[int], most: int) -> None:
        super().before_moving(table, pieces, most)
        self._clearing(table, [old.piece for old in self.leaving])

    def moved(self, table: Table, kind: str) -> None:
        places = table.layout.places
        for old in self.leaving:
            if viewers(table, old.piece) != EVERYONE:
                continue
            place, group = table.where[old.piece], _group(table, old.piece)
            if old.viewers != EVERYONE:
                self._laid.add(group)
            elif old.piece not in table.layout.dice:
                self._shifted.add((place, table.box.fronts[old.piece]))
                if places[old.place].group != group:
                    self._joined.setdefault(group, set()).add(place)
        super().moved(table, kind)

    def shuffling(self, table: Table, places: Sequence[int]) -> None:
        self._clearing(table, [piece for place in places for piece in table.at[place]])

    def rolling(self, table: Table, dice: Sequence[int]) -> None:
        """Dice that were only gathered for this roll are nothing to look at."""
        again = [
            die
            for die in _in_sight(table, dice)
            if self._said or die in self._rolled or _group(table, die) in self._turned
        ]
        self._clearing(table, again)

    def rolled(self, table: Table, dice: Sequence[int], kind: str) -> None:
        super().rolled(table, dice, kind)
        if kind == "roll":
            self._rolled.update(_in_sight(table, dice))

    def hiding(self, table: Table, pieces: Sequence[int]) -> None:
        self._clearing(table, [piece for piece in pieces if table.face_up[piece]])
        super().hiding(table, pieces)

    def showing(
        self, table: Table, pieces: Sequence[int], seats: Sequence[int] | None, quiet: bool = False
    ) -> None:
        super().showing(table, pieces, seats, quiet)
        if seats is None:
            self._turned |= {_group(table, p) for p in pieces if viewers(table, p) != EVERYONE}


@contextmanager
def watching(table: Table) -> Iterator[list[Still]]:
    """Gives the stills of whatever is done on this table meanwhile."""
    table.observer = camera = Camera(observer_of(table))
    try:
        yield camera.stills
    finally:
        table.observer = camera.copy()
