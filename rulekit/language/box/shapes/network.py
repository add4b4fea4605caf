"""Works out the sites and the drawing of a board whose cells are joined in pairs."""

from collections import Counter
from collections.abc import Sequence
from math import dist

from rulekit.model.boards import Drawing, Pair, Point, Site, clockwise

_BETWEEN_TWINS = 0.3


def joined(
    cells: list[Site], links: list[Pair], as_edges: bool, points: Sequence[Point]
) -> tuple[Site, ...]:
    """Without `points`, there is no north, and what touches a site is in the board's order."""
    meeting: list[dict[int, int]] = [{} for _ in cells]
    for edge, (start, end) in enumerate(links, len(cells)):
        meeting[start][edge], meeting[end][edge] = end, start

    def around(cell: int, towards: dict[int, int]) -> tuple[int, ...]:
        if not points:
            return tuple(sorted(towards))
        return clockwise(points[cell], ((site, points[far]) for site, far in towards.items()))

    sites = []
    for at, (cell, towards) in enumerate(zip(cells, meeting, strict=True)):
        near = around(at, {far: far for far in towards.values()})
        edges = around(at, towards) if as_edges else ()
        sites.append(cell._replace(neighbours=tuple(sorted(near)), cells=near, edges=edges))
    taken = {cell.name.casefold() for cell in cells}
    twins = Counter[frozenset[int]]()
    for edge, (start, end) in enumerate(links if as_edges else (), len(cells)):
        twins[pair := frozenset((start, end))] += 1
        while (names := _names(cells[start], cells[end], twins[pair]))[0].casefold() in taken:
            twins[pair] += 1
        taken.add(names[0].casefold())
        near = tuple(sorted({*meeting[start], *meeting[end]} - {edge}))
        site = Site("edge", names[0], cells[start].position, near, (), (start, end), near)
        sites.append(site._replace(aliases=names[1:]))
    return tuple(sites)


def _names(start: Site, end: Site, twin: int) -> tuple[str, ...]:
    number = f"-{twin}" * (twin > 1)
    ones, others = (start.name, *start.aliases), (end.name, *end.aliases)
    pairs = [(one, other) for one in ones for other in others]
    return tuple(f"{a}-{b}{number}" for pair in pairs for a, b in (pair, pair[::-1]))


def drawn(
    points: Sequence[Point], edges: list[Pair], strokes: tuple[tuple[Point, ...], ...] = ()
) -> Drawing:
    """Twins lie side by side."""
    centres, figures = list(points), list[tuple[Point, ...]]([()] * len(points))
    twins, seen = Counter(map(frozenset, edges)), Counter[frozenset[int]]()
    for edge in edges:
        pair = frozenset(edge)
        (x, y), (far_x, far_y) = points[min(edge)], points[max(edge)]
        aside = (seen[pair] - (twins[pair] - 1) / 2) * _BETWEEN_TWINS
        aside /= dist((x, y), (far_x, far_y)) or 1
        seen[pair] += 1
        right, up = (y - far_y) * aside, (far_x - x) * aside
        centres.append(((x + far_x) / 2 + right, (y + far_y) / 2 + up))
        figures.append(tuple((points[end][0] + right, points[end][1] + up) for end in edge))
    return Drawing(tuple(centres), tuple(figures), strokes)
