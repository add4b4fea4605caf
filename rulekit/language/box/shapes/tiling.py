"""Works out the sites, lines and drawing of a board that is made of like tiles."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from rulekit.language.box.inventory import Attributes
from rulekit.language.box.shapes.plan import (
    Order,
    Plan,
    cell_name,
    in_board_order,
    with_coordinates,
)
from rulekit.model import boards, limits
from rulekit.model.boards import Drawing, Lattice, Line, Pair, Point, Shape, Site, SiteKind


class Tile(NamedTuple):
    """`edges` and `corners` are clockwise from north, `scale` to a column or a row.

    `directions` are those of its lines, each with its rank. A step up goes by `rise` in a drawing.
    """

    scale: int
    edges: tuple[tuple[str, Pair], ...]
    corners: tuple[tuple[str, Pair], ...]
    diagonals: tuple[Pair, ...]
    directions: tuple[tuple[Pair, int], ...]
    turn: tuple[Pair, Pair]
    axes: tuple[Pair, ...]
    rise: Point

    def drawn(self, spot: Pair) -> Point:
        right, up = spot[0] / self.scale, spot[1] / self.scale
        return right + up * self.rise[0], up * self.rise[1]

    def ends(self, edge: Pair) -> list[Pair]:
        """The two corners on either side of an edge's middle."""
        corners = [step for _, step in self.corners]
        return [one for one in corners if (2 * edge[0] - one[0], 2 * edge[1] - one[1]) in corners]


SQUARE = Tile(
    scale=2,
    edges=(("n", (0, 1)), ("e", (1, 0)), ("s", (0, -1)), ("w", (-1, 0))),
    corners=(("ne", (1, 1)), ("se", (1, -1)), ("sw", (-1, -1)), ("nw", (-1, 1))),
    diagonals=((-1, -1), (1, -1), (-1, 1), (1, 1)),
    directions=(((1, 0), 0), ((0, 1), 0), ((1, 1), 1), ((-1, 1), 1)),
    turn=((0, -1), (1, 0)),
    axes=((1, 1), (1, -1)),
    rise=(0, 1),
)


def plan_tiles(
    order: Order, kind: str, tile: Tile, cells: dict[Pair, Attributes], is_solid: bool
) -> Plan:
    """A board `is_solid` if no gap can lengthen the way between two cells."""
    if order.sides and cells:
        area = max(column for column, _ in cells) * max(row for _, row in cells)
        noun = "cells on a board with edges or corners, counting its gaps"
        order.box.check_room(area, boards.LARGEST_AREA_WITH_SIDES, noun, order.span)
        order.box.check_room(2 * len(cells), limits.PLACES, "places", order.span)
    positions = tuple(in_board_order(list(cells)))
    return with_coordinates(order, tiled(kind, tile, positions, order.sides, is_solid), cells)


