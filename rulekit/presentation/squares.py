"""Decides whether a square grid is drawn chequered, as crossing lines, or plain."""

from collections.abc import Mapping
from typing import Literal

from rulekit.model.layout import Layout
from rulekit.presentation.things import Json

_LEAST_WITH_CROSSINGS = 9
_GROUND = ("title", "pictures", "symbol")


def has_only_stones(layout: Layout) -> bool:
    """Whether all pieces are of one type, and have nothing written on them."""
    fronts = [layout.pieces[front] for front in set(layout.fronts)]
    return len({word for piece in fronts for word in (piece.type.name, piece.label())}) == 1


def pattern_of(
    board: Json, faces: Mapping[str, Json], only_stones: bool
) -> Literal["chequered", "crossings", ""]:
    """`faces` are those of the board's sites that are not plain."""
    is_bare = not (board["edges"] or board["corners"]) and board["owner"] is None
    if board["kind"] != "grid" or not is_bare or board["columns"] != board["rows"]:
        return ""
    if board["columns"] % 2 == 0:
        return "chequered"
    is_plain = only_stones and not any(key in face for face in faces.values() for key in _GROUND)
    return "crossings" if is_plain and board["columns"] >= _LEAST_WITH_CROSSINGS else ""
