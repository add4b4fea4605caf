"""Draws a report's plots, each as an SVG image in a data URL."""

import base64
import io
import warnings
from collections.abc import Callable
from math import ceil

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rulekit.analysis.study.outline import Section
from rulekit.analysis.study.results import Results
from rulekit.model.wording import printable

# These stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_GREY = "#59636e"
_WIDTH = 5.2
_LONGEST_LABEL = 26
_MOST_BINS = 40
_LETTERS_ACROSS = 75
_IN_A_LEGEND_ROW = 5
_LEGEND_ROW_HEIGHT = 0.2


def colour(side: int, sides: int) -> str:
    if sides <= len(_COLOURS):
        return _COLOURS[side]
    return matplotlib.colors.to_hex(matplotlib.colormaps["viridis"](0.9 * side / sides))


def _image(height: float, series: int, draw: Callable[[Axes], None]) -> str:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        # Authors' words are no formulas, and the browser has letters that Matplotlib lacks.
        matplotlib.rcParams.update({"text.parse_math": False, "svg.fonttype": "none"})
        matplotlib.rcParams.update({"svg.hashsalt": "rulekit", "font.size": 9})
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        height += _LEGEND_ROW_HEIGHT * (series // _IN_A_LEGEND_ROW)
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
        axes.set_axisbelow(True)
        draw(axes)
        image = io.BytesIO()
        figure.savefig(image, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"


def _legend(axes: Axes) -> None:
    if labels := axes.get_legend_handles_labels()[1]:
        columns = min(_IN_A_LEGEND_ROW, _LETTERS_ACROSS // (max(map(len, labels)) + 5))
        spacing = {"handlelength": 1.4, "handletextpad": 0.3, "columnspacing": 1, "borderpad": 0}
        axes.figure.legend(loc="outside upper right", ncols=columns, frameon=False, **spacing)


def _short(label: str) -> str:
    # XML has no place for the last two code points of the basic plane.
    label = printable(label).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def bars(section: Section, tags: list[str], even: float | None) -> str:
    """A bar for each row and side, with its interval, and a line at an even share of the wins."""
    sides = len(tags)
    thickness = 0.7 / sides

    def draw(axes: Axes) -> None:
        for side in range(sides):
            for place, row in enumerate(section.rows):
                if found := row.figures[side]:
                    middle = place + (side - (sides - 1) / 2) * thickness
                    axes.barh(middle, found.value, thickness, color=colour(side, sides), alpha=0.8)
                    if found.interval:
                        axes.plot(found.interval, (middle, middle), color="#1f2328", linewidth=1.2)
            if sides > 1:
                axes.plot([], "s", color=colour(side, sides), alpha=0.8, label=_short(tags[side]))
        if even is not None:
            axes.axvline(even, color=_GREY, linestyle="--", linewidth=1, label="even share")
        axes.axvline(0, color=_GREY, linewidth=0.8)
        axes.set_yticks(range(len(section.rows)), [_short(row.label) for row in section.rows])
        axes.set_ylim(len(section.rows) - 0.5, -0.5)
        axes.grid(axis="x", color="#e4e7eb")
        if section.rows[0].is_rate:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        _legend(axes)

    return _image(0.7 + len(section.rows) * (0.2 + 0.09 * sides), sides, draw)


def trends(section: Section, tags: list[str]) -> str:
    """A line for each row across the sides, which suits a sweep."""
    option = tags[0].rpartition("=")[0]

    def draw(axes: Axes) -> None:
        for index, row in enumerate(section.rows):
            shade, aside = colour(index, len(section.rows)), (index - len(section.rows) / 2) * 0.03
            points = [(n + aside, found) for n, found in enumerate(row.figures) if found]
            places, values = [place for place, _ in points], [found.value for _, found in points]
            # Matplotlib leaves a label out of the legend if it begins with an underscore.
            axes.plot(
                places, values, "o-", color=shade, markersize=4, label=f" {_short(row.label)}"
            )
            for place, found in points:
                if found.interval:
                    axes.plot((place, place), found.interval, color=shade, linewidth=1)
        axes.set_xticks(range(len(tags)), [_short(tag.rpartition("=")[2]) for tag in tags])
        axes.set_xlabel(_short(option))
        axes.grid(axis="y", color="#e4e7eb")
        if section.rows[0].is_rate:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(axes)

    return _image(2.5, len(section.rows), draw)


def lengths(results: Results) -> str | None:
    """How many moves the finished games took, unless that is always the same."""
    seen = {moves for side in results.sides for moves in side.tally.lengths}
    if len(seen) < 2:
        return None
    step, sides = ceil((max(seen) - min(seen) + 1) / _MOST_BINS), len(results.sides)
    edges = [edge - 0.5 for edge in range(min(seen), max(seen) + step + 1, step)]

    def draw(axes: Axes) -> None:
        for index, side in enumerate(results.sides):
            if counts := sorted(side.tally.lengths.items()):
                axes.hist(
                    [moves for moves, _ in counts],
                    edges,
                    weights=[count / results.games for _, count in counts],
                    histtype="stepfilled",
                    facecolor=(colour(index, sides), 0.8 if sides == 1 else 0.25),
                    edgecolor=colour(index, sides),
                    label=_short(side.tag) if sides > 1 else None,
                )
        axes.set(xlabel="moves in a game", ylabel="share of games")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", color="#e4e7eb")
        _legend(axes)

    return _image(2.3, sides, draw)
