"""Decides whether a game that has outlasted the limit on moves is one that never ends."""

from collections.abc import Iterator

from rulekit.analysis.obstacles import all_obstacles
from rulekit.analysis.trial import Trial
from rulekit.api.rulebook import Rulebook
from rulekit.engine import asking, driver
from rulekit.engine.chance import RecordedChance
from rulekit.engine.table import Table
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.functions import Fault
from rulekit.model.program import Program

_MOST_MOVES_TRIED = 10_000
_TRIES_BY_CHANCE = 100


def outlasted(trial: Trial) -> bool:
    return trial.going and trial.table.move_count >= limits.MOVES_IN_A_GAME


def is_trapped(trial: Trial) -> bool:
    """Whether all moves from here lead round a few positions, in none of which the game is over."""
    pending, seen = [trial.table], {_position(trial.table)}
    try:
        for tried, table in enumerate(_successors(trial.program, pending)):
            if table.outcome or tried > _MOST_MOVES_TRIED:
                return False
            if (position := _position(table)) not in seen:
                seen.add(position)
                pending.append(table)
    except Fault:
        return False
    return True


def _position(table: Table) -> object:
    lists = map(tuple, (table.at, table.variables, table.values))
    return (table.asking, table.frame, table.turn, table.next_turn, table.players, *lists)


def _successors(program: Program, pending: list[Table]) -> Iterator[Table]:
    chance = RecordedChance(0, 0)
    while pending:
        table = pending.pop()
        assert table.asking is not None
        ask, waiting, given, _ = table.asking
        for seat in waiting:
            table.refuel()
            for answer in asking.answers(table, ask, seat, given):
                for _ in range(_TRIES_BY_CHANCE):
                    after = table.unobserved_copy()
                    after.chance, chance.outcomes = chance, []
                    driver.answer(program, after, seat, answer)
                    yield after
                    if not chance.outcomes:
                        break


def never_ends(rulebook: Rulebook, trial: Trial) -> Diagnostic:
    assert trial.table.asking is not None
    if is_trapped(trial):
        advice = "\n".join(
            [
                "No move leads out of the same few positions.",
                *all_obstacles(trial.table, trial.program.asks),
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
        notes=((trial.table.asking.ask.span, "it is still asking here"),),
    )
