"""Functions on lists and numbers."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from rulekit.model import limits
from rulekit.runtime.hashes import firsts, grouped
from rulekit.runtime.library.shelf import Shelf
from rulekit.runtime.table import Table, spend
from rulekit.runtime.values import WIDEST, too_large, too_long
from rulekit.runtime.words import T, Word

K = TypeVar("K")
R = TypeVar("R", bound=Any)

SHELF = Shelf("Lists and numbers")
# What rules write with signs, and so cannot call by name.
_SIGNS = Shelf("Signs")
_LIST = {"list": "list of values"}
_LONGEST = limits.LIST_LENGTH
_FEW = 8


@SHELF.add("count", _LIST, "number", instant=True)
def count(items: Iterable[T]) -> int:
    """How many elements the list has."""
    if isinstance(items, list):
        return len(items)
    total = 0
    for _ in items:
        total += 1
    return total


@SHELF.add("any", _LIST, "yes/no", keyed="gives keys", instant=True)
def any_of(keys: Iterable[bool]) -> bool:
    """Whether the list has an element that is neither no nor none."""
    for key in keys:
        if key:
            return True
    return False


@SHELF.add("all", _LIST, "yes/no", keyed="gives keys", key="yes/no")
def all_of(keys: Iterable[bool]) -> bool:
    """Whether the key holds for every element. It does for an empty list."""
    for key in keys:
        if not key:
            return False
    return True


@SHELF.add("first", _LIST, "value or none", instant=True)
def first(items: Iterable[T], blank: T) -> T:
    """The first element. Of a place, that is the bottom piece."""
    for item in items:
        return item
    return blank


@SHELF.add("last", _LIST, "value or none", instant=True)
def last(items: Sequence[T], blank: T) -> T:
    """The last element."""
    return items[-1] if items else blank


@SHELF.add("top", {"place": "list of pieces"}, "piece or none", instant=True)
def top(pieces: Sequence[Word]) -> Word:
    """The piece on top of a place, which is the one put there last."""
    return pieces[-1] if pieces else None


@SHELF.add("pieces", {"places": "list of places"}, "list of pieces")
def pieces_in(t: Table, places: Iterable[Word]) -> list[int]:
    """All the pieces in these places."""
    found: list[int] = []
    for place in places:
        if place is not None:
            found.extend(t.at[place])
            if len(found) > _LONGEST:
                too_long()
    return found


@SHELF.add("flatten", {"lists": "list of lists of values"}, "list of values")
def flatten(lists: Iterable[Sequence[T]]) -> list[T]:
    """The elements of several lists, as one list."""
    joined: list[T] = []
    for items in lists:
        joined.extend(items)
        if len(joined) > _LONGEST:
            too_long()
    return joined


@SHELF.add("unique", _LIST, "list of values", distinct=True)
def unique(items: Sequence[T]) -> list[T]:
    """The list without repeats."""
    return [items[at] for at, earliest in enumerate(firsts(items)) if earliest == at]


@SHELF.add("all_different", _LIST, "yes/no")
def all_different(items: Sequence[T]) -> bool:
    """Whether no element occurs twice."""
    if len(items) > _FEW:
        return len(unique(items)) == len(items)
    for at in range(1, len(items)):
        if items.index(items[at]) < at:
            return False
    return True


@SHELF.add("position", {"element": "value or none", "list": "list of values"}, "number or none")
def position(element: T, items: Sequence[T]) -> int | None:
    """Where the element first stands in the list, counted from 1."""
    return items.index(element) + 1 if element in items else None


@SHELF.add("without", {"list": "list of values", "removed": "list of values"}, "list of values")
def less(items: Sequence[T], removed: Sequence[T]) -> list[T]:
    """The first list, less one copy of each element of the second."""
    first = firsts(list(removed) + list(items))
    due = [0] * len(first)
    for at in range(len(removed)):
        due[first[at]] += 1
    kept: list[T] = []
    for at, item in enumerate(items):
        due[first[len(removed) + at]] -= 1
        if due[first[len(removed) + at]] < 0:
            kept.append(item)
    return kept


@SHELF.add("reversed", _LIST, "list of values")
def backwards(items: Sequence[T]) -> list[T]:
    """The list from its last element to its first."""
    return [items[len(items) - 1 - at] for at in range(len(items))]


@SHELF.add("subsets", {"list": "list of values", "size": "number"}, "list of lists of values")
def subsets(t: Table, items: Sequence[T], size: int) -> list[list[T]]:
    """Every way to pick so many of the elements, each in the list's order."""
    found: list[list[T]] = []
    if not 0 <= size <= len(items):
        return found
    picked = list(range(size))
    while True:
        spend(t, 1 + size)
        found.append([items[at] for at in picked])
        if len(found) * size > _LONGEST:
            too_long()
        moving = size - 1
        while moving >= 0 and picked[moving] == len(items) - size + moving:
            moving -= 1
        if moving < 0:
            return found
        following = picked[moving] + 1
        for at in range(moving, size):
            picked[at] = following + at - moving


