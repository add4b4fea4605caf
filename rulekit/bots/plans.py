"""The bots called `plan:NAME`, one for each of a game's plans."""

from collections.abc import Callable
from functools import partial

from rulekit.api import Game, Move, rulebook_of, table_of
from rulekit.bots.choices import sample_allowing
from rulekit.bots.turn import Bot, Turn
from rulekit.engine import driver
from rulekit.engine.answers import encode_answer
from rulekit.model.functions import Fault
from rulekit.runtime.plans import want_of

PLAN = "plan"


class PlanBot:
    """Plays the move that the plan wants most in a sample, with ties drawn by lot."""

    def __init__(self, name: str) -> None:
        self._name = name

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        world, answers = sample_allowing(turn, turn.moves)
        table = table_of(world)
        plan = table.program.plans.index(self._name)
        try:
            wants = {
                move: want
                for move, answer in answers.items()
                if (want := want_of(table, plan, turn.seat, encode_answer(table, answer)))
                is not None
            }
        except Fault as fault:
            raise driver.rule_error(fault, table.program.span) from None
        most = max(wants.values(), default=None)
        return turn.random.choice([move for move in turn.moves if wants.get(move) == most])


def plan_names(game: Game) -> list[str]:
    return list(rulebook_of(game).rules.mapping("bots").mapping("plans").entries)


def plan_bots(game: Game) -> dict[str, Callable[..., Bot]]:
    return {f"{PLAN}:{name}": partial(PlanBot, name) for name in plan_names(game)}
