"""Winds a track into rows of fields, each large enough for what lies on it."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rulekit.presentation.things import Json
from rulekit.printing.marks import Box, Size
from rulekit.printing.survey import Use

# From this many on a cell, pieces are a heap.
HEAP = 5
_BETWEEN_ROWS = 3
_NUMBER, _PICTURE, _BESIDE = 7, 21, 16
_MOST_ABREAST = 3
# A row may be as long as a page, and a long track becomes an oblong.
_ROW, _OBLONG = 300, 1.5


class Winding(NamedTuple):
    """`label` is the depth of the strip that has a field's face, and `side` says where that is.

    With labels on the `outside` it is a horseshoe. `slots` has the size of each card on a field.
    """

    fields: int
    across: int
    field: Size
    label: float
    side: Literal["top", "left", "outside"] = "top"
    slots: tuple[Size, ...] = ()

    @property
    def rows(self) -> int:
        return math.ceil(self.fields / self.across)

    @property
    def size(self) -> Size:
        width, height = self.field
        return self.across * width, self.rows * (height + _BETWEEN_ROWS) - _BETWEEN_ROWS


def windings(
    count: int, use: Use, piece: float, is_written_on: bool, card: Size | None
) -> Iterator[Winding]:
    """Each sensible one, with the longest rows first."""
    label = _PICTURE if is_written_on else _NUMBER
    if card:
        # Cards of different types lie side by side, and those of one type in a pile.
        slots = (card,) * min(use.mixture, _MOST_ABREAST)
        width, height = len(slots) * (card[0] + 4), card[1] + 4
        one = Winding(count, 1, (width, height + label), label, "top", slots)
        if slots[1:] and not is_written_on:
            one = Winding(count, 1, (width + _BESIDE, height), _BESIDE, "left", slots)
    elif use.pile > HEAP and count > 1:
        field = piece + 2, HEAP * piece + label
        yield Winding(count, math.ceil(count / 2), field, label, "outside")
        return
    else:
        side = (piece + 1) * (2 if use.pile > 1 else 1) + 3
        one = Winding(count, 1, (max(side, 1.8 * piece * is_written_on), side + label), label)
    longest = min(count, max(int(_ROW / one.field[0]), math.ceil(_OBLONG * math.sqrt(count))))
    for across in range(longest, longest // 4, -1):
        rows = math.ceil(count / across)
        yield one._replace(across=math.ceil(count / rows))


def wound(board: Json, way: Winding) -> Json:
    """Each field gains a `label`, the box for its face, and `slots`, the boxes for cards."""
    cells = []
    for number, cell in enumerate(board["cells"]):
        row, column = divmod(number, way.across)
        # As on the table, a horseshoe begins at the bottom right.
        row = way.rows - 1 - row if way.side == "outside" else row
        is_back = number < way.across if way.side == "outside" else row % 2
        column = way.across - 1 - column if is_back else column
        box = Box(column * way.field[0], row * (way.field[1] + _BETWEEN_ROWS), *way.field)
        cut = box.cut_bottom if way.side == "outside" and row else box.cut_top
        label, rest = (box.cut_left if way.side == "left" else cut)(way.label)
        rooms = zip(rest.columns(len(way.slots) or 1), way.slots, strict=False)
        slots = [Box.around(room.centre, *card) for room, card in rooms]
        x, y = box.centre
        cells.append(
            cell | {"x": x, "y": y, "outline": box.corners, "label": label, "slots": slots}
        )
    width, height = way.size
    return board | {"cells": cells, "lines": [], "width": width, "height": height}
