"""The games of a study that need no observer: at random, or by habit where `habits` are given."""

from collections.abc import Sequence
from typing import Self

from rulekit.model import limits
from rulekit.native.dialect import Record, load, save
from rulekit.runtime.asks import (
    WORK_AT_A_STRETCH,
    any_waiting,
    draw_pending,
    give_answer,
    list_pending,
    no_legal_move,
)
from rulekit.runtime.draws import nth_answer
from rulekit.runtime.hashes import random_below, reseed
from rulekit.runtime.playouts import Results
from rulekit.runtime.practice.habits import Habits, Pad
from rulekit.runtime.practice.policy import choose_by_habit
from rulekit.runtime.program import Program
from rulekit.runtime.samples import pieces_in_answer
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word, Words, put

_MOST_MOVES = limits.LEGAL_MOVES
# So sharp that only ties are drawn by lot.
_SHARPNESS = 1000.0
_STEPS_IN_PAD_WORK = 4


class Log(Record):
    """`actions` says how often each of the program's `action_names` was played.

    `picks` has each piece that a mover chose by its front, and after it the number of the move.
    One that `is_brief` does without the number of choices, and the leaders at half time.
    """

    actions: list[int]
    picks: list[int]
    choices: int
    forced: int
    is_brief: bool

    def __init__(self, program: Program, is_brief: bool = False) -> None:
        self.actions, self.picks = [0] * len(program.action_names), []
        self.choices, self.forced, self.is_brief = 0, 0, is_brief

    def restore(self, other: Self) -> None:
        vars(self).update(vars(other))
        self.actions, self.picks = other.actions[:], other.picks[:]


def note_move(t: Table, log: Log, seat: int, answer: Words, choices: int) -> None:
    """For a move that is about to be made, out of so many."""
    assert t.ask is not None
    log.actions[t.program.action_numbers[t.ask][answer[0]]] += 1
    log.choices += choices
    log.forced += choices == 1
    for at in pieces_in_answer(t, answer):
        if sees(t, seat, answer[at]):
            log.picks.append(answer[at])
            log.picks.append(t.move_count + 1)


def choose_for_study(t: Table, log: Log, habits: Habits | None, pad: Pad | None, seed: int) -> int:
    """Gives the seat that moves. Each move has its own chance, so that like games stay in step."""
    assert t.ask is not None
    reseed(t, seed, 2 * t.move_count + 1)
    seat = any_waiting(t)
    found: list[Word] = []
    count = 0 if habits is not None and log.is_brief else list_pending(t, seat, _MOST_MOVES, found)
    if habits is not None and pad is not None:
        work, t.work, pad.work = t.work, 0, 0
        choose_by_habit(t, habits, pad, seat, _SHARPNESS, 0.0)
        t.work = work + _STEPS_IN_PAD_WORK * pad.work
    elif count == 0:
        no_legal_move(t.program.asks[t.ask], seat, t.given)
    elif count < _MOST_MOVES:
        t.answer[:] = nth_answer(found, random_below(t, count))
    else:
        draw_pending(t, seat)
    note_move(t, log, seat, t.answer, count)
    reseed(t, seed, 2 * t.move_count + 2)
    return seat


def play_at_random(t: Table, log: Log, seed: int, until: int) -> bool:
    return _play(t, log, None, None, seed, until)


def play_by_habit(t: Table, log: Log, habits: Habits, pad: Pad, seed: int, until: int) -> bool:
    return _play(t, log, habits, pad, seed, until)


def _play(
    t: Table, log: Log, habits: Habits | None, pad: Pad | None, seed: int, until: int
) -> bool:
    """Plays for a while, from a prepared table. Says whether there is more to play."""
    if t.ask is None and not t.over:
        reseed(t, seed, 0)
        t.program.run(t)
    pause = t.work + WORK_AT_A_STRETCH
    while not t.over and t.move_count < until:
        if t.work > pause:
            return True
        _move(t, log, habits, pad, seed)
    return False


def _move(t: Table, log: Log, habits: Habits | None, pad: Pad | None, seed: int) -> None:
    give_answer(t, choose_for_study(t, log, habits, pad, seed))


def note_end(t: Table, log: Log, words: list[Word]) -> None:
    """Adds a game's counts, its outcome, the points in each row, the places and the teams."""
    words.extend([t.move_count, log.choices, log.forced, 1 if t.over else 0, 1 if t.draw else 0])
    words.append(t.ending)
    put(words, log.actions)
    put(words, t.winners)
    put(words, t.scores)
    points: list[int] = []
    if t.over:
        for row in t.program.rows:
            refuel(t)
            for seat in range(t.box.players):
                points.append(row(t, seat))
    put(words, points)
    put(words, t.where)
    put(words, log.picks)
    put(words, _teams(t))


def _teams(t: Table) -> list[int]:
    """A mask of seats for each."""
    masks: list[int] = []
    for team in t.program.teams:
        refuel(t)
        members = 0
        for seat in team.members(t):
            members |= 1 << seat
        masks.append(members)
    return masks


def has_leaders(t: Table) -> bool:
    """Whether it is worth asking who led this game at half time."""
    return len(t.winners) > 0 and t.box.players > 1


def leaders(t: Table) -> list[int]:
    found: list[int] = []
    best = 0
    for seat in t.players:
        refuel(t)
        standing = t.program.score(t, seat) if t.program.rows else t.program.estimate(t, seat)
        if not found or standing > best:
            found.clear()
            best = standing
        if standing == best:
            found.append(seat)
    return found


def games_at_random(t: Table, log: Log, results: Results, seeds: Sequence[int], until: int) -> None:
    _games(t, log, None, None, results, seeds, until)


def games_by_habit(
    t: Table, log: Log, habits: Habits, pad: Pad, results: Results, seeds: Sequence[int], until: int
) -> None:
    _games(t, log, habits, pad, results, seeds, until)


def _games(
    t: Table,
    log: Log,
    habits: Habits | None,
    pad: Pad | None,
    results: Results,
    seeds: Sequence[int],
    until: int,
) -> None:
    """Adds a list for each game: what `note_end` gives, and then the leaders at half time.

    It stops after a while, and also before a game that is too long for one stretch.
    """
    save(t, 0)
    work = 0
    for seed in seeds:
        if work > WORK_AT_A_STRETCH or not _game(t, log, habits, pad, results, seed, until):
            return
        work += t.work


def _game(
    t: Table,
    log: Log,
    habits: Habits | None,
    pad: Pad | None,
    results: Results,
    seed: int,
    until: int,
) -> bool:
    load(t, 0)
    log.actions[:] = [0] * len(log.actions)
    log.picks.clear()
    log.choices = 0
    log.forced = 0
    if _play(t, log, habits, pad, seed, until):
        return False
    words: list[Word] = []
    note_end(t, log, words)
    if has_leaders(t) and not log.is_brief:
        half = t.move_count // 2
        load(t, 0)
        _play(t, log, habits, pad, seed, half)
        put(words, leaders(t))
    else:
        words.append(0)
    put(results.words, words)
    return True
