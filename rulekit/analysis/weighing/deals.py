"""The unit of work: some consecutive deals of one side, free or with one thing barred."""

import time
from collections import Counter
from typing import NamedTuple

from rulekit.analysis.study.accounts import Account
from rulekit.analysis.study.batches import FaultyGame, undisturbed
from rulekit.analysis.study.measures import Gauge
from rulekit.analysis.study.piece_kinds import chosen_kinds
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.trial_match import accounts_of, policy_of
from rulekit.analysis.weighing.restriction import Thing, restricted
from rulekit.bots import BotError
from rulekit.model.diagnostics import RuleError

_EFFORT_OF_A_SEARCH = 200


class Order(NamedTuple):
    side: int
    thing: Thing | None
    numbers: range


class Played(NamedTuple):
    """`wins` has for each deal the parts of a win, summed over the seats, each in its own game.

    `effort` is counted in the moves of a policy.
    """

    wins: list[int]
    effort: int
    unfinished: int
    chosen: Counter[Thing]
    seconds: float


def play_deals(plan: Plan, order: Order) -> Played | FaultyGame:
    with undisturbed():
        rules = restricted(plan.sides[order.side], plan.players)
        gauge, began, seats = Gauge(plan, rules.game), time.perf_counter(), range(plan.players)
        bars = [rules.barred(seat, order.thing) for seat in seats] if order.thing else [[]]
        streams = [
            accounts_of(plan, rules.game, order.numbers, barred, is_brief=True) for barred in bars
        ]
        wins, accounts = [], []
        for number in order.numbers:
            try:
                games = list(map(next, streams))
            except (RuleError, BotError) as error:
                return FaultyGame.of(order.side, number, error)
            wins.append(sum(gauge.party_wins(games[seat % len(games)])[seat] for seat in seats))
            accounts += games
        moves = sum(account.move_count for account in accounts)
        return Played(
            wins,
            moves if policy_of(plan, rules.game) else moves * _EFFORT_OF_A_SEARCH,
            sum(account.outcome is None for account in accounts),
            _chosen(gauge, [] if order.thing else accounts),
            time.perf_counter() - began,
        )


def _chosen(gauge: Gauge, accounts: list[Account]) -> Counter[Thing]:
    kinds = chosen_kinds(gauge.layout)
    chosen = Counter(Thing("piece", kinds[n]) for account in accounts for n in account.picks[::2])
    for account in accounts:
        for name, times in zip(gauge.actions, account.actions, strict=True):
            chosen[Thing("action", name)] += times
    return chosen
