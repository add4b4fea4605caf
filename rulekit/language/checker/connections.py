"""Checks `reach` and `regions`, which follow a rule from element to element, and `fingerprint`."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Call,
    Constant,
    Expr,
    Fingerprint,
    FixedAttribute,
    Keyed,
    Local,
    Reach,
    read,
    unknown,
)
from rulekit.language.checker.coercion import contents, lone, mismatch, without_none
from rulekit.language.checker.filters import unnamed, with_element
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.functions import ANY
from rulekit.model.types import Type, join, list_of
from rulekit.runtime.library import FUNCTIONS
from rulekit.runtime.library.connections import REGIONS

_NEIGHBOURS = next(function for function in FUNCTIONS if function.name == "neighbours")


def _several(value: Expr) -> Expr:
    """A place stands for itself, unless it is a zone."""
    return without_none(value if value.type.of else lone(value))


def _with_next(scope: Scope, node: Syntax) -> tuple[Expr, Local, Expr] | None:
    """The list, its element, and that element's next ones."""
    written = node.parts[1]
    items = scope.check(unnamed(written), list_of(ANY))
    groups = items.type.members if items.type.kind == "place" else ()
    items = _several(contents(items) if groups and {*groups} <= {*scope.layout.zones} else items)
    kind = items.type.element
    if items.type.innermost.kind in ("unknown", "none"):
        kind = types.UNKNOWN
    elif kind.kind in ("place", "name"):
        # The next ones may be of other boards, or be other names of the same set.
        wider = (
            scope.names.sets_with(kind.members[0]) if kind.kind == "name" and kind.members else ()
        )
        kind = wider[0] if wider else replace(kind, members=())
    element = Local(kind)
    following: Expr
    if node.kind == "call_by":
        inner = with_element(scope, written, element)
        following = _several(inner.check(node.parts[2], list_of(kind)))
    elif kind.kind == "place":
        following = Call(types.PLACES, node, _NEIGHBOURS, (read(element, node),))
    else:
        advice = f"Say what comes next to each: {node.parts[0].text}(… by …)."
        mismatch(scope, items, types.PLACES, advice)
        return None
    if join(following.type, list_of(kind)) is None:
        mismatch(scope, following, list_of(kind), "After `by` stand the element's next ones.")
        return None
    is_sound = kind.kind != "unknown" and following.type.innermost.kind != "unknown"
    return (items, element, following) if is_sound else None


def reach(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    if found := _with_next(scope, node):
        return Reach(list_of(found[1].type), node, *found)
    return unknown(node)


def regions(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    if found := _with_next(scope, node):
        return Keyed(list_of(found[0].type), node, *found, REGIONS)
    return unknown(node)


def fingerprint(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    return Fingerprint(
        types.NUMBER, node, tuple(_whole(scope, scope.check(p)) for p in node.parts[1:])
    )


def _whole(scope: Scope, value: Expr) -> Expr:
    """Here a board has its edges and corners too."""
    for board in scope.layout.boards.values():
        if isinstance(value, Constant) and value.value is board.cells:
            return replace(value, value=tuple(board.sites))
        if isinstance(value, FixedAttribute) and value.name == board.name and board.per_player:
            size = len(board.shape.sites)
            return replace(value, column=tuple(tuple(range(at, at + size)) for at in board.starts))
    return value
