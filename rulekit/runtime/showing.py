"""Works out a hint for every piece that it could be about. Random play calls none of these."""

from collections.abc import Sequence

from rulekit.model.functions import Fault
from rulekit.model.types import Type, Value
from rulekit.runtime.table import Table, owner_of
from rulekit.runtime.words import T, Words


def fronts_like(t: Table, pieces: Sequence[int]) -> list[int]:
    """One piece for each front that these could have, going by their backs."""
    if any(t.box.backs[piece] in t.layout.dice for piece in pieces):
        raise Fault("bad-hint", "a hint cannot be about a die", "Use `show` or `tell` for dice.")
    return fronts_behind(t, pieces)


def fronts_behind(t: Table, pieces: Words) -> list[int]:
    backs = [t.box.backs[piece] for piece in pieces if piece is not None]
    return [front for front in t.box.distinct_fronts if t.box.backs[front] in backs]


def heed_hint(t: Table, pieces: Words, audience: Words, fronts: Words, keys: Sequence[T]) -> None:
    """Narrows the table's `hinted` for those of the pieces whose owners are told."""
    for piece in pieces:
        if piece is not None and owner_of(t, piece) in audience:
            answer, fitting = keys[fronts.index(t.box.fronts[piece])], 0
            for at, front in enumerate(fronts):
                if keys[at] == answer:
                    fitting |= 1 << t.box.front_numbers[front]
            t.hinted[piece] &= fitting


def answers_by_piece(t: Table, fronts: Sequence[int], keys: Words, kind: Type) -> list[Value]:
    answers = {
        front: t.box.texts.decode(key, kind) for front, key in zip(fronts, keys, strict=True)
    }
    return list(map(answers.get, t.box.fronts))
