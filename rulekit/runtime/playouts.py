"""Random play to the end of a game, a stretch at a time."""

from typing import ClassVar, Self

from rulekit.native.dialect import Record, load, save
from rulekit.runtime.asks import WORK_AT_A_STRETCH, any_waiting, draw_pending, give_answer
from rulekit.runtime.endings import note_scores
from rulekit.runtime.hashes import reseed
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word

# Lists that procedures hold lie in the arena, which is given back only when the game waits.
_MOVES_AT_A_STRETCH = 256
_WORK_IN_A_MOVE = 20
UNFINISHED, DRAWN, DECIDED = range(3)


class Results(Record):
    """For each game: its moves, how it stands, its ending, a mask of winners, and the scores."""

    ROOM: ClassVar[int] = 1 << 23
    words: list[Word]

    def __init__(self) -> None:
        self.words = []

    def restore(self, other: Self) -> None:
        self.words = other.words[:]


def _stretch(t: Table, until: int) -> int:
    """Gives the work that it took. Where it halts depends on the game alone."""
    began = t.move_count
    t.work = 0
    t.random_until = min(until, began + _MOVES_AT_A_STRETCH)
    if t.ask is None:
        t.program.run(t)
    else:
        seat = any_waiting(t)
        draw_pending(t, seat)
        give_answer(t, seat)
    t.random_until = 0
    return t.work + (t.move_count - began + 1) * _WORK_IN_A_MOVE


def is_going(t: Table, until: int) -> bool:
    return not t.over and (t.ask is None or t.move_count < until)


def play_on(t: Table, until: int) -> int:
    """Plays towards the end or this move, for a while. Gives the work that it took."""
    work = 0
    while is_going(t, until) and work < WORK_AT_A_STRETCH:
        work += _stretch(t, until)
    return work


def note_result(t: Table, results: Results) -> None:
    if not t.over:
        refuel(t)
        note_scores(t)
    winners = 0
    for seat in t.winners:
        winners |= 1 << seat
    results.words.append(t.move_count)
    results.words.append(UNFINISHED if not t.over else DRAWN if t.draw else DECIDED)
    results.words.append(t.ending)
    results.words.append(winners)
    results.words.extend(t.scores)


def play_games(t: Table, results: Results, seed: int, first: int, count: int, until: int) -> bool:
    """Plays numbered games from a prepared table, for a while.

    Says whether it has left the table in a long one, which has no result yet.
    """
    save(t, 0)
    work = 0
    for number in range(first, first + count):
        load(t, 0)
        reseed(t, seed, number)
        work += play_on(t, until)
        if is_going(t, until):
            return True
        note_result(t, results)
        if work >= WORK_AT_A_STRETCH:
            break
    return False


def finish_game(t: Table, results: Results, until: int) -> bool:
    """Plays one game on for a while. Says whether there is more to play."""
    play_on(t, until)
    if is_going(t, until):
        return True
    note_result(t, results)
    return False
