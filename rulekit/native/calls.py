"""Calls of dialect functions: inlined, fused as streams, or made to a variant of their own."""

import ast
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import prod
from types import FunctionType, MethodType
from typing import Any

from rulekit.native import prelude
from rulekit.native.errors import Misfit
from rulekit.native.hints import Bindings, Hint
from rulekit.native.layout import ARENA
from rulekit.native.program import Body, Program, Variant
from rulekit.native.scope import Scope
from rulekit.native.sources import Definition
from rulekit.native.values import (
    NONE,
    WORD,
    Code,
    Consumer,
    Known,
    Stream,
    Type,
    Value,
    after,
    join,
)

SMALL_BYTECODE = 160
# The same for a call in the prelude, and for one in a loop of a function that has none.
HOT_BYTECODE = 420
DEEPEST_INLINING = 4
DEEPEST_FUSION = 30
DEEPEST_LIST = 16
DEEPEST_NESTING = 4
MOST_VARIANTS = 50_000
# A table holds each remembered word xor this, so that untouched memory means "not yet".
UNLIKELY = 0x5BD1_E995_9E37_79B9


@dataclass
class Closure:
    """A nested function, with the scope whose names it reads."""

    definition: Definition
    scope: Scope


def call(scope: Scope, callee: object, given: Sequence[Value], inline: bool = True) -> Value:
    sizes = getattr(callee, "remembered_sizes", None)
    callee = getattr(callee, "__wrapped__", callee)
    if isinstance(callee, Closure):
        definition, parent = callee.definition, callee.scope
    elif isinstance(callee, FunctionType):
        definition, parent = scope.program.definition(callee), None
    else:
        raise Misfit("this cannot be called in the dialect")
    bindings = dict(parent.bindings) if parent else {}
    arguments = _match(scope, definition, given, bindings)
    for name, value in arguments.items():
        if definition.parameters[name].growable and isinstance(value, Code):
            scope.body.escapes += scope.is_lazy and not value.resident
    if definition.is_generator:
        return _generator(scope, definition, arguments, bindings, parent)
    fused = parent or any(not isinstance(value, Known | Code) for value in arguments.values())
    is_hot = scope.is_repeated and not definition.has_loops
    is_hot |= scope.definition.code.co_filename == prelude.__file__
    limit = HOT_BYTECODE if is_hot else SMALL_BYTECODE
    small = definition.size <= limit and scope.inlining < DEEPEST_INLINING
    if fused or (inline and small and sizes is None and not scope.body.is_huge):
        setup, held = scope.hold_all(arguments.values(), bool(fused or scope.definition.shared))
        inner = _inner_scope(scope, definition, bindings, parent)
        result = _expand(inner, dict(zip(arguments, held, strict=True)))
        return after(setup, scope.lower(result)) if setup else result
    return _call_variant(scope, definition, arguments, bindings, sizes)


def helper(scope: Scope, function: Callable[..., Any], *given: Value | str | Type) -> Code:
    """Calls the prelude, to which lists and floats are words. A string is a word's instructions."""
    values: list[Value] = []
    for value in given:
        if isinstance(value, Type):
            values.append(Known(value))
        else:
            values.append(Code(value if isinstance(value, str) else bits(scope.lower(value)), WORD))
    return scope.lower(call(scope, function, values, inline=function is prelude.new))


def bits(code: Code) -> str:
    return f"{code.text} i64.reinterpret_f64" if code.type.is_float else code.text


def from_bits(text: str, kind: Type) -> Code:
    return Code(f"{text} f64.reinterpret_i64" if kind.is_float else text, kind)


def _match(
    scope: Scope, definition: Definition, given: Sequence[Value], bindings: Bindings
) -> dict[str, Value]:
    """Binds the TypeVars, and converts each argument to its parameter's type."""
    hints = definition.parameters
    missing = len(hints) - len(given)
    if not 0 <= missing <= len(definition.defaults):
        raise Misfit(f"`{definition.tree.name}` takes {len(hints)} arguments")
    defaults = map(Known, definition.defaults[len(definition.defaults) - missing :])
    arguments: dict[str, Value] = dict(zip(hints, [*given, *defaults], strict=True))
    data = []
    for name, value in arguments.items():
        hint = hints[name]
        if hint.is_data and scope.is_data(value):
            hint.bind(scope.type_of(value), bindings)
            data.append(name)
        elif isinstance(value, Known):
            if hint.kind in ("word", "float") and not hint.depth:
                scope.convert(value, hint.type(bindings))
        elif not hint.is_data and not (hint.stream and isinstance(value, Stream)):
            raise Misfit(f"`{name}` of `{definition.tree.name}` needs a fixed value")
        elif not hint.stream:
            raise Misfit(f"`{name}` of `{definition.tree.name}` is not an Iterable")
    for name in data:
        wanted = _parameter_type(hints[name], scope.type_of(arguments[name]), bindings)
        arguments[name] = scope.adapt(arguments[name], wanted)
    return arguments


