"""Draws a board of named points: a sketch if its names have room, and a list of its links."""

from itertools import pairwise

from rich.text import Text

from rulekit.cli.drawing.canvas import Canvas, Spot
from rulekit.cli.drawing.lines import columns, plain
from rulekit.cli.drawing.sites import Painter
from rulekit.presentation.things import Json, printed_on, side_of, spoken

_TALLEST = 20
_MOST_SKETCHED = 80
_MOST_LISTED = 120
_COLUMNS_FOR_A_POINT = 14


def draw_graph(board: Json, painter: Painter, width: int, compact: bool) -> list[Text]:
    sketch = [] if compact else _sketch(board, painter, width)
    linked = {point for link in board["edges"] for point in link["cells"]}
    points = [
        point
        for point in board["cells"]
        if _facts(point, painter) or not (sketch or point["id"] in linked)
    ]
    return [*sketch, *_listing(points, painter, width), *_listing(board["edges"], painter, width)]


def _facts(site: Json, painter: Painter) -> list[Text]:
    printed = [
        plain(spoken(name if value is True else value), painter.look.colour([str(value), name]))
        for name, value in printed_on(site).items()
    ]
    variables = [
        plain(spoken(name) if value is True else f"{spoken(name)} {spoken(value)}", "bold")
        for name, value in site["variables"].items()
        if value
    ]
    return painter.lettering(site) + printed + variables + painter.pile(site, room=12)


def _listing(sites: list[Json], painter: Painter, width: int) -> list[Text]:
    """Of very many, those in use come first."""
    shown = sorted(sites, key=lambda site: not (site["pieces"] or painter.is_lit(site)))
    shown = sorted(shown[:_MOST_LISTED], key=lambda site: site["name"])
    items = [
        Text(" ").join(
            [
                plain(site["name"], "bold cyan" if painter.is_lit(site) else ""),
                *_facts(site, painter),
            ]
        )
        for site in shown
    ]
    lines = columns(items, width) if items else []
    names = {name: None for site in shown for name in printed_on(site)}
    if names:
        noun = "link" if "ends" in shown[0] else "point"
        lines.insert(
            0, plain(f"Each {noun} with its {', '.join(map(spoken, names))}"[:width], "dim")
        )
    if len(sites) > len(shown):
        lines.append(plain(f"and {len(sites) - len(shown)} more", "dim"))
    return lines


def _sketch(board: Json, painter: Painter, width: int) -> list[Text]:
    points = board["cells"]
    if len(points) > _MOST_SKETCHED:
        return []
    left, top = (min(point[axis] for point in points) for axis in "xy")
    across = max(point["x"] for point in points) - left or 1
    down = max(point["y"] for point in points) - top or 1
    room = width - max(plain(point["name"]).cell_len for point in points) - 1
    room = min(room, _COLUMNS_FOR_A_POINT * len(points))
    # A character is about twice as tall as it is wide.
    height = min(_TALLEST, 2 * len(points), round(room * down / across / 2))

    def spot(x: float, y: float) -> Spot:
        return round((x - left) / across * room), round((y - top) / down * height)

    canvas, spots = Canvas(), {point["id"]: spot(point["x"], point["y"]) for point in points}
    for point in points:
        name = plain(point["name"], "bold cyan" if painter.is_lit(point) else "bold")
        if not canvas.put(spots[point["id"]], name, gap=1):
            return []
    for link in sorted(board["edges"], key=lambda link: bool(link["pieces"])):
        side = side_of(link["pieces"][-1]) if link["pieces"] else None
        for start, end in pairwise(spots[point] for point in link["cells"]):
            if side is None:
                canvas.stroke(start, end)
            else:
                mark = painter.look.seat_mark(side).plain
                canvas.stroke(start, end, f"bold {painter.look.seat_colour(side)}", mark)
    return canvas.lines(width, {})
