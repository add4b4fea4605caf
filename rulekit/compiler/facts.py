"""What can be told about an expression without running it."""

from rulekit.language.checked import Expr, Local
from rulekit.model.layout import Layout
from rulekit.model.types import PIECES

_NARROWING = ("where", "compact", "without", "distinct")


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
    lines = expr.data.origin if op == "local" and not expr.data.reassigned else expr
    while lines and op == "local" and (inner := _stands_for(lines)):
        lines = inner
    if lines and lines.op == "call" and lines.data.straight and expr.type.depth == 1:
        return max((max(b.columns, b.rows) for b in layout.boards.values()), default=0)
    if op == "call":
        most: int | None = expr.data.longest
        return most
    if op == "keyed" and is_library_call(expr) not in ("min", "max"):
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
        return op == "distinct" or has_no_repeats(args[0])
    if op == "list" and len(args) < 2:
        return True
    if op in ("if", "otherwise"):
        return has_no_repeats(args[-2]) and has_no_repeats(args[-1])
    if op == "call":
        return bool(expr.data.distinct)
    if op == "each" and args[1].op == "fixed" and args[1].args[0].data is expr.data:
        column = args[1].data[1]
        return len(set(column)) == len(column) and has_no_repeats(args[0])
    if op == "all_contents":
        return has_no_repeats(args[0])
    return op in ("contents", "players", "range", "lone")


def possible_pieces(expr: Expr) -> tuple[int, ...] | None:
    """Known pieces among which a piece, or each of a list, is sure to be."""
    while expr.op != "constant":
        if expr.op == "local" and expr.data.origin and not expr.data.reassigned:
            expr = expr.data.origin
        elif expr.op in (*_NARROWING, "index") or is_library_call(expr) in ("first", "last", "top"):
            expr = expr.args[0]
        elif inner := _stands_for(expr):
            expr = inner
        else:
            return None
    return expr.data if expr.type == PIECES else None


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
