"""Puts a hint into words: what a question gave for each of some pieces."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rulekit.engine.knowledge.sight import Glimpse
from rulekit.engine.notation.phrases import Json, Words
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
    question = words.sentence(parts)
    by_place, pieces = defaultdict(list), []
    # The order in which the rule listed them may be a secret.
    for found in sorted(hinted, key=lambda found: _outward(words, found, kind)):
        by_place[found.glimpse.place].append(found)
        data = words.data(found.glimpse) | {"place": words.layout.places[found.glimpse.place].id}
        if found.position is not None:
            data["position"] = found.position
        pieces.append(data | {"answer": words.json(found.answer, kind)})
    places = defaultdict(list)
    for place, here in by_place.items():
        places[_findings(words, here, kind, question)].append(place)
    text = "; ".join(words.places(alike) + findings for findings, alike in _apart(places))
    return {"text": text, "question": question, "pieces": pieces}


def _apart(places: dict[str, list[int]]) -> list[tuple[str, list[int]]]:
    """Places with the same findings go together, unless those begin with a verb."""
    return [
        (findings, some_places)
        for findings, alike in places.items()
        for some_places in ([alike] if findings[0] == ":" else [[place] for place in alike])
    ]


def _outward(words: Words, found: Hinted, kind: Type) -> Value:
    shown = repr(words.data(found.glimpse))
    return found.glimpse.place, found.position or 0, shown, words.text(found.answer, kind)


def _findings(words: Words, here: list[Hinted], kind: Type, question: str) -> str:
    """What follows the name of the pieces' place."""
    is_whole = len(here) == here[0].crowd
    if kind.kind == "flag" and is_whole and (here[1:] or " " in question):
        passed = [found for found in here if found.answer]
        noun = words.noun([found.glimpse for found in here])
        before, after = ("", f" with {question}") if " " in question else (f"{question} ", "")
        if not passed:
            return f" has no {before}{noun}{after}"
        count = some(len(passed), before + noun) if passed[1:] else f"1 {before}{noun}"
        return f" has exactly {count}{after}{_positions(passed, ', at')}"
    if is_whole and not here[1:]:
        return f": {_statement(words, here[0].answer, kind, question)}"
    alike = defaultdict(list)
    for found in here:
        alike[_statement(words, found.answer, kind, question)].append(found)
    return ": " + ", ".join(
        statement
        + (_positions(share, " at") or f" for {words.pieces(found.glimpse for found in share)}")
        for statement, share in alike.items()
    )


def _statement(words: Words, answer: Value, kind: Type, question: str) -> str:
    if kind.kind != "flag":
        return f"{question} is {words.text(answer, kind)}"
    if answer:
        return question
    return f"not ({question})" if " " in question else f"not {question}"


def _positions(share: list[Hinted], preposition: str) -> str:
    if share[0].position is None:
        return ""
    numbers = listed(str(found.position) for found in share)
    return f"{preposition} position{'s' * (len(share) > 1)} {numbers}"
