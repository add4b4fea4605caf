"""Shares a study's games out in batches, and adds them up in order."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from operator import add
from typing import NamedTuple

from rulekit.analysis.study.batches import Batch, FaultyGame, play_batch
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.tally import Tally
from rulekit.analysis.study.workers import Workers, WorkersLost

_SECONDS_FOR_A_BATCH = 0.25
_LARGEST_BATCH = 5_000
_FASTEST_GROWTH = 8

Stop = FaultyGame | KeyboardInterrupt | WorkersLost | None


class Run(NamedTuple):
    """`tallies` has one for each side. `stopped_by` says why not every game was played."""

    tallies: tuple[Tally, ...]
    stopped_by: Stop = None

    @property
    def games(self) -> int:
        return self.tallies[0].games


def run_study(
    plan: Plan, place: AbstractContextManager[Workers], progress: Callable[[int], None]
) -> Run:
    """Plays until the last game, or the first that fails.

    Since batches count in order, a run that is cut short holds the games from 1 to some number,
    and the game that fails first is the same with any workers.
    """
    run = Run(tuple(Tally() for _ in plan.sides))
    pending: deque[Callable[[], Batch | FaultyGame]] = deque()
    submitted, size = 0, 1
    try:
        with place as workers:
            while run.games < plan.games:
                room = workers.room()
                while len(pending) < room and submitted < plan.games:
                    # Batches shrink towards the end, so that the workers finish together.
                    count = min(size, max(1, (plan.games - submitted) // room))
                    numbers = range(submitted + 1, submitted + count + 1)
                    pending.append(workers.submit(partial(play_batch, plan, numbers)))
                    submitted += count
                batch = pending.popleft()()
                if isinstance(batch, FaultyGame):
                    return run._replace(stopped_by=batch)
                # One assignment, so that Ctrl-C cannot leave a batch half counted.
                run = Run(tuple(map(add, run.tallies, batch.tallies)))
                size = next_size(batch.tallies[0].games, batch.seconds)
                progress(run.games)
    except (KeyboardInterrupt, WorkersLost) as cause:
        return run._replace(stopped_by=cause)
    return run


def next_size(games: int, seconds: float) -> int:
    """For the batch after one of so many games, which took so long."""
    fitting = int(games * _SECONDS_FOR_A_BATCH / max(seconds, 1e-6))
    return max(1, min(fitting, games * _FASTEST_GROWTH, _LARGEST_BATCH))
