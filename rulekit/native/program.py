"""What a translation gathers: functions, constants and callbacks."""

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from types import FunctionType
from typing import Any, NamedTuple

from rulekit.native.dialect import Record
from rulekit.native.errors import Misfit
from rulekit.native.hints import Bindings, Hint
from rulekit.native.layout import RECORDS_START, Constants, RecordLayout
from rulekit.native.sources import Definition, read_definition
from rulekit.native.values import Known, Type, Value

# Cranelift's time grows with blocks times locals, so a huge function is written with few of both.
HUGE_BYTECODE = 20_000


class Slot(NamedTuple):
    """A value in the mailbox."""

    type: Type
    is_bool: bool = False

    @classmethod
    def of(cls, hint: Hint) -> "Slot":
        return cls(hint.type({}), hint.origin is bool)


class Callback(NamedTuple):
    """One place at which native code calls a host function."""

    function: Callable[..., Any]
    arguments: list[Known | Slot]
    result: Slot
    writes: bool


@dataclass
class Variant:
    """A function for one choice of types and fixed arguments."""

    name: str
    definition: Definition
    arguments: dict[str, Value]
    bindings: Bindings
    result: Type
    sizes: tuple[int, ...] | None
    table: int = 0  # Where a remembered one keeps its results.
    started: bool = False
    leaks: bool = True  # Whether it may leave something in the arena, until we know better.


class Body:
    """The locals of the WebAssembly function that is being written, and what it has done so far."""

    def __init__(self, size: int = 0) -> None:
        self.size = size  # In bytecode, with all that has been inlined.
        self.allocations = 0
        self.escapes = 0  # How often a generator may have handed arena memory to an outer list.
        self._locals: list[str] = []
        self._free: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._taken: list[list[tuple[str, str]]] = [[]]

    @property
    def is_huge(self) -> bool:
        return self.size > HUGE_BYTECODE

    def local(self, wasm: str = "i64") -> str:
        name = f"$v{len(self._locals)}"
        self._locals.append(f"(local {name} {wasm})")
        return name

    def temporary(self, wasm: str = "i64") -> str:
        """A local that lasts to the end of the present statement.

        Each level of statements has its own, since an expression may take one after an inlined
        operand was written, and yet set it before that operand runs.
        """
        free = self._free[len(self._taken), wasm]
        name = free.pop() if free else self.local(wasm)
        self._taken[-1].append((wasm, name))
        return name

    def begin_statement(self) -> None:
        self._taken.append([])

    def end_statement(self) -> None:
        level = len(self._taken)
        for wasm, name in self._taken.pop():
            self._free[level, wasm].append(name)

    def function(self, head: str, text: str) -> str:
        return f"(func {head} {' '.join(self._locals)}\nblock $fail {text} return end unreachable)"


class Program:
    """Expressions and statements hold each other, so the modules below reach both through this."""

    def __init__(
        self,
        records: Sequence[Record],
        evaluate: Callable[[Any, ast.expr], Value],
        run: Callable[[Any, list[ast.stmt]], str],
    ) -> None:
        self.evaluate, self.run = evaluate, run
        self.records: dict[type, RecordLayout] = {}
        start = RECORDS_START
        for record in records:
            self.records[type(record)] = layout = RecordLayout(record, start)
            start = layout.end
        self.constants = Constants(start)
        self.row_tables: dict[range, int] = {}
        self.variants: dict[Hashable, Variant] = {}
        self.pending: list[Variant] = []
        self.nesting = 0  # How many variants are being written at once.
        self.functions: list[str] = []
        self.callbacks: list[Callback] = []
        self._definitions: dict[FunctionType, Definition] = {}
        self._labels = count()

    def label(self) -> str:
        return f"$l{next(self._labels)}"

    def definition(self, function: FunctionType) -> Definition:
        if function not in self._definitions:
            self._definitions[function] = read_definition(function)
        return self._definitions[function]

    def layout(self, record_class: type) -> RecordLayout:
        for layout in self.records.values():
            if isinstance(layout.record, record_class):
                return self.records.get(record_class, layout)
        raise Misfit(f"the machine was given no {record_class.__name__}")
