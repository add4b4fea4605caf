"""Plays practice episodes, and moves the habits towards what did better than usual.

Each episode has chance of its own, so practice comes out the same however it is cut into calls. An
episode that breaks a rule ends the call, and the caller simply calls again.
"""

import math
from collections.abc import Sequence
from typing import ClassVar, Self

from rulekit.native.dialect import Record, load, save
from rulekit.runtime.asks import any_waiting
from rulekit.runtime.hashes import reseed
from rulekit.runtime.practice.audition import play_audition
from rulekit.runtime.practice.blind_play import ANY_FRONT
from rulekit.runtime.practice.episodes import (
    begin_episode,
    has_time,
    make_move,
    prize_for,
    scores_now,
    worth_of,
)
from rulekit.runtime.practice.habits import SLOTS, Habits, Pad, readings
from rulekit.runtime.practice.policy import choose_by_habit
from rulekit.runtime.practice.tells import count_tells
from rulekit.runtime.search.sides import everyone, is_outscored, leads_of, sides_of
from rulekit.runtime.table import Table, refuel

UNTRIED, TRUSTED, USELESS = range(3)
_START = 0
_SEED = 1
_STAGES = 8
_RATE, _FIRST_SQUARES = 0.3, 0.3
# The worth that one unit of liking stands for. Bluffing needs more variety than other play.
_HEAT, _HEAT_WHEN_SMALL = 0.02, 0.2
_FIRST_HEAT, _WHIM, _YOUTH = 0.1, 0.1, 1000
_LEAST_CHANCE = 0.002
_MEMORY = 100
_WEIGHT_OF_UPSETS = 4.0
_CLOCK_RATE, _MOVES_A_READING = 0.1, 8
_FIRST_EPISODES = 8
_WORK_BEFORE_AUDITION = 20_000_000
_AUDITIONS, _MOST_FAILED = 30, 11
_SHORT_EPISODE, _LONG_EPISODE = 24, 64
_WORK_IN_AN_EPISODE = 200


class Lessons(Record):
    """How far practice has got, with notes on the episode in play."""

    ROOM: ClassVar[int] = 1 << 27
    goal: int
    work: int
    episodes: int
    ended: int
    audition_at: int
    auditions: int
    passed: int
    verdict: int
    # For each trait, its slope in this episode, and the squares of its earlier ones (AdaGrad).
    slopes: list[float]
    squares: list[float]
    # What is usually still to gain, for each seat and stage.
    usual: list[float]
    lead_mean: float
    lead_squares: float
    upsets: float

    # For each decision: the seat, the stage and where its nudges end; the lead then, and by how
    # much the move was liked more than the average.
    decisions: list[int]
    figures: list[float]
    nudged: list[int]
    nudges: list[float]
    gauges: list[float]

    def __init__(self, players: int, goal: int) -> None:
        self.goal, self.verdict, self.lead_mean, self.lead_squares = goal, UNTRIED, 0.0, 0.0
        self.upsets, self.audition_at = 0.0, min(goal, _WORK_BEFORE_AUDITION)
        self.work = self.episodes = self.ended = self.auditions = self.passed = 0
        self.slopes, self.squares = [0.0] * SLOTS, [_FIRST_SQUARES] * SLOTS
        self.usual = [0.0] * (players * _STAGES)
        self.decisions, self.figures, self.nudged, self.nudges, self.gauges = [], [], [], [], []

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def heat_of(habits: Habits) -> float:
    return _HEAT_WHEN_SMALL if habits.style.is_small else _HEAT


def _youth(lessons: Lessons) -> float:
    return _YOUTH / (_YOUTH + lessons.episodes)


def practise(t: Table, habits: Habits, lessons: Lessons, pad: Pad, allowance: int) -> bool:
    """Goes on from a prepared table for about so much work. Says whether there is more to do."""
    if habits.style.is_blind:
        t.hinted[:] = [ANY_FRONT] * t.box.pieces
        lessons.verdict = TRUSTED
    save(t, _START)
    while allowance > 0 and _is_going(lessons):
        if lessons.verdict == UNTRIED and lessons.work >= lessons.audition_at:
            allowance -= _audition(t, habits, lessons, pad)
        else:
            _play_episode(t, habits, lessons, pad)
            lessons.work += pad.work
            allowance -= pad.work + _WORK_IN_AN_EPISODE
    return _is_going(lessons)