def _parameter_type(hint: Hint, given: Type, bindings: Bindings) -> Type:
    wanted = hint.type(bindings)
    if hint.kind == "open" or (wanted.depth and given.depth > wanted.depth):
        wanted = join(wanted, given)
    if wanted.depth > DEEPEST_LIST:
        raise Misfit("lists nest without end")
    return wanted


def _inner_scope(
    scope: Scope, definition: Definition, bindings: Bindings, parent: Scope | None
) -> Scope:
    if scope.inlining > DEEPEST_FUSION:
        raise Misfit("a generator, a nested function or one that takes a stream cannot recurse")
    inner = Scope(scope.program, scope.body, definition, parent)
    inner.bindings, inner.inlining = bindings, scope.inlining + 1
    inner.is_lazy, inner.is_called_in_loop = parent is not None, scope.is_repeated
    scope.body.size += definition.size
    return inner


def _enter(scope: Scope, arguments: dict[str, Value]) -> str:
    """Binds the parameters. Only one that is assigned needs a variable."""
    text, definition = "", scope.definition
    for name, value in arguments.items():
        if name not in definition.assignments and name not in definition.shared:
            scope.known[name] = value
            continue
        hint = definition.parameters[name]
        if hint.is_data and scope.is_data(value):
            scope.declare(name, _parameter_type(hint, scope.type_of(value), scope.bindings))
        text += scope.assign(name, value) + " "
    return text


def _generator(
    scope: Scope,
    definition: Definition,
    arguments: dict[str, Value],
    bindings: Bindings,
    parent: Scope | None,
) -> Stream:
    setup, held = scope.hold_all(arguments.values(), copy=True)

    def produce(consumer: Consumer) -> str:
        inner = _inner_scope(scope, definition, bindings, parent)
        inner.consumer, inner.is_lazy, inner.exit = consumer, True, scope.program.label()
        entry = _enter(inner, dict(zip(arguments, held, strict=True)))
        return f"{entry} block {inner.exit} {inner.run(definition.body)} end"

    return Stream(setup, produce)


def _is_sealed(definition: Definition, arguments: dict[str, Value], result: Type) -> bool:
    """Whether nothing that the function allocates can outlive it."""
    return not result.depth and not any(
        definition.parameters[name].growable
        and not isinstance(value, Known)
        and not (isinstance(value, Code) and (value.resident or not value.type.depth))
        for name, value in arguments.items()
    )


def _expand(scope: Scope, arguments: dict[str, Value]) -> Value:
    """A function's body as an expression."""
    definition, body = scope.definition, scope.body
    scope.result = definition.result.type(scope.bindings)
    allocations, escapes, mark = body.allocations, body.escapes, body.temporary()
    entry = _enter(scope, arguments)
    match definition.body:
        case [ast.Return(ast.expr() as node)] if not entry:
            result = scope.evaluate(node)  # It stays fixed if it is.
            try:
                if definition.result.is_data and not definition.result.stream:
                    result = scope.adapt(result, scope.result)
            except Misfit as cause:
                raise definition.refusal(node, cause) from None
        case _:
            result = Code(entry + _block(scope), scope.result)
    if not isinstance(result, Code) or body.allocations == allocations or body.escapes > escapes:
        return result
    if not _is_sealed(definition, arguments, result.type):
        return result
    body.allocations = allocations
    return Code(
        f"i32.const {ARENA} i64.load32_u local.set {mark} {result.text} "
        f"i32.const {ARENA} local.get {mark} i64.store32",
        result.type,
    )


def _block(scope: Scope) -> str:
    definition = scope.definition
    if not definition.result.is_data or definition.result.stream:
        raise definition.refusal(definition.tree, "the result must be a word, a float or a list")
    scope.exit = scope.program.label()
    text = scope.run(definition.body)
    end = "unreachable" if scope.ended or scope.result.is_float else f"i64.const {NONE}"
    return f"block {scope.exit} (result {scope.result.wasm})\n{text} {end} end"


def _identity(value: object) -> Hashable:
    if isinstance(value, tuple):
        return type(value), *map(_identity, value)
    if value is None or isinstance(value, int | float | str | MethodType):
        return type(value).__name__, value
    return id(value)


def _call_variant(
    scope: Scope,
    definition: Definition,
    arguments: dict[str, Value],
    bindings: Bindings,
    sizes: tuple[int, ...] | None,
) -> Code:
    program = scope.program
    key: list[Hashable] = [definition]
    passed: list[Code] = []
    inside: dict[str, Value] = {}
    for name, value in arguments.items():
        hint = definition.parameters[name]
        if isinstance(value, Known) and not (hint.is_data and scope.is_data(value)):
            inside[name] = value
            key.append(_identity(value.value))
        else:
            code = scope.convert(value, _parameter_type(hint, scope.type_of(value), bindings))
            resident = hint.growable and code.resident
            inside[name] = Code(f"local.get {len(passed)}", code.type, True, resident=resident)
            key.append((code.type, resident))
            passed.append(code)
    variant = program.variants.get(tuple(key))
    if variant is None:
        if len(program.variants) >= MOST_VARIANTS:
            raise Misfit("fixed arguments vary without end")
        name = f"${definition.tree.name}.{len(program.variants)}"
        result = definition.result.type(bindings)
        variant = Variant(name, definition, inside, bindings, result, sizes)
        if sizes is not None:
            variant.table = _reserve_table(program, variant, passed)
        program.variants[tuple(key)] = variant
        program.pending.append(variant)
    if not _is_sealed(definition, inside, variant.result):
        # Writing it first tells whether the caller has anything to give back.
        if program.nesting < DEEPEST_NESTING:
            write_variant(program, variant)
        scope.body.allocations += variant.leaks
    if sizes is not None and scope.is_repeated and not scope.body.is_huge:
        return _recalled(scope, variant, passed)
    return Code(f"{' '.join(code.text for code in passed)} call {variant.name}", variant.result)


