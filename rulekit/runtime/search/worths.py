"""Says what a position is worth to each seat, from 0 to 1, by playing on from it at random."""

from collections.abc import Sequence
from typing import Self

from rulekit.native.dialect import Record
from rulekit.runtime.playouts import play_on
from rulekit.runtime.search.sides import (
    count_sides,
    everyone,
    has_named_winners,
    is_outscored,
    leads_of,
    mask_of,
    sides_of,
)
from rulekit.runtime.table import Table, refuel

TRIALS = 6
# Random play says little about an end that is further off than this many moves.
_FAR = 64
# A game that has lasted this long may be one that a losing player can drag out.
_DRAGGING = 160
_SHORT_PLAYOUT = 2
# The shares of a worth that go to the estimate before a playout, and to the final margin.
_ESTIMATE_SHARE = 0.5
_MARGIN_SHARE = 0.2
# A playout that reaches the end, with no secrets or dice on the way, knows better than an estimate.
_ESTIMATE_SHARE_IN_THE_OPEN = 0.1
# Where the estimate is all that counts, a big loss must weigh nearly in full against small gains.
_LONG_GAME_SCALE = 12.0


class Judge(Record):
    """A few trial playouts tell it whether the game is long, and what a big lead is.

    Estimates have no unit, so it judges by how a seat's lead has changed since the start.
    """

    start_leads: list[float]
    is_long: bool
    unfinished: int
    swings: list[float]
    margins: list[float]
    swing: float
    usual_margins: list[float]
    margin_swing: float
    # An estimate need not make sense once the game is over. If one fails there, this stays set.
    shuns_last_estimate: bool
    work: int
    # The root's option that was best when the search last paused, or -1.
    best: int

    def __init__(self, move_count: int = 0) -> None:
        self.start_leads, self.swings, self.margins, self.usual_margins = [], [], [], []
        self.is_long, self.shuns_last_estimate = move_count > _DRAGGING, False
        self.unfinished = self.work = 0
        self.best = -1
        self.swing = self.margin_swing = 1.0

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def take_start(t: Table, judge: Judge) -> None:
    """Takes a new sample's leads as the ones to improve on."""
    judge.start_leads[:] = _estimated_leads(t, judge)


def play_trial(t: Table, judge: Judge) -> None:
    _play(t, judge, _SHORT_PLAYOUT)
    for gain in _gains(t, judge):
        judge.swings.append(abs(gain))
    if not judge.is_long:
        _play(t, judge, _FAR)
    if t.over:
        judge.margins.extend(leads_of(t, t.scores))
    else:
        judge.unfinished += 1
        judge.is_long = judge.is_long or 2 * judge.unfinished >= TRIALS


def calibrate(t: Table, judge: Judge) -> None:
    judge.swing = _typical(judge.swings) * (_LONG_GAME_SCALE if judge.is_long else 1.0)
    players = t.box.players
    usual = [0.0] * players
    for at, margin in enumerate(judge.margins):
        usual[at % players] += margin * players / len(judge.margins)
    judge.usual_margins[:] = usual
    judge.margin_swing = _typical(
        [abs(m - usual[at % players]) for at, m in enumerate(judge.margins)]
    )


def worths_after_play(t: Table, judge: Judge) -> list[float]:
    """Uses the table up."""
    for answer in t.sealed:
        if answer:
            _play(t, judge, len(t.waiting))
            break
    early = worths_now(t, judge)
    if t.over:
        return early
    _play(t, judge, _SHORT_PLAYOUT if judge.is_long else 3 * _FAR)
    late = worths_now(t, judge)
    is_plain = not judge.is_long and not t.box.has_secrets and not t.box.has_dice
    share = _ESTIMATE_SHARE_IN_THE_OPEN if is_plain else _ESTIMATE_SHARE
    return [share * worth + (1 - share) * late[at] for at, worth in enumerate(early)]


def worths_now(t: Table, judge: Judge) -> list[float]:
    if not t.over:
        return [_squashed(gain, judge.swing) for gain in _gains(t, judge)]
    return _end_of_long_game(t, judge) if judge.is_long else _end_of_short_game(t, judge)


def _end_of_short_game(t: Table, judge: Judge) -> list[float]:
    worths = leads_of(t, t.scores)
    sides, winners = sides_of(t), everyone(t) if t.draw else mask_of(t.winners)
    share = (1 - _MARGIN_SHARE) / max(count_sides(sides, winners), 1)
    if t.program.teams and t.draw and sides[0] == winners:
        share /= 2
    for seat, lead in enumerate(worths):
        margin = _MARGIN_SHARE * _squashed(lead - judge.usual_margins[seat], judge.margin_swing)
        worths[seat] = margin + (share if sides[seat] & winners else 0.0)
    return worths


def _end_of_long_game(t: Table, judge: Judge) -> list[float]:
    if t.draw:
        return [_squashed(-lead, judge.swing) for lead in judge.start_leads]
    worths = [0.0] * t.box.players
    if not judge.shuns_last_estimate:
        judge.shuns_last_estimate = True
        worths = _gains(t, judge)
        judge.shuns_last_estimate = False
    sides, winners = sides_of(t), mask_of(t.winners)
    for seat, gain in enumerate(worths):
        standing = _squashed(gain, judge.swing)
        if t.program.teams and sides[seat] == everyone(t):
            worths[seat] = _end_together(t, standing)
        elif sides[seat] & winners:
            worths[seat] = standing + (1 - standing) / min(count_sides(sides, winners), 2)
        else:
            # A bot that put off a loss on points would keep the game going for ever.
            worths[seat] = standing if is_outscored(t, sides[seat]) else 0.0
    return worths


def _end_together(t: Table, standing: float) -> float:
    """An end that is won whatever the score is no reason to hurry there."""
    if not has_named_winners(t):
        return standing
    return _MARGIN_SHARE * standing + (1 - _MARGIN_SHARE if t.winners else 0.0)


def _play(t: Table, judge: Judge, moves: int) -> None:
    judge.work += play_on(t, t.move_count + moves)


def _estimated_leads(t: Table, judge: Judge) -> list[float]:
    refuel(t)
    points = [t.program.estimate(t, seat) for seat in range(t.box.players)]
    judge.work += t.budget - t.fuel
    return leads_of(t, points)


def _gains(t: Table, judge: Judge) -> list[float]:
    leads = _estimated_leads(t, judge)
    return [lead - judge.start_leads[seat] for seat, lead in enumerate(leads)]


def _typical(sizes: Sequence[float]) -> float:
    total, count = 0.0, 0
    for size in sizes:
        total += size
        count += size > 0
    return total / count if count > 0 else 1.0


def _squashed(gain: float, swing: float) -> float:
    return 0.5 + 0.5 * gain / (abs(gain) + 2 * swing)
