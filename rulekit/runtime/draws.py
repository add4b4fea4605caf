"""Draws one of an ask's legal answers, each equally likely, without listing them all.

The beginnings of answers are listed up to their last choice, each with its pool of options. One of
all these is tried, and struck off if a requirement refuses it. A pool of sets is only counted.
One that is dear to list weighs as much as it could, until it is first picked.
"""

from collections.abc import Iterator, Sequence

from rulekit.model import limits
from rulekit.runtime.choices import (
    count_sets,
    count_ways,
    each_set,
    put_random_subset,
    put_set,
    random_set,
    size_of_groups,
)
from rulekit.runtime.hashes import random_below, random_share
from rulekit.runtime.legality import (
    NOTHING,
    given_to,
    groups_for,
    is_open,
    list_offer,
    listed_sets,
    options_for,
    passes,
    sets_for,
    sizes_for,
)
from rulekit.runtime.program import Ask, Choice, Offer
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import Word, Words, put, skip, take1

_MOST_MOVES = limits.LEGAL_MOVES
_TRIES_BEFORE_LISTING, _MANY_BEGINNINGS = 100, 32
# Of more sets than this, a choice that others follow looks at only so many, drawn at random.
_MOST_SETS_FOLLOWED, _SETS_SAMPLED = 5_000.0, 64
_ONE: Words = [0]
_NO_WAYS = [0.0]


def draw(t: Table, ask: Ask, seat: int, given: Words) -> bool:
    """Puts an answer in the table's `answer`, if there is any."""
    for tier in ask.tiers:
        if draw_among(t, tier, seat, given):
            return True
    return False


def draw_among(t: Table, offers: tuple[Offer, ...], seat: int, given: Words) -> bool:
    only, first = offers[0], offers[0].action.first
    if len(offers) == 1 and first:
        if not first.following and not first.sizes:
            return _draw_single(t, only, first, seat, given_to(only, given))
        if not first.following and _guess_set(t, only, first, seat, given_to(only, given)):
            return True
        if only.action.is_narrow and _guess(t, only, first, seat, given_to(only, given)):
            return True
    if not _has_choices(offers):
        return _draw_bare(t, offers, seat, given)
    if len(offers) > 1 and _are_narrow(offers) and _guess_among(t, offers, seat, given):
        return True
    # Each beginning is its offer's number and its choices.
    beginnings: list[list[Word]] = []
    pools: list[Words] = []
    weights: list[float] = []
    for offer in offers:
        own = given_to(offer, given)
        if is_open(t, offer.action, seat, own):
            _begin(t, offer.action.first, seat, own, [], offer.number, beginnings, pools, weights)
    total, misses = _sum(weights), 0
    while total > 0:
        at = _weighted(t, weights, total)
        for offer in offers:
            if beginnings[at][-1] == offer.number:
                chosen = beginnings[at][: len(beginnings[at]) - 1]
                last = offer.last
                if last and last.ceiling and not pools[at]:
                    pools[at] = options_for(t, last, seat, given_to(offer, given), chosen)
                    most, weights[at] = weights[at], float(len(pools[at]))
                    total -= most - weights[at]
                    if random_share(t) * most >= weights[at]:
                        break
                if _try(t, offer.last, seat, given_to(offer, given), chosen, pools, at):
                    _answer(t, offer.number, chosen)
                    return True
                if offer.last and offer.last.sizes:
                    misses += 1
                else:
                    weights[at] -= 1
                    total = total - 1 if total < 1e15 else _sum(weights)
        if _has_sets(offers) and misses == _TRIES_BEFORE_LISTING:
            misses += 1
            listed = _draw_from_list(t, offers, seat, given)
            if listed < _MOST_MOVES:
                return listed > 0
    return False


def _guess(t: Table, offer: Offer, first: Choice, seat: int, given: Words) -> bool:
    """Rejection sampling, in which each later choice counts as having its most candidates."""
    if not is_open(t, offer.action, seat, given):
        return False
    options = options_for(t, first, seat, given, NOTHING)
    chosen = [0] * len(offer.action.choices)
    spend(t, len(options))
    for _ in range(2 * len(options)):
        chosen[0] = options[random_below(t, len(options))]
        if _guess_on(t, first, seat, given, chosen, 1):
            _answer(t, offer.number, chosen)
            return True
    return False


def _are_narrow(offers: tuple[Offer, ...]) -> bool:
    """Whether none has a set or a later choice among many, and one has many beginnings."""
    has_many = False
    for offer in offers:
        first = offer.action.first
        if first and (first.sizes or first.following) and not offer.action.is_narrow:
            return False
        if first and first.following and first.widest and first.widest >= _MANY_BEGINNINGS:
            has_many = True
    return has_many


def _most_ways_on(choice: Choice | None) -> int:
    if choice is None or choice.widest is None:
        return 1
    return choice.widest * _most_ways_on(choice.following)


