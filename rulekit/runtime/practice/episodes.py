"""An episode is a game up to its end, or up to the next deal if it is played in several."""

from collections.abc import Sequence

from rulekit.runtime.asks import any_waiting, give_answer
from rulekit.runtime.practice.habits import Habits, Pad, charge_rules
from rulekit.runtime.practice.policy import choose_by_habit
from rulekit.runtime.search.sides import (
    count_sides,
    everyone,
    has_named_winners,
    leads_of,
    mask_of,
    sides_of,
)
from rulekit.runtime.table import Table, refuel

_MOST_MOVES, _MOST_WORK = 600, 3_000_000
# A win over a loss, in usual leads.
_WIN = 2.0
_SHARPNESS_IN_PLAY = 2.0


def scores_now(t: Table) -> list[int]:
    if t.over:
        return list(t.scores)
    refuel(t)
    return [t.program.score(t, seat) for seat in range(t.box.players)]


def begin_episode(t: Table, pad: Pad) -> None:
    pad.scores[:] = scores_now(t)
    refuel(t)
    pad.scoring_at, pad.work, t.work = None, 0, 0


def has_time(pad: Pad, moves: int) -> bool:
    return moves < _MOST_MOVES and pad.work < _MOST_WORK


def make_move(t: Table, pad: Pad, seat: int) -> bool:
    """Carries out the table's answer, and says whether that has ended the episode."""
    before = list(t.where)
    give_answer(t, seat)
    charge_rules(t, pad)
    pad.work += t.box.pieces >> 2
    if t.over:
        return True
    moved = 0
    for piece, place in enumerate(t.where):
        moved += place != before[piece]
    return 2 * moved > t.box.pieces and scores_now(t) != pad.scores


def play_by_habit(t: Table, habits: Habits, pad: Pad) -> int:
    """Plays the episode out, if it has the time. Gives the number of moves."""
    # In a game of bluff the mix is the strategy, and the tells were counted with it.
    sharpness = 1.0 if habits.style.is_small else _SHARPNESS_IN_PLAY
    moves, has_ended = 0, False
    while not has_ended and has_time(pad, moves):
        seat = any_waiting(t)
        choose_by_habit(t, habits, pad, seat, sharpness, 0.0)
        has_ended = make_move(t, pad, seat)
        moves += 1
    return moves


def worth_of(t: Table, habits: Habits, seat: int) -> float:
    """How an episode has gone for the seat's side."""
    return leads_of(t, scores_now(t))[seat] / habits.spread + prize_for(t, sides_of(t), seat)


def prize_for(t: Table, sides: Sequence[int], seat: int) -> float:
    if not t.over or t.draw or (sides[seat] == everyone(t) and not has_named_winners(t)):
        return 0.0
    winners = mask_of(t.winners)
    share = 1 / count_sides(sides, winners) if sides[seat] & winners else 0.0
    return _WIN * (share - 1 / max(count_sides(sides, everyone(t)), 2))
