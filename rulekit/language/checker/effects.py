"""Checks the statements that change the table, speak, or belong to tests."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulekit.language.checked.statements import (
    Change,
    EndGame,
    EndTurn,
    Expect,
    Move,
    Say,
    Statement,
    TryMove,
)
from rulekit.language.checked.values import (
    Expr,
    ListOf,
    constant,
)
from rulekit.language.checker.coercion import (
    as_list_of,
    check_condition,
    check_list_of,
    check_one,
    convert,
    lone,
    mismatch,
)
from rulekit.language.checker.hints import check_shown_variable
from rulekit.language.checker.open_secrets import advise_of_open_shuffle
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.wordings import is_outdated
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.types import list_of
from rulekit.runtime import primitives, trail

TEST_ONLY = ("play", "refuse", "expect", "rig")


def check_effect(scope: Scope, node: Syntax) -> list[Statement]:
    name, parts = node.kind, node.parts
    if name in TEST_ONLY and not scope.in_test:
        scope.error("misplaced-statement", node, f"`{name}` can stand only in a test")
        return []
    if name == "end_game" and scope.is_ending:
        scope.error("misplaced-statement", node, "the game is ending already", "Remove this line.")
        return []
    if scope.is_tried and name in ("shuffle", "roll"):
        advice = (
            "Do it in a trigger `after` the action, which runs only when the move is really made."
        )
        scope.error("cannot-try", node, "this is only tried, so it cannot use chance", advice)
    if scope.is_tried and name in ("end_game", "next_turn"):
        # Nothing that a rule can read would change, except that the rest does not run.
        return [EndTurn(node)] if name == "end_game" else []
    match name:
        case "move":
            pieces = scope.check(parts[0], types.PIECES)
            if pieces.type.kind != "piece":
                pieces = as_list_of(scope, pieces, "piece")
            return [Move(node, pieces, _destination(scope, parts[1]))]
        case "deal":
            count = check_one(scope, parts[0], types.NUMBER)
            return [Move(node, _PIECES(scope, parts[1]), _places(scope, parts[2]), count)]
        case "say" | "pause" if is_outdated(scope, node, scope.names.parser.text_parts(parts[0])):
            return []
        case "say" | "pause":
            return [Say(node, None, check_text(scope, parts[0]), name == "pause")]
        case "tell":
            return [Say(node, _PLAYERS(scope, parts[0]), check_text(scope, parts[1]))]
        case "play" | "refuse":
            return [TryMove(node, name, _PLAYER(scope, parts[0]), check_text(scope, parts[1]))]
        case "expect":
            return [Expect(check_condition(scope, parts[0]))]
        case "end_game":
            return [EndGame(node)]
        case "show" | "reveal" | "hide" if shown := check_shown_variable(scope, node):
            return shown
    primitive, kinds, keeping = _CHANGES[name]
    arguments = tuple(check(scope, part) for check, part in zip(kinds, parts, strict=True))
    if name == "shuffle":
        advise_of_open_shuffle(scope, arguments[0])
    return [Change(node, primitive, arguments, keeping)]


def _whose(scope: Scope, found: Expr) -> Expr:
    zones = [zone.name for zone in scope.layout.zones.values() if zone.per_player] or ["hand"]
    many = "s" * (found.type.kind == "list")
    advice = f"Name one of their zones, as in `player{many}.{zones[0]}`."
    return mismatch(scope, found, types.PLACE, advice)


def _destination(scope: Scope, node: Syntax) -> Expr:
    place = scope.check(node, types.PLACE)
    if place.type.kind == "player":
        return _whose(scope, place)
    if place.type.is_list_of("place"):
        advice = "Pick one with first(…) or [1], or use `deal` to share pieces out."
        return mismatch(scope, place, "one place", advice)
    return convert(scope, place, types.PLACE)


def _places(scope: Scope, node: Syntax) -> Expr:
    places = scope.check(node, types.PLACES)
    if places.type.innermost.kind == "player":
        return _whose(scope, places)
    may_be_none = places.type.optional and places.type.kind in ("place", "none")
    # As for `move`, that is a rule error once pieces are due. In an old record it deals nothing.
    if may_be_none and scope.names.reading > 1:
        return ListOf(list_of(types.PLACE.or_none()), node, (places,))
    return as_list_of(scope, places, "place")


def check_text(scope: Scope, node: Syntax) -> tuple[Expr, ...]:
    return tuple(
        constant(part, types.TEXT, node) if isinstance(part, str) else scope.check(part)
        for part in scope.names.parser.text_parts(node)
    )


def _rolls(scope: Scope, node: Syntax) -> Expr:
    wanted = list_of(scope.layout.attributes.get("value", types.NUMBER))
    rolls = scope.check(node, wanted)
    return convert(scope, rolls if rolls.type.kind == "list" else lone(rolls), wanted)


# A single value stands for a list of one.
_PIECES = partial(check_list_of, kind="piece")
_PLACES = partial(check_list_of, kind="place")
_PLAYERS = partial(check_list_of, kind="player")
_PLAYER = partial(check_one, wanted=types.PLAYER)


class _Simple(NamedTuple):
    """A statement that only calls a primitive. See `Change` for `keeping`."""

    primitive: Callable[..., None]
    parts: list[Callable[[Scope, Syntax], Expr]]
    keeping: Callable[..., None] | None = None


_CHANGES = {
    "shuffle": _Simple(primitives.shuffle, [_PLACES]),
    "rotate": _Simple(primitives.rotate, [_PLACES], trail.keep_piles),
    "roll": _Simple(primitives.roll, [_PIECES]),
    "reveal": _Simple(primitives.reveal, [_PIECES], trail.keep_outsides),
    "hide": _Simple(primitives.hide, [_PIECES], trail.keep_outsides),
    "show": _Simple(primitives.show, [_PIECES, _PLAYERS]),
    "eliminate": _Simple(primitives.eliminate, [_PLAYERS], trail.keep_players),
    "next_turn": _Simple(primitives.redirect_turn, [_PLAYER]),
    "rig": _Simple(primitives.rig, [_rolls]),
}
