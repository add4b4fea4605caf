"""Works out a hint for every piece that it could be about. Only observed play calls these."""

from collections.abc import Sequence

from rulekit.model.functions import Fault
from rulekit.model.types import Type, Value
from rulekit.runtime.table import Table
from rulekit.runtime.words import Words


def fronts_like(t: Table, pieces: Sequence[int]) -> list[int]:
    """One piece for each front that these could have, going by their backs."""
    backs = {t.box.backs[piece] for piece in pieces}
    if any(back in t.layout.dice for back in backs):
        raise Fault("bad-hint", "a hint cannot be about a die", "Use `show` or `tell` for dice.")
    return [front for front in dict.fromkeys(t.box.fronts) if t.box.backs[front] in backs]


def answers_by_piece(t: Table, fronts: Sequence[int], keys: Words, kind: Type) -> list[Value]:
    answers = {
        front: t.box.texts.decode(key, kind) for front, key in zip(fronts, keys, strict=True)
    }
    return list(map(answers.get, t.box.fronts))