def _guess_among(t: Table, offers: tuple[Offer, ...], seat: int, given: Words) -> bool:
    """The same for several actions, each weighted by the most moves that it could have."""
    pools: list[Words] = []
    ends: list[int] = []
    total = 0
    for offer in offers:
        first, own, pool = offer.action.first, given_to(offer, given), NOTHING
        if is_open(t, offer.action, seat, own):
            pool = options_for(t, first, seat, own, NOTHING) if first else _ONE
        pools.append(pool)
        total += len(pool) * _most_ways_on(first.following if first else None)
        ends.append(total)
    spend(t, 2 + (total >> 2))
    for _ in range(min(total, _TRIES_BEFORE_LISTING)):
        pick, at = random_below(t, total), 0
        while pick >= ends[at]:
            at += 1
        for offer in offers:
            if offer.number - offers[0].number == at:
                first, chosen = offer.action.first, [0] * len(offer.action.choices)
                if first:
                    chosen[0] = pools[at][pick % len(pools[at])]
                if not first or _guess_on(t, first, seat, given_to(offer, given), chosen, 1):
                    _answer(t, offer.number, chosen)
                    return True
    return False


def _guess_set(t: Table, offer: Offer, choice: Choice, seat: int, given: Words) -> bool:
    """Tries a few sets, which is enough unless nearly all are refused."""
    if not is_open(t, offer.action, seat, given):
        return False
    if choice.sets:
        return _draw_listed(t, offer, choice, seat, given)
    groups = groups_for(t, choice, seat, given, NOTHING)
    sizes = sizes_for(t, choice, seat, given, NOTHING, groups)
    if sizes[0] > sizes[1]:
        return False
    is_simple = sizes[0] == sizes[1] and size_of_groups(groups) == len(groups)
    ways = _NO_WAYS if is_simple else count_ways(t, groups, sizes[1])
    chosen: list[Word] = []
    for _ in range(_TRIES_BEFORE_LISTING):
        spend(t, 2 + len(groups))
        chosen.clear()
        if is_simple:
            put_random_subset(t, chosen, groups, sizes[0])
        else:
            put_set(chosen, groups, random_set(t, groups, ways, sizes[0], sizes[1]))
        if passes(t, choice, seat, given, chosen):
            _answer(t, offer.number, chosen)
            return True
    return False


def _draw_listed(t: Table, offer: Offer, choice: Choice, seat: int, given: Words) -> bool:
    sets = list(listed_sets(t, choice, seat, given, NOTHING))
    while sets:
        at = random_below(t, len(sets))
        chosen: list[Word] = []
        put(chosen, sets[at])
        if passes(t, choice, seat, given, chosen):
            _answer(t, offer.number, chosen)
            return True
        sets[at] = sets[-1]
        sets.pop()
    return False


def _guess_on(t: Table, made: Choice, seat: int, given: Words, chosen: list[Word], at: int) -> bool:
    if not passes(t, made, seat, given, chosen):
        return False
    choice = made.following
    if choice is None or choice.widest is None:
        return True
    options = options_for(t, choice, seat, given, chosen)
    pick = random_below(t, choice.widest)
    if pick >= len(options):
        return False
    chosen[at] = options[pick]
    return _guess_on(t, choice, seat, given, chosen, at + 1)


def _has_choices(offers: tuple[Offer, ...]) -> bool:
    for offer in offers:
        if offer.last:
            return True
    return False


def _draw_bare(t: Table, offers: tuple[Offer, ...], seat: int, given: Words) -> bool:
    legal: list[int] = []
    for offer in offers:
        if is_open(t, offer.action, seat, given_to(offer, given)):
            legal.append(offer.number)
    if not legal:
        return False
    _answer(t, legal[random_below(t, len(legal))], NOTHING)
    return True


def _has_sets(offers: tuple[Offer, ...]) -> bool:
    for offer in offers:
        if offer.last and offer.last.sizes:
            return True
    return False


def _answer(t: Table, number: int, chosen: Words) -> None:
    t.answer.clear()
    t.answer.append(number)
    for word in chosen:
        t.answer.append(word)


def _draw_single(t: Table, offer: Offer, choice: Choice, seat: int, given: Words) -> bool:
    if not is_open(t, offer.action, seat, given):
        return False
    options = options_for(t, choice, seat, given, NOTHING)
    if not options:
        return False
    at = random_below(t, len(options))
    chosen = [options[at]]
    if not passes(t, choice, seat, given, chosen):
        rest = list(options)
        spend(t, len(rest))
        while True:
            rest[at] = rest[-1]
            rest.pop()
            if not rest:
                return False
            at = random_below(t, len(rest))
            chosen[0] = rest[at]
            if passes(t, choice, seat, given, chosen):
                break
    _answer(t, offer.number, chosen)
    return True


