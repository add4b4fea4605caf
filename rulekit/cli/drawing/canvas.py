"""A sheet of characters on which texts and strokes are put at any column and row."""

from rich.cells import cell_len
from rich.text import Text

from rulekit.cli.drawing.lines import plain

Spot = tuple[int, int]


class Canvas:
    """A text covers strokes, and never another text."""

    def __init__(self) -> None:
        self._texts: dict[Spot, Text] = {}
        self._taken: set[Spot] = set()
        self._strokes: dict[Spot, Text] = {}

    def put(self, spot: Spot, text: Text, gap: int = 0) -> bool:
        """Centres a text on a spot, if there is room for it with `gap` columns on each side."""
        start, row = spot[0] - (text.cell_len - 1) // 2, spot[1]
        around = [(column, row) for column in range(start - gap, start + text.cell_len + gap)]
        if not text or not self._taken.isdisjoint(around):
            return False
        self._texts[start, row] = text
        self._taken.update(around[gap : len(around) - gap])
        return True

    def stroke(self, start: Spot, end: Spot, style: str = "dim", mark: str = "") -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        slant = "\\" if across * down > 0 else "/"
        glyph = mark or ("─" if not down else "│" if not across else slant)
        # A slant takes one character in each row, and a flat one is dotted.
        steps = abs(down) or abs(across)
        if down and abs(across) > 3 * abs(down):
            glyph, steps = mark or "·", abs(across) // 2
        if cell_len(glyph) != 1:
            glyph = "#"
        for step in range(1, steps):
            spot = start[0] + round(across * step / steps), start[1] + round(down * step / steps)
            self._strokes[spot] = plain(glyph, style)

    def lines(self, width: int, heads: dict[int, str]) -> list[Text]:
        """`heads` go left of their rows. What is too wide for the screen goes on below."""
        items = {spot: text for spot, text in self._strokes.items() if spot not in self._taken}
        items |= self._texts
        left = min(column for column, _ in items)
        rows = range(min(row for _, row in items), max(row for _, row in items) + 1)
        margin = max((len(head) + 1 for head in heads.values()), default=0)
        widest = max(text.cell_len for text in items.values())
        room = max(column + text.cell_len for (column, _), text in items.items()) - left
        if room > width - margin:
            room = max(width - margin - widest + 1, 1)
        bands: dict[int, dict[int, Text]] = {}
        for (column, row), text in sorted(items.items(), key=lambda item: item[0]):
            number, offset = divmod(column - left, room)
            if number not in bands:
                bands[number] = {
                    r: plain(f"{heads.get(r, '')} "[:margin].rjust(margin), "dim") for r in rows
                }
            line = bands[number][row]
            line.append(" " * (margin + offset - line.cell_len))
            line.append_text(text)
        return [line for band in bands.values() for line in [Text(), *band.values()]][1:]
