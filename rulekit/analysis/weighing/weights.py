"""What the deals so far say of each thing's worth."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulekit.analysis.weighing.bounds import lower_bound, upper_bound
from rulekit.analysis.weighing.deals import Order, Played
from rulekit.analysis.weighing.restriction import Thing

# One thing is wrongly named the strongest only if an interval fails, or else the `ceiling` of the
# one that truly is. So that bound needs no allowance for the number of things.
_RISK_OF_RANKING = 0.01
RISK_OF_INTERVALS = 0.05 - _RISK_OF_RANKING


@dataclass(frozen=True)
class Scale:
    """A deal's drop is counted in `parts` of a win, and is at most `most` wins.

    `risk` is the chance that one end of one interval fails. A `slight` worth hardly matters.
    """

    parts: int
    most: float
    risk: float
    slight: float


@dataclass(frozen=True)
class Weight:
    """`drops` counts the deals by the wins that the bar has cost. Some bars can never bind."""

    thing: Thing
    scale: Scale
    can_bind: bool = True
    drops: Counter[int] = field(default_factory=Counter)

    @cached_property
    def deals(self) -> int:
        return self.drops.total()

    @cached_property
    def values(self) -> dict[float, int]:
        return {drop / self.scale.parts: times for drop, times in sorted(self.drops.items())}

    @cached_property
    def worth(self) -> float:
        parts = sum(drop * times for drop, times in self.drops.items())
        return parts / (self.scale.parts * max(1, self.deals))

    @cached_property
    def low(self) -> float:
        if not self.deals:
            return -1.0 if self.can_bind else 0.0
        return lower_bound(self.values, -1, self.scale.risk)

    def _upper(self, risk: float) -> float:
        if not self.deals:
            return self.scale.most if self.can_bind else 0.0
        return upper_bound(self.values, self.scale.most, risk)

    @cached_property
    def high(self) -> float:
        return self._upper(self.scale.risk)

    @cached_property
    def ceiling(self) -> float:
        return self._upper(max(self.scale.risk, _RISK_OF_RANKING))

    @property
    def is_real(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def is_slight(self) -> bool:
        return -self.scale.slight <= self.low and self.high <= self.scale.slight

    @property
    def is_settled(self) -> bool:
        is_narrow = self.high - self.low <= 2 * self.scale.slight
        return self.is_slight or (self.is_real and is_narrow)


@dataclass(frozen=True)
class Sheet:
    """One side. `free` has the wins in each deal's free game, and `chosen` counts in those."""

    scale: Scale
    weights: dict[Thing, Weight]
    free: tuple[int, ...] = ()
    chosen: Counter[Thing] = field(default_factory=Counter)
    games: int = 0
    effort: int = 0
    unfinished: int = 0

    def after(self, order: Order, played: Played, players: int) -> "Sheet":
        """Each thing's deals come in order, and after their free games."""
        counted = replace(
            self,
            games=self.games + len(order.numbers) * (players if order.thing else 1),
            effort=self.effort + played.effort,
            unfinished=self.unfinished + played.unfinished,
        )
        if order.thing is None:
            free, chosen = self.free + tuple(played.wins), self.chosen + played.chosen
            return replace(counted, free=free, chosen=chosen)
        pairs = zip(order.numbers, played.wins, strict=True)
        drops = Counter(self.free[number - 1] - wins for number, wins in pairs)
        weight = self.weights[order.thing]
        weight = replace(weight, drops=weight.drops + drops)
        return replace(counted, weights=self.weights | {order.thing: weight})

    @property
    def usual_wins(self) -> float:
        """A seat's share when nothing is barred."""
        return sum(self.free) / (self.scale.parts * max(1, len(self.free)))

    @property
    def ranked(self) -> list[Weight]:
        return sorted(self.weights.values(), key=lambda weight: -weight.worth)

    @property
    def contenders(self) -> list[Weight]:
        """The piece that seems the strongest, if it surely matters, and all that may yet beat it.

        Where no piece is weighed, actions take their place.
        """
        ranked = self.ranked
        ranked = [weight for weight in ranked if weight.thing.kind == "piece"] or ranked
        leader = next((weight for weight in ranked if weight.low > 0), None)
        if leader is None or len(ranked) < 2:
            return []
        return [leader, *(w for w in ranked if w is not leader and w.ceiling >= leader.low)]
