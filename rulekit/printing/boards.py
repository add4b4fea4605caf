"""Draws a board from its plan."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rulekit.presentation.faces import Face
from rulekit.presentation.look import Look
from rulekit.presentation.squares import pattern_of
from rulekit.presentation.things import Json, spoken
from rulekit.printing.emblems import emblem, has_emblem, seat_badge
from rulekit.printing.inks import deep, tint, writing_on
from rulekit.printing.marks import (
    FAINT,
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
    Words,
    disc,
    filling,
    towards,
)
from rulekit.printing.plans import FOOT, RIM, Plan, segments

_LIGHT, _ROAD, _DARK, _LINE = "#faf5e8", "#efe3c4", "#dcc9a0", "#6f6249"
_LEGEND_ENTRY, _LEAST_ENTRY = 25, 18
_PLAIN = Face("site")


class BoardPainter:
    def __init__(self, plan: Plan, look: Look, title: str) -> None:
        self._plan, self._board, self._look = plan, plan.board, look
        self._title = title
        self._faces = look.site_faces(plan.board)
        self._ground = look.ground(plan.board)
        printed = {site: face.json for site, face in self._faces.items()}
        self._pattern = pattern_of(plan.board, printed, look.has_only_stones)

    def drawing(self) -> Drawing:
        board, (width, height) = self._board, self._plan.size
        marks = [mark for cell in board["cells"] if cell["outline"] for mark in self._cell(cell)]
        marks += [*self._lines(), *self._edges(), *self._rims()]
        marks += [
            mark for cell in board["cells"] if not cell["outline"] for mark in self._dot(cell)
        ]
        marks += [mark for corner in board["corners"] for mark in self._corner(corner)]
        marks += self._arrows() if board["kind"] == "track" else self._rulers()
        foot = Box(0, board["height"] + RIM, board["width"], FOOT)
        marks = [_moved(mark, RIM) for mark in (*marks, *self._foot(foot))]
        return Drawing((width, height), marks, f'the board "{board["name"]}"')

    def _cell(self, cell: Json) -> list[Mark]:
        face, board = self._faces.get(cell["id"], _PLAIN), self._board
        is_even = (cell["column"] + cell["row"]) % 2 == 0
        is_dark = is_even and self._pattern == "chequered"
        fill = tint(face.colour, 0.7) if face.colour else _DARK if is_dark else _LIGHT
        if not face.colour and (is_even if "label" in cell else face is not _PLAIN):
            fill = tint(_DARK, 0.5)
        is_dotted = bool(board["edges"]) and not board["corners"] and len(cell["outline"]) == 4
        pen = Pen(fill if self._pattern == "crossings" else _DARK if is_dotted else _LINE, 0.3)
        marks: list[Mark] = [Path(tuple(cell["outline"]), pen, fill, closed=True)]
        if label := cell.get("label"):
            marks.append(Panel(label, face.colour or _DARK, pen))
            marks += [Panel(slot, pen=Pen(_DARK, 0.4, True), radius=3) for slot in cell["slots"]]
            return marks + self._printed(face, label.inset(1), face.colour)
        whole = Box.of(cell["outline"])
        is_hex = len(cell["outline"]) > 4
        room = Box.around(whole.centre, whole.width * 0.8, whole.height * (0.62 if is_hex else 0.8))
        is_covered = self._plan.use.types.get("cell") and face is not _PLAIN
        if is_covered and is_hex and whole.width > 2 * self._plan.fit.cell:
            return marks + self._around_a_piece(face, whole, fill)
        return marks + self._printed(face, room, fill)

    def _around_a_piece(self, face: Face, whole: Box, fill: str) -> list[Mark]:
        """The face keeps clear of the spot where a piece will lie."""
        side, (x, y), ink = self._plan.fit.cell, whole.centre, writing_on(fill)
        heading = " ".join(filter(None, (face.title, _numbers(face))))
        spot = Box.around((x, y + 0.28 * side * has_emblem(face)), side)
        marks: list[Mark] = [Panel(spot, tint(fill, 0.45), radius=2)]
        above = Box(spot.x - 1, spot.y - 6.5, spot.width + 2, 6)
        below = above._replace(y=spot.bottom + 0.5)
        if not has_emblem(face):
            return [
                *marks,
                Words(heading, above, 12, ink, "title"),
                Words(face.text, below, 7, ink),
            ]
        top = Box(spot.x, spot.y - 0.8 * side, side, 0.76 * side)
        marks += emblem(face, top, face.colour, ink)
        marks.append(Words(heading, below._replace(height=4), 8, ink, "title"))
        return [*marks, Words(face.text, spot.inset(1), 7)]

    def _printed(self, face: Face, room: Box, fill: str) -> list[Mark]:
        """A face's numbers, picture, title and text, in a row if the room is wide."""
        ink, numbers = writing_on(fill), _numbers(face)
        if face.side is not None:
            numbers = f"{self._look.seat_mark(face.side)} {numbers}".strip()
        words = "\n".join(filter(None, (face.title, face.text)))
        pictures = len(face.pictures) or 1
        weights = [1.0 * bool(numbers), 1.6 * has_emblem(face), 0.7 + 1.5 * bool(face.text)]
        weights[2] *= bool(words)
        is_row = room.width > 1.7 * room.height
        if is_row:
            weights = [0.8 * weights[0], 0.7 * pictures * weights[1], 2.5 * weights[2]]
        boxes, whole = [], room
        for weight in weights:
            share = weight / (sum(weights) or 1)
            cut = (
                room.cut_left(whole.width * share) if is_row else room.cut_top(whole.height * share)
            )
            box, room = cut
            boxes.append(box)
        marks = emblem(face, boxes[1].shrunk(0.9), face.colour, ink)
        if numbers:
            marks.append(Words(numbers, boxes[0], min(22, filling(boxes[0])), ink, "bold"))
        if words:
            marks.append(Words(words, boxes[2], 9, ink))
        return marks

    def _lines(self) -> Iterator[Mark]:
        board = self._board
        if not (board["named"] and board["edges"]):
            yield from (Path(tuple(line), Pen(_LINE, 1)) for line in board["lines"])
        for along in ("row", "column") if self._pattern == "crossings" else ():
            for cells in _grouped(board["cells"], along):
                yield Path((_centre(cells[0]), _centre(cells[-1])), Pen(_LINE, 0.35))
        if board["cells"] and board["cells"][0]["outline"] and not board["corners"]:
            ends = {(round(x, 1), round(y, 1)) for edge in board["edges"] for x, y in edge["ends"]}
            yield from (disc(end, 2.4, _LINE) for end in sorted(ends))

    def _rims(self) -> Iterator[Mark]:
        outlines = {cell["id"]: cell["outline"] for cell in self._board["cells"]}
        for rim in self._look.rims(self._board):
            pen = Pen(self._look.seat_colour(rim["seat"]), 1.8)
            for cell, at in rim["stretches"]:
                yield Path(tuple((outlines[cell] * 2)[at : at + 2]), pen)

    def _edges(self) -> Iterator[Mark]:
        board, fit = self._board, self._plan.fit
        if board["cells"] and not board["cells"][0]["outline"]:
            twins = defaultdict(list)
            centres = {cell["id"]: _centre(cell) for cell in board["cells"]}
            for edge in board["edges"]:
                twins[frozenset(edge["cells"])].append(edge)
            for edges in twins.values():
                for number, edge in enumerate(edges):
                    aside = (number - (len(edges) - 1) / 2) * (fit.edge[1] + 1)
                    yield from self._link(edge, [centres[cell] for cell in edge["cells"]], aside)
            return
        for edge in board["edges"]:
            if face := self._faces.get(edge["id"]):
                colour = face.colour or _LINE
                yield Path(tuple(edge["ends"]), Pen(colour, 3))
                if has_emblem(face) or _numbers(face) or face.authored:
                    yield from self._spot(face, _centre(edge), 10)
            elif self._plan.use.types.get("edge") and board["corners"]:
                yield Path(tuple(edge["ends"]), Pen(_ROAD, fit.edge[1] * 0.7))

    def _link(self, edge: Json, ends: list[Point], aside: float) -> Iterator[Mark]:
        """A slot for each piece that its length asks for."""
        face = self._faces.get(edge["id"], _PLAIN)
        start, end = sorted(ends)
        length = math.dist(start, end) or 1
        across = (start[1] - end[1]) * aside / length, (end[0] - start[0]) * aside / length
        start, end = ((x + across[0], y + across[1]) for x, y in (start, end))
        colour, count = face.colour or FAINT, segments(edge)
        yield Path((start, end), Pen(deep(colour), 0.7))
        free = max(length - self._plan.town - 2, length / 3)
        step = min(free / count, 1.5 * self._plan.fit.edge[0])
        box = Box(0, 0, max(step - 1, step / 2), self._plan.fit.edge[1])
        plate = Panel(box, tint(colour, 0.55), Pen(deep(colour), 0.3), 1)
        # The slots say how long it is, and the legend what its colour means.
        figures = tuple(each for each in face.figures if each != ("length", count))
        said = replace(face, figures=figures, title=face.title * face.authored)
        if not has_emblem(face) and face.short:
            said = replace(said, title=said.title or face.short)
        slot = Drawing(box[2:], [plate, *self._printed(said, box.inset(0.6), plate.fill)])
        turn = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        for number in range(count):
            share = 0.5 + (number - (count - 1) / 2) * step / length
            yield Placed(slot, towards(start, end, share), turn)

    def _dot(self, cell: Json) -> Iterator[Mark]:
        face, centre = self._faces.get(cell["id"], _PLAIN), _centre(cell)
        if not self._board["named"] and face is _PLAIN:
            yield disc(centre, 6, _LINE)
            return
        across = max(self._plan.town, 14 * (face is not _PLAIN))
        yield from self._spot(face, centre, across)
        if self._board["named"]:
            name = spoken(cell["name"])
            plate = Box.around((centre[0], centre[1] - across / 2 - 2.6), 2 + 2.3 * len(name), 4.6)
            plate = Box.around(plate.centre, min(max(plate.width, 12), 44), plate.height)
            yield Panel(plate, WHITE, Pen(FAINT, 0.15), 1)
            yield Words(name, plate.inset(0.7, 0.4), 9, INK, "title")

    def _spot(self, face: Face, centre: Point, across: float) -> list[Mark]:
        fill = tint(face.colour, 0.7) if face.colour else WHITE
        if not face.authored:
            face = replace(face, title=face.short)
        printed = self._printed(face, Box.around(centre, 0.72 * across), fill)
        return [disc(centre, across, fill, Pen(_LINE, 0.5)), *printed]

    def _corner(self, corner: Json) -> list[Mark]:
        if face := self._faces.get(corner["id"]):
            return self._spot(face, _centre(corner), self._plan.fit.corner)
        across = 0.6 * self._plan.fit.corner if self._plan.use.types.get("corner") else 2
        return [disc(_centre(corner), across, WHITE, Pen(_LINE, 0.3))]

    def _arrows(self) -> Iterator[Mark]:
        """From each field of a track to the next."""
        cells = self._board["cells"]
        for here, there in pairwise(cells):
            (x, y), (far_x, far_y) = _centre(here), _centre(there)
            middle = towards((x, y), (far_x, far_y), 0.5)
            right, down = (1.6 * ((b > a) - (b < a)) for a, b in ((x, far_x), (y, far_y)))
            steps = (right, down), (-right + down, -down + right), (-right - down, -down - right)
            points = tuple((middle[0] + a, middle[1] + b) for a, b in steps)
            yield Path(points, fill=_LINE, closed=True)

    def _rulers(self) -> Iterator[Mark]:
        """The letters and numbers by which moves name cells."""
        board = self._board
        if board["named"] or not board["cells"]:
            return
        is_hex = len(board["cells"][0]["outline"]) > 4
        if is_hex and board["corners"]:
            return  # Pieces stand where the letters would.
        half = self._plan.fit.scale[0] / 2
        for lowest, *_ in _grouped(board["cells"], "column"):
            x, y = _centre(lowest)
            at = (x - 0.62 * half, y + 1.12 * half) if is_hex else (x, board["height"] + RIM / 2)
            letter = re.sub(r"\d+$", "", lowest["name"])
            yield Words(letter, Box.around(at, RIM, 3), 7, GREY)
        for first, *_ in _grouped(board["cells"], "row"):
            at = (first["x"] - half if is_hex else 0) - RIM / 2, first["y"]
            yield Words(str(first["row"]), Box.around(at, RIM - 1, 3), 7, GREY)

    def _foot(self, room: Box) -> Iterator[Mark]:
        """Its name, whose it is, and what its colours and pictures mean."""
        room = room.inset(0, 1.2)
        if (owner := self._board["owner"]) is not None:
            badge, room = room.cut_left(room.height + 2)
            yield from seat_badge(owner, badge._replace(width=room.height), self._look)
        legend = self._ground.legend
        is_spelt_out = self._board["cells"] and self._board["cells"][0]["outline"]
        if is_spelt_out and not any(edge["id"] in self._faces for edge in self._board["edges"]):
            legend = [entry for entry in legend if entry["pictures"] or entry["symbol"]]
        width = min(len(legend) * _LEGEND_ENTRY, 0.8 * room.width)
        if width < len(legend) * _LEAST_ENTRY:
            legend, width = [], 0
        title, room = room.cut_left(room.width - width)
        yield Words(self._title, title, 10, _LINE, "title", "start")
        for entry, box in zip(legend, room.columns(len(legend) or 1), strict=False):
            swatch, name = box.cut_left(box.height)
            colour = entry["colour"]
            yield Panel(swatch, tint(colour or _DARK, 0.7), Pen(_LINE), 0.8)
            sign = Face("site", pictures=tuple(entry["pictures"]), symbol=entry["symbol"])
            inner = swatch.inset(0.6)
            yield from emblem(sign, inner, colour, INK) or [Words(entry["short"], inner, 7)]
            yield Words(entry["word"], name.inset(1.2, 0), 8, align="start")


def _numbers(face: Face) -> str:
    return " ".join(filter(None, (face.corner, *(str(number) for _, number in face.figures))))


def _centre(site: Json) -> Point:
    return site["x"], site["y"]


def _grouped(cells: list[Json], key: str) -> list[list[Json]]:
    groups = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: (cell["row"], cell["column"])):
        groups[cell[key]].append(cell)
    return list(groups.values())


def _moved(mark: Mark, by: float) -> Mark:
    if isinstance(mark, Path):
        return replace(mark, points=tuple((x + by, y + by) for x, y in mark.points))
    if isinstance(mark, Placed):
        return replace(mark, centre=(mark.centre[0] + by, mark.centre[1] + by))
    return replace(mark, box=mark.box._replace(x=mark.box.x + by, y=mark.box.y + by))
