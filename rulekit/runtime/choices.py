"""Turns a list of candidates into distinct choices: single ones, and sets.

Candidates that are one choice form a group. Groups are a list of lists in the order of their first
members, and a set takes the first few of each.
"""

from collections.abc import Iterator, Sequence

from rulekit.runtime.hashes import firsts, grouped, mixed, random_below, random_share
from rulekit.runtime.samples import pieces_in_list
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import Word, Words

Groups = Sequence[Words]
_FEW = 32
_MOST_WAYS = 1e290
_BITS = (1 << 62) - 1


def alike_values(t: Table, values: Words) -> Groups:
    spend(t, len(values))
    present = [value for value in values if value is not None]
    return grouped(present, firsts(present))


def different_values(t: Table, values: Words) -> Words:
    """The first of each group of `alike_values`."""
    spend(t, len(values))
    if len(values) > _FEW:
        return [
            values[at]
            for at, first in enumerate(firsts(values))
            if first == at and values[at] is not None
        ]
    found: list[Word] = []
    for value in values:
        if value is not None and value not in found:
            found.append(value)
    return found


def alike_pieces(t: Table, seat: int, candidates: Words, singled: Words) -> Groups:
    """Groups the pieces that this seat cannot tell apart, each group from the top down.

    A piece that a variable holds, or that is `singled` out by the move so far, is like no other.
    """
    spend(t, len(candidates))
    if not may_be_alike(t, candidates):
        return [[piece] for piece in candidates]
    spend(t, 3 * len(candidates))
    first = firsts(candidates)
    pieces = [p for at, p in enumerate(candidates) if first[at] == at and p is not None]
    held = held_pieces(t) + list(singled)
    apart = firsts(held + pieces) if held else held
    keys = [-1 - piece for piece in pieces]
    for at, piece in enumerate(pieces):
        if t.box.is_twin[piece] and not (held and apart[len(held) + at] < len(held)):
            keys[at] = _outside(t, piece) if sees(t, seat, piece) else keys[at]
    if t.box.has_marks:
        first = firsts([[keys[at]] + marks_of(t, piece) for at, piece in enumerate(pieces)])
    else:
        first = firsts(keys)
    groups = grouped(pieces, first)
    for group in groups:
        group.reverse()
    return groups


def _outside(t: Table, piece: int) -> int:
    printed = t.box.fronts[piece] * t.box.places + t.where[piece]
    return (printed << 20 | t.sides[piece]) << 1 | (1 if t.face_up[piece] else 0)


def may_be_alike(t: Table, candidates: Words) -> bool:
    """A quick test that spares most short lists of pieces the grouping."""
    if len(candidates) > 16 or None in candidates:
        return True
    keys: list[int] = []
    for piece in candidates:
        key = _outside(t, piece) if t.box.is_twin[piece] else -1 - piece
        if key in keys:
            return True
        keys.append(key)
    return False


def marks_of(t: Table, piece: int) -> list[Word]:
    """The values of a piece's variables."""
    marks = [t.words[offset + piece] for offset in t.box.word_marks]
    for offset in t.box.list_marks:
        marks.extend(t.lists[offset + piece])
    return marks


def held_pieces(t: Table) -> list[Word]:
    """Those that any variable holds."""
    held = [t.words[slot] for slot in t.box.words_with_pieces if t.words[slot] is not None]
    for slot in t.box.lists_with_pieces:
        held.extend([t.lists[slot][at] for at in pieces_in_list(t, slot)])
    return held


def each_set(groups: Groups, least: int, most: int, words: list[Word]) -> Iterator[int]:
    """Yields the size of each set, the smallest first, while that set is at the end of `words`.

    With the groups' members in one row, a set is its positions there, in dictionary order.
    """
    row: list[Word] = []
    next_group: list[int] = []
    for group in groups:
        row.extend(group)
        for _ in group:
            next_group.append(len(row))
    start = len(words)
    for size in range(least, most + 1):
        positions = list(range(size))
        words.append(size)
        words.extend(row[:size])
        more = True
        while more:
            yield size
            at = size - 1
            while at >= 0 and next_group[positions[at]] + size - at > len(row):
                at -= 1
            more = at >= 0
            if more:
                position = next_group[positions[at]]
                while at < size:
                    positions[at] = position
                    words[start + 1 + at] = row[position]
                    at, position = at + 1, position + 1
        del words[start:]


def put_set(words: list[Word], groups: Groups, taken: Sequence[int]) -> None:
    start = len(words)
    words.append(0)
    for at, count in enumerate(taken):
        for member in range(count):
            words.append(groups[at][member])
    words[start] = len(words) - start - 1


def as_foremost(groups: Groups, members: Words) -> list[Word]:
    """The same set, made of the first few of each group."""
    taken, found = [0] * len(groups), list(members)
    for position, member in enumerate(members):
        for at, group in enumerate(groups):
            if member in group and taken[at] < len(group):
                found[position] = group[taken[at]]
                taken[at] += 1
    return found


def set_key(members: Words) -> int:
    """The same for the same members in any order."""
    key = 0
    for member in members:
        key = key + mixed(mixed(7, member), 0) & _BITS
    return key


def put_random_subset(t: Table, words: list[Word], groups: Groups, size: int) -> None:
    """For groups of one. It is Knuth's selection sampling, Algorithm S in TAOCP 3.4.2."""
    words.append(size)
    for at, group in enumerate(groups):
        if size > 0 and random_below(t, len(groups) - at) < size:
            words.append(group[0])
            size -= 1


def size_of_groups(groups: Groups) -> int:
    total = 0
    for group in groups:
        total += len(group)
    return total


def count_ways(t: Table, groups: Groups, most: int) -> list[float]:
    """At `g * (most + 1) + n`, the number of sets of n that the groups from g on can give."""
    width = most + 1
    spend(t, (size_of_groups(groups) + 1) * width >> 2)
    ways = [0.0] * ((len(groups) + 1) * width)
    ways[len(groups) * width] = 1.0
    for at in range(len(groups) - 1, -1, -1):
        members = len(groups[at])
        for size in range(width):
            total, below = 0.0, (at + 1) * width + size
            for count in range(min(size, members) + 1):
                total += ways[below - count]
            ways[below - width] = total if total < _MOST_WAYS else _MOST_WAYS
    return ways


def count_sets(ways: Sequence[float], least: int, most: int) -> float:
    total = 0.0
    for size in range(least, most + 1):
        total += ways[size]
    return total


def random_set(t: Table, groups: Groups, ways: Sequence[float], least: int, most: int) -> list[int]:
    """How many to take from each group, such that every set is equally likely."""
    size = most
    if least < most:
        left = random_share(t) * count_sets(ways, least, most)
        while size > least and left >= ways[size]:
            left -= ways[size]
            size -= 1
    taken = [0] * len(groups)
    for at, group in enumerate(groups):
        if size == 0:
            break
        left = random_share(t) * ways[at * (most + 1) + size]
        below, count = (at + 1) * (most + 1) + size, 0
        while count < min(size, len(group)) and left >= ways[below - count]:
            left -= ways[below - count]
            count += 1
        taken[at] = count
        size -= count
    return taken
