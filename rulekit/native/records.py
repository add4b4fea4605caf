"""The fields and snapshots of records, and the calls that hand them to the host."""

from array import array
from collections.abc import Sequence
from types import FunctionType

from rulekit.native.dialect import SNAPSHOTS, Record
from rulekit.native.errors import Misfit
from rulekit.native.hints import read_hint
from rulekit.native.layout import CALLBACK, HEADER, MAILBOX, Field
from rulekit.native.lists import effect
from rulekit.native.program import Callback, Slot
from rulekit.native.scope import Scope
from rulekit.native.values import Code, Known, Span, Value


def read_field(scope: Scope, record: Record, name: str) -> Value:
    layout = scope.program.layout(type(record))
    hint = layout.hints.get(name)
    if hint is None:
        found = getattr(type(record), name, None)
        if found is None or hasattr(found, "__get__") != isinstance(found, FunctionType):
            raise Misfit(f"`{name}` is no annotated field of {type(record).__name__}")
    if hint is None or not hint.is_data:
        return Known(None if hint and hint.kind == "outside" else getattr(record, name))
    field, kind = layout.fields[name], hint.type({})
    if kind.depth == 2:
        return _rows(scope, field)
    if kind.depth:
        return Code(f"i64.const {field.address}", kind, True, True, resident=True)
    return Code(f"i32.const {field.address} {kind.wasm}.load", kind)


def _rows(scope: Scope, field: Field) -> Code:
    """The headers never move, so the list of them is a constant, and is in no snapshot."""
    headers = range(field.address, field.address + HEADER * field.rows, HEADER)
    tables = scope.program.row_tables
    if headers not in tables:
        tables[headers] = scope.program.constants.add(array("q", headers))
    span = Span(field.address, field.rows, rows=True)
    return Code(f"i64.const {tables[headers]}", field.hint.type({}), True, True, True, span)


def write_field(scope: Scope, owner: Value, name: str, value: Value) -> str:
    if not (isinstance(owner, Known) and isinstance(owner.value, Record)):
        raise Misfit("only a record's fields can be assigned")
    field = scope.program.layout(type(owner.value)).fields.get(name)
    if field is None or field.hint.depth:
        raise Misfit("only a word or a float can be assigned to a field: change a list in place")
    code = scope.convert(value, field.hint.type({}))
    return f"i32.const {field.address} {code.text} {code.type.wasm}.store"


def snapshot(scope: Scope, saving: bool, arguments: Sequence[Value]) -> Code:
    match arguments:
        case [Known(Record() as record), Known(int(slot))] if 0 <= slot < SNAPSHOTS:
            layout = scope.program.layout(type(record))
        case _:
            raise Misfit(f"a snapshot needs a record and a fixed number below {SNAPSHOTS}")
    kept = layout.start + layout.room * (slot + 1)
    target, source = (kept, layout.start) if saving else (layout.start, kept)
    # A slot that was never saved has a top of 0, and so a size that traps.
    size = f"i32.const {source} i32.load i32.const {layout.start} i32.sub"
    return effect(f"i32.const {target} i32.const {source} {size} memory.copy")


def host_call(scope: Scope, function: FunctionType, arguments: Sequence[Value]) -> Code:
    annotations, names = function.__annotations__, function.__globals__
    hint = read_hint(annotations.get("return"), names)
    if not hint.is_data or hint.kind == "open":
        raise Misfit(f"`{function.__name__}` must give a word, a float, a list or nothing")
    text, held = scope.hold_all(arguments)
    parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
    passed: list[Known | Slot] = []
    for position, value in enumerate(held):
        if isinstance(value, Known):
            passed.append(value)
            continue
        code = scope.lower(value)
        annotation = annotations.get(parameters[position]) if position < len(parameters) else None
        passed.append(Slot(code.type, read_hint(annotation, names).origin is bool))
        text += f"i32.const {MAILBOX + 8 * position} {code.text} {code.type.wasm}.store "
    result = Slot.of(hint)
    callbacks = scope.program.callbacks
    callbacks.append(Callback(function, passed, result, vars(function)["host_writes"]))
    scope.body.allocations += result.type.depth > 0
    return Code(
        f"{text}i32.const {CALLBACK} i32.const {len(callbacks)} i32.store call $host "
        f"i32.const {CALLBACK} i32.load br_if $fail i32.const {MAILBOX} {result.type.wasm}.load",
        result.type,
    )
