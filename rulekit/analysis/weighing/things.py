"""Finds what there is to weigh, and starts a sheet for each side."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import sqrt

from rulekit.analysis.study.measures import Gauge
from rulekit.analysis.study.piece_kinds import chosen_kinds, kindred
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.trial_match import accounts_of
from rulekit.analysis.weighing.restriction import Restricted, Thing, restricted
from rulekit.analysis.weighing.weights import RISK_OF_INTERVALS, Scale, Sheet, Weight
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.model.wording import choices_help, printable

_SCOUTING_GAMES, _SCOUTING_MOVES, _LONGEST_SCOUTING = 200, 20_000, 2_000
_GAMES_FOR_A_FIFTH = 1000


def _nameable(plan: Plan, rules: Restricted) -> list[str]:
    """A choice's type does not say which pieces it takes, so some random games must tell."""
    seats, most = ("random",) * plan.players, min(plan.max_moves, _LONGEST_SCOUTING)
    scouting, kinds = replace(plan, seats=seats, seed=0, max_moves=most), chosen_kinds(rules.layout)
    chosen, moves = set[str](), 0
    with suppress(RuleError):
        for account in accounts_of(scouting, rules.game, range(1, _SCOUTING_GAMES + 1), (), True):
            chosen.update(kinds[piece] for piece in account.picks[::2])
            if (moves := moves + account.move_count) > _SCOUTING_MOVES:
                break
        return kindred(rules.layout, chosen)
    # The games that count will report the fault, unless their bots keep clear of it.
    return list(dict.fromkeys(kinds))


def _things(rules: Restricted, pieces: Sequence[str]) -> list[Thing]:
    actions = [Thing("action", name) for name in rules.actions]
    return [Thing("piece", name) for name in dict.fromkeys(pieces)] + actions


def _named(listing: str, names: Sequence[str]) -> set[str]:
    """A label may have a comma of its own, so the longest beginning that is a name counts."""
    parts, found = listing.split(","), set[str]()
    while parts:
        for end in range(len(parts), 0, -1):
            text = ",".join(parts[:end]).strip()
            alike = {name for name in names if name.casefold() == text.casefold()}
            if alike:
                break
        else:
            known = choices_help("name", text, names)
            raise UsageError(printable(f'there is no piece or action called "{text}". {known}'))
        found |= {text} & alike or alike
        del parts[:end]
    return found


def _slight(plan: Plan, most: float) -> float:
    """A fifth of an even share, and at most 10 points. Asking for more games can halve it."""
    return min(0.1, most / 5) * max(0.5, min(1, sqrt(_GAMES_FOR_A_FIFTH / plan.games)))


def blank_sheets(plan: Plan, only: str | None) -> tuple[Sheet, ...]:
    """`only` is the names of the things to weigh, with commas between them."""
    sides = [restricted(side, plan.players) for side in plan.sides]
    if only is None:
        things = [_things(rules, _nameable(plan, rules)) for rules in sides]
    else:
        things = [_things(rules, chosen_kinds(rules.layout)) for rules in sides]
        names = _named(only, list(dict.fromkeys(t.name for own in things for t in own)))
        things = [[thing for thing in own if thing.name in names] for own in things]
    binding = [
        {thing: thing.kind == "piece" or thing.name in rules.avoidable for thing in own}
        for rules, own in zip(sides, things, strict=True)
    ]
    risk = RISK_OF_INTERVALS / 2 / max(1, sum(sum(own.values()) for own in binding))
    sheets = []
    for rules, own in zip(sides, binding, strict=True):
        gauge = Gauge(plan, rules.game)
        # Among lone seats, the free game gives out one win at most.
        most = 1 if gauge.teams or gauge.is_cooperative else 1 / plan.players
        scale = Scale(gauge.whole * plan.players, most, risk, _slight(plan, most))
        sheets.append(Sheet(scale, {t: Weight(t, scale, binds) for t, binds in own.items()}))
    return tuple(sheets)
