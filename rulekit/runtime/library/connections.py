"""What `reach`, `regions` and `fingerprint` run. The checker has forms of its own for them."""

from collections.abc import Sequence

from rulekit.model import limits
from rulekit.runtime.choices import marks_of
from rulekit.runtime.hashes import firsts, grouped, hashed, mixed
from rulekit.runtime.library.shelf import Shelf
from rulekit.runtime.table import Table, spend
from rulekit.runtime.values import too_long
from rulekit.runtime.words import T, Word

_FORMS = Shelf("Forms")
_LONGEST = limits.LIST_LENGTH
_BITS = (1 << 62) - 1
# The most that stays within the limit on numbers.
FINGERPRINT_BITS = (1 << limits.INTEGER.bit_length() - 1) - 1


def _slot_of(found: Sequence[T], slots: Sequence[int], item: T) -> int:
    mask = len(slots) - 1
    slot = hashed(0, item) & mask
    while slots[slot] >= 0 and found[slots[slot]] != item:
        slot = slot + 1 & mask
    return slot


def add_if_new(found: list[T], slots: list[int], item: T) -> None:
    """`slots` is a hash table of positions in `found`. It begins as eight times -1."""
    slot = _slot_of(found, slots, item)
    if slots[slot] >= 0:
        return
    slots[slot] = len(found)
    found.append(item)
    if len(found) > _LONGEST:
        too_long()
    if 2 * len(found) > len(slots):
        slots[:] = [-1] * (4 * len(slots))
        for at, known in enumerate(found):
            slots[_slot_of(found, slots, known)] = at


def _root(roots: list[int], at: int) -> int:
    while roots[at] != at:
        roots[at] = roots[roots[at]]
        at = roots[at]
    return at


@_FORMS.add(
    "regions", {"list": "list of values"}, "list of lists of values", keyed="gives elements"
)
def regions(items: Sequence[T], keys: Sequence[Sequence[T]]) -> list[list[T]]:
    """Union and find. A group keeps the list's order, and goes by its first element."""
    everything = list(items)
    for following in keys:
        everything.extend(following)
    first, at = firsts(everything), len(items)
    roots = first[: len(items)]
    for own, following in enumerate(keys):
        for other in first[at : at + len(following)]:
            if other < len(items):
                one, two = _root(roots, own), _root(roots, other)
                roots[max(one, two)] = min(one, two)
        at += len(following)
    kept = [at for at in range(len(items)) if first[at] == at]
    return grouped([items[at] for at in kept], firsts([_root(roots, at) for at in kept]))


REGIONS = _FORMS.functions[0]


def piece_print(t: Table, piece: Word) -> int:
    """The same for pieces that agree in everything."""
    if piece is None:
        return -1
    key = t.box.fronts[piece] + 1
    if t.box.has_dice:
        key = mixed(key, t.sides[piece] << 20)
    return hashed(key, marks_of(t, piece)) if t.box.has_marks else key


def place_print(t: Table, place: Word) -> int:
    """A hand has no order."""
    key = 0
    if place is None:
        return -1
    spend(t, len(t.at[place]))
    for piece in t.at[place]:
        if t.box.is_hand[place]:
            key = key + mixed(7, piece_print(t, piece)) & _BITS
        else:
            key = mixed(key + 1, piece_print(t, piece))
    return key


def places_print(t: Table, places: Sequence[Word]) -> int:
    """A sum, so that the cells need not wait for each other."""
    spend(t, len(places) >> 2)
    key = len(places)
    for at, place in enumerate(places):
        if place is not None and t.at[place]:
            pile = t.at[place]
            own = piece_print(t, pile[0]) if len(pile) == 1 else place_print(t, place)
            key = key + mixed(mixed(at + 1, 0), own) & _BITS
    return key
