"""Hashing and chance. Results are masked, so Python's numbers and machine words give the same."""

from collections.abc import Sequence

from rulekit.runtime.table import Table
from rulekit.runtime.words import T, Word

_BITS = (1 << 62) - 1
# Knuth's multiplier for MMIX, and SplitMix64's, both cut to 62 bits.
_STEP, _MIX = 6364136223846793005 & _BITS, 0xBF58476D1CE4E5B9 & _BITS
_FEW = 24


def mixed(so_far: int, word: Word) -> int:
    value = (so_far ^ (-3 if word is None else word)) * _MIX & _BITS
    return value ^ value >> 29


def hashed(so_far: int, value: T) -> int:
    if isinstance(value, list):
        so_far = mixed(so_far + 1, len(value))
        for item in value:
            so_far = hashed(so_far, item)
        return so_far
    return mixed(so_far + 1, value)


def firsts(items: Sequence[T]) -> list[int]:
    """For each element, the position of the first that equals it."""
    if len(items) <= _FEW:
        return [items.index(item) for item in items]
    mask = (2 << len(items).bit_length()) - 1
    slots = [-1] * (mask + 1)
    found: list[int] = []
    for at, item in enumerate(items):
        slot = hashed(0, item) & mask
        while slots[slot] >= 0 and items[slots[slot]] != item:
            slot = slot + 1 & mask
        if slots[slot] < 0:
            slots[slot] = at
        found.append(slots[slot])
    return found


def grouped(items: Sequence[T], first: Sequence[int]) -> list[list[T]]:
    """One list for each different value in `first`, as `firsts` gives it."""
    groups: list[list[T]] = []
    numbers = [0] * len(items)
    for at, item in enumerate(items):
        if first[at] == at:
            numbers[at] = len(groups)
            groups.append([item])
        else:
            groups[numbers[first[at]]].append(item)
    return groups


def reseed(t: Table, seed: int, stream: int) -> None:
    t.seed = mixed(mixed(seed, stream) + 1, stream)


def random_bits(t: Table) -> int:
    """31 of them, from a linear congruential generator with mixed output, like O'Neill's PCG."""
    state = t.seed * _STEP + 1442695040888963407 & _BITS
    t.seed = state
    return ((state ^ state >> 31) * _MIX & _BITS) >> 31


def random_below(t: Table, count: int) -> int:
    """Even to one part in a thousand for two million, which no list's length comes near."""
    return random_bits(t) * count >> 31


def random_share(t: Table) -> float:
    """From 0 to just under 1."""
    return float(random_bits(t) << 22 | random_bits(t) >> 9) / 9007199254740992.0


def random_order(t: Table, items: list[int]) -> None:
    """Fisher and Yates's shuffle, in place."""
    for last in range(len(items) - 1, 0, -1):
        other = random_below(t, last + 1)
        items[last], items[other] = items[other], items[last]
