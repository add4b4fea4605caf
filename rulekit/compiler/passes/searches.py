"""Lets a test for whether a list has something stop at its first find.

Such a test minds neither order nor repeats, so the list need not be sorted, sifted or finished.
"""

from dataclasses import replace

from rulekit.compiler.facts import binders, free_locals, is_harmless, library_name
from rulekit.compiler.nodes import Remembered, substituted
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr, Local, constant, read
from rulekit.model.types import FLAG, list_of
from rulekit.runtime.library.boards import neighbours, neighbours_of_all
from rulekit.runtime.library.lists import BUILT_IN

# Whether `count(L) <sign> <number>` says that L has something, or that it has nothing.
_HAS_SOME = {("!=", 0): True, (">", 0): True, (">=", 1): True}
_HAS_SOME |= {("=", 0): False, ("<=", 0): False, ("<", 1): False}


def with_let_outside(expr: Expr) -> Expr:
    """Moves a `let` from around a list to around its use, so that the list need not be built."""
    is_user = isinstance(expr, v.Iteration | v.Flatten | v.Compact | v.PiecesIn)
    if isinstance(expr, v.In) and is_harmless(expr.left):
        let = expr.right
    elif is_user or (library_name(expr) and len(expr.parts) == 1):
        let = expr.parts[0]
    else:
        return expr
    if not isinstance(let, v.Let) or not let.type.of:
        return expr
    # Two uses of one definition share its locals, and so must not come to lie inside each other.
    if any(binders(part) & {*let.locals} for part in expr.parts if part is not let):
        return expr
    body = expr.with_parts(lambda part: let.body if part is let else part)
    return replace(let, type=expr.type, body=body)


def as_search(comparison: v.Equal | v.Order) -> Expr:
    """`count(L) > 0` and its like, as `any`."""
    counting, number = comparison.parts
    if isinstance(counting, v.Let) and isinstance(number, v.Constant):
        inner = replace(comparison, left=counting.body)
        found = as_search(inner)
        return comparison if found is inner else replace(counting, type=FLAG, body=found)
    if library_name(counting) != "count" or not isinstance(number, v.Constant):
        return comparison
    sign = comparison.sign if isinstance(comparison, v.Order) else ("!=", "=")[comparison.wants]
    items, has_some, at = counting.parts[0], _HAS_SOME.get((sign, number.value)), comparison.at
    is_made = (
        isinstance(items, v.Where | v.Flatten | v.PiecesIn) or in_any_order(items) is not items
    )
    if has_some is None or not is_made or not is_harmless(items):
        return comparison
    element = Local(items.type.element, items)
    search = v.Keyed(FLAG, at, items, element, constant(True, FLAG, at), BUILT_IN["any"])
    return search if has_some else v.Not(FLAG, at, search)


def in_any_order(items: Expr) -> Expr:
    """A list with the same elements that is cheaper to begin, or else the very same one."""
    match items:
        case v.Where() | v.Each() | v.Compact() | v.Flatten():
            source = in_any_order(items.source)
            if source is not items.source and all(map(is_harmless, items.parts[1:])):
                return replace(items, source=source)
        case v.Call(arguments=(source,)) if library_name(items) in ("unique", "reversed"):
            return in_any_order(source)
        case v.Call(arguments=(v.Reach() as reach,)) if items.function.call is neighbours_of_all:
            return _rim(reach) or items
    return items


def is_neighbours(items: Expr, site: Local) -> bool:
    if isinstance(items, Remembered):
        call, given = items.definition.body, items.keys
        if any(not isinstance(part, v.Read) for part in call.parts):
            return False
    else:
        call, given = items, items.parts
    is_call = isinstance(call, v.Call) and call.function.call is neighbours
    return is_call and isinstance(given[0], v.Read) and given[0].local is site


def _rim(reach: v.Reach) -> Expr | None:
    """The neighbours of a region that spreads to each neighbour which passes some test.

    They are those that fail the test, unless the region began there.
    """
    spread, at = reach.body, reach.at
    if not isinstance(spread, v.Where) or not is_neighbours(spread.source, reach.element):
        return None
    if reach.element in free_locals(spread.body) or not is_harmless(reach):
        return None
    site, other = Local(reach.element.type), Local(spread.element.type)
    passes = substituted(spread.body, {spread.element: read(other, at)})
    is_start = v.In(FLAG, at, read(other, at), reach.source)
    outside = v.Not(FLAG, at, v.Logic(FLAG, at, "or", (passes, is_start)))
    beside = substituted(spread.source, {reach.element: read(site, at)})
    rim = v.Where(spread.type, at, beside, other, outside)
    return v.Flatten(spread.type, at, v.Each(list_of(spread.type), at, reach, site, rim))
