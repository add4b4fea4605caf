"""Operations on lists, in the dialect. A list is only an address here: see `layout`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from rulekit.native.layout import ARENA, ARENA_END, HEADER, KEPT, SPILL
from rulekit.native.values import FLOAT, NONE, WORD, Type

_Item = TypeVar("_Item")
# `memory.copy` leaves native code, which only pays for more than a few words.
SHORT_COPY = 16
SHORT_SORT = 12
LONGEST = 1 << 28


class Instruction:
    """Text that stands in for a call, with a place for each argument."""

    def __init__(self, template: str, result: Type | None = WORD) -> None:
        self.template, self.result = template, result

    def __call__(self, *words: int) -> Any:
        raise NotImplementedError("only native code has an address space")


Peek = Callable[[int], int]
peek: Peek = Instruction("{} i32.wrap_i64 i64.load")
peek_float = Instruction("{} i32.wrap_i64 f64.load", FLOAT)
poke = Instruction("{} i32.wrap_i64 {} i64.store", None)
as_float = Instruction("{} f64.reinterpret_i64", FLOAT)
copy_bytes = Instruction("{} i32.wrap_i64 {} i32.wrap_i64 {} i32.wrap_i64 memory.copy", None)
copy_pair = Instruction("{} i32.wrap_i64 {} i32.wrap_i64 v128.load v128.store", None)
length: Peek = Instruction("{} i32.wrap_i64 i64.load32_u")
room: Peek = Instruction("{} i32.wrap_i64 i64.load32_u offset=4")
items: Peek = Instruction("{} i32.wrap_i64 i64.load32_u offset=8")
region: Peek = Instruction("{} i32.wrap_i64 i64.load32_u offset=12")
set_length = Instruction("{} i32.wrap_i64 {} i64.store32", None)
set_room = Instruction("{} i32.wrap_i64 {} i64.store32 offset=4", None)
set_items = Instruction("{} i32.wrap_i64 {} i64.store32 offset=8", None)
top, limit, set_top = length, room, set_length


def allocate(owner: int, size: int) -> int:
    start = top(owner)
    if start + size > limit(owner):
        raise MemoryError
    set_top(owner, start + size)
    return start


def new(count: int, space: int) -> int:
    """A list of `count` items that are yet to be set."""
    xs = top(ARENA)
    end = xs + HEADER + 8 * space
    if end > ARENA_END:
        raise MemoryError
    set_top(ARENA, end)
    poke(xs, space << 32 | count)
    poke(xs + 8, ARENA << 32 | xs + HEADER)
    return xs


def move(target: int, source: int, count: int) -> None:
    """Copies words. The two may overlap if the target comes first."""
    if count > SHORT_COPY:
        copy_bytes(target, source, 8 * count)
    else:
        for offset in range(0, 8 * count, 8):
            poke(target + offset, peek(source + offset))


def move_to_top(target: int, source: int, count: int) -> None:
    """Copies to the arena's newest list. Going past its end spares most lists a loop."""
    copy_pair(target, source)
    copy_pair(target + 16, source + 16)
    if count > SPILL:
        move(target + 8 * SPILL, source + 8 * SPILL, count - SPILL)


def grow(xs: int, needed: int) -> None:
    owner, space = region(xs), max(needed, 2 * room(xs), 4)
    if items(xs) + 8 * room(xs) == top(owner):
        allocate(owner, 8 * (space - room(xs)))
    else:
        target = allocate(owner, 8 * space)
        move(target, items(xs), length(xs))
        set_items(xs, target)
    set_room(xs, space)


def append(xs: int, value: int) -> None:
    count = length(xs)
    if count == room(xs):
        grow(xs, count + 1)
    poke(items(xs) + 8 * count, value)
    set_length(xs, count + 1)


def write_from(xs: int, start: int, ys: int) -> None:
    count = length(ys)
    if start + count > room(xs):
        grow(xs, start + count)
    move(items(xs) + 8 * start, items(ys), count)
    set_length(xs, start + count)


def extend(xs: int, ys: int) -> None:
    write_from(xs, length(xs), ys)


def concatenate(xs: int, ys: int) -> int:
    count = length(xs) + length(ys)
    both = new(count, count)
    move_to_top(both + HEADER, items(xs), length(xs))
    move_to_top(both + HEADER + 8 * length(xs), items(ys), length(ys))
    return both


def clamp(position: int, count: int) -> int:
    return max(position + count, 0) if position < 0 else min(position, count)


def cut(xs: int, low: int, high: int) -> int:
    low = clamp(low, length(xs))
    count = max(clamp(high, length(xs)) - low, 0)
    part = new(count, count)
    move_to_top(part + HEADER, items(xs) + 8 * low, count)
    return part


def copy(xs: int) -> int:
    twin = new(length(xs), length(xs))
    move_to_top(twin + HEADER, items(xs), length(xs))
    return twin


def delete_slice(xs: int, low: int, high: int) -> None:
    count = length(xs)
    low = clamp(low, count)
    high = max(clamp(high, count), low)
    move(items(xs) + 8 * low, items(xs) + 8 * high, count - high)
    set_length(xs, count - high + low)


def truncate(xs: int, low: int) -> None:
    set_length(xs, clamp(low, length(xs)))


def filled(value: int, times: int) -> int:
    count = max(min(times, LONGEST), 0)
    xs = new(count, count)
    for address in range(xs + HEADER, xs + HEADER + 8 * count, 8):
        poke(address, value)
    return xs


