"""What an attentive seat still knows about unseen pieces.

The pieces are partitioned into groups. The seat knows which fronts a group has and where its
tokens lie, but not which token has which front. In a jumbled place it does not know the order of
the tokens either. Merging groups only forgets, so it is always safe.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from rulekit.engine.knowledge.sight import look
from rulekit.runtime.table import Table


class Filter(NamedTuple):
    """A public test on fixed attributes, and the pieces that passed it."""

    passed: tuple[int, ...]
    attributes: tuple[str, ...]


class Memory:
    __slots__ = ("groups", "jumbled", "unknown_dice")

    def __init__(
        self,
        groups: list[frozenset[int]],
        jumbled: frozenset[int] = frozenset(),
        unknown_dice: frozenset[int] = frozenset(),
    ) -> None:
        self.groups = groups
        self.jumbled = jumbled
        self.unknown_dice = unknown_dice

    def copy(self) -> "Memory":
        return Memory(self.groups[:], self.jumbled, self.unknown_dice)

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

    def confuse(self, table: Table, pieces: Iterable[int]) -> None:
        """Loses track among those of these unseen pieces that look the same from behind."""
        alike = defaultdict(set)
        for piece in pieces:
            alike[look(table, piece)].add(self.groups[piece])
        for groups in alike.values():
            self._merge(table, groups)

    def _merge(self, table: Table, groups: Collection[frozenset[int]]) -> None:
        if len(groups) > 1:
            # An earlier merge in the same pass may have widened one of them.
            members = frozenset().union(*(self.groups[min(group)] for group in groups))
            self._regroup(members)
            self.unknown_dice |= members & table.layout.dice

    def confuse_look_alikes(self, table: Table, shown: Iterable[int], among: list[int]) -> None:
        """A front turns up from a jumbled place: it may come from any group that has its like."""
        layout = table.layout
        for piece in shown:
            if piece in layout.twins:
                front = layout.fronts[piece]
                groups = {self.groups[other] for other in among}
                holders = [g for g in groups if any(layout.fronts[other] == front for other in g)]
                self._merge(table, holders)

    def mark(self, table: Table, piece: int, unseen: list[int]) -> None:
        """A variable of a piece has changed, which tells it from those that it lay among."""
        if piece in unseen and self.is_jumbled(table, table.where[piece]):
            backs = table.layout.backs
            alike = {self.groups[other] for other in unseen if backs[other] == backs[piece]}
            self._merge(table, alike)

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
                self._regroup(group & passed)
                self._regroup(group - passed)
        return True
