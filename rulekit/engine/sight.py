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
    marks = repr(table.marks(piece)) if table.layout.piece_variables else ""
    return table.layout.backs[piece], marks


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
        seen = [piece for piece in pieces if sees(table, seat, piece)]
        unseen = [piece for piece in pieces if not sees(table, seat, piece)]
        seen.sort(key=lambda piece: front_order(table, piece))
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
    return Glimpse(
        piece,
        viewers(table, piece) | also_seen_by,
        table.where[piece],
        table.observer.slots.get(piece) if table.observer else None,
        table.owner(piece),
        table.values[piece] if layout.dice else None,
        tuple(
            freeze(table, table.variables[mark.offset + piece], mark.type, marks=False)
            for mark in layout.piece_variables
        ),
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