def repeat(xs: int, times: int) -> int:
    count = length(xs)
    times = max(min(times, LONGEST), 0) if count else 0
    many = new(count * times, count * times)
    for turn in range(times):
        move(many + HEADER + 8 * count * turn, items(xs), count)
    return many


def reverse(xs: int) -> int:
    low, high = items(xs), items(xs) + 8 * length(xs) - 8
    while low < high:
        first = peek(low)
        poke(low, peek(high))
        poke(high, first)
        low, high = low + 8, high - 8
    return xs


def insert(xs: int, position: int, value: int) -> None:
    count = length(xs)
    append(xs, value)
    gap = items(xs) + 8 * clamp(position, count)
    for address in range(items(xs) + 8 * count, gap, -8):
        poke(address, peek(address - 8))
    poke(gap, value)


def pop(xs: int, position: int) -> int:
    count = length(xs)
    if position < 0:
        position += count
    if position < 0 or position >= count:
        raise IndexError
    gap = items(xs) + 8 * position
    value = peek(gap)
    move(gap, gap + 8, count - position - 1)
    set_length(xs, count - 1)
    return value


def equal(first: int, second: int, kind: Type) -> bool:
    if kind.is_float:
        return bool(as_float(first) == as_float(second))
    if not kind.depth:
        return first == second
    if kind.holes & 1 and (first == NONE or second == NONE):
        return first == second
    if length(first) != length(second):
        return False
    left, right = items(first), items(second)
    for offset in range(0, 8 * length(first), 8):
        if kind.item.depth or kind.item.is_float:
            if not equal(peek(left + offset), peek(right + offset), kind.item):
                return False
        elif peek(left + offset) != peek(right + offset):
            return False
    return True


def compare(xs: int, ys: int, kind: Type) -> int:
    """Negative, zero or positive, in dictionary order."""
    for offset in range(0, 8 * min(length(xs), length(ys)), 8):
        left, right = items(xs) + offset, items(ys) + offset
        if kind.item.depth:
            order = compare(peek(left), peek(right), kind.item)
            if order:
                return order
        elif kind.item.is_float:
            if peek_float(left) != peek_float(right):
                return -1 if peek_float(left) < peek_float(right) else 1
        elif peek(left) != peek(right):
            return -1 if peek(left) < peek(right) else 1
    return length(xs) - length(ys)


def matches(first: int, second: int, kind: Type) -> bool:
    return equal(first, second, kind) if kind.depth or kind.is_float else first == second


def find(xs: int, value: int, kind: Type) -> int:
    start = items(xs)
    for position in range(length(xs)):
        if matches(peek(start + 8 * position), value, kind):
            return position
    return -1


def index(xs: int, value: int, kind: Type) -> int:
    start = items(xs)
    for position in range(length(xs)):
        if matches(peek(start + 8 * position), value, kind):
            return position
    raise ValueError


def remove(xs: int, value: int, kind: Type) -> None:
    pop(xs, index(xs, value, kind))


def count_of(xs: int, value: int, kind: Type) -> int:
    found = 0
    for address in range(items(xs), items(xs) + 8 * length(xs), 8):
        found += matches(peek(address), value, kind)
    return found


def sift(start: int, hole: int, count: int, value: int) -> None:
    while 2 * hole + 1 < count:
        child = 2 * hole + 1
        if child + 1 < count:
            child += peek(start + 8 * child) < peek(start + 8 * child + 8)
        if peek(start + 8 * child) <= value:
            break
        poke(start + 8 * hole, peek(start + 8 * child))
        hole = child
    poke(start + 8 * hole, value)


def sort(xs: int) -> None:
    """Heapsort, which needs no memory, or insertion sort for a short list."""
    start, count = items(xs), length(xs)
    if count <= SHORT_SORT:
        for address in range(start + 8, start + 8 * count, 8):
            value, hole = peek(address), address
            while hole > start and peek(hole - 8) > value:
                poke(hole, peek(hole - 8))
                hole -= 8
            poke(hole, value)
        return
    for root in range(count // 2 - 1, -1, -1):
        sift(start, root, count, peek(start + 8 * root))
    for last in range(count - 1, 0, -1):
        value = peek(start + 8 * last)
        poke(start + 8 * last, peek(start))
        sift(start, 0, last, value)


def keep(xs: int, kind: Type) -> int:
    """A deep copy that outlasts the call and cannot grow, or 0 if there is no room for one."""
    if xs == NONE:
        return xs
    count = length(xs)
    if top(KEPT) + HEADER + 8 * count > limit(KEPT):
        return 0
    kept = allocate(KEPT, HEADER + 8 * count)
    poke(kept, count << 32 | count)
    poke(kept + 8, kept + HEADER)
    for offset in range(0, 8 * count, 8):
        value = peek(items(xs) + offset)
        if kind.item.depth:
            value = keep(value, kind.item)
            if value == 0:
                return 0
        poke(kept + HEADER + offset, value)
    return kept


def any_of(values: Iterable[_Item]) -> bool:
    for value in values:  # noqa: SIM110
        if value:
            return True
    return False


def all_of(values: Iterable[_Item]) -> bool:
    for value in values:  # noqa: SIM110
        if not value:
            return False
    return True


def sum_of(values: Iterable[int]) -> int:
    total = 0
    for value in values:
        total += value
    return total
