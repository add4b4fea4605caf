"""Makes a value fit where it stands, or reports that it cannot."""

from dataclasses import replace

from rulekit.language.box.inventory import spec_of, word_at
from rulekit.language.checked.values import (
    Compact,
    Constant,
    Define,
    Expr,
    Join,
    Keyed,
    ListOf,
    Lone,
    Lookup,
    Needed,
    PiecesIn,
    Present,
    Rank,
    constant,
    unknown,
)
from rulekit.language.checker.scope import Notes, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.types import Kind, Type, join, list_of


def mismatch(scope: Scope, found: Expr, wanted: object, advice: str = "") -> Expr:
    if found.type.innermost.kind == "unknown":
        return unknown(found.at)
    kind, mixed = found.type, scope.names.mixed
    notes: Notes = ()
    what = str(kind)
    if kind.innermost.kind == "name" and (noun := kind.innermost.noun) in mixed:
        what = "a list of names" if kind.of else "a name"
        notes = scope.names.why_names(noun)
    elif (
        kind.noun == "type"
        and isinstance(found, Constant)
        and found.value in scope.layout.piece_types
    ):
        return type_for_piece(scope, found)
    elif kind.kind == "text" and (carried := scope.names.box.carried.get(kind.noun)):
        values = f"({', '.join(carried.parameters)})" * bool(carried.parameters)
        what = f"the text of a {carried.kind}"
        advice = f"To run it, write `{'do ' * (carried.kind == 'step')}card.{kind.noun}{values}`."
    if not advice and isinstance(wanted, Type):
        advice = _advice(kind, wanted)
    message = f"{wanted} belongs here, but this is {what}"
    scope.names.error("wrong-type", found.at, message, advice, notes)
    return unknown(found.at)


def type_for_piece(scope: Scope, found: Constant) -> Expr:
    """Reported once for each type, since whoever wrote it once has written it everywhere."""
    name, names = found.value, scope.names
    if (name, "as a piece") in names.used:
        return unknown(found.at)
    names.used.add((name, "as a piece"))
    start = word_at(spec_of(names.game.mapping("pieces").entries[name].value), "start")
    zone = scope.layout.zones.get(start)
    advice = f"Write every({name}) for all of them, or give a step the piece in brackets."
    if zone and not zone.counted and scope.layout.piece_types[name].sides:
        place = f"player.{start}" if zone.per_player else start
        advice = f"Name its place, here and elsewhere: `roll {place}`, `top({place}).value`."
    return scope.error("wrong-type", found.at, f"{name} is a type of piece, not one piece", advice)


def _advice(found: Type, wanted: Type) -> str:
    if wanted.kind == "number" and found.is_list_of("number"):
        return "Use sum(…), max(…) or count(…) to get one number."
    if wanted.kind == "number" and found.kind in ("list", "place"):
        return "Use count(…) for how many there are."
    if wanted.kind == "piece" and found.kind == "place":
        return "Use top(…) for its top piece."
    if wanted.kind == "piece" and found.kind in ("name", "number"):
        return f"Compare an attribute of the piece, as in `card.{found.noun or 'value'}`."
    if wanted.kind == "place" and found.is_list_of("piece"):
        return "Pieces lie in zones. To note one in a list, write `add card to …`."
    if found.is_list_of(wanted.kind):
        return "Use first(…) to pick one, or each(… by …) to go through them all."
    if wanted.is_list_of(found.kind):
        return "Use `in` to look for it in the list, or first(…) to pick one element."
    return ""


def contents(place: Expr) -> Expr:
    return Lookup(types.PIECES, place.at, place, "contents")


def lone(value: Expr) -> Expr:
    """A list of one value, or an empty list if the value is none."""
    if value.type.kind == "none":
        return constant((), types.EMPTY_LIST, value.at)
    return Lone(list_of(value.type.certain()), value.at, value)


def without_none(items: Expr) -> Expr:
    if not items.type.element.optional:
        return items
    return Compact(list_of(items.type.element.certain()), items.at, items)


def as_list(scope: Scope, value: Expr) -> Expr:
    if value.type.kind == "place":
        return contents(value)
    if value.type.kind == "none":
        return lone(value)
    if value.type.kind == "list":
        return value
    advice = "A list of numbers is written as a range, such as `1..6`."
    return mismatch(scope, value, "a list", advice * (value.type.kind == "number"))


