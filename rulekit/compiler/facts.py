"""What can be told about an expression without running it."""

from rulekit.language.checked import Expr, Local
from rulekit.model.layout import Layout

_NARROWING = ("where", "compact", "without")


def bound_value(local: Local) -> Expr | None:
    """The expression that a local stands for, if it never stands for another."""
    origin = local.origin
    return (
        origin
        if origin and not local.reassigned and origin.type.depth == local.type.depth
        else None
    )


def _stands_for(expr: Expr) -> Expr | None:
    if expr.op == "local":
        return bound_value(expr.data)
    if expr.op == "define":
        body: Expr = expr.data.body
        return body
    return expr.args[-1] if expr.op == "let" else None


def longest(expr: Expr, layout: Layout) -> int | None:
    """The most elements that a list can have, if that is known."""
    op, args = expr.op, expr.args
    if inner := _stands_for(expr):
        return longest(inner, layout)
    if op == "constant":
        return len(expr.data or ())
    if op in (*_NARROWING, "each"):
        return longest(args[0], layout)
    if op in ("list", "lone"):
        return len(args)
    if op == "players":
        return layout.players
    if op == "contents":
        return len(layout.pieces)
    if op == "range" and args[0].op == args[1].op == "constant":
        return max(0, int(args[1].data - args[0].data + 1))
    if op == "call":
        most: int | None = expr.data.longest
        return most
    if op == "keyed":
        return longest(args[0], layout)
    if op in ("join", "if", "otherwise") and len(list(expr.walk())) < 200:
        first, second = (longest(arg, layout) for arg in args[-2:])
        if first is not None and second is not None:
            return first + second if op == "join" else max(first, second)
    return None


def has_no_repeats(expr: Expr) -> bool:
    op, args = expr.op, expr.args
    if inner := _stands_for(expr):
        return has_no_repeats(inner)
    if op == "constant":
        return len(set(expr.data or ())) == len(expr.data or ())
    if op in _NARROWING:
        return has_no_repeats(args[0])
    if op in ("if", "otherwise"):
        return has_no_repeats(args[-2]) and has_no_repeats(args[-1])
    if op == "call":
        return bool(expr.data.distinct)
    return op in ("contents", "players", "range", "lone")


def free_locals(expr: Expr) -> list[Local]:
    """The locals that an expression reads without binding them itself, in order."""
    read: dict[Local, None] = {}
    bound: set[Local] = set()
    for part in expr.walk():
        if part.op == "local":
            read[part.data] = None
        elif part.op in ("where", "each"):
            bound.add(part.data)
        elif part.op == "keyed":
            bound.add(part.data[1])
        elif part.op == "let":
            bound.update(part.data)
    return [local for local in read if local not in bound]
