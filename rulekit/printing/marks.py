"""What a drawing is made of. Lengths are millimetres from its top left, and type is in points."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Point = tuple[float, float]
Size = tuple[float, float]
DOTS_IN_AN_INCH = 300
POINTS_IN_A_MM = 72 / 25.4
# The smallest type that an office printer leaves readable.
SMALLEST_TYPE = 5.0
INK, GREY, FAINT, WHITE = "#20232a", "#6b7280", "#b4b9c2", "#ffffff"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float | None = None) -> "Box":
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def shrunk(self, share: float) -> "Box":
        return Box.around(self.centre, self.width * share, self.height * share)

    def cut_top(self, height: float) -> tuple["Box", "Box"]:
        """A strip of this height, and the rest."""
        rest = Box(self.x, self.y + height, self.width, self.height - height)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float) -> tuple["Box", "Box"]:
        rest, strip = self.cut_top(self.height - height)
        return strip, rest

    def cut_left(self, width: float) -> tuple["Box", "Box"]:
        rest = Box(self.x + width, self.y, self.width - width, self.height)
        return self._replace(width=width), rest

    def columns(self, count: int) -> list["Box"]:
        width = self.width / count
        return [Box(self.x + n * width, self.y, width, self.height) for n in range(count)]

    def touches(self, other: "Box") -> bool:
        across = self.x <= other.right and other.x <= self.right
        return across and self.y <= other.bottom and other.y <= self.bottom


class Pen(NamedTuple):
    colour: str
    width: float = 0.2
    dashed: bool = False


CUT, FOLD = Pen(GREY, 0.15), Pen(GREY, 0.15, dashed=True)


@dataclass(frozen=True, slots=True)
class Panel:
    """A rectangle, or with a large enough `radius` a disc."""

    box: Box
    fill: str = ""
    pen: Pen | None = None
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Path:
    points: tuple[Point, ...]
    pen: Pen | None = None
    fill: str = ""
    closed: bool = False

    @property
    def box(self) -> Box:
        return Box.of(self.points)


@dataclass(frozen=True, slots=True)
class Words:
    """They shrink from `size` until they fit the box, which `turn` turns about its centre."""

    text: str
    box: Box
    size: float
    colour: str = INK
    style: Literal["plain", "bold", "italic", "title"] = "plain"
    align: Literal["start", "center", "end"] = "center"
    turn: float = 0


@dataclass(frozen=True, slots=True)
class Art:
    """A picture, as large as fits. A built-in one takes the colour."""

    name: str
    box: Box
    colour: str = ""
    turn: float = 0


@dataclass(frozen=True, slots=True)
class Placed:
    """A drawing by its centre, about which it is turned clockwise."""

    drawing: "Drawing"
    centre: Point
    turn: float = 0
    scale: float = 1

    @property
    def box(self) -> Box:
        return Box.around(self.centre, *(side * self.scale for side in self.drawing.size))


Mark = Panel | Path | Words | Art | Placed


@dataclass(frozen=True, eq=False)
class Drawing:
    """A warning about any of its marks uses the `name`, such as `the card "Mill"`."""

    size: Size
    marks: Sequence[Mark]
    name: str = ""
    clipped: bool = False

    def window(self, box: Box) -> "Drawing":
        """One part, without the marks that lie wholly outside it."""
        near = [mark for mark in self.marks if _reach(mark).touches(box)]
        centre = self.size[0] / 2 - box.x, self.size[1] / 2 - box.y
        return Drawing(box[2:], [Placed(replace(self, marks=near), centre)], clipped=True)


def _reach(mark: Mark) -> Box:
    if isinstance(mark, Panel | Path):
        return mark.box.inset(-mark.pen.width if mark.pen else 0)
    return Box.around(mark.box.centre, math.hypot(*mark.box[2:])) if mark.turn else mark.box


def disc(centre: Point, across: float, fill: str = "", pen: Pen | None = None) -> Panel:
    return Panel(Box.around(centre, across), fill, pen, across / 2)


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def filling(box: Box) -> float:
    """The size of type whose capitals fill most of a box's height."""
    return box.height * POINTS_IN_A_MM
