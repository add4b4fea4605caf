"""What one viewer may be told of a move: its choices, its `says`, and the prompts for it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulekit.engine.answers import Answer, Question
from rulekit.engine.events import Event
from rulekit.engine.knowledge.sight import Glimpse, freeze, glimpses_in
from rulekit.engine.notation.phrases import Words
from rulekit.model.types import Type, Value
from rulekit.runtime.program import Action, Phrase
from rulekit.runtime.table import refuel

Parts = list[tuple[Value, Type]]
_TEXT = Type("text")
_JOURNEYS = ("move", "deal", "rotate")
_LONGEST_FOLLOWED = 200


class Announcement(NamedTuple):
    """The values are frozen. Without `says`, the viewer is to be told the plain `arguments`."""

    seat: int
    action: Action
    arguments: list[Value]
    says: Parts | None


def announcement(words: Words, events: Sequence[Event], at: int, lays: bool) -> Announcement:
    """Of the move at this position among the events that the viewer heard.

    If it `lays` its chosen pieces down, they are followed even without a `says`.
    """
    seat, action, arguments, mode, further = events[at][2]
    chosen = [
        value[0] if choice.type.kind == "piece" and not choice.sizes else value
        for choice, value in zip(action.choices, arguments, strict=True)
    ]
    values = [seat, *chosen, *further]
    named = {found.piece: found for found in glimpses_in(values)}
    seen = _followed(words, named, _aftermath(events, at, mode == "together"))
    values = _widened(values, seen)
    says = action.says and _filled_in(words, action.says, values)
    return Announcement(seat, action, _widened(chosen, seen) if lays else chosen, says)


def prompt_after(words: Words, question: Question, so_far: Answer) -> Parts | None:
    """The author's words for the choice that follows, if the mover may read them."""
    table, phrase = question.table, question.choice(so_far).prompt
    if phrase is None:
        return None
    values = [question.seat, *so_far[1:]]
    if phrase.work_out:
        refuel(table)
        values += phrase.work_out(table, *question.known(so_far))
    frozen = [freeze(table, value, kind) for value, kind in zip(values, phrase.kinds, strict=True)]
    return _filled_in(words, phrase, frozen)


def _filled_in(words: Words, phrase: Phrase, values: Sequence[Value]) -> Parts | None:
    if not all(map(words.saw, glimpses_in([values[number] for number in phrase.in_sight]))):
        return None
    return [
        (part, _TEXT) if isinstance(part, str) else (values[part], phrase.kinds[part])
        for part in phrase.parts
    ]


def _widened(value: Value, seen: dict[int, int]) -> Value:
    if isinstance(value, Glimpse) and value.piece in seen:
        return value._replace(viewers=value.viewers | seen[value.piece])
    return [_widened(item, seen) for item in value] if isinstance(value, list) else value


def _aftermath(events: Sequence[Event], at: int, is_sealed: bool) -> Iterator[Event]:
    """Sealed moves are carried out together, and often turned up only after the last."""
    for event in events[at + 1 : at + 1 + _LONGEST_FOLLOWED]:
        kind, _, details = event
        goes_on = kind == "play" and is_sealed and details[3] == "together"
        if kind in ("play", "secret move", "sealed", "turn") and not goes_on:
            return
        yield event


def _followed(words: Words, named: dict[int, Glimpse], events: Iterable[Event]) -> dict[int, int]:
    """Who comes to see each of these pieces, for as long as the viewer's eye can follow it."""
    unseen = {piece: found.place for piece, found in named.items() if not words.saw(found)}
    seen = {}
    for kind, _, details in events:
        if not unseen:
            break
        if kind == "shuffle":
            unseen = {piece: place for piece, place in unseen.items() if place not in details[0]}
        elif kind in ("roll", "turn die"):
            unseen = {p: place for p, place in unseen.items() if all(g[0] != p for g in details[0])}
        elif kind in (*_JOURNEYS, "reveal"):
            steps = details[0] if kind in _JOURNEYS else [(g, g.place) for g in details[0]]
            # Among others from its place, nobody could say which of them it is.
            crowded = {found.place for found, _ in steps if found.piece not in named}
            for found, target in steps:
                if unseen.pop(found.piece, None) is None or found.place in crowded:
                    continue
                if words.saw(found):
                    seen[found.piece] = found.viewers
                else:
                    unseen[found.piece] = target
    return seen
