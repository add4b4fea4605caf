"""Draws a die: as a cube to fold, as a spinner, or as lots to draw from a cup."""

import math
from collections.abc import Sequence

from rulekit.presentation.faces import Face
from rulekit.printing.emblems import emblem, has_emblem, spots
from rulekit.printing.inks import deep, tint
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
    Placed,
    Point,
    Words,
    disc,
    filling,
    towards,
)

SIDE, _TAB = 15, 4
_MOST_ON_A_SPINNER, _LEAST_ON_A_SPINNER = 20, 6
# Columns and rows in a cube's net, such that the first side is opposite the last, and so on.
_NET = ((1, 0), (1, 1), (0, 1), (2, 1), (1, 3), (1, 2))


def is_cube(sides: int) -> bool:
    return len(_NET) % sides == 0


def is_spinner(sides: int) -> bool:
    return not is_cube(sides) and sides <= _MOST_ON_A_SPINNER


def cube(sides: Sequence[Face], colour: str) -> Drawing:
    squares = [Box(column * SIDE, row * SIDE, SIDE, SIDE) for column, row in _NET]
    marks: list[Mark] = []
    for number, square in enumerate(squares):
        marks += [Panel(square, _wash(colour)), *shown(sides[number % len(sides)], square, colour)]
    s, t = SIDE, _TAB
    left: list[Point] = [(s, 0), (s - t, t), (s - t, s - t), (s, s), (0, s), (0, 2 * s)]
    for y in (2 * s, 3 * s):
        left += [(s, y), (s - t, y + t), (s - t, y + s - t)]
    left += [(s, 4 * s), (s + t, 4 * s + t)]
    marks.append(Path((*left, *((3 * s - x, y) for x, y in reversed(left))), CUT, closed=True))
    marks += [Path(((x, 0), (x, 4 * s)), FOLD) for x in (s, 2 * s)]
    marks += [Path(((s, y), (2 * s, y)), FOLD) for y in range(s, 5 * s, s)]
    return Drawing((3 * s, 4 * s + t), marks)


def spinner(sides: Sequence[Face], colour: str) -> Drawing:
    """It spins on a toothpick, and comes to rest on an edge. Few sides are there twice."""
    count = len(sides) * math.ceil(_LEAST_ON_A_SPINNER / len(sides))
    radius = max(28, 1.8 * count)
    centre = radius, radius

    def rim(steps: float, reach: float) -> Point:
        angle = 2 * math.pi * steps / count
        return radius + reach * math.sin(angle), radius + reach * math.cos(angle)

    flat = radius * math.cos(math.pi / count)
    side = min(0.45 * flat, 1.35 * flat * math.tan(math.pi / count))
    # Words need the length of a spoke.
    is_bare = not any(has_emblem(face) or face.authored for face in sides)
    is_wordy = is_bare and any(len(face.corner) > 3 for face in sides)
    marks: list[Mark] = []
    for number in range(count):
        wedge = centre, rim(number - 0.5, radius), rim(number + 0.5, radius)
        marks.append(Path(wedge, CUT, tint(colour or INK, 0.16 if number % 2 else 0.04), True))
        face = sides[number % len(sides)]
        if is_wordy:
            at = towards(centre, rim(number, flat), 0.66)
            room = Box.around(at, 0.62 * flat, 0.7 * flat * math.tan(math.pi / count))
            turn = 90 - 360 * number / count
            marks.append(Words(face.corner, room, 9, deep(colour or INK), "bold", turn=turn))
            continue
        square = Drawing((side, side), shown(face, Box(0, 0, side, side), colour))
        at = towards(centre, rim(number, flat), 1 - 0.58 * side / flat)
        marks.append(Placed(square, at, turn=-360 * number / count))
    return Drawing((2 * radius, 2 * radius), [*marks, disc(centre, 2, WHITE, CUT)])


def lot(side: Face, colour: str) -> Drawing:
    square = Box(0, 0, SIDE, SIDE)
    return Drawing(square[2:], [Panel(square, _wash(colour), CUT), *shown(side, square, colour)])


def shown(face: Face, square: Box, colour: str) -> list[Mark]:
    ink, room = deep(face.colour or colour or INK), square.shrunk(0.8)
    if face.pips:
        return spots(face.pips, room, ink)
    said = " ".join(filter(None, (face.corner, face.title, face.text)))
    if has_emblem(face) and not face.authored:
        said = ""
    # On a die that may lie any way up, these two could be taken for each other.
    said += "." * (said in ("6", "9"))
    if not has_emblem(face):
        return [Words(said, square.shrunk(0.88), 0.75 * filling(room), ink, "bold")]
    if not said:
        return emblem(face, room, face.colour or colour)
    strip, room = room.cut_bottom(room.height / 4)
    return [*emblem(face, room, face.colour or colour), Words(said, strip, filling(strip), ink)]


def _wash(colour: str) -> str:
    return tint(colour, 0.15) if colour else WHITE