def _is_going(lessons: Lessons) -> bool:
    if lessons.episodes == _FIRST_EPISODES and 2 * lessons.ended < _FIRST_EPISODES:
        lessons.verdict = USELESS
    return lessons.verdict == UNTRIED or (
        lessons.verdict == TRUSTED and lessons.work < lessons.goal
    )


def _deal(t: Table, pad: Pad, number: int) -> None:
    load(t, _START)
    reseed(t, _SEED, number)
    refuel(t)
    t.program.run(t)
    begin_episode(t, pad)


def _audition(t: Table, habits: Habits, lessons: Lessons, pad: Pad) -> int:
    """One side plays a deal by habit, and again by looking ahead. Gives the work that it took."""
    if habits.style.is_small and habits.length <= _SHORT_EPISODE:
        # Whoever sees a rival's hand wins a game of bluff, so it would show nothing.
        lessons.verdict = TRUSTED
    elif lessons.auditions - lessons.passed > _MOST_FAILED:
        if habits.length <= _LONG_EPISODE or lessons.audition_at == lessons.goal:
            lessons.verdict = USELESS
        # A long game takes longer to learn, so it gets a second chance at the end.
        lessons.audition_at, lessons.auditions, lessons.passed = lessons.goal, 0, 0
        return 0
    elif lessons.passed >= _AUDITIONS - _MOST_FAILED:
        lessons.verdict = TRUSTED
    if lessons.verdict != UNTRIED:
        return 0
    lessons.auditions += 1
    seat = lessons.auditions % t.box.players
    _deal(t, pad, -lessons.auditions)
    has_ended = play_audition(t, habits, pad, sides_of(t)[seat])
    work, worth = pad.work + _WORK_IN_AN_EPISODE, worth_of(t, habits, seat)
    if not has_ended:
        return work
    _deal(t, pad, -lessons.auditions)
    play_audition(t, habits, pad, 0)
    lessons.passed += worth > worth_of(t, habits, seat)
    return work + pad.work


def _play_episode(t: Table, habits: Habits, lessons: Lessons, pad: Pad) -> None:
    lessons.episodes += 1
    lessons.work += _WORK_IN_AN_EPISODE
    _clear_notes(lessons)
    _deal(t, pad, lessons.episodes)
    moves, has_ended = 0, t.over
    while not has_ended and has_time(pad, moves):
        if (moves + lessons.episodes) % _MOVES_A_READING == 0:
            lessons.gauges.append(float(moves))
            lessons.gauges.extend(readings(t))
        if habits.style.is_small and 2 * lessons.work > lessons.goal:
            count_tells(t, habits)
        seat = any_waiting(t)
        pick = choose_by_habit(t, habits, pad, seat, 1.0, _WHIM * _youth(lessons))
        if len(pad.starts) > 1:
            _note_decision(t, lessons, pad, seat, pick)
        has_ended = make_move(t, pad, seat)
        moves += 1
    lessons.ended += has_ended
    habits.length += (moves - habits.length) / min(lessons.episodes, _MEMORY)
    _set_clock(habits, lessons.gauges, moves)
    _learn(t, habits, lessons)
    _clear_notes(lessons)


def _clear_notes(lessons: Lessons) -> None:
    lessons.decisions.clear()
    lessons.figures.clear()
    lessons.nudged.clear()
    lessons.nudges.clear()
    lessons.gauges.clear()


