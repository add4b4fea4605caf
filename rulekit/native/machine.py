"""Dialect functions, running natively."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from time import perf_counter
from typing import Any

from rulekit.native.dialect import Record
from rulekit.native.errors import GaveUp, Unavailable
from rulekit.native.layout import CALLBACK, MAILBOX, RecordLayout
from rulekit.native.memory import Memory
from rulekit.native.program import Callback, Slot
from rulekit.native.translation import Translation


class Machine:
    """The entries and all that they reach, with one record of each class. For one thread at a time.

    The records' fixed fields are constants of the translation.
    """

    def __init__(self, entries: Sequence[Callable[..., Any]], records: Sequence[Record]) -> None:
        try:
            from rulekit.native.sandbox import Sandbox
        except Exception as error:  # Loading its library can fail in many ways.
            raise Unavailable(f"wasmtime cannot be imported: {error}") from error
        with _without_collecting():
            translation = Translation(entries, records)
        program = translation.program
        self._entries, self._layouts = translation.entries, program.records
        self._callbacks = program.callbacks
        self._sandbox = Sandbox(translation.text)
        self._memory = Memory(self._sandbox.memory)
        self._failure: BaseException | None = None
        self._busy = False
        # The time spent in handing records to host functions and taking them back.
        self.seconds_copying = 0.0
        for address, data in program.constants.chunks:
            self._memory.put(address, data)
        for record in records:
            self.write(record)

    def write(self, record: Record) -> None:
        """Replaces the native record of this class. Its snapshots stay."""
        self._memory.write_record(self._layouts[type(record)], record)

    def read(self, record: Record, fields: Iterable[str] | None = None) -> None:
        """Sets all fields, or the named ones, to copies of the native record's."""
        layout = self._layouts[type(record)]
        self._memory.read_record(layout, record, layout.fields if fields is None else fields)

    def call(self, entry: Callable[..., Any], *arguments: Any) -> Any:
        """Runs an entry, whose records are left out of the arguments.

        After `GaveUp` the machine is still usable, and its records are as the failure left them.
        """
        export, parameters, result = self._entries[entry]
        if len(arguments) != len(parameters):
            raise TypeError(f"{entry.__name__} takes {len(parameters)} arguments besides records")
        if self._busy:
            raise RuntimeError("a host function cannot call the machine that is calling it")
        self._memory.reset_arena()
        for position, slot in enumerate(parameters):
            self._memory.store(MAILBOX + 8 * position, slot, arguments[position])
        try:
            self._busy = True
            self._sandbox.run(export, self._serve)
        except GaveUp:
            failure, self._failure = self._failure, None
            if failure is None:
                raise
            if isinstance(failure, Exception):
                raise GaveUp(f"a host function raised {failure!r}") from failure
            raise failure from None
        finally:
            self._busy = False
        return self._memory.load(MAILBOX, result)

    def _serve(self) -> None:
        # wasmtime-py would keep an exception in a global, where another thread could find it.
        try:
            self._answer(self._callbacks[self._memory.halves[CALLBACK // 4] - 1])
            self._memory.halves[CALLBACK // 4] = 0
        except BaseException as failure:
            self._failure = failure

    def _answer(self, callback: Callback) -> None:
        arguments: list[Any] = [
            self._memory.load(MAILBOX + 8 * position, one)
            if isinstance(one, Slot)
            else self._lent(one.value)
            for position, one in enumerate(callback.arguments)
        ]
        result = callback.function(*arguments)
        if callback.writes:
            began, before = perf_counter(), self.seconds_copying
            for position, one in enumerate(callback.arguments):
                if not isinstance(one, Slot) and isinstance(one.value, Record):
                    self._memory.write_record(self._layouts[type(one.value)], arguments[position])
            self.seconds_copying = before + perf_counter() - began
        self._memory.store(MAILBOX, callback.result, result)

    def _lent(self, value: object) -> object:
        """A host function seldom looks at much of a record, so each field is read when it does."""
        if not isinstance(value, Record):
            return value
        kind: Any = type(value)
        layout = self._layouts[kind]
        lent: Any = object.__new__(_lazy(kind))
        vars(lent).update(item for item in vars(value).items() if item[0] not in layout.fields)
        lent.read_field = partial(self._read_field, layout)
        return lent

    def _read_field(self, layout: RecordLayout, record: Record, name: str) -> Any:
        if name not in layout.fields:
            raise AttributeError(name)
        began = perf_counter()
        self._memory.read_record(layout, record, (name,))
        self.seconds_copying += perf_counter() - began
        return vars(record)[name]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Searching its syntax trees for garbage would take half the time of a large translation."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def _lazy(kind: type[Record]) -> type:
    def read_field(record: Any, name: str) -> Any:
        return record.read_field(record, name)

    return type(kind.__name__, (kind,), {"__getattr__": read_field})
