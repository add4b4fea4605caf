"""The few operations that change the table. Each keeps the indexes and tells the observer."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from rulekit.engine.knowledge import sight
from rulekit.engine.observer import Picking
from rulekit.engine.table import NOWHERE, Outcome, Table
from rulekit.engine.values import spend
from rulekit.model.functions import Fault
from rulekit.model.layout import Variable
from rulekit.model.types import Type, Value
from rulekit.model.wording import listed

# An observed change costs about this many plain steps, so endless loops are caught as quickly.
OBSERVED_COST = 400
# So few pieces are quicker to move one by one, if there is no observer, face-up piece or mask.
# Cells come last among the places, so `bits[-1]` tells whether masks are kept.
_FEW = 16


def _reindex(table: Table, cell: int, before: tuple[int, ...]) -> None:
    """Brings the masks up to date for a cell that held these pieces."""
    bit, owned, owners = table.bits[cell], table.owned, table.layout.own_owners
    for pile in (before, table.at[cell]):
        if pile:
            owned[-1] ^= bit
            owner = owners[pile[-1]]
            owned[-2 if owner is None else owner] ^= bit


def _replace(table: Table, place: int, pieces: tuple[int, ...]) -> None:
    before, table.at[place] = table.at[place], pieces
    if table.bits[place]:
        _reindex(table, place, before)


def _carry(
    table: Table, pieces: Sequence[int], targets: Iterable[int], picking: Picking, kind: str
) -> None:
    observer = table.observer
    before = observer.before_moving(table, pieces) if observer else []
    arrivals: dict[int, list[int]] = {}
    at, where, leaving = table.at, table.where, set(pieces)
    for source in {where[piece] for piece in pieces}:
        table.fuel -= len(at[source]) * (1 + len(observer.memories) if observer else 1)
        _replace(table, source, tuple([piece for piece in at[source] if piece not in leaving]))
    for piece, place in zip(pieces, targets, strict=False):
        where[piece] = place
        arrivals.setdefault(place, []).append(piece)
    for place, arrived in arrivals.items():
        _replace(table, place, at[place] + tuple(arrived))
    if table.face_up:
        table.face_up -= leaving
    if observer and pieces:
        spend(table, OBSERVED_COST * (len(pieces) + 1))
        observer.moved(table, before, picking, kind)


def _needs_place() -> Fault:
    return Fault(
        "no-place",
        "there is no place to move to: it is none",
        "Test for none first, or give a fallback with `otherwise`.",
    )


def move_one(table: Table, piece: int | None, place: int | None, picking: Picking = False) -> None:
    """The commonest change of all, so it is written out in full."""
    if piece is None:
        return
    if place is None:
        raise _needs_place()
    if table.observer:
        before = table.observer.before_moving(table, (piece,))
    if table.face_up:
        table.face_up -= {piece}
    at, where, bits = table.at, table.where, table.bits
    source = where[piece]
    pile = at[source]
    if pile[-1] == piece:
        at[source] = pile[:-1]
    else:
        index = pile.index(piece)
        at[source] = pile[:index] + pile[index + 1 :]
    if bits[source]:
        _reindex(table, source, pile)
    pile = at[place]
    at[place] = (*pile, piece) if pile else (piece,)
    where[piece] = place
    if bits[place]:
        _reindex(table, place, pile)
    if table.observer:
        spend(table, 2 * OBSERVED_COST + len(at[source]) * len(table.observer.memories))
        table.observer.moved(table, before, picking, "move")


def move(table: Table, pieces: Sequence[int], place: int | None, picking: Picking = False) -> None:
    if not pieces:
        return
    if place is None:
        raise _needs_place()
    at, where = table.at, table.where
    if table.bits[-1] and len(pieces) < 4 and not table.observer:
        for piece in dict.fromkeys(pieces):
            move_one(table, piece, place)
    elif table.observer or table.bits[-1] or len(pieces) > _FEW:
        pieces = tuple(dict.fromkeys(pieces))
        _carry(table, pieces, [place] * len(pieces), picking, "move")
    elif pieces is at[source := where[pieces[0]]]:
        at[source] = ()
        at[place] += pieces
        for piece in pieces:
            where[piece] = place
    else:
        for piece in pieces if len(pieces) == 1 else dict.fromkeys(pieces):
            pile = [*at[where[piece]]]
            pile.remove(piece)
            at[where[piece]] = tuple(pile)
            at[place] += (piece,)
            where[piece] = place
    if table.face_up:
        table.face_up = table.face_up.difference(pieces)


def deal(
    table: Table,
    count: int,
    pieces: Sequence[int],
    places: Sequence[Value],
    picking: Picking = False,
) -> None:
    """One piece at a time to each place in turn, from the top, until they run out."""
    if count < 1 or not places or not pieces:
        return
    if places[0] is None:
        raise _needs_place()
    at, where, wanted = table.at, table.where, count * len(places)
    source = where[pieces[0]]
    if (
        pieces is not at[source]
        or table.observer
        or table.face_up
        or table.bits[-1]
        or min(wanted, len(pieces)) > 4 * _FEW
    ):
        dealt = tuple(dict.fromkeys(reversed(pieces)))[:wanted]
        _carry(table, dealt, tuple(places) * (len(dealt) // len(places) + 1), picking, "deal")
        return
    at[source] = at[source][:-wanted]
    for piece, place in zip(pieces[: -wanted - 1 : -1], cycle(places)):
        at[place] += (piece,)
        where[piece] = place


def rotate(table: Table, places: Sequence[int]) -> None:
    """Each place's pieces go to the next place, and the last one's to the first."""
    spend(table, 8 * len(places))
    places = tuple(dict.fromkeys(places))
    pieces = [piece for place in places for piece in table.at[place]]
    following = dict(zip(places, places[1:] + places[:1], strict=True))
    _carry(table, pieces, [following[table.where[piece]] for piece in pieces], True, "rotate")


def lay_out(table: Table, pieces: Sequence[int], places: Sequence[int]) -> None:
    """Shares new pieces out among their starting places."""
    if pieces and not places:
        raise Fault("no-place", "these pieces have nowhere to start: this gives no place")
    for index, place in enumerate(places):
        share = tuple(pieces[index :: len(places)])
        _replace(table, place, table.at[place] + share)
        for piece in share:
            assert table.where[piece] == NOWHERE
            table.where[piece] = place


def shuffle(table: Table, places: Sequence[int]) -> None:
    for place in places:
        table.fuel -= 8 + 4 * len(table.at[place])
        _replace(table, place, table.chance.shuffled(table.at[place]))
        if table.face_up:
            table.face_up -= set(table.at[place])
    if table.observer and places:
        spend(table, OBSERVED_COST * (1 + sum(1 + len(table.at[place]) for place in places) // 8))
        table.observer.shuffled(table, places)


def _sides(table: Table, die: int) -> tuple[Value, ...]:
    kind = table.layout.pieces[die].type
    if not kind.sides:
        raise Fault("not-a-die", f"only dice can be rolled or turned, and {kind.name} has no sides")
    return kind.sides


def _side(table: Table, die: int, wanted: Value) -> Value:
    sides = _sides(table, die)
    for side in sides:
        if str(side) == str(wanted):
            return side
    raise Fault("no-such-side", f"this die has no side {wanted}", f"It has {listed(sides)}.")


def roll(table: Table, dice: Sequence[int]) -> None:
    table.fuel -= 4 * len(dice)
    pieces, values, below = table.layout.pieces, table.values, table.chance.below
    for die in dice:
        if table.rigged:
            values[die] = _side(table, die, table.rigged[0])
            table.rigged = table.rigged[1:]
        else:
            sides = pieces[die].type.sides or _sides(table, die)
            values[die] = sides[below(len(sides))]
    if table.observer and dice:
        spend(table, OBSERVED_COST * len(dice))
        table.observer.rolled(table, dice)


def turn_die(table: Table, die: int, value: Value) -> None:
    table.values[die] = _side(table, die, value)
    if table.observer:
        spend(table, OBSERVED_COST)
        table.observer.rolled(table, (die,), "turn die")


def reveal(table: Table, pieces: Sequence[int]) -> None:
    table.fuel -= len(pieces) + len(table.face_up)
    if table.observer and pieces:
        spend(table, OBSERVED_COST * len(pieces))
        table.observer.showing(table, pieces, sight.EVERYONE, "reveal")
    table.face_up = table.face_up.union(pieces)


def hide(table: Table, pieces: Sequence[int]) -> None:
    table.fuel -= len(pieces) + len(table.face_up)
    turned = [piece for piece in pieces if piece in table.face_up]
    if table.observer and turned:
        spend(table, OBSERVED_COST * len(turned))
        table.observer.note("hide", [sight.glimpse(table, piece) for piece in turned])
    table.face_up -= set(turned)


def _audience(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in set(seats))


def show(table: Table, pieces: Sequence[int], seats: Sequence[int]) -> None:
    if table.observer and pieces and seats:
        spend(table, OBSERVED_COST * len(pieces))
        everyone = set(seats) >= set(table.players)
        audience = sight.EVERYONE if everyone and len(seats) > 1 else _audience(seats)
        table.observer.showing(table, pieces, audience, "show")


def say(
    table: Table, seats: Sequence[int] | None, values: Sequence[Value], kinds: Sequence[Type]
) -> None:
    if table.observer:
        sizes = [len(value) for value in values if isinstance(value, tuple)]
        spend(table, OBSERVED_COST * (1 + sum(sizes) // 16))
        audience = sight.EVERYONE if seats is None else _audience(seats)
        table.observer.said(table, audience, values, kinds)


def set_variable(table: Table, variable: Variable, holder: int, value: Value) -> None:
    changed = table.variables[variable.offset + holder] != value
    table.variables[variable.offset + holder] = value
    # Whether a held piece is the same one as before may be a secret.
    if table.observer and (changed or variable.type.innermost.kind == "piece"):
        spend(table, OBSERVED_COST // 4 * (1 + (len(value) if isinstance(value, tuple) else 0)))
        table.observer.set(table, variable, holder)


def eliminate(table: Table, seats: Sequence[int]) -> None:
    for seat in seats:
        if seat in table.players:
            table.players = tuple(other for other in table.players if other != seat)
            if table.observer:
                table.observer.note("eliminate", seat)


def begin_turn(table: Table, seat: int) -> None:
    table.turn = seat
    if table.observer:
        spend(table, OBSERVED_COST // 8)
        table.observer.note("turn", seat)


def finish(table: Table, outcome: Outcome) -> None:
    table.outcome = outcome
    table.asking = table.turn = None
    table.frame = ()
    if table.observer:
        table.observer.note("end", outcome)