def _note_decision(t: Table, lessons: Lessons, pad: Pad, seat: int, pick: int) -> None:
    """The nudges are the gradient of the logarithm of the chosen move's chance."""
    average = 0.0
    for number, chance in enumerate(pad.chances):
        average += chance * pad.likings[number]
        push = (1.0 if number == pick else 0.0) - chance
        if abs(push) > _LEAST_CHANCE:
            for at in range(pad.firsts[number], pad.firsts[number + 1]):
                lessons.nudged.append(pad.traits[at])
                lessons.nudges.append(push * pad.sizes[at])
    lessons.decisions.extend([seat, int(_STAGES * pad.progress), len(lessons.nudged)])
    lessons.figures.extend([leads_of(t, scores_now(t))[seat], pad.likings[pick] - average])


def _set_clock(habits: Habits, gauges: Sequence[float], moves: int) -> None:
    """Normalised least mean squares, towards the share of the moves that had been made."""
    count = habits.style.gauges
    for start in range(0, len(gauges), count + 1):
        shares, miss, norm = [0.0] * count, gauges[start] / moves, 0.0
        for at in range(count):
            habits.tops[at] = max(habits.tops[at], abs(gauges[start + 1 + at]))
            shares[at] = gauges[start + 1 + at] / habits.tops[at]
            miss -= habits.clock[at] * shares[at]
            norm += shares[at] * shares[at]
        for at, share in enumerate(shares):
            habits.clock[at] += _CLOCK_RATE * miss * share / norm


def _final_leads(t: Table, lessons: Lessons, sides: Sequence[int]) -> list[float]:
    """A team of all gets half credit for its best score, or early failures would all look alike."""
    leads = leads_of(t, scores_now(t))
    if sides[0] != everyone(t):
        return leads
    peak = leads[0]
    for at in range(0, len(lessons.figures), 2):
        peak = max(peak, lessons.figures[at])
    return [(lead + peak) / 2 for lead in leads]


def _learn(t: Table, habits: Habits, lessons: Lessons) -> None:
    sides, pace = sides_of(t), 1 / min(lessons.episodes, _MEMORY)
    leads = _final_leads(t, lessons, sides)
    _set_spread(habits, lessons, leads[lessons.episodes % t.box.players], pace)
    lessons.upsets += pace * (float(_is_upset(t, sides)) - lessons.upsets)
    # Where points decide, they say more about each move than the win does.
    weight = min(1.0, _WEIGHT_OF_UPSETS * lessons.upsets)
    prizes = [weight * prize_for(t, sides, seat) for seat in range(t.box.players)]
    heat = heat_of(habits) + _FIRST_HEAT * _youth(lessons)
    usual, first = list(lessons.usual), 0
    for number in range(len(lessons.figures) // 2):
        seat, last = lessons.decisions[3 * number], lessons.decisions[3 * number + 2]
        stage = seat * _STAGES + lessons.decisions[3 * number + 1]
        gain = (leads[seat] - lessons.figures[2 * number]) / habits.spread + prizes[seat]
        lessons.usual[stage] += (gain - lessons.usual[stage]) / _MEMORY
        advantage = gain - usual[stage] - heat * lessons.figures[2 * number + 1]
        for at in range(first, last):
            lessons.slopes[lessons.nudged[at]] += advantage * lessons.nudges[at]
        first = last
    for slot in lessons.nudged:
        slope = lessons.slopes[slot]
        if slope != 0:
            lessons.squares[slot] += slope * slope
            habits.weights[slot] += _RATE * slope / math.sqrt(lessons.squares[slot])
            lessons.slopes[slot] = 0.0


def _is_upset(t: Table, sides: Sequence[int]) -> bool:
    """Whether the game has ended in a way that the scores do not tell."""
    if not t.over or t.draw:
        return False
    is_scoreless = t.scores.count(0) == len(t.scores)
    return is_scoreless or not t.winners or is_outscored(t, sides[t.winners[0]])


def _set_spread(habits: Habits, lessons: Lessons, lead: float, pace: float) -> None:
    miss = lead - lessons.lead_mean
    lessons.lead_mean += pace * miss
    lessons.lead_squares += pace * (miss * miss - lessons.lead_squares)
    # If it shrank while all played alike, small gains would look big, and habit would set there.
    least = habits.spread if lessons.episodes > _MEMORY else 1.0
    habits.spread = max(math.sqrt(lessons.lead_squares), least)
