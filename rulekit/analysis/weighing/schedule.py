"""Decides which deals to play next. It can waste games, but cannot spoil an interval."""

from collections.abc import Iterator, Sequence
from math import inf, sqrt
from typing import NamedTuple

from rulekit.analysis.weighing.deals import Order
from rulekit.analysis.weighing.restriction import Thing
from rulekit.analysis.weighing.weights import Sheet, Weight

_FEWEST_DEALS, _SMALLEST_ROUND = 2, 12
# A round adds this share of all deals so far, and to each thing in it this share of its own.
_GROWTH_OF_ALL, _GROWTH_OF_ONE = 1 / 8, 1 / 4
_HOPEFUL_ERRORS = 1.5
_IMAGINED_DEALS = 2
_DOUBT_OF_A_LEADER = 0.8


class Limits(NamedTuple):
    """The most deals for one thing, and the effort after which no round begins."""

    deals: int
    effort: float = inf


def _are_twins(one: Weight, other: Weight) -> bool:
    slight = one.scale.slight
    is_narrow = max(one.high - one.low, other.high - other.low) <= slight
    return is_narrow and abs(one.worth - other.worth) <= slight / 4


def open_weights(sheet: Sheet, limits: Limits) -> list[Weight]:
    """Those that are not settled, or that more deals may yet tell from the strongest."""
    contenders = sheet.contenders
    close = [w for w in contenders[1:] if not _are_twins(contenders[0], w)]
    # The leader plays on only while its own doubt is a good part of what keeps a rival close.
    doubts = [w.ceiling - w.worth if w.deals < limits.deals else 0 for w in close]
    if doubts and contenders[0].worth - contenders[0].low > min(doubts) * _DOUBT_OF_A_LEADER:
        close.append(contenders[0])
    return [
        weight
        for weight in sheet.weights.values()
        if weight.deals < limits.deals and (not weight.is_settled or weight in close)
    ]


def _promise(sheet: Sheet, weight: Weight, players: int) -> float:
    """How large a worth may still come to light, or for one that has, how vague it is."""
    if weight.is_real:
        return (weight.high - weight.low) / 2
    squares = sum(times * (value - weight.worth) ** 2 for value, times in weight.values.items())
    usual = sqrt(min(sheet.scale.most, 0.5) / 4)
    spread = sqrt((squares + _IMAGINED_DEALS * usual**2) / (weight.deals + _IMAGINED_DEALS))
    hoped = abs(weight.worth) + _HOPEFUL_ERRORS * spread / sqrt(weight.deals)
    # What a free player seldom chooses can seldom be missed.
    used = (sheet.chosen[weight.thing] + 1) / (len(sheet.free) * players)
    return min(hoped, max(used * sheet.scale.most, hoped / 3))


def _wanted(
    sheets: Sequence[Sheet], limits: Limits, players: int, focus: Thing | None
) -> Iterator[tuple[int, Weight, int]]:
    """Sides, their things, and how many more deals each gets."""
    weights = [(side, w) for side, sheet in enumerate(sheets) for w in open_weights(sheet, limits)]
    games, effort = sum(sheet.games for sheet in sheets), sum(sheet.effort for sheet in sheets)
    if not games:
        yield from ((side, w, min(_FEWEST_DEALS, limits.deals)) for side, w in weights)
        return
    affordable = (limits.effort - effort) * games / max(effort, 1) / players
    room = min(affordable, max(_SMALLEST_ROUND, games / players * _GROWTH_OF_ALL))

    def promise(entry: tuple[int, Weight]) -> float:
        side, weight = entry
        return _promise(sheets[side], weight, players) * (3 if weight.thing == focus else 1)

    for side, weight in sorted(weights, key=promise, reverse=True):
        if room <= 0:
            return
        more = max(_FEWEST_DEALS, int(min(room, weight.deals * _GROWTH_OF_ONE)))
        more = min(more, limits.deals - weight.deals)
        room -= more
        yield side, weight, more


def next_round(
    sheets: Sequence[Sheet], limits: Limits, players: int, focus: Thing | None
) -> list[Order]:
    """The free games that it needs come first. It is empty when the weighing is over."""
    barred = [
        Order(side, weight.thing, range(weight.deals + 1, weight.deals + more + 1))
        for side, weight, more in _wanted(sheets, limits, players, focus)
    ]
    free = []
    for side, sheet in enumerate(sheets):
        end = max((order.numbers.stop for order in barred if order.side == side), default=0)
        if numbers := range(len(sheet.free) + 1, end):
            free.append(Order(side, None, numbers))
    return free + barred
