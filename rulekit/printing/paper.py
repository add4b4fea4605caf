"""Sizes of paper and of cards, and a sheet with its two sides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.model.diagnostics import UsageError
from rulekit.printing.marks import Box, Mark, Size

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}
# Cards have white rims, and so may come nearer to the edge. Nine on letter leave 7.7 mm.
MARGIN, MARGIN_OF_CARDS = 10, 7
_SMALLEST_CARD = 20
_NUMBER = r"\s*(\d{1,4}(?:\.\d{1,4})?)\s*"
_SIZE = re.compile(rf"{_NUMBER}[x×]{_NUMBER}(mm|in)?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Leaf:
    """A sheet of paper. Its `back` is seen after turning it over like a book's page."""

    caption: str
    front: Sequence[Mark]
    back: Sequence[Mark] = ()


class Grid(NamedTuple):
    columns: int
    rows: int
    # Whether the cards lie on their sides.
    is_turned: bool


def printable_area(paper: Size) -> Box:
    return Box(0, 0, *paper).inset(MARGIN)


def grid_of(card: Size, paper: Size) -> Grid:
    """As many cards as a page takes."""
    width, height = (side - 2 * MARGIN_OF_CARDS for side in paper)
    upright = Grid(int(width / card[0]), int(height / card[1]), False)
    turned = Grid(int(width / card[1]), int(height / card[0]), True)
    return max(upright, turned, key=lambda grid: grid.columns * grid.rows)


def card_size(text: str, paper: Size | None) -> Size:
    """Reads `--size`. Pictures need no paper, but keep to the largest."""
    if not (found := _SIZE.fullmatch(text)):
        raise UsageError(
            f'--size takes a width and a height, such as 63x88 (mm) or 2.5x3.5in, not "{text}".'
        )
    unit = 25.4 if (found[3] or "").lower() == "in" else 1
    size = float(found[1]) * unit, float(found[2]) * unit
    said = f"A card of {size[0]:g} by {size[1]:g} mm"
    if min(size) < _SMALLEST_CARD:
        inches = " For inches, write 2.5x3.5in." * (unit == 1 and max(size) < 12)
        raise UsageError(f"{said} is too small: a side takes {_SMALLEST_CARD} mm or more.{inches}")
    paper = paper or PAPERS["a4"]
    grid = grid_of(size, paper)
    if not grid.columns * grid.rows:
        width, height = (int(side - 2 * MARGIN_OF_CARDS) for side in paper)
        raise UsageError(f"{said} is too large: a page has room for {width} by {height} mm.")
    return size
