"""Gives each board a size in millimetres, and with it a size to the pieces that lie on it."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.presentation.faces import Face
from rulekit.presentation.things import Json
from rulekit.printing.marks import Point, Size
from rulekit.printing.survey import Use
from rulekit.printing.tiling import pages_for
from rulekit.printing.tracks import HEAP, windings, wound

TOKEN = 20
# Around a board for its letters and numbers, and under it for its name and legend.
RIM, FOOT = 6, 8
_CLEARANCE = 4
# A board shrinks this far, with its pieces, if that saves a page.
_SHRINKING = (1, 0.95, 0.9, 0.85, 0.8)
_SHORTEST_EDGE, _CORNER = 28, 14
_ROAD, _TOWN = (16, 6), 9
_MOST_SEGMENTS = 12
_LARGEST_MAP, _MAP_BY_POINTS = 760, 70


class Fit(NamedTuple):
    """The scale of a board, and the sides of what lies on a cell, a corner and an edge."""

    scale: Size
    cell: float = TOKEN
    corner: float = _CORNER
    edge: Size = _ROAD

    def shrunk(self, share: float) -> "Fit":
        (x, y), (length, width) = self.scale, self.edge
        edge = length * share, width * share
        return Fit((x * share, y * share), self.cell * share, self.corner * share, edge)


@dataclass(frozen=True)
class Plan:
    """`board` is as a view gives it, but in millimetres, and wound into rows if it is a track."""

    board: Json
    fit: Fit
    use: Use

    @property
    def size(self) -> Size:
        return _framed(self.board["width"], self.board["height"])

    @property
    def town(self) -> float:
        return _town(self.fit, self.use)


def segments(edge: Json) -> int:
    length = edge["attributes"].get("length")
    return length if type(length) is int and 0 < length <= _MOST_SEGMENTS else 1


def plan_of(board: Json, use: Use, faces: Collection[Face], card: Size | None, paper: Size) -> Plan:
    """`card` is the size of cards, if any lie on its cells. Those never shrink."""
    is_written_on = any(face.authored and (face.text or face.pictures) for face in faces)
    shares = (1,) if card else _SHRINKING
    if board["kind"] == "track":
        fits = [Fit((1, 1)).shrunk(share) for share in shares]
        count = len(board["cells"])
        ways = ((f, way) for f in fits for way in windings(count, use, f.cell, is_written_on, card))
        fit, way = min(ways, key=lambda pair: pages_for(_framed(*pair[1].size), paper))
        return Plan(wound(board, way), fit, use)
    fit = _natural(board, use, is_written_on, card)

    def pages(fit: Fit) -> int:
        x, y = fit.scale
        return pages_for(_framed(board["width"] * x, board["height"] * y), paper)

    fit = min(map(fit.shrunk, shares), key=pages)
    return Plan(_scaled(board, fit.scale), fit, use)


def _framed(width: float, height: float) -> Size:
    return width + 2 * RIM, height + 2 * RIM + FOOT


def _town(fit: Fit, use: Use) -> float:
    return fit.cell + 2 if use.types.get("cell") else _TOWN


def _natural(board: Json, use: Use, is_written_on: bool, card: Size | None) -> Fit:
    outline = board["cells"][0]["outline"] if board["cells"] else []
    piece, cell = (14.0, 42.0) if use.pile >= HEAP else (TOKEN, TOKEN + _CLEARANCE)
    if is_written_on:
        cell = max(cell, 40)
    if card and len(outline) == 4:
        return Fit((card[0] + 3 * _CLEARANCE, card[1] + 3 * _CLEARANCE))
    if card:
        cell = math.hypot(*card)
    if not outline:
        return Fit((scale := _scale_of_graph(board, use, cell), scale), piece)
    side = math.dist(outline[0], outline[1])
    if use.types.get("edge") or use.types.get("corner"):
        cell = max(cell, _SHORTEST_EDGE / side + _CLEARANCE * (len(outline) == 4))
        gap = _CORNER if use.types.get("corner") else _ROAD[1]
        length = side * cell - gap if len(outline) == 4 else side * cell - 0.75 * gap
        return Fit((cell, cell), piece, edge=(length, _ROAD[1]))
    # A square token has to keep clear of a hex's slanting sides.
    cell *= 1.15 if len(outline) > 4 else 1
    return Fit((cell, cell), piece)


def _scale_of_graph(board: Json, use: Use, cell: float) -> float:
    """Large enough for each link to take its pieces, unless two points lie absurdly near."""
    town = _town(Fit((1, 1)), use)
    needs = [
        (town + 2 + segments(edge) * (_ROAD[0] + 1)) / max(math.dist(*edge["ends"]), 0.01)
        for edge in board["edges"]
    ]
    largest = max(_LARGEST_MAP, _MAP_BY_POINTS * math.sqrt(len(board["cells"])))
    most: float = largest / max(board["width"], board["height"], 1)
    least = max(cell, 34 * board["named"])
    return max(min(least, most) if board["named"] else least, min(max(needs, default=0), most))


def _scaled(board: Json, scale: Size) -> Json:
    def points(given: list[Point]) -> list[Point]:
        return [(x * scale[0], y * scale[1]) for x, y in given]

    def site(given: Json) -> Json:
        figures = {key: points(given[key]) for key in ("outline", "ends") if key in given}
        return given | figures | {"x": given["x"] * scale[0], "y": given["y"] * scale[1]}

    sites = {kind: list(map(site, board[kind])) for kind in ("cells", "edges", "corners")}
    size = {"width": board["width"] * scale[0], "height": board["height"] * scale[1]}
    return board | sites | size | {"lines": list(map(points, board["lines"]))}
