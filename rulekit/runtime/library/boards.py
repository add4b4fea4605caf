"""Functions on the sites of a board, and what touches them. Any other place touches nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from rulekit.model.boards import SiteKind
from rulekit.model.layout import Layout
from rulekit.model.types import Value
from rulekit.native.dialect import host
from rulekit.runtime.box import Box
from rulekit.runtime.distances import DISTANCES
from rulekit.runtime.geometry import CELL, CORNER, EDGE
from rulekit.runtime.library.shelf import Implementation, Shelf
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import Word, Words

Marks = Annotated[Sequence[bool], "marks"]


class BoardShelf(Shelf):
    def for_lists(
        self, name: str, takes: dict[str, str], returns: str, **facts: Value
    ) -> Callable[[Implementation], Implementation]:
        """Says what the function of this name means if its first argument is a list."""

        def register(call: Implementation) -> Implementation:
            self.add(name, takes, returns, **facts)(call)
            of_list = self.functions.pop()
            self.functions[:] = [
                replace(each, of_list=of_list) if each.name == name else each
                for each in self.functions
            ]
            return call

        return register


SHELF = BoardShelf("Boards")
_SITE, _SITES, _PLACES = {"site": "place"}, {"sites": "list of places"}, "list of places"
_TWO = {"from": "place", "to": "place"}


def marked(box: Box, places: Iterable[Word]) -> list[bool]:
    marks = [False] * box.places
    for place in places:
        if place is not None:
            marks[place] = True
    return marks


def _most(near: str) -> Callable[[Layout], int]:
    """A bound for what touches one site."""
    return lambda layout: max(
        (b.shape.most_touching[near] for b in layout.boards.values()), default=0
    )


def _all(kind: SiteKind | None) -> Callable[[Layout], int]:
    """A bound for a list of different sites."""
    return lambda layout: sum(
        len(board.places(kind) if kind else board.sites) for board in layout.boards.values()
    )


@SHELF.add("offset", {"cell": "place", "right": "number", "up": "number"}, "place or none")
def offset(box: Box, cell: int, right: int, up: int) -> Word:
    """The cell so many columns to the right and rows up. Negative numbers go left and down."""
    geometry = box.geometry
    board = geometry.board_of[cell]
    if board is None:
        return None
    grid, scale = geometry.grids[board], geometry.scales[board]
    column, row = geometry.columns[cell] + right * scale, geometry.rows[cell] + up * scale
    return grid[row][column] if 0 <= row < len(grid) and 0 <= column < len(grid[0]) else None


@SHELF.add("neighbours", _SITE, _PLACES, longest=_most("neighbours"), distinct=True)
def neighbours(box: Box, site: int) -> Sequence[int]:
    """The cells that share a side, a line or a link with a cell, the edges that share an end with
    an edge, or the corners that share an edge with a corner. Of a list, those beside it and
    outside it."""
    return box.geometry.adjacent[site]


@SHELF.for_lists("neighbours", _SITES, _PLACES, longest=_all(None), distinct=True)
def neighbours_of_all(box: Box, sites: Words) -> list[int]:
    """The sites beside these and outside them, in the board's order."""
    return _around(box, box.geometry.adjacent, sites)


def _around(box: Box, adjacent: Sequence[Sequence[int]], sites: Words) -> list[int]:
    met = marked(box, sites)
    found: list[int] = []
    for site in sites:
        if site is not None:
            for other in adjacent[site]:
                if not met[other]:
                    met[other] = True
                    found.append(other)
    found.sort()
    return found


@SHELF.add("diagonals", {"cell": "place"}, _PLACES, longest=_most("diagonals"), distinct=True)
def diagonals(box: Box, cell: int) -> Sequence[int]:
    """The cells that share only a corner with this one. Of a list, those of any of its cells
    that are outside it."""
    return box.geometry.diagonals[cell]


@SHELF.for_lists("diagonals", _SITES, _PLACES, longest=_all(None), distinct=True)
def diagonals_of_all(box: Box, cells: Words) -> list[int]:
    """The cells diagonal to these and outside them, in the board's order."""
    return _around(box, box.geometry.diagonals, cells)


def _gathered(box: Box, sites: Words, kind: int, touching: Sequence[Sequence[int]]) -> list[int]:
    kinds, met = box.geometry.kinds, [False] * box.places
    found: list[int] = []
    for site in sites:
        if site is None:
            continue
        if kinds[site] != kind:
            for other in touching[site]:
                if not met[other]:
                    met[other] = True
                    found.append(other)
        elif not met[site]:
            met[site] = True
            found.append(site)
    found.sort()
    return found


