"""Takes back a move that failed half-way, without the cost of copying the table for each move."""

from collections.abc import Sequence

from rulekit.engine import driver
from rulekit.engine.answers import Answer
from rulekit.engine.chance import Outcome, ReplayedChance
from rulekit.engine.notation.move_parser import pick_blindly
from rulekit.runtime.table import Table

MOST_MOVES = 32
# A seat, its answer, the text of that, and the chance that followed.
Made = tuple[int, Answer, str, Sequence[Outcome]]


def rebuilt(checkpoint: Table, moves: Sequence[Made]) -> Table:
    """A new table, on which the moves since the checkpoint have been made again."""
    table = checkpoint.copy()
    for seat, answer, text, outcomes in moves:
        table.chance = ReplayedChance(outcomes)
        driver.set_budget(table, table.chance)
        driver.answer(table, seat, pick_blindly(table, seat, answer), text)
    driver.set_budget(table, None)
    return table
