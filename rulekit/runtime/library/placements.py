"""Functions that lay a shape on a board."""

from rulekit.model.layout import Layout
from rulekit.runtime.library.boards import Marks
from rulekit.runtime.library.shelf import Shelf
from rulekit.runtime.patterns import PATTERNS, no_shape
from rulekit.runtime.table import Table, spend

SHELF = Shelf("Shapes on boards")
_TAKES, _SETS = {"shape": "text", "cells": "list of places"}, "list of lists of places"


def _most(layout: Layout) -> int:
    """A shape lies in at most twelve ways, which it does on hexes."""
    return 12 * sum(len(board.cells) for board in layout.boards.values())


def _laid(t: Table, shape: int, cells: Marks, flips: int) -> list[list[int]]:
    geometry, patterns = t.box.geometry, PATTERNS[t.box]
    by_turn = patterns.ways[shape]
    if not by_turn[0]:
        no_shape(t.box.texts, shape)
    found: list[list[int]] = []
    covered = [0] * (1 + (len(by_turn[0][0]) >> 1))
    spend(t, t.box.places >> 2)
    for first in geometry.cells:
        if not cells[first] or geometry.rows[first] < 0:
            continue
        board = geometry.board_of[first]
        grid, scale, tried = geometry.grids[board], geometry.scales[board], 0
        left, bottom, width = geometry.columns[first], geometry.rows[first], len(grid[0])
        covered[0] = first
        for way in by_turn[2 * patterns.turn_of[board] + flips]:
            at = 0
            while at < len(way):
                column, row = left + way[at] * scale, bottom + way[at + 1] * scale
                if row >= len(grid) or not 0 <= column < width:
                    break
                cell = grid[row][column]
                if cell is None or not cells[cell]:
                    break
                at += 2
                covered[at >> 1] = cell
            tried += 2 + at
            if at == len(way):
                found.append(covered[:])
        spend(t, tried)
    return found


@SHELF.add("placements", _TAKES, _SETS, longest=_most, distinct=True)
def placements(t: Table, shape: int, cells: Marks) -> list[list[int]]:
    """Each set of these cells that a shape such as "XX/X." covers, turned and flipped at will."""
    return _laid(t, shape, cells, 1)


@SHELF.add("rotations", _TAKES, _SETS, longest=_most, distinct=True)
def rotations(t: Table, shape: int, cells: Marks) -> list[list[int]]:
    """Each set of these cells that a shape covers, turned at will but never flipped."""
    return _laid(t, shape, cells, 0)
