"""Watches the primitives, and keeps what playouts do without: events, memory and positions."""

from collections.abc import Collection, Sequence
from itertools import count

from rulekit.engine.answers import decode_answer
from rulekit.engine.events import Log
from rulekit.engine.hint_events import Hinted
from rulekit.engine.knowledge import hints
from rulekit.engine.knowledge.journeys import Journey, Picking, follow, unseen
from rulekit.engine.knowledge.memory import Filter, Memory, present_sight
from rulekit.engine.knowledge.sight import (
    EVERYONE,
    Glimpse,
    freeze,
    front_order,
    frozen_parts,
    glimpse,
    viewers,
)
from rulekit.engine.knowledge.variables import Shown, after_secret_move, kept
from rulekit.model.layout import Variable
from rulekit.model.types import Type, Value
from rulekit.runtime.legality import given_to
from rulekit.runtime.program import Ask, Offer
from rulekit.runtime.sight import followers, word_viewers
from rulekit.runtime.table import Table, exhausted
from rulekit.runtime.words import Word

# An observed change takes far longer than a plain step, and an endless loop must stop soon.
_COST = 100


class Observer:
    """`slots` are the positions in spreads. `changed` says at which move each last changed.

    Of the `told` events in the log, `unheard` counts those kept from each seat and the spectators.
    Only a sample of a finished game has a `sheet` and `teams`: the true ones, which its own deal
    may not give. While a secret action runs, only the viewers `_in_the_know` know which it is.

    The rules set `picking` before each move of pieces, with a filter as a plain pair. Observing is
    paid for from its own `fuel`.
    """

    __slots__ = (
        "_differs",
        "_in_the_know",
        "changed",
        "fuel",
        "leaving",
        "log",
        "memories",
        "picking",
        "sealed_texts",
        "sheet",
        "shown",
        "slots",
        "teams",
        "told",
        "unheard",
    )

    def __init__(self, table: Table, remembers: bool = True) -> None:
        layout = table.layout
        self.log = Log()
        self.told, self.fuel = 0, table.budget
        self.picking: bool | tuple[Sequence[int], tuple[str, ...]] = False
        self.leaving: list[Glimpse] = []
        self._differs = False
        self._in_the_know = EVERYONE
        self.shown: Shown = {}
        self.teams: dict[str, list[int]] | None = None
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
        twin.picking, twin.leaving, twin._differs = False, [], False
        twin.sealed_texts, twin.shown, twin.teams = self.sealed_texts, self.shown, self.teams
        twin._in_the_know = EVERYONE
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
        is_secret = ask.offers[0].action.seen_by != "everyone"
        audience = 1 << seat if is_secret else EVERYONE
        self.note("lapsed", seat, audience=audience)
        if is_secret:
            self._moved_secretly(table, ask, seat, audience)

    def played(self, table: Table, ask: Ask, offer: Offer) -> None:
        arguments = list(decode_answer(table, ask, table.answer)[1:])
        for index, choice in enumerate(offer.action.choices):
            if choice.type.kind == "piece":
                pieces = arguments[index] if choice.sizes else (arguments[index],)
                arguments[index] = [glimpse(table, piece) for piece in _as_listed(table, pieces)]
        seat, action, seen_by = table.mover, offer.action, offer.action.seen_by
        said = self._worked_out(table, offer) if action.says and action.says.work_out else ()
        if seen_by == "everyone":
            self._in_the_know = EVERYONE
            self.note("play", seat, action, arguments, ask.mode, said)
            return
        self._in_the_know = table.box.mates[seat] if seen_by == "team" else 1 << seat
        self.note("play", seat, action, arguments, ask.mode, said, audience=self._in_the_know)
        self._moved_secretly(table, ask, seat, self._in_the_know)

    def _worked_out(self, table: Table, offer: Offer) -> list[Value]:
        """The further values of a `says`, as they are before the move is carried out."""
        says, fuel = offer.action.says, table.fuel
        assert says and says.work_out
        table.fuel = self.fuel
        values = says.work_out(table, table.mover, given_to(offer, table.given), table.answer[1:])
        self.fuel, table.fuel = table.fuel, fuel
        self._spend(1, sum([len(value) for value in values if isinstance(value, tuple)]))
        return [
            freeze(table, _as_listed(table, value) if _is_pile(value, kind) else value, kind)
            for value, kind in zip(values, says.kinds[-len(values) :], strict=True)
        ]

    def _moved_secretly(self, table: Table, ask: Ask, seat: int, audience: int) -> None:
        self.note("secret move", seat, audience=~audience)
        if self.shown:
            self.shown = after_secret_move(table, self.shown, ask, seat)

    def secret_done(self) -> None:
        self._in_the_know = EVERYONE

    def _audience(self, table: Table, seats: Sequence[int], quiet: bool) -> tuple[int, int]:
        """Who is shown something, and who learns of that."""
        if quiet or self._in_the_know != EVERYONE:
            return _audience(seats), _audience(seats)
        is_for_all = len(seats) > 1 and {*seats} >= {*table.players}
        return EVERYONE if is_for_all else _audience(seats), EVERYONE

    def said(
        self,
        table: Table,
        parts: Sequence[tuple[Value, Type]],
        seats: Sequence[int] | None = None,
    ) -> None:
        """Without `seats` it is said to everyone."""
        if seats is None:
            self.note("say", self._frozen(table, parts))
        else:
            self.note("tell", self._frozen(table, parts), audience=_audience(seats))

    def paused(self, table: Table, parts: Sequence[tuple[Value, Type]]) -> None:
        self.note("pause", self._frozen(table, parts))

    def _frozen(self, table: Table, parts: Sequence[tuple[Value, Type]]) -> Value:
        self._spend(1 + sum(len(value) for value, kind in parts if kind.of) // 16)
        return frozen_parts(table, parts)

    def before_setting(self, old: Word, new: Word) -> None:
        self._differs = old != new

    def set(self, table: Table, variable: Variable, holder: int) -> None:
        if variable.seen_by != "everyone":
            self._set_secretly(table, variable, holder)
            return
        value = table.variable(variable, holder)
        # Whether a held piece is the same one as before may be a secret.
        if not self._differs and variable.type.innermost.kind != "piece":
            return
        self._spend(1 + (len(value) if variable.type.of else 0))
        subject = _subject(table, variable, holder)
        self.note("set", variable, subject, freeze(table, value, variable.type))
        if variable.holder == "piece":
            for seat, memory in enumerate(self.memories):
                memory.mark(table, holder, unseen(table, 1 << seat, table.at[table.where[holder]]))

    def _set_secretly(self, table: Table, variable: Variable, holder: int) -> None:
        self.shown = kept(self.shown, lambda *key: 0 if key == (variable, holder) else EVERYONE)
        if self._differs and (audience := word_viewers(table, variable.offset + holder)):
            self._spend(1)
            subject, value = _subject(table, variable, holder), table.variable(variable, holder)
            self.note("set", variable, subject, value, audience=audience)

    def showed_variable(
        self,
        table: Table,
        variable: Variable,
        holder: int,
        seats: Sequence[int] | None,
        quiet: bool,
    ) -> None:
        """Without `seats` it is revealed."""
        self._spend(1)
        audience = aware = EVERYONE
        if seats is not None:
            audience, aware = self._audience(table, seats, quiet)
        if not audience:
            return
        value = freeze(table, table.variable(variable, holder), variable.type)
        subject = _subject(table, variable, holder)
        self.note("value", variable, subject, value, audience, audience=aware)
        if variable in table.box.unseen_changes.anywhere:
            return
        if variable.holder == "piece":
            audience &= followers(table, holder)
        key = variable, holder
        self.shown = {**self.shown, key: self.shown.get(key, 0) | audience}

    def hid_variable(self, table: Table, variable: Variable, holder: int) -> None:
        if self.shown.get((variable, holder)) == EVERYONE:
            self._spend(1)
            self.note("hide value", variable, _subject(table, variable, holder))
        self.shown = kept(self.shown, lambda *key: 0 if key == (variable, holder) else EVERYONE)

    def _lose_marks(self, table: Table, places: Collection[int], moved: Collection[int]) -> None:
        """Where pieces have come or gone, only a front says which piece a shown value was on."""

        def by_whom(variable: Variable, piece: int) -> int:
            if variable.holder != "piece" or table.where[piece] not in places:
                return EVERYONE
            stayed = table.box.is_spread[table.where[piece]] and piece not in moved
            return EVERYONE if stayed else viewers(table, piece)

        self.shown = kept(self.shown, by_whom)

    def before_moving(self, table: Table, pieces: Sequence[int], most: int) -> None:
        leaving = list(dict.fromkeys(pieces))[:most] if len(pieces) > 1 else pieces
        self._spend(len(leaving) + 1)
        if self.memories:
            sources = {table.where[piece] for piece in leaving}
            self._spend(0, sum([len(table.at[place]) for place in sources]) * len(self.memories))
        self.leaving = glimpses = []
        for piece in leaving:
            glimpses.append(glimpse(table, piece))

    def moved(self, table: Table, kind: str) -> None:
        before, how = self.leaving, kind == "rotate" or self.picking
        picking: Picking = how if isinstance(how, bool) else Filter(tuple(how[0]), how[1])
        self.picking = False
        self._reposition(table, before)
        where = table.where
        if self.shown:
            moved = {old.piece for old in before}
            self._lose_marks(
                table, {old.place for old in before} | {where[p] for p in moved}, moved
            )
        if self.memories:
            journeys = [
                tuple.__new__(
                    Journey, (g.piece, g.place, where[g.piece], g.viewers, viewers(table, g.piece))
                )
                for g in before
            ]
            open_to = EVERYONE
            for journey in journeys:
                open_to &= journey.before & journey.after
            for seat, memory in enumerate(self.memories):
                if not open_to >> seat & 1:
                    # How a secret action picked its pieces would tell which action it was.
                    as_known = picking if self._in_the_know >> seat & 1 else kind == "rotate"
                    follow(table, memory, 1 << seat, journeys, as_known, kind != "rotate")
            before = [
                tuple.__new__(Glimpse, (old[0], old.viewers | journey.after, *old[2:]))
                for old, journey in zip(before, journeys, strict=True)
            ]
        self.note(kind, [(old, where[old.piece]) for old in before])

    def _reposition(self, table: Table, before: list[Glimpse]) -> None:
        slots, spreads = self.slots, set()
        for old in before:
            target = table.where[old.piece]
            slots.pop(old.piece, None)
            self.changed[old.place, old.slot] = self.changed[target, None] = table.move_count
            if table.box.layout.places[target].spread:
                spreads.add(target)
        for place in spreads:
            taken = {slots.get(piece) for piece in table.at[place]}
            free = (slot for slot in count(1) if slot not in taken)
            for piece in table.at[place]:
                if piece not in slots:
                    slots[piece] = next(free)

    def shuffling(self, table: Table, places: Sequence[int]) -> None:
        """Called while the pieces still lie as they did, for a camera."""

    def rolling(self, table: Table, dice: Sequence[int]) -> None:
        """Likewise."""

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
        if self.shown:
            self._lose_marks(table, places, range(table.box.pieces))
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

    def showing(
        self, table: Table, pieces: Sequence[int], seats: Sequence[int] | None, quiet: bool = False
    ) -> None:
        """Called while the pieces still lie as they did. Without `seats` they are turned up."""
        self._spend(len(pieces))
        kind, audience, aware = "reveal", EVERYONE, EVERYONE
        if seats is not None:
            kind, (audience, aware) = "show", self._audience(table, seats, quiet)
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
        positions = [_position(table, found) for found in glimpses]
        self.note(kind, glimpses, audience, positions, audience=aware)

    def hinted(
        self,
        table: Table,
        pieces: Sequence[int],
        seats: Sequence[int],
        answers: Sequence[Value],
        kind: Type,
        question: Sequence[tuple[Value, Type]],
        quiet: bool,
    ) -> None:
        """`answers` has what the question gives for every piece in the box."""
        if not (pieces and seats):
            return
        self._spend(len(pieces), len(answers))
        audience, aware = self._audience(table, seats, quiet)
        told = hints.sets_by_answer(pieces, answers)
        if audience == EVERYONE and len(self.memories) == table.layout.players:
            self.memories.append(present_sight(table, table.layout.players))
        for seat, memory in enumerate(self.memories):
            if audience >> seat & 1:
                hints.narrow(table, memory, 1 << seat, told)
        found = [
            Hinted(
                g,
                _position(table, g),
                len(table.at[g.place]),
                freeze(table, answers[g.piece], kind),
            )
            for g in (glimpse(table, piece) for piece in told)
        ]
        self.note("hint", found, kind, frozen_parts(table, question), audience=audience)
        if aware != audience:
            places = [table.where[piece] for piece in told]
            self.note("overheard hint", places, audience, audience=~audience)


def observer_of(table: Table) -> Observer:
    """For a table that is known to have one."""
    assert isinstance(table.observer, Observer)
    return table.observer


def _subject(table: Table, variable: Variable, holder: int) -> Value:
    return glimpse(table, holder) if variable.holder == "piece" else holder


def _is_pile(value: Value, kind: Type) -> bool:
    return kind.is_list_of("piece") and None not in value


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
