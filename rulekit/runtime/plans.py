"""How much one of the game's plans wants a move."""

from rulekit.runtime.legality import given_to
from rulekit.runtime.program import Offer
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Words


def want_of(t: Table, plan: int, seat: int, answer: Words) -> int | None:
    """For an answer to the ask at which the game waits. It is None if the plan has no wish."""
    refuel(t)
    for ask in t.program.asks:
        if t.ask == ask.number:
            for offer in ask.offers:
                if answer[0] == offer.number:
                    return _want_in(t, offer, plan, seat, answer)
    return None


def _want_in(t: Table, offer: Offer, plan: int, seat: int, answer: Words) -> int | None:
    number = 0
    for wants in offer.action.wants:
        if wants and number == plan:
            want: int | None = wants(t, seat, given_to(offer, t.given), answer[1:])
            return want
        number += 1
    return None