@SHELF.add("cells", _SITE, _PLACES, longest=_most("cells"), distinct=True)
def cells(box: Box, site: int) -> Sequence[int]:
    """The cells that touch a site, clockwise from north, or the two ends of a link. Of a board or
    a list, all that it has or touches."""
    return box.geometry.cells_at[site]


@SHELF.for_lists("cells", _SITES, _PLACES, longest=_all("cell"), distinct=True)
def cells_of_all(box: Box, sites: Words) -> list[int]:
    """The cells among these sites, and those that the others touch."""
    return _gathered(box, sites, CELL, box.geometry.cells_at)


@SHELF.add("edges", _SITE, _PLACES, longest=_most("edges"), distinct=True)
def edges(box: Box, site: int) -> Sequence[int]:
    """The edges or links that touch a site, clockwise from north. Of a board or a list, all that
    it has or touches."""
    return box.geometry.edges_at[site]


@SHELF.for_lists("edges", _SITES, _PLACES, longest=_all("edge"), distinct=True)
def edges_of_all(box: Box, sites: Words) -> list[int]:
    """The edges among these sites, and those that the others touch."""
    return _gathered(box, sites, EDGE, box.geometry.edges_at)


@SHELF.add("corners", _SITE, _PLACES, longest=_most("corners"), distinct=True)
def corners(box: Box, site: int) -> Sequence[int]:
    """The corners that touch a site, clockwise from north. Of a board or a list, all that it has
    or touches."""
    return box.geometry.corners_at[site]


@SHELF.for_lists("corners", _SITES, _PLACES, longest=_all("corner"), distinct=True)
def corners_of_all(box: Box, sites: Words) -> list[int]:
    """The corners among these sites, and those that the others touch."""
    return _gathered(box, sites, CORNER, box.geometry.corners_at)


@SHELF.add("edge_between", _TWO, "place or none")
def edge_between(box: Box, start: int, goal: int) -> Word:
    """The edge that two cells or two corners share. Of twin links, the first."""
    across = box.geometry.across[start]
    if goal not in across:
        return None
    return box.geometry.edges_at[start][across.index(goal)]


@host()
def _searched_distance(box: Box, start: int, goal: int) -> int:
    return DISTANCES[box].search(start, goal)


@SHELF.add("distance", _TWO, "number or none")
def distance(box: Box, start: int, goal: int) -> int | None:
    """The fewest steps from neighbour to neighbour, whatever lies in the way."""
    tables = DISTANCES[box]
    first = tables.firsts[start]
    if first != tables.firsts[goal] or box.geometry.kinds[start] < CELL:
        return None
    here, there, steps = tables.bearings[start], tables.bearings[goal], -1
    for axis in range(len(here)):
        steps = max(steps, abs(here[axis] - there[axis]))
    if tables.table[start]:
        steps = tables.table[start][goal - first]
    elif tables.has_large_families and not here:
        steps = _searched_distance(box, start, goal)
    return None if steps < 0 else steps


@SHELF.add(
    "walks",
    {"from": "place", "steps": "number", "through": "list of places", "onto": "list of places"},
    "list of places",
    longest=_all(None),
    distinct=True,
)
def walks(t: Table, start: int, steps: int, through: Marks, onto: Marks) -> Words:
    """Where a walk of exactly so many steps can end. It goes from neighbour to neighbour, enters
    no cell twice, passes only cells of the first list and ends on one of the second."""
    if steps < 1:
        return [start] if steps == 0 and onto[start] else []
    adjacent = t.box.geometry.adjacent
    ends: list[int] = []
    # A depth-first search: `tried` counts the ways on that each cell of the path has tried.
    path, tried, visits = [start], [0], 0
    while path:
        around, at = adjacent[path[-1]], tried[-1]
        if len(path) == steps:
            for cell in around:
                if onto[cell] and cell not in ends and cell not in path:
                    ends.append(cell)
            at = len(around)
        while at < len(around) and (not through[around[at]] or around[at] in path):
            at += 1
        if at == len(around):
            path.pop()
            tried.pop()
            continue
        tried[-1] = at + 1
        path.append(around[at])
        tried.append(0)
        visits += 4 + (len(path) + len(ends) >> 3)
        if visits > t.fuel:
            break
    spend(t, visits)
    ends.sort()
    return ends
