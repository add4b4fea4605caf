"""Exact sums over games. They can be added in any order, and do not grow with the games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple, TypeVar

from rulekit.analysis.study.measures import Measure, Reading


class Sums(NamedTuple):
    """Over the games that have a reading: their number, amounts `x`, weights `w`, and products."""

    games: int = 0
    x: int = 0
    w: int = 0
    xx: int = 0
    xw: int = 0
    ww: int = 0

    @staticmethod
    def of(reading: Reading, times: int) -> "Sums":
        x, w = reading
        return Sums(times, times * x, times * w, times * x * x, times * x * w, times * w * w)


class PairSums(NamedTuple):
    """Over games with the same seed: how many differ, and the first side's reading by another's."""

    differing: int = 0
    xx: int = 0
    xw: int = 0
    wx: int = 0
    ww: int = 0

    @staticmethod
    def of(first: Reading, other: Reading, times: int) -> "PairSums":
        products = (times * ours * theirs for ours in first for theirs in other)
        return PairSums(times * (first != other), *products)


_Sums = TypeVar("_Sums", Sums, PairSums)


def add_to(totals: dict[Measure, _Sums], measure: Measure, more: _Sums) -> None:
    totals[measure] = type(more)(*map(add, totals[measure], more)) if measure in totals else more


def _added(ours: Mapping[Measure, _Sums], theirs: Mapping[Measure, _Sums]) -> dict[Measure, _Sums]:
    totals = dict(ours)
    for measure, more in theirs.items():
        add_to(totals, measure, more)
    return totals


@dataclass(frozen=True)
class Tally:
    """One side's games. `firsts` names the first game of each outcome, ending and length."""

    sums: dict[Measure, Sums] = field(default_factory=dict)
    pairs: dict[Measure, PairSums] = field(default_factory=dict)
    lengths: Counter[int] = field(default_factory=Counter)
    firsts: dict[tuple[str, str | int], int] = field(default_factory=dict)

    def __getitem__(self, measure: Measure) -> Sums:
        return self.sums.get(measure, Sums())

    @property
    def games(self) -> int:
        return self["outcome", "won"].games

    def __add__(self, other: "Tally") -> "Tally":
        firsts = dict(self.firsts)
        for key, number in other.firsts.items():
            firsts[key] = min(number, firsts.get(key, number))
        sums, pairs = _added(self.sums, other.sums), _added(self.pairs, other.pairs)
        return Tally(sums, pairs, self.lengths + other.lengths, firsts)
