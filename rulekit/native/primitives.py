"""Python's built-in functions, as far as the dialect has them."""

from collections.abc import Callable, Sequence
from typing import Any

from rulekit.native import dialect, lists, prelude, records, streams
from rulekit.native.calls import call
from rulekit.native.errors import Misfit
from rulekit.native.operators import fold
from rulekit.native.scope import Scope
from rulekit.native.values import FLOAT, WORD, Code, Group, Known, Stream, Value, after, flag, join

_PURE = (len, abs, min, max, int, float, bool, isinstance, sum, any, all)
_REDUCTIONS: dict[Any, Callable[..., Any]] = {
    any: prelude.any_of,
    all: prelude.all_of,
    sum: prelude.sum_of,
}


def primitive(scope: Scope, function: Any, arguments: Sequence[Value]) -> Value:
    name = getattr(function, "__name__", "this")
    module = getattr(function, "__module__", None)
    fixed = [value.value for value in arguments if isinstance(value, Known)]
    if len(fixed) == len(arguments) and (function in _PURE or module == "math"):
        return fold(function, *fixed)
    if function in (dialect.save, dialect.load):
        return records.snapshot(scope, function is dialect.save, arguments)
    match name if module in ("builtins", "math") else "", arguments:
        case "len", [Group(items)] if not scope.hold_all(items)[0]:
            return Known(len(items))
        case "len", [value]:
            xs = scope.listed(value)
            return Known(xs.span.length) if xs.span and xs.simple else Code(lists.length(xs), WORD)
        case "isinstance", [value, Known(wanted)] if wanted is list:
            return Known(isinstance(value, Code) and value.type.depth > 0)
        case "range", _:
            return streams.counting(scope, arguments)
        case "reversed", [value]:
            return streams.backwards(scope, value)
        case "enumerate", [value]:
            return streams.numbered(scope, value, Known(0))
        case "enumerate", [value, start]:
            return streams.numbered(scope, value, start)
        case "list", []:
            return lists.display(scope, [])
        case "list", [value]:
            return _list_of(scope, value)
        case "sorted", [value]:
            setup, xs = scope.hold(_list_of(scope, value))
            return after(f"{setup}{lists.method(scope, xs, 'sort', []).text} drop", xs)
        case (("any" | "all" | "sum"), [value]):
            return call(scope, _REDUCTIONS[function], [value])
        case (("min" | "max"), [first, second, *others]):
            for other in (second, *others):
                first = _extreme(scope, name == "min", first, other)
            return first
        case (("bool" | "int" | "float" | "abs" | "sqrt"), [value]):
            return _of_number(scope, name, value)
    raise Misfit(f"this use of `{name}` is not in the dialect")


def _list_of(scope: Scope, value: Value) -> Code:
    if isinstance(value, Group):
        return lists.display(scope, value.items)
    if isinstance(value, Stream) or not scope.is_data(value):
        return lists.collect(scope, streams.stream_of(scope, value))
    return lists.cut(scope, value, None, None)


def _extreme(scope: Scope, least: bool, left: Value, right: Value) -> Code:
    kind = FLOAT if join(scope.type_of(left), scope.type_of(right)).is_float else WORD
    first, a = scope.hold(scope.convert(left, kind))
    second, b = scope.hold(scope.convert(right, kind))
    beats = f"{kind.wasm}.{'lt' if least else 'gt'}{'' if kind.is_float else '_s'}"
    return Code(f"{first}{second}{b.text} {a.text} {b.text} {a.text} {beats} select", kind)


def _of_number(scope: Scope, name: str, value: Value) -> Value:
    if name == "bool":
        test = scope.truth(value)
        return Known(test) if isinstance(test, bool) else flag(test)
    if name == "float":
        return scope.convert(value, FLOAT)
    if name == "sqrt":
        setup, x = scope.hold(scope.convert(value, FLOAT))
        return Code(f"{setup}{x.text} f64.const 0 f64.lt br_if $fail {x.text} f64.sqrt", FLOAT)
    code = scope.lower(value)
    if code.type.is_float:
        if name == "int":
            return Code(f"{code.text} i64.trunc_f64_s", WORD)
        return Code(f"{code.text} f64.abs", FLOAT)
    code = scope.convert(code, WORD)
    return code if name == "int" else _magnitude(scope, code)


def _magnitude(scope: Scope, code: Code) -> Code:
    setup, x = scope.hold(code)
    negative = f"{x.text} i64.const 0 i64.lt_s"
    return Code(f"{setup}i64.const 0 {x.text} i64.sub {x.text} {negative} select", WORD)


def word_method(scope: Scope, owner: Value, name: str) -> Value:
    """`bit_count` or `bit_length`, which both ignore the sign."""
    if isinstance(owner, Known):
        return fold(getattr(int, name), owner.value)
    magnitude = _magnitude(scope, scope.convert(owner, WORD)).text
    if name == "bit_count":
        return Code(f"{magnitude} i64.popcnt", WORD)
    return Code(f"i64.const 64 {magnitude} i64.clz i64.sub", WORD)
