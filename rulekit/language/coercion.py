"""Makes a value fit where it stands, or reports that it cannot."""

from rulekit.language.checked import Expr, constant
from rulekit.language.scope import Scope
from rulekit.language.syntax import Syntax
from rulekit.model import types
from rulekit.model.types import Kind, Type, join, list_of


def mismatch(scope: Scope, found: Expr, wanted: object, advice: str = "") -> Expr:
    if found.type.innermost.kind == "unknown":
        return Expr("constant", types.UNKNOWN, found.at)
    kind, notes = found.type, []
    if kind.innermost.noun in scope.names.mixed:
        why = f"this is not a number, so every {kind.innermost.noun} counts as a name"
        notes.append((scope.names.mixed[kind.innermost.noun], why))
    if not advice and isinstance(wanted, Type):
        advice = _advice(kind, wanted)
    message = f"{wanted} belongs here, but this is {kind}"
    scope.names.report.error("wrong-type", found.at.span, message, advice, notes)
    return Expr("constant", types.UNKNOWN, found.at)


def _advice(found: Type, wanted: Type) -> str:
    if wanted.kind == "number" and found.is_list_of("number"):
        return "Use sum(…), max(…) or count(…) to get one number."
    if wanted.kind == "number" and found.kind in ("list", "place"):
        return "Use count(…) for how many there are."
    if wanted.kind == "piece" and found.kind == "place":
        return "Use top(…) for its top piece."
    if found.is_list_of(wanted.kind):
        return "Use first(…) to pick one."
    return ""


def contents(place: Expr) -> Expr:
    return Expr("contents", types.PIECES, place.at, (place,))


def lone(value: Expr) -> Expr:
    """A list of one value, or an empty list if the value is none."""
    if value.type.kind == "none":
        return constant((), types.EMPTY_LIST, value.at)
    return Expr("lone", list_of(value.type.certain()), value.at, (value,))


def without_none(items: Expr) -> Expr:
    if not items.type.element.optional:
        return items
    return Expr("compact", list_of(items.type.element.certain()), items.at, (items,))


def as_list(scope: Scope, value: Expr) -> Expr:
    if value.type.kind == "place":
        return contents(value)
    if value.type.kind == "none":
        return lone(value)
    return value if value.type.kind == "list" else mismatch(scope, value, "a list")


def as_list_of(scope: Scope, value: Expr, kind: Kind) -> Expr:
    """One or more players, pieces or places. Places stand for their pieces where pieces are due."""
    found = value.type
    if kind == "piece" and found.kind == "place":
        return contents(value)
    if kind == "piece" and found.is_list_of("place"):
        return Expr("all_contents", types.PIECES, value.at, (without_none(value),))
    if found.kind in (kind, "none"):
        return lone(value)
    if found.is_list_of(kind) or found.is_list_of("none"):
        return without_none(value)
    return mismatch(scope, value, f"{Type(kind)} or {list_of(Type(kind))}")


def check_list_of(scope: Scope, node: Syntax, kind: Kind) -> Expr:
    return as_list_of(scope, scope.check(node, list_of(Type(kind))), kind)


def as_condition(scope: Scope, value: Expr) -> Expr:
    kind = value.type
    if kind.kind in ("flag", "unknown"):
        return value
    if kind.kind in ("piece", "player", "none") or (kind.optional and kind.kind != "number"):
        return Expr("present", types.FLAG, value.at, (value,))
    advice = {
        "list": "Use any(…) to ask whether it has an element.",
        "place": "Use any(…) or `.empty` to ask whether it holds a piece.",
        "number": "Compare it with something, as in `… > 0` or `… != none`.",
    }.get(kind.kind, "Compare it with something, using `=`.")
    return mismatch(scope, value, "a condition", advice)


def check_condition(scope: Scope, node: Syntax) -> Expr:
    return as_condition(scope, scope.check(node, types.FLAG))


def needed(value: Expr) -> Expr:
    """The same value, with a rule error at run time if it is none."""
    if not value.type.optional:
        return value
    return Expr("needed", value.type.certain(), value.at, (value,))


def convert(scope: Scope, value: Expr, wanted: Type) -> Expr:
    """A value of the wanted type. It may still be none."""
    found = value.type
    if "unknown" in (found.kind, wanted.kind):
        return value
    if wanted.kind == "flag":
        return as_condition(scope, value)
    if wanted.kind == "list" and found.kind != "list":
        if found.kind == "place" and wanted.element.kind != "place":
            value = contents(value)
        elif found.kind == "none" or found.kind == wanted.element.kind:
            value = lone(value)
    elif wanted.is_list_of("piece") and found.is_list_of("place"):
        value = as_list_of(scope, value, "piece")
    if join(value.type, wanted) is None:
        return mismatch(scope, Expr(value.op, found, value.at), wanted)
    return value


def check_one(scope: Scope, node: Syntax, wanted: Type) -> Expr:
    """A value that must not be none."""
    value = convert(scope, scope.check(node, wanted), wanted)
    return mismatch(scope, value, wanted) if value.type.kind == "none" else needed(value)


def unify(scope: Scope, first: Expr, second: Expr) -> tuple[Expr, Expr, Type]:
    """Two values as one type, where either may be the result."""
    if (first.type.kind == "list") != (second.type.kind == "list"):
        listing = first.type if first.type.kind == "list" else second.type
        if listing.element.kind in ("piece", "none", "unknown"):
            first, second = (contents(v) if v.type.kind == "place" else v for v in (first, second))
        first, second = (lone(v) if v.type.kind == "none" else v for v in (first, second))
    elif {first.type.kind, second.type.kind} == {"flag", "none"}:
        first, second = as_condition(scope, first), as_condition(scope, second)
    joined = join(first.type, second.type)
    if joined is None:
        return first, mismatch(scope, second, first.type.certain()), types.UNKNOWN
    return first, second, joined
