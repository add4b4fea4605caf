"""Turns a list of candidates into distinct choices: single ones, and sets."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from math import comb, floor
from typing import NoReturn

from rulekit.engine.knowledge.sight import sees
from rulekit.engine.table import Table
from rulekit.engine.values import spend
from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.model.types import Value

Alike = Sequence[Sequence[Value]]


def too_many_moves() -> NoReturn:
    raise Fault(
        "too-many-moves",
        f"this action has over {limits.LEGAL_MOVES:,} legal moves at once",
        "Split it into several asks, each with fewer choices.",
    )


def _flat(values: Sequence[Value]) -> Iterator[Value]:
    for value in values:
        if isinstance(value, tuple):
            yield from _flat(value)
        else:
            yield value


def _held(table: Table) -> list[Value]:
    return [
        value
        for variable in table.layout.variables
        if variable.type.innermost.kind == "piece"
        for value in table.variables[variable.offset : variable.offset + variable.size]
    ]


def alike_pieces(table: Table, seat: int, pieces: Sequence[Value], singled: Value) -> Alike:
    """Groups the pieces that are one choice for this seat, each group from the top down.

    A piece that a variable holds, or that is `singled` out by the move so far, is like no other.
    """
    layout, where, values = table.layout, table.where, table.values
    twins, fronts = layout.twins, layout.fronts
    table.fuel -= 4 * len(pieces)
    distinct = [piece for piece in dict.fromkeys(pieces) if piece is not None]
    if len(twins.intersection(distinct)) < 2:
        return [(piece,) for piece in distinct]
    apart = set(_flat([singled, *_held(table)]))
    groups: dict[Value, list[int]] = {}
    for piece in distinct:
        key: Value = piece
        if piece in twins and piece not in apart and sees(table, seat, piece):
            marks = table.marks(piece) if layout.piece_variables else None
            shown = values[piece] if values else None
            key = (fronts[piece], where[piece], shown, marks, piece in table.face_up)
        groups.setdefault(key, []).insert(0, piece)
    return list(groups.values())


def distinct_pieces(table: Table, seat: int, pieces: Sequence[Value], singled: Value) -> Value:
    if None not in pieces:
        fronts, where, values = table.layout.fronts, table.where, table.values
        printed = {(fronts[p], where[p], values[p] if values else None) for p in pieces}
        if len(printed) == len(pieces):
            return pieces
    return [group[0] for group in alike_pieces(table, seat, pieces, singled)]


def alike_values(values: Sequence[Value]) -> Alike:
    groups: dict[Value, list[Value]] = {}
    for value in values:
        if value is not None:
            groups.setdefault(value, []).append(value)
    return list(groups.values())


def distinct_values(values: Sequence[Value]) -> tuple[Value, ...]:
    return tuple([value for value in dict.fromkeys(values) if value is not None])


def sets(table: Table, groups: Alike, least: int, most: int) -> Iterator[tuple[Value, ...]]:
    """Every distinct set. From a group of alike candidates it takes the first few."""
    total = sum(map(len, groups))
    for size in range(max(least, 0), min(most, total) + 1):
        plain = total == len(groups)
        found = combinations([g[0] for g in groups], size) if plain else _multisets(groups, size)
        for chosen in found:
            spend(table, 8 + size)
            yield chosen


def _multisets(groups: Alike, size: int) -> Iterator[tuple[Value, ...]]:
    left = [0] * (len(groups) + 1)
    for index in reversed(range(len(groups))):
        left[index] = left[index + 1] + len(groups[index])
    pending: list[tuple[int, tuple[Value, ...]]] = [(0, ())]
    while pending:
        index, chosen = pending.pop()
        needed = size - len(chosen)
        if not needed:
            yield chosen
            continue
        for taken in range(max(0, needed - left[index + 1]), min(needed, len(groups[index])) + 1):
            pending.append((index + 1, (*chosen, *groups[index][:taken])))


def random_set(table: Table, pool: Sequence[Value], least: int, most: int) -> Value:
    """Some of these different candidates, each set equally likely, or None if they are too few."""
    count, random = len(pool), table.random
    size, most = max(least, 0), min(most, count)
    if size > most:
        return None
    if size < most:
        spend(table, (most - size) * count)
        weights = list(accumulate(comb(count, option) for option in range(size, most + 1)))
        size += bisect_right(weights, weights[-1] * floor(random() * 2**53) >> 53)
    if size == 1:
        return (pool[floor(random() * count)],)
    indexes = list(range(count))
    picked = sorted(
        [indexes.pop(floor(random() * left)) for left in range(count, count - size, -1)]
    )
    return tuple([pool[index] for index in picked])


def may_have_twins(table: Table, pool: Sequence[int], chosen: tuple[int, ...]) -> bool:
    """Whether another candidate is printed like one of the chosen."""
    twins, fronts = table.layout.twins, table.layout.fronts
    for piece in chosen:
        if piece in twins:
            for other in pool:
                if fronts[other] == fronts[piece] and other != piece:
                    return True
    return False


def as_listed(groups: Alike, chosen: tuple[Value, ...]) -> tuple[Value, ...] | None:
    """The set as `sets` gives it, or None if that has alike candidates in its place."""
    listed: list[Value] = []
    for group in groups:
        for member in group:
            if member not in chosen:
                break
            listed.append(member)
    return tuple(listed) if len(listed) == len(chosen) else None
