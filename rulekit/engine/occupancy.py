"""Bit masks of the cells that hold a piece, and of those that each player owns.

A board's rows lie one after another with a spare bit between them, so that shifting a mask moves
every cell one step in the same direction and nothing wraps around an edge.
"""

from collections.abc import Iterable
from functools import lru_cache

from rulekit.model.layout import Layout

# Wider masks would cost more to keep than they save.
_MOST_BITS = 4096


@lru_cache(maxsize=64)
def cell_bits(layout: Layout) -> tuple[int, ...]:
    """Each place's bit, or 0 if it is no cell. All are 0 if the boards are too large."""
    bits, start = [0] * len(layout.places), 0
    for board in layout.boards.values():
        width = board.columns + 1
        if start + width * board.rows > _MOST_BITS:
            return (0,) * len(layout.places)
        for (column, row), cell in board.cell_at.items():
            bits[cell] = 1 << (start + (row - 1) * width + column - 1)
        start += width * board.rows
    return tuple(bits)


def mask_of(bits: tuple[int, ...], cells: Iterable[int | None]) -> int:
    mask = 0
    for cell in cells:
        if cell is not None:
            mask |= bits[cell]
    return mask
