"""Spreads a drawing over as many pages as it needs, with marks to join them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rulekit.printing.marks import (
    CUT,
    GREY,
    INK,
    WHITE,
    Box,
    Drawing,
    Mark,
    Panel,
    Path,
    Pen,
    Placed,
    Point,
    Size,
    Words,
    disc,
)
from rulekit.printing.paper import Leaf, printable_area

# A blank strip to glue the next part on, at the right and at the foot of a part.
_FLAP = 8
_TARGET = 5


class _Tiling(NamedTuple):
    columns: int
    rows: int
    # Whether the drawing lies on its side.
    is_turned: bool


def _tiling(size: Size, paper: Size) -> _Tiling:
    def parts(length: float, room: float) -> int:
        return 1 if length <= room else math.ceil(length / (room - _FLAP))

    width, height = printable_area(paper)[2:]
    upright = _Tiling(parts(size[0], width), parts(size[1], height), False)
    turned = _Tiling(parts(size[0], height), parts(size[1], width), True)
    return min(upright, turned, key=lambda tiling: tiling.columns * tiling.rows)


def pages_for(size: Size, paper: Size) -> int:
    columns, rows, _ = _tiling(size, paper)
    return columns * rows


def tiled(drawing: Drawing, title: str, paper: Size) -> Iterator[Leaf]:
    """The parts are equal, and numbered as one reads."""
    columns, rows, is_turned = _tiling(drawing.size, paper)
    width, height = drawing.size[0] / columns, drawing.size[1] / rows
    centre, turn = printable_area(paper).centre, -90 * is_turned
    if columns * rows == 1:
        yield Leaf(title, [Placed(drawing, centre, turn)])
        return
    for number in range(columns * rows):
        row, column = divmod(number, columns)
        own = Box(0, 0, width, height)
        window = drawing.window(own._replace(x=column * width, y=row * height))
        marks: list[Mark] = [Placed(window, own.centre), Panel(own, pen=CUT)]
        seams = {
            own.corners[:2]: row > 0,
            own.corners[1:3]: column < columns - 1,
            own.corners[2:]: row < rows - 1,
            own.corners[::3]: column > 0,
        }
        if column < columns - 1:
            marks += _flap(Box(width, 0, _FLAP, height), number + 2)
        if row < rows - 1:
            marks += _flap(Box(0, height, width, _FLAP), number + 1 + columns)
        marks += [mark for ends, is_seam in seams.items() if is_seam for mark in _targets(*ends)]
        size = width + _FLAP * (columns > 1), height + _FLAP * (rows > 1)
        where = f"row {row + 1}, column {column + 1}"
        caption = f"{title}, part {number + 1} of {columns * rows} ({where})"
        yield Leaf(caption, [Placed(Drawing(size, marks), centre, turn)])


def _flap(box: Box, part: int) -> list[Mark]:
    room = Box.around(box.centre, max(box[2:]) / 2, _FLAP / 2)
    words = Words(f"Glue part {part} here", room, 7, GREY, turn=-90 * (box.height > box.width))
    return [Panel(box, "#eef0f3", CUT), words]


def _targets(start: Point, end: Point) -> Iterator[Mark]:
    """One near each end of a seam. Cutting halves it, and joining makes it whole again."""
    length, pen = math.dist(start, end), Pen(INK, 0.15)
    for distance in (_TARGET * 0.6, length - _TARGET * 0.6):
        x, y = (a + (b - a) * distance / length for a, b in zip(start, end, strict=True))
        yield disc((x, y), 0.6 * _TARGET, WHITE, pen)
        yield Path(((x - _TARGET / 2, y), (x + _TARGET / 2, y)), pen)
        yield Path(((x, y - _TARGET / 2), (x, y + _TARGET / 2)), pen)
