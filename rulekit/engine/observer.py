"""Watches the primitives, and keeps what playouts do without: events, memory and positions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from rulekit.engine.events import Event, Log
from rulekit.engine.memory import Filter, Memory
from rulekit.engine.sight import EVERYONE, Glimpse, freeze, glimpse, viewers
from rulekit.engine.table import Table
from rulekit.model.layout import Variable
from rulekit.model.program import Answer, Ask
from rulekit.model.types import Type, Value

# How pieces were picked out of their place: by position (True), by a filter, or in any other way.
Picking = bool | Filter


class Observer:
    """`slots` are the positions in spreads. `changed` says at which move each last changed."""

    __slots__ = ("changed", "log", "memories", "sealed_texts", "slots")

    def __init__(self, table: Table) -> None:
        layout = table.layout
        self.log = Log()
        self.sealed_texts: dict[int | None, str] = {}
        self.changed: dict[tuple[int, int | None], int] = {}
        self.slots = {
            piece: slot
            for place, pieces in zip(layout.places, table.at, strict=True)
            if place.spread
            for slot, piece in enumerate(pieces, 1)
        }
        known = [frozenset((piece,)) for piece in range(len(layout.pieces))]
        self.memories = [Memory(known[:]) for _ in range(layout.players * layout.has_secrets)]

    def copy(self) -> "Observer":
        twin = Observer.__new__(Observer)
        twin.log = self.log
        twin.sealed_texts = self.sealed_texts
        twin.changed = self.changed.copy()
        twin.slots = self.slots.copy()
        twin.memories = [memory.copy() for memory in self.memories]
        return twin

    def note(self, kind: str, *details: Value, audience: int = EVERYONE) -> None:
        self.log = self.log.then(Event(kind, audience, details))

    def played(self, table: Table, ask: Ask, seat: int, answer: Answer) -> None:
        offer = ask.offers[answer[0]]
        arguments = [
            [freeze(table, item, choice.type) for item in (value if choice.sizes else (value,))]
            for choice, value in zip(offer.choices, answer[1:], strict=True)
        ]
        self.note("play", seat, offer, arguments)

    def lapsed(self, seat: int) -> None:
        self.note("lapsed", seat)

    def said(self, table: Table, audience: int, values: Value, kinds: Sequence[Type]) -> None:
        parts = [(freeze(table, v, kind), kind) for v, kind in zip(values, kinds, strict=True)]
        self.note("say" if audience == EVERYONE else "tell", parts, audience=audience)

    def set(self, table: Table, variable: Variable, holder: int) -> None:
        value = freeze(table, table.variables[variable.offset + holder], variable.type)
        subject = glimpse(table, holder) if variable.holder == "piece" else holder
        self.note("set", variable, subject, value)

    def before_moving(self, table: Table, pieces: Iterable[int]) -> list[Glimpse]:
        return [glimpse(table, piece) for piece in pieces]

    def moved(
        self, table: Table, before: list[Glimpse], picking: Picking, kind: str = "move"
    ) -> None:
        self._reposition(table, before)
        after = [viewers(table, old.piece) for old in before]
        by_source = defaultdict(list)
        for old, seen_now in zip(before, after, strict=True):
            by_source[old.place].append((old, seen_now))
        for seat, memory in enumerate(self.memories):
            for source, leaving in by_source.items():
                _follow(table, memory, 1 << seat, source, leaving, picking)
            memory.see(g.piece for g, now in zip(before, after, strict=True) if now >> seat & 1)
        journeys = [
            (old._replace(viewers=old.viewers | seen_now), table.where[old.piece])
            for old, seen_now in zip(before, after, strict=True)
        ]
        self.note(kind, journeys)

    def _reposition(self, table: Table, before: list[Glimpse]) -> None:
        for old in before:
            self.slots.pop(old.piece, None)
            self.changed[old.place, old.slot] = table.move_count
        for place in {table.where[old.piece] for old in before}:
            self.changed[place, None] = table.move_count
            if table.layout.places[place].spread:
                taken = {self.slots.get(piece) for piece in table.at[place]}
                free = (slot for slot in count(1) if slot not in taken)
                for piece in table.at[place]:
                    if piece not in self.slots:
                        self.slots[piece] = next(free)

    def shuffled(self, table: Table, places: Sequence[int]) -> None:
        for place in places:
            pieces = table.at[place]
            self.changed[place, None] = table.move_count
            if table.layout.places[place].spread:
                slots = sorted(self.slots[piece] for piece in pieces)
                self.slots.update(zip(pieces, slots, strict=True))
                self.changed.update({(place, slot): table.move_count for slot in slots})
            for seat, memory in enumerate(self.memories):
                memory.confuse(table, _unseen(table, 1 << seat, pieces))
                memory.jumbled -= {place}
        self.note("shuffle", places)

    def rolled(self, table: Table, dice: Sequence[int], kind: str = "roll") -> None:
        for seat, memory in enumerate(self.memories):
            unseen = _unseen(table, 1 << seat, dice)
            for place in {table.where[die] for die in unseen}:
                if memory.is_jumbled(table, place):
                    here = [piece for piece in table.at[place] if piece in table.layout.dice]
                    memory.confuse(table, _unseen(table, 1 << seat, here))
            memory.unknown_dice |= frozenset().union(*(memory.groups[die] for die in unseen))
        self.note(kind, [glimpse(table, die) for die in dice])

    def showing(self, table: Table, pieces: Sequence[int], audience: int, kind: str) -> None:
        """Called while the pieces still lie as they did."""
        for seat, memory in enumerate(self.memories):
            if not audience >> seat & 1:
                continue
            turned = _unseen(table, 1 << seat, pieces)
            for place in {table.where[piece] for piece in turned}:
                if not table.layout.places[place].spread:
                    among = _unseen(table, 1 << seat, table.at[place])
                    memory.confuse_look_alikes(table, [p for p in turned if p in among], among)
                    if kind == "show":
                        # The event does not say where in the pile the piece lies.
                        memory.jumble(table, place)
            memory.see(turned)
        self.note(kind, [glimpse(table, piece, audience) for piece in pieces], audience)


def _unseen(table: Table, bit: int, pieces: Iterable[int]) -> list[int]:
    return [piece for piece in pieces if not viewers(table, piece) & bit]


def _follow(
    table: Table,
    memory: Memory,
    bit: int,
    source: int,
    leaving: list[tuple[Glimpse, int]],
    picking: Picking,
) -> None:
    """Forgets what one seat could not follow when pieces left a place."""
    places = table.layout.places
    hidden = [old.piece for old, now in leaving if not (old.viewers | now) & bit]
    turned = [old.piece for old, now in leaving if now & bit and not old.viewers & bit]
    gone = [old.piece for old, now in leaving if not now & bit]
    if places[source].spread or (picking is True and not memory.is_jumbled(table, source)):
        followed = True
    else:
        followed = False
        moved = {old.piece for old, _ in leaving}
        pool = hidden + turned + _unseen(table, bit, set(table.at[source]) - moved)
        if hidden or turned:
            memory.jumble(table, source)
            if isinstance(picking, Filter) and memory.apply_filter(table, picking, pool):
                pool = [piece for piece in pool if piece in picking.passed]
            all_together = len(hidden) == len(pool) and len({table.where[p] for p in hidden}) == 1
            if hidden and not all_together:
                memory.confuse(table, pool)
            else:
                memory.confuse_look_alikes(table, turned, pool)
    if len(gone) > 1 and not (followed and picking is True):
        # The order in which they arrived may depend on their fronts.
        for place in {table.where[piece] for piece in gone}:
            memory.jumble(table, place)
            if places[place].spread:
                memory.confuse(table, [piece for piece in gone if table.where[piece] == place])
    if not table.at[source]:
        memory.jumbled -= {source}
