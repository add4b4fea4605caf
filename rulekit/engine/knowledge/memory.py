"""What an attentive seat still knows about unseen pieces.

The pieces are partitioned into groups. The seat knows which fronts a group has and where its
tokens lie, but not which token has which front. In a jumbled place it does not know the order of
the tokens either. A hint narrows a token to a set of fronts, which is a bit mask over the pieces.
Merging groups or sets only forgets, so it is always safe.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulekit.engine.knowledge.sight import look, viewers
from rulekit.model.types import Value
from rulekit.runtime.table import Table

ANY_FRONT = -1


class Filter(NamedTuple):
    """A public test on fixed attributes, and the pieces that passed it."""

    passed: tuple[int, ...]
    attributes: tuple[str, ...]


class Memory:
    __slots__ = ("groups", "jumbled", "sets", "unknown_dice")

    def __init__(
        self,
        groups: list[frozenset[int]],
        jumbled: frozenset[int] = frozenset(),
        unknown_dice: frozenset[int] = frozenset(),
    ) -> None:
        self.groups = groups
        self.jumbled = jumbled
        self.unknown_dice = unknown_dice
        self.sets: dict[int, int] = {}

    def copy(self) -> "Memory":
        twin = Memory(self.groups[:], self.jumbled, self.unknown_dice)
        twin.sets = self.sets.copy()
        return twin

    def set_of(self, piece: int) -> int:
        return self.sets.get(piece, ANY_FRONT)

    def blur(self, pieces: Collection[int]) -> None:
        """Gives each of these pieces the union of their sets."""
        if self.sets and len(pieces) > 1:
            union = reduce(or_, map(self.set_of, pieces))
            for piece in pieces:
                if union == ANY_FRONT:
                    self.sets.pop(piece, None)
                else:
                    self.sets[piece] = union

    def is_jumbled(self, table: Table, place: int) -> bool:
        return place in self.jumbled or table.layout.places[place].is_hand

    def jumble(self, table: Table, place: int) -> None:
        if not table.layout.places[place].spread:
            self.jumbled |= {place}

    def _regroup(self, members: frozenset[int]) -> None:
        for piece in members:
            self.groups[piece] = members

    def see(self, pieces: Iterable[int]) -> None:
        seen = set(pieces)
        for group in {self.groups[piece] for piece in seen}:
            if len(group) > 1:
                self._regroup(group - seen)
                for piece in group & seen:
                    self.groups[piece] = frozenset((piece,))
        if self.unknown_dice:
            self.unknown_dice -= seen
        if self.sets:
            for piece in seen:
                self.sets.pop(piece, None)

    def tell_apart_if_alike(self, table: Table, pieces: Collection[int]) -> bool:
        """If the seat knows that these all have one front, it does not matter which is which."""
        members = frozenset[int]().union(*{self.groups[piece] for piece in pieces})
        layout = table.layout
        if len({layout.fronts[piece] for piece in members}) > 1 or members & layout.dice:
            return False
        self.see(members)
        return True

    def confuse(self, table: Table, pieces: Iterable[int]) -> None:
        """Loses track among those of these unseen pieces that look the same from behind."""
        for alike in by_look(table, pieces).values():
            self._merge(table, {self.groups[piece] for piece in alike})
            self.blur(alike)

    def _merge(self, table: Table, groups: Collection[frozenset[int]]) -> None:
        if len(groups) > 1:
            # An earlier merge in the same pass may have widened one of them.
            members = frozenset().union(*(self.groups[min(group)] for group in groups))
            self._regroup(members)
            self.unknown_dice |= members & table.layout.dice

    def confuse_look_alikes(self, table: Table, shown: Collection[int], among: list[int]) -> None:
        """A front turns up from a jumbled place: it may come from any group that has its like."""
        layout = table.layout
        for piece in shown:
            if piece in layout.twins:
                front = layout.fronts[piece]
                groups = {self.groups[other] for other in among}
                holders = [g for g in groups if any(layout.fronts[other] == front for other in g)]
                self._merge(table, holders)
        if self.sets:
            self._blur_origins(table, shown, among)

    def _blur_origins(self, table: Table, shown: Collection[int], among: list[int]) -> None:
        """All the tokens that could have been one of the shown pieces take the union."""
        fronts, alike = table.layout.fronts, by_look(table, among)
        for piece in sorted(shown, key=fronts.__getitem__):
            rest, group = alike[look(table, piece)], self.groups[piece]
            self.blur([p for p in rest if p in group and self.set_of(p) >> piece & 1])
            rest[:] = [other for other in rest if other != piece]

    def mark(self, table: Table, piece: int, unseen: list[int]) -> None:
        """A variable of a piece has changed, which tells it from those that it lay among."""
        if piece in unseen and self.is_jumbled(table, table.where[piece]):
            backs = table.layout.backs
            alike = [other for other in unseen if backs[other] == backs[piece]]
            self._merge(table, {self.groups[other] for other in alike})
            self.blur(alike)

    def apply_filter(self, table: Table, test: Filter, unseen: list[int]) -> bool:
        """Splits a place's groups by a public filter, unless that would tell of other tokens."""
        inside, passed = set(unseen), set(test.passed)
        pieces = table.layout.pieces
        groups = {self.groups[piece] for piece in unseen}
        for group in groups:
            if not group <= inside or len({look(table, piece) for piece in group}) > 1:
                tested = {tuple(map(pieces[p].attributes.get, test.attributes)) for p in group}
                if len(tested) > 1:
                    return False
        for group in groups:
            if group <= inside:
                if group & passed and group - passed:
                    self.blur(group)
                self._regroup(group & passed)
                self._regroup(group - passed)
        return True


def by_look(table: Table, pieces: Iterable[int]) -> dict[Value, list[int]]:
    alike = defaultdict(list)
    for piece in pieces:
        alike[look(table, piece)].append(piece)
    return alike


def present_sight(table: Table, viewer: int) -> Memory:
    """The memory of one who knows only what is to be seen now. Spectators come after the seats."""
    alike: dict[Value, list[int]] = defaultdict(list)
    for piece, back in enumerate(table.layout.backs):
        alike[piece if viewers(table, piece) >> viewer & 1 else (back,)].append(piece)
    groups: list[frozenset[int]] = [frozenset()] * len(table.where)
    hidden: set[int] = set()
    for key, pieces in alike.items():
        group = frozenset(pieces)
        for piece in pieces:
            groups[piece] = group
        if isinstance(key, tuple):
            hidden |= group
    return Memory(groups, unknown_dice=table.layout.dice & hidden)
