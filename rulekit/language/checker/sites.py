"""Finds a board's cell, edge or corner by the name that a rule gives it."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Call,
    Constant,
    Each,
    Expr,
    FixedAttribute,
    Flatten,
    Local,
    Located,
    Where,
    constant,
    read,
)
from rulekit.language.checker.scope import Scope
from rulekit.model import types
from rulekit.model.boards import Board
from rulekit.model.types import Type, list_of
from rulekit.runtime.library.lists import BUILT_IN


def site_type(board: Board) -> Type:
    return Type("place", members=(board.name,))


def _position_on(scope: Scope, board: Board, name: str) -> int | None:
    """Among the sites of its shape. A space in a name may be written as _."""
    known = scope.names.sites.get(board)
    if known is None:
        sites = enumerate(board.shape.sites)
        known = {n.replace(" ", "_"): at for at, site in sites for n in (site.name, *site.aliases)}
        scope.names.sites[board] = known
    return known.get(name.replace(" ", "_"))


def site_called(scope: Scope, name: str, at: Located) -> Expr | None:
    """On a board that needs no prefix, by its own name or by another that may be typed for it."""
    layout = scope.layout
    for board in layout.boards.values():
        position = None if board.per_player else _position_on(scope, board, name)
        if position is not None:
            place = board.starts[0] + position
            if layout.places[place].id == board.shape.sites[position].name:
                scope.names.used.add(("boards", board.name))
                return constant(place, site_type(board), at)
    return None


def site_among(scope: Scope, items: Expr, name: str, at: Located) -> Expr | None:
    """As in `sea.a1` and `player.mat.b3`."""
    groups = items.type.element.members if items.type.is_list_of("place") else ()
    board = scope.layout.boards.get(groups[0]) if groups else None
    position = _position_on(scope, board, name) if board else None
    if board is None or position is None:
        return None
    kind, copies = site_type(board), [start + position for start in board.starts]
    match items:
        case Constant() if not board.per_player:
            return constant(copies[0], kind, at) if copies[0] in items.value else None
        case FixedAttribute(subject=player) if items.name == board.name:
            return FixedAttribute(
                kind.or_none(player.type.optional), at, player, name, tuple(copies)
            )
        case Flatten(source=Each() as each) if one := site_among(scope, each.body, name, at):
            return replace(each, type=list_of(one.type), at=at, body=one)
    if not board.per_player:
        return None
    element = Local(items.type.element, items)
    column = tuple(place in copies for place in range(len(scope.layout.places)))
    is_it = FixedAttribute(types.FLAG, at, read(element, at), name, column)
    return Call(
        kind.or_none(), at, BUILT_IN["first"], (Where(items.type, at, items, element, is_it),)
    )
