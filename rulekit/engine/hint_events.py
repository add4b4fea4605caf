"""Puts a hint into words: what a question gave for each of some pieces."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rulekit.engine.knowledge.sight import Glimpse
from rulekit.engine.notation.phrases import Json, Words
from rulekit.engine.questions import Question, answer_words, question_of
from rulekit.model.types import Type, Value
from rulekit.model.wording import listed, some


class Hinted(NamedTuple):
    """A piece in a hand has no `position`. `crowd` is the number of pieces in its place."""

    glimpse: Glimpse
    position: int | None
    crowd: int
    answer: Value


def tell_hint(
    words: Words, hinted: Sequence[Hinted], kind: Type, parts: Sequence[tuple[Value, Type]]
) -> Json:
    by_place, pieces = defaultdict(list), []
    # The order in which the rule listed them may be a secret.
    for found in sorted(hinted, key=lambda found: _outward(words, found, kind)):
        by_place[found.glimpse.place].append(found)
        data = words.data(found.glimpse) | {"place": words.layout.places[found.glimpse.place].id}
        if found.position is not None:
            data["position"] = found.position
        pieces.append(data | {"answer": words.json(found.answer, kind)})
    question = question_of(words, parts, kind)
    alone = [here[0] for here in by_place.values() if here[0].crowd == 1]
    clauses = _of_lone_pieces(words, alone, kind, question)
    for here in by_place.values():
        if kind.kind == "flag" and len(here) == here[0].crowd > 1:
            clauses.append(_count(words, here, question))
        elif here[0].crowd > 1:
            clauses += [
                f"{_subject(words, share)} {_finding(words, share, kind, question)}"
                for share in _by_answer(words, here, kind)
            ]
    return {"text": "; ".join(clauses), "question": words.sentence(parts), "pieces": pieces}


def _outward(words: Words, found: Hinted, kind: Type) -> Value:
    shown = repr(words.data(found.glimpse))
    return found.glimpse.place, found.position or 0, shown, words.text(found.answer, kind)


def _by_answer(words: Words, hinted: list[Hinted], kind: Type) -> list[list[Hinted]]:
    """Those that pass a test come before those that fail it."""
    alike = defaultdict(list)
    for found in hinted:
        alike[words.text(found.answer, kind)].append(found)
    return sorted(alike.values(), key=lambda share: kind.kind == "flag" and not share[0].answer)


def _finding(words: Words, share: list[Hinted], kind: Type, question: Question) -> str:
    several, answer = len(share) > 1, share[0].answer
    if kind.kind == "flag":
        return question.of(several, bool(answer))
    return f"{question.of(several)} {answer_words(words, answer, kind)}"


def _of_lone_pieces(words: Words, alone: list[Hinted], kind: Type, question: Question) -> list[str]:
    """A piece that lies alone goes by the name of its place."""
    clauses: list[str] = []
    for share in _by_answer(words, alone, kind):
        finding = _finding(words, share, kind, question)
        if clauses and kind.kind == "flag" and not question.words.startswith("not "):
            finding = question.denial(len(share) > 1)
        places = words.places(found.glimpse.place for found in share)
        if share[1:] and places.startswith("everyone's"):
            finding = _finding(words, share[:1], kind, question)
        clauses.append(f"{places} {finding}")
    return clauses


def _count(words: Words, here: list[Hinted], question: Question) -> str:
    """How many of all the pieces in a place pass a test."""
    place = words.places([here[0].glimpse.place])
    passed = [found for found in here if found.answer]
    noun, after = words.noun([found.glimpse for found in here]), ""
    if question.verb == "be" and " " not in question.words:
        noun = f"{question.words} {noun}"
    else:
        after = f" {question.clause(len(passed) > 1)}"
    if not passed:
        return f"{place} has no {noun}{after}"
    count = some(len(passed), noun) if passed[1:] else f"1 {noun}"
    where = "" if passed[0].position is None else f", at {_positions(passed)}"
    return f"{place} has exactly {count}{after}{where}"


def _subject(words: Words, share: list[Hinted]) -> str:
    first = share[0]
    place = words.places([first.glimpse.place])
    if first.position is None:
        return f"{some(len(share), words.noun([found.glimpse for found in share]))} in {place}"
    if first.position == first.crowd and not share[1:] and first.glimpse.slot is None:
        return f"the top of {place}"
    return f"{_positions(share)} of {place}"


def _positions(share: list[Hinted]) -> str:
    return f"position{'s' * (len(share) > 1)} {listed(found.position for found in share)}"
