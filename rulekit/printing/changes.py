"""Finds the cards that a prototype of another version lacks, and those that it has too many."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from rulekit.printing.marks import Art, Drawing, Placed
from rulekit.printing.parts import Part, Parts


class Changes(NamedTuple):
    """`others` names the types of piece and the boards that are no cards, and differ."""

    to_print: list[Part]
    to_remove: list[Part]
    others: list[str]


def changes(new: Parts, old: Parts) -> Changes:
    """Two cards are the same if both their sides are drawn alike, with the same pictures."""
    to_print, to_remove = _differences(new.cards, new, old.cards, old)
    added, gone = _differences([*new.small, *new.boards], new, [*old.small, *old.boards], old)
    return Changes(to_print, to_remove, list(dict.fromkeys(part.group for part in added + gone)))


def _differences(
    ours: Sequence[Part], new: Parts, theirs: Sequence[Part], old: Parts
) -> tuple[list[Part], list[Part]]:
    now, before = _appearances(ours, new), _appearances(theirs, old)
    return list(_surplus(now, before)), list(_surplus(before, now))


def _appearances(some: Sequence[Part], parts: Parts) -> list[tuple[Hashable, Part]]:
    @cache
    def digest(name: str) -> Hashable:
        picture = parts.folder.picture(name)
        return sha256(picture.data).digest() if picture else name

    @cache
    def appearance(drawing: Drawing | None) -> Hashable:
        return drawing and tuple(map(of_mark, drawing.marks))

    def of_mark(mark: Hashable) -> Hashable:
        if isinstance(mark, Placed):
            return appearance(mark.drawing), mark.centre, mark.turn
        return (digest(mark.name), replace(mark, name="")) if isinstance(mark, Art) else mark

    return [((appearance(part.front), appearance(part.back)), part) for part in some]


def _surplus(
    these: list[tuple[Hashable, Part]], those: list[tuple[Hashable, Part]]
) -> Iterable[Part]:
    stock: Counter[Hashable] = Counter()
    for appearance, part in those:
        stock[appearance] += part.count
    for appearance, part in these:
        matched = min(part.count, stock[appearance])
        stock[appearance] -= matched
        if part.count > matched:
            yield replace(part, count=part.count - matched)
