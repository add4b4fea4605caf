"""Times contestants in turn, in CPU time, because a machine's speed drifts."""

import statistics
import time
from collections.abc import Callable, Sequence

# Does some work, and says how many things it got done.
Work = Callable[[], int]


def rate(work: Work, seconds: float) -> float:
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def alternate(works: Sequence[Work], rounds: int, seconds: float) -> list[list[float]]:
    """Each contestant's rate in each round, after one round to warm up."""
    results = [[rate(work, seconds) for work in works] for _ in range(rounds + 1)][1:]
    return [list(column) for column in zip(*results, strict=True)]


def median_ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    return statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
