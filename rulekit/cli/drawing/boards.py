"""Draws boards: grids and maps as squares with their coordinates, tracks as numbered fields."""

from collections.abc import Collection

from rich.text import Text

from rulekit.cli.drawing.cards import chips
from rulekit.cli.drawing.lines import Json, definitions, fitted, plain, spoken
from rulekit.cli.drawing.look import Look, side_of

_DIGITS = "0123456789"
_TALLEST_PILE = 4
_WIDEST_FIELD = 10


def draw_board(board: Json, look: Look, width: int, lit: Collection[str]) -> list[Text]:
    if not board["cells"]:
        return []
    return (_track if board["kind"] == "track" else _grid)(board, look, width, lit)


def _is_lit(cell: Json, lit: Collection[str]) -> bool:
    return cell["id"] in lit or any(piece["id"] in lit for piece in cell["pieces"])


def _counters(cell: Json) -> list[Text]:
    """A cell's variables. A yes/no one shows as the ground does."""
    return [
        plain(spoken(value), "bold" if value else "dim")
        for value in cell["variables"].values()
        if value is not None and not isinstance(value, bool)
    ]


def _pile(cell: Json, look: Look, room: int = 3) -> list[Text]:
    """What lies on a cell, top first. Pieces that are all alike are counted."""
    pieces = cell["pieces"]
    tokens = [look.token(piece, room) for piece in reversed(pieces)]
    if pieces and len({token.plain for token in tokens}) == 1:
        first = pieces[0]
        if side_of(first) is None and first["label"] == first["type"] and len(pieces) > 1:
            return [plain(len(pieces), f"bold {look.piece_colour(first)}")]
        if len(pieces) > 1:
            return [tokens[0] + f"×{len(pieces)}"]
    return tokens


def _square(cell: Json, look: Look, lit: Collection[str]) -> Text:
    pile = _pile(cell, look)
    shown = pile[:1] + _counters(cell)
    square = Text(" ").join(shown) if shown else look.ground(cell)
    if len(pile) > 1:
        square.append("+")
    if _is_lit(cell, lit):
        square = plain("*", "bold cyan") if square.plain == "·" else square
        square.stylize("reverse" if shown else "not dim bold cyan")
    return square


def _grid(board: Json, look: Look, width: int, lit: Collection[str]) -> list[Text]:
    # A choice among bare numbers that all fit the columns is very likely a choice of column.
    offered = {word for word in lit if word.isdecimal()}
    if not offered <= {str(column) for column in range(1, board["columns"] + 1)}:
        offered = set()
    if all(cell["id"] in lit for cell in board["cells"] if not cell["pieces"]):
        lit = ()  # Marks help only when some free cells are ruled out.
    squares = {(cell["column"], cell["row"]): _square(cell, look, lit) for cell in board["cells"]}
    # Taken from the cells' ids, so that the edge reads as a move is typed.
    letters = {
        cell["column"]: cell["id"].rpartition(".")[2].rstrip(_DIGITS) for cell in board["cells"]
    }
    margin = len(str(board["rows"]))
    room = max(width - margin - 4, 1)
    widest = max(*(square.cell_len for square in squares.values()), *map(len, letters.values()), 2)
    each = max(min(widest + 1, room // board["columns"]), 2)
    across = max(room // each, 1)
    lines = []
    # A board wider than the screen goes on below.
    for start in range(1, board["columns"] + 1, across):
        band = range(start, min(start + across, board["columns"] + 1))
        numbers = [str(column) if str(column) in offered else "" for column in band]
        lines.append(_edge("┌┐", numbers, margin, each))
        for row in range(board["rows"], 0, -1):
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


def _track(board: Json, look: Look, width: int, lit: Collection[str]) -> list[Text]:
    cells = board["cells"]
    name = spoken(board["name"])
    numbers = [
        plain(cell["attributes"]["number"], "bold cyan" if _is_lit(cell, lit) else "dim")
        for cell in cells
    ]
    if len(cells) <= _TALLEST_PILE:
        # Few fields leave room to name their pieces in full.
        rows = [
            (plain(f"{name} ", "dim") + number, Text(" ").join(_in_full(cell, look)))
            for number, cell in zip(numbers, cells, strict=True)
        ]
        return definitions(rows, width, indent=0)
    margin = min(max(len(name), 7), width // 4)
    room = min(max((width - margin) // len(cells) - 1, 3), _WIDEST_FIELD)
    piles = [_counters(cell) + _pile(cell, look, room) or [look.ground(cell)] for cell in cells]
    for pile in piles:
        if len(pile) > _TALLEST_PILE:
            pile[_TALLEST_PILE - 1 :] = [plain(f"+{len(pile) - _TALLEST_PILE + 1}", "dim")]
    each = max(
        min(room + 1, 6), *(text.cell_len + 1 for pile in [numbers, *piles] for text in pile)
    )
    across = max(1, (width - margin) // each)
    lines = []
    for start in range(0, len(cells), across):
        band = piles[start : start + across]
        head = fitted(plain(name if start == 0 else "", "dim"), margin)
        lines.append(head + _fields(numbers[start : start + across], each))
        for level in range(max(map(len, band))):
            layer = [pile[level] if level < len(pile) else Text() for pile in band]
            lines.append(Text(" " * margin) + _fields(layer, each))
    return lines


def _fields(texts: list[Text], each: int) -> Text:
    return Text().join(fitted(text, each, "right") for text in texts)


def _in_full(cell: Json, look: Look) -> list[Text]:
    owned = [look.token(piece) for piece in cell["pieces"] if side_of(piece) is not None]
    others = chips([piece for piece in cell["pieces"] if side_of(piece) is None], look)
    return _counters(cell) + owned + others or [look.ground(cell)]
