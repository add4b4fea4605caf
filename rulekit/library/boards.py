"""Functions on the cells of a board. Given a place that is no cell, they find nothing."""

from functools import lru_cache

from rulekit.engine.table import Table
from rulekit.engine.values import spend
from rulekit.library.shelf import Shelf
from rulekit.model.layout import Layout

Cells = tuple[int, ...]
Step = tuple[int, int]

SHELF = Shelf("Boards")
_STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
_DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_CELL = {"cell": "place"}


@SHELF.add(
    "offset", {"cell": "place", "right": "number", "up": "number"}, "place or none", reads="layout"
)
def offset(layout: Layout, cell: int, right: int, up: int) -> int | None:
    """The cell so many columns to the right and rows up. Negative numbers go left and down."""
    place = layout.places[cell]
    if place.position is None:
        return None
    column, row = place.position
    return layout.boards[place.group].cell_at.get((column + right, row + up))


def _around(layout: Layout, cell: int, steps: tuple[Step, ...]) -> Cells:
    found = (offset(layout, cell, *step) for step in steps)
    return tuple(other for other in found if other is not None)


def _ray(layout: Layout, cell: int, step: Step, longest: int | None = None) -> Cells:
    cells: list[int] = []
    ahead = offset(layout, cell, *step)
    while ahead is not None and len(cells) != longest:
        cells.append(ahead)
        ahead = offset(layout, ahead, *step)
    return tuple(cells)


@SHELF.add("neighbours", _CELL, "list of places", reads="layout", longest=4, distinct=True)
def neighbours(layout: Layout, cell: int) -> Cells:
    """The cells that share a side with this one."""
    return _around(layout, cell, _STRAIGHT)


@SHELF.add("diagonals", _CELL, "list of places", reads="layout", longest=4, distinct=True)
def diagonals(layout: Layout, cell: int) -> Cells:
    """The cells that share only a corner with this one."""
    return _around(layout, cell, _DIAGONAL)


@SHELF.add("rays", _CELL, "list of lists of places", reads="layout", longest=8, straight=True)
def rays(layout: Layout, cell: int) -> tuple[Cells, ...]:
    """For each of the eight directions that has any, the cells from here out to the edge."""
    return tuple(filter(None, (_ray(layout, cell, step) for step in _STRAIGHT + _DIAGONAL)))


def _distance(layout: Layout, start: int, goal: int) -> Step | None:
    first, second = layout.places[start], layout.places[goal]
    if first.position is None or second.position is None or first.group != second.group:
        return None
    return second.position[0] - first.position[0], second.position[1] - first.position[1]


@SHELF.add(
    "between", {"from": "place", "to": "place"}, "list of places", reads="layout", straight=True
)
def between(layout: Layout, start: int, goal: int) -> Cells:
    """The cells strictly between two that share a row, a column or a diagonal."""
    right, up = _distance(layout, start, goal) or (0, 0)
    length = max(abs(right), abs(up))
    if not length or (right and up and abs(right) != abs(up)):
        return ()
    steps = tuple((right // length * n, up // length * n) for n in range(1, length))
    return _around(layout, start, steps)


@SHELF.add("beyond", {"from": "place", "over": "place"}, "place or none", reads="layout")
def beyond(layout: Layout, start: int, over: int) -> int | None:
    """The cell as far past the second as the first is before it: where a jump lands."""
    step = _distance(layout, start, over)
    return offset(layout, over, *step) if step else None


@lru_cache(maxsize=16)
def _lines_from(layout: Layout, length: int) -> list[tuple[Cells, ...]]:
    """For each place, the rest of every line of this length that starts there."""
    directions = ((1, 0), (0, 1), (1, 1), (-1, 1))
    return [
        tuple(
            ray
            for step in directions
            if len(ray := _ray(layout, cell, step, length - 1)) == length - 1
        )
        for cell in range(len(layout.places))
    ]


@SHELF.add(
    "has_line",
    {"cells": "list of places", "player": "player", "length": "number"},
    "yes/no",
    reads="table",
)
def has_line(table: Table, cells: Cells, seat: int, length: int) -> bool:
    """Whether the player owns so many of these cells in a row, a column or a diagonal."""
    at, owners = table.at, table.layout.own_owners
    owned = {
        cell for cell in cells if cell is not None and at[cell] and owners[at[cell][-1]] == seat
    }
    spend(table, len(cells) + len(owned) * max(length, 0))
    if length < 1 or len(owned) < length:
        return length < 1
    lines = _lines_from(table.layout, length)
    return any(owned.issuperset(line) for cell in owned for line in lines[cell])


@lru_cache(maxsize=16)
def _as_set(cells: Cells) -> frozenset[int]:
    """Listing a player's moves asks about the same cells many times over."""
    return frozenset(cells)


@lru_cache(maxsize=16)
def _adjacent(layout: Layout) -> list[Cells]:
    return [neighbours(layout, cell) for cell in range(len(layout.places))]


@SHELF.add(
    "walks",
    {"from": "place", "steps": "number", "through": "list of places", "onto": "list of places"},
    "list of places",
    reads="table",
    distinct=True,
)
def walks(table: Table, start: int, steps: int, through: Cells, onto: Cells) -> Cells:
    """Where a walk of exactly so many steps can end. It goes from neighbour to neighbour, enters
    no cell twice, passes only cells of the first list and ends on one of the second."""
    if steps < 1:
        return (start,) if steps == 0 and start in onto else ()
    adjacent, passable = _adjacent(table.layout), _as_set(through)
    paths: list[Cells] = [(start,)]
    for step in range(min(steps - 1, len(passable) + 1)):
        spend(table, len(paths) * (12 + step))
        paths = [
            (*path, cell)
            for path in paths
            for cell in adjacent[path[-1]]
            if cell in passable and cell not in path
        ]
    ends = {cell for path in paths for cell in adjacent[path[-1]] if cell not in path}
    return tuple(sorted(ends & _as_set(onto)))
