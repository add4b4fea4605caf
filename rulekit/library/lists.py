"""Functions on lists and numbers."""

from collections.abc import Callable

from rulekit.engine.table import Table
from rulekit.engine.values import flatten
from rulekit.library.shelf import Shelf
from rulekit.model.types import Value

Items = tuple[Value, ...]
Order = Callable[[Value], Value] | None

SHELF = Shelf("Lists and numbers")
_LIST = {"list": "list of values"}


@SHELF.add("count", _LIST, "number", instant=True)
def count(items: Items) -> int:
    """How many elements the list has."""
    return len(items)


@SHELF.add("any", _LIST, "yes/no", keyed="gives keys")
def any_of(keys: Items, _items: Items, _order: Order) -> bool:
    """Whether the list has an element that is neither no nor none."""
    return any(key is not None and key is not False for key in keys)


@SHELF.add("all", _LIST, "yes/no", keyed="gives keys", key="yes/no")
def all_of(keys: Items, _items: Items, _order: Order) -> bool:
    """Whether the key holds for every element. It does for an empty list."""
    return all(keys)


@SHELF.add("first", _LIST, "value or none", instant=True)
def first(items: Items) -> Value:
    """The first element. Of a place, that is the bottom piece."""
    return items[0] if items else None


@SHELF.add("last", _LIST, "value or none", instant=True)
def last(items: Items) -> Value:
    """The last element."""
    return items[-1] if items else None


@SHELF.add("top", {"place": "list of pieces"}, "piece or none", instant=True)
def top(pieces: Items) -> Value:
    """The piece on top of a place, which is the one put there last."""
    return pieces[-1] if pieces else None


@SHELF.add("pieces", {"places": "list of places"}, "list of pieces", reads="table")
def pieces_in(table: Table, places: Items) -> Items:
    """All the pieces in these places."""
    return flatten(table, [table.at[place] for place in places if place is not None])


@SHELF.add("flatten", {"lists": "list of lists of values"}, "list of values", reads="table")
def flattened(table: Table, lists: Items) -> Items:
    """The elements of several lists, as one list."""
    return flatten(table, lists)


@SHELF.add("unique", _LIST, "list of values", distinct=True)
def unique(items: Items) -> Items:
    """The list without repeats."""
    return tuple(dict.fromkeys(items))


@SHELF.add("all_different", _LIST, "yes/no")
def all_different(items: Items) -> bool:
    """Whether no element occurs twice."""
    return len(set(items)) == len(items)


@SHELF.add("position", {"element": "value or none", "list": "list of values"}, "number or none")
def position(element: Value, items: Items) -> int | None:
    """Where the element first stands in the list, counted from 1."""
    return items.index(element) + 1 if element in items else None


@SHELF.add("sum", _LIST, "number", keyed="gives keys", key="number")
def total(keys: Items, _items: Items, _order: Order) -> int:
    """The total, skipping none."""
    return sum(filter(None, keys))


def _present(keys: Items) -> list[Value]:
    return [key for key in keys if key is not None]


@SHELF.add("min", _LIST, "value or none", keyed="gives keys")
def lowest(keys: Items, _items: Items, order: Order) -> Value:
    """The lowest key, skipping none. `min(a, b)` is the lower of two values."""
    return min(_present(keys), key=order, default=None)


@SHELF.add("max", _LIST, "value or none", keyed="gives keys")
def highest(keys: Items, _items: Items, order: Order) -> Value:
    """The highest key, skipping none. `max(a, b)` is the higher of two values."""
    return max(_present(keys), key=order, default=None)


def _with_key(wanted: Value, keys: Items, items: Items) -> Items:
    if wanted is None:
        return ()
    return tuple([item for item, key in zip(items, keys, strict=True) if key == wanted])


@SHELF.add("best", _LIST, "list of values", keyed="gives elements")
def best(keys: Items, items: Items, order: Order) -> Items:
    """All the elements that tie for the highest key."""
    return _with_key(highest(keys, items, order), keys, items)


@SHELF.add("worst", _LIST, "list of values", keyed="gives elements")
def worst(keys: Items, items: Items, order: Order) -> Items:
    """All the elements that tie for the lowest key."""
    return _with_key(lowest(keys, items, order), keys, items)


@SHELF.add("sorted", _LIST, "list of values", keyed="gives elements")
def in_order(keys: Items, items: Items, order: Order) -> Items:
    """The elements from the lowest key to the highest. Ties keep their order."""
    ranks = tuple(map(order, keys)) if order else keys
    return tuple([items[index] for index in sorted(range(len(items)), key=ranks.__getitem__)])


@SHELF.add("each", _LIST, "list of values", keyed="gives keys")
def each(keys: Items, _items: Items, _order: Order) -> Items:
    """The key of each element."""
    return keys


@SHELF.add("groups", _LIST, "list of lists of values", keyed="gives elements")
def groups(keys: Items, items: Items, _order: Order) -> Items:
    """One list for each different key, of the elements that have it."""
    found: dict[Value, list[Value]] = {}
    for item, key in zip(items, keys, strict=True):
        found.setdefault(key, []).append(item)
    return tuple(map(tuple, found.values()))


@SHELF.add("abs", {"number": "number"}, "number")
def absolute(number: int) -> int:
    """The number without its minus sign."""
    return abs(number)
