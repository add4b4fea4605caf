"""Who wins with whom. A party is a mask of seats: a team, a lone seat, or all who co-operate."""

from collections.abc import Sequence

from rulekit.compiler.facts import free_locals
from rulekit.language.checked import values as v
from rulekit.language.checked.rules import Rules


def is_cooperative(rules: Rules) -> bool:
    """Whether all are in one fixed team, or else every ending names everybody or nobody."""
    players = rules.layout.players
    if rules.teams:
        return players > 1 and len(rules.layout.team_of(0)) == players
    named = [ending.winners for ending in rules.endings]
    if players == 1 or not named:
        return False
    sizes = [_sizes(winners.body, players) if winners else {1} for winners in named]
    return set[int]().union(*sizes) - {0} == {players}


def _sizes(winners: v.Expr, players: int) -> set[int]:
    """How many a list of winners may hold, or 1 where that cannot be told."""
    match winners:
        case v.Players():
            return {players}
        case v.Constant(value=tuple() | None as seats):
            return {len(set(seats or ()) - {None})}
        case v.ListOf(items=()):
            return {0}
        case v.Lone():
            return _sizes(winners.operand, players)
        case v.Conditional():
            return _sizes(winners.then, players) | _sizes(winners.otherwise, players)
        case v.Where() if winners.element not in free_locals(winners.body):
            return {0} | _sizes(winners.source, players)
        case v.Define():
            return _sizes(winners.definition.body, players)
    return {1}


def parties_of(teams: Sequence[int], players: int) -> list[int]:
    """The teams in their order, and then the lone seats. A seat counts for its first team."""
    parties, taken = [], 0
    for members in teams:
        parties.append(members & ~taken)
        taken |= members
    return parties + [1 << seat for seat in range(players) if not taken >> seat & 1]
