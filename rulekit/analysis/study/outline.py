"""Arranges results for reading: the headings, sentences and tables that text and page share."""

from dataclasses import dataclass
from typing import NamedTuple

from rulekit.analysis.study import kinds
from rulekit.analysis.study.data import length_landmarks
from rulekit.analysis.study.estimates import Estimate
from rulekit.analysis.study.kinds import KINDS, written
from rulekit.analysis.study.measures import Measure
from rulekit.analysis.study.results import Difference, Results
from rulekit.model.wording import counted, printable

_MOST_PIECES = 12
_MOST_SENTENCES = 10


class Row(NamedTuple):
    """`figures` has one for each side, and `changes` one for each side after the first."""

    label: str
    is_rate: bool
    figures: list[Estimate | None]
    changes: list[Difference | None]

    @property
    def cells(self) -> list[tuple[str, bool]]:
        """Each text, and whether it is marked as a real difference. Two sides show the change."""
        texts = [written(found, self.is_rate) if found else "-" for found in self.figures]
        marks = [bool(found and found.real) for found in self.changes]
        if len(self.changes) == 1:
            (found,) = self.changes
            change = written(found.change, self.is_rate, change=True) if found else "-"
            return [*((text, False) for text in texts), (change, marks[0])]
        return list(zip(texts, [False, *marks], strict=True))


class Section(NamedTuple):
    title: str
    note: str
    rows: list[Row]


@dataclass(frozen=True)
class Outline:
    """Every text in it is printable. `sides` pairs each side's tag with its label."""

    title: str
    setting: str
    sides: list[tuple[str, str]]
    heading: str
    sentences: list[str]
    columns: list[str]
    sections: list[Section]
    footnotes: list[str]


def _telling_pieces(rows: list[Row], players: int) -> list[Row]:
    """Those that surely changed, then those furthest from even, listed from best to worst."""

    def interest(row: Row) -> tuple[bool, float]:
        intervals = [found.interval for found in row.figures if found and found.interval]
        distance = max(max(low - 1 / players, 1 / players - high) for low, high in intervals)
        return any(found and found.real for found in row.changes), distance

    chosen = sorted(rows, key=interest, reverse=True)[:_MOST_PIECES]
    return sorted(chosen, key=lambda row: -next(found.value for found in row.figures if found))


def _sections(results: Results) -> list[Section]:
    changes = {(found.side, found.measure): found for found in results.differences}
    measures: dict[Measure, None] = {}
    for side in results.sides:
        measures |= dict.fromkeys(side.figures)
    rows: dict[str, list[Row]] = {kind.section: [] for kind in KINDS.values()}
    for measure in sorted(measures, key=lambda measure: list(KINDS).index(measure[0])):
        kind, figures = KINDS[measure[0]], [side.figures.get(measure) for side in results.sides]
        rare = measure in (("outcome", "lost by all"), ("shared", ""))
        if not rare or any(found and found.value for found in figures):
            changed = [changes.get((side, measure)) for side in range(1, len(results.sides))]
            label = printable(kind.label.format(measure[1]))
            rows[kind.section].append(Row(label, kind.is_rate, figures, changed))
    notes = dict(kinds.NOTES)
    if ("leader", "") not in measures:
        del notes[kinds.PLAY]
    if len(results.plan.bots) == 1:
        del rows[kinds.BOTS]
    if len(rows[kinds.PIECES]) > _MOST_PIECES:
        notes[kinds.PIECES] += f" These are {_MOST_PIECES} of {len(rows[kinds.PIECES])} kinds."
    rows[kinds.PIECES] = _telling_pieces(rows[kinds.PIECES], results.plan.players)
    return [Section(title, notes.get(title, ""), found) for title, found in rows.items() if found]


def _setting(results: Results) -> str:
    plan = results.plan
    games = f"{results.games:,} game{'s' * (results.games != 1)}"
    if results.games < plan.games:
        games = f"Stopped after {results.games:,} of {plan.games:,} games"
    seats = ", ".join(plan.seats) + " (rotated)" * plan.rotate
    return f"{games}{' a side' * (len(plan.sides) > 1)}, seed {plan.seed}. Seats: {seats}."


def _sentences(results: Results) -> list[str]:
    sentences = [finding.text for finding in results.findings]
    if len(results.sides) == 1:
        return sentences or ["Nothing stands out from chance."]
    if not sentences:
        return ["No difference stands out from chance. The margins show what may have been missed."]
    # Each side gets its turn, or a sweep would tell only of its second value.
    real = results.real_differences
    each = max(2, _MOST_SENTENCES // (len(results.sides) - 1))
    shown = []
    for side in range(1, len(results.sides)):
        own = (text for text, found in zip(sentences, real, strict=True) if found.side == side)
        shown += list(own)[:each]
    more = len(sentences) - len(shown)
    return shown + [f"The tables mark {counted(more, 'more difference')} with *."] * bool(more)


def _footnotes(results: Results) -> list[str]:
    notes = ["± is the reach of a 95% confidence interval, in points for a percentage."]
    if len(results.sides) > 1:
        tests = len(results.differences)
        return [*notes, f"* marks a real difference, allowing for all {tests} comparisons."]
    landmarks = length_landmarks(results.sides[0].tally)
    told = [
        f"{name} {counted(found['moves'], 'move')} (game {found['game']})"
        for name, found in landmarks.items()
        if found
    ]
    return [f"Finished games: {', '.join(told)}."] * bool(told) + notes


def outline_of(results: Results) -> Outline:
    first, single = results.sides[0], len(results.sides) == 1
    sides = [(printable(side.tag), printable(side.label)) for side in results.sides]
    return Outline(
        title=printable(first.label if single else f"{first.game.name}: a comparison"),
        setting=printable(_setting(results)),
        sides=[] if single else sides,
        heading="What stands out" if single else f"Real differences from {sides[0][0]}",
        sentences=list(map(printable, _sentences(results))),
        columns=[""] if single else [tag for tag, _ in sides] + ["change"] * (len(sides) == 2),
        sections=_sections(results),
        footnotes=_footnotes(results),
    )
