"""What `reach`, `regions` and `fingerprint` run. The checker has forms of its own for them."""

from collections.abc import Sequence

from rulekit.model import limits
from rulekit.runtime.box import Box
from rulekit.runtime.choices import marks_of
from rulekit.runtime.hashes import firsts, grouped, hashed, mixed
from rulekit.runtime.library.shelf import Shelf
from rulekit.runtime.table import Table, spend
from rulekit.runtime.values import too_long
from rulekit.runtime.words import T, Word

_FORMS = Shelf("Forms")
_LONGEST = limits.LIST_LENGTH
_OUTSIDE, _DRY = -2, -1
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


@_FORMS.add("areas", {"sites": "list of places"}, "list of lists of places")
def areas(box: Box, sites: Sequence[int]) -> list[list[int]]:
    """What `regions` gives for sites and their neighbours, by flooding."""
    adjacent, labels = box.geometry.adjacent, [_OUTSIDE] * box.places
    for site in sites:
        labels[site] = _DRY
    found: list[list[int]] = []
    pending: list[int] = []
    for site in sites:
        label = labels[site]
        if label == _DRY:
            label = len(found)
            found.append([site])
            labels[site] = label
            pending.append(site)
            while pending:
                for other in adjacent[pending.pop()]:
                    if labels[other] == _DRY:
                        labels[other] = label
                        pending.append(other)
        elif label != _OUTSIDE:
            found[label].append(site)
        labels[site] = _OUTSIDE
    return found


REGIONS, AREAS = _FORMS.functions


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


def _part(t: Table, place: int, position: int) -> int:
    pile = t.at[place]
    if not pile:
        return 0
    own = piece_print(t, pile[0]) if len(pile) == 1 else place_print(t, place)
    return mixed(mixed(position + 1, 0), own)


def places_print(t: Table, places: Sequence[Word]) -> int:
    """A sum, so that the cells need not wait for each other."""
    spend(t, len(places) >> 2)
    key = len(places)
    for at, place in enumerate(places):
        if place is not None and t.at[place]:
            key = key + _part(t, place, at) & _BITS
    return key


def kept_board(box: Box, places: Sequence[Word]) -> int | None:
    """The board that has just these sites, if its fingerprint can be kept from move to move.

    That takes pieces whose every change is noted, and sites that note when they are outdated.
    """
    if box.list_marks or box.has_dice or box.has_secrets:
        return None
    for board, (shape, start) in enumerate(box.geometry.copies):
        if list(places) == list(range(start, start + len(shape.sites))):
            return board if all(box.goes_to_top_piece[site] for site in places) else None
    return None


def board_print(t: Table, board: int, sites: int) -> int:
    """What `places_print` gives for a `kept_board`, from only the sites that have changed."""
    box, prints = t.box, t.prints
    if not prints:
        prints.extend([0] * (box.places + len(box.geometry.starts)))
        t.outdated.extend([site for site in range(box.places) if box.goes_to_top_piece[site]])
    for site in t.outdated:
        own = box.geometry.board_of[site]
        part, total = _part(t, site, site - box.geometry.starts[own]), box.places + own
        prints[total] = prints[total] - prints[site] + part & _BITS
        prints[site] = part
    t.outdated.clear()
    return prints[box.places + board] + sites & _BITS
