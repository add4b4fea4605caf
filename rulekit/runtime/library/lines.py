"""Functions that follow a board's lines: its rows, columns and diagonals, or those it lists."""

from collections.abc import Sequence

from rulekit.model.layout import Layout
from rulekit.runtime.box import Box
from rulekit.runtime.library.boards import BoardShelf, Marks, marked
from rulekit.runtime.table import Table, owner_of, spend
from rulekit.runtime.words import Word, Words

SHELF = BoardShelf("Lines on boards")
_CELL, _LINES = {"cell": "place"}, "list of lists of places"


def _most_lines_at_a_cell(layout: Layout) -> int:
    return max((board.shape.most_lines_meeting for board in layout.boards.values()), default=0)


def _most_rays(layout: Layout) -> int:
    return 2 * _most_lines_at_a_cell(layout)


def _most_lines(layout: Layout) -> int:
    """Each gap may part a line."""
    return sum(
        (1 + line.cells.count(None)) * len(board.starts)
        for board in layout.boards.values()
        for line in board.shape.lines
    )


@SHELF.add("lines", _CELL, _LINES, longest=_most_lines_at_a_cell, straight=True)
def lines(box: Box, cell: int) -> list[Sequence[int]]:
    """The lines through a cell, each from end to end. Of a board or a list, the lines that lie
    wholly in it."""
    return [box.geometry.unbroken[line] for line in box.geometry.unbroken_at[cell]]


@SHELF.for_lists("lines", {"cells": "list of places"}, _LINES, longest=_most_lines, straight=True)
def lines_within(box: Box, cells: Words) -> list[Sequence[int]]:
    """The lines that lie wholly among these cells."""
    unbroken, inside = box.geometry.unbroken, marked(box, cells)
    met = [False] * len(unbroken)
    found: list[int] = []
    for cell in cells:
        if cell is None:
            continue
        for line in box.geometry.unbroken_at[cell]:
            if not met[line]:
                met[line] = True
                if all(inside[other] for other in unbroken[line]):
                    found.append(line)
    found.sort()
    return [unbroken[line] for line in found]


@SHELF.add("rays", _CELL, _LINES, longest=_most_rays, straight=True)
def rays(box: Box, cell: int) -> list[Sequence[int]]:
    """For each direction that has any, the cells from here out to the rim or to a gap."""
    thread, bounds = box.geometry.thread, box.geometry.rays[cell]
    return [thread[bounds[2 * ray] : bounds[2 * ray + 1]] for ray in range(len(bounds) >> 1)]


def _stretch(box: Box, start: int, goal: int) -> list[int]:
    """The slots of two cells on the first line that has both, as met from the first of them."""
    line_of, last = box.geometry.line_of, len(box.geometry.thread) - 1
    ones, others = box.geometry.slots[start], box.geometry.slots[goal]
    one, other = 0, 0
    while one < len(ones) and other < len(others):
        here, there = ones[one], others[other]
        if line_of[here] == line_of[there]:
            return [here, there] if here <= there else [last - here, last - there]
        if here < there:
            one += 1
        else:
            other += 1
    return []


@SHELF.add(
    "between", {"from": "place", "to": "place"}, "list of places", straight=True, distinct=True
)
def between(box: Box, start: int, goal: int) -> Sequence[int]:
    """The cells strictly between two that share a line. It passes over a gap in a map."""
    ends = _stretch(box, start, goal)
    if not ends:
        return []
    cells = box.geometry.thread[ends[0] + 1 : ends[1]]
    return [cell for cell in cells if cell != box.places] if box.geometry.has_gaps else cells


@SHELF.add("beyond", {"from": "place", "over": "place"}, "place or none")
def beyond(box: Box, start: int, over: int) -> Word:
    """The cell as far past the second as the first is before it: where a jump lands."""
    geometry = box.geometry
    board = geometry.board_of[over]
    if board is None or board != geometry.board_of[start]:
        return None
    if geometry.has_uneven_boards and not geometry.is_even[board]:
        ends = _stretch(box, start, over)
        if not ends:
            return None
        for slot in range(ends[1], 2 * ends[1] - ends[0] + 1):
            if geometry.thread[slot] == box.places:
                return None
        return geometry.thread[2 * ends[1] - ends[0]]
    grid = geometry.grids[board]
    column = 2 * geometry.columns[over] - geometry.columns[start]
    row = 2 * geometry.rows[over] - geometry.rows[start]
    return grid[row][column] if 0 <= row < len(grid) and 0 <= column < len(grid[0]) else None


def _has_run(box: Box, owned: Sequence[int], length: int) -> bool:
    """Each run is counted once, from its first cell."""
    thread, slots = box.geometry.thread, box.geometry.slots
    is_owned = [False] * (box.places + 1)
    for cell in owned:
        is_owned[cell] = True
    for cell in owned:
        for slot in slots[cell]:
            if is_owned[thread[slot + 1]] and not is_owned[thread[slot - 1]]:
                end = slot + 2
                while is_owned[thread[end]]:
                    end += 1
                if end - slot >= length:
                    return True
    return False


@SHELF.add(
    "has_line", {"cells": "list of places", "player": "player", "length": "number"}, "yes/no"
)
def has_line(t: Table, cells: Marks, seat: int, length: int) -> bool:
    """Whether the player's pieces top so many of these cells in a row, along one line."""
    box, owners = t.box, t.owners
    geometry = box.geometry
    if geometry.has_shifts:
        mine, bits = 0, geometry.bits
        for cell in geometry.cells:
            if cells[cell]:
                # With no jump on the owner, which machine code could not foresee.
                bit = bits[cell]
                mine |= bit if owners[cell] == seat else 0
        spend(t, box.places >> 2)
        if length < 2:
            return length < 1 or mine != 0
        for shift, going_on in geometry.shifts:
            run, reached = mine >> shift & mine & going_on, 2
            while run != 0 and reached < length:
                run &= run >> shift
                reached += 1
            if run != 0:
                return True
        return False
    if geometry.has_own_boards:
        topped = [cell for cell in geometry.cells if cells[cell] and t.at[cell]]
        owned = [cell for cell in topped if owner_of(t, t.at[cell][-1]) == seat]
    else:
        owned = [cell for cell in geometry.cells if owners[cell] == seat and cells[cell]]
    spend(t, (box.places >> 2) + len(owned))
    if length < 2 or len(owned) < length:
        return len(owned) >= length
    return _has_run(box, owned, length)
