"""Finds the titles of sections by the pattern that they make. One alone could be a piece."""

from collections import defaultdict
from math import isclose

from rulekit.reader.sheets.looks import Looks
from rulekit.reader.sheets.sheet import Certainty

_LONGEST_ABBREVIATION = 3


def find_sections(looks: Looks) -> dict[int, Certainty]:
    """By their positions. Others may still be told by their wording."""
    subtotals = _carrying_subtotals(looks)
    bare = [at for at, bare in enumerate(looks.bare) if bare and _stands_alone(looks, at)]
    from_the_top = looks.bare[0] or 0 in subtotals
    found: dict[int, Certainty] = {}
    if from_the_top and sum(addends > 1 for addends in subtotals.values()) > 1:
        found |= dict.fromkeys(subtotals, "presumed")
    aside = [at for at in bare if looks.lone[at] and looks.is_nameless(at)]
    aside = [at for at in aside if all(map(looks.holds_wording, looks.body[at].cells))]
    if aside[1:] and aside[0] == 0:
        found |= dict.fromkeys(aside, "presumed")
    opening = [at for at in bare if looks.lone[at] and looks.opens_block(at)]
    if opening[1:] and looks.bare[0] and not looks.is_narrow:
        found |= dict.fromkeys(opening, "plain")
    shouted = [at for at in (*bare, *subtotals) if looks.shouts(at)]
    return found | dict.fromkeys(_in_a_pattern(looks, shouted, from_the_top), "plain")


def _stands_alone(looks: Looks, at: int) -> bool:
    is_empty = looks.lone[at] or looks.lacks(at) >= max(1, len(looks.usual_numbers))
    return is_empty and looks.leads_pieces(at)


def _in_a_pattern(looks: Looks, shouted: list[int], from_the_top: bool) -> list[int]:
    """Several, which open blocks or divide the whole sheet. `EMP` is in capitals anyway."""
    words = {at for at in shouted if len(looks.body[at].first.text) > _LONGEST_ABBREVIATION}
    if len(shouted) < 2 or not words:
        return []
    spaced = any(at and looks.body[at].after_gap for at in words)
    dividing = words if from_the_top and not spaced and len(words) > 1 else set()
    opening = [at for at in shouted if looks.opens_block(at)]
    return [*dividing, *opening] if dividing or opening[1:] else []


def _carrying_subtotals(looks: Looks) -> dict[int, int]:
    """The titles whose numbers sum up the rows down to the next one, and how many those are."""
    found: dict[int, int] = {}
    sums, addends = defaultdict[int, float](float), 0
    for at in reversed(range(len(looks.body))):
        numbers = looks.numbers[at]
        deciding = [looks.copies] if looks.copies in numbers else list(numbers)
        may_head = addends and looks.ordinary[at] and looks.is_sparse(at)
        if may_head and all(isclose(numbers[column], sums[column]) for column in deciding):
            found[at] = addends
        if at in found or not looks.ordinary[at]:
            sums, addends = defaultdict(float), 0
            continue
        addends += 1
        for column, number in numbers.items():
            sums[column] += number
    return found
