"""Who sees which front: the one filter behind views, events, moves and messages.

A set of viewers is a bit mask: one bit for each seat, then one for spectators.
"""

from typing import NamedTuple

from rulekit.engine.table import Table
from rulekit.model.layout import Layout
from rulekit.model.types import Value

EVERYONE = -1


def viewer_bit(layout: Layout, seat: int | None) -> int:
    return 1 << (layout.players if seat is None else seat)


def viewers(table: Table, piece: int) -> int:
    layout = table.layout
    seen_by = layout.pieces[piece].type.seen_by or layout.places[table.where[piece]].seen_by
    if seen_by == "everyone" or piece in table.face_up:
        return EVERYONE
    owner = layout.place_owners[table.where[piece]]
    if owner is None:
        owner = layout.own_owners[piece]
    if seen_by == "nobody" or owner is None:
        return 0
    # Spectators do not see what only the others see, or a player could ask one.
    return 1 << owner if seen_by == "owner" else (1 << layout.players) - 1 - (1 << owner)


def sees(table: Table, seat: int | None, piece: int) -> bool:
    return bool(viewers(table, piece) & viewer_bit(table.layout, seat))


def look(table: Table, piece: int) -> tuple[int, str]:
    """What tells a piece from others when it lies face down. Looks can be sorted."""
    layout = table.layout
    if not layout.piece_variables:
        return layout.backs[piece], ""
    marks = [
        _outward(table, value) if mark.type.innermost.kind == "piece" else value
        for mark, value in zip(layout.piece_variables, table.marks(piece), strict=True)
    ]
    return layout.backs[piece], repr(marks)


def _outward(table: Table, held: Value) -> Value:
    """What everyone can tell about the pieces that a variable holds."""
    if held is None or isinstance(held, tuple):
        return held and [_outward(table, item) for item in held]
    public = viewers(table, held) == EVERYONE
    return table.label(held) if public else (table.layout.backs[held], table.where[held])


def front_order(table: Table, piece: int) -> tuple[int, int, str]:
    """Sorts seen pieces as the box lists them, and dice by what they show."""
    sides = table.layout.pieces[piece].type.sides
    side = sides.index(table.values[piece]) if sides else 0
    return table.layout.fronts[piece], side, look(table, piece)[1]


def arranged(table: Table, seat: int | None, place: int) -> list[tuple[int, int]]:
    """A place's pieces, each after the position at which this seat finds it."""
    pieces = table.at[place]
    described = table.layout.places[place]
    if described.spread and table.observer:
        return sorted((table.observer.slots[piece], piece) for piece in pieces)
    if described.is_hand:
        bit = viewer_bit(table.layout, seat)
        seen = [piece for piece in pieces if viewers(table, piece) & bit]
        unseen = (
            [piece for piece in pieces if not viewers(table, piece) & bit]
            if pieces[len(seen) :]
            else []
        )
        seen.sort(key=lambda piece: (front_order(table, piece), piece in table.face_up))
        unseen.sort(key=lambda piece: look(table, piece))
        pieces = (*seen, *unseen)
    return list(enumerate(pieces, 1))


class Glimpse(NamedTuple):
    """A piece as it was at one moment, and who saw its front then."""

    piece: int
    viewers: int
    place: int
    slot: int | None
    owner: int | None
    value: Value
    marks: tuple[Value, ...]


def glimpse(table: Table, piece: int, also_seen_by: int = 0) -> Glimpse:
    layout = table.layout
    marks: tuple[Value, ...] = ()
    for mark in layout.piece_variables:
        marks += (freeze(table, table.variables[mark.offset + piece], mark.type, marks=False),)
    return Glimpse(
        piece,
        viewers(table, piece) | also_seen_by if layout.has_secrets else EVERYONE,
        table.where[piece],
        table.observer.slots.get(piece) if table.observer else None,
        table.owner(piece),
        table.values[piece] if layout.dice else None,
        marks,
    )


def freeze(table: Table, value: Value, kind: Value, marks: bool = True) -> Value:
    """A value with each piece in it replaced by a glimpse, to be put into words later."""
    if value is None or kind.innermost.kind != "piece":
        return value
    if kind.kind == "list":
        return [freeze(table, item, kind.element, marks) for item in value]
    if marks:
        return glimpse(table, value)
    # Pieces may hold each other in their variables, so one that is held shows none of its own.
    shown = table.values[value] if table.layout.dice else None
    slot = table.observer.slots.get(value) if table.observer else None
    return Glimpse(value, viewers(table, value), table.where[value], slot, None, shown, ())