def _reserve_table(program: Program, variant: Variant, given: list[Code]) -> int:
    definition, sizes = variant.definition, variant.sizes or ()
    if len(sizes) != len(given) or any(code.type.depth or code.type.is_float for code in given):
        raise definition.refusal(definition.tree, "`remembered` needs words, and a size for each")
    try:
        return program.constants.reserve(8 * prod(size + 1 for size in sizes))
    except Misfit as cause:
        raise definition.refusal(definition.tree, cause) from None


def _recalled(scope: Scope, variant: Variant, given: list[Code]) -> Code:
    """Reads a remembered result where it is wanted. None, and anything new, goes by the call."""
    setup, held = scope.hold_all(given, copy=True)
    words = [scope.word(value) for value in held]
    done, missing, value = scope.program.label(), scope.program.label(), scope.body.temporary()
    checks, position = "", "i64.const 0"
    for word, size in zip(words, variant.sizes or (), strict=True):
        checks += f"{word} i64.const {size} i64.ge_u br_if {missing} "
        position += f" i64.const {size + 1} i64.mul {word} i64.add"
    found = from_bits(f"local.get {value} i64.const {UNLIKELY} i64.xor", variant.result).text
    text = f"""{setup} block {done} (result {variant.result.wasm}) block {missing} {checks}
        {position} i32.wrap_i64 i32.const 3 i32.shl i64.load offset={variant.table}
        local.tee {value} i64.eqz br_if {missing} {found} br {done}
        end {" ".join(words)} call {variant.name} end"""
    return Code(text, variant.result)


def write_variant(program: Program, variant: Variant) -> None:
    if variant.started:
        return
    variant.started = True
    program.nesting += 1
    scope = Scope(program, Body(variant.definition.size), variant.definition)
    scope.bindings = variant.bindings
    result = _expand(scope, variant.arguments)
    try:
        text = scope.convert(result, variant.result).text
    except Misfit as cause:
        raise variant.definition.refusal(variant.definition.tree, cause) from None
    parameters = [value for value in variant.arguments.values() if isinstance(value, Code)]
    signature = f"(param {' '.join(code.type.wasm for code in parameters)})"
    signature += f" (result {variant.result.wasm})"
    name = variant.name
    if variant.sizes is not None:
        name += "_afresh"
        front = Scope(program, Body(), variant.definition)
        lookup = _lookup(front, variant, parameters, name)
        program.functions.append(front.body.function(f"{variant.name} {signature}", lookup))
    program.functions.append(scope.body.function(f"{name} {signature}", text))
    variant.leaks = scope.body.allocations > 0
    program.nesting -= 1


def _lookup(scope: Scope, variant: Variant, parameters: list[Code], afresh: str) -> str:
    """The body of a remembered function, which calls `afresh` for what its table lacks."""
    table, sizes, result = variant.table, variant.sizes or (), variant.result
    entry, value, kept, mark = (scope.body.local() for _ in range(4))
    compute = f"{' '.join(code.text for code in parameters)} call {afresh}"
    checks, position = "", "i64.const 0"
    for code, size in zip(parameters, sizes, strict=True):
        given = f"{code.text} i64.const {NONE} i64.ne"
        checks += f"{code.text} i64.const {size} i64.ge_u {given} i32.and br_if $outside "
        position += f" i64.const {size + 1} i64.mul {code.text} i64.const {size} {given} select"
        position += " i64.add"
    found = from_bits(f"local.get {value}", result).text
    keeping = ""
    if result.depth:
        keeping = f"""{helper(scope, prelude.keep, f"local.get {value}", result).text}
            local.tee {kept} i64.eqz if {found} return end local.get {kept} local.set {value}
            i32.const {ARENA} local.get {mark} i64.store32"""
    return f"""block $outside {checks}
        {position} i64.const 3 i64.shl i64.const {table} i64.add local.tee {entry}
        i32.wrap_i64 i64.load local.tee {value} i64.eqz if
            i32.const {ARENA} i64.load32_u local.set {mark}
            {bits(Code(compute, result))} local.set {value} {keeping}
            local.get {entry} i32.wrap_i64 local.get {value} i64.const {UNLIKELY} i64.xor i64.store
            {found} return
        end
        local.get {value} i64.const {UNLIKELY} i64.xor local.set {value} {found} return
        end {compute}"""
