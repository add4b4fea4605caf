"""Advice for a game that acts as if pieces were hidden, where nobody said that they are."""

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked.values import (
    Expr,
    Legality,
)
from rulekit.language.checker.scope import Scope
from rulekit.model.source import Span


def advise_of_open_shuffle(scope: Scope, places: Expr) -> None:
    for name, span in _left_open(scope, places):
        # A spread is a row of pieces on the table, which may be shuffled for its order alone.
        if not scope.layout.places[scope.layout.zones[name].places[0][0]].spread:
            message = f"{name} is shuffled, but everyone can see the pieces there in their order"
            _advise(scope, span, message, "nobody", places.at.span, "it is shuffled here")


def advise_of_open_hands(scope: Scope, legality: Legality, ask: Span) -> None:
    for choice in legality.choices:
        if choice.local.type.innermost.kind != "piece":
            continue
        parts = list(choice.candidates.walk())
        scope.names.count(choice.at, len(parts) // 10)
        for part in parts:
            for name, span in _left_open(scope, part):
                if scope.layout.zones[name].per_player:
                    message = f"moves are sealed, but everyone sees the pieces in {name}"
                    _advise(scope, span, message, "owner", ask, "they are sealed here")


def _left_open(scope: Scope, places: Expr) -> list[tuple[str, Span]]:
    """The zones among these that have no `seen_by`, unless some pieces hide by themselves."""
    kind, layout = places.type.innermost, scope.layout
    if kind.kind != "place" or scope.in_test or any(t.seen_by for t in layout.piece_types.values()):
        return []
    zones = scope.names.game.mapping("zones").entries
    return [
        (name, zones[name].key.span)
        for name in kind.members
        if name in zones and layout.zones[name].places[0]
        if spec_of(zones[name].value).get("seen_by") is None
    ]


def _advise(scope: Scope, zone: Span, message: str, viewer: str, use: Span, how: str) -> None:
    advice = f"To hide them, add `seen_by: {viewer}`. If they lie open, add `seen_by: everyone`."
    scope.names.report.advise("open-secret", zone, message, advice, [(use, how)])
