"""The moves that a bot chooses among: all of them, or a few where they are too many to list."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from rulekit.api import Move, State, table_of, understand
from rulekit.bots.turn import Turn
from rulekit.engine.answers import Answer, decode_answer
from rulekit.engine.notation.moves import Describer, legal_moves
from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.model.functions import Fault
from rulekit.runtime.asks import draw_pending

_DRAWN = 64
_MOST_SAMPLES = 8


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


def sample_allowing(turn: Turn, moves: Sequence[Move]) -> tuple[State, dict[Move, Answer]]:
    """A sample, and the answer there for each of these moves that it allows."""
    world = turn.sample()
    answers = _answers(world, turn, moves)
    # A rule that reads a secret may forbid in a sample what it allows in truth.
    for _ in range(_MOST_SAMPLES - 1):
        if len(answers) < len(moves):
            other = turn.sample()
            if len(more := _answers(other, turn, moves)) > len(answers):
                world, answers = other, more
    return world, answers


def _answers(world: State, turn: Turn, moves: Sequence[Move]) -> dict[Move, Answer]:
    if turn.has_all_moves:
        with suppress(Fault):
            listed = dict(zip(*legal_moves(table_of(world), turn.seat), strict=True))
            return {move: listed[move] for move in moves if move in listed}
        return {}
    answers: dict[Move, Answer] = {}
    for move in moves:
        with suppress(IllegalMove, Fault, RuleError):
            answers[move] = understand(world, turn.seat, str(move))[0]
    return answers
