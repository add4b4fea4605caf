"""Answers in the engine's values, which are tuples and strings where the runtime has flat words."""

from collections.abc import Iterable, Sequence
from itertools import repeat

from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.model.types import Value
from rulekit.runtime import legality
from rulekit.runtime.choices import Groups
from rulekit.runtime.program import Action, Ask, Choice, Offer
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import AS_THEY_ARE, Word, Words

# The number of an offer within its ask, followed by the values chosen.
Answer = tuple[Value, ...]


def decode_answer(table: Table, ask: Ask, words: Words) -> Answer:
    if ask.offers[words[0]].action.is_as_words:
        return tuple(words)
    return (words[0], *table.box.texts.unpack(words, 1, ask.offers[words[0]].action.kinds))


def encode_answer(table: Table, answer: Answer) -> list[Word]:
    return table.box.texts.pack(answer)


class TooManyMoves(Fault):
    def __init__(self, action: Action) -> None:
        super().__init__(
            "too-many-moves",
            f"this action has over {limits.LEGAL_MOVES:,} legal moves at once",
            "They cannot be listed, so a move must be built choice by choice.",
        )
        self.span = action.span


class Question:
    """What an ask allows one seat now. `so_far` is the beginning of an answer.

    The ask and its given words are by default those at which the game waits.
    """

    __slots__ = ("ask", "given", "seat", "table")

    def __init__(
        self, table: Table, seat: int, ask: Ask | None = None, given: Words | None = None
    ) -> None:
        ask = ask or table.pending
        assert ask is not None
        self.table, self.seat, self.ask = table, seat, ask
        self.given = table.given if given is None else given

    def action(self, so_far: Answer) -> Action:
        action: Action = self.ask.offers[so_far[0]].action
        return action

    def choice(self, so_far: Answer) -> Choice:
        """The one that comes next."""
        return self.action(so_far).choices[len(so_far) - 1]

    def known(self, so_far: Answer) -> tuple[int, Words, Words]:
        """What an action's functions take after the table."""
        given = legality.given_to(self.ask.offers[so_far[0]], self.given)
        return self.seat, given, self.table.box.texts.pack(so_far[1:])

    def candidates(self, so_far: Answer) -> list[Value]:
        choice, decode = self.choice(so_far), self.table.box.texts.decode
        found = choice.candidates(self.table, *self.known(so_far))
        return [decode(word, choice.type) for word in found if word is not None]

    def alike_pieces(self, so_far: Answer) -> Groups:
        return legality.groups_for(self.table, self.choice(so_far), *self.known(so_far))

    def listed_sets(self, so_far: Answer) -> list[tuple[Value, ...]]:
        """For a choice that has `sets`."""
        choice, decode = self.choice(so_far), self.table.box.texts.decode
        found = legality.listed_sets(self.table, choice, *self.known(so_far))
        return [tuple([decode(word, choice.type) for word in members]) for members in found]

    def as_listed(self, so_far: Answer, members: tuple[Value, ...]) -> tuple[Value, ...] | None:
        """A set in the order in which it is listed, or None if it is not."""
        choice, words = self.choice(so_far), self.table.box.texts.encode(members)
        if not choice.sets:
            return members
        at = legality.position_among_sets(self.table, choice, *self.known(so_far), words)
        return None if at < 0 else self.listed_sets(so_far)[at]

    def sizes(self, so_far: Answer) -> tuple[int, int]:
        """The least and the most that the next choice takes."""
        if self.choice(so_far).sets:
            lengths = list(map(len, self.listed_sets(so_far))) or [1]
            return min(lengths), max(lengths)
        sizes = self.choice(so_far).sizes
        least, most = sizes(self.table, *self.known(so_far)) if sizes else (1, 1)
        return least, most

    def objection(self, so_far: Answer) -> str | None:
        """The sentence of a requirement that the latest choice breaks, or the action itself."""
        action = self.action(so_far)
        refusal = action.choices[len(so_far) - 2].refusal if so_far[1:] else action.refusal
        broken: int = refusal(self.table, *self.known(so_far)) if refusal else 0
        return action.sentences[broken - 1] if broken else None

    def open_offers(self) -> tuple[Offer, ...]:
        """The tier that applies, which is empty if the seat has no legal move."""
        tier = legality.open_tier(self.table, self.ask, self.seat, self.given)
        return self.ask.tiers[tier] if tier >= 0 else ()

    def is_able(self, offer: Offer) -> bool:
        given = legality.given_to(offer, self.given)
        return legality.can(self.table, offer.action, self.seat, given)

    def is_legal(self, answer: Answer) -> bool:
        words = encode_answer(self.table, answer)
        return legality.is_legal(self.table, self.ask, self.seat, self.given, words)

    def answers_to(self, offer: Offer) -> list[Answer]:
        return list(_answers_to(self.table, self.seat, offer, self.given))

    def answers(self) -> list[Answer]:
        return answers_for(self.table, self.seat, self.ask, self.given)


def answers_for(table: Table, seat: int, ask: Ask, given: Words) -> list[Answer]:
    refuel(table)
    answers: list[Answer] = []
    for tier in ask.tiers:
        for offer in tier:
            answers += _answers_to(table, seat, offer, given)
        if answers:
            break
    return answers


def _answers_to(table: Table, seat: int, offer: Offer, given: Words) -> Iterable[Answer]:
    """Raises TooManyMoves rather than list more than the limit."""
    action = offer.action
    given = legality.NOTHING if offer.segment is None else legality.given_to(offer, given)
    if action.refusal and not legality.is_open(table, action, seat, given):
        return ()
    if not (first := action.first):
        return ((offer.number,),)
    if first.sizes and _has_too_many_sets(table, seat, first, given):
        raise TooManyMoves(action)
    found: list[Word] = []
    if legality.complete(table, first, seat, given, [], found, limits.LEGAL_MOVES + 1) == 0:
        raise TooManyMoves(action)
    if action.is_as_words and not first.following:
        return zip(repeat(offer.number), found[1::2])
    return _decoded(table, offer, found)


def _has_too_many_sets(table: Table, seat: int, choice: Choice, given: Words) -> bool:
    """As far as that can be told without listing them."""
    if choice.refusal or choice.following:
        return False
    fuel, limit = table.fuel, limits.LEGAL_MOVES
    may_have = len(choice.candidates(table, seat, given, legality.NOTHING)) >= limit.bit_length()
    has = may_have and legality.count_free_sets(table, choice, seat, given) > limit
    table.fuel = fuel
    return has


def _decoded(table: Table, offer: Offer, found: Words) -> Iterable[Answer]:
    action, number = offer.action, offer.number
    if action.is_as_words:
        width = len(action.kinds) + 1
        return zip(repeat(number), *[found[at::width] for at in range(1, width)])
    if len(action.choices) == 1 and action.choices[0].type.kind in AS_THEY_ARE:
        return [(number, tuple(words[1:])) for words in _split(found)]
    unpack = table.box.texts.unpack
    return [(number, *unpack(words, 0, action.kinds)) for words in _split(found)]


def _split(lists: Words) -> Sequence[Words]:
    found, at = [], 0
    while at < len(lists):
        found.append(lists[at + 1 : (at := at + 1 + lists[at])])
    return found
