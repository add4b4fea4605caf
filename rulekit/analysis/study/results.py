"""A run's figures, findings and differences, from which the text, JSON and page are all made."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.analysis.study.conclusions import Finding, findings, nameable, never_chosen
from rulekit.analysis.study.estimates import Estimate, difference, holm, paired_variance
from rulekit.analysis.study.kinds import KINDS, estimate, written
from rulekit.analysis.study.measures import OUTCOMES, UNNAMED_ENDING, Gauge, Measure
from rulekit.analysis.study.plan import Plan, Side
from rulekit.analysis.study.tally import Tally
from rulekit.api import Game

# These mostly echo another figure, so they are told last.
_DETAILS = ("choices", "forced", "seat score", "winner row", "chosen", "chosen at")


@dataclass(frozen=True)
class SideResult:
    """`figures` is in the order of display, and lacks whatever no game gave a reading for."""

    tag: str
    label: str
    game: Game
    tally: Tally
    figures: dict[Measure, Estimate]
    findings: list[Finding]
    gauge: Gauge

    @property
    def never_chosen(self) -> list[str]:
        return never_chosen(self.gauge, self.tally)


class Difference(NamedTuple):
    """A side's figure less the first side's. It is `real` if it stands among all the tests.

    It is `shown` without a margin if it is a mean that was the same in every pair of games.
    """

    side: int
    measure: Measure
    change: Estimate
    shown: Estimate
    p_value: float
    real: bool


@dataclass(frozen=True)
class Results:
    plan: Plan
    sides: list[SideResult]
    differences: list[Difference]

    @property
    def games(self) -> int:
        return self.sides[0].tally.games

    @property
    def findings(self) -> list[Finding]:
        """What stands out in a single side, or else how the others differ from the first."""
        if len(self.sides) == 1:
            return self.sides[0].findings
        return [self._worded(found) for found in self.real_differences]

    @property
    def real_differences(self) -> list[Difference]:
        real = [found for found in self.differences if found.real]
        return sorted(real, key=lambda found: (found.side, found.measure[0] in _DETAILS))

    def _worded(self, found: Difference) -> Finding:
        kind, name = found.measure
        phrase, is_rate = KINDS[kind].phrase.format(name), KINDS[kind].is_rate
        side = self.sides[found.side]
        before, after = (
            written(_as_sure_as(each.figures[found.measure], found.shown), is_rate, margin=False)
            for each in (self.sides[0], side)
        )
        verb = "rises" if found.change.value > 0 else "falls"
        change = written(found.shown, is_rate, change=True)
        text = f"With {side.tag}, {phrase} {verb} from {before} to {after} ({change})."
        return Finding(kind, name, text)


def _as_sure_as(figure: Estimate, change: Estimate) -> Estimate:
    """The figure with the change's margin, so that both are written with the same digits."""
    return Estimate(figure.value, (figure.value - change.reach, figure.value + change.reach))


def _measures(plan: Plan, gauge: Gauge, tally: Tally) -> Iterator[Measure]:
    unnamed = [UNNAMED_ENDING] * bool(tally["ending", UNNAMED_ENDING].x)
    chosen = nameable(gauge, tally)
    names = {
        "team": gauge.teams,
        "chosen": chosen,
        "chosen at": chosen,
        "seat": gauge.seats,
        "bot": list(plan.bots),
        "outcome": list(OUTCOMES),
        "seat score": gauge.seats,
        "row": gauge.rows,
        "winner row": gauge.rows,
        "ending": gauge.endings + unnamed,
        "action": gauge.actions,
        "piece": gauge.pieces,
    }
    return ((kind, name) for kind in KINDS for name in names.get(kind, [""]))


def _side_result(plan: Plan, side: Side, tally: Tally) -> SideResult:
    gauge = Gauge(plan, side.game)
    figures = {
        measure: found
        for measure in _measures(plan, gauge, tally)
        if (found := estimate(tally, measure))
    }
    told = findings(plan, gauge, tally)
    return SideResult(side.tag, side.label, side.game, tally, figures, told, gauge)


def _differences(plan: Plan, sides: list[SideResult]) -> list[Difference]:
    first, tested = sides[0], []
    for index, side in enumerate(sides[1:], 1):
        for measure in first.figures:
            # A lone bot's wins are the games won, over again.
            if measure in side.figures and (measure[0] != "bot" or len(plan.bots) > 1):
                sums = first.tally[measure], side.tally[measure], side.tally.pairs[measure]
                is_rate = KINDS[measure[0]].is_rate
                change, p_value = difference(*sums, rates=is_rate)
                shown = (
                    change if is_rate or paired_variance(*sums) else Estimate(change.value, None)
                )
                tested.append(Difference(index, measure, change, shown, p_value, False))
    stands = holm([found.p_value for found in tested])
    return [found._replace(real=real) for found, real in zip(tested, stands, strict=True)]


def results_of(plan: Plan, tallies: tuple[Tally, ...]) -> Results:
    sides = [_side_result(plan, *pair) for pair in zip(plan.sides, tallies, strict=True)]
    return Results(plan, sides, _differences(plan, sides))
