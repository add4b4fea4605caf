"""What happens at an ask: who can move, which answers are legal, and drawing one at random."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from rulekit.engine.table import Asking, Table
from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.model.program import Answer, Ask
from rulekit.model.types import Value
from rulekit.model.wording import listed

Given = tuple[Value, ...]


class NoLegalMove(Fault):
    """`given` is known outside playouts, and lets `validate` say what is in the way."""

    def __init__(self, ask: Ask, seat: int, given: Given | None) -> None:
        actions = listed(dict.fromkeys(offer.action for offer in ask.offers), "or")
        super().__init__(
            "no-legal-move",
            f"{seat_name(seat)} is asked to {actions}, but has no legal move",
            "If that may happen, add `if able` to skip the player, or offer more with `otherwise`.",
        )
        self.ask, self.seat, self.given = ask, seat, given


def no_legal_move(ask: Ask, seat: int, given: Given | None = None) -> NoReturn:
    raise NoLegalMove(ask, seat, given)


def open_tier(table: Table, ask: Ask, seat: int, given: Given) -> tuple[int, ...]:
    """The offers that apply to this seat now: none, if it has no legal move."""
    for tier in ask.tiers:
        for number in tier:
            if ask.offers[number].able(table, seat, *given):
                return tier
    return ()


def _listed(table: Table, ask: Ask, tier: tuple[int, ...], seat: int, given: Given) -> list[Answer]:
    return [move for number in tier for move in ask.offers[number].moves(table, seat, *given)]


def answers(table: Table, ask: Ask, seat: int, given: Given) -> list[Answer]:
    for tier in ask.tiers:
        found = _listed(table, ask, tier, seat, given)
        if found:
            return found
    return []


def draw(table: Table, ask: Ask, seat: int, given: Given) -> Answer | None:
    """One of `answers`, each equally likely."""
    for tier in ask.tiers:
        if len(tier) == 1:
            answer: Answer | None = ask.offers[tier[0]].draw(table, seat, *given)
            if answer:
                return answer
            continue
        found = _listed(table, ask, tier, seat, given)
        if found:
            return found[int(table.random() * len(found))]
    return None


def _asked(table: Table, seats: Iterable[int]) -> list[int]:
    return [seat for seat in table.players if seat in seats]


def wait(table: Table, ask: Ask, seats: Sequence[int], given: Given) -> bool:
    """Makes the game wait for those of these seats that can move, if any can."""
    waiting = []
    for seat in _asked(table, seats):
        if open_tier(table, ask, seat, given):
            waiting.append(seat)
        elif not ask.if_able:
            no_legal_move(ask, seat, given)
    if waiting:
        table.asking = Asking(ask, tuple(waiting), given)
    return bool(waiting)


def draw_in_race(
    table: Table, ask: Ask, seats: Sequence[int], given: Given
) -> tuple[int, Answer] | None:
    runners = _asked(table, seats)
    while runners:
        seat = runners.pop(int(table.random() * len(runners)))
        answer = draw(table, ask, seat, given)
        if answer:
            return seat, answer
    return None


def is_legal(table: Table, ask: Ask, seat: int, given: Given, answer: Answer) -> bool:
    """Whether an answer that was sealed earlier could still be given."""
    number, *chosen = answer
    if seat not in table.players:
        return False
    if number not in ask.tiers[0] and number not in open_tier(table, ask, seat, given):
        return False
    offer = ask.offers[number]
    for level, refusal in enumerate(offer.refusals):
        if refusal and refusal(table, seat, *given, *chosen[:level]) is not None:
            return False
        if level == len(chosen):
            break
        choice, value = offer.choices[level], chosen[level]
        candidates = choice.candidates(table, seat, *given, *chosen[:level])
        if choice.sizes is None:
            if value not in candidates:
                return False
            continue
        least, most = choice.sizes(table, seat, *given, *chosen[:level])
        if not least <= len(value) <= most:
            return False
        if any(value.count(member) > candidates.count(member) for member in value):
            return False
    return True
