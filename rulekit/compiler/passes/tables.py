"""Works out once whatever depends only on the layout: now if it can be, else at its first use."""

from collections.abc import Sequence
from itertools import product
from math import prod

from rulekit.compiler.calls import free_function, remembering_function
from rulekit.compiler.facts import binders, can_fail, free_locals, has_no_repeats, longest
from rulekit.compiler.nodes import Remembered
from rulekit.compiler.unit import Unit
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Definition, Expr, Local, constant, read
from rulekit.model.functions import Fault
from rulekit.model.types import Value

_WORTH_A_TABLE = (v.Iteration, v.Flatten, v.Without, v.Compact, v.Call, v.Define)
_LOOKUPS = (v.FixedAttribute, v.Equal, v.Join, v.ListOf, v.In, v.Otherwise, v.Logic, v.Conditional)
_FIXED = (
    *(*_WORTH_A_TABLE, *_LOOKUPS, Remembered),
    *(v.Constant, v.Read, v.Range, v.Lone, v.Index, v.Let, v.Rank, v.Not, v.Present, v.Needed),
    *(v.Order, v.Arithmetic, v.Total),
)
_MOST_KEYS = 3
_MOST_ENTRIES = 300_000
# The elements that one table may hold, so that memory stays flat however long a run is.
_ROOM = 1_000_000
# This work is not paid for in fuel, so it must be known to be small: for one value, and for all
# that is folded, which keeps loading quick whatever the rules say.
_MOST_WORK = 100_000
_MOST_FOLDING = 3_000_000
_MOST_FILLING = 10_000
# A table has room for small numbers only, and any other may be worked out afresh each time.
_SMALL_NUMBERS, _MOST_WORK_AFRESH = 32, 1_000


def _is_fixed(unit: Unit, expr: Expr) -> bool:
    """Whether the operation itself, leaving its operands aside, reads nothing that can change."""
    if isinstance(expr, v.Call | v.Keyed):
        reads = expr.function.reads
        return reads != "table" and (reads != "players" or not unit.eliminates)
    if isinstance(expr, v.Define):
        parts = unit.rewrite(expr.definition.body).walk()
        key = "fixed", expr.definition
        return bool(unit.once(key, lambda: all(_is_fixed(unit, part) for part in parts)))
    return isinstance(expr, _FIXED)


def _length(unit: Unit, items: Expr) -> int:
    most = longest(items, unit.layout)
    return _MOST_WORK if most is None else most


def _work(unit: Unit, expr: Expr) -> int:
    """A bound on its steps, or a number over `_MOST_WORK`."""
    if isinstance(expr, v.Iteration):
        rounds = _length(unit, expr if isinstance(expr, v.Reach) else expr.source)
        return _work(unit, expr.source) + 1 + rounds * (1 + _work(unit, expr.body))
    work = 1 + sum(_work(unit, part) for part in expr.parts)
    if isinstance(expr, v.Define | Remembered):
        body = expr.definition.body
        work += unit.once(("work", body), lambda: _work(unit, unit.rewrite(body)))
    elif isinstance(expr, v.Range | v.Flatten | v.Join):
        work += _length(unit, expr)
    elif not isinstance(expr, v.Let | v.Index | v.Conditional | v.Otherwise):
        work += sum(_length(unit, part) for part in expr.parts if part.type.of)
    return work


def _domain(unit: Unit, key: Expr) -> int:
    """For how many values of a key a table has room, or 0 if it cannot be a key."""
    box = unit.box
    if key.type.kind == "name" and key.type.members:
        return int(max(box.texts.encode(key.type.members))) + 1
    sizes = {"player": box.players, "piece": box.pieces, "place": box.places, "flag": 2}
    sizes["number"] = _SMALL_NUMBERS
    return sizes.get(key.type.kind, 0)


def keys_of(unit: Unit, expr: Expr) -> list[Expr] | None:
    """The few single values that an expression depends on, besides the layout, if that is all."""
    keys: list[Expr] = []
    inner = binders(expr)
    pending = [expr]
    while pending:
        part = pending.pop()
        is_read = isinstance(part, v.Read)
        if isinstance(part, v.Read) and part.local in inner:
            continue
        if not is_read and _is_fixed(unit, part):
            pending += part.parts
            continue
        if part is expr or not _domain(unit, part):
            return None
        if not is_read and (can_fail(part) or not inner.isdisjoint(free_locals(part))):
            return None
        if not any(_same(part, key) for key in keys):
            keys.append(part)
        if len(keys) > _MOST_KEYS:
            return None
    return keys


