"""What can be told about an expression without running it."""

from rulekit.compiler.nodes import Remembered, Template
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr, Local
from rulekit.model.layout import Layout
from rulekit.model.types import PIECES

_NO_LONGER = ("unique", "without", "reversed", "slice", "areas")


def bound_value(local: Local) -> Expr | None:
    """The expression that a local stands for, if it never stands for another."""
    origin = local.origin
    if origin and not local.reassigned and origin.type.depth == local.type.depth:
        return origin
    return None


def _stands_for(expr: Expr) -> Expr | None:
    match expr:
        case v.Read():
            return bound_value(expr.local)
        case v.Define() | Remembered():
            return expr.definition.body
        case v.Let():
            return expr.body
    return None


def _narrowed(expr: Expr) -> Expr | None:
    """The list of which it is a part."""
    if isinstance(expr, v.Without):
        return expr.left
    return expr.source if isinstance(expr, v.Where | v.Compact) else None


def library_name(expr: Expr) -> str:
    """The name of the built-in function that an expression calls, if it does."""
    calls = isinstance(expr, v.Call | v.Keyed) and expr.function
    return calls.name if calls and not calls.plugin else ""


def size(expr: Expr) -> int:
    return sum(1 for _ in expr.walk())


def longest(expr: Expr, layout: Layout) -> int | None:
    """The most elements that a list can have, if that is known."""
    if inner := _stands_for(expr) or _narrowed(expr):
        return longest(inner, layout)
    match expr:
        case v.Constant():
            return len(expr.value or ())
        case v.ListOf() | v.Lone():
            return len(expr.parts)
        case v.Players():
            return layout.players
        case v.Lookup() | v.PiecesIn() if has_no_repeats(expr):
            return len(layout.pieces)
        case v.FixedAttribute():
            return max((len(entry or ()) for entry in expr.column), default=0)
        case v.Range(left=v.Constant(value=low)) if (high := _highest(expr.right)) is not None:
            return max(0, int(high - low + 1))
        case v.Read(local=Local(origin=Expr() as lists, reassigned=False)):
            return longest_inside(lists, layout)
        case v.Call() if expr.function.straight and expr.type.depth == 1:
            return _longest_line(layout)
        case v.Call() if library_name(expr) in _NO_LONGER:
            return longest(expr.arguments[0], layout)
        case v.Call():
            most = expr.function.longest
            return most(layout) if callable(most) else most
        case v.Each() | v.Keyed() if library_name(expr) not in ("min", "max"):
            return longest(expr.source, layout)
        case v.Keyed() if not isinstance(expr.body, v.Read):
            return longest(expr.body, layout)
        case v.Reach():
            sizes = {
                "place": len(layout.places),
                "piece": len(layout.pieces),
                "player": layout.players,
            }
            return sizes.get(expr.element.type.kind)
        case v.Flatten():
            outer, each = longest(expr.source, layout), longest_inside(expr.source, layout)
            return None if outer is None or each is None else outer * each
        case v.Join() | v.Conditional() | v.Otherwise() if _is_shallow(expr):
            first, second = (longest(part, layout) for part in expr.parts[-2:])
            if first is not None and second is not None:
                return first + second if isinstance(expr, v.Join) else max(first, second)
    return None


def _highest(number: Expr) -> int | None:
    if isinstance(number, v.Conditional):
        one, other = _highest(number.then), _highest(number.otherwise)
        return None if one is None or other is None else max(one, other)
    return number.value if isinstance(number, v.Constant) else None


def _is_shallow(expr: Expr) -> bool:
    """Whether it has few parts, counting those of what its names stand for."""
    pending = [expr]
    for _ in range(200):
        part = pending.pop()
        pending += [inner] if (inner := _stands_for(part)) else part.parts
        if not pending:
            return True
    return False


def _longest_line(layout: Layout) -> int:
    return max((max(board.columns, board.rows) for board in layout.boards.values()), default=0)


