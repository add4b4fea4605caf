"""Checks `reach` and `regions`, which follow a rule from element to element, and `fingerprint`."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Call,
    Constant,
    Each,
    Expr,
    Fingerprint,
    FixedAttribute,
    Flatten,
    Keyed,
    Local,
    Reach,
    constant,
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


def _with_next(scope: Scope, node: Syntax) -> tuple[Expr, Local, Expr] | Expr:
    """The list, its element, and that element's next ones, or else the result."""
    written = node.parts[1]
    items = scope.check(unnamed(written), list_of(ANY))
    groups = items.type.members if items.type.kind == "place" else ()
    items = _several(contents(items) if groups and {*groups} <= {*scope.layout.zones} else items)
    kind = items.type.element
    if kind.innermost.kind == "none" and kind.of and node.kind == "call_by":
        # An empty list is of whatever kind its next ones are.
        first = with_element(scope, written, Local(kind)).check(node.parts[2])
        kind = (join(list_of(kind), _several(first).type) or items.type).element
    if items.type.innermost.kind == "unknown" or kind.kind == "none":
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
    elif kind.kind == "unknown":
        following = unknown(node)
    else:
        advice = f"Say what comes next to each: {node.parts[0].text}(… by …)."
        mismatch(scope, items, types.PLACES, advice)
        return unknown(node)
    if items.type.is_list_of("none"):
        # There is nothing to start from, so the key is only checked.
        return constant((), types.EMPTY_LIST, node)
    if join(following.type, list_of(kind)) is None:
        mismatch(scope, following, list_of(kind), "After `by` stand the element's next ones.")
        return unknown(node)
    is_sound = kind.kind != "unknown" and following.type.innermost.kind != "unknown"
    return (items, element, following) if is_sound else unknown(node)


def reach(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    if isinstance(found := _with_next(scope, node), tuple):
        return Reach(list_of(found[1].type), node, *found)
    return found


def regions(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    if isinstance(found := _with_next(scope, node), tuple):
        return Keyed(list_of(found[0].type), node, *found, REGIONS)
    return found


def fingerprint(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    return Fingerprint(
        types.NUMBER, node, tuple(_whole(scope, scope.check(p)) for p in node.parts[1:])
    )


def _whole(scope: Scope, value: Expr) -> Expr:
    """Here a board has its edges and corners too."""
    if isinstance(value, Flatten) and isinstance(each := value.source, Each):
        return replace(value, source=replace(each, body=_whole(scope, each.body)))
    for board in scope.layout.boards.values():
        if isinstance(value, Constant) and value.value is board.cells:
            return replace(value, value=tuple(board.sites))
        if isinstance(value, FixedAttribute) and value.name == board.name and board.per_player:
            size = len(board.shape.sites)
            return replace(value, column=tuple(tuple(range(at, at + size)) for at in board.starts))
    return value
