"""Lists: displays, items, slices and methods. The fast paths are inline, the rest is `prelude`."""

from collections.abc import Sequence

from rulekit.native import prelude
from rulekit.native.calls import bits, from_bits, helper
from rulekit.native.errors import Misfit
from rulekit.native.layout import HEADER
from rulekit.native.scope import Scope
from rulekit.native.values import (
    BLANK,
    FAILURE,
    NONE,
    NOTHING,
    WORD,
    Code,
    Known,
    Stream,
    Type,
    Value,
    after,
    fits,
    join,
)

_TO_OFFSET = "i32.wrap_i64 i32.const 3 i32.shl i32.add"
_SEARCHES = {"index": prelude.index, "count": prelude.count_of}


def effect(text: str) -> Code:
    """The None that a method gives."""
    return Code(f"{text} i64.const {NONE}", NOTHING)


def length(xs: Code) -> str:
    if xs.span and xs.simple:
        return f"i64.const {xs.span.length}"
    return f"{xs.text} i32.wrap_i64 i64.load32_u"


def _address(xs: Code, position: str) -> str:
    start = f"i32.const {xs.span.start}" if xs.span else f"{xs.text} i32.wrap_i64 i32.load offset=8"
    return f"{start} {position} {_TO_OFFSET}"


def unchecked_item(xs: Code, position: str) -> Code:
    kind = xs.type.item
    if xs.span and xs.span.rows:
        text = f"{position} i64.const {HEADER} i64.mul i64.const {xs.span.start} i64.add"
        return Code(text, kind, resident=True)
    return Code(f"{_address(xs, position)} {kind.wasm}.load", kind)


def _checked(scope: Scope, xs: Code, index: Value) -> tuple[str, str]:
    """Instructions that give up on an index out of range, and those that then read it."""
    if isinstance(index, Known) and isinstance(index.value, int) and index.value < 0:
        index = Code(f"{length(xs)} {scope.word(index)} i64.add", WORD)
    setup, position = scope.hold(scope.convert(index, WORD))
    if scope.body.is_huge:  # Dividing by zero traps too, and needs no block.
        check = f"i32.const 0 {position.text} {length(xs)} i64.lt_u i32.div_u drop"
    else:
        check = f"{position.text} {length(xs)} i64.ge_u br_if $fail"
    return f"{setup}{check}", position.text


def item(scope: Scope, owner: Value, index: Value) -> Value:
    if isinstance(owner, Known) and isinstance(index, Known):
        try:
            return Known(owner.value[index.value])
        except LookupError:
            return FAILURE
        except TypeError as error:
            raise Misfit(error) from None
    setup, xs = scope.hold(scope.listed(owner))
    if (
        xs.span
        and xs.span.rows
        and isinstance(index, Known)
        and index.value in range(xs.span.length)
    ):
        row = f"i64.const {xs.span.start + HEADER * index.value}"
        return after(setup, Code(row, xs.type.item, True, True, True))
    check, position = _checked(scope, xs, index)
    return after(setup + check, unchecked_item(xs, position))


def _changeable(scope: Scope, owner: Value) -> Code:
    xs = scope.listed(owner)
    if xs.span:
        raise Misfit("a fixed list, or a record's list of rows, cannot be changed")
    return xs


def set_item(scope: Scope, owner: Value, index: Value, value: Value) -> str:
    first, held = scope.hold(value)
    second, xs = scope.hold(_changeable(scope, owner))
    stored = scope.convert(held, xs.type.item)
    scope.body.escapes += scope.is_lazy and stored.type.depth > 0
    check, position = _checked(scope, xs, index)
    return f"{first}{second}{check} {_address(xs, position)} {stored.text} {stored.type.wasm}.store"


def fresh(scope: Scope, code: Code, kind: Type) -> Code:
    scope.body.allocations += 1
    return Code(code.text, kind._replace(holes=kind.holes & ~1))


def display(scope: Scope, values: Sequence[Value]) -> Code:
    kind = BLANK
    for value in values:
        kind = join(kind, scope.type_of(value))
    size = len(values)
    if size > 4 and not kind.depth and all(isinstance(value, Known) for value in values):
        constant = Known([value.value for value in values if isinstance(value, Known)])
        return fresh(scope, helper(scope, prelude.copy, constant), kind.listed)
    local = scope.body.temporary()
    parts = [helper(scope, prelude.new, Known(size), Known(size or 8)).text, f"local.set {local}"]
    for position, value in enumerate(values):
        parts.append(f"local.get {local} i32.wrap_i64 {scope.convert(value, kind).text}")
        parts.append(f"{kind.wasm}.store offset={HEADER + 8 * position}")
    return fresh(scope, Code(f"{' '.join(parts)} local.get {local}", WORD), kind.listed)


def collect(scope: Scope, stream: Stream) -> Code:
    local, kind = scope.body.temporary(), BLANK

    def add(value: Value) -> str:
        nonlocal kind
        code = scope.lower(value)
        if kind != BLANK and kind.is_float != code.type.is_float:
            raise Misfit("a list cannot hold both words and floats")
        kind = join(kind, code.type)
        return _append(scope, Code(f"local.get {local}", WORD, simple=True), code)

    start = helper(scope, prelude.new, Known(0), Known(8)).text
    text = f"{stream.setup} {start} local.set {local} {stream.produce(add)} local.get {local}"
    return fresh(scope, Code(text, WORD), kind.listed)