def _begin(
    t: Table,
    choice: Choice | None,
    seat: int,
    given: Words,
    chosen: list[Word],
    number: int,
    beginnings: list[list[Word]],
    pools: list[Words],
    weights: list[float],
) -> None:
    if choice and choice.following:
        for words in _ways_on(t, choice, seat, given, chosen):
            _begin(t, choice.following, seat, given, words, number, beginnings, pools, weights)
        return
    pool, weight = _ONE, 1.0
    if choice and choice.sets:
        weight = float(len(listed_sets(t, choice, seat, given, chosen)))
    elif choice and choice.sizes:
        groups = groups_for(t, choice, seat, given, chosen)
        sizes = sizes_for(t, choice, seat, given, chosen, groups)
        weight = count_sets(count_ways(t, groups, max(sizes[1], 0)), sizes[0], sizes[1])
    elif choice and choice.ceiling:
        pool, weight = NOTHING, float(choice.ceiling(t, seat, given, chosen))
    elif choice:
        pool = options_for(t, choice, seat, given, chosen)
        weight = float(len(pool))
    spend(t, 2)
    if weight > 0:
        beginnings.append(chosen + [number])
        pools.append(pool)
        weights.append(weight)


def _ways_on(
    t: Table, choice: Choice, seat: int, given: Words, chosen: list[Word]
) -> Iterator[list[Word]]:
    """Yields `chosen` with each allowed value of this choice at its end."""
    start = len(chosen)
    if choice.sets:
        for _ in sets_for(t, choice, seat, given, chosen):
            if passes(t, choice, seat, given, chosen):
                yield chosen
    elif choice.sizes:
        for way in _some_sets(t, choice, seat, given, chosen):
            chosen.extend(way)
            if passes(t, choice, seat, given, chosen):
                yield chosen
            del chosen[start:]
    else:
        options = options_for(t, choice, seat, given, chosen)
        for option in (
            choice.allowed(t, seat, given, chosen, options) if choice.allowed else options
        ):
            chosen.append(option)
            yield chosen
            chosen.pop()


def _some_sets(t: Table, choice: Choice, seat: int, given: Words, chosen: Words) -> Sequence[Words]:
    groups = groups_for(t, choice, seat, given, chosen)
    sizes = sizes_for(t, choice, seat, given, chosen, groups)
    ways = count_ways(t, groups, max(sizes[1], 0))
    found: list[list[Word]] = []
    if count_sets(ways, sizes[0], sizes[1]) > _MOST_SETS_FOLLOWED and not choice.refusal:
        for _ in range(_SETS_SAMPLED):
            found.append([])
            put_set(found[-1], groups, random_set(t, groups, ways, sizes[0], sizes[1]))
        return found
    words: list[Word] = []
    for size in each_set(groups, sizes[0], sizes[1], words):
        spend(t, 8 + size)
        found.append(list(words))
    return found


def _try(
    t: Table,
    last: Choice | None,
    seat: int,
    given: Words,
    chosen: list[Word],
    pools: list[Words],
    at: int,
) -> bool:
    """Makes the last choice at random. A single one that is refused leaves its pool."""
    if last is None:
        return True
    if last.sets:
        sets = listed_sets(t, last, seat, given, chosen)
        put(chosen, sets[random_below(t, len(sets))])
        return passes(t, last, seat, given, chosen)
    if last.sizes:
        groups = groups_for(t, last, seat, given, chosen)
        sizes = sizes_for(t, last, seat, given, chosen, groups)
        ways = count_ways(t, groups, sizes[1])
        put_set(chosen, groups, random_set(t, groups, ways, sizes[0], sizes[1]))
        return passes(t, last, seat, given, chosen)
    pool = pools[at]
    pick = random_below(t, len(pool))
    chosen.append(pool[pick])
    if passes(t, last, seat, given, chosen):
        return True
    spend(t, 1 + (len(pool) >> 3))
    rest = list(pool)
    rest[pick] = rest[-1]
    rest.pop()
    pools[at] = rest
    return False


def _sum(weights: Sequence[float]) -> float:
    total = 0.0
    for weight in weights:
        total += weight
    return total


def _weighted(t: Table, weights: Sequence[float], total: float) -> int:
    left, last = random_share(t) * total, 0
    for at, weight in enumerate(weights):
        if left < weight:
            return at
        left -= weight
        last = at if weight > 0 else last
    return last


def _draw_from_list(t: Table, offers: tuple[Offer, ...], seat: int, given: Words) -> int:
    """For sets of which few or none are legal. Gives how many answers it listed."""
    found: list[Word] = []
    count = 0
    for offer in offers:
        count += list_offer(t, offer, seat, given, _MOST_MOVES, found)
    if count > 0:
        t.answer[:] = nth_answer(found, random_below(t, count))
    return count


def nth_answer(found: Words, number: int) -> Words:
    at = 0
    for _ in range(number):
        at = skip(found, at, 1)
    return take1(found, at)
