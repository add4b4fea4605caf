"""Plays a weighing round by round, and adds each round's deals up in order."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial

from rulekit.analysis.study.batches import FaultyGame
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.runs import Stop, next_size
from rulekit.analysis.study.workers import Workers, WorkersLost
from rulekit.analysis.weighing.deals import Order, Played, play_deals
from rulekit.analysis.weighing.restriction import Thing
from rulekit.analysis.weighing.schedule import Limits, next_round, open_weights
from rulekit.analysis.weighing.weights import Sheet


@dataclass(frozen=True)
class Weighing:
    """It has a sheet for each side. `focus` is the thing whose cell a sweep changes."""

    plan: Plan
    limits: Limits
    sheets: tuple[Sheet, ...]
    focus: Thing | None = None
    stopped_by: Stop = None

    @property
    def games(self) -> int:
        return sum(sheet.games for sheet in self.sheets)

    @property
    def most_games(self) -> int:
        """About how many it will have played if nothing more is settled."""
        limits, effort = self.limits, sum(sheet.effort for sheet in self.sheets)
        left = sum(limits.deals - w.deals for s in self.sheets for w in open_weights(s, limits))
        affordable = limits.effort * self.games / effort if effort else float("inf")
        return max(self.games, int(min(self.games + left * self.plan.players, affordable)))

    def after(self, order: Order, played: Played) -> "Weighing":
        sheets = list(self.sheets)
        sheets[order.side] = sheets[order.side].after(order, played, self.plan.players)
        return replace(self, sheets=tuple(sheets))


def _round(
    plan: Plan, workers: Workers, orders: list[Order]
) -> Iterator[tuple[Order, Played | FaultyGame]]:
    waiting, size = deque(orders), 1
    pending = deque[tuple[Order, Callable[[], Played | FaultyGame]]]()
    while waiting or pending:
        room = workers.room()
        while waiting and len(pending) < room:
            order = waiting.popleft()
            if rest := order.numbers[size:]:
                waiting.appendleft(order._replace(numbers=rest))
            order = order._replace(numbers=order.numbers[:size])
            pending.append((order, workers.submit(partial(play_deals, plan, order))))
        order, result = pending.popleft()
        yield order, (played := result())
        if isinstance(played, Played):
            size = next_size(len(order.numbers), played.seconds)


def run_weighing(
    weighing: Weighing,
    place: AbstractContextManager[Workers],
    progress: Callable[[int, int], None],
) -> Weighing:
    """Plays until all is settled or a limit is reached, or up to the first game that fails."""
    plan, limits, focus = weighing.plan, weighing.limits, weighing.focus
    try:
        with place as workers:
            while orders := next_round(weighing.sheets, limits, plan.players, focus):
                most = weighing.most_games
                for order, played in _round(plan, workers, orders):
                    if isinstance(played, FaultyGame):
                        return replace(weighing, stopped_by=played)
                    weighing = weighing.after(order, played)
                    progress(weighing.games, max(most, weighing.games))
    except (KeyboardInterrupt, WorkersLost) as cause:
        return replace(weighing, stopped_by=cause)
    return weighing
