"""Decides whether a game that has outlasted the limit on moves is one that never ends."""

from collections.abc import Iterator

from rulekit.analysis.obstacles import all_obstacles
from rulekit.analysis.trial import Trial
from rulekit.api.rulebook import Rulebook
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.functions import Fault
from rulekit.runtime.asks import give_answer, list_pending
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, skip, take1

_MOST_MOVES_TRIED = 10_000
_TRIES_BY_CHANCE = 100


def outlasted(trial: Trial) -> bool:
    return trial.going and trial.table.move_count >= limits.MOVES_IN_A_GAME


def is_trapped(trial: Trial) -> bool:
    """Whether all moves from here lead round a few positions, in none of which the game is over."""
    pending, seen = [trial.table.unobserved_copy()], {_position(trial.table)}
    try:
        for tried, table in enumerate(_successors(pending)):
            if table.over or tried > _MOST_MOVES_TRIED:
                return False
            if (position := _position(table)) not in seen:
                seen.add(position)
                pending.append(table)
    except Fault:
        return False
    return True


def _position(table: Table) -> object:
    flat = table.words, table.sides, table.stack, table.given, table.waiting, table.players
    lists = map(tuple, (*flat, *table.at, *table.lists, *table.sealed))
    return (table.ask, table.turn, table.next_turn, *lists)


def _successors(pending: list[Table]) -> Iterator[Table]:
    seed = 0
    while pending:
        table = pending.pop()
        for seat in table.waiting:
            found: list[Word] = []
            at = 0
            for _ in range(list_pending(table, seat, _MOST_MOVES_TRIED + 2, found)):
                for _ in range(_TRIES_BY_CHANCE):
                    after = table.unobserved_copy()
                    after.seed, after.answer = seed, list(take1(found, at))
                    give_answer(after, seat)
                    yield after
                    if after.seed == seed:
                        break
                    seed = after.seed
                at = skip(found, at, 1)


def never_ends(rulebook: Rulebook, trial: Trial) -> Diagnostic:
    ask = trial.table.pending
    assert ask is not None
    if is_trapped(trial):
        advice = "\n".join(
            [
                "No move leads out of the same few positions.",
                *all_obstacles(trial.table),
                "Allow a move that does, or add an ending for that case.",
            ]
        )
    else:
        advice = (
            "Check that an ending can come true, or that the turns run out.\n"
            "If only purposeful play ends this game, add a test that reaches an ending."
        )
    return Diagnostic(
        "never-ends",
        f"a game of random moves is still going after {limits.MOVES_IN_A_GAME:,} moves",
        rulebook.rules.entries["turns"].key.span,
        advice,
        notes=((ask.span, "it is still asking here"),),
    )