@lru_cache(maxsize=8)
def tiled(
    kind: str, tile: Tile, positions: tuple[Pair, ...], sides: frozenset[SiteKind], is_solid: bool
) -> Shape:
    """It is the same for every number of players, and so is kept."""
    number = {position: at for at, position in enumerate(positions)}
    steps = [(2 * x // tile.scale, 2 * y // tile.scale) for _, (x, y) in tile.edges]
    sites = []
    for position in positions:
        around = _found(number, position, steps)
        diagonals = _found(number, position, tile.diagonals)
        name, neighbours = cell_name(position), tuple(sorted(around))
        sites.append(Site("cell", name, position, neighbours, diagonals, around))
    spots = [(column * tile.scale, row * tile.scale) for column, row in positions]
    ends = _add_sides(tile, sides, sites, spots) if sides else {}
    lattice = Lattice(
        tuple(spots) if sides else positions,
        tile.scale if sides else 1,
        True,
        tile.turn,
        tile.axes if is_solid else (),
    )
    draw = partial(_drawing, tile, spots, len(positions), ends)
    return Shape(kind, tuple(sites), tuple(_lines(tile, number)), lattice, draw)


def _found(number: dict[Pair, int], start: Pair, steps: Iterable[Pair]) -> tuple[int, ...]:
    x, y = start
    found = [number.get((x + right, y + up)) for right, up in steps]
    return tuple([at for at in found if at is not None])


def _plus(spot: Pair, step: Pair) -> Pair:
    return spot[0] + step[0], spot[1] + step[1]


def _lines(tile: Tile, number: dict[Pair, int]) -> Iterator[Line]:
    for (right, up), rank in tile.directions:
        along: dict[int, dict[int, int]] = {}
        for (column, row), at in number.items():
            along.setdefault(column * up - row * right, {})[row if up else column] = at
        for cells in along.values():
            if len(cells) > 1:
                yield Line(tuple(map(cells.get, range(min(cells), max(cells) + 1))), rank)


def _add_sides(
    tile: Tile, sides: frozenset[SiteKind], sites: list[Site], spots: list[Pair]
) -> dict[Pair, list[Pair]]:
    """Adds the edges and corners that are wanted, and gives the ends of every edge."""
    # What touches what is worked out for both kinds, since each links the other.
    names: dict[Pair, list[str]] = {}
    kinds: dict[Pair, SiteKind] = dict.fromkeys(spots, "cell")
    touching: dict[Pair, set[Pair]] = {spot: set() for spot in spots}
    first: dict[Pair, Pair] = {}
    parts: tuple[tuple[SiteKind, str, tuple[tuple[str, Pair], ...]], ...]
    parts = (("edge", "-", tile.edges), ("corner", ":", tile.corners))
    for kind, sign, steps in parts:
        for cell, centre in zip(sites, spots, strict=True):
            for compass, step in steps:
                spot = _plus(centre, step)
                kinds[spot] = kind
                first.setdefault(spot, cell.position)
                names.setdefault(spot, []).append(f"{cell.name}{sign}{compass}")
                touching.setdefault(spot, set()).add(centre)
                touching[centre].add(spot)
    ends = {
        _plus(centre, step): [_plus(centre, end) for end in both]
        for step, both in [(step, tile.ends(step)) for _, step in tile.edges]
        for centre in spots
    }
    for edge, corners in ends.items():
        touching[edge].update(corners)
        for corner in corners:
            touching[corner].add(edge)
    spots += [spot for spot in names if kinds[spot] in sides]
    number = {spot: at for at, spot in enumerate(spots)}

    def around(spot: Pair, kind: SiteKind) -> tuple[int, ...]:
        near = touching[spot]
        if kind == kinds[spot]:
            link = "corner" if kind == "edge" else "edge"
            near = {far for by in near if kinds[by] == link for far in touching[by]} - {spot}
        steps = [
            (number[other], _upright(tile, other[0] - spot[0], other[1] - spot[1]))
            for other in near
            if kinds[other] == kind and other in number
        ]
        return boards.clockwise((0, 0), steps)

    for at, spot in enumerate(spots):
        edges, corners_of = around(spot, "edge"), around(spot, "corner")
        if kinds[spot] == "cell":
            sites[at] = sites[at]._replace(edges=edges, corners=corners_of)
            continue
        alike = tuple(sorted(edges if kinds[spot] == "edge" else corners_of))
        name, *aliases = names[spot]
        site = Site(kinds[spot], name, first[spot], alike, (), around(spot, "cell"), edges)
        sites.append(site._replace(corners=corners_of, aliases=tuple(aliases)))
    return ends


def _upright(tile: Tile, right: int, up: int) -> Point:
    """A step as it is drawn, but for its scale. Due north comes out exactly."""
    return right + up * tile.rise[0], up


def _drawing(tile: Tile, spots: list[Pair], cells: int, ends: dict[Pair, list[Pair]]) -> Drawing:
    outlines = ([_plus(spot, step) for _, step in tile.corners] for spot in spots[:cells])
    figures = (*outlines, *(ends.get(spot, []) for spot in spots[cells:]))
    return Drawing(
        tuple(map(tile.drawn, spots)),
        tuple(tuple(map(tile.drawn, figure)) for figure in figures),
        turns=len(tile.edges),
    )
