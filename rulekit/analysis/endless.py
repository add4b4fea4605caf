"""Decides whether a game that has outlasted the limit on moves is one that never ends."""

import sys

from rulekit.analysis.trial import Trial
from rulekit.api.rulebook import Rulebook
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic

_MOVES_TO_SETTLE = 1_000


def outlasted(trial: Trial) -> bool:
    return trial.going and trial.table.move_count >= limits.MOVES_IN_A_GAME


def is_trapped(trial: Trial) -> bool:
    """Whether play, after a while, only comes back to positions that it has been in."""
    positions: set[object] = set()

    def note(trial: Trial) -> None:
        table = trial.table
        parts = (table.at, table.variables, table.values, table.frame)
        positions.add((table.block, table.turn, *map(tuple, parts)))

    trial.play(sys.maxsize, note, trial.table.move_count + _MOVES_TO_SETTLE)
    known = len(positions)
    trial.play(sys.maxsize, note, trial.table.move_count + _MOVES_TO_SETTLE)
    return trial.going and len(positions) == known


def never_ends(rulebook: Rulebook, trial: Trial) -> Diagnostic:
    assert trial.table.asking is not None
    if is_trapped(trial):
        advice = "The same few positions keep coming back. Add an ending for that case."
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
