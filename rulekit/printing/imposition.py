"""Lays parts out on sheets of paper, with each back behind its front."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulekit.model.wording import counted, is_plural
from rulekit.presentation.things import spoken
from rulekit.printing.marks import GREY, INK, Box, Mark, Path, Pen, Placed, Size, Words
from rulekit.printing.paper import Leaf, grid_of, printable_area
from rulekit.printing.parts import Part
from rulekit.printing.tiling import tiled

_MARK, _MARK_GAP, _CROSS = 4, 1, 1.2
_HEADING, _LEAST_HEADED, _GAP = 7, 32, 2
# Squares share their cuts, and other outlines need room for the scissors.
_SQUARE = ("token", "figure", "lots")


def card_leaves(cards: Sequence[Part], size: Size, paper: Size) -> Iterator[Leaf]:
    """The grid is centred, so that it lies alike on both sides of the paper."""
    columns, rows, is_turned = grid_of(size, paper)
    width, height = size[::-1] if is_turned else size
    whole = Box.around((paper[0] / 2, paper[1] / 2), columns * width, rows * height)
    copies = [card for card in cards for _ in range(card.count)]
    for first in range(0, len(copies), columns * rows):
        some = copies[first : first + columns * rows]
        front: list[Mark] = []
        back: list[Mark] = []
        for number, card in enumerate(some):
            row, column = divmod(number, columns)
            x, y = whole.x + (column + 0.5) * width, whole.y + (row + 0.5) * height
            front.append(Placed(card.front, (x, y), 90 * is_turned))
            if card.back:
                back.append(Placed(card.back, (paper[0] - x, y), -90 * is_turned))
        yield Leaf("cards", [*front, *_cut_marks(whole, columns, rows)], back)


def _cut_marks(whole: Box, columns: int, rows: int) -> Iterator[Mark]:
    """Ticks in the margins, and small crosses for when the margins have been cut off."""
    xs = [whole.x + whole.width * n / columns for n in range(columns + 1)]
    ys = [whole.y + whole.height * n / rows for n in range(rows + 1)]
    pen, faint = Pen(INK, 0.15), Pen(GREY, 0.1)
    for x in xs:
        for y, way in ((whole.y, -1), (whole.bottom, 1)):
            yield Path(((x, y + way * _MARK_GAP), (x, y + way * (_MARK_GAP + _MARK))), pen)
    for y in ys:
        for x, way in ((whole.x, -1), (whole.right, 1)):
            yield Path(((x + way * _MARK_GAP, y), (x + way * (_MARK_GAP + _MARK), y)), pen)
        for x in xs:
            yield Path(((x - _CROSS, y), (x + _CROSS, y)), faint)
            yield Path(((x, y - _CROSS), (x, y + _CROSS)), faint)


def amount(count: int, group: str) -> str:
    noun = spoken(group)
    return f"{count} {noun}" if is_plural(noun) else counted(count, noun)


def small_leaves(parts: Sequence[Part], paper: Size) -> Iterator[Leaf]:
    """Each type of piece in rows, under its name. What is larger than a page is tiled."""
    shelves = _Shelves(paper)
    large = []
    for group, members in groupby(parts, lambda part: part.group):
        own = list(members)
        large += [part for part in own if not shelves.takes(part)]
        if fitting := list(filter(shelves.takes, own)):
            count = sum(part.count for part in fitting)
            is_lots = own[0].form == "lots"
            shelves.add(
                f"lots for the {spoken(group)}" if is_lots else amount(count, group), fitting
            )
    yield from shelves.leaves
    for part in large:
        yield from list(tiled(part.front, part.label, paper)) * part.count


class _Shelves:
    def __init__(self, paper: Size) -> None:
        self._paper, self._area = paper, printable_area(paper)
        self.leaves: list[Leaf] = []
        self._front: list[Mark] = []
        self._back: list[Mark] = []
        # Where the next pieces may go on the last row, and that row's foot.
        self._x, self._top, self._bottom = self._area.right, self._area.bottom, self._area.bottom

    def takes(self, part: Part) -> bool:
        width, height = part.front.size
        return width <= self._area.width and height <= self._area.height - _HEADING

    def add(self, heading: str, parts: Sequence[Part]) -> None:
        area, gap = self._area, 0 if parts[0].form in _SQUARE else _GAP
        rows = list(self._rows(parts, gap))
        for number, row in enumerate(rows):
            width = max(_LEAST_HEADED, sum(part.front.size[0] + gap for part in row))
            is_headed, height = number == 0, max(part.front.size[1] for part in row)
            # A few pieces go beside the few before them.
            if rows[1:] or self._x + width > area.right:
                self._x, self._top = area.x, self._bottom
            if self._top + height + _HEADING * is_headed > area.bottom:
                self._front, self._back, is_headed = [], [], True
                self._x, self._top, self._bottom = area.x, area.y, area.y
                self.leaves.append(Leaf("pieces", self._front, self._back))
            if is_headed:
                room = Box(self._x, self._top + 2, width, _HEADING - 3)
                self._front.append(Words(heading, room, 8, GREY, "bold", "start"))
            y = self._top + _HEADING * is_headed
            self._lay(row, y, gap)
            self._x = area.right if rows[1:] else self._x + width + _HEADING
            self._bottom = max(self._bottom, y + height + gap)

    def _lay(self, row: Sequence[Part], y: float, gap: float) -> None:
        x = self._x
        for part in row:
            centre = Box(x, y, *part.front.size).centre
            self._front.append(Placed(part.front, centre))
            if part.back:
                self._back.append(Placed(part.back, (self._paper[0] - centre[0], centre[1])))
            x += part.front.size[0] + gap

    def _rows(self, parts: Sequence[Part], gap: float) -> Iterator[list[Part]]:
        row: list[Part] = []
        used = 0.0
        for part in (each for each in parts for _ in range(each.count)):
            if row and used + part.front.size[0] > self._area.width:
                yield row
                row, used = [], 0
            row.append(part)
            used += part.front.size[0] + gap
        yield row
