"""Draws the pieces of a zone: as a row of cards, as a spread, or in a few words."""

from collections import Counter
from collections.abc import Collection, Sequence

from rich.text import Text

from rulekit.cli.drawing.lines import Json, fitted, flow, plain, spoken
from rulekit.cli.drawing.look import Look
from rulekit.model.wording import counted, is_plural

_MOST_NAMED = 14
_SPREAD_FACE = 5


def featureless(piece: Json) -> bool:
    shown = [*piece["attributes"].values(), *piece["variables"].values()]
    if piece["seen"] and piece["label"] != piece["type"]:
        return False
    return all(value is None or value is False for value in shown)


def chips(pieces: Sequence[Json], look: Look) -> list[Text]:
    """`[7] [K]`, with a count for pieces that have nothing to tell them apart."""
    heaps = Counter((piece["type"], piece["seen"]) for piece in pieces if featureless(piece))
    items = [
        plain(f"{count} {spoken(kind)}" if is_plural(kind) else counted(count, spoken(kind)))
        if seen
        else plain(f"{count} hidden" + f" ({spoken(kind)})" * (len(heaps) > 1))
        for (kind, seen), count in heaps.items()
    ]
    faces = [look.face(piece) for piece in pieces if not featureless(piece)]
    copies = Counter(face.plain for face in faces)
    if len(faces) > _MOST_NAMED >= len(copies):
        distinct = {face.plain: face for face in faces}
        return items + [_chip(face) + f"×{copies[name]}" for name, face in distinct.items()]
    if len(faces) > _MOST_NAMED:
        # The top of a pile is the part that matters.
        kept = _MOST_NAMED // 2
        items.append(plain(f"{len(faces) - kept} more under", "dim"))
        faces = faces[-kept:]
    return items + [_chip(face) for face in faces]


def _chip(face: Text, edge: str = "dim") -> Text:
    return Text.assemble(("[", edge), face, ("]", edge))


def _card(face: Text, inner: int, edge: str, top: str = "", bottom: str = "") -> list[Text]:
    return [
        plain(f"╭{top:─^{inner}}╮", edge),
        Text.assemble(("│", edge), fitted(face, inner, "centre"), ("│", edge)),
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
    """Every piece as a card. Those that can be chosen now stand out."""
    faces = [look.face(piece) for piece in pieces]
    edges = [
        f"bold {look.piece_colour(piece)}" if piece["id"] in lit else "dim" for piece in pieces
    ]
    if compact:
        return flow(map(_chip, faces, edges), width)
    cards = [
        _card(face, min(max(face.cell_len, 3), width - 2), edge)
        for face, edge in zip(faces, edges, strict=True)
    ]
    return _rows(cards, width)


def bowls(zones: Sequence[Json], look: Look, width: int, lit: Collection[str]) -> list[Text]:
    """Numbered places whose pieces are only counted."""
    cards = [
        _card(
            plain(len(zone["pieces"]) or "", f"bold {look.seat_colour(zone['owner'])}"),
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
            cards.append(_card(face, _SPREAD_FACE, edge, str(position), look.pips(piece)))
    return _rows(cards, across * each)
