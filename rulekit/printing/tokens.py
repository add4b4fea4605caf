"""Draws the small pieces. Round ones lie on squares, since a straight cut is quicker."""

from collections import Counter
from dataclasses import replace

from rulekit.presentation.faces import Face
from rulekit.presentation.look import Look
from rulekit.printing.emblems import dots, emblem, figures_of, has_emblem, seat_badge
from rulekit.printing.inks import PLAIN, deep, tint, writing_on
from rulekit.printing.marks import (
    CUT,
    FOLD,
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
    filling,
)

_NEUTRAL = "#d9cfb8"
_FIRST_CHESS_SIGN, _FIRST_SOLID_SIGN = ord("♔"), ord("♚")
_HEX_ROW = 3**0.5 / 2


def counter(face: Face, side: float, look: Look) -> list[Mark]:
    """A disc in its seat's colour."""
    colour, box = _colour(face, look), Box(0, 0, side, side)
    ink, inner = writing_on(colour), box.shrunk(0.58)
    marks: list[Mark] = [disc(box.centre, 0.92 * side, colour, Pen(deep(colour), 0.3))]
    mark = _mark(face, look)
    if face.form == "man":
        # The solid sign takes the colour of its side, and the hollow one draws its outline.
        sign = (ord(face.symbol[0]) - _FIRST_CHESS_SIGN) % 6
        first = _FIRST_CHESS_SIGN if ink == INK else _FIRST_SOLID_SIGN
        return [*marks, Words(chr(first + sign), box.shrunk(0.8), 0.8 * filling(box), ink)]
    said = face.corner or face.short
    if has_emblem(face):
        if face.pictures:
            marks.append(disc(box.centre, 0.74 * side, tint(colour, 0.15)))
        marks += emblem(face, inner, colour, ink)
        if said:
            marks += _badge(said, Box(0, 0, 0.42 * side, 0.42 * side))
    elif said or mark:
        marks.append(
            Words(said or mark, inner, 0.8 * filling(inner), ink, "bold" if said else "plain")
        )
    else:
        marks.append(Words(face.title, box.inset(0.11 * side, 0.28 * side), 0.6 * side, ink))
    if face.side is not None and (said or has_emblem(face)):
        corner = Box(0.64 * side, 0.64 * side, 0.33 * side, 0.33 * side)
        marks += seat_badge(face.side, corner, look)
    return marks


def road(face: Face, size: Size, look: Look) -> list[Mark]:
    """A bar for an edge or a link."""
    colour, box = _colour(face, look), Box(0, 0, *size)
    marks: list[Mark] = [Panel(box, colour)]
    room, ink = box.inset(0.6), writing_on(colour)
    if has_emblem(face):
        square, room = room.cut_left(room.height)
        marks += emblem(face, square, colour, ink)
    is_named = face.form == "card" or (face.side is None and not face.short)
    words = [_mark(face, look), face.corner or face.short, face.title * is_named, face.text]
    said = " ".join(filter(None, [*words, *face.tags, *figures_of(face)]))
    return [*marks, Words(said, room, 0.8 * filling(room), ink)]


def tile(face: Face, side: float, look: Look, noun: str = "") -> list[Mark]:
    """A card that is small enough for a cell. A bare back shows the `noun`."""
    colour = face.colour or (PLAIN if face.side is None else look.seat_colour(face.side))
    box = Box(0, 0, side, side).inset(0.9)
    strength = 0.4 if face.is_back or (face.colour and not has_emblem(face)) else 0.1
    marks: list[Mark] = [Panel(box, tint(colour, strength), Pen(deep(colour), 0.35), side / 10)]
    room = box.inset(0.7)
    title = face.title or noun * (face.is_back and not has_emblem(face))
    small = [face.text, *face.tags, *figures_of(face)]
    if has_emblem(face) or face.corner:
        small.insert(0, title)
    if note := " · ".join(filter(None, small)):
        strip, room = room.cut_bottom(room.height * (0.2 if len(note) < 0.7 * side else 0.45))
        marks.append(Words(note, strip, 0.36 * side))
    if face.pips:
        strip, room = room.cut_bottom(0.18 * room.height)
        marks += dots(face.pips, strip, deep(colour))
    if has_emblem(face):
        if face.corner:
            index, room = room.cut_left(0.36 * room.width)
            marks.append(Words(face.corner, index, 0.8 * side, INK, "bold"))
        marks += emblem(face, room.shrunk(0.92), face.colour)
    else:
        said = face.corner or title
        size = 1.4 * side if face.corner or len(said) <= 2 else 0.5 * side
        marks.append(Words(said, room.inset(0.3), size, INK, "bold"))
    if face.side is not None:
        marks += seat_badge(face.side, Box(0.7 * side, 0.4, 0.28 * side, 0.28 * side), look)
    return marks


