"""Says what a position is worth to each seat, from 0 to 1, by playing on from it at random."""

from collections.abc import Sequence
from statistics import fmean

from rulekit.engine import driver
from rulekit.engine.chance import Chance
from rulekit.engine.table import Table
from rulekit.model.functions import Fault
from rulekit.model.program import Program

Worths = Sequence[float]

_TRIALS = 6
# Random play says little about an end that is further off than this many moves.
_FAR = 64
# A game that has lasted this long may be one that a losing player can drag out.
_DRAGGING = 160
_SHORT_PLAYOUT = 2
# The shares of a worth that go to the estimate before a playout, and to the final margin.
_ESTIMATE_SHARE = 0.5
_MARGIN_SHARE = 0.2
# Where the estimate is all that counts, a big loss must weigh nearly in full against small gains.
_LONG_GAME_SCALE = 12
# Under 1, so that a gain for everybody counts in a game that is played together.
_ENVY = 0.9


class Judge:
    """A few trial playouts from `start` tell it whether the game is long, and what a big lead is.

    Estimates have no unit, so it judges by how a seat's lead has changed since the start.
    """

    def __init__(self, program: Program, start: Table, chance: Chance) -> None:
        self._program, self._chance = program, chance
        self._seats = range(start.layout.players)
        self._start_leads: Worths = [0.0 for _ in self._seats]
        self._long = start.move_count > _DRAGGING
        swings: list[float] = []
        margins: list[Worths] = []
        unfinished = 0
        for _ in range(_TRIALS):
            table = start.unobserved_copy()
            try:
                self.begin(table)
                self._play_on(table, _SHORT_PLAYOUT)
                swings += map(abs, self._gains(table))
                if not self._long:
                    self._play_on(table, _FAR)
            except Fault as fault:
                if too_dear_to_retry(fault):
                    break
                continue
            if table.outcome:
                margins.append(_leads(table.outcome.scores))
            else:
                unfinished += 1
                self._long |= 2 * unfinished >= _TRIALS
        self._swing = _typical(swings) * (_LONG_GAME_SCALE if self._long else 1)
        self._usual_margins = [fmean([m[seat] for m in margins] or [0]) for seat in self._seats]
        self._margin_swing = _typical(
            [abs(m[seat] - self._usual_margins[seat]) for m in margins for seat in self._seats]
        )

    def begin(self, start: Table) -> None:
        """Takes a new sample's leads as the ones to improve on."""
        self._start_leads = self._estimated_leads(start)

    def worths(self, table: Table) -> Worths:
        """Uses the table up."""
        if table.asking and table.asking.sealed:
            self._play_on(table, len(table.asking.waiting))
        before = self.as_it_stands(table)
        if table.outcome:
            return before
        self._play_on(table, _SHORT_PLAYOUT if self._long else 3 * _FAR)
        return [
            _ESTIMATE_SHARE * early + (1 - _ESTIMATE_SHARE) * late
            for early, late in zip(before, self.as_it_stands(table), strict=True)
        ]

    def as_it_stands(self, table: Table) -> Worths:
        if table.outcome is None:
            return [_squashed(gain, self._swing) for gain in self._gains(table)]
        return self._end_of_long_game(table) if self._long else self._end_of_short_game(table)

    def _end_of_short_game(self, table: Table) -> Worths:
        assert table.outcome is not None
        _, winners, draw, scores = table.outcome
        sharing = self._seats if draw else winners
        return [
            (1 - _MARGIN_SHARE) * (1 / len(sharing) if seat in sharing else 0)
            + _MARGIN_SHARE * _squashed(lead - self._usual_margins[seat], self._margin_swing)
            for seat, lead in enumerate(_leads(scores))
        ]

    def _end_of_long_game(self, table: Table) -> Worths:
        assert table.outcome is not None
        _, winners, draw, scores = table.outcome
        if draw:
            return [_squashed(-lead, self._swing) for lead in self._start_leads]
        try:
            gains = self._gains(table)
        except Fault:  # An estimate need not make sense once the game is over.
            gains = [0 for _ in self._seats]
        worths = []
        for seat, gain in enumerate(gains):
            standing = _squashed(gain, self._swing)
            if seat in winners:
                worths.append(standing + (1 - standing) / min(len(winners), 2))
            else:
                # A bot that put off a loss on points would keep the game going for ever.
                worths.append(standing if scores[seat] < max(scores) else 0)
        return worths

    def _play_on(self, table: Table, moves: int) -> None:
        driver.play_out(self._program, table, self._chance, table.move_count + moves)

    def _estimated_leads(self, table: Table) -> Worths:
        table.refuel()
        return _leads([self._program.estimate(table, seat) for seat in self._seats])

    def _gains(self, table: Table) -> Worths:
        leads = self._estimated_leads(table)
        return [now - then for now, then in zip(leads, self._start_leads, strict=True)]


def too_dear_to_retry(fault: Fault) -> bool:
    return fault.code == "endless-loop"


def _leads(points: Sequence[int]) -> Worths:
    """Each seat's points, less those of its average rival."""
    total, weight = sum(points), _ENVY / max(1, len(points) - 1)
    return [own - weight * (total - own) for own in points]


def _typical(sizes: list[float]) -> float:
    return fmean([size for size in sizes if size] or [1])


def _squashed(gain: float, swing: float) -> float:
    return 0.5 + 0.5 * gain / (abs(gain) + 2 * swing)
