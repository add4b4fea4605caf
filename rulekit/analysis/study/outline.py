"""Arranges results for reading: the headings, sentences and tables that text and page share."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.analysis.study import kinds
from rulekit.analysis.study.data import length_landmarks
from rulekit.analysis.study.estimates import Estimate
from rulekit.analysis.study.kinds import KINDS, written
from rulekit.analysis.study.measures import Measure
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.results import Difference, Results, SideResult
from rulekit.model.wording import counted, listed, printable

_MOST_SENTENCES = 10
# Where all win or lose together, these say nothing.
_OF_RIVALS = ("team", "seat", "bot", "shared", "leader", "piece")


class Cell(NamedTuple):
    text: str
    is_real: bool = False


class Row(NamedTuple):
    """`figures` has one for each side, to be plotted, and `cells` one for each column."""

    label: str
    is_rate: bool
    figures: list[Estimate | None]
    cells: list[Cell]


class Section(NamedTuple):
    title: str
    note: str
    columns: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class Outline:
    """Every text in it is printable. `sides` pairs each side's tag with its label."""

    title: str
    setting: str
    sides: list[tuple[str, str]]
    heading: str
    sentences: list[str]
    sections: list[Section]
    footnotes: list[str]
    ends_in_sentences: bool = False


def _row(results: Results, measure: Measure, changes: list[Difference | None]) -> Row:
    """Two sides also show the change, and one side shows when a piece is chosen."""
    kind, figures = KINDS[measure[0]], [side.figures.get(measure) for side in results.sides]
    shown, marks = figures[:], [False, *(bool(found and found.real) for found in changes)]
    if measure[0] == "chosen" and not changes:
        shown.append(results.sides[0].figures.get(("chosen at", measure[1])))
    cells = [
        Cell(written(found, kind.is_rate) if found else "-", len(changes) > 1 and marks[column])
        for column, found in enumerate(shown)
    ]
    if len(changes) == 1:
        (found,) = changes
        change = written(found.shown, kind.is_rate, change=True) if found else "-"
        cells.append(Cell(change, marks[1]))
    return Row(printable(kind.label.format(measure[1])), kind.is_rate, figures, cells)


def _is_telling(results: Results, side: SideResult, measure: Measure) -> bool:
    kind, gauge = measure[0], side.gauge
    if gauge.is_cooperative and kind in _OF_RIVALS:
        return False
    if measure == ("outcome", "lost by all") or kind == "shared":
        return bool(side.figures[measure].value) and not (kind == "shared" and gauge.teams)
    if kind == "seat":
        return sum(map(len, gauge.layout.teams.values())) < len(gauge.seats)
    if kind == "chosen at":
        return len(results.sides) > 1
    return kind != "bot" or len(results.plan.bots) > 1


def _notes(results: Results, measures: Collection[Measure]) -> dict[str, str]:
    notes = dict(kinds.NOTES)
    if ("leader", "") not in measures:
        del notes[kinds.PLAY]
    if all(side.gauge.is_cooperative for side in results.sides):
        notes[kinds.OUTCOMES] = "The players win or lose together."
    if any(kind == "team" for kind, _ in measures):
        notes[kinds.BOTS] += " Partners split a win."
    never = set.intersection(*(set(side.never_chosen) for side in results.sides))
    if names := [name for name in results.sides[0].never_chosen if name in never]:
        notes[kinds.CHOSEN] += printable(f" Never chosen: {listed(names)}.")
    return notes


def _sections(results: Results) -> list[Section]:
    changes = {(found.side, found.measure): found for found in results.differences}
    measures = dict.fromkeys(
        measure
        for side in results.sides
        for measure in side.figures
        if _is_telling(results, side, measure)
    )
    rows: dict[str, list[Row]] = {kind.section: [] for kind in KINDS.values()}
    for measure in sorted(measures, key=lambda measure: list(KINDS).index(measure[0])):
        changed = [changes.get((side, measure)) for side in range(1, len(results.sides))]
        rows[KINDS[measure[0]].section].append(_row(results, measure, changed))
    for title in (kinds.CHOSEN, kinds.PIECES):
        rows[title].sort(key=lambda row: -next(found.value for found in row.figures if found))
    notes, tags = _notes(results, measures), [printable(side.tag) for side in results.sides]
    columns = dict.fromkeys(rows, tags + ["change"] * (len(tags) == 2) if tags[1:] else [])
    columns[kinds.CHOSEN] = columns[kinds.CHOSEN] or ["times", "average move"]
    return [
        Section(title, notes.get(title, ""), columns[title], found)
        for title, found in rows.items()
        if found
    ]


def seating(plan: Plan) -> str:
    return f"seed {plan.seed}. Seats: {', '.join(plan.seats)}{' (rotated)' * plan.rotate}."


def _setting(results: Results) -> str:
    plan = results.plan
    games = f"{results.games:,} game{'s' * (results.games != 1)}"
    if results.games < plan.games:
        games = f"Stopped after {results.games:,} of {plan.games:,} games"
    return f"{games}{' a side' * (len(plan.sides) > 1)}, {seating(plan)}"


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
        sections=_sections(results),
        footnotes=_footnotes(results),
    )
