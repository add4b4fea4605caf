"""Bounds on the mean of a bounded quantity, which hold however often they are looked at.

A bound is where betting against a mean would have multiplied a stake by 1 / risk (Waudby-Smith and
Ramdas, "Estimating means of bounded random variables by betting"). Against the true mean that ever
happens with a chance of at most `risk`, by Ville's inequality. The stake is split among a few
fixed bets, so the order of the values does not matter.
"""

from collections.abc import Mapping
from math import exp, log

# The share of its money that each bettor risks on each value.
_BETS = (0.99, 0.75, 0.5, 0.3, 0.15, 0.07)
_HALVINGS = 24


def _log_wealth(counts: Mapping[float, int], mean: float) -> float:
    logs = [
        sum(times * log(1 - bet + bet * value / mean) for value, times in counts.items())
        for bet in _BETS
    ]
    most = max(logs)
    return most + log(sum(exp(each - most) for each in logs) / len(logs))


def _least_mean(counts: Mapping[float, int], risk: float) -> float:
    """For values from 0 up. Wealth falls as the mean that is bet against rises."""
    low, high = 0.0, sum(value * times for value, times in counts.items()) / sum(counts.values())
    for _ in range(_HALVINGS if high else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if _log_wealth(counts, middle) >= -log(risk) else (low, middle)
    return low


def lower_bound(counts: Mapping[float, int], least: float, risk: float) -> float:
    """`counts` says how often each value came up, and none can be under `least`."""
    return least + _least_mean({value - least: times for value, times in counts.items()}, risk)


def upper_bound(counts: Mapping[float, int], most: float, risk: float) -> float:
    return most - _least_mean({most - value: times for value, times in counts.items()}, risk)
