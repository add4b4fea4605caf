"""Checks the statements that change the table, speak, or belong to tests."""

from rulekit.language.checked import Effect, Expr, Statement, constant
from rulekit.language.checker.coercion import (
    as_list_of,
    check_condition,
    check_list_of,
    check_one,
    convert,
    lone,
    mismatch,
)
from rulekit.language.checker.open_secrets import advise_of_open_shuffle
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.types import Kind, list_of

# The statements whose parts are all lists, or single values that stand for lists.
_LIST_PARTS: dict[str, tuple[Kind, ...]] = {
    "shuffle": ("place",),
    "rotate": ("place",),
    "roll": ("piece",),
    "reveal": ("piece",),
    "hide": ("piece",),
    "show": ("piece", "player"),
    "eliminate": ("player",),
    "end_game": (),
}
_TEST_ONLY = ("play", "refuse", "expect", "rig")


def check_effect(scope: Scope, node: Syntax) -> list[Statement]:
    name, parts = node.kind, node.parts
    if name in _TEST_ONLY and not scope.in_test:
        scope.error("misplaced-statement", node, f"`{name}` can stand only in a test")
        return []
    if name == "end_game" and scope.is_ending:
        scope.error("misplaced-statement", node, "the game is ending already", "Remove this line.")
        return []
    args: list[Expr]
    match name:
        case "move":
            pieces = scope.check(parts[0], types.PIECES)
            if pieces.type.kind != "piece":
                pieces = as_list_of(scope, pieces, "piece")
            args = [pieces, _destination(scope, parts[1])]
        case "deal":
            args = [
                check_one(scope, parts[0], types.NUMBER),
                check_list_of(scope, parts[1], "piece"),
                _places(scope, parts[2]),
            ]
        case "say":
            args = [constant(None, types.NONE, node), *_text(scope, parts[0])]
        case "tell":
            name, args = "say", [check_list_of(scope, parts[0], "player"), *_text(scope, parts[1])]
        case "play" | "refuse":
            args = [check_one(scope, parts[0], types.PLAYER), *_text(scope, parts[1])]
        case "expect":
            args = [check_condition(scope, parts[0])]
        case "rig":
            args = [_rolls(scope, parts[0])]
        case _:
            kinds = _LIST_PARTS[name]
            args = [check_list_of(scope, *pair) for pair in zip(parts, kinds, strict=True)]
    if name == "shuffle":
        advise_of_open_shuffle(scope, args[0])
    return [Effect(name, node, tuple(args))]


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
        return Expr("list", list_of(types.PLACE.or_none()), node, (places,))
    return as_list_of(scope, places, "place")


def _text(scope: Scope, node: Syntax) -> list[Expr]:
    return [
        constant(part, types.TEXT, node) if isinstance(part, str) else scope.check(part)
        for part in scope.names.parser.text_parts(node)
    ]


def _rolls(scope: Scope, node: Syntax) -> Expr:
    wanted = list_of(scope.layout.attributes.get("value", types.NUMBER))
    rolls = scope.check(node, wanted)
    return convert(scope, rolls if rolls.type.kind == "list" else lone(rolls), wanted)
