"""Draws the pieces of a zone: as a row of cards, as a spread, or in a few words."""

from collections import Counter
from collections.abc import Collection, Sequence

from rich.text import Text

from rulekit.cli.drawing.lines import columns, definitions, fitted, flow, plain, wrapped
from rulekit.cli.drawing.look import Look
from rulekit.model.wording import counted, is_plural
from rulekit.presentation.things import Json, spoken

_MOST_NAMED = 14
_MOST_SHAPES = 30
_MOST_HEAPS = 3
_SPREAD_FACE = 5
_WIDEST_CARD = 14
_SMALL_SPREAD = 8


def featureless(piece: Json) -> bool:
    if piece["seen"] and piece["label"] != piece["type"]:
        return False
    printed = (value is not None and value is not False for value in piece["attributes"].values())
    return not any(printed) and not any(piece["variables"].values())


def _is_counted(piece: Json) -> bool:
    """A hidden piece gets a chip of its own once a hint has said what it is."""
    is_named = not piece["seen"] and any(len(left) == 1 for left in piece.get("known", {}).values())
    return featureless(piece) and not is_named


def _heaps(pieces: Sequence[Json], look: Look) -> list[Text]:
    """Counts of pieces that only their type and hints tell apart."""
    told = [", ".join(look.hints(piece)) * (not piece["seen"]) for piece in pieces]
    if len(set(told)) > _MOST_HEAPS:
        told = [""] * len(pieces)
    kinds = {(piece["type"], piece["seen"]) for piece in pieces}
    heaps = Counter((p["type"], p["seen"], hint) for p, hint in zip(pieces, told, strict=True))
    items = []
    for (kind, seen, hint), count in heaps.items():
        noun = spoken(kind)
        if seen:
            items.append(plain(f"{count} {noun}" if is_plural(kind) else counted(count, noun)))
        else:
            notes = ", ".join(filter(None, [noun * (len(kinds) > 1), hint]))
            items.append(plain(f"{count} hidden" + f" ({notes})" * bool(notes)))
    return [item + "," for item in items[:-1]] + items[-1:]


def _numbers(piece: Json, look: Look) -> dict[str, object]:
    face = look.face_of(piece)
    corner = {face.corner_of: face.corner} if face.corner_of and face.corner else {}
    return {**corner, **dict(face.figures)}


def figures(piece: Json, look: Look) -> dict[str, object]:
    """The numbers to show wherever it lies. Only a piece with variables stays in play like that."""
    return _numbers(piece, look) if piece["variables"] and look.face_of(piece).text else {}


def _face(piece: Json, look: Look) -> Text:
    hints = [] if piece["seen"] else look.hints(piece)
    numbers = figures(piece, look).values()
    return look.face(piece, ", ".join(hints) or "/".join(map(str, numbers)))


def _runs(pieces: Sequence[Json], look: Look) -> list[list[Json]]:
    """Equal pieces, in the order of the topmost of each kind. Dice stay apart."""
    runs: dict[object, list[Json]] = {}
    for at, piece in enumerate(pieces):
        is_apart = look.face_of(piece).form == "die" and len(pieces) <= _MOST_NAMED
        key = at if is_apart else (_face(piece, look).plain, look.reading(piece))
        runs[key] = runs.pop(key, [])
        runs[key].append(piece)
    return list(runs.values())


def _times(run: Sequence[Json]) -> str:
    return f"×{len(run)}" * (len(run) > 1)


def chips(pieces: Sequence[Json], look: Look) -> list[Text]:
    """`[7] [K] [Penny]`, like ones counted, after a count of those with nothing to show."""
    items = _heaps([piece for piece in pieces if _is_counted(piece)], look)
    runs = _runs([piece for piece in pieces if not _is_counted(piece)], look)
    if not runs:
        return items
    if len(runs) > (_MOST_SHAPES if look.face_of(pieces[-1]).squares else _MOST_NAMED):
        # The top of a pile is the part that matters.
        kept = _MOST_NAMED // 2
        items.append(plain(f"{sum(map(len, runs[:-kept]))} more under", "dim"))
        runs = runs[-kept:]
    return items + [_chip(_face(run[0], look)) + _times(run) for run in runs]


