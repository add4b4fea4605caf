"""A search with habits: all moves are played out in the same samples, and the worse drop out.

What habit thinks of a move is the prior of its worth, and the playouts are the evidence. There is
no tree, in which a rival's choices would come to fit the searcher's own hand.
"""

import math
from typing import ClassVar, Self

from rulekit.native.dialect import Record
from rulekit.runtime.hashes import random_share
from rulekit.runtime.practice.episodes import begin_episode, make_move, play_by_habit, worth_of
from rulekit.runtime.practice.habits import Habits, Pad
from rulekit.runtime.practice.learning import heat_of
from rulekit.runtime.practice.policy import set_moves, weigh_moves
from rulekit.runtime.practice.tells import likelihood
from rulekit.runtime.samples import Doubts
from rulekit.runtime.search.worlds import Search, enter_sample, keep_known, take_root_answer
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, put, skip, take1

_MISSING = -1e30
# A playout counts as one iteration for so many moves or so much work, to keep long games cheap.
_MOVES_AN_ITERATION, _WORK_AN_ITERATION = 8, 6_000
# The variance of a move's worth about what habit thinks of it, and a first guess at a playout's.
_PRIOR_VARIANCE, _FIRST_NOISE = 0.02, 1.0
# A move drops out once it is so many standard errors behind.
_MARGIN = 2.0
_LEAST_ROUNDS = 6
_CANDIDATE_SAMPLES = 8
_MOST_WORTHS = 500_000
_WORK_IN_A_CALL = 16_000_000


class Contest(Record):
    """In a round, each move that is `left` gets a playout. `worths` has a row for each round."""

    ROOM: ClassVar[int] = 1 << 25
    priors: list[float]
    left: list[int]
    worths: list[float]
    rounds: int
    # The round's sample, and how many of the moves have had their playout in it.
    sample: int
    played: int
    playouts: int
    best: int

    def __init__(self, moves: int) -> None:
        self.priors, self.left, self.worths = [0.0] * moves, list(range(moves)), []
        self.rounds = self.sample = self.playouts = self.best = 0
        self.played = moves

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def compare(
    t: Table,
    doubts: Doubts,
    search: Search,
    contest: Contest,
    habits: Habits,
    pad: Pad,
    until: int,
) -> int:
    """Goes on up to this iteration. Gives how many are done, or -1 at the end."""
    keep_known(t, search)
    starts = [0] * len(contest.priors)
    for move in range(1, len(starts)):
        starts[move] = skip(search.moves, starts[move - 1], 1)
    if search.trials == 0:
        search.trials = 1
        _ask_habits(t, doubts, search, contest, habits, pad, starts)
    work = 0
    while search.iterations < min(until, search.goal) and work < _WORK_IN_A_CALL:
        if contest.played == len(contest.left):
            _review(search, contest, habits)
            if len(contest.left) == 1:
                break
            _begin_round(t, doubts, search, contest, habits)
        _play_out(t, doubts, search, contest, habits, pad, starts)
        work += pad.work
    contest.best = _ranked(contest, _estimates(contest), 1)[0]
    return -1 if len(contest.left) == 1 or search.iterations >= search.goal else search.iterations


def _ask_habits(
    t: Table,
    doubts: Doubts,
    search: Search,
    contest: Contest,
    habits: Habits,
    pad: Pad,
    starts: list[int],
) -> None:
    enter_sample(t, doubts, search, 0, 0)
    answers: list[Word] = []
    for start in starts:
        take_root_answer(t, doubts, search.seat, take1(search.moves, start))
        put(answers, t.answer)
    set_moves(pad, answers)
    weigh_moves(t, habits, pad, search.seat)
    contest.priors[:] = [heat_of(habits) * liking for liking in pad.likings]


def _begin_round(
    t: Table, doubts: Doubts, search: Search, contest: Contest, habits: Habits
) -> None:
    """In a small game it picks one of several samples, each by how well it explains the play."""
    contest.sample = first = contest.rounds * _CANDIDATE_SAMPLES
    contest.rounds += 1
    contest.played = 0
    contest.worths.extend([_MISSING] * len(contest.priors))
    if habits.style.is_small:
        total = 0.0
        for number in range(first, first + _CANDIDATE_SAMPLES):
            enter_sample(t, doubts, search, number, -1 - number)
            odds = likelihood(t, habits, search.seat)
            total += odds
            if random_share(t) * total < odds:
                contest.sample = number


