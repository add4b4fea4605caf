"""Sets habits against a look one move ahead, to see whether they have grasped the game."""

from rulekit.native.dialect import load, save
from rulekit.runtime.asks import any_waiting, give_answer
from rulekit.runtime.hashes import random_below
from rulekit.runtime.practice.episodes import has_time, make_move
from rulekit.runtime.practice.habits import Habits, Pad, charge_rules
from rulekit.runtime.practice.policy import choose_by_habit, list_moves
from rulekit.runtime.search.glances import worth_at_a_glance
from rulekit.runtime.search.worlds import SPARE_SNAPSHOT
from rulekit.runtime.table import Table
from rulekit.runtime.words import take1

_SHARPNESS = 3.0
_WORK_IN_A_TRY = 100


def play_audition(t: Table, habits: Habits, pad: Pad, by_habit: int) -> bool:
    """The seats in the mask play by habit, and the others look ahead. Says whether it ended."""
    moves, has_ended = 0, t.over
    while not has_ended and has_time(pad, moves):
        seat = any_waiting(t)
        if by_habit >> seat & 1 == 1:
            choose_by_habit(t, habits, pad, seat, _SHARPNESS, 0.0)
        else:
            _choose_at_a_glance(t, pad, seat)
        has_ended = make_move(t, pad, seat)
        moves += 1
    return has_ended


def _choose_at_a_glance(t: Table, pad: Pad, seat: int) -> None:
    """It sees every secret of the practice game, and so stands for a search with a good memory."""
    list_moves(t, pad, seat)
    count = len(pad.starts)
    best = [0]
    if count > 1:
        save(t, SPARE_SNAPSHOT)
        highest = 0.0
        for number in range(count):
            t.answer[:] = take1(pad.answers, pad.starts[number])
            give_answer(t, seat)
            worth = worth_at_a_glance(t, seat)
            charge_rules(t, pad)
            pad.work += _WORK_IN_A_TRY
            load(t, SPARE_SNAPSHOT)
            if number == 0 or worth > highest:
                best, highest = [number], worth
            elif worth == highest:
                best.append(number)
    t.answer[:] = take1(pad.answers, pad.starts[best[random_below(t, len(best))]])
