"""Draws the front and the back of a card. Both keep a white rim, which forgives a crooked cut."""

from zlib import crc32

from rulekit.presentation.faces import Face
from rulekit.presentation.look import Look
from rulekit.presentation.pictures import is_file
from rulekit.printing.emblems import dots, emblem, has_emblem, repeated, seat_badge
from rulekit.printing.inks import PLAIN, deep, tint, writing_on
from rulekit.printing.marks import (
    GREY,
    INK,
    WHITE,
    Box,
    Mark,
    Panel,
    Path,
    Pen,
    Size,
    Words,
    disc,
    filling,
)

# A picture's share of the room that it has with the text falls as the text grows.
_MOST_PICTURE, _LEAST_PICTURE, _LETTERS_TO_FILL = 0.62, 0.25, 420
_FEW_LETTERS = 20
# For backs that the game gives no colour.
_BACKS = ("#2f5f9e", "#8a3b4a", "#2e7363", "#6a4c93", "#96602a", "#2b6f85")


class CardPainter:
    """Lengths and type are given for a card 63 mm wide, and `unit` scales them."""

    def __init__(self, size: Size, look: Look) -> None:
        self._look = look
        self._unit = min(min(size) / 63, max(size) / 76)
        self._frame = Box(0, 0, *size).inset(max(2, 3 * min(1, self._unit)))

    def front(self, face: Face, is_worded: bool) -> list[Mark]:
        """A deck in which any card has a text `is_worded`, and all its cards are laid out so."""
        u, colour = self._unit, face.colour or PLAIN
        body = self._worded(face, colour) if is_worded else self._pictured(face, colour)
        return [*body, Panel(self._frame, pen=Pen(_rim(colour), 0.5 * u), radius=2.5 * u)]

    def _worded(self, face: Face, colour: str) -> list[Mark]:
        u = self._unit
        head, room = self._frame.cut_top(13 * u)
        marks: list[Mark] = [Panel(self._frame, tint(colour, 0.1), radius=2.5 * u)]
        marks += self._head(face, head, colour)
        if face.tags:
            strip, room = room.cut_top(6 * u)
            marks.append(Panel(strip, tint(colour, 0.28)))
            tags = " · ".join(face.tags)
            marks.append(Words(tags, strip.inset(2 * u, 0.6 * u), 7.5 * u, INK, "italic"))
        foot, room = self._foot(face, room, colour)
        if has_emblem(face) or face.pips:
            share = min(_MOST_PICTURE, max(_LEAST_PICTURE, 0.7 - len(face.text) / _LETTERS_TO_FILL))
            panel, room = room.cut_top(room.height * (share if face.text else 1))
            marks += self._picture(face, panel.inset(u if _is_own(face) else 3 * u), colour)
        if face.text:
            size = 10.5 if has_emblem(face) else 12 if len(face.text) > _FEW_LETTERS else 17
            plate = room.inset(1.5 * u)
            marks.append(Panel(plate, WHITE, radius=1.5 * u))
            marks.append(Words(face.text, plate.inset(1.5 * u), size * u))
        return marks + foot

    def _head(self, face: Face, head: Box, colour: str) -> list[Mark]:
        u, room = self._unit, head.inset(1.5 * self._unit)
        marks: list[Mark] = [
            Panel(head, colour, radius=2.5 * u),
            Panel(head.cut_bottom(3 * u)[0], colour),
        ]
        if face.corner:
            width = room.height * min(2.2, max(1, 0.3 * len(face.corner) + 0.3))
            badge, room = room.cut_left(width)
            marks.append(Panel(badge, WHITE, radius=badge.height / 2))
            inner = badge.inset(1.2 * u, 1.4 * u)
            if 0 < len(face.corner_of) <= 5 and u >= 1:
                below, inner = inner.cut_bottom(2.2 * u)
                marks.append(Words(face.corner_of, below, 5 * u, GREY))
            marks.append(Words(face.corner, inner, 16 * u, INK, "bold"))
        if face.title:
            marks.append(Words(face.title, room.inset(u, 0), 13 * u, writing_on(colour), "title"))
        return marks

    def _foot(self, face: Face, room: Box, colour: str) -> tuple[list[Mark], Box]:
        """The figures and whose card it is, and the room that they leave."""
        u = self._unit
        marks: list[Mark] = []
        rows = [face.figures[at : at + 3] for at in range(0, len(face.figures), 3)]
        height = min(12 * u, 0.45 * room.height / max(1, len(rows)))
        for row in reversed(rows or [()] * (face.side is not None)):
            strip, room = room.cut_bottom(height)
            strip = strip.inset(1.5 * u, 0)
            if face.side is not None and not marks:
                corner, strip = strip.cut_left(7 * u)
                marks += seat_badge(face.side, Box.around(corner.centre, 6 * u), self._look)
            for (name, number), box in zip(row, strip.columns(len(row) or 1), strict=False):
                plate = Box.around(box.centre, min(box.width - u, 24 * u), height - 2 * u)
                below, above = plate.inset(0.6 * u, 0.4 * u).cut_bottom(0.34 * plate.height)
                marks.append(Panel(plate, tint(colour, 0.3), radius=1.5 * u))
                marks.append(Words(str(number), above, 13 * u, INK, "bold"))
                marks.append(Words(name, below, 6.5 * u))
        return marks, room

    def _picture(self, face: Face, box: Box, colour: str) -> list[Mark]:
        if face.repeats and has_emblem(face):
            return repeated(face, box, face.colour)
        marks: list[Mark] = []
        if face.pips:
            row, box = box.cut_bottom(min(7 * self._unit, box.height / 3))
            marks = dots(face.pips, row, deep(colour))
        return emblem(face, box, face.colour) + marks

    def _pictured(self, face: Face, colour: str) -> list[Mark]:
        """Like a playing card, with an index that shows in a fanned hand."""
        u, ink = self._unit, deep(face.colour or INK)
        marks, room = self._foot(face, self._frame, colour)
        if _is_own(face) and not (face.title or face.corner or face.tags or face.pips):
            return [*emblem(face, room.inset(u), face.colour), *marks]
        has_picture = has_emblem(face) or face.pips > 0
        if face.title and (has_picture or face.corner):
            band, room = room.cut_bottom(12 * u)
            marks.append(Panel(band.inset(1.5 * u), colour, radius=1.5 * u))
            name = band.inset(3 * u, 2 * u)
            marks.append(Words(face.title, name, 13 * u, writing_on(colour), "title"))
        if face.tags:
            strip, room = room.cut_bottom(6 * u)
            tags = " · ".join(face.tags)
            marks.append(Words(tags, strip.inset(2 * u, 0.4 * u), 8 * u, INK, "italic"))
        if face.corner:
            top, rest = room.cut_top(12 * u)
            marks += self._index(face, top.inset(2.5 * u, 2 * u), ink)
            if room == self._frame:
                bottom, rest = rest.cut_bottom(12 * u)
                index = bottom.inset(2.5 * u, 2 * u)
                marks.append(Words(face.corner, index, 24 * u, ink, "bold", "start", turn=180))
            room = rest
        room = room.inset(4 * u, 2 * u)
        if has_picture:
            is_small = not (face.repeats or _is_own(face) or face.squares)
            width = min(room.width, 40 * u * max(1, len(face.pictures))) if is_small else room.width
            height = min(room.height, 46 * u) if is_small else room.height
            marks += self._picture(face, Box.around(room.centre, width, height), colour)
        elif face.corner:
            marks.append(Words(face.corner, room, 72 * u, ink, "bold"))
        else:
            marks.append(Words(face.title, room, 24 * u, ink, "title"))
        wash = [Panel(self._frame, tint(colour, 0.1), radius=2.5 * u)]
        return [*wash * bool(face.colour and (face.title or not face.symbol)), *marks]

    def _index(self, face: Face, box: Box, ink: str) -> list[Mark]:
        u = self._unit
        index = Words(face.corner, box, 24 * u, ink, "bold", "start")
        if not face.corner_of or face.corner_of in face.title:
            return [index]
        below = Box(box.x, box.bottom, box.width, 3 * u)
        return [index, Words(face.corner_of, below, 6.5 * u, GREY, "plain", "start")]

    def back(self, face: Face, noun: str) -> list[Mark]:
        """It shows only what the table shows of a card that lies face down."""
        u, colour = self._unit, face.colour or _BACKS[crc32(noun.encode()) % len(_BACKS)]
        panel = self._frame.inset(1.5 * u)
        marks: list[Mark] = [Panel(panel, tint(colour, 0.22), radius=2.5 * u)]
        marks += _lattice(panel.inset(2 * u), 7 * u, Pen(tint(colour, 0.55), 0.3 * u))
        pen = Pen(_rim(colour), 0.6 * u)
        if has_emblem(face) or face.title:
            across = 0.78 * min(panel.width, panel.height)
            marks.append(disc(panel.centre, across, WHITE, pen))
            inner = Box.around(panel.centre, 0.68 * across)
            if has_emblem(face) and face.title:
                below, inner = inner.cut_bottom(inner.height / 3)
                marks.append(Words(face.title, below, 16 * u, INK, "bold"))
            marks += emblem(face, inner, face.colour) or [
                Words(face.title, inner, 0.8 * filling(inner), deep(colour), "bold")
            ]
        else:
            plate = Box.around(panel.centre, 0.76 * panel.width, 15 * u)
            marks.append(Panel(plate, WHITE, pen, 7.5 * u))
            marks.append(Words(noun, plate.inset(4 * u, 2 * u), 15 * u, deep(colour), "title"))
        if face.side is not None:
            badge = Box.around((panel.centre[0], panel.bottom - 8 * u), 9 * u)
            marks += seat_badge(face.side, badge, self._look)
        return marks


def _rim(colour: str) -> str:
    return colour if writing_on(colour) == WHITE else tint(deep(colour), 0.8)


def _is_own(face: Face) -> bool:
    """An author's pictures get more room than built-in ones."""
    return any(map(is_file, face.pictures))


def _lattice(box: Box, step: float, pen: Pen) -> list[Mark]:
    """Diamonds, as lines that zigzag down the box."""
    columns, rows = (max(1, round(side / step)) for side in box[2:])
    width, height = box.width / columns, box.height / rows
    return [
        Path(
            tuple(
                (room.centre[0] + way * width / 2 * (half % 2), box.y + half * height / 2)
                for half in range(2 * rows + 1)
            ),
            pen,
        )
        for room in box.columns(columns)
        for way in (-1, 1)
    ]
