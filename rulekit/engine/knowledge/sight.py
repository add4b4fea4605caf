"""What a viewer can tell about pieces: their looks, their order in a place, and glimpses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulekit.model.layout import Layout, Variable
from rulekit.model.types import Type, Value
from rulekit.runtime.sight import EVERYONE as EVERYONE
from rulekit.runtime.sight import followers, word_viewers
from rulekit.runtime.sight import viewers as viewers
from rulekit.runtime.table import Table, owner_of


def viewer_bit(layout: Layout, seat: int | None) -> int:
    return 1 << (layout.players if seat is None else seat)


def sees(table: Table, seat: int | None, piece: int) -> bool:
    """`None` is a spectator."""
    return bool(viewers(table, piece) & viewer_bit(table.layout, seat))


def look(table: Table, piece: int) -> tuple[int, str]:
    """What tells a piece from others when it lies face down. Looks can be sorted."""
    box = table.box
    if not box.has_marks:
        return box.backs[piece], ""
    values = [(table.variable(mark, piece), mark.type) for mark in box.open_marks]
    marks = [_outward(table, v) if kind.innermost.kind == "piece" else v for v, kind in values]
    return box.backs[piece], repr(marks)


def _outward(table: Table, held: Value) -> Value:
    """What everyone can tell about the pieces that a variable holds."""
    if held is None or isinstance(held, tuple):
        return held and [_outward(table, item) for item in held]
    public = viewers(table, held) == EVERYONE
    return table.label(held) if public else (table.layout.backs[held], table.where[held])


def front_order(table: Table, piece: int) -> tuple[int, int, str]:
    """Sorts seen pieces as the box lists them, and dice by what they show."""
    box = table.box
    return box.fronts[piece], table.sides[piece], look(table, piece)[1] if box.has_marks else ""


def knowers(table: Table, variable: Variable, holder: int) -> int:
    """The viewers who see a variable's value, or were shown it and can still rely on that."""
    if variable.seen_by == "everyone":
        return EVERYONE
    shown: int = table.observer.shown.get((variable, holder), 0) if table.observer else 0
    if variable.holder == "piece":
        shown &= followers(table, holder)
    return word_viewers(table, variable.offset + holder) | shown


def _secret_marks(table: Table, bit: int, piece: int) -> list[str]:
    return [
        repr(table.variable(mark, piece)) if knowers(table, mark, piece) & bit else ""
        for mark in table.layout.piece_variables
        if mark.seen_by != "everyone"
    ]


def arranged(table: Table, seat: int | None, place: int) -> list[tuple[int, int]]:
    """A place's pieces, each after the position at which this seat finds it."""
    pieces = table.at[place]
    described = table.layout.places[place]
    if described.spread and table.observer:
        return sorted((table.observer.slots[piece], piece) for piece in pieces)
    if table.box.is_hand[place]:
        bit = viewer_bit(table.layout, seat)
        seen = [piece for piece in pieces if viewers(table, piece) & bit]
        unseen = (
            [piece for piece in pieces if not viewers(table, piece) & bit]
            if len(seen) < len(pieces)
            else []
        )
        if table.box.has_secret_marks:
            seen.sort(key=lambda piece: _secret_marks(table, bit, piece))
        if table.box.has_twins or table.box.has_marks:
            seen.sort(key=lambda piece: (front_order(table, piece), table.face_up[piece]))
        else:
            seen.sort()
        unseen.sort(key=lambda piece: look(table, piece))
        pieces = seen + unseen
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
    box = table.box
    marks: tuple[Value, ...] = ()
    for mark in box.open_marks:
        marks += (freeze(table, table.variable(mark, piece), mark.type, marks=False),)
    fields = (
        piece,
        viewers(table, piece) | also_seen_by if box.has_secrets else EVERYONE,
        table.where[piece],
        table.observer.slots.get(piece) if table.observer else None,
        owner_of(table, piece),
        table.die_value(piece) if box.has_dice else None,
        marks,
    )
    return tuple.__new__(Glimpse, fields)


def glimpses_in(frozen: Value) -> Iterator[Glimpse]:
    if isinstance(frozen, Glimpse):
        yield frozen
    elif isinstance(frozen, list | tuple):
        for item in frozen:
            yield from glimpses_in(item)


def freeze(table: Table, value: Value, kind: Value, marks: bool = True) -> Value:
    """A value with each piece in it replaced by a glimpse, to be put into words later."""
    if value is None or kind.innermost.kind != "piece":
        return value
    if kind.kind == "list":
        return [freeze(table, item, kind.element, marks) for item in value]
    if marks:
        return glimpse(table, value)
    # Pieces may hold each other in their variables, so one that is held shows none of its own.
    shown = table.die_value(value) if table.layout.dice else None
    slot = table.observer.slots.get(value) if table.observer else None
    return Glimpse(value, viewers(table, value), table.where[value], slot, None, shown, ())


def frozen_parts(table: Table, parts: Iterable[tuple[Value, Type]]) -> list[tuple[Value, Type]]:
    return [(freeze(table, value, kind), kind) for value, kind in parts]