def _append(scope: Scope, owner: Code, value: Code) -> str:
    if scope.body.is_huge:
        return f"{helper(scope, prelude.append, owner, value).text} drop"
    first, xs = scope.hold(owner)
    second, value = scope.hold(value)
    count, header = scope.body.temporary(), f"{xs.text} i32.wrap_i64"
    following = f"local.get {count} i64.const 1 i64.add"
    return (
        f"{first}{second}{header} i64.load32_u local.tee {count} {header} i64.load32_u offset=4 "
        f"i64.eq if {helper(scope, prelude.grow, xs, following).text} drop end "
        f"{_address(xs, f'local.get {count}')} {value.text} {value.type.wasm}.store "
        f"{header} {following} i64.store32"
    )


def _pop_last(scope: Scope, owner: Code) -> Code:
    setup, xs = scope.hold(owner)
    check, position = _checked(scope, xs, Known(-1))
    shorten = f"{xs.text} i32.wrap_i64 {position} i64.store32"
    return after(f"{setup}{check} {shorten}", unchecked_item(xs, position))


def _bounds(scope: Scope, low: Value | None, high: Value | None) -> tuple[str, str]:
    return scope.word(low or Known(0)), scope.word(high or Known(prelude.LONGEST))


def cut(scope: Scope, owner: Value, low: Value | None, high: Value | None) -> Code:
    xs = scope.listed(owner)
    if low is None and high is None:
        return fresh(scope, helper(scope, prelude.copy, xs), xs.type)
    return fresh(scope, helper(scope, prelude.cut, xs, *_bounds(scope, low, high)), xs.type)


def backwards(scope: Scope, owner: Value) -> Code:
    twin = cut(scope, owner, None, None)
    return helper(scope, prelude.reverse, twin).typed(twin.type)


def delete_slice(scope: Scope, owner: Value, low: Value | None, high: Value | None) -> str:
    xs = _changeable(scope, owner)
    start, stop = _bounds(scope, low, high)
    if high is None:
        return f"{helper(scope, prelude.truncate, xs, start).text} drop"
    return f"{helper(scope, prelude.delete_slice, xs, start, stop).text} drop"


def _source(scope: Scope, value: Value, xs: Code) -> Code:
    source = collect(scope, value) if isinstance(value, Stream) else scope.listed(value)
    return scope.convert(source, xs.type)


def replace_all(scope: Scope, owner: Value, value: Value) -> str:
    xs = _changeable(scope, owner)
    setup, source = scope.hold(_source(scope, value, xs))
    scope.may_grow(xs)
    return f"{setup}{helper(scope, prelude.write_from, xs, Known(0), source).text} drop"


def common_type(first: Type, second: Type) -> Type:
    kind = join(first, second)
    if not (fits(first, kind) and fits(second, kind)):
        raise Misfit(f"{first} and {second} do not go together")
    return kind


def concatenate(scope: Scope, left: Value, right: Value) -> Code:
    xs, ys = scope.listed(left), scope.listed(right)
    return fresh(scope, helper(scope, prelude.concatenate, xs, ys), common_type(xs.type, ys.type))


def repeat(scope: Scope, xs: Code, times: Value) -> Code:
    return fresh(scope, helper(scope, prelude.repeat, xs, scope.word(times)), xs.type)


def filled(scope: Scope, value: Value, times: Value) -> Code:
    code = scope.lower(value)
    return fresh(scope, helper(scope, prelude.filled, code, scope.word(times)), code.type.listed)


def sought(scope: Scope, xs: Code, value: Value) -> tuple[Code, Type]:
    """What a search of the list looks for, and the type as which items are compared with it."""
    kind = common_type(xs.type, join(xs.type.item, scope.type_of(value)).listed).item
    return scope.convert(value, kind), kind if kind.depth or kind.is_float else WORD


def method(scope: Scope, owner: Value, name: str, arguments: Sequence[Value]) -> Code:
    match name, arguments:
        case "copy", []:
            return cut(scope, owner, None, None)
        case (("index" | "count"), [value]):
            xs = scope.listed(owner)
            return helper(scope, _SEARCHES[name], xs, *sought(scope, xs, value))
    xs = _changeable(scope, owner)
    kind = xs.type.item
    if name in ("append", "extend", "insert"):
        scope.may_grow(xs)
    match name, arguments:
        case "append", [value]:
            return effect(_append(scope, xs, scope.convert(value, kind)))
        case "extend", [value]:
            return helper(scope, prelude.extend, xs, _source(scope, value, xs))
        case "insert", [position, value]:
            stored = bits(scope.convert(value, kind))
            return helper(scope, prelude.insert, xs, scope.word(position), stored)
        case "pop", []:
            return _pop_last(scope, xs)
        case "pop", [position]:
            return from_bits(helper(scope, prelude.pop, xs, scope.word(position)).text, kind)
        case "remove", [value]:
            return helper(scope, prelude.remove, xs, *sought(scope, xs, value))
        case "clear", []:
            return effect(f"{xs.text} i32.wrap_i64 i32.const 0 i32.store")
        case "reverse", []:
            return effect(f"{helper(scope, prelude.reverse, xs).text} drop")
        case "sort", [] if not kind.depth and not kind.is_float:
            return helper(scope, prelude.sort, xs)
    raise Misfit(f"a {xs.type} has no such `{name}` in the dialect")
