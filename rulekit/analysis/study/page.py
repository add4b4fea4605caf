"""The report: one HTML page that needs no other file, runs no script and fetches nothing."""

from collections.abc import Callable
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulekit.analysis.study import kinds, plots
from rulekit.analysis.study.outline import Outline, Section, outline_of
from rulekit.analysis.study.results import Results

MOST_BARS = 100
MOST_LINES = 6


def _plot(results: Results, section: Section) -> str | None:
    if section.title == kinds.PLAY:
        return plots.lengths(results)
    tags = [side.tag for side in results.sides]
    values = {found.value for row in section.rows for found in row.figures if found}
    if section.title in (kinds.OUTCOMES, kinds.ENDINGS) and values <= {0, 1}:
        return None
    if len(tags) > 2 and len(section.rows) <= MOST_LINES:
        return plots.trends(section, tags)
    if len(section.rows) * len(tags) not in range(2, MOST_BARS + 1):
        return None
    even: float | None = None
    won = {side.figures["outcome", "won"].value for side in results.sides}
    # Where many win at once, what is even depends on the size of one's side.
    if section.title == kinds.PIECES and results.sides[0].figures["shared", ""].value < 1 / 2:
        even = 1 / results.plan.players
    elif section.title in (kinds.SEATS, kinds.BOTS) and len(won) == 1:
        even = won.pop() / results.plan.players
    return plots.bars(section, tags, even)


def as_page(results: Results) -> str:
    return page_of(outline_of(results), partial(_plot, results))


def page_of(outline: Outline, plot: Callable[[Section], str | None]) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    sides = len(outline.sides)
    return templates.get_template("page.html.jinja").render(
        outline=outline,
        colours=[plots.colour(side, sides) for side in range(sides)],
        sections=[(section, plot(section)) for section in outline.sections],
    )
