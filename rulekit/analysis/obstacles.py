"""Says what stands in the way of a seat that has no legal move."""

from collections.abc import Iterator
from itertools import islice

from rulekit.engine import choosing
from rulekit.engine.table import Table
from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.model.program import Ask, Offer
from rulekit.model.types import Value

_MOST_TRIED = 500
_MOST_TOLD = 5

Known = tuple[Value, ...]


def obstacles(table: Table, ask: Ask, seat: int, given: Known) -> list[str]:
    """A sentence for each requirement that refuses a move, and each choice without candidates."""
    found: dict[str, None] = {}
    table.refuel()
    for offer in ask.offers:
        try:
            for reason in islice(_dead_ends(offer, (table, seat, *given), 0), _MOST_TRIED):
                found[f"{seat_name(seat)} cannot {offer.action}: {reason}."] = None
        except Fault:
            continue
    return list(found)[:_MOST_TOLD]


def _dead_ends(offer: Offer, known: Known, level: int) -> Iterator[str]:
    refusal = offer.refusals[level]
    sentence = refusal(*known) if refusal else None
    if sentence is not None:
        yield f'"{sentence}"'
    elif level < len(offer.choices):
        choice = offer.choices[level]
        groups = choosing.alike_values(choice.candidates(*known))
        options = [group[0] for group in groups]
        if choice.sizes:
            options = list(
                islice(choosing.sets(known[0], groups, *choice.sizes(*known)), _MOST_TRIED)
            )
        if not options:
            yield f"there is {'too little' if groups else 'nothing'} to choose for {choice.name}"
        for option in options:
            yield from _dead_ends(offer, (*known, option), level + 1)


def all_obstacles(table: Table, asks: tuple[Ask, ...]) -> list[str]:
    """For a game that is stuck: why the actions that take no values have no move."""
    for seat in table.players:
        for ask in (ask for ask in asks if not ask.given):
            try:
                table.refuel()
                blocked = not any(offer.able(table, seat) for offer in ask.offers)
            except Fault:
                continue
            if blocked and (found := obstacles(table, ask, seat, ())):
                return found
    return []