def _play_out(
    t: Table,
    doubts: Doubts,
    search: Search,
    contest: Contest,
    habits: Habits,
    pad: Pad,
    starts: list[int],
) -> None:
    move, moves = contest.left[contest.played], 0
    contest.played += 1
    contest.playouts += 1
    search.iterations += 1
    enter_sample(t, doubts, search, contest.sample, contest.rounds)
    begin_episode(t, pad)
    if take_root_answer(t, doubts, search.seat, take1(search.moves, starts[move])):
        if not make_move(t, pad, search.seat):
            moves = play_by_habit(t, habits, pad)
        row = (contest.rounds - 1) * len(contest.priors)
        contest.worths[row + move] = worth_of(t, habits, search.seat)
    search.iterations += max(moves // _MOVES_AN_ITERATION, pad.work // _WORK_AN_ITERATION)


def _review(search: Search, contest: Contest, habits: Habits) -> None:
    """Keeps the moves that may yet be best, as far as there are iterations left to tell."""
    is_full = len(contest.worths) > _MOST_WORTHS
    # Summing up takes ever longer, so it is done ever more seldom.
    if contest.rounds % (1 << max(contest.rounds.bit_length() - 3, 0)) != 0 and not is_full:
        return
    cost = search.iterations / contest.playouts if contest.playouts > 0 else _usual_cost(habits)
    playouts = (search.goal - search.iterations) / cost
    room = int(min(playouts / _LEAST_ROUNDS, float(len(contest.left))))
    estimates = _estimates(contest)
    kept = _ranked(contest, estimates, 1 if is_full else max(room, 2 if contest.rounds > 0 else 1))
    least = estimates[kept[0]] - _MARGIN * math.sqrt(2 * estimates[-1])
    contest.left[:] = [move for move in kept if estimates[move] >= least]
    contest.played = len(contest.left)


def _usual_cost(habits: Habits) -> float:
    return 1 + habits.length / _MOVES_AN_ITERATION / 2


def affords_playouts(habits: Habits, iterations: float) -> bool:
    """Otherwise a contest keeps only the move that habit likes best."""
    return iterations / _usual_cost(habits) / _LEAST_ROUNDS >= 2


def _ranked(contest: Contest, estimates: list[float], most: int) -> list[int]:
    """So many of the best moves that are left."""
    ranked: list[int] = []
    for move in contest.left:
        at = len(ranked)
        ranked.append(move)
        while at > 0 and estimates[ranked[at - 1]] < estimates[move]:
            ranked[at] = ranked[at - 1]
            at -= 1
        ranked[at] = move
        if len(ranked) > most:
            ranked.pop()
    return ranked


def _estimates(contest: Contest) -> list[float]:
    """The posterior mean of each move that is left, and after them the variance of one.

    A playout counts by how it differs from its round's average, which takes out the sample's luck.
    """
    count = len(contest.priors)
    totals, tries, squares, freedom = [0.0] * count, [0] * count, 0.0, 0
    for number in range(contest.rounds):
        row = number * count
        present = [move for move in contest.left if contest.worths[row + move] != _MISSING]
        average = 0.0
        for move in present:
            average += (contest.worths[row + move] - contest.priors[move]) / len(present)
        freedom += max(len(present) - 1, 0)
        for move in present:
            surprise = contest.worths[row + move] - contest.priors[move] - average
            totals[move] += surprise
            tries[move] += 1
            squares += surprise * surprise
    most = 0
    for move in contest.left:
        most = max(most, tries[move])
        squares -= totals[move] * totals[move] / max(tries[move], 1)
    freedom = max(freedom - len(contest.left) + 1, 0)
    doubt = (max(squares, 0.0) + _FIRST_NOISE) / (freedom + 1) / _PRIOR_VARIANCE
    estimates = [prior + totals[m] / (tries[m] + doubt) for m, prior in enumerate(contest.priors)]
    for move in contest.left:
        # It has broken a rule each time, where another move has not.
        if tries[move] == 0 and most >= _LEAST_ROUNDS // 2:
            estimates[move] = _MISSING
    estimates.append(_PRIOR_VARIANCE * doubt / (most + doubt))
    return estimates
