"""Functions on the cells of a board. Given a place that is no cell, they find nothing."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rulekit.runtime.box import Box
from rulekit.runtime.library.shelf import Shelf
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import Word, Words

Marks = Annotated[Sequence[bool], "marks"]

SHELF = Shelf("Boards")
# The eight directions: first those along rows and columns, and then the diagonals.
_RIGHT, _UP = [0, -1, 1, 0, -1, 1, -1, 1], [-1, 0, 0, 1, -1, -1, 1, 1]
_CELL = {"cell": "place"}


def marked(box: Box, places: Iterable[Word]) -> list[bool]:
    marks = [False] * box.places
    for place in places:
        if place is not None:
            marks[place] = True
    return marks


@SHELF.add("offset", {"cell": "place", "right": "number", "up": "number"}, "place or none")
def offset(box: Box, cell: int, right: int, up: int) -> Word:
    """The cell so many columns to the right and rows up. Negative numbers go left and down."""
    board = box.geometry.board_of[cell]
    if board is None:
        return None
    grid = box.geometry.grids[board]
    column, row = box.geometry.columns[cell] - 1 + right, box.geometry.rows[cell] - 1 + up
    return grid[row][column] if 0 <= row < len(grid) and 0 <= column < len(grid[0]) else None


@SHELF.add("neighbours", _CELL, "list of places", longest=4, distinct=True)
def neighbours(box: Box, cell: int) -> Sequence[int]:
    """The cells that share a side with this one."""
    return box.geometry.adjacent[cell]


@SHELF.add("diagonals", _CELL, "list of places", longest=4, distinct=True)
def diagonals(box: Box, cell: int) -> list[int]:
    """The cells that share only a corner with this one."""
    around = [offset(box, cell, _RIGHT[way], _UP[way]) for way in range(4, 8)]
    return [other for other in around if other is not None]


@SHELF.add("rays", _CELL, "list of lists of places", longest=8, straight=True)
def rays(box: Box, cell: int) -> list[list[int]]:
    """For each of the eight directions that has any, the cells from here out to the edge."""
    found: list[list[int]] = []
    for way in range(8):
        ray: list[int] = []
        ahead = offset(box, cell, _RIGHT[way], _UP[way])
        while ahead is not None:
            ray.append(ahead)
            ahead = offset(box, ahead, _RIGHT[way], _UP[way])
        if ray:
            found.append(ray)
    return found


def _on_one_board(box: Box, one: int, other: int) -> bool:
    return (
        box.geometry.board_of[one] is not None
        and box.geometry.board_of[one] == box.geometry.board_of[other]
    )


@SHELF.add(
    "between", {"from": "place", "to": "place"}, "list of places", straight=True, distinct=True
)
def between(box: Box, start: int, goal: int) -> list[int]:
    """The cells strictly between two that share a row, a column or a diagonal."""
    right, up = (
        box.geometry.columns[goal] - box.geometry.columns[start],
        box.geometry.rows[goal] - box.geometry.rows[start],
    )
    length = max(abs(right), abs(up))
    if not _on_one_board(box, start, goal) or (right != 0 and up != 0 and abs(right) != abs(up)):
        return []
    cells = [offset(box, start, right // length * n, up // length * n) for n in range(1, length)]
    return [cell for cell in cells if cell is not None]


@SHELF.add("beyond", {"from": "place", "over": "place"}, "place or none")
def beyond(box: Box, start: int, over: int) -> Word:
    """The cell as far past the second as the first is before it: where a jump lands."""
    if not _on_one_board(box, start, over):
        return None
    return offset(
        box,
        over,
        box.geometry.columns[over] - box.geometry.columns[start],
        box.geometry.rows[over] - box.geometry.rows[start],
    )


@SHELF.add(
    "has_line", {"cells": "list of places", "player": "player", "length": "number"}, "yes/no"
)
def has_line(t: Table, cells: Marks, seat: int, length: int) -> bool:
    """Whether the player owns so many of these cells in a row, a column or a diagonal."""
    box, owners = t.box, t.owners
    every = box.geometry.cells
    mine = [cell for cell in every if owners[cell] == seat]
    owned = [cell for cell in mine if cells[cell]]
    spend(t, (box.places >> 2) + len(owned))
    if length < 2 or len(owned) < length:
        return len(owned) >= length
    # The cells are in order, so each finds how long the line is that has come up to it.
    runs = [0] * (box.places + 1)
    longest = 0
    for behind in box.geometry.behind:
        for cell in owned:
            run = runs[behind[cell]] + 1
            runs[cell] = run
            longest = max(longest, run)
    return longest >= length


@SHELF.add(
    "walks",
    {"from": "place", "steps": "number", "through": "list of places", "onto": "list of places"},
    "list of places",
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