def longest_inside(lists: Expr, layout: Layout) -> int | None:
    while inner := _stands_for(lists) or _narrowed(lists):
        lists = inner
    match lists:
        case v.Constant() if lists.type.depth > 1:
            return max(map(len, lists.value), default=0)
        case v.Call() if lists.function.straight:
            return _longest_line(layout)
        case v.Each() if _is_shallow(lists.body):
            return longest(lists.body, layout)
    return None


def has_no_repeats(expr: Expr) -> bool:
    if inner := _stands_for(expr) or _narrowed(expr):
        return has_no_repeats(inner)
    match expr:
        case v.Constant():
            return len(set(expr.value or ())) == len(expr.value or ())
        case v.ListOf():
            return len(expr.items) < 2
        case v.Conditional() | v.Otherwise():
            return _is_shallow(expr) and all(map(has_no_repeats, expr.parts[-2:]))
        case v.Call():
            return expr.function.distinct
        case v.Each(body=v.FixedAttribute(subject=v.Read(local=local), column=column)):
            is_a_key = local is expr.element and len(set(column)) == len(column)
            return is_a_key and has_no_repeats(expr.source)
        case v.PiecesIn():
            return has_no_repeats(expr.places)
    return isinstance(expr, v.Lookup | v.Players | v.Range | v.Lone | v.Reach)


def possible_pieces(expr: Expr) -> tuple[int, ...] | None:
    """Known pieces among which a piece, or each of a list, is sure to be."""
    while not isinstance(expr, v.Constant):
        if isinstance(expr, v.Read) and expr.local.origin and not expr.local.reassigned:
            expr = expr.local.origin
        elif isinstance(expr, v.Index) or library_name(expr) in ("first", "last", "top"):
            expr = expr.parts[0]
        elif inner := _stands_for(expr) or _narrowed(expr):
            expr = inner
        else:
            return None
    return expr.value if expr.type == PIECES else None


def binders(expr: Expr) -> set[Local]:
    """The locals that an expression gives values to itself."""
    return {local for part in expr.walk() for local in part.binds}


def free_locals(expr: Expr) -> set[Local]:
    return {part.local for part in expr.walk() if isinstance(part, v.Read)} - binders(expr)


def loop_depth(expr: Expr) -> int:
    if isinstance(expr, v.Iteration):
        return max(loop_depth(expr.source), loop_depth(expr.body) + 1)
    return max(map(loop_depth, expr.parts), default=0)


def can_fail(expr: Expr) -> bool:
    """Whether working it out may be a rule error, short of passing a limit."""
    pending, seen = [expr], set[v.Definition]()
    while pending:
        for part in pending.pop().walk():
            match part:
                case (
                    v.Needed()
                    | v.OnTurn()
                    | v.Can()
                    | v.Recursion()
                    | v.Noted()
                    | v.Supposing()
                    | Template()
                ):
                    return True
                case v.Call() if part.function.plugin:
                    return True
                case v.Arithmetic(sign="/" | "mod" | "^", right=right):
                    if not isinstance(right, v.Constant) or right.value <= 0:
                        return True
                case v.Define() | Remembered() if part.definition not in seen:
                    seen.add(part.definition)
                    pending.append(part.definition.body)
    return False


def may_try(expr: Expr, known: dict[v.Definition, bool]) -> bool:
    """Whether the table may change for a moment while it is worked out."""
    for part in expr.walk():
        if isinstance(part, v.Define) and part.definition not in known:
            known[part.definition] = may_try(part.definition.body, known)
        if isinstance(part, v.Supposing | v.Can | v.Recursion):
            return True
        if isinstance(part, v.Define) and known[part.definition]:
            return True
    return False


def may_pass_a_limit(expr: Expr) -> bool:
    return any(
        isinstance(part, v.Range) or (isinstance(part, v.Arithmetic) and part.sign in "*^")
        for part in expr.walk()
    )


def is_harmless(expr: Expr) -> bool:
    """Whether it may be worked out for other elements than the rule says, or for fewer."""
    return not can_fail(expr) and not may_pass_a_limit(expr)
