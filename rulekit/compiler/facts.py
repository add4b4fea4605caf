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
    if expr.op in ("define", "table"):
        body: Expr = (expr.data if expr.op == "define" else expr.data.definition).body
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
    if op == "contents" or (op == "all_contents" and has_no_repeats(expr)):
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
    if op == "all_contents":
        return has_no_repeats(args[0])
    return op in ("contents", "players", "range", "lone")


def binders(expr: Expr) -> set[Local]:
    """The locals that an expression gives values to itself."""
    bound: set[Local] = set()
    for part in expr.walk():
        if part.op in ("where", "each"):
            bound.add(part.data)
        elif part.op == "keyed":
            bound.add(part.data[1])
        elif part.op == "let":
            bound.update(part.data)
    return bound


def free_locals(expr: Expr) -> set[Local]:
    return {part.data for part in expr.walk() if part.op == "local"} - binders(expr)


def conjuncts(test: Expr) -> tuple[Expr, ...]:
    return test.args if test.op == "and" else (test,)


def is_library_call(expr: Expr) -> str:
    """The name of the built-in function that an expression calls, if it does."""
    function = expr.data[0] if expr.op == "keyed" else expr.data if expr.op == "call" else None
    return function.name if function and not function.plugin else ""


def loop_depth(expr: Expr) -> int:
    inner = [loop_depth(part) for part in expr.args]
    if expr.op in ("where", "each", "keyed"):
        return max(inner[0], inner[1] + 1)
    return max(inner, default=0)


def can_fail(expr: Expr) -> bool:
    """Whether working it out may be a rule error, short of passing a limit."""
    pending, seen = [expr], set()
    while pending:
        for part in pending.pop().walk():
            if part.op in ("needed", "on_turn", "can", "still_legal"):
                return True
            if part.op == "call" and part.data.plugin:
                return True
            if part.op == "arithmetic" and part.data in ("/", "mod", "^"):
                if part.args[1].op != "constant" or part.args[1].data <= 0:
                    return True
            elif part.op in ("define", "table") and part.data not in seen:
                seen.add(part.data)
                pending.append(_stands_for(part) or part.args[0])
    return False
