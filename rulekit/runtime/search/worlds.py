"""The samples in which a search tries the mover's moves.

Each sample and each iteration has chance of its own, so a search comes out the same however it is
cut into calls. A call starts from the table that the doubts were listed for, and uses it up.
"""

from typing import Self

from rulekit.native.dialect import Record, load, save
from rulekit.runtime.asks import is_legal_now
from rulekit.runtime.hashes import random_below, reseed
from rulekit.runtime.samples import Doubts, deal_sample, pieces_in_answer
from rulekit.runtime.search.keys import outside_of
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, Words, skip, take1

_KNOWN, _SAMPLE, SPARE_SNAPSHOT = range(3)
_NO_SAMPLE = -1
_MOST_DRAWS, _MOST_MOVES_TRIED = 16, 32


class Search(Record):
    """`moves` holds the root's answers, each as a list. There, an unseen piece outside a hand is
    written as -1 - (place * pieces + position), since a sample will have another one in its spot.
    """

    seat: int
    seed: int
    moves: list[Word]
    goal: int
    iterations: int
    trials: int
    sample: int
    is_settled: bool
    # The moves on the way down: a node, an edge, and whether it always leads to the same position.
    path: list[int]
    proof: int

    def __init__(self, seat: int, seed: int, moves: Words, goal: int) -> None:
        self.seat, self.seed, self.moves, self.goal, self.path = seat, seed, list(moves), goal, []
        self.iterations = self.trials = self.proof = self.sample = 0
        self.is_settled = False

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def keep_known(t: Table, search: Search) -> None:
    save(t, _KNOWN)
    search.sample = _NO_SAMPLE


def enter_sample(t: Table, doubts: Doubts, search: Search, number: int, stream: int) -> bool:
    """Sets the table to a numbered sample, with a numbered stream of chance. Says if it is new."""
    wanted = number if t.box.has_secrets else 0
    is_new = search.sample != wanted
    if is_new:
        load(t, _KNOWN)
        if t.box.has_secrets:
            reseed(t, search.seed, 2 * wanted)
            deal_sample(t, doubts)
        if t.box.has_secret_variables:
            _draw_until_moves_fit(t, doubts, search)
        for token, fronts in enumerate(list(t.hinted)):
            t.hinted[doubts.dealt[token]] = fronts
        save(t, _SAMPLE)
        search.sample = wanted
    else:
        load(t, _SAMPLE)
    reseed(t, search.seed, 2 * stream + 1)
    return is_new


def _draw_until_moves_fit(t: Table, doubts: Doubts, search: Search) -> None:
    for _ in range(_MOST_DRAWS - 1):
        if _allows_root_moves(t, doubts, search):
            break
        seed = t.seed
        load(t, _KNOWN)
        t.seed = seed
        deal_sample(t, doubts)


def _allows_root_moves(t: Table, doubts: Doubts, search: Search) -> bool:
    at = 0
    for _ in range(_MOST_MOVES_TRIED):
        if at == len(search.moves):
            break
        if not take_root_answer(t, doubts, search.seat, take1(search.moves, at)):
            return False
        at = skip(search.moves, at, 1)
    return True


def take_root_answer(t: Table, doubts: Doubts, seat: int, answer: Words) -> bool:
    """Makes it the table's answer, unless a rule that reads a secret forbids it in this sample."""
    t.answer[:] = answer
    if not t.box.has_secrets:
        return True
    _find_pieces(t, doubts, seat)
    return is_legal_now(t, seat)


def _find_pieces(t: Table, doubts: Doubts, seat: int) -> None:
    """Turns the pieces of a root's answer into those of the sample. A pick from a hand is blind."""
    picked: list[int] = []
    named: list[int] = []
    for at in pieces_in_answer(t, t.answer):
        word = t.answer[at]
        if word in named:
            piece = picked[named.index(word)]
        elif word < 0:
            piece = t.at[(-1 - word) // t.box.pieces][(-1 - word) % t.box.pieces]
        else:
            piece = doubts.dealt[word]
            if not sees(t, seat, piece):
                look, hand = outside_of(t, seat, piece), t.at[t.where[piece]]
                alike = [p for p in hand if outside_of(t, seat, p) == look and p not in picked]
                piece = alike[random_below(t, len(alike))]
        named.append(word)
        picked.append(piece)
        t.answer[at] = piece
