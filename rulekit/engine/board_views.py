"""A board in a view: how it is drawn, and what each of its sites holds.

Positions are in widths of a cell, from the top left, so a screen needs to know no shape.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rulekit.engine.notation.phrases import Json
from rulekit.model.boards import Board, Point, Shape
from rulekit.model.layout import Layout

# The room that a site with no outline takes on each side.
_DOT = 0.5


class BareBoard(NamedTuple):
    """A board's view with nothing on it, and the places of its `cells`, `edges` and `corners`."""

    view: Json
    places: dict[str, list[int]]


class _Picture(NamedTuple):
    centres: list[Point]
    figures: list[list[Point]]
    strokes: list[list[Point]]
    width: float
    height: float


@lru_cache(maxsize=64)
def _picture(shape: Shape) -> _Picture:
    centres, figures, strokes, _ = shape.drawing
    extremes = [point for figure in figures for point in figure]
    for (x, y), figure, site in zip(centres, figures, shape.sites, strict=True):
        if site.kind == "cell" and not figure:
            extremes += [(x - _DOT, y - _DOT), (x + _DOT, y + _DOT)]
    xs, ys = zip(*extremes or [(0, 0)], strict=True)
    left, top = min(xs), max(ys)

    def shown(points: Iterable[Point]) -> list[Point]:
        return [(round(x - left + 0.0, 3), round(top - y + 0.0, 3)) for x, y in points]

    ((width, height),) = shown([(max(xs), min(ys))])
    return _Picture(shown(centres), [*map(shown, figures)], [*map(shown, strokes)], width, height)


def bare_boards(layout: Layout) -> list[BareBoard]:
    """Each player's own copy of a board has a view of its own."""
    return [
        _bare(layout, board, copy)
        for board in layout.boards.values()
        for copy in range(len(board.starts))
    ]


def _bare(layout: Layout, board: Board, copy: int) -> BareBoard:
    shape, start, picture = board.shape, board.starts[copy], _picture(board.shape)
    sites: dict[str, list[Json]] = {"cells": [], "edges": [], "corners": []}
    places: dict[str, list[int]] = {kind: [] for kind in sites}
    for at, site in enumerate(shape.sites):
        place, (x, y) = layout.places[start + at], picture.centres[at]
        attributes = {
            name: layout.spelt(value, layout.attributes[name])
            for name, value in place.attributes.items()
            if name not in ("column", "row") and value != ()
        }
        seen: Json = {"id": place.id, "column": site.position[0], "row": site.position[1]}
        seen |= {"attributes": attributes, "variables": {}, "pieces": [], "name": site.name}
        seen |= {"x": x, "y": y}
        if site.kind != "corner":
            figure = list(map(list, picture.figures[at]))
            seen["outline" if site.kind == "cell" else "ends"] = figure
        if site.kind != "cell":
            seen["cells"] = [layout.places[start + cell].id for cell in site.cells]
        sites[f"{site.kind}s"].append(seen)
        places[f"{site.kind}s"].append(start + at)
    bare = {
        "name": board.name,
        "kind": board.kind,
        "columns": board.columns,
        "rows": board.rows,
        **sites,
        "lines": [list(map(list, stroke)) for stroke in picture.strokes],
        "width": picture.width,
        "height": picture.height,
        "named": shape.has_names,
        "turns": shape.drawing.turns,
        "owner": copy if board.per_player else None,
    }
    return BareBoard(bare, places)
