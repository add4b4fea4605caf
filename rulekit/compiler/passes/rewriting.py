"""Simplifies an expression from its leaves up: inlining, folding, and splitting filters."""

from dataclasses import replace

from rulekit.compiler.facts import (
    bound_value,
    is_harmless,
    library_name,
    loop_depth,
    possible_pieces,
    size,
)
from rulekit.compiler.nodes import Remembered, substituted
from rulekit.compiler.passes import searches, tables
from rulekit.compiler.unit import Unit
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Constant, Expr, Local, constant, read
from rulekit.model import types
from rulekit.model.types import Value
from rulekit.runtime.library.connections import AREAS, REGIONS

_LARGEST_INLINED = 70
_MOST_UNROLLED = 8


class Rewriter:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._done: dict[Expr, Expr] = {}
        self._values: tuple[Value, ...] = ()

    def __call__(self, expr: Expr) -> Expr:
        if expr not in self._done:
            self._done[expr] = self.settled(self._rewrite(expr))
        return self._done[expr]

    def settled(self, expr: Expr) -> Expr:
        self._done[expr] = expr
        return expr

    def _rewrite(self, expr: Expr) -> Expr:
        match expr:
            case v.Read():
                known = bound_value(expr.local)
                known = known and self(known)
                if isinstance(known, Constant):
                    return replace(known, at=expr.at)
                return known if known and expr.local.declared and _is_lasting_list(known) else expr
            case v.Players() if not self._unit.eliminates:
                return constant(tuple(range(self._unit.layout.players)), expr.type, expr.at)
            case Constant():
                return expr if expr.value is None else replace(expr, type=expr.type.certain())
        expr = expr.with_parts(self)
        simpler = self._simplified(expr)
        if simpler is not expr:
            return self(simpler)
        return tables.tabulated(self._unit, self.settled(expr))

    def _simplified(self, expr: Expr) -> Expr:
        name = library_name(expr)
        if (outer := searches.with_let_outside(expr)) is not expr:
            return outer
        match expr:
            case v.Define():
                return self._inlined(expr)
            case v.Lookup(what="piece_owner" | "value"):
                return self._as_fixed(expr)
            case v.Needed() if not expr.operand.type.optional:
                return expr.operand
            case v.Conditional(test=Constant(value=holds)):
                return expr.then if holds else expr.otherwise
            case v.Logic():
                return _without_constants(expr)
            case v.Let() if any(isinstance(value, Constant) for value in expr.values):
                return _with_constants_in_place(expr)
            case v.Call() if name == "flatten":
                return v.Flatten(expr.type, expr.at, expr.arguments[0])
            case v.Call() if name == "pieces":
                return v.PiecesIn(expr.type, expr.at, expr.arguments[0])
            case v.Keyed() if name in ("any", "all"):
                source = searches.in_any_order(expr.source)
                if source is not expr.source and is_harmless(expr.body):
                    return replace(expr, source=source)
                return _unrolled(expr)
            case v.In():
                return _sought(expr)
            case v.Equal() | v.Order() if expr.left.type.kind == "number":
                return searches.as_search(expr)
            case v.Keyed() if expr.function is REGIONS and _parts_by_neighbours(expr):
                return v.Call(expr.type, expr.at, AREAS, (expr.source,))
            case v.Keyed() if name == "each":
                return v.Each(expr.type, expr.at, expr.source, expr.element, expr.body)
            case v.Where():
                return self._split_filter(expr)
        return expr

    def _as_fixed(self, expr: v.Lookup) -> Expr:
        """A piece's owner and value never change if it has its own owner, and is no die."""
        layout = self._unit.layout
        if expr.what == "piece_owner":
            column: tuple[Value, ...] = layout.own_owners
        else:
            values = (piece.attributes.get("value") for piece in layout.pieces)
            column = self._values = self._values or tuple(values)
        if expr.what == "piece_owner" or layout.dice:
            pieces = possible_pieces(expr.subject)
            if pieces is None or any(column[piece] is None for piece in pieces):
                return expr
        return v.FixedAttribute(expr.type, expr.at, expr.subject, expr.what, column)

    def _inlined(self, call: v.Define) -> Expr:
        body = self(call.definition.body)
        if size(body) > _LARGEST_INLINED or loop_depth(body) > 2:
            return call
        replacements, bound, values = {}, [], []
        for parameter, value in zip(call.definition.parameters, call.arguments, strict=True):
            replacements[parameter] = value
            if not isinstance(value, Constant | v.Read):
                bound.append(Local(value.type, value))
                values.append(value)
                replacements[parameter] = read(bound[-1], value.at)
        body = substituted(body, replacements)
        return v.Let(body.type, call.at, tuple(bound), tuple(values), body) if bound else body

    def _split_filter(self, expr: v.Where) -> Expr:
        """Applies first what a table can answer, as in `board where row = 1 and empty`."""
        test = expr.body
        if isinstance(test, Constant):
            return expr.source if test.value else constant((), expr.type, expr.at)
        if not isinstance(expr.source, Constant | Remembered) or not isinstance(test, v.Logic):
            return expr
        fixed: list[Expr] = []
        changing: list[Expr] = []
        for part in test.operands if test.word == "and" else ():
            movable = not changing or is_harmless(part)
            candidate = replace(expr, body=_all_of([*fixed, part]))
            is_fixed = movable and tables.keys_of(self._unit, candidate) is not None
            (fixed if is_fixed else changing).append(part)
        if not fixed or not changing:
            return expr
        return replace(expr, source=replace(expr, body=_all_of(fixed)), body=_all_of(changing))


