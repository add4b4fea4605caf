"""The moves that a bot chooses among: all of them, or a few where they are too many to list."""

from contextlib import suppress
from random import Random

from rulekit.api import Move, State, table_of, understand
from rulekit.engine.answers import decode_answer
from rulekit.engine.notation.moves import Describer
from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.model.functions import Fault
from rulekit.runtime.asks import draw_pending

_DRAWN = 64


def moves_to_choose_from(state: State, seat: int, random: Random) -> tuple[list[Move], bool]:
    """Also says whether they are all of the seat's moves."""
    try:
        return state.moves(seat), True
    except RuleError as error:
        if error.diagnostics[0].code == "too-many-moves" and (drawn := _drawn(state, seat, random)):
            return drawn, False
        raise


def _drawn(state: State, seat: int, random: Random) -> list[Move]:
    """They are drawn in a sample, so that the draw cannot depend on a secret."""
    table = table_of(state.sample(seat, random.getrandbits(64)))
    table.seed = random.getrandbits(62)
    describer, moves = Describer(table, seat), dict[Move, None]()
    for _ in range(_DRAWN):
        with suppress(IllegalMove, Fault, RuleError):
            draw_pending(table, seat)
            move = describer.ranked(decode_answer(table, describer.question.ask, table.answer))[1]
            understand(state, seat, str(move))
            moves[move] = None
    return list(moves)
