"""Simplifies an expression from its leaves up: inlining, folding, and splitting filters."""

from dataclasses import replace

from rulekit.compiler.facts import (
    bound_value,
    can_fail,
    conjuncts,
    is_library_call,
    loop_depth,
    possible_pieces,
)
from rulekit.compiler.passes import tables
from rulekit.compiler.unit import Unit
from rulekit.language.checked import Expr, Local, constant, read
from rulekit.language.checker.coercion import without_none
from rulekit.model import types
from rulekit.model.types import Value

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
        if expr.op == "local":
            known = bound_value(expr.data)
            known = known and self(known)
            if known and known.op == "constant":
                return replace(known, at=expr.at)
            return known if known and expr.data.declared and _is_lasting_list(known) else expr
        if expr.op == "players" and not self._unit.eliminates:
            return constant(tuple(range(self._unit.layout.players)), expr.type, expr.at)
        if expr.op == "constant":
            return expr if expr.data is None else replace(expr, type=expr.type.certain())
        args = tuple(map(self, expr.args))
        if any(new is not old for new, old in zip(args, expr.args, strict=True)):
            expr = replace(expr, args=args)
        simpler = self._simplified(expr)
        if simpler is not expr:
            return self(simpler)
        return tables.tabulated(self._unit, self.settled(expr))

    def _simplified(self, expr: Expr) -> Expr:
        op, args = expr.op, expr.args
        if op == "define":
            return self._inlined(expr)
        if op in ("piece_owner", "value"):
            return self._as_fixed(expr)
        if op == "needed" and not args[0].type.optional:
            return args[0]
        if op == "if" and args[0].op == "constant":
            return args[1 if args[0].data else 2]
        if op in ("and", "or"):
            return _without_constants(expr)
        if op == "let" and any(value.op == "constant" for value in args[:-1]):
            kept = [pair for pair in zip(expr.data, args, strict=False) if pair[1].op != "constant"]
            locals_, values = tuple(pair[0] for pair in kept), [pair[1] for pair in kept]
            known = {
                local: v for local, v in zip(expr.data, args, strict=False) if v.op == "constant"
            }
            parts = tuple(substituted(part, known) for part in (*values, args[-1]))
            return replace(expr, args=parts, data=locals_) if kept else parts[-1]
        if op == "flatten" or is_library_call(expr) == "flatten":
            return expr if op == "flatten" else replace(expr, op="flatten", data=None)
        if is_library_call(expr) in ("any", "all"):
            return _unrolled(expr)
        if is_library_call(expr) == "each":
            return Expr("each", expr.type, expr.at, args, expr.data[1])
        if is_library_call(expr) == "pieces":
            return Expr("all_contents", expr.type, expr.at, (without_none(args[0]),))
        if op == "where":
            return self._split_filter(expr)
        return expr

    def _as_fixed(self, expr: Expr) -> Expr:
        """A piece's owner and value never change, if it has its own owner and is no die."""
        layout, pieces = self._unit.layout, possible_pieces(expr.args[0])
        if expr.op == "piece_owner":
            column = layout.own_owners
        else:
            values = (piece.attributes.get("value") for piece in layout.pieces)
            column = self._values = self._values or tuple(values)
        if pieces is None or any(column[piece] is None for piece in pieces):
            return expr
        return replace(expr, op="fixed", data=(expr.op, column))

    def _inlined(self, call: Expr) -> Expr:
        body = self(call.data.body)
        if sum(1 for _ in body.walk()) > _LARGEST_INLINED or loop_depth(body) > 2:
            return call
        replacements, bound, values = {}, [], []
        for parameter, value in zip(call.data.parameters, call.args, strict=True):
            replacements[parameter] = value
            if value.op not in ("constant", "local"):
                bound.append(Local(value.type, value))
                values.append(value)
                replacements[parameter] = read(bound[-1], value.at)
        body = substituted(body, replacements)
        return Expr("let", body.type, call.at, (*values, body), tuple(bound)) if bound else body

    def _split_filter(self, expr: Expr) -> Expr:
        """Applies first what a table can answer, as in `board where row = 1 and empty`."""
        source, test = expr.args
        if test.op == "constant":
            return source if test.data else constant((), expr.type, expr.at)
        if source.op not in ("constant", "table") or test.op != "and":
            return expr
        fixed: list[Expr] = []
        changing: list[Expr] = []
        for part in conjuncts(test):
            movable = not changing or not can_fail(part)
            candidate = replace(expr, args=(source, _all_of([*fixed, part])))
            (
                fixed if movable and tables.keys_of(self._unit, candidate) is not None else changing
            ).append(part)
        if not fixed or not changing:
            return expr
        narrowed = replace(expr, args=(source, _all_of(fixed)))
        return replace(expr, args=(narrowed, _all_of(changing)))


def _is_lasting_list(value: Expr) -> bool:
    """A list from a table whose keys cannot change, so that further tables can build on it."""
    keys_stay = all(key.op == "local" and not key.data.reassigned for key in value.args)
    return value.op == "table" and value.type.kind == "list" and keys_stay


def _unrolled(expr: Expr) -> Expr:
    """`any` or `all` over a few known elements, as `or` or `and`."""
    (items, test), element = expr.args, expr.data[1]
    if items.op != "constant" or test.type.kind != "flag" or len(items.data) > _MOST_UNROLLED:
        return expr
    if len(items.data) * sum(1 for _ in test.walk()) > _LARGEST_INLINED:
        return expr
    values = [constant(item, element.type, items.at) for item in items.data]
    tests = tuple(substituted(test, {element: value}) for value in values)
    return Expr("or" if is_library_call(expr) == "any" else "and", types.FLAG, expr.at, tests)


def _all_of(tests: list[Expr]) -> Expr:
    return tests[0] if len(tests) == 1 else Expr("and", types.FLAG, tests[0].at, tuple(tests))


def _without_constants(logic: Expr) -> Expr:
    deciding = logic.op == "or"
    kept: list[Expr] = []
    for operand in logic.args:
        if operand.op == logic.op:
            kept += operand.args
        elif operand.op != "constant" or bool(operand.data) == deciding:
            kept.append(operand)
            if operand.op == "constant":
                break
    if len(kept) < 2:
        return kept[0] if kept else constant(not deciding, types.FLAG, logic.at)
    return logic if tuple(kept) == logic.args else replace(logic, args=tuple(kept))


def substituted(expr: Expr, replacements: dict[Local, Expr]) -> Expr:
    """Parts that mention none of the locals stay the same objects, so they are worked out once."""
    if expr.op == "local":
        return replacements.get(expr.data, expr)
    args = tuple(substituted(part, replacements) for part in expr.args)
    return expr if args == expr.args else replace(expr, args=args)