def stalls(zones: Sequence[Json], look: Look, width: int, lit: Collection[str]) -> list[Text]:
    """Piles of like pieces, each with its count and its first number, which is usually a price."""
    items = []
    for zone in zones:
        pieces = zone["pieces"]
        is_lit = zone["id"] in lit or any(piece["id"] in lit for piece in pieces)
        item = _chip(look.face(pieces[-1]), "bold cyan" if is_lit else "dim") + _times(pieces)
        for name, number in list(_numbers(pieces[-1], look).items())[:1]:
            item += plain(f" {spoken(name)} ", "dim") + plain(number)
        items.append(item)
    return columns(items, width)


def _chip(face: Text, edge: str = "dim") -> Text:
    return Text.assemble(("[", edge), face, ("]", edge))


def _card(rows: list[Text], inner: int, edge: str, top: str = "", bottom: str = "") -> list[Text]:
    return [
        plain(f"╭{top:─^{inner}}╮", edge),
        *(Text.assemble(("│", edge), fitted(row, inner, "centre"), ("│", edge)) for row in rows),
        plain(f"╰{bottom:─^{inner}}╯", edge),
    ]


def _rows(cards: Sequence[list[Text]], width: int) -> list[Text]:
    lines: list[Text] = []
    for card in cards:
        if lines and lines[-1].cell_len + card[0].cell_len <= width:
            for line, part in zip(lines[-len(card) :], card, strict=True):
                line.append_text(part)
        else:
            lines += [part.copy() for part in card]
    return lines


def hand(
    pieces: Sequence[Json], look: Look, width: int, lit: Collection[str], compact: bool
) -> list[Text]:
    """Every piece as a card, or as a line if it has more to read. What can be chosen stands out."""
    runs = _runs(pieces, look)
    edges = [
        f"bold {look.piece_colour(run[0])}" if any(piece["id"] in lit for piece in run) else "dim"
        for run in runs
    ]
    has_shapes = any(look.face_of(piece).squares for piece in pieces)
    if any(map(look.reading, pieces)) and not has_shapes:
        rows = [
            (_chip(look.face(run[0]), edge) + _times(run), _reading(run[0], look))
            for run, edge in zip(runs, edges, strict=True)
        ]
        return definitions(rows, width, indent=0)
    if compact and not has_shapes:
        pairs = zip(runs, edges, strict=True)
        return flow((_chip(_face(run[0], look), edge) + _times(run) for run, edge in pairs), width)
    faces = [
        [_face(run[0], look), *_lettering(run[0], look), *_shape(run[0], look)] for run in runs
    ]
    height = max(map(len, faces))
    cards = [
        _card(
            _padded(face, height),
            min(max(3, *(row.cell_len for row in face)), width - 2),
            edge,
            bottom=_times(run),
        )
        for face, edge, run in zip(faces, edges, runs, strict=True)
    ]
    return _rows(cards, width)


def bowls(zones: Sequence[Json], look: Look, width: int, lit: Collection[str]) -> list[Text]:
    """Numbered places whose pieces are only counted."""
    cards = [
        _card(
            [plain(len(zone["pieces"]) or "", f"bold {look.seat_colour(zone['owner'])}")],
            _SPREAD_FACE,
            "bold cyan" if zone["id"] in lit else "dim",
            str(zone["index"]),
        )
        for zone in zones
    ]
    return _rows(cards, width)


