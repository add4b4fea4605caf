"""Which answers an ask allows. This is the one place that says so, for people, bots and playouts.

`given` are the values that the ask hands its actions, and `chosen` the choices so far, both as flat
words. Each function is translated anew for each action, so the chain of choices becomes loops.
"""

from collections.abc import Iterator, Sequence

from rulekit.runtime.choices import (
    Groups,
    alike_pieces,
    alike_values,
    as_foremost,
    count_sets,
    count_ways,
    different_values,
    each_set,
    may_be_alike,
    put_set,
    random_set,
    set_key,
    size_of_groups,
)
from rulekit.runtime.hashes import firsts, reseed
from rulekit.runtime.program import Action, Ask, Choice, Offer
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import Word, Words, put, skip, take1

NOTHING: Words = []
_MISSES_BEFORE_GUESSING, _MISSES_A_GUESS = 256, 4


def given_to(offer: Offer, given: Words) -> Words:
    if offer.segment is None:
        return NOTHING
    at = 0
    for _ in range(offer.segment):
        at = skip(given, at, 1)
    return take1(given, at)


def groups_for(t: Table, choice: Choice, seat: int, given: Words, chosen: Words) -> Groups:
    return _grouped(t, choice, seat, given, chosen, choice.candidates(t, seat, given, chosen))


def _grouped(
    t: Table, choice: Choice, seat: int, given: Words, chosen: Words, candidates: Words
) -> Groups:
    if not choice.has_twins:
        return alike_values(t, candidates)
    singled = choice.singled(t, seat, given, chosen) if choice.singled else NOTHING
    return alike_pieces(t, seat, candidates, singled)


def options_for(t: Table, choice: Choice, seat: int, given: Words, chosen: Words) -> Words:
    """One candidate for each different choice. The list may be the table's own."""
    candidates: Words = choice.candidates(t, seat, given, chosen)
    if choice.is_plain or (choice.has_twins and not may_be_alike(t, candidates)):
        return candidates
    if not choice.has_twins:
        return different_values(t, candidates)
    return [group[0] for group in _grouped(t, choice, seat, given, chosen, candidates)]


def passes(t: Table, choice: Choice, seat: int, given: Words, chosen: Words) -> bool:
    """For a choice that is the last in `chosen`."""
    return not choice.refusal or choice.refusal(t, seat, given, chosen) == 0


def is_open(t: Table, action: Action, seat: int, given: Words) -> bool:
    return not action.refusal or action.refusal(t, seat, given, NOTHING) == 0


def complete(
    t: Table,
    choice: Choice | None,
    seat: int,
    given: Words,
    chosen: list[Word],
    found: list[Word],
    room: int,
) -> int:
    """Adds each legal way to go on from here to `found`, as a list, until `room` is used up.

    Gives the room that is left.
    """
    if choice is None:
        found.append(len(chosen))
        found.extend(chosen)
        return room - 1
    if choice.sizes:
        return _complete_set(t, choice, seat, given, chosen, found, room)
    options = options_for(t, choice, seat, given, chosen)
    spend(t, len(options))
    following, length = choice.following, len(chosen) + 1
    for option in choice.allowed(t, seat, given, chosen, options) if choice.allowed else options:
        if following:
            chosen.append(option)
            room = complete(t, following, seat, given, chosen, found, room)
            chosen.pop()
        else:
            found.append(length)
            if chosen:
                found.extend(chosen)
            found.append(option)
            room -= 1
        if room == 0:
            break
    return room


def listed_sets(
    t: Table, choice: Choice, seat: int, given: Words, chosen: Words
) -> Sequence[Words]:
    """The different ones. Pieces that are one choice stand for each other."""
    assert choice.sets
    sets = [
        [word for word in one if word is not None] for one in choice.sets(t, seat, given, chosen)
    ]
    spend(t, 4 * size_of_groups(sets) + len(sets))
    if choice.has_twins:
        groups = groups_for(t, choice, seat, given, chosen)
        spend(t, size_of_groups(sets) * len(groups))
        sets = [as_foremost(groups, members) for members in sets]
    first = firsts([set_key(members) for members in sets])
    return [members for at, members in enumerate(sets) if first[at] == at]


