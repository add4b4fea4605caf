"""Finds a rule by which a front or variable that a seat has not seen decides that seat's moves."""

from contextlib import suppress

from rulekit.engine.answers import Answer
from rulekit.engine.chance import Chance
from rulekit.engine.knowledge import samples
from rulekit.engine.knowledge.variables import unknown_words
from rulekit.engine.notation.moves import Describer, Move, legal_moves
from rulekit.language.box.inventory import spec_of
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.model.source import Span
from rulekit.model.types import Value
from rulekit.reader import Mapping
from rulekit.runtime.program import Action
from rulekit.runtime.table import Table

_ADVICE = (
    "The list of legal moves gives the secret away, and bots imagine moves that are refused.\n"
    "Reveal or show the {0} first, or allow the move and test the {0} in its `do`."
)


def find_leak(rules: Mapping, table: Table, seed: int) -> tuple[Diagnostic | None, int]:
    """Compares a waiting seat's moves with those in a sample. Also gives how many there were."""
    ask, waiting = table.pending, table.waiting
    if ask is None or not table.layout.has_secrets:
        return None, 0
    chance = Chance.seeded("leak", seed, table.move_count)
    seat = waiting[chance.below(len(waiting))]
    try:
        real = _moves(table, seat)
    except Fault as fault:
        if fault.code != "too-many-moves":
            raise
        return None, limits.LEGAL_MOVES
    world = samples.first_sample(table, seat, chance)
    try:
        imagined = _moves(world, seat)
    except Fault:
        return None, len(real)  # A sample may contradict earlier play.
    differing = [(answer, move, world) for move, answer in real.items() if move not in imagined]
    differing += [(answer, move, table) for move, answer in imagined.items() if move not in real]
    if not differing:
        return None, len(real)
    # An offer after `otherwise` differs only because one before it does.
    answer, move, lacking = min(differing, key=lambda entry: entry[0][0])
    try:
        span = _refusing_rule(rules, lacking, seat, answer, move)
    except Fault:
        span = ask.offers[answer[0]].action.span
    cause, thing = "a front that they have not seen", "piece"
    if name := _deciding_variable(table, world, seat, move, move in real):
        cause, thing = f"the variable {name}, which they do not see", "variable"
    elif table.box.has_secret_variables:
        cause, thing = "a front or a variable that they have not seen", "secret"
    message = f'whether {seat_name(seat)} may "{move}" depends on {cause}'
    return Diagnostic("unseen-front", message, span, _ADVICE.format(thing), "warning"), len(real)


def _deciding_variable(table: Table, world: Table, seat: int, move: Move, is_legal: bool) -> str:
    """Gives the true game the sample's values, a variable at a time, until the move changes."""
    mixed, unknown = table.copy(), set(unknown_words(table, seat))
    for variable in table.box.secret_variables:
        for slot in unknown.intersection(range(variable.offset, variable.offset + variable.size)):
            mixed.words[slot] = world.words[slot]
        with suppress(Fault):
            if (move in _moves(mixed, seat)) != is_legal:
                return variable.name
    return ""


def _moves(table: Table, seat: int) -> dict[Move, Answer]:
    return dict(zip(*legal_moves(table, seat), strict=True))


def _refusing_rule(rules: Mapping, table: Table, seat: int, answer: Answer, move: Move) -> Span:
    """The choice or requirement that keeps a move of the other world from being legal here."""
    describer = Describer(table, seat)
    question, action = describer.question, describer.question.action(answer)
    chosen: list[Value] = []
    for level in range(len(action.choices) + 1):
        so_far = (answer[0], *chosen)
        if (sentence := question.objection(so_far)) is not None:
            return _requirement(rules, action, sentence)
        if level == len(action.choices):
            break
        choice = action.choices[level]
        if choice.type.kind == "piece":
            # The two worlds number their pieces differently, but name them alike.
            named = describer.names(so_far)
            wanted, here = move.args[level], {name.text: piece for piece, name in named.items()}
        else:
            candidates = question.candidates(so_far)
            wanted, here = answer[level + 1], {value: value for value in candidates}
        members = wanted if choice.sizes else (wanted,)
        least, most = question.sizes(so_far)
        if not (least <= len(members) <= most and all(member in here for member in members)):
            return choice.span
        chosen.append(tuple(map(here.get, members)) if choice.sizes else here[wanted])
    return action.span


def _requirement(rules: Mapping, action: Action, sentence: str) -> Span:
    for entry in rules.mapping("actions"):
        if entry.key.text.partition("(")[0].strip() == action.name:
            for requirement in spec_of(entry.value).mapping("require"):
                if requirement.key.text == sentence:
                    return requirement.key.span
    return action.span
