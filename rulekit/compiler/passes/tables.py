"""Works out once whatever depends only on the layout: now if it can be, else at its first use."""

from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

from rulekit.compiler.facts import binders, can_fail, free_locals, longest
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import Writer, tuple_of
from rulekit.engine.table import Table
from rulekit.engine.values import spend
from rulekit.language.checked import Definition, Expr, Local, constant, read
from rulekit.model.functions import Fault
from rulekit.model.types import Value

_WORTH_A_TABLE = ("where", "each", "keyed", "range", "flatten", "without", "compact", "distinct")
_FIXED_OPS = (
    *_WORTH_A_TABLE,
    *("constant", "local", "table", "list", "lone", "join", "index", "in", "fixed", "let", "rank"),
    *("if", "otherwise", "and", "or", "not", "present", "needed"),
    *("equal", "order", "arithmetic", "negate", "total", "cell_mask"),
)
_MOST_KEYS = 3
_MOST_SURVEYED = 20_000
# The elements that one table may hold, so that memory stays flat however long a run is.
_ROOM = 100_000


@dataclass(eq=False)
class Memo:
    definition: Definition
    known: dict[Value, Value] = field(default_factory=dict)
    room: int = _ROOM

    def remember(self, table: Table, steps: int, key: Value, result: Value) -> Value:
        spend(table, steps)
        self.room -= _size(result)
        if self.room > 0:
            self.known[key] = result
        return result


def _size(value: Value) -> int:
    if not isinstance(value, tuple):
        return 1
    return 1 + (sum(map(_size, value)) if value and isinstance(value[0], tuple) else len(value))


def _is_fixed(unit: Unit, expr: Expr) -> bool:
    """Whether the operation itself, leaving its operands aside, reads nothing that can change."""
    if expr.op == "call":
        return expr.data.reads != "table" or (expr.data.seating and not unit.eliminates)
    if expr.op == "define":
        if ("fixed", expr.data) not in unit.cache:
            body = unit.rewrite(expr.data.body)
            unit.cache["fixed", expr.data] = all(_is_fixed(unit, part) for part in body.walk())
        return bool(unit.cache["fixed", expr.data])
    return expr.op in _FIXED_OPS


def keys_of(unit: Unit, expr: Expr) -> list[Expr] | None:
    """The few single values that an expression depends on, besides the layout, if that is all."""
    keys: list[Expr] = []
    inner = binders(expr)
    pending = [expr]
    while pending:
        part = pending.pop()
        if part.op == "local" and part.data in inner:
            continue
        if part.op != "local" and _is_fixed(unit, part):
            pending += part.args
            continue
        if part is expr or part.type.kind in ("list", "unknown"):
            return None
        if part.op != "local" and (can_fail(part) or not inner.isdisjoint(free_locals(part))):
            return None
        if not any(_same(part, key) for key in keys):
            keys.append(part)
        if len(keys) > _MOST_KEYS:
            return None
    return keys


def _same(first: Expr, second: Expr) -> bool:
    same_op = first.op == second.op and first.data is second.data
    return (
        same_op and len(first.args) == len(second.args) and all(map(_same, first.args, second.args))
    )


def _is_worth_a_table(unit: Unit, expr: Expr) -> bool:
    if expr.op == "let":
        return _is_worth_a_table(unit, expr.args[-1])
    if expr.op in ("fixed", "equal", "join", "list", "in", "otherwise", "and", "or", "if"):
        # Several lookups become one.
        return sum(part.op in ("table", "fixed") for part in expr.walk()) > 2
    return expr.op in (*_WORTH_A_TABLE, "call", "define", "cell_mask")


def tabulated(unit: Unit, expr: Expr) -> Expr:
    if expr.op == "table" or not _is_fixed(unit, expr):
        return expr
    closed = all(part.op == "constant" for part in expr.args)
    keys = keys_of(unit, expr) if closed or _is_worth_a_table(unit, expr) else None
    if keys is None:
        return expr
    if not keys:
        return _folded(unit, expr)
    parameters = tuple(Local(key.type) for key in keys)

    def abstracted(part: Expr) -> Expr:
        for key, parameter in zip(keys, parameters, strict=True):
            if _same(part, key):
                return unit.rewrite.settled(read(parameter, part.at))
        return unit.rewrite.settled(replace(part, args=tuple(map(abstracted, part.args))))

    return Expr(
        "table", expr.type, expr.at, tuple(keys), Memo(Definition(parameters, abstracted(expr)))
    )


def _folded(unit: Unit, expr: Expr) -> Expr:
    if expr.op == "fixed" and expr.args[0].data is not None:
        value = expr.data[1][expr.args[0].data]
    else:
        # One table's fuel serves all folding, which keeps loading quick whatever the rules say.
        scratch = unit.cache.get("scratch") or unit.cache.setdefault("scratch", Table(unit.layout))
        try:
            value = unit.definition(Definition((), expr))[0](scratch)
        except Fault:
            return expr
    return constant(value, expr.type if value is None else expr.type.certain(), expr.at)


def widest(unit: Unit, items: Expr) -> int | None:
    """Like `longest`, but it looks through all of a table that has few entries."""
    layout = unit.layout
    domains = {"player": layout.players, "place": len(layout.places), "piece": len(layout.pieces)}
    sizes = [0 if key.type.optional else domains.get(key.type.kind, 0) for key in items.args]
    if items.op != "table" or not 0 < prod(sizes) <= _MOST_SURVEYED:
        return longest(items, layout)
    compute, scratch = unit.definition(items.data.definition)[0], Table(layout)
    keys = [
        [
            n
            for n in range(size)
            if not key.type.members or layout.places[n].group in key.type.members
        ]
        for key, size in zip(items.args, sizes, strict=True)
    ]
    try:
        return max((len(compute(scratch, *key)) for key in product(*keys)), default=0)
    except Fault:
        return longest(items, layout)


def lower_table(w: Writer, expr: Expr) -> str:
    memo, unit = expr.data, w.unit
    values = [w.atom(key) for key in expr.args]
    key, result = values[0] if len(values) == 1 else tuple_of(values), w.fresh()
    compute, cost = unit.definition(memo.definition)
    computed = f"{unit.constant(compute)}(t, {', '.join(values)})"
    w.cost += 2
    missed = f"{unit.constant(memo)}.remember(t, {cost + 10}, {key}, {computed})"
    w.emit(f"try: {result} = {unit.constant(memo.known)}[{key}]")
    w.emit(f"except KeyError: {result} = {missed}", expr.at)
    return result