def figure(face: Face, width: float, look: Look) -> Drawing:
    colour = face.colour or _colour(face, look)
    height = 1.45 * width
    box = Box(0, 0, width, height)
    marks: list[Mark] = [Panel(box, tint(colour, 0.2))]
    band, room = box.cut_bottom(0.4 * width)
    base = _colour(face, look)
    said = " ".join(filter(None, (face.corner or face.title, _mark(face, look))))
    marks += [
        Panel(band, base),
        Words(said, band.inset(0.7), 0.7 * width, writing_on(base), "bold"),
    ]
    marks += emblem(replace(face, pictures=face.pictures[:1]), room.inset(1.2), colour)
    if face.pictures[1:]:
        badge = Box(0.62 * width, 0.6, 0.35 * width, 0.35 * width)
        marks += emblem(replace(face, pictures=face.pictures[1:]), badge, colour)
    return Drawing((width, height), marks)


def standee(side: Drawing) -> Drawing:
    """A strip that folds into a tent: a foot, two sides and a second foot to glue on the first."""
    width, height = side.size
    foot = 0.7 * width
    middle = foot + height
    folds = [Path(((0, y), (width, y)), FOLD) for y in (foot, middle, middle + height)]
    sides = [
        Placed(side, (width / 2, middle - height / 2), turn=180),
        Placed(side, (width / 2, middle + height / 2)),
    ]
    return Drawing(
        (width, 2 * middle), [*sides, *folds, Panel(Box(0, 0, width, 2 * middle), pen=CUT)]
    )


def shaped(face: Face, cell: float, is_hex: bool, look: Look, mirrored: bool = False) -> Drawing:
    """A tile in the shape of its footprint, with a line to cut along."""
    colour = face.colour or _colour(face, look)
    centres = [
        ((x - y / 2 * is_hex) * (-1 if mirrored else 1), y * (_HEX_ROW if is_hex else 1))
        for y, row in enumerate(face.squares)
        for x, sign in enumerate(row)
        if sign == "X"
    ]
    outlines = [_outline(centre, is_hex) for centre in centres]
    whole = Box.of(point for outline in outlines for point in outline)

    def at(point: Point) -> Point:
        return round((point[0] - whole.x) * cell, 2), round((point[1] - whole.y) * cell, 2)

    cells = [tuple(map(at, outline)) for outline in outlines]
    marks: list[Mark] = [Path(each, Pen(WHITE, 0.3), tint(colour, 0.6), True) for each in cells]
    if not mirrored:
        sides = Counter(
            tuple(sorted((each[n - 1], each[n]))) for each in cells for n in range(len(each))
        )
        marks += [Path(ends, CUT._replace(colour=INK)) for ends, n in sides.items() if n == 1]
        notes = [face.corner, face.text, *face.tags, *figures_of(face), _mark(face, look)]
        texts = [text for text in (face.title, " · ".join(filter(None, notes))) if text]
        if len(centres) == 1:
            texts = ["\n".join(texts)]
        for text, centre, size in zip(texts, centres, (0.42, 0.38), strict=False):
            room = Box.around(at(centre), (0.78 if is_hex else 0.88) * cell)
            marks.append(Words(text, room, size * cell, writing_on(tint(colour, 0.6))))
    return Drawing((whole.width * cell, whole.height * cell), marks)


def _outline(centre: Point, is_hex: bool) -> tuple[Point, ...]:
    if not is_hex:
        return Box.around(centre, 1).corners
    (x, y), tip = centre, 1 / 3**0.5
    steps = (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)
    return tuple((x + across / 2, y + down * tip / 2) for across, down in steps)


def _colour(face: Face, look: Look) -> str:
    return (face.colour or _NEUTRAL) if face.side is None else look.seat_colour(face.side)


def _mark(face: Face, look: Look) -> str:
    return "" if face.side is None else look.seat_mark(face.side)


def _badge(text: str, box: Box) -> list[Mark]:
    inner = box.shrunk(0.72)
    plate = disc(box.centre, 0.9 * box.width, WHITE, Pen(INK))
    return [plate, Words(text, inner, filling(inner), INK, "bold")]