def _is_lasting_list(value: Expr) -> bool:
    """A list from a table whose keys cannot change, so that further tables can build on it."""
    keys_stay = all(isinstance(key, v.Read) and not key.local.reassigned for key in value.parts)
    return isinstance(value, Remembered) and value.type.kind == "list" and keys_stay


def _with_constants_in_place(let: v.Let) -> Expr:
    pairs = list(zip(let.locals, let.values, strict=True))
    known: dict[Local, Expr] = {n: value for n, value in pairs if isinstance(value, Constant)}
    kept = {local: substituted(value, known) for local, value in pairs if local not in known}
    body = substituted(let.body, known)
    return v.Let(let.type, let.at, tuple(kept), tuple(kept.values()), body) if kept else body


def _unrolled(expr: v.Keyed) -> Expr:
    """`any` or `all` over a few known elements, as `or` or `and`."""
    items, test = expr.source, expr.body
    if not isinstance(items, Constant) or test.type.kind != "flag":
        return expr
    if len(items.value) > _MOST_UNROLLED or len(items.value) * size(test) > _LARGEST_INLINED:
        return expr
    values = [constant(item, expr.element.type, items.at) for item in items.value]
    tests = tuple(substituted(test, {expr.element: value}) for value in values)
    return v.Logic(types.FLAG, expr.at, "or" if library_name(expr) == "any" else "and", tests)


def _parts_by_neighbours(regions: v.Keyed) -> bool:
    is_certain = not regions.source.type.element.optional
    return is_certain and searches.is_neighbours(regions.body, regions.element)


def _sought(test: v.In) -> Expr:
    items = test.right
    if isinstance(items, v.ListOf) and len(items.items) == 1 and not test.left.type.of:
        return v.Equal(test.type, test.at, test.left, items.items[0], True)
    cheaper = searches.in_any_order(items)
    return test if cheaper is items else replace(test, right=cheaper)


def _all_of(tests: list[Expr]) -> Expr:
    return tests[0] if len(tests) == 1 else v.Logic(types.FLAG, tests[0].at, "and", tuple(tests))


def _without_constants(logic: v.Logic) -> Expr:
    deciding = logic.word == "or"
    kept: list[Expr] = []
    for operand in logic.operands:
        if isinstance(operand, v.Logic) and operand.word == logic.word:
            kept += operand.operands
        elif not isinstance(operand, Constant):
            kept.append(operand)
        elif bool(operand.value) == deciding:
            kept.append(operand)
            break
    if len(kept) < 2:
        return kept[0] if kept else constant(not deciding, types.FLAG, logic.at)
    return logic if tuple(kept) == logic.operands else replace(logic, operands=tuple(kept))
