"""Lowers calls: of the library, of plugins, and of the game's own definitions."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rulekit.compiler.lists import checked_size, counted, is_streamed, iterable
from rulekit.compiler.nodes import Remembered, Template
from rulekit.compiler.packing import packed, unpacked
from rulekit.compiler.passes.fusion import fused
from rulekit.compiler.ranking import ranked
from rulekit.compiler.unit import Unit, annotation
from rulekit.compiler.writer import UNCOUNTED_STEPS, Writer, blank
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Definition, Expr, constant
from rulekit.model.functions import Signature
from rulekit.model.types import FLAG, NUMBER, Type, Value, list_of
from rulekit.native.dialect import host
from rulekit.runtime.hashes import hashed, mixed
from rulekit.runtime.library.boards import Marks, marked
from rulekit.runtime.library.connections import (
    FINGERPRINT_BITS,
    board_print,
    kept_board,
    piece_print,
    place_print,
    places_print,
)
from rulekit.runtime.program import Code
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, Words

# A plugin's code cannot count its own steps, so each call pays a flat rate.
_PLUGIN_COST = 200


@cache
def _parameters(call: Code) -> dict[str, Value]:
    return {name: p.annotation for name, p in inspect.signature(call).parameters.items()}


def _context(w: Writer, function: Signature) -> list[str]:
    if function.reads == "players":
        seats = w.unit.once("seats", lambda: tuple(range(w.unit.layout.players)))
        return ["t.players" if w.unit.eliminates else w.unit.encoded(seats)]
    return {"nothing": [], "box": ["box"], "table": ["t"]}[function.reads]


def _argument(w: Writer, function: Signature, value: Expr, declared: Value) -> str:
    if not value.type.of:
        return w.atom(value)
    if declared == Marks:
        if isinstance(value, v.Constant):
            return w.unit.constant(marked(w.unit.box, value.value))
        w.cost += w.unit.box.places // 16
        marks = f"{w.unit.constant(marked)}(box, {iterable(w, value)})"
        return w.store(marks, value.type, value.at)
    if getattr(declared, "__origin__", None) is Iterable:
        return iterable(w, value, function.instant)
    return w.value(value) if function.instant else counted(w, value)


def _call(w: Writer, expr: v.Call) -> str:
    """Skips the call if it would be given none for something that it needs."""
    function = expr.function
    if function.plugin:
        arguments = [w.named(w.atom(argument), argument) for argument in expr.arguments]
        texts = [w.value(argument) for argument in arguments]
    elif written_out := _fused(w, expr, expr.arguments):
        return written_out
    else:
        declared = list(_parameters(function.call).values())[function.reads != "nothing" :]
        texts = [_argument(w, function, *pair) for pair in zip(expr.arguments, declared)]  # noqa: B905
    absent = [
        f"{text} is None"
        for text, value, (_, wanted) in zip(texts, expr.arguments, function.parameters, strict=True)
        if value.type.optional and not wanted.optional
    ]
    if function.plugin:
        return _plugin_call(w, expr, arguments, absent)
    sides = [max(board.columns, board.rows) for board in w.unit.layout.boards.values()]
    w.cost += 2 if function.instant else 8 + 40 * max(sides, default=0) * function.straight
    if function.reads == "box" and any(argument.type.of for argument in expr.arguments):
        w.cost += w.unit.box.places // 16  # It marks its sites among all places.
    made = _made(w, expr, texts)
    if function.instant and not absent and not any(is_streamed(w, one) for one in expr.arguments):
        return made
    return w.store(
        f"{blank(expr.type)} if {' or '.join(absent)} else {made}" if absent else made,
        expr.type,
        expr.at,
    )


def _fused(w: Writer, expr: v.Call | v.Keyed, arguments: Sequence[Expr]) -> str | None:
    call = expr.function.call
    if not w.unit.optimise or not arguments or not arguments[0].type.of:
        return None
    return fused(w, expr, call, dict(zip(_parameters(call), arguments)), blank(expr.type))  # noqa: B905


def _made(w: Writer, expr: v.Call | v.Keyed, texts: list[str]) -> str:
    function = expr.function
    last = [blank(expr.type)] * ("blank" in _parameters(function.call))
    return f"{w.unit.constant(function.call)}({', '.join(_context(w, function) + texts + last)})"


def _keys(w: Writer, expr: v.Keyed, items: Expr) -> Expr:
    key = expr.body
    if expr.function.name == "any" and key.type.kind != "flag":
        key = v.Present(FLAG, key.at, key) if key.type.optional else constant(True, FLAG, key.at)
    if isinstance(key, v.Read) and key.local is expr.element:
        return items
    return w.unit.rewrite.settled(v.Each(list_of(key.type), expr.at, items, expr.element, key))


def _keyed(w: Writer, expr: v.Keyed) -> str:
    function, wanted = expr.function, _parameters(expr.function.call)
    lists = {"items": expr.source}
    if "items" in wanted:
        lists["items"] = w.named(w.atom(expr.source), expr.source)
    keys = lists["keys"] = _keys(w, expr, lists["items"])
    if list(wanted) == ["keys"] and (written_out := _fused(w, expr, [keys])):
        return written_out
    if "ranks" in wanted:
        keys = lists["keys"] = w.named(w.atom(keys), keys)
        # A function that sees the keys passes over none itself.
        order = expr.body.type.certain() if "keys" in wanted else expr.body.type
        lists["ranks"] = ranked(w.unit, keys, list_of(order))
    texts = [_argument(w, function, lists[name], wanted[name]) for name in wanted if name in lists]
    result = w.store(_made(w, expr, texts), expr.type, expr.at)
    return checked_size(w, result, expr) if expr.type.depth > 1 else result


def _through_host(unit: Unit, function: Signature) -> Code:
    texts, kinds = unit.box.texts, [kind for _, kind in function.parameters]

    @host(writes=function.returns is None)
    def call(t: Table, words: Words) -> list[Word]:
        return texts.pack([function.call(t, *texts.unpack(words, 0, kinds))])

    return call


def _plugin_call(w: Writer, expr: v.Call, arguments: list[Expr], absent: list[str]) -> str:
    call = w.unit.once(expr.function, lambda: _through_host(w.unit, expr.function))
    result = w.store(blank(expr.type), expr.type)
    with w.block(f"if not ({' or '.join(absent) or False})"):
        w.charge(str(_PLUGIN_COST), expr.at)
        made = f"{w.unit.constant(call)}(t, {packed(w, arguments)})"
        words = w.store(made, Type("list", of=FLAG), expr.at)
        w.emit(f"{result} = {next(unpacked(words, [expr.type]))}")
    return result


def _written(unit: Unit, definition: Definition, is_free: bool) -> Writer:
    w = Writer(unit, definition.body.at, is_free)
    for local in definition.parameters:
        w.parameter(w.declare(local), local.type)
    w.emit(f"return {w.value(definition.body)}")
    return w


def function_for(unit: Unit, definition: Definition) -> tuple[Code, int]:
    """Its function, and the steps that a call takes without counting them."""
    if definition not in unit.cache:
        w = _written(unit, definition, False)
        w.pay_on_entry(0 if definition.recurses else UNCOUNTED_STEPS)
        function = w.finish(annotation(definition.body.type), name=unit.name_of(definition))
        unit.cache[definition] = function, w.cost + 4
    compiled: tuple[Code, int] = unit.cache[definition]
    return compiled


def free_function(unit: Unit, definition: Definition, decorator: str = "") -> Code:
    """For a definition that reads nothing on the table."""
    if ("free", definition) not in unit.cache:
        result = annotation(definition.body.type)
        unit.cache["free", definition] = _written(unit, definition, True).finish(result, decorator)
    function: Code = unit.cache["free", definition]
    return function


def _define(w: Writer, expr: v.Define) -> str:
    arguments = [w.steady(w.value(argument), argument.type) for argument in expr.arguments]
    if w.is_free:
        function = free_function(w.unit, expr.definition)
    else:
        function, cost = function_for(w.unit, expr.definition)
        w.cost += cost
        arguments.insert(0, "t")
    return w.store(f"{w.unit.constant(function)}({', '.join(arguments)})", expr.type, expr.at)


def _recursion(w: Writer, expr: v.Recursion) -> str:
    w.unit.awaited.append(expr.definition)
    arguments = [w.steady(w.value(argument), argument.type) for argument in expr.arguments]
    call = f"{w.unit.name_of(expr.definition)}({', '.join(['t', *arguments])})"
    with w.deeper("nesting", expr.circle, expr.at):
        return w.store(call, expr.type, expr.at)


def _fingerprint(w: Writer, expr: v.Fingerprint) -> str:
    unit, key = w.unit, "1"
    for item in expr.items:
        key = w.store(
            f"{unit.constant(hashed)}({key}, {w.value(_printed(w, item))})", origin=expr.at
        )
        w.cost += 10
    return f"({unit.constant(mixed)}({key}, 0) & {FINGERPRINT_BITS})"


def _printed(w: Writer, item: Expr) -> Expr:
    """A value as numbers that do not depend on how the game was compiled."""
    kind, known = item.type, w.unit.rewrite(item)
    if w.unit.optimise and isinstance(known, v.Constant) and kind.is_list_of("place"):
        board = kept_board(w.unit.box, known.value)
        if board is not None:
            w.cost += 20
            kept = f"{w.unit.constant(board_print)}(t, {board}, {len(known.value)})"
            return Template(NUMBER, item.at, kept)
    if kind.kind in ("piece", "place") or kind.is_list_of("place"):
        call = places_print if kind.of else piece_print if kind.kind == "piece" else place_print
        return Template(NUMBER, item.at, f"{w.unit.constant(call)}(t, {{}})", (item,))
    if kind.of and kind.innermost.kind in ("piece", "place"):
        element = v.Local(kind.of, item)
        one = _printed(w, v.read(element, item.at))
        return w.unit.rewrite.settled(v.Each(list_of(one.type), item.at, item, element, one))
    if kind.of:
        item = w.named(counted(w, item), item)
    return ranked(w.unit, item, kind) if kind.innermost.kind in ("name", "text") else item


def _noted(w: Writer, expr: v.Noted) -> str:
    w.emit(f"note_rule(t, {w.value(expr.piece)}, {expr.rule})")
    return w.value(expr.body)


def remembering_function(unit: Unit, expr: Remembered) -> Code:
    return free_function(unit, expr.definition, f"@remembered({', '.join(map(str, expr.sizes))})")


def _looked_up(w: Writer, expr: Remembered, entries: list[Value], for_none: Value) -> str:
    (key,), table = expr.keys, w.unit.constant(entries)
    if not key.type.optional:
        return f"{table}[{w.value(key)}]"
    name = w.atom(key)
    absent = "NOTHING" if for_none == [] else w.unit.constant(for_none)
    return f"({absent} if {name} is None else {table}[{name}])"


def _remembered(w: Writer, expr: Remembered) -> str:
    if expr.entries:
        return _looked_up(w, expr, *expr.entries)
    function = w.unit.constant(remembering_function(w.unit, expr))
    w.cost += 2 + 20 * any(key.type.kind == "number" for key in expr.keys)
    return w.store(f"{function}({', '.join(map(w.value, expr.keys))})", expr.type, expr.at)


LOWERINGS: dict[type, Callable[..., str]] = {
    v.Call: _call,
    v.Keyed: _keyed,
    v.Define: _define,
    v.Recursion: _recursion,
    v.Noted: _noted,
    v.Fingerprint: _fingerprint,
    Remembered: _remembered,
}
