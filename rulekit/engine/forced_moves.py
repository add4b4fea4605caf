"""Whether a spectator could tell that a seat has only one move.

It counts the moves that might be legal for all that a spectator knows. A waiting seat has a move,
so if that count is one, the move is forced.
"""

from rulekit.engine.answers import Answer, Question
from rulekit.engine.knowledge.sight import EVERYONE, viewers
from rulekit.model.functions import Fault
from rulekit.runtime.program import Openness
from rulekit.runtime.table import Table, refuel

_SEVERAL = 2


def is_plainly_forced(table: Table, seat: int) -> bool:
    """For a seat that has exactly one legal move."""
    if not table.box.has_secrets:
        return True
    question, count = Question(table, seat), 0
    refuel(table)
    try:
        for tier in question.ask.tiers:
            moves = [move for offer in tier for move in _possible(question, (offer.number,))]
            count += len(moves)
            if any(moves):
                break
    except Fault:
        return False
    return count == 1


def _openness(question: Question, so_far: Answer) -> Openness:
    action, table = question.action(so_far), question.table
    chosen = [
        piece
        for choice, value in zip(action.choices, so_far[1:], strict=False)
        if choice.type.kind == "piece"
        for piece in (value if choice.sizes else (value,))
    ]
    return action.openness(all(viewers(table, piece) == EVERYONE for piece in chosen))


def _possible(question: Question, so_far: Answer) -> list[bool]:
    """For the first few moves that might begin like this, whether each is known to be legal."""
    action, known = question.action(so_far), _openness(question, so_far)
    try:
        if question.objection(so_far) in action.sentences[: known.requirements]:
            return []
    except Fault:
        pass  # It lies in a requirement that a spectator cannot test either.
    if len(so_far) > len(action.choices):
        return [known.requirements == len(action.sentences)]
    choice, table = question.choice(so_far), question.table
    if len(so_far) > known.choices or choice.sets:
        return [False] * _SEVERAL
    values = question.candidates(so_far)
    if choice.sizes:
        least, most = question.sizes(so_far)
        if least < len(values) and most > 0:
            return [False] * _SEVERAL
        values = [tuple(values[:least])] if least <= min(len(values), most) else []
    elif choice.type.kind == "piece":
        hidden = [piece for piece in dict.fromkeys(values) if viewers(table, piece) != EVERYONE]
        values = values if hidden else [group[0] for group in question.alike_pieces(so_far)]
    found: list[bool] = []
    for value in dict.fromkeys(values):
        found += _possible(question, (*so_far, value))
        if len(found) >= _SEVERAL:
            break
    return found
