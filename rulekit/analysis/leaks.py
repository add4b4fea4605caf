"""Finds a rule by which a front that a seat has not seen decides that seat's moves."""

from rulekit.engine import reading, sampling
from rulekit.engine.chance import Chance
from rulekit.engine.moves import Move, legal_moves
from rulekit.engine.table import Table
from rulekit.model.diagnostics import Diagnostic, IllegalMove
from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.model.program import Answer, Offer
from rulekit.model.source import Span
from rulekit.reader import Mapping

_ADVICE = (
    "The list of legal moves gives the secret away, and bots imagine moves that are refused.\n"
    "Reveal or show the piece first, or allow the move and test the piece in its `do`."
)


def find_leak(rules: Mapping, table: Table, seed: int) -> tuple[Diagnostic | None, int]:
    """Compares a waiting seat's moves with those in a sample. Also gives how many there were."""
    if table.asking is None or not table.layout.has_secrets:
        return None, 0
    ask, waiting, _, _ = table.asking
    chance = Chance.seeded("leak", seed, table.move_count)
    seat = waiting[chance.below(len(waiting))]
    real = legal_moves(table, seat)
    world = sampling.sample(table, seat, chance)
    try:
        imagined = legal_moves(world, seat)
    except Fault:
        return None, len(real)  # A sample may contradict earlier play.
    differing = [(answer, move, world, imagined) for move, answer in real.items()]
    differing += [(answer, move, table, real) for move, answer in imagined.items()]
    differing = [entry for entry in differing if entry[1] not in entry[3]]
    if not differing:
        return None, len(real)
    # An offer after `otherwise` differs only because one before it does.
    answer, move, lacking, others = min(differing, key=lambda entry: entry[0][0])
    offer = ask.offers[answer[0]]
    span = _requirement(rules, offer, lacking, seat, move) or _choice(offer, move, others)
    message = f'whether {seat_name(seat)} may "{move}" depends on a front that they have not seen'
    return Diagnostic("unseen-front", message, span, _ADVICE, "warning"), len(real)


def _requirement(rules: Mapping, offer: Offer, table: Table, seat: int, move: Move) -> Span | None:
    try:
        reading.read_move(table, seat, str(move))
    except IllegalMove as refusal:
        quoted = [
            requirement.key
            for action in rules.mapping("actions")
            if action.key.text.partition("(")[0].strip() == offer.action
            and isinstance(action.value, Mapping)
            for requirement in action.value.mapping("require")
            if requirement.key.text.rstrip(".") in str(refusal)
        ]
        return max(quoted, key=lambda key: len(key.text)).span if quoted else None
    except Fault:
        pass
    return None


def _choice(offer: Offer, move: Move, others: dict[Move, Answer]) -> Span:
    """The first choice at which the move parts from all the others."""
    alike = [other.args for other in others if other.action == move.action]
    for length, choice in enumerate(offer.choices, 1):
        if all(args[:length] != move.args[:length] for args in alike):
            return choice.span
    return offer.span
