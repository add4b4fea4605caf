"""From entry functions to the text of a whole WebAssembly module."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulekit.native import expressions, statements
from rulekit.native.calls import call, write_variant
from rulekit.native.dialect import Record
from rulekit.native.errors import Misfit, Refused
from rulekit.native.layout import MAILBOX, PAGE, SPILL
from rulekit.native.program import Body, Program, Slot
from rulekit.native.scope import Scope
from rulekit.native.values import Code, Known, Value


class Entry(NamedTuple):
    """An export. It takes its arguments from the mailbox, and leaves its result there."""

    export: str
    parameters: list[Slot]
    result: Slot


class Translation:
    def __init__(self, entries: Sequence[Callable[..., Any]], records: Sequence[Record]) -> None:
        self.program = program = Program(records, expressions.evaluate, statements.run)
        self.entries: dict[Callable[..., Any], Entry] = {}
        for function in dict.fromkeys(entries):
            try:
                self.entries[function] = self._entry(function)
                while program.pending:
                    write_variant(program, program.pending.pop())
            except (Misfit, RecursionError) as cause:
                code = getattr(function, "__wrapped__", function).__code__
                place = f"{code.co_filename}:{code.co_firstlineno}"
                raise Refused(f"{place}: in {code.co_name}: {cause}") from None
        pages = (program.constants.top + 8 * SPILL) // PAGE + 1
        self.text = "\n".join(
            [
                '(module (import "host" "call" (func $host))',
                f'(memory (export "memory") {pages} {pages})',
                *program.functions,
                ")",
            ]
        )

    def _entry(self, function: Callable[..., Any]) -> Entry:
        program = self.program
        definition = program.definition(getattr(function, "__wrapped__", function))  # type: ignore[arg-type]
        arguments: list[Value] = []
        slots: list[Slot] = []
        for name, hint in definition.parameters.items():
            if hint.kind == "record":
                arguments.append(Known(program.layout(hint.origin).record))
            elif hint.kind in ("word", "float"):
                slot, address = Slot.of(hint), MAILBOX + 8 * len(slots)
                arguments.append(Code(f"i32.const {address} {slot.type.wasm}.load", slot.type))
                slots.append(slot)
            else:
                raise Misfit(f"an entry cannot take `{name}`, which is no record and no data")
        scope = Scope(program, Body(), definition)
        result = scope.lower(call(scope, function, arguments, inline=False))
        export = f"entry{len(self.entries)}"
        text = f"i32.const {MAILBOX} {result.text} {result.type.wasm}.store"
        program.functions.append(scope.body.function(f'(export "{export}")', text))
        return Entry(export, slots, Slot(result.type, definition.result.origin is bool))
