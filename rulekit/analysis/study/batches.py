"""The unit of work: some consecutive games of every side, played and summed."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import NamedTuple

from rulekit.analysis.study.measures import Gauge, Measure, Reading, Readings, ending_of, outcome_of
from rulekit.analysis.study.plan import Plan, Side
from rulekit.analysis.study.tally import PairSums, Sums, Tally, add_to
from rulekit.analysis.study.trial_match import accounts_of
from rulekit.bots import BotError
from rulekit.model.diagnostics import Diagnostic, RuleError

_NO_READING = (0, 0)
# A worker may have several threads, which would share the loaded games and gain no speed.
_ONE_AT_A_TIME = threading.Lock()


class FaultyGame(NamedTuple):
    """The rules' diagnostics or a bot's complaint, as data: exceptions travel badly."""

    side: int
    number: int
    cause: tuple[Diagnostic, ...] | str

    @staticmethod
    def of(side: int, number: int, error: RuleError | BotError) -> "FaultyGame":
        cause = error.diagnostics if isinstance(error, RuleError) else str(error)
        return FaultyGame(side, number, cause)


class Batch(NamedTuple):
    tallies: tuple[Tally, ...]
    seconds: float


class _Counting:
    """Counts equal readings first, which is quicker than adding up each."""

    def __init__(self, plan: Plan, side: Side, numbers: range) -> None:
        self._accounts = accounts_of(plan, side.game, numbers)
        self._gauge = Gauge(plan, side.game)
        self._tally = Tally()
        self._readings: Counter[tuple[Measure, Reading]] = Counter()
        self._pairs: Counter[tuple[Measure, Reading, Reading]] = Counter()

    def play(self, number: int) -> Readings:
        """The games come in order."""
        account = next(self._accounts)
        readings, firsts = self._gauge.read(account), self._tally.firsts
        self._readings.update(readings.items())
        firsts.setdefault(("outcome", outcome_of(account)), number)
        if account.outcome:
            self._tally.lengths[account.move_count] += 1
            firsts.setdefault(("length", account.move_count), number)
            firsts.setdefault(("ending", ending_of(account.outcome)), number)
        return readings

    def pair(self, first: Readings, own: Readings) -> None:
        self._pairs.update(
            (measure, first.get(measure, _NO_READING), own.get(measure, _NO_READING))
            for measure in first.keys() | own.keys()
        )

    def summed(self) -> Tally:
        for (measure, reading), times in self._readings.items():
            add_to(self._tally.sums, measure, Sums.of(reading, times))
        for (measure, first, own), times in self._pairs.items():
            add_to(self._tally.pairs, measure, PairSums.of(first, own, times))
        return self._tally


@contextmanager
def undisturbed() -> Iterator[None]:
    # What a plugin prints must not get into the results.
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        yield


def play_batch(plan: Plan, numbers: range) -> Batch | FaultyGame:
    with undisturbed():
        sides = [_Counting(plan, side, numbers) for side in plan.sides]
        began = time.perf_counter()
        for number in numbers:
            first: Readings = {}
            for index, side in enumerate(sides):
                try:
                    readings = side.play(number)
                except (RuleError, BotError) as error:
                    return FaultyGame.of(index, number, error)
                if index:
                    side.pair(first, readings)
                else:
                    first = readings
        return Batch(tuple(side.summed() for side in sides), time.perf_counter() - began)
