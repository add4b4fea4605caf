"""Builds a move one word at a time, for when the legal moves are too many to list."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rulekit.engine.answers import Answer
from rulekit.engine.notation.moves import Argument, Describer, Move
from rulekit.engine.notation.refusals import quoted
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.types import Value
from rulekit.model.wording import printable
from rulekit.runtime.table import Table, refuel

DONE = ""  # The word that closes a set.


class Draft(NamedTuple):
    """What may be picked next, or else the `move` that the words so far make."""

    name: str
    options: tuple[Argument, ...] = ()
    is_set: bool = False
    move: Move | None = None


def draft_after(table: Table, seat: int, picked: Sequence[str]) -> Draft:
    """Raises IllegalMove for a word that is not on offer, and for a set that breaks a rule."""
    drafter = _Drafter(table, seat)
    for word in picked:
        drafter.pick(word)
    return drafter.draft()


def chosen_by(table: Table, seat: int, picked: Sequence[str]) -> Answer:
    """The beginning of an answer that these words make, without a set that is still open."""
    drafter = _Drafter(table, seat)
    for word in picked:
        drafter.pick(word)
    return drafter.so_far


class _Drafter:
    def __init__(self, table: Table, seat: int) -> None:
        self._describer = Describer(table, seat)
        self._question = self._describer.question
        self.so_far: Answer = ()
        self._members: list[Value] = []
        refuel(table)

    @property
    def _is_whole(self) -> bool:
        so_far = self.so_far
        return bool(so_far) and len(so_far) > len(self._question.action(so_far).choices)

    def _meanings(self) -> dict[str, Value]:
        """Each word that may come next, with the value or the offer's number that it stands for."""
        question, so_far = self._question, self.so_far
        meanings: dict[str, Value] = {}
        if not so_far:
            for offer in filter(question.is_able, question.open_offers()):
                meanings.setdefault(offer.action.name, offer.number)
        elif not self._is_whole:
            (least, most), names = question.sizes(so_far), self._describer.names(so_far)
            is_of_pieces = question.choice(so_far).type.kind == "piece"
            left = list(names) if is_of_pieces else question.candidates(so_far)
            for member in self._members:
                left.remove(member)
            is_whole = len(self._members) >= least
            if question.choice(so_far).sets:
                picked = Counter(self._members)
                sets = [
                    more - picked
                    for more in map(Counter, question.listed_sets(so_far))
                    if more >= picked
                ]
                left, is_whole = list(dict.fromkeys(chain(*sets))), not all(sets)
            if len(self._members) < most:
                for value in sorted(left, key=lambda value: names[value].rank):
                    meanings.setdefault(names[value].text, value)
            if question.choice(so_far).sizes and is_whole:
                meanings[DONE] = None
        return meanings

    def pick(self, word: str) -> None:
        meanings, question = self._meanings(), self._question
        if word not in meanings:
            raise IllegalMove(f"You cannot choose {quoted(word)} now.")
        value = meanings[word]
        if self.so_far and question.choice(self.so_far).sizes:
            if word != DONE:
                self._members.append(value)
                return
            value, self._members = question.as_listed(self.so_far, tuple(self._members)), []
        self.so_far = (*self.so_far, value)
        if sentence := question.objection(self.so_far):
            raise IllegalMove(printable(sentence))

    def draft(self) -> Draft:
        question, so_far = self._question, self.so_far
        if not so_far:
            return Draft("move", tuple(Argument("move", word, ()) for word in self._meanings()))
        if self._is_whole:
            return Draft("move", move=self._describer.ranked(so_far)[1])
        choice, names = question.choice(so_far), self._describer.names(so_far)
        options = []
        for word, value in self._meanings().items():
            if choice.sizes or not question.objection((*so_far, value)):
                target = None if word == DONE else names[value].target
                options.append(Argument(choice.name, word, (target,) if target else ()))
        if not options:
            raise IllegalMove("That leaves nothing to choose next.")
        return Draft(choice.name, tuple(options), bool(choice.sizes))