def position_among_sets(
    t: Table, choice: Choice, seat: int, given: Words, chosen: Words, members: Words
) -> int:
    """Where these stand among the `listed_sets`, or -1."""
    if choice.has_twins:
        members = as_foremost(groups_for(t, choice, seat, given, chosen), members)
    keys = [set_key(one) for one in listed_sets(t, choice, seat, given, chosen)]
    return keys.index(set_key(members)) if set_key(members) in keys else -1


def sets_for(
    t: Table, choice: Choice, seat: int, given: Words, chosen: list[Word]
) -> Iterator[int]:
    """Yields the size of each set that may be picked, while that set is at the end of `chosen`."""
    if choice.sets:
        start = len(chosen)
        for members in listed_sets(t, choice, seat, given, chosen):
            put(chosen, members)
            yield len(members)
            del chosen[start:]
    else:
        groups = groups_for(t, choice, seat, given, chosen)
        sizes = sizes_for(t, choice, seat, given, chosen, groups)
        for size in each_set(groups, sizes[0], sizes[1], chosen):
            spend(t, 2 + (len(groups) >> 3))
            yield size


def _complete_set(
    t: Table,
    choice: Choice,
    seat: int,
    given: Words,
    chosen: list[Word],
    found: list[Word],
    room: int,
) -> int:
    start = len(chosen)
    for _ in sets_for(t, choice, seat, given, chosen):
        if passes(t, choice, seat, given, chosen):
            room = complete(t, choice.following, seat, given, chosen, found, room)
        if room == 0:
            break
    del chosen[start:]
    return room


def sizes_for(
    t: Table, choice: Choice, seat: int, given: Words, chosen: Words, groups: Groups
) -> list[int]:
    """The least and the most members that a set of these can have."""
    assert choice.sizes
    sizes: Words = choice.sizes(t, seat, given, chosen)
    return [max(sizes[0], 0), min(sizes[1], size_of_groups(groups))]


def can(t: Table, action: Action, seat: int, given: Words) -> bool:
    if action.refusal and not is_open(t, action, seat, given):
        return False
    return not action.first or _has_way(t, action.first, seat, given, [])


def _has_way(t: Table, choice: Choice, seat: int, given: Words, chosen: list[Word]) -> bool:
    """Whether there is a legal way to go on from here. If so, `chosen` is left longer."""
    if choice.sets:
        for _ in sets_for(t, choice, seat, given, chosen):
            if _leads_on(t, choice, seat, given, chosen):
                return True
        return False
    if choice.sizes:
        return _has_set(t, choice, seat, given, chosen)
    options = options_for(t, choice, seat, given, chosen)
    spend(t, len(options))
    for option in choice.allowed(t, seat, given, chosen, options) if choice.allowed else options:
        if not choice.following:
            return True
        chosen.append(option)
        if _has_way(t, choice.following, seat, given, chosen):
            return True
        chosen.pop()
    return False


def _has_set(t: Table, choice: Choice, seat: int, given: Words, chosen: list[Word]) -> bool:
    """Sets that follow each other are alike and so fail alike. So it also guesses, at no charge."""
    groups, before = groups_for(t, choice, seat, given, chosen), list(chosen)
    sizes = sizes_for(t, choice, seat, given, chosen, groups)
    ways: list[float] = []
    misses = 0
    for _ in each_set(groups, sizes[0], sizes[1], chosen):
        spend(t, 2 + (len(groups) >> 3))
        if _leads_on(t, choice, seat, given, chosen):
            return True
        misses += 1
        if misses >= _MISSES_BEFORE_GUESSING and misses % _MISSES_A_GUESS == 0:
            fuel, seed, guess = t.fuel, t.seed, list(before)
            if not ways:
                ways = count_ways(t, groups, sizes[1])
            reseed(t, 0, misses)
            put_set(guess, groups, random_set(t, groups, ways, sizes[0], sizes[1]))
            t.seed = seed
            is_found = _leads_on(t, choice, seat, given, guess)
            t.fuel = fuel
            if is_found:
                return True
    return False


