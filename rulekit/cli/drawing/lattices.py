"""Draws a board whose cells lie in columns and rows, from its positions, outlines and lines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import atan2, tau

from rich.text import Text

from rulekit.cli.drawing.canvas import Canvas, Spot
from rulekit.cli.drawing.lines import fitted, paragraph, plain
from rulekit.cli.drawing.sites import Painter, column_letters
from rulekit.presentation.things import Json, sites_of

Point = Sequence[float]
_NEAR = 0.02
_ROOMY_CELL = 12


def _levels(numbers: Iterable[float]) -> list[float]:
    levels: list[float] = []
    for number in sorted(set(numbers)):
        if not levels or number - levels[-1] > _NEAR:
            levels.append(number)
    return levels


def _sides(cell: Json) -> list[tuple[Point, Point]]:
    return list(pairwise([*cell["outline"], *cell["outline"][:1]]))


def _middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


class _Lattice:
    """A board is `walled` if its cells' outlines are drawn, for the edges or corners on them."""

    def __init__(self, board: Json, painter: Painter, width: int) -> None:
        self.board, self.painter, self.canvas = board, painter, Canvas()
        cells = board["cells"]
        self.sides = [side for cell in cells for side in _sides(cell)]
        self.is_walled = bool(self.sides and (board["edges"] or board["corners"]))
        points: list[Point] = [(site["x"], site["y"]) for site in sites_of(board)]
        if self.is_walled:
            points += [point for side in self.sides for point in (side[0], _middle(*side))]
        self.ys = _levels(y for _, y in points)
        # With slanting walls, a cell has a row above and a row below its centre to write in.
        self.is_roomy = self.is_walled and any(
            min(abs(a[0] - b[0]), abs(a[1] - b[1])) > _NEAR for a, b in self.sides
        )
        self.texts = {cell["id"]: painter.square(cell) for cell in cells if not self.is_roomy}
        self.texts |= {s["id"]: self._mark(s) for s in board["edges"] + board["corners"]}
        xs = _levels(x for x, _ in points)
        self.unit = min([1, *(right - left for left, right in pairwise(xs))])
        self.step = self._step(points, width / ((xs[-1] - xs[0]) / self.unit + 3))

    def _step(self, points: list[Point], most: float) -> int:
        """The columns for the least distance across, such that no two texts in a row touch."""
        rows = defaultdict(list)
        for site in sites_of(self.board):
            rows[self._row(site["y"])].append((site["x"], self.texts.get(site["id"], Text())))
        needed = [
            (left.cell_len // 2 + (right.cell_len + 1) // 2 + (not self.is_walled))
            / max(round((x2 - x1) / self.unit), 1)
            for row in rows.values()
            for (x1, left), (x2, right) in pairwise(sorted(row, key=lambda found: found[0]))
        ]
        wanted = round((_ROOMY_CELL if self.is_roomy else 4) * self.unit)
        least = 2 if self.is_roomy or self.unit > 0.75 else 1
        return max(least, min(wanted, int(most)), int(max(needed, default=0) + 0.99))

    def _row(self, y: float) -> int:
        if not self.sides:
            return round(2 * y)  # Points are joined by lines, which need a row between them.
        return sum(level < y - _NEAR for level in self.ys)

    def _spot(self, point: Point) -> Spot:
        return round((point[0] - self.board["cells"][0]["x"]) / self.unit) * self.step, self._row(
            point[1]
        )

    def _mark(self, site: Json) -> Text:
        """What an edge or a corner holds. A yes/no variable makes a thick stroke of it."""
        painter = self.painter
        flags = [name for name, value in site["variables"].items() if value is True]
        text = Text().join(
            painter.pile(site)[:1] + [c for c in painter.counters(site) if c.plain != "0"]
        )
        if not text and flags:
            thick = painter.look.symbol(flags) or painter.look.glyph("█", "#")
            is_level = "ends" in site and abs(site["ends"][0][1] - site["ends"][1][1]) < _NEAR
            text = plain(
                thick * (3 if is_level and len(thick) == 1 else 1), painter.look.colour(flags)
            )
        if painter.is_lit(site):
            text = text or plain("*")
            text.stylize("bold cyan" if text.plain == "*" else "reverse")
        return text

    def lines(self, width: int) -> list[Text]:
        board, canvas = self.board, self.canvas
        for site in sites_of(board):
            spot, text = self._spot((site["x"], site["y"])), self.texts.get(site["id"], Text())
            canvas.put(spot, text)
            if "ends" in site and site["pieces"]:
                # The stroke is drawn beside the piece only where the edge runs along a row.
                start, end = map(self._spot, site["ends"])
                if start[1] == end[1]:
                    canvas.stroke(start, end, "bold")
        self._draw_strokes()
        if self.is_roomy:
            self._write_in_cells()
            return canvas.lines(width, {})
        lean = _lean(board["cells"])
        self._letter_columns(lean)
        if lean:
            self._number_rows()
        heads = {self._row(cell["y"]): str(cell["row"]) for cell in board["cells"] if not lean}
        return canvas.lines(width, heads)

    def _draw_strokes(self) -> None:
        cells = self.board["cells"]
        shown = {self._spot((cell["x"], cell["y"])) for cell in cells}
        for line in self.board["lines"]:
            for start, end in pairwise(map(self._spot, line)):
                if start in shown and end in shown:
                    self.canvas.stroke(start, end)
        for one, other in self.sides if self.is_walled else ():
            self.canvas.put(self._spot(one), plain("·" if self.is_roomy else "+", "dim"))
            if self.is_roomy:
                across, down = other[0] - one[0], other[1] - one[1]
                glyph = "│" if abs(across) < _NEAR else "\\" if across * down > 0 else "/"
                self.canvas.put(self._spot(_middle(one, other)), plain(glyph, "dim"))

    def _write_in_cells(self) -> None:
        painter, room = self.painter, round(self.step / self.unit) - 3
        for cell in self.board["cells"]:
            column, row = self._spot((cell["x"], cell["y"]))
            ground = painter.ground(cell, in_full=True)
            if ground.cell_len > room:
                ground = painter.ground(cell)
            things = Text(" ").join(painter.counters(cell) + painter.pile(cell)[::-1])
            name = plain(cell["name"], "bold cyan" if painter.is_lit(cell) else "dim")
            for offset, text in enumerate(
                [name, ground or things, things if ground else Text()], -1
            ):
                self.canvas.put((column, row + offset), fitted(text, min(text.cell_len, room)))

    def _letter_columns(self, lean: float) -> None:
        """A leaning column's letter stands where its next cell downward would."""
        cells = sorted(self.board["cells"], key=lambda cell: -cell["row"])
        for cell in {cell["column"]: cell for cell in cells}.values():
            column, row = self._spot((cell["x"] - lean, cell["y"]))
            below = row if lean else self._row(self.ys[-1])
            self.canvas.put((column, below + 1), plain(column_letters(cell)))

    def _number_rows(self) -> None:
        """On the right, since letters may stand along the left."""
        cells = sorted(self.board["cells"], key=lambda cell: cell["x"])
        for cell in {cell["row"]: cell for cell in cells}.values():
            column, row = self._spot((cell["x"] + 1, cell["y"]))
            while not self.canvas.put((column, row), plain(cell["row"]), gap=1):
                column += 1


def _lean(cells: Sequence[Json]) -> float:
    """How far to the right a column goes with each row."""
    first, last = cells[0], cells[-1]
    if first["row"] == last["row"]:
        return 0
    across = last["x"] - first["x"] - (last["column"] - first["column"])
    return round(float(across / (last["row"] - first["row"])), 2)


def draw_lattice(board: Json, painter: Painter, width: int) -> list[Text]:
    return _Lattice(board, painter, width).lines(width)


def naming(board: Json, width: int) -> list[Text]:
    """How to type an edge and a corner, by the example of one cell."""
    cells = {(cell["column"], cell["row"]): cell for cell in board["cells"]}
    example, lines = board["cells"][len(cells) // 2], []
    for kind in (kind for kind in ("edges", "corners") if board[kind]):
        told = f"{kind.capitalize()} go by their ends, as in {board[kind][0]['name']}."
        if example["outline"]:
            bearings = {
                site["name"].removeprefix(cell["name"]): _bearing(cell, site)
                for site in board[kind]
                if (cell := cells.get((site["column"], site["row"])))
            }
            ways = " ".join(sorted(bearings, key=bearings.__getitem__))
            told = f"{kind.capitalize()}: {example['name']}{ways}"
        lines += paragraph(told, width, "dim")
    return lines


def _bearing(cell: Json, site: Json) -> float:
    """Clockwise from north."""
    return (atan2(site["x"] - cell["x"], cell["y"] - site["y"]) + _NEAR) % tau