def as_list_of(scope: Scope, value: Expr, kind: Kind) -> Expr:
    """One or more players, pieces or places. Places stand for their pieces where pieces are due."""
    found = value.type
    if kind == "piece" and found.kind == "place":
        return contents(value)
    if kind == "piece" and found.is_list_of("place"):
        return PiecesIn(types.PIECES, value.at, without_none(value))
    if found.kind in (kind, "none"):
        return lone(value)
    if found.is_list_of(kind) or found.is_list_of("none"):
        return without_none(value)
    advice = "max(…) gives the highest number, and best(… by …) those who have it."
    advice *= isinstance(value, Keyed) and found.kind == "number"
    if kind == "place" and isinstance(value, Join):
        advice = "`+` joins the pieces in places. For the places themselves, write [a, b]."
    return mismatch(scope, value, f"{Type(kind)} or {list_of(Type(kind))}", advice)


def check_list_of(scope: Scope, node: Syntax, kind: Kind) -> Expr:
    return as_list_of(scope, scope.check(node, list_of(Type(kind))), kind)


def as_condition(scope: Scope, value: Expr) -> Expr:
    kind = value.type
    if kind.kind in ("flag", "unknown"):
        return value
    if kind.kind in ("piece", "player", "none") or (kind.optional and kind.kind != "number"):
        return Present(types.FLAG, value.at, value)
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
    return Needed(value.type.certain(), value.at, value)


def beside(value: Expr, other: Type) -> Expr:
    """A name counts as text beside text, such as a label. Both are the same at run time."""
    if value.type.innermost.kind != "name" or other.innermost.kind != "text":
        return value
    kind = types.TEXT.or_none(value.type.innermost.optional)
    for _ in range(value.type.depth):
        kind = list_of(kind)
    return replace(value, type=kind)


def convert(scope: Scope, value: Expr, wanted: Type) -> Expr:
    """A value of the wanted type. It may still be none."""
    value = beside(value, wanted)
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
        return mismatch(scope, replace(value, type=found), wanted)
    return value


def check_one(scope: Scope, node: Syntax, wanted: Type) -> Expr:
    """A value that must not be none."""
    value = convert(scope, scope.check(node, wanted), wanted)
    return mismatch(scope, value, wanted) if value.type.kind == "none" else needed(value)


def unify(scope: Scope, first: Expr, second: Expr) -> tuple[Expr, Expr, Type]:
    """Two values as one type, where either may be the result."""
    first, second = beside(first, second.type), beside(second, first.type)
    if (first.type.kind == "list") != (second.type.kind == "list"):
        listing = first.type if first.type.kind == "list" else second.type
        if listing.element.kind in ("piece", "none", "unknown"):
            first, second = (contents(v) if v.type.kind == "place" else v for v in (first, second))
        first, second = (lone(v) if v.type.kind == "none" else v for v in (first, second))
    elif {first.type.kind, second.type.kind} == {"flag", "none"}:
        first, second = as_condition(scope, first), as_condition(scope, second)
    known = [value.type for value in (first, second) if value.type.innermost.kind != "unknown"]
    if scope.names.is_guessing and len(known) == 1:
        return first, second, known[0]
    joined = join(first.type, second.type)
    if joined is None:
        return first, mismatch(scope, second, first.type.certain()), types.UNKNOWN
    return first, second, joined


def note_order(scope: Scope, *values: Expr) -> None:
    """Remembers which attributes a rule puts in order, since a sheet's order may be an accident."""
    for value in values:
        scope.names.used.update(("ordered", noun) for noun in _nouns(value))


def _nouns(value: Expr) -> set[str]:
    parts = value.items if isinstance(value, ListOf) else ()
    parts = (value.definition.body,) if isinstance(value, Define) else parts
    return {value.type.innermost.noun}.union(*map(_nouns, parts))


def tie_breaks(scope: Scope, at: Syntax, parts: list[Expr]) -> Expr:
    """A key whose links are of different kinds, so that each counts as its rank."""
    element = types.NUMBER.or_none()
    for part in parts:
        if part.type.kind in ("list", "piece", "text"):
            advice = "Use first(…) or sum(…) to get one value." * (part.type.kind == "list")
            return mismatch(scope, part, "a number, a name or a yes/no value", advice)
    note_order(scope, *parts)
    links = (Rank(element, p.at, p) if p.type.kind == "name" else p for p in parts)
    return ListOf(list_of(element), at, tuple(links))
