"""Where everything is in a machine's memory.

A list is the address of a header of four u32: length, room, address of the items, and region. A
region is the address of two u32, its top and its limit, and a list grows in its own. Address 0
serves both as an empty list and as a region that has no room.
"""

import inspect
import sys
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from rulekit.native.dialect import SNAPSHOTS, Record
from rulekit.native.errors import Misfit, Refused
from rulekit.native.hints import Hint, read_hint
from rulekit.native.values import BLANK, FLOAT, NOTHING, WORD, Code, Span, Type, join, wrapped

HEADER = 16
PAGE = 1 << 16
ARENA, KEPT = 16, 24  # The regions of temporary lists and of remembered ones.
CALLBACK = 32  # The number of the callback that is wanted. The host clears it when all went well.
# Arguments and results cross in memory, which is quicker than wasmtime's conversions.
MAILBOX = 64
ARENA_START = PAGE
KEPT_START = ARENA_START + (128 << 20)
# So many words may be read past the end of any list, and written past the arena's top.
SPILL = 4
ARENA_END = KEPT_START - 8 * SPILL
RECORDS_START = KEPT_START + (64 << 20)
MEMORY_LIMIT = (1 << 32) - PAGE


def packed(items: Sequence[Any], floats: bool = False) -> "array[Any]":
    try:
        return array("d" if floats else "q", items)
    except (TypeError, OverflowError):
        if floats:
            raise
        return array("q", map(wrapped, items))


class Field(NamedTuple):
    hint: Hint
    address: int  # Of the value, the header, or the first row's header.
    rows: int = 1


class RecordLayout:
    """A record's region: top and limit, scalars, headers, and items. Its snapshots follow it."""

    def __init__(self, record: Record, start: int) -> None:
        self.record, self.start = record, start
        self.room = -(-record.ROOM // PAGE) * PAGE
        self.end = start + self.room * (1 + SNAPSHOTS)
        self.hints = _field_hints(type(record))
        self.fields: dict[str, Field] = {}
        address = start + 8
        data = {name: hint for name, hint in self.hints.items() if hint.is_data}
        for name, hint in data.items():
            if not hint.depth:
                self.fields[name] = Field(hint, address)
                address += 8
        self.headers = address
        for name, hint in data.items():
            if hint.depth:
                rows = len(getattr(record, name)) if hint.depth == 2 else 1
                self.fields[name] = Field(hint, address, rows)
                address += HEADER * rows
        self.items = address


def _field_hints(record: type[Record]) -> dict[str, Hint]:
    hints = {}
    for owner in reversed(record.__mro__):
        if owner is Record:
            continue
        names = getattr(sys.modules.get(owner.__module__), "__dict__", {})
        for name, annotation in inspect.get_annotations(owner).items():
            if str(annotation).removeprefix("typing.").startswith("ClassVar"):
                continue
            hints[name] = hint = read_hint(annotation, names)
            if hint.kind == "open" or (hint.is_data and hint.depth > 2):
                place = f"{inspect.getsourcefile(owner)}:{inspect.getsourcelines(owner)[1]}"
                raise Refused(f"{place}: a record cannot hold the type of `{name}`")
    return hints


class Constants:
    """Constant lists and zeroed tables, which come last in memory."""

    def __init__(self, start: int) -> None:
        self.top = start
        self.chunks: list[tuple[int, bytes]] = []
        # Each entry holds on to its list, so that no other list can take its id.
        self._types: dict[int, tuple[object, Type | None]] = {}
        self._addresses: dict[tuple[int, bool], int] = {}

    def reserve(self, size: int) -> int:
        start, self.top = self.top, self.top + size
        if self.top + 8 * SPILL >= MEMORY_LIMIT:
            raise Misfit("records, constants and remembered values need more than 4 GB")
        return start

    def type_of(self, value: object) -> Type | None:
        """None for a value that cannot be data."""
        if isinstance(value, int):
            return WORD
        if isinstance(value, float):
            return FLOAT
        if not isinstance(value, list | tuple):
            return NOTHING if value is None else None
        if id(value) not in self._types:
            self._types[id(value)] = value, self._list_type(value)
        return self._types[id(value)][1]

    def _list_type(self, items: Sequence[object]) -> Type | None:
        if set(map(type, items)) <= {int, bool}:
            return (WORD if items else BLANK).listed
        kinds = set(map(self.type_of, items))
        joined = BLANK
        for kind in kinds:
            if kind is None:
                return None
            joined = join(joined, kind)
        mixed = joined.depth and kinds & {WORD, FLOAT}
        return None if mixed or (joined.is_float and joined.holes) else joined.listed

    def code(self, items: Sequence[Any], kind: Type) -> Code:
        header = self._place(items, kind)
        span = Span(header + HEADER, len(items))
        return Code(f"i64.const {header}", kind, simple=True, constant=True, span=span)

    def _place(self, items: Sequence[Any], kind: Type) -> int:
        key = id(items), kind.base == "float"
        if key not in self._addresses:
            if kind.depth > 1:
                inner = kind.item
                items = [None if row is None else self._place(row, inner) for row in items]
            self._addresses[key] = self.add(packed(items, kind.item.is_float))
        return self._addresses[key]

    def add(self, words: "array[Any]") -> int:
        start = self.reserve(HEADER + 8 * len(words))
        header = array("I", (len(words), len(words), start + HEADER, 0))
        self.chunks.append((start, header.tobytes() + words.tobytes()))
        return start
