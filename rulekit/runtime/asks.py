"""What happens at an ask: it draws its answers or waits for them, and then hands each one out."""

from collections.abc import Sequence
from typing import NoReturn

from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.model.wording import listed
from rulekit.runtime.draws import draw
from rulekit.runtime.hashes import random_below
from rulekit.runtime.legality import is_legal, list_answers, open_tier
from rulekit.runtime.program import Ask
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word, Words

# After so much work random play comes to a halt at its next ask, so that it can be interrupted.
WORK_AT_A_STRETCH = 4_000_000


class NoLegalMove(Fault):
    def __init__(self, ask: Ask, seat: int, given: Words) -> None:
        actions = listed(dict.fromkeys(offer.action.name for offer in ask.offers), "or")
        super().__init__(
            "no-legal-move",
            f"{seat_name(seat)} is asked to {actions}, but has no legal move",
            "If that may happen, add `if able` to skip the player, or offer more with `otherwise`.",
        )
        self.ask, self.seat, self.given = ask, seat, given


def no_legal_move(ask: Ask, seat: int, given: Words) -> NoReturn:
    raise NoLegalMove(ask, seat, given)


def _drawn(t: Table, ask: Ask, seat: int, given: Words) -> bool:
    """Looking for moves has its own fuel, so that a move costs the same however it was found."""
    fuel = t.fuel
    t.fuel = t.budget
    found = draw(t, ask, seat, given)
    t.work += t.budget - t.fuel
    t.fuel = fuel
    if not found and not ask.if_able:
        no_legal_move(ask, seat, given)
    return found


def count_move(t: Table) -> None:
    t.move_count += 1
    refuel(t)
    if t.observer:
        t.observer.fuel = t.budget


def _is_random(t: Table, moves: int) -> bool:
    return t.move_count + moves <= t.random_until and t.work < WORK_AT_A_STRETCH


def _wait(t: Table, ask: Ask, seats: Sequence[int], given: Words) -> bool:
    """Makes the game wait for those of these seats that can move, if any can."""
    fuel = t.fuel
    for seat in t.players:
        if seat in seats:
            t.fuel = t.budget
            if open_tier(t, ask, seat, given) >= 0:
                t.waiting.append(seat)
            elif not ask.if_able:
                no_legal_move(ask, seat, given)
            t.work += t.budget - t.fuel
    t.fuel = fuel
    if not t.waiting:
        return False
    t.ask = ask.number
    t.given[:] = given
    return True


def must_wait_for_one(t: Table, ask: Ask, seat: int, given: Words) -> bool:
    """Otherwise the table's `answer` is the seat's, or is empty if the seat does not move."""
    t.answer.clear()
    t.mover = seat
    if not _is_random(t, 1):
        return _wait(t, ask, [seat], given)
    if (len(t.players) == t.box.players or seat in t.players) and _drawn(t, ask, seat, given):
        count_move(t)
    return False


def must_wait_for_race(t: Table, ask: Ask, seats: Sequence[int], given: Words) -> bool:
    t.answer.clear()
    if not _is_random(t, 1):
        return _wait(t, ask, seats, given)
    runners = [seat for seat in t.players if seat in seats]
    while runners:
        t.mover = runners.pop(random_below(t, len(runners)))
        if _drawn(t, ask, t.mover, given):
            count_move(t)
            break
    return False


def must_wait_for_sealed(t: Table, ask: Ask, seats: Sequence[int], given: Words) -> bool:
    """Otherwise all answers are in the table's `sealed`."""
    if not _is_random(t, t.box.players):
        return _wait(t, ask, seats, given)
    t.given[:] = given
    for seat in t.players:
        if seat in seats and _drawn(t, ask, seat, given):
            t.sealed[seat][:] = t.answer
            count_move(t)
    return False


def sealers(t: Table) -> list[int]:
    return [seat for seat in range(t.box.players) if t.sealed[seat]]


def unseal(t: Table, ask: Ask, seat: int) -> bool:
    """Makes the seat's sealed answer the one to carry out, unless it has lapsed."""
    t.answer[:] = t.sealed[seat]
    t.sealed[seat].clear()
    t.mover = seat
    if is_legal(t, ask, seat, t.given, t.answer):
        return True
    if t.observer:
        t.observer.lapsed(t, ask, seat)
    return False


def give_answer(t: Table, seat: int) -> None:
    """Takes the table's `answer` from a waiting seat, and goes on once the ask has all it needs."""
    assert t.ask is not None
    count_move(t)
    if t.program.is_sealed[t.ask]:
        t.sealed[seat][:] = t.answer
        t.waiting.remove(seat)
        if t.observer:
            t.observer.sealed(t, seat)
        if t.waiting:
            return
    t.waiting.clear()
    t.ask = None
    t.mover = seat
    t.program.run(t)


def draw_pending(t: Table, seat: int) -> None:
    """Draws an answer to the ask at which the game waits."""
    for ask in t.program.asks:
        if t.ask == ask.number:
            if not _drawn(t, ask, seat, t.given):
                no_legal_move(ask, seat, t.given)
            return


def list_pending(t: Table, seat: int, most: int, found: list[Word]) -> int:
    """Lists answers to it, as `list_answers` does."""
    refuel(t)
    for ask in t.program.asks:
        if t.ask == ask.number:
            return list_answers(t, ask, seat, t.given, most, found)
    return 0


def is_legal_now(t: Table, seat: int) -> bool:
    refuel(t)
    for ask in t.program.asks:
        if t.ask == ask.number:
            return is_legal(t, ask, seat, t.given, t.answer)
    return False


def any_waiting(t: Table) -> int:
    return t.waiting[random_below(t, len(t.waiting)) if len(t.waiting) > 1 else 0]