def _same(first: Expr, second: Expr) -> bool:
    match first, second:
        case v.Read(local=one), v.Read(local=other):
            return one is other
        case v.Lookup(what=what), v.Lookup() as lookup if lookup.what == what:
            return _same(first.parts[0], second.parts[0])
    return first is second


def _is_worth_a_table(expr: Expr) -> bool:
    if isinstance(expr, v.Let):
        return _is_worth_a_table(expr.body)
    if isinstance(expr, _LOOKUPS):
        # Several lookups become one.
        return sum(isinstance(part, Remembered | v.FixedAttribute) for part in expr.walk()) > 2
    return isinstance(expr, _WORTH_A_TABLE)


def _has_numbers(keys: Sequence[Expr]) -> bool:
    return any(key.type.kind == "number" for key in keys)


def tabulated(unit: Unit, expr: Expr) -> Expr:
    if isinstance(expr, Remembered) or not _is_fixed(unit, expr):
        return expr
    closed = all(isinstance(part, v.Constant) for part in expr.parts)
    keys = keys_of(unit, expr) if closed or _is_worth_a_table(expr) else None
    if keys is None or (work := _work(unit, expr)) > _MOST_WORK:
        return expr
    if not keys:
        return _folded(unit, expr, work)
    if _has_numbers(keys) and not any(isinstance(part, v.Iteration) for part in expr.walk()):
        return expr
    sizes = tuple(_domain(unit, key) for key in keys)
    entries = prod(size + 1 for size in sizes)
    if entries > _MOST_ENTRIES or (expr.type.of and entries * _length(unit, expr) > _ROOM):
        return expr
    if _has_numbers(keys) and work > _MOST_WORK_AFRESH:
        return expr
    parameters = tuple(Local(key.type) for key in keys)

    def abstracted(part: Expr) -> Expr:
        for key, parameter in zip(keys, parameters, strict=True):
            if _same(part, key):
                return unit.rewrite.settled(read(parameter, part.at))
        return unit.rewrite.settled(part.with_parts(abstracted))

    definition = Definition(parameters, abstracted(expr))
    table = Remembered(expr.type, expr.at, definition, tuple(keys), sizes)
    table.entries = _filled(unit, table, work)
    return table


def _filled(unit: Unit, table: Remembered, work: int) -> tuple[list[Value], Value] | None:
    """A small table of one key is filled now, since an index is far quicker than a call."""
    key, size = table.keys[0].type, table.sizes[0]
    if len(table.keys) > 1 or key.kind not in ("player", "piece", "place"):
        return None
    if size * work > _MOST_FILLING or not _may_fold(unit, size * work):
        return None
    compute = free_function(unit, Definition(table.definition.parameters, table.definition.body))
    try:
        return list(map(compute, range(size))), compute(None) if key.optional else None
    except (Fault, TypeError):
        # The key may never take that value: its type can rule out places with no row, say.
        return None


def _may_fold(unit: Unit, work: int) -> bool:
    unit.cache["folding"] = unit.cache.get("folding", 0) + work
    return bool(unit.cache["folding"] <= _MOST_FOLDING)


def _folded(unit: Unit, expr: Expr, work: int) -> Expr:
    match expr:
        case v.FixedAttribute(subject=v.Constant(value=int(subject))):
            value = expr.column[subject]
        case _:
            if not _may_fold(unit, work):
                return expr
            try:
                words = free_function(unit, Definition((), expr))()
            except Fault:
                return expr
            value = unit.box.texts.decode(words, expr.type)
    return constant(value, expr.type if value is None else expr.type.certain(), expr.at)


def _values(unit: Unit, key: Expr) -> Sequence[int]:
    kind, places = key.type, unit.layout.places
    if kind.kind == "name":
        return list(unit.box.texts.encode(kind.members))
    numbers = range(_domain(unit, key))
    return [n for n in numbers if places[n].group in kind.members] if kind.members else numbers


def survey(unit: Unit, items: Expr) -> tuple[int | None, bool]:
    """`longest` and `has_no_repeats`, but it looks through all of a table that has few entries."""
    told = longest(items, unit.layout), has_no_repeats(items)
    if not isinstance(items, Remembered) or any(key.type.optional for key in items.keys):
        return told
    if _has_numbers(items.keys) or prod(items.sizes) * _work(unit, items) > _MOST_WORK:
        return told
    compute = remembering_function(unit, items)
    try:
        found = [compute(*key) for key in product(*(_values(unit, key) for key in items.keys))]
    except Fault:
        return told
    return max(map(len, found), default=0), all(len(set(one)) == len(one) for one in found)