def _leads_on(t: Table, made: Choice, seat: int, given: Words, chosen: list[Word]) -> bool:
    if not passes(t, made, seat, given, chosen):
        return False
    return not made.following or _has_way(t, made.following, seat, given, chosen)


def count_free_sets(t: Table, choice: Choice, seat: int, given: Words) -> float:
    """How many moves an action has whose only choice is a set, if nothing is required of that."""
    if choice.sets:
        return float(len(listed_sets(t, choice, seat, given, NOTHING)))
    groups = groups_for(t, choice, seat, given, NOTHING)
    sizes = sizes_for(t, choice, seat, given, NOTHING, groups)
    return count_sets(count_ways(t, groups, max(sizes[1], 0)), sizes[0], sizes[1])


def open_tier(t: Table, ask: Ask, seat: int, given: Words) -> int:
    """The number of the tier that applies to this seat now, or -1 if it has no legal move."""
    number = 0
    for tier in ask.tiers:
        for offer in tier:
            if can(
                t, offer.action, seat, NOTHING if offer.segment is None else given_to(offer, given)
            ):
                return number
        number += 1
    return -1


def list_offer(
    t: Table, offer: Offer, seat: int, given: Words, most: int, found: list[Word]
) -> int:
    """Adds up to so many answers to `found`, each as a list. Gives how many there were."""
    own = given_to(offer, given)
    if not is_open(t, offer.action, seat, own):
        return 0
    start = 0
    lists: list[Word] = []
    count = most - complete(t, offer.action.first, seat, own, [], lists, most)
    for _ in range(count):
        following = start + 1 + lists[start]
        found.append(lists[start] + 1)
        found.append(offer.number)
        found.extend(lists[start + 1 : following])
        start = following
    return count


def list_answers(t: Table, ask: Ask, seat: int, given: Words, most: int, found: list[Word]) -> int:
    """The same for the tier that applies, with up to `most` for each of its actions."""
    for tier in ask.tiers:
        count = 0
        for offer in tier:
            count += list_offer(t, offer, seat, given, most, found)
        if count > 0:
            return count
    return 0


def is_legal(t: Table, ask: Ask, seat: int, given: Words, answer: Words) -> bool:
    """Whether an answer that was sealed earlier could still be given."""
    if seat not in t.players:
        return False
    number = 0
    for tier in ask.tiers:
        for offer in tier:
            if answer[0] == offer.number:
                own = given_to(offer, given)
                applies = number == 0 or open_tier(t, ask, seat, given) == number
                opens = applies and is_open(t, offer.action, seat, own)
                return opens and _fits(t, offer.action.first, seat, own, answer[1:], 0)
        number += 1
    return False


def _fits(t: Table, choice: Choice | None, seat: int, given: Words, chosen: Words, at: int) -> bool:
    if choice is None:
        return True
    candidates: Words = choice.candidates(t, seat, given, chosen)
    if choice.sizes:
        members = take1(chosen, at)
        sizes: Sequence[int] = choice.sizes(t, seat, given, chosen)
        spend(t, len(members) * len(candidates) >> 4)
        if not sizes[0] <= len(members) <= sizes[1]:
            return False
        for member in members:
            if members.count(member) > candidates.count(member):
                return False
        if choice.sets and position_among_sets(t, choice, seat, given, chosen, members) < 0:
            return False
        at += len(members)
    elif chosen[at] not in candidates:
        return False
    passed = passes(t, choice, seat, given, chosen)
    return passed and _fits(t, choice.following, seat, given, chosen, at + 1)
