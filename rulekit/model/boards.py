"""The one description of a board. Each shape fills it in, and all else reads only this."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

SiteKind = Literal["cell", "edge", "corner"]
Pair = tuple[int, int]
Point = tuple[float, float]

# The stated limits. All sites also count as places.
MOST_POINTS = 2_000
LONGEST_NAME = 100
MOST_LINKS = 10_000
MOST_CELLS_ON_LINES = 20_000
# Links or lines at one cell.
MOST_MEETING = 100
LONGEST_SIDE_WITH_LINES = 200
# Of a board with edges or corners, in cells and counting its gaps.
LARGEST_AREA_WITH_SIDES = 20_000
# Of one kind on one board, where `distance` has to search.
MOST_SITES_TO_MEASURE = 2_500
MOST_SQUARES_IN_A_SHAPE = 100


class Site(NamedTuple):
    """A cell, an edge or a corner. Others go by their positions among the shape's sites.

    `position` is a column and a row, which an edge or a corner takes from its first cell.
    `cells`, `edges` and `corners` are those that touch it, clockwise from north. `neighbours` are
    the next of its own kind, and they and the `diagonals` are in the board's order.
    """

    kind: SiteKind
    name: str
    position: Pair
    neighbours: tuple[int, ...] = ()
    diagonals: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()
    edges: tuple[int, ...] = ()
    corners: tuple[int, ...] = ()
    # What else may be typed for it.
    aliases: tuple[str, ...] = ()


class Line(NamedTuple):
    """Cells in a row, with None at a gap. Rays along lines of a lower `rank` come first."""

    cells: tuple[int | None, ...]
    rank: int = 0


class Lattice(NamedTuple):
    """Whole-numbered `spots` for the sites, `scale` to a column or a row.

    If it is `even`, equal steps are equal everywhere, and `turn` says what a clockwise turn by
    one side makes of a step to the right and of one up. If no gap is ever in the way, two cells
    are as far apart as they are along the furthest of the `axes`.
    """

    spots: tuple[Pair, ...] = ()
    scale: int = 1
    even: bool = False
    turn: tuple[Pair, Pair] = ((0, -1), (1, 0))
    axes: tuple[Pair, ...] = ()


class Drawing(NamedTuple):
    """In widths of a cell, with y upwards. A cell's figure is its outline, and an edge's is its
    two ends. A site with no figure is a dot. `strokes` are drawn under the sites."""

    centres: tuple[Point, ...]
    figures: tuple[tuple[Point, ...], ...]
    strokes: tuple[tuple[Point, ...], ...] = ()
    # How many steps of a piece's `turn` make a full circle.
    turns: int = 4


@dataclass(frozen=True, eq=False)
class Shape:
    """`sites` begin with the cells. Those of a shape that `has_names` go by no coordinates."""

    kind: str
    sites: tuple[Site, ...]
    lines: tuple[Line, ...]
    lattice: Lattice
    draw: Callable[[], Drawing]
    has_names: bool = False

    @cached_property
    def drawing(self) -> Drawing:
        return self.draw()

    @cached_property
    def most_touching(self) -> dict[str, int]:
        """The greatest length of each of a site's lists."""
        lists = ("neighbours", "diagonals", "cells", "edges", "corners")
        return {n: max((len(getattr(s, n)) for s in self.sites), default=0) for n in lists}

    @cached_property
    def most_lines_meeting(self) -> int:
        through = Counter(cell for line in self.lines for cell in line.cells if cell is not None)
        return max(through.values(), default=0)


@dataclass(frozen=True, eq=False)
class Board:
    """Each copy's sites are places in a row. `starts` has the first: one, or one for each seat."""

    name: str
    shape: Shape
    starts: tuple[int, ...]
    per_player: bool = False
    first_number: int = 1

    @property
    def kind(self) -> str:
        return self.shape.kind

    @cached_property
    def columns(self) -> int:
        """No line has more cells than the board has columns or rows, even if it bends."""
        longest = max((len(line.cells) for line in self.shape.lines), default=0)
        widest = max((site.position[0] for site in self.shape.sites), default=0)
        return widest if longest <= max(widest, self.rows) else longest

    @cached_property
    def rows(self) -> int:
        return max((site.position[1] for site in self.shape.sites), default=0)

    def places(self, kind: SiteKind, seat: int | None = None) -> tuple[int, ...]:
        """The sites of one kind: on this player's own copy, or else on all copies."""
        starts = self.starts if seat is None or not self.per_player else self.starts[seat:][:1]
        local = [at for at, site in enumerate(self.shape.sites) if site.kind == kind]
        return tuple(start + at for start in starts for at in local)

    @cached_property
    def cells(self) -> tuple[int, ...]:
        return self.places("cell")

    @cached_property
    def sites(self) -> range:
        return range(self.starts[0], self.starts[-1] + len(self.shape.sites))


def clockwise(centre: Point, around: Iterable[tuple[int, Point]]) -> tuple[int, ...]:
    """From north. It uses no trigonometry, so that the order is the same on every machine."""

    def bearing(pair: tuple[int, Point]) -> float:
        right, up = pair[1][0] - centre[0], pair[1][1] - centre[1]
        northward = up / (abs(right) + abs(up) or 1)
        return 1 - northward if right >= 0 else 3 + northward

    return tuple(site for site, _ in sorted(around, key=bearing))


def steps_from(start: int, near: Sequence[Sequence[int]]) -> Iterator[Pair]:
    """Each site that can be reached, with the fewest steps to it, nearest first."""
    found, seen = [(start, 0)], {start}
    for site, steps in found:
        yield site, steps
        for other in near[site]:
            if other not in seen:
                seen.add(other)
                found.append((other, steps + 1))
