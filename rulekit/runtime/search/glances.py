"""A look one move ahead: each iteration tries one of the mover's moves in one sample."""

from typing import ClassVar, Self

from rulekit.model import limits
from rulekit.native.dialect import Record
from rulekit.runtime.asks import draw_pending, give_answer
from rulekit.runtime.samples import Doubts
from rulekit.runtime.search.sides import (
    count_sides,
    everyone,
    has_named_winners,
    is_outscored,
    mask_of,
    sides_of,
)
from rulekit.runtime.search.worlds import Search, enter_sample, keep_known, take_root_answer
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import skip, take1

_SAMPLES_TO_AGREE = 3
_WIN = 1000.0 * limits.INTEGER


class Glances(Record):
    """For each move: its tries that broke no rule, the sum of their worths, and the last one."""

    ROOM: ClassVar[int] = 1 << 20
    tries: list[int]
    totals: list[float]
    latest: list[float]
    # Whether chance or a secret has been seen to bear on any move.
    varies: bool

    def __init__(self, moves: int) -> None:
        self.tries, self.totals, self.latest = [0] * moves, [0.0] * moves, [0.0] * moves
        self.varies = False

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def glance(t: Table, doubts: Doubts, search: Search, glances: Glances, until: int) -> int:
    """Goes on up to this iteration. Gives how many are done, or -1 at the end."""
    keep_known(t, search)
    count = len(glances.tries)
    starts = [0] * count
    for move in range(1, count):
        starts[move] = skip(search.moves, starts[move - 1], 1)
    while search.iterations < min(until, search.goal):
        sample, move = search.iterations // count, search.iterations % count
        if (
            sample == _SAMPLES_TO_AGREE
            and move == 0
            and not glances.varies
            and 0 not in glances.tries
        ):
            return -1
        search.iterations += 1
        # All moves meet the same sealed moves and the same chance.
        enter_sample(t, doubts, search, sample, sample)
        _seal_rivals(t, search.seat)
        if take_root_answer(t, doubts, search.seat, take1(search.moves, starts[move])):
            give_answer(t, search.seat)
            _note(glances, move, worth_at_a_glance(t, search.seat))
    return -1 if search.iterations >= search.goal else search.iterations


def _seal_rivals(t: Table, seat: int) -> None:
    """So that this seat's move takes effect at once."""
    assert t.ask is not None
    if t.program.is_sealed[t.ask]:
        for rival in list(t.waiting):
            if rival != seat:
                draw_pending(t, rival)
                give_answer(t, rival)


def _note(glances: Glances, move: int, worth: float) -> None:
    if glances.tries[move] > 0 and glances.latest[move] != worth:
        glances.varies = True
    glances.tries[move] += 1
    glances.totals[move] += worth
    glances.latest[move] = worth


def worth_at_a_glance(t: Table, seat: int) -> float:
    """A win, a loss, or the lead of the seat's side over the average rival."""
    sides = sides_of(t)
    side, winners = sides[seat], mask_of(t.winners)
    if t.program.teams and side == everyone(t):
        is_decided = t.over and has_named_winners(t) and not t.draw
        return _lead(t, side) + (0.0 if not is_decided else _WIN if winners else -_WIN)
    if t.over:
        if side & winners:
            return _WIN / count_sides(sides, winners)
        if t.draw:
            return 0.0
        # A loss on points is worth its lead: to put it off would keep the game going for ever.
        if not is_outscored(t, side):
            return -_WIN
    return _lead(t, side)


def _lead(t: Table, side: int) -> float:
    """It is scaled by the number of rivals, so that a lone seat's stays whole."""
    lead, size = 0.0, side.bit_count()
    for seat in range(t.box.players):
        refuel(t)
        weight = max(1, t.box.players - size) if side >> seat & 1 == 1 else -size
        lead += float(t.program.estimate(t, seat)) * weight
    return lead / size