@_SIGNS.add("slice", _LIST | {"first": "number", "last": "number"}, "list of values")
def stretch(items: Sequence[T], first: int, last: int) -> Sequence[T]:
    """`L[a..b]`, cut to the list's length."""
    return items[max(first, 1) - 1 : max(last, 0)]


@SHELF.add("sum", _LIST, "number", keyed="gives keys", key="number")
def total(keys: Iterable[Word]) -> int:
    """The total, skipping none."""
    result = 0
    for key in keys:
        if key is not None:
            result += key
            if abs(result) > WIDEST:
                too_large()
    return result


def _extreme(keys: Sequence[K], ranks: Sequence[R], highest: bool) -> int:
    """The position of the first highest or lowest key that is not none, or else -1."""
    found = -1
    for at, key in enumerate(keys):
        if key is None:
            continue
        if found < 0 or (ranks[at] > ranks[found] if highest else ranks[at] < ranks[found]):
            found = at
    return found


@SHELF.add("min", _LIST, "value or none", keyed="gives keys")
def lowest(keys: Sequence[K], ranks: Sequence[R], blank: K) -> K:
    """The lowest key, skipping none. `min(a, b)` is the lower of two values."""
    at = _extreme(keys, ranks, False)
    return blank if at < 0 else keys[at]


@SHELF.add("max", _LIST, "value or none", keyed="gives keys")
def highest(keys: Sequence[K], ranks: Sequence[R], blank: K) -> K:
    """The highest key, skipping none. `max(a, b)` is the higher of two values."""
    at = _extreme(keys, ranks, True)
    return blank if at < 0 else keys[at]


def _tying(items: Sequence[T], keys: Sequence[K], leader: int) -> list[T]:
    return [item for at, item in enumerate(items) if leader >= 0 and keys[at] == keys[leader]]


@SHELF.add("best", _LIST, "list of values", keyed="gives elements")
def best(items: Sequence[T], keys: Sequence[K], ranks: Sequence[R]) -> list[T]:
    """All the elements that tie for the highest key."""
    return _tying(items, keys, _extreme(keys, ranks, True))


@SHELF.add("worst", _LIST, "list of values", keyed="gives elements")
def worst(items: Sequence[T], keys: Sequence[K], ranks: Sequence[R]) -> list[T]:
    """All the elements that tie for the lowest key."""
    return _tying(items, keys, _extreme(keys, ranks, False))


@SHELF.add("sorted", _LIST, "list of values", keyed="gives elements")
def in_order(items: Sequence[T], ranks: Sequence[R]) -> list[T]:
    """The elements from the lowest key to the highest. Ties keep their order."""
    order, spare, width = list(range(len(items))), [0] * len(items), 1
    while width < len(items):
        for run in range((len(items) - 1) // (2 * width) + 1):
            _merge(ranks, order, spare, 2 * width * run, width)
        order, spare = spare, order
        width *= 2
    return [items[at] for at in order]


def _merge(
    ranks: Sequence[R], runs: Sequence[int], into: list[int], start: int, width: int
) -> None:
    middle, end = min(start + width, len(runs)), min(start + 2 * width, len(runs))
    left, right = start, middle
    for at in range(start, end):
        if right == end or (left < middle and ranks[runs[left]] <= ranks[runs[right]]):
            into[at] = runs[left]
            left += 1
        else:
            into[at] = runs[right]
            right += 1


@SHELF.add("each", _LIST, "list of values", keyed="gives keys")
def each(keys: Sequence[K]) -> Sequence[K]:
    """The key of each element."""
    return keys


@SHELF.add("groups", _LIST, "list of lists of values", keyed="gives elements")
def groups(items: Sequence[T], keys: Sequence[K]) -> list[list[T]]:
    """One list for each different key, of the elements that have it."""
    return grouped(items, firsts(keys))


@SHELF.add("abs", {"number": "number"}, "number")
def absolute(number: int) -> int:
    """The number without its minus sign."""
    return abs(number)


# For the checker, which builds on these even where a game has a function of the same name.
BUILT_IN = {function.name: function for function in (*SHELF.functions, *_SIGNS.functions)}
