"""Draws a view's boards. Plain squares get a frame, and a track has numbered fields."""

from collections.abc import Collection, Sequence
from math import ceil

from rich.text import Text

from rulekit.cli.drawing.cards import chips
from rulekit.cli.drawing.graphs import draw_graph
from rulekit.cli.drawing.lattices import draw_lattice, naming
from rulekit.cli.drawing.lines import abreast, definitions, fitted, paragraph, plain
from rulekit.cli.drawing.look import Look
from rulekit.cli.drawing.sites import Painter, column_letters, cropped, key_lines
from rulekit.model.layout import seat_name
from rulekit.model.wording import listed
from rulekit.presentation.things import Json, side_of, sites_of, spoken

_TALLEST_PILE = 4
_WIDEST_FIELD = 10
_SQUARE = 4
_NARROWEST_NOTE = 30
_MANY_SITES = 40


def draw_boards(
    boards: Sequence[Json], look: Look, width: int, lit: Collection[str], compact: bool
) -> list[Text]:
    boards = [_unmarked(board) for board in boards if board["cells"]]
    painters = [Painter(board, look, _telling(board, lit)) for board in boards]
    pictures = [board for board in boards if board["kind"] != "track"]
    blocks = []
    for board, painter in zip(boards, painters, strict=True):
        if board["kind"] == "track":
            blocks.append([fitted(line, width) for line in _track(board, painter, width)])
            continue
        heading = plain(spoken(board["name"]), "dim")
        if board["owner"] is not None:
            heading = Text.assemble(look.seat(board["owner"]), ("'s ", "dim"), heading)
        is_headed = len(pictures) > 1 or board["owner"] is not None
        picture = _picture(board, painter, width, compact)
        blocks.append([heading] * is_headed + picture + _rims(board, look, width))
    lines = abreast(blocks, width)
    for line in lines:
        line.rstrip()
    return lines + key_lines(painters, _room_under(lines, width))


def _rims(board: Json, look: Look, width: int) -> list[Text]:
    """A line for each seat that has any."""
    names: dict[int, list[str]] = {}
    for rim in look.shared.rims(board):
        names.setdefault(rim["seat"], []).append(rim["name"])
    lines = (
        Text.assemble(look.seat_mark(seat), " ", look.seat(seat), (f": {listed(own)}", "dim"))
        for seat, own in sorted(names.items())
    )
    return [fitted(line, min(line.cell_len, width)) for line in lines]


def _room_under(lines: Sequence[Text], width: int) -> int:
    """Notes keep to a board's width, which leaves room for the panel beside it."""
    return min(width, max([_NARROWEST_NOTE, *(line.cell_len for line in lines)]))


def _unmarked(board: Json) -> Json:
    """On a player's own board, the pieces need no mark of their owner."""
    if board["owner"] is None:
        return board
    return board | {
        kind: [
            site | {"pieces": [piece | {"owner": None} for piece in site["pieces"]]}
            for site in board[kind]
        ]
        for kind in ("cells", "edges", "corners")
    }