def spread(
    pieces: Sequence[Json], look: Look, width: int, lit: Collection[str], compact: bool
) -> list[Text]:
    """Numbered cards that stay where they lie, so that a person can remember them by place."""
    by_position = {piece["position"]: piece for piece in pieces}
    last = max(by_position)
    if last <= _SMALL_SPREAD:
        return _small_spread(by_position, look, width, lit, compact)
    digits = len(str(last))
    each = digits + 6 if compact else _SPREAD_FACE + 2
    across = max(1, min(10, width // each))
    cards = []
    for position in range(1, last + 1):
        piece = by_position.get(position)
        if piece is None:
            cards.append([Text(" " * each)] * (1 if compact else 3))
            continue
        face = look.face(piece)
        if not piece["seen"] or face.cell_len > (3 if compact else _SPREAD_FACE):
            face = look.brief(piece)
        edge = "bold cyan" if piece["id"] in lit else "dim"
        if piece.get("glimpsed"):
            face.stylize("bold reverse")
            edge = "bold"
        if compact:
            chip = _chip(fitted(face, 3, "centre"), edge)
            cards.append([Text.assemble((f"{position:>{digits}}", edge), chip, " ")])
        else:
            cards.append(_card([face], _SPREAD_FACE, edge, str(position), look.pips(piece)))
    hinted = [
        plain(f"{position}: {', '.join(hints)}", "italic")
        for position, piece in by_position.items()
        if (hints := look.hints(piece))
    ]
    return _rows(cards, across * each) + (flow(hinted, width, gap="   ") if hinted else [])


def _small_spread(
    by_position: dict[int, Json], look: Look, width: int, lit: Collection[str], compact: bool
) -> list[Text]:
    """Few cards leave room for their whole labels, their shapes and their hints."""
    last, pieces = max(by_position), by_position.values()
    room = max((width // last) - 2, _SPREAD_FACE)
    faces, edges = {}, {}
    for position, piece in by_position.items():
        face = look.face(piece)
        edges[position] = "bold cyan" if piece["id"] in lit else "dim"
        if piece.get("glimpsed"):
            face.stylize("bold reverse")
            edges[position] = "bold"
        hints = [plain(hint, "italic") for hint in look.hints(piece, named=False)]
        faces[position] = [face, *_lettering(piece, look), *hints, *_shape(piece, look)]
    if compact and not any(look.face_of(piece).squares for piece in pieces):
        items = (
            plain(position, edges[position]) + _chip(Text(" · ").join(rows), edges[position])
            for position, rows in faces.items()
        )
        return flow(items, width)
    longest = max(row.cell_len for rows in faces.values() for row in rows)
    inner = min(max(longest, _SPREAD_FACE), max(room, min(_WIDEST_CARD, width - 2)))
    faces = {
        at: [line for row in rows for line in _folded(row, inner)] for at, rows in faces.items()
    }
    height = max(map(len, faces.values()))
    cards = [
        _card(_padded(faces[at], height), inner, edges[at], str(at), look.pips(by_position[at]))
        if at in faces
        else [Text(" " * (inner + 2))] * (height + 2)
        for at in range(1, last + 1)
    ]
    return _rows(cards, width)


def _folded(row: Text, width: int) -> list[Text]:
    return [row] if row.cell_len <= width else wrapped(row, width)


def _padded(rows: list[Text], height: int) -> list[Text]:
    return rows + [Text()] * (height - len(rows))


def _reading(piece: Json, look: Look) -> Text:
    return plain(look.reading(piece)) or Text().join(_lettering(piece, look))


def _lettering(piece: Json, look: Look) -> list[Text]:
    """What `look.faces` puts on a card, and its name does not say already."""
    face, name = look.face_of(piece), look.face(piece).plain.casefold()
    corner = f"cost {face.corner}" if face.corner and face.corner_of == "cost" else face.corner
    parts = (corner, face.title) if face.authored else ()
    unsaid = " ".join(part for part in parts if part.casefold() not in name)
    return [plain(unsaid, look.piece_colour(piece))] if unsaid else []


def _shape(piece: Json, look: Look) -> list[Text]:
    rows, square = look.face_of(piece).squares, look.glyph("██", "[]")
    across = max(map(len, rows), default=0)
    return [
        plain(
            "".join(square if x == "X" else "  " for x in row.ljust(across)),
            look.piece_colour(piece),
        )
        for row in rows
    ]
