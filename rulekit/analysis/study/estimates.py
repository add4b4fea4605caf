"""From exact sums to estimates, 95% intervals and tests. The game is the unit of chance."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, sqrt
from typing import NamedTuple

from scipy.special import betainc, betaincinv, stdtr, stdtrit

from rulekit.analysis.study.tally import PairSums, Sums

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2
# A mean has no bounds and may be skewed, so it gets more imagined games than a rate's one.
_IMAGINED = 3


class Estimate(NamedTuple):
    """The mean of a single game has no interval."""

    value: float
    interval: tuple[float, float] | None

    @property
    def reach(self) -> float:
        """The longer arm of the interval."""
        low, high = self.interval or (self.value, self.value)
        return max(self.value - low, high - self.value)


def _ratio(sums: Sums) -> Fraction:
    return Fraction(sums.x, sums.w)


def _variance(sums: Sums) -> Fraction:
    """Of the ratio, by the delta method. With equal weights it is that of a plain mean."""
    ratio = _ratio(sums)
    return (sums.xx - 2 * ratio * sums.xw + ratio**2 * sums.ww) / sums.w**2


def mean(sums: Sums, least: float = -inf) -> Estimate | None:
    """With Student's interval, which stops at the least that the figure can be."""
    if not sums.w:
        return None
    value, games = float(_ratio(sums)), sums.games
    if games < 2:
        return Estimate(value, None)
    margin = float(stdtrit(games - 1, 1 - _TAIL)) * sqrt(_variance(sums) * games / (games - 1))
    return Estimate(value, (max(least, value - margin), value + margin))


def _as_coin_tosses(sums: Sums) -> tuple[float, float]:
    """The hits and misses that would be as certain: the real counts, if no win is split."""
    ratio, games = _ratio(sums), sums.games
    widest, trials = ratio * (1 - ratio), Fraction(games)
    if widest:
        # Two imagined all-or-nothing games keep a few equal shares from looking certain.
        trials = widest * games * (games + 2) / (_variance(sums) * games**2 + 2 * widest)
    return float(trials * ratio), float(trials * (1 - ratio))


def rate(sums: Sums) -> Estimate | None:
    """With Jeffreys' interval, which also takes the fractions that split wins give."""
    if not sums.w:
        return None
    hits, misses = _as_coin_tosses(sums)
    low, high = (float(betaincinv(hits + 0.5, misses + 0.5, at)) for at in (_TAIL, 1 - _TAIL))
    value = float(_ratio(sums))
    return Estimate(value, (min(low, value), max(high, value)))


def p_above(sums: Sums, bar: float) -> float:
    """The exact binomial chance of a rate this high, if the true one were `bar`."""
    if not sums.x:
        return 1.0
    hits, misses = _as_coin_tosses(sums)
    return float(betainc(hits, misses + 1, bar))


def p_apart(sums: Sums, fair: float) -> float:
    """The same for a rate this far from `fair`, on either side."""
    missed = Sums(
        sums.games,
        sums.w - sums.x,
        sums.w,
        sums.ww - 2 * sums.xw + sums.xx,
        sums.ww - sums.xw,
        sums.ww,
    )
    return min(1.0, 2 * p_above(sums, fair), 2 * p_above(missed, 1 - fair))


def paired_variance(first: Sums, other: Sums, pair: PairSums) -> Fraction:
    ours, theirs = _ratio(first), _ratio(other)
    shared = pair.xx - theirs * pair.xw - ours * pair.wx + ours * theirs * pair.ww
    return _variance(first) + _variance(other) - 2 * shared / (first.w * other.w)


def difference(first: Sums, other: Sums, pair: PairSums, rates: bool) -> tuple[Estimate, float]:
    """`other` less `first`, and its p-value. Luck that games of one seed share cancels out."""
    value, games = float(_ratio(other) - _ratio(first)), min(first.games, other.games)
    if games < 2:
        return Estimate(value, None), 1.0
    variance = paired_variance(first, other, pair)
    # Imagined contrary games on each side allow for what is too rare to have been seen.
    step = 1 if rates else _squared_step(first, other, variance * games**2, pair.differing)
    variance += step * (Fraction(1, first.games**2) + Fraction(1, other.games**2))
    error = sqrt(variance * games / (games - 1))
    margin = float(stdtrit(games - 1, 1 - _TAIL)) * error
    by_size = 2 * float(stdtr(games - 1, -abs(value) / error)) if error else float(not value)
    # However large, a few differences may all point one way by luck.
    by_signs = 2 * 0.5 ** min(pair.differing, games)
    most = 1.0 if rates else inf
    interval = max(-most, value - margin), min(most, value + margin)
    return Estimate(value, interval), min(1.0, max(by_size, by_signs))


def _squared_step(first: Sums, other: Sums, squares: Fraction, differing: int) -> Fraction:
    """How far a pair may differ: as those that did, as two unrelated games would, or by one."""
    unrelated = _variance(first) * first.games + _variance(other) * other.games
    return _IMAGINED * max(squares / max(differing, 1), unrelated, Fraction(1))


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which tests stand, such that any false one among them all has a chance of at most 5%."""
    stands = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] * (len(p_values) - rank) > 1 - CONFIDENCE:
            break
        stands[index] = True
    return stands