def _telling(board: Json, lit: Collection[str]) -> set[str]:
    """Marks help only where they rule out some of the free sites, or most if those are many."""
    kept = set(lit)
    for kind in ("cells", "edges", "corners") if board["kind"] != "track" else ():
        free = {site["id"] for site in board[kind] if not site["pieces"]}
        if len(free - kept) <= (len(free) // 2 if len(free) > _MANY_SITES else 0):
            kept -= free
    return kept


def _picture(board: Json, painter: Painter, width: int, compact: bool) -> list[Text]:
    if board["named"]:
        return draw_graph(board, painter, width, compact)
    part = cropped(board, painter.lit)
    cells = part["cells"]
    is_plain = len(cells[0]["outline"]) == _SQUARE and len(sites_of(part)) == len(cells)
    lines = (_grid if is_plain else draw_lattice)(part, painter, width)
    room = _room_under(lines, width)
    if len(cells) < len(board["cells"]):
        size = f"{board['columns']} by {board['rows']}"
        lines += paragraph(f"The part in use, of {size}.", room, "dim")
    return lines + naming(part, room)


def _grid(board: Json, painter: Painter, width: int) -> list[Text]:
    cells = board["cells"]
    squares = {(cell["column"], cell["row"]): painter.square(cell) for cell in cells}
    letters = {cell["column"]: column_letters(cell) for cell in cells}
    columns = range(min(letters), max(letters) + 1)
    rows = range(max(row for _, row in squares), min(row for _, row in squares) - 1, -1)
    # A choice among bare numbers that all fit the columns is very likely a choice of column.
    offered = {word for word in painter.lit if word.isdecimal()}
    if not offered <= set(map(str, columns)):
        offered = set()
    margin = len(str(rows[0]))
    room = max(width - margin - 4, 1)
    widest = max(*(square.cell_len for square in squares.values()), *map(len, letters.values()))
    each = max(widest + 1, min(3, room // len(columns)))
    across = max(room // each, 1)
    lines = []
    # A board wider than the screen goes on below.
    for start in range(0, len(columns), across):
        band = columns[start : start + across]
        numbers = [str(column) if str(column) in offered else "" for column in band]
        lines.append(_edge("┌┐", numbers, margin, each))
        for row in rows:
            line = plain(f"{row:>{margin}} │ ", "dim")
            for column in band:
                line += fitted(squares.get((column, row), Text()), each - 1, "centre") + " "
            lines.append(line + plain("│", "dim"))
        lines.append(_edge("└┘", [letters.get(column, "") for column in band], margin, each))
    return lines


def _edge(corners: str, labels: list[str], margin: int, each: int) -> Text:
    edge = plain(f"{'':{margin}} {corners[0]}─", "dim")
    for label in (label[: each - 1] for label in labels):
        before = (each - 1 - len(label)) // 2
        edge += plain("─" * before, "dim") + plain(label)
        edge += plain("─" * (each - before - len(label)), "dim")
    return edge + plain(corners[1], "dim")


def _track(board: Json, painter: Painter, width: int) -> list[Text]:
    cells = board["cells"]
    name = spoken(board["name"])
    if board["owner"] is not None:
        name = f"{seat_name(board['owner'])}'s {name}"
    numbers = [
        plain(cell["attributes"]["number"], "bold cyan" if painter.is_lit(cell) else "dim")
        for cell in cells
    ]
    if len(cells) <= _TALLEST_PILE:
        # Few fields leave room to name their pieces in full.
        rows = [
            (plain(f"{name} ", "dim") + number, Text(" ").join(_in_full(cell, painter)))
            for number, cell in zip(numbers, cells, strict=True)
        ]
        return definitions(rows, width, indent=0)
    margin = min(max(len(name), 7), width // 4)
    room = min(max((width - margin) // len(cells) - 1, 3), _WIDEST_FIELD)
    piles = [
        painter.counters(cell) + painter.pile(cell, room) or [_ground(cell, painter)]
        for cell in cells
    ]
    for pile in piles:
        if len(pile) > _TALLEST_PILE:
            pile[_TALLEST_PILE - 1 :] = [plain(f"+{len(pile) - _TALLEST_PILE + 1}", "dim")]
    each = max(
        min(room + 1, 6), *(text.cell_len + 1 for pile in [numbers, *piles] for text in pile)
    )
    bands = ceil(len(cells) / max(1, (width - margin) // each))
    across = ceil(len(cells) / bands)
    lines: list[Text] = []
    for start in range(0, len(cells), across):
        # A long track turns back at the end of each line, so that neighbours stay together.
        order = range(start, start + across)[:: -1 if start // across % 2 else 1]
        band = [[numbers[at], *piles[at]] if at < len(cells) else [] for at in order]
        for level in range(max(map(len, band))):
            head = fitted(plain("" if lines else name, "dim"), margin)
            layer = [pile[level] if level < len(pile) else Text() for pile in band]
            lines.append(head + _fields(layer, each))
    return lines


def _fields(texts: list[Text], each: int) -> Text:
    return Text().join(fitted(text, each, "right") for text in texts)


def _ground(cell: Json, painter: Painter) -> Text:
    return painter.ground(cell) or plain("·", "dim")


def _in_full(cell: Json, painter: Painter) -> list[Text]:
    owned = [painter.token(piece) for piece in cell["pieces"] if side_of(piece) is not None]
    others = chips([piece for piece in cell["pieces"] if side_of(piece) is None], painter.look)
    return painter.counters(cell) + owned + others or [_ground(cell, painter)]
