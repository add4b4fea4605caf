"""The host's view of a machine's memory: values and records going in and coming out."""

from array import array
from collections.abc import Iterable
from itertools import accumulate, chain
from typing import Any

from rulekit.native.dialect import Record
from rulekit.native.errors import GaveUp, Misfit
from rulekit.native.layout import (
    ARENA,
    ARENA_END,
    ARENA_START,
    HEADER,
    KEPT,
    KEPT_START,
    RECORDS_START,
    RecordLayout,
    packed,
)
from rulekit.native.program import Slot
from rulekit.native.values import NONE, wrapped


class Memory:
    def __init__(self, view: memoryview) -> None:
        self.bytes = view
        self.halves, self.words, self.floats = view.cast("I"), view.cast("q"), view.cast("d")
        self.halves[ARENA // 4 + 1] = ARENA_END
        self.halves[KEPT // 4], self.halves[KEPT // 4 + 1] = KEPT_START, RECORDS_START

    def reset_arena(self) -> None:
        self.halves[ARENA // 4] = ARENA_START

    def put(self, address: int, data: bytes) -> None:
        self.bytes[address : address + len(data)] = data

    def load(self, address: int, slot: Slot) -> Any:
        if slot.type.is_float:
            return self.floats[address >> 3]
        return self._value(self.words[address >> 3], slot)

    def _value(self, word: int, slot: Slot) -> Any:
        if word == NONE:
            return None
        if not slot.type.depth:
            return bool(word) if slot.is_bool else word
        if slot.type.depth == 1:
            return self._lists(word, 1, slot.type.base == "float", slot.is_bool)[0]
        inner = Slot(slot.type.item, slot.is_bool)
        rows = self._lists(word, 1, False, False)[0]
        return [None if row is None else self._value(row, inner) for row in rows]

    def _lists(self, header: int, count: int, floats: bool, bools: bool) -> list[list[Any]]:
        """The flat lists whose headers follow one another."""
        fields = self.halves[header >> 2 : (header >> 2) + 4 * count].tolist()
        view = self.floats if floats else self.words
        rows: list[list[Any]] = [
            view[start >> 3 : (start >> 3) + size].tolist() if size else []
            for size, start in zip(fields[::4], fields[2::4], strict=True)
        ]
        if not floats and NONE in chain.from_iterable(rows):
            rows = [[None if word == NONE else word for word in row] for row in rows]
        if bools:
            rows = [[None if word is None else word != 0 for word in row] for row in rows]
        return rows

    def store(self, address: int, slot: Slot, value: Any) -> None:
        """A list is copied into the arena."""
        try:
            if slot.type.is_float:
                self.floats[address >> 3] = value
            else:
                self.words[address >> 3] = self._word(value, slot)
        except Misfit as cause:
            raise OverflowError(str(cause)) from None

    def _word(self, value: Any, slot: Slot) -> int:
        if value is None or not slot.type.depth:
            return wrapped(value)
        if slot.type.depth > 1:
            value = [self._word(row, Slot(slot.type.item)) for row in value]
        items = packed(value, slot.type.item.is_float)
        start = self.halves[ARENA // 4]
        end = start + HEADER + 8 * len(items)
        if end > ARENA_END:
            raise GaveUp("the arena is full")
        header = array("I", (len(items), len(items), start + HEADER, ARENA))
        self.put(start, header.tobytes() + items.tobytes())
        self.halves[ARENA // 4] = end
        return start

    def write_record(self, layout: RecordLayout, record: Record) -> None:
        """Lists get no spare room, which keeps snapshots small."""
        scalars, items = [], []
        sizes: list[int] = []
        try:
            for name, (hint, _, count) in layout.fields.items():
                value, floats = getattr(record, name), hint.kind == "float"
                if not hint.depth:
                    scalars.append(packed((value,), floats))
                elif hint.depth == 1:
                    sizes.append(len(value))
                    items.append(packed(value, floats))
                elif len(value) == count:
                    sizes += map(len, value)
                    items.append(packed(list(chain.from_iterable(value)), floats))
                else:
                    raise ValueError(f"`{name}` has {len(value)} rows, and must keep its {count}")
        except Misfit as cause:
            raise OverflowError(str(cause)) from None
        starts = list(accumulate([8 * size for size in sizes], initial=layout.items))
        top, limit = starts.pop(), layout.start + layout.room
        if top > limit:
            raise GaveUp(f"the {type(record).__name__} does not fit its room")
        headers = array("I", (layout.start,)) * (4 * len(sizes))
        headers[::4] = headers[1::4] = array("I", sizes)
        headers[2::4] = array("I", starts)
        self.put(layout.start, b"".join([array("I", (top, limit)), *scalars, headers, *items]))

    def read_record(self, layout: RecordLayout, record: Record, names: Iterable[str]) -> None:
        for name in names:
            hint, address, count = layout.fields[name]
            if hint.depth:
                rows = self._lists(address, count, hint.kind == "float", hint.origin is bool)
                setattr(record, name, rows if hint.depth == 2 else rows[0])
            else:
                setattr(record, name, self.load(address, Slot.of(hint)))
