"""A weighing as JSON-ready data, as an outline for reading, and as a page."""

from rulekit.analysis.study.data import Data, setting_of
from rulekit.analysis.study.estimates import Estimate
from rulekit.analysis.study.outline import Cell, Outline, Row, Section, seating
from rulekit.analysis.study.plan import Side
from rulekit.analysis.weighing.restriction import Thing
from rulekit.analysis.weighing.rounds import Weighing
from rulekit.analysis.weighing.verdicts import findings, percent, sentences, span
from rulekit.analysis.weighing.weights import Sheet, Weight
from rulekit.model.wording import printable

_TITLES = {"piece": "Worth of pieces", "action": "Worth of actions"}
_FOOTNOTES = [
    "Worth is the share of wins that a seat loses when it may not choose the thing.",
    "All the 95% intervals hold together, in points. * marks a worth that is surely not 0.",
]
_CHOSEN = "Chosen is how often that happens in a game with nothing barred."


def _chosen(sheet: Sheet, weight: Weight) -> float | None:
    return sheet.chosen[weight.thing] / len(sheet.free) if sheet.free else None


def _side(side: Side, sheet: Sheet, players: int) -> Data:
    game = side.game
    return {
        "game": game.name,
        "variants": game.variants,
        "options": game.options,
        "weights": [
            {
                **weight.thing._asdict(),
                "worth": weight.worth,
                "interval": (weight.low, weight.high),
                "real": weight.is_real,
                "games": weight.deals * players,
                "chosen": _chosen(sheet, weight),
            }
            for weight in sheet.ranked
        ],
        "findings": [finding._asdict() for finding in findings(sheet)],
    }


def as_data(weighing: Weighing) -> Data:
    plan = weighing.plan
    pairs = zip(plan.sides, weighing.sheets, strict=True)
    sides = [_side(side, sheet, plan.players) for side, sheet in pairs]
    data = setting_of(plan, weighing.games, weighing.stopped_by is None) | sides[0]
    if len(sides) > 1:
        data["sides"] = [{"label": s.label} | own for s, own in zip(plan.sides, sides, strict=True)]
    return data | {"summary": sentences(weighing)}


def _row(weighing: Weighing, thing: Thing) -> Row:
    weights = [sheet.weights.get(thing) for sheet in weighing.sheets]
    if len(weights) == 1 and (weight := weights[0]):
        chosen = _chosen(weighing.sheets[0], weight)
        cells = [
            Cell(percent(weight.worth), weight.is_real),
            Cell(span(weight)),
            Cell(f"{weight.deals * weighing.plan.players:,}"),
            Cell("-" if chosen is None else f"{chosen:.2f}"),
        ]
    else:
        cells = [
            Cell(f"{percent(w.worth)} ({span(w)})", w.is_real) if w else Cell("-") for w in weights
        ]
    figures = [Estimate(w.worth, (w.low, w.high)) if w else None for w in weights]
    return Row(printable(thing.name), True, figures, cells)


def outline_of(weighing: Weighing) -> Outline:
    plan, single = weighing.plan, len(weighing.sheets) == 1
    tags = [printable(side.tag) for side in plan.sides]
    columns = ["worth", "interval", "games", "chosen"] if single else tags
    ranked = dict.fromkeys(weight.thing for sheet in weighing.sheets for weight in sheet.ranked)
    things = sorted(ranked, key=lambda thing: thing != weighing.focus)
    # What is swept comes last in a label.
    label = plan.sides[0].label
    name = label if single else label.removesuffix(plan.sides[0].tag).removesuffix(" with ")
    games = f"{'Stopped after ' * bool(weighing.stopped_by)}{weighing.games:,} games"
    return Outline(
        title=printable(f"{name.removesuffix(', ')}: a weighing"),
        setting=printable(f"{games}, {seating(plan)}"),
        sides=[],
        heading="What it shows",
        sentences=list(map(printable, sentences(weighing))),
        sections=[
            Section(title, "", columns, rows)
            for kind, title in _TITLES.items()
            if (rows := [_row(weighing, thing) for thing in things if thing.kind == kind])
        ],
        footnotes=_FOOTNOTES + [_CHOSEN] * single,
        ends_in_sentences=True,
    )


def as_page(weighing: Weighing) -> str:
    # Matplotlib is slow to import.
    from rulekit.analysis.study import plots
    from rulekit.analysis.study.page import MOST_BARS, MOST_LINES, page_of

    tags = [side.tag for side in weighing.plan.sides]

    def plot(section: Section) -> str:
        if len(tags) > 1:
            return plots.trends(section._replace(rows=section.rows[:MOST_LINES]), tags)
        return plots.bars(section._replace(rows=section.rows[:MOST_BARS]), tags, None)

    return page_of(outline_of(weighing), plot)
