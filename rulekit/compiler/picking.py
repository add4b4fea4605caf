"""Tells the observer how a rule picks the pieces that it moves, which decides what seats forget."""

from collections.abc import Iterator

from rulekit.compiler.facts import library_name
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr, Local

_PUBLIC = (
    *(v.Constant, v.Players, v.OnTurn, v.Slot, v.ListOf, v.Lone, v.Binary, v.Index),
    *(v.Needed, v.Present, v.Conditional, v.Logic, v.Not, v.Rank, v.Compact, v.Each, v.Where),
)


def _is_public_operation(expr: Expr) -> bool:
    if isinstance(expr, v.VariableOf):
        return expr.variable.seen_by == "everyone"
    return isinstance(expr, _PUBLIC) or (isinstance(expr, v.Lookup) and expr.what == "empty")


def _is_contents(expr: Expr) -> bool:
    return isinstance(expr, v.PiecesIn) or (isinstance(expr, v.Lookup) and expr.what == "contents")


def _unwrapped(pieces: Expr) -> Expr:
    """The list that a pick by position is made from."""
    while True:
        at_an_end = library_name(pieces) in ("top", "first", "last")
        by_index = isinstance(pieces, v.Index) and is_public(pieces.index)
        if library_name(pieces) in ("slice", "reversed"):
            by_index = all(map(is_public, pieces.parts[1:]))
        if not (at_an_end or by_index or isinstance(pieces, v.Lone | v.Compact)):
            return pieces
        pieces = pieces.parts[0]


def is_by_position(pieces: Expr, alone: bool = True) -> bool:
    source = _unwrapped(pieces)
    if isinstance(source, v.Join | v.ListOf):
        return all(is_by_position(part, alone and len(source.parts) == 1) for part in source.parts)
    if not _is_contents(source):
        return False
    # An event names the places, but not the order in which a rule went through them.
    return (alone and isinstance(source, v.Lookup)) or is_public(source.parts[0])


def public_filter(pieces: Expr) -> tuple[Expr, tuple[str, ...]] | None:
    """The filter that picks the pieces and the fixed attributes it reads, if all could apply it."""
    source = _unwrapped(pieces)
    if not isinstance(source, v.Where) or not _is_contents(source.source):
        return None
    read = list(_attributes_read(source.body, source.element))
    if None in read:
        return None
    return source, tuple(name for name in read if name)


def _attributes_read(test: Expr, element: Local) -> Iterator[str | None]:
    """Gives None for any part that may depend on a secret besides the element's fixed front."""
    match test:
        case v.FixedAttribute(subject=v.Read(local=local)) if local is element:
            yield test.name
        case _ if _is_public_operation(test):
            for part in test.parts:
                yield from _attributes_read(part, element)
        case _ if not is_public(test):
            yield None


def is_public(value: Expr) -> bool:
    """Whether no piece or secret bears on it. A part is looked at once, however often named."""
    pending, met = [value], set[Expr]()
    while pending:
        part = pending.pop()
        if part in met:
            continue
        met.add(part)
        if part.type.innermost.kind == "piece":
            return False
        if isinstance(part, v.Read):
            local = part.local
            if local.reassigned and local.declared:
                return False
            pending += [local.origin] if local.origin else local.passed
        elif isinstance(part, v.Define):
            pending.append(part.definition.body)
        elif isinstance(part, v.Call):
            if part.function.plugin:
                return False
        elif not (_is_public_operation(part) or isinstance(part, v.FixedAttribute)):
            return False
        pending += part.parts
    return True
