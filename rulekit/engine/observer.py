"""Watches the primitives, and keeps what playouts do without: events, memory and positions."""

from collections.abc import Sequence
from itertools import count

from rulekit.engine.answers import decode_answer
from rulekit.engine.events import Log
from rulekit.engine.knowledge.journeys import Journey, Picking, follow, unseen
from rulekit.engine.knowledge.memory import Filter, Memory
from rulekit.engine.knowledge.sight import EVERYONE, Glimpse, freeze, front_order, glimpse, viewers
from rulekit.model.layout import Variable
from rulekit.model.types import Type, Value
from rulekit.runtime.program import Ask, Offer
from rulekit.runtime.table import Table, exhausted
from rulekit.runtime.words import Word

# An observed change takes far longer than a plain step, and an endless loop must stop soon.
_COST = 100


class Observer:
    """`slots` are the positions in spreads. `changed` says at which move each last changed.

    Of the `told` events in the log, `unheard` counts those kept from each seat and the spectators.
    Only a sample of a finished game has a `sheet`: the true one, which its own deal may not give.

    The rules set `picking` before each move of pieces, with a filter as a plain pair. Observing is
    paid for from its own `fuel`.
    """

    __slots__ = (
        "_differs",
        "_leaving",
        "changed",
        "fuel",
        "log",
        "memories",
        "picking",
        "sealed_texts",
        "sheet",
        "slots",
        "told",
        "unheard",
    )

    def __init__(self, table: Table, remembers: bool = True) -> None:
        layout = table.layout
        self.log = Log()
        self.told, self.fuel = 0, table.budget
        self.picking: bool | tuple[Sequence[int], tuple[str, ...]] = False
        self._leaving: list[Glimpse] = []
        self._differs = False
        self.unheard = (0,) * (layout.players + 1)
        self.sheet: dict[str, list[int]] | None = None
        self.sealed_texts: dict[int | None, str] = {}
        self.changed: dict[tuple[int, int | None], int] = {}
        self.slots = {
            piece: slot
            for place, pieces in zip(layout.places, table.at, strict=True)
            if place.spread
            for slot, piece in enumerate(pieces, 1)
        }
        self.memories: list[Memory] = []
        if layout.has_secrets and remembers:
            known = [frozenset((piece,)) for piece in range(len(layout.pieces))]
            self.memories = [Memory(known[:]) for _ in range(layout.players)]

    def copy(self) -> "Observer":
        twin = Observer.__new__(Observer)
        twin.log, twin.told, twin.unheard = self.log, self.told, self.unheard
        twin.sheet, twin.fuel = self.sheet, self.fuel
        twin.picking, twin._leaving, twin._differs = False, [], False
        twin.sealed_texts = self.sealed_texts
        twin.changed = self.changed.copy()
        twin.slots = self.slots.copy()
        twin.memories = [memory.copy() for memory in self.memories]
        return twin

    def _spend(self, changes: int, steps: int = 0) -> None:
        self.fuel -= _COST * changes + steps
        if self.fuel < 0:
            exhausted()

    def note(self, kind: str, *details: Value, audience: int = EVERYONE) -> None:
        self.log = self.log.then((kind, audience, details))
        self.told += 1
        if audience != EVERYONE:
            self.unheard = tuple(
                [missed + (not audience >> seat & 1) for seat, missed in enumerate(self.unheard)]
            )

    def turn_begun(self, seat: int) -> None:
        self._spend(1)
        self.note("turn", seat)

    def sealed(self, table: Table, seat: int) -> None:
        self.note("sealed", seat)
        if not table.waiting:
            self.sealed_texts = {}

    def lapsed(self, table: Table, ask: Ask, seat: int) -> None:
        self.note("lapsed", seat)

    def played(self, table: Table, ask: Ask, offer: Offer) -> None:
        arguments = list(decode_answer(table, ask, table.answer)[1:])
        for index, choice in enumerate(offer.action.choices):
            if choice.type.kind == "piece":
                pieces = arguments[index] if choice.sizes else (arguments[index],)
                arguments[index] = [glimpse(table, piece) for piece in _as_listed(table, pieces)]
        self.note("play", table.mover, offer.action, arguments)

    def said(
        self,
        table: Table,
        parts: Sequence[tuple[Value, Type]],
        seats: Sequence[int] | None = None,
    ) -> None:
        """Without `seats` it is said to everyone."""
        self._spend(1 + sum(len(value) for value, kind in parts if kind.of) // 16)
        frozen = [(freeze(table, value, kind), kind) for value, kind in parts]
        if seats is None:
            self.note("say", frozen)
        else:
            self.note("tell", frozen, audience=_audience(seats))

    def before_setting(self, old: Word, new: Word) -> None:
        self._differs = old != new

    def set(self, table: Table, variable: Variable, holder: int) -> None:
        # Whether a held piece is the same one as before may be a secret.
        if not self._differs and variable.type.innermost.kind != "piece":
            return
        value = table.variable(variable, holder)
        self._spend(1 + (len(value) if variable.type.of else 0))
        subject = glimpse(table, holder) if variable.holder == "piece" else holder
        self.note("set", variable, subject, freeze(table, value, variable.type))
        if variable.holder == "piece":
            for seat, memory in enumerate(self.memories):
                memory.mark(table, holder, unseen(table, 1 << seat, table.at[table.where[holder]]))

    def before_moving(self, table: Table, pieces: Sequence[int], most: int) -> None:
        leaving = list(dict.fromkeys(pieces))[:most] if len(pieces) > 1 else pieces
        self._spend(len(leaving) + 1)
        if self.memories:
            sources = {table.where[piece] for piece in leaving}
            self._spend(0, sum([len(table.at[place]) for place in sources]) * len(self.memories))
        self._leaving = [glimpse(table, piece) for piece in leaving]

    def moved(self, table: Table, kind: str) -> None:
        before, how = self._leaving, kind == "rotate" or self.picking
        picking: Picking = how if isinstance(how, bool) else Filter(tuple(how[0]), how[1])
        self.picking = False
        self._reposition(table, before)
        where = table.where
        if self.memories:
            journeys = [
                Journey(g.piece, g.place, where[g.piece], g.viewers, viewers(table, g.piece))
                for g in before
            ]
            open_to = EVERYONE
            for journey in journeys:
                open_to &= journey.before & journey.after
            for seat, memory in enumerate(self.memories):
                if not open_to >> seat & 1:
                    follow(table, memory, 1 << seat, journeys, picking, kind != "rotate")
            before = [
                old._replace(viewers=old.viewers | journey.after)
                for old, journey in zip(before, journeys, strict=True)
            ]
        self.note(kind, [(old, where[old.piece]) for old in before])

    def _reposition(self, table: Table, before: list[Glimpse]) -> None:
        slots, spreads = self.slots, set()
        for old in before:
            target = table.where[old.piece]
            slots.pop(old.piece, None)
            self.changed[old.place, old.slot] = self.changed[target, None] = table.move_count
            if table.layout.places[target].spread:
                spreads.add(target)
        for place in spreads:
            taken = {slots.get(piece) for piece in table.at[place]}
            free = (slot for slot in count(1) if slot not in taken)
            for piece in table.at[place]:
                if piece not in slots:
                    slots[piece] = next(free)

    def shuffled(self, table: Table, places: Sequence[int]) -> None:
        self._spend(1 + sum(1 + len(table.at[place]) for place in places) // 8)
        for place in places:
            pieces = table.at[place]
            self.changed[place, None] = table.move_count
            if table.layout.places[place].spread:
                slots = sorted(self.slots[piece] for piece in pieces)
                self.slots.update(zip(pieces, slots, strict=True))
                self.changed.update({(place, slot): table.move_count for slot in slots})
            for seat, memory in enumerate(self.memories):
                memory.confuse(table, unseen(table, 1 << seat, pieces))
                memory.jumbled -= {place}
        self.note("shuffle", tuple(places))

    def rolled(self, table: Table, dice: Sequence[int], kind: str) -> None:
        self._spend(len(dice))
        for seat, memory in enumerate(self.memories):
            hidden = unseen(table, 1 << seat, dice)
            for place in {table.where[die] for die in hidden}:
                here = [piece for piece in table.at[place] if piece in table.layout.dice]
                # The event says how many dice of a place changed, but not which.
                if not table.layout.places[place].spread:
                    memory.confuse(table, unseen(table, 1 << seat, here))
            memory.unknown_dice |= frozenset().union(*(memory.groups[die] for die in hidden))
        self.note(kind, [glimpse(table, die) for die in _as_listed(table, dice)])

    def hiding(self, table: Table, pieces: Sequence[int]) -> None:
        if turned := [glimpse(table, piece) for piece in pieces if table.face_up[piece]]:
            self._spend(len(turned))
            self.note("hide", turned)

    def showing(self, table: Table, pieces: Sequence[int], seats: Sequence[int] | None) -> None:
        """Called while the pieces still lie as they did. Without `seats` they are turned up."""
        self._spend(len(pieces))
        kind, audience = "reveal" if seats is None else "show", EVERYONE
        if seats is not None and not (len(seats) > 1 and {*seats} >= {*table.players}):
            audience = _audience(seats)
        for seat, memory in enumerate(self.memories):
            if audience >> seat & 1:
                turned = unseen(table, 1 << seat, pieces)
                for place in {table.where[piece] for piece in turned}:
                    if memory.is_jumbled(table, place):
                        among = unseen(table, 1 << seat, table.at[place])
                        memory.confuse_look_alikes(table, set(turned).intersection(among), among)
                memory.see(turned)
        shown = _as_listed(table, tuple(dict.fromkeys(pieces)))
        glimpses = [glimpse(table, piece, audience) for piece in shown]
        self.note(kind, glimpses, audience, [_position(table, found) for found in glimpses])


def _audience(seats: Sequence[int]) -> int:
    return sum(1 << seat for seat in set(seats))


def _as_listed(table: Table, pieces: Sequence[int]) -> Sequence[int]:
    """The true order of a hand would tell which of its pieces came last."""
    places, where = table.layout.places, table.where
    if len(pieces) > 1 and any(places[where[piece]].is_hand for piece in pieces):
        return sorted(pieces, key=lambda piece: (where[piece], front_order(table, piece)))
    return pieces


def _position(table: Table, shown: Glimpse) -> int | None:
    place = table.layout.places[shown.place]
    if place.spread or place.is_hand:
        return shown.slot
    return table.at[shown.place].index(shown.piece) + 1
