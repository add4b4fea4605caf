"""What stands for a face where a picture would: its pictures, symbol, footprint or pips."""

import math

from rulekit.presentation.faces import Face
from rulekit.presentation.look import Look
from rulekit.printing.inks import deep, tint, writing_on
from rulekit.printing.marks import INK, Art, Box, Mark, Panel, Pen, Words, disc, filling

# Of a square of nine, as on dice.
_SPOTS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def has_emblem(face: Face) -> bool:
    return bool(face.squares or face.pictures or face.symbol)


def emblem(face: Face, box: Box, colour: str, ink: str = "") -> list[Mark]:
    """`colour` is for built-in pictures and footprints, and `ink` for a symbol."""
    if face.squares:
        return _footprint(face.squares, box, colour or INK)
    if face.pictures:
        rooms = box.columns(len(face.pictures))
        return [Art(name, room, colour) for name, room in zip(face.pictures, rooms, strict=True)]
    if face.symbol:
        return [Words(face.symbol, box, filling(box), ink or deep(colour or INK))]
    return []


def repeated(face: Face, box: Box, colour: str) -> list[Mark]:
    """The emblem once for each pip, in the rows that let it be largest."""

    def side(across: int) -> float:
        return min(box.width / across, box.height / math.ceil(face.pips / across))

    across = max(range(1, face.pips + 1), key=side)
    step, rows = side(across), math.ceil(face.pips / across)
    marks = []
    for row in range(rows):
        count = min(across, face.pips - row * across)
        y = box.centre[1] + (row - (rows - 1) / 2) * step
        for room in Box.around((box.centre[0], y), count * step, step).columns(count):
            marks += emblem(face, room.shrunk(0.88), colour)
    return marks


def dots(count: int, box: Box, colour: str) -> list[Mark]:
    step = min(box.height, box.width / count)
    row = Box.around(box.centre, count * step, step)
    return [disc(room.centre, 0.72 * step, colour) for room in row.columns(count)]


def spots(count: int, box: Box, colour: str) -> list[Mark]:
    step = box.width / 3
    centres = ((box.x + (n % 3 + 0.5) * step, box.y + (n // 3 + 0.5) * step) for n in range(9))
    return [disc(at, 0.7 * step, colour) for n, at in enumerate(centres) if n in _SPOTS[count - 1]]


def seat_badge(seat: int, box: Box, look: Look) -> list[Mark]:
    colour, inner = look.seat_colour(seat), box.shrunk(0.7)
    return [
        disc(box.centre, box.width, colour, Pen(deep(colour))),
        Words(look.seat_mark(seat), inner, 0.9 * filling(inner), writing_on(colour)),
    ]


def figures_of(face: Face) -> list[str]:
    return [f"{name} {number}" for name, number in face.figures]


def _footprint(rows: tuple[str, ...], box: Box, colour: str) -> list[Mark]:
    across = max(map(len, rows))
    # Small shapes keep the scale of larger ones, so that they can be compared.
    step = min(box.width / max(4, across), box.height / max(3, len(rows)))
    whole = Box.around(box.centre, across * step, len(rows) * step)
    fill, pen = tint(colour, 0.7), Pen(deep(colour), step / 25)
    return [
        Panel(Box(whole.x + x * step, whole.y + y * step, step, step), fill, pen)
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign == "X"
    ]
