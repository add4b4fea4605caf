"""What a waiting seat is asked: in the author's words, or else in words made from the names."""

from collections.abc import Sequence
from contextlib import suppress

from rulekit.engine import views
from rulekit.engine.announcements import prompt_after
from rulekit.engine.answers import Answer, Question
from rulekit.engine.notation.moves import Listing
from rulekit.engine.notation.phrases import Json
from rulekit.model.functions import Fault
from rulekit.model.wording import is_plural, listed, plural, some
from rulekit.presentation import english
from rulekit.presentation.sentences import Speech
from rulekit.runtime.program import Choice, Offer
from rulekit.runtime.table import Table, refuel

_MOST_BEGINNINGS = 300
_MOST_ACTIONS_NAMED = 4
_SITES = ("cell", "hex", "point", "space", "square")
_NOUNS = {"number": "number", "player": "player", "place": "place", "piece": "piece"}


class Prompter:
    def __init__(self, speech: Speech, table: Table, seat: int) -> None:
        # A copy, since a prompt that fails may be half-way through trying a step.
        self._speech, self._table = speech, table.copy()
        self._question = Question(self._table, seat)

    def all(self, listing: Listing | None) -> Json:
        """Without a `listing` the moves are too many, and only first choices have real prompts."""
        parts = self._speech.parts
        beginnings: dict[tuple[int, int], dict[tuple[str, ...], Answer]] = {}
        for move, answer in zip(*listing or ((), ()), strict=True):
            texts = tuple(argument.text for argument in move.arguments)
            for level in range(len(texts)):
                known = beginnings.setdefault((answer[0], level), {})
                known.setdefault(texts[:level], answer[: level + 1])
        offers, entries = self._offers(), []
        for offer in offers:
            for level, choice in enumerate(offer.action.choices):
                known = beginnings.get(
                    (offer.number, level), {} if level else {(): (offer.number,)}
                )
                entries += [
                    {"action": offer.action.name, "choice": choice.name}
                    | {"after": after and list(after), "words": parts(words)}
                    for after, words in self._by_beginning(choice, known).items()
                ]
        entries.sort(key=lambda entry: entry["after"] is None)
        return {"move": parts(self._for_move(offers)), "choices": entries}

    def _by_beginning(
        self, choice: Choice, beginnings: dict[tuple[str, ...], Answer]
    ) -> dict[tuple[str, ...] | None, str]:
        varies = bool(choice.prompt or choice.sizes)
        tried = list(beginnings.items())[: _MOST_BEGINNINGS if varies else 1]
        found = {after: self._after(so_far) for after, so_far in tried}
        if len(set(found.values())) == 1 and (len(tried) == len(beginnings) or not varies):
            return {None: found.popitem()[1]}
        return {None: f"Choose {self._wanted(choice, None)}", **dict(found.items())}

    def _offers(self) -> list[Offer]:
        refuel(self._table)
        return list(filter(self._question.is_able, self._question.open_offers()))

    def following(self, so_far: Answer) -> str:
        """For whatever follows the beginning of an answer. After a whole one, nothing."""
        if not so_far:
            return self._for_move(self._offers())
        is_whole = len(so_far) > len(self._question.action(so_far).choices)
        return "" if is_whole else self._after(so_far)

    def _of_ask(self) -> str | None:
        return views.prompt(self._table, self._question.seat, self._speech)

    def _for_move(self, offers: Sequence[Offer]) -> str:
        speech, question = self._speech, self._question
        if own := self._of_ask():
            return own
        actions = {offer.action.name: offer.number for offer in offers}
        if (
            list(actions)[1:] == ["skip"]
            and [c.name for c in offers[0].action.choices] == [*actions][:1]
        ):
            return f"{self._after((offers[0].number,))}, or skip"
        if len(actions) > _MOST_ACTIONS_NAMED:
            return "Choose a move"
        if len(actions) != 1:
            return listed(map(speech.title, actions), "or")
        ((name, number),) = actions.items()
        first = question.action((number,)).first
        if first is None:
            return speech.title(name)
        takes_it = first.type.kind == "piece" or first.name in _SITES
        verb = name in english.VERBS and not speech.has_title(name) and not first.following
        if verb and takes_it and not first.prompt:
            link = english.towards(name) * (first.type.kind == "place")
            return f"{name} {link}{self._wanted(first, (number,))}"
        return self._after((number,))

    def _after(self, so_far: Answer) -> str:
        """For the choice that follows. A prompt that fails gives way, and `validate` reports it."""
        question, speech = self._question, self._speech
        with suppress(Fault):
            if (parts := prompt_after(speech, question, so_far)) is not None:
                return speech.sentence(parts)
        if question.action(so_far).prompt and (own := self._of_ask()):
            return own
        choice = question.choice(so_far)
        if choice.type.kind == "flag" and not choice.sizes:
            return f"{speech.title(choice.name)}?"
        return f"Choose {self._wanted(choice, so_far)}"

    def _wanted(self, choice: Choice, so_far: Answer | None) -> str:
        """`a card`, `the target`, `3 cards`, or for a name that is no noun `a die (who)`."""
        speech, name = self._speech, choice.name
        noun, kind = speech.title(name), self._kind(choice, so_far)
        aside = ""
        if not english.is_noun(name) and not speech.has_title(name):
            is_alone = so_far is not None and len(self._question.action(so_far).choices) == 1
            noun, aside = kind, f" ({noun})" * (len(name) > 1 and not is_alone)
        if not choice.sizes:
            is_kind = noun == kind or name in _SITES
            return (some(1, noun) if is_kind else f"the {noun}") + aside
        many = noun if is_plural(noun) else plural(noun)
        if so_far is None or choice.sets:
            return f"the {many}{aside}"
        refuel(self._table)
        least, most = self._question.sizes(so_far)
        most = min(most, len(self._question.candidates(so_far)))
        if most == 1:
            return some(1, english.singular(noun)) + aside + ", or none" * (least < 1)
        count = f"up to {most}" if least < 1 else f"{least} to {most}" if least < most else least
        return f"{count} {many}{aside}"

    def _kind(self, choice: Choice, so_far: Answer | None) -> str:
        """A piece's type is no secret."""
        if choice.type.kind == "piece" and so_far:
            refuel(self._table)
            pieces = self._speech.layout.pieces
            kinds = {pieces[piece].type.name for piece in self._question.candidates(so_far)}
            if len(kinds) == 1:
                return kinds.pop().replace("_", " ")
        return _NOUNS.get(choice.type.kind) or choice.type.noun.replace("_", " ") or "word"
