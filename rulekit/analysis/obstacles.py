"""Says what stands in the way of a seat that has no legal move."""

from collections.abc import Iterator
from itertools import islice

from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.runtime.choices import alike_values
from rulekit.runtime.legality import given_to, open_tier, sets_for
from rulekit.runtime.program import Action, Ask
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word, Words

_MOST_TRIED = 500
_MOST_TOLD = 5


def obstacles(table: Table, ask: Ask, seat: int, given: Words) -> list[str]:
    """A sentence for each requirement that refuses a move, and each choice without candidates."""
    found: dict[str, None] = {}
    refuel(table)
    for offer in ask.offers:
        reasons = _dead_ends(table, offer.action, seat, given_to(offer, given), [], 0)
        try:
            for reason in islice(reasons, _MOST_TRIED):
                found[f"{seat_name(seat)} cannot {offer.action.name}: {reason}."] = None
        except Fault:
            continue
    return list(found)[:_MOST_TOLD]


def _broken_requirement(
    table: Table, action: Action, seat: int, given: Words, chosen: Words, level: int
) -> str | None:
    """Of those that can be tested once so many choices have been made."""
    refusal = action.choices[level - 1].refusal if level else action.refusal
    number = refusal(table, seat, given, chosen) if refusal else 0
    return action.sentences[number - 1] if number else None


def _dead_ends(
    table: Table, action: Action, seat: int, given: Words, chosen: list[Word], level: int
) -> Iterator[str]:
    sentence = _broken_requirement(table, action, seat, given, chosen, level)
    if sentence is not None:
        yield f'"{sentence}"'
    elif level < len(action.choices):
        choice = action.choices[level]
        groups = alike_values(table, choice.candidates(table, seat, given, chosen))
        options = [[group[0]] for group in groups]
        if choice.sizes:
            sets = sets_for(table, choice, seat, given, words := chosen[:])
            options = [words[len(chosen) :] for _ in islice(sets, _MOST_TRIED)]
        if not options:
            yield f"there is {'too little' if groups else 'nothing'} to choose for {choice.name}"
        for option in options:
            yield from _dead_ends(table, action, seat, given, chosen + option, level + 1)


def all_obstacles(table: Table) -> list[str]:
    """For a game that is stuck: why the actions that take no values have no move."""
    program = table.program
    asks = [ask for ask in program.asks if not program.given_shapes[ask.number]]
    for seat in table.players:
        for ask in asks:
            try:
                refuel(table)
                blocked = open_tier(table, ask, seat, []) < 0
            except Fault:
                continue
            if blocked and (found := obstacles(table, ask, seat, [])):
                return found
    return []
