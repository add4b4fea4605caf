"""Each `case_` function gives the same on CPython and natively, or fails on both."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NoReturn, TypeVar, cast

import pytest

from rulekit.native.dialect import Fixed, define, remembered
from rulekit.native.errors import GaveUp
from rulekit.native.machine import Machine

T = TypeVar("T")
Rows = list[list[int]]
GRID = [[1, 2], [], [3, None, 5]]
NO_ROWS: Rows = []
WEIGHTS = [0.5, 2, -1.25]
MAYBE_ROWS = [None, [1]]
MASK = (1 << 32) - 1


def twice(x: int) -> int:
    return 2 * x


def negated(x: int) -> int:
    return -x


class Level(Fixed):
    def __init__(self, step: Callable[[int], int], following: "Level | None") -> None:
        self.step, self.following = step, following

    @cached_property
    def table(self) -> list[int]:
        return [self.step(x) for x in range(4)]

    def apply(self, x: int) -> int:
        return self.step(x) + 1


CHAIN = Level(twice, Level(negated, Level(twice, None)))
LEVELS = (CHAIN, CHAIN.following)


def case_arithmetic(a: int, b: int) -> list[int]:
    mixed = (a * 0x9E3779B97F4A7C15 + b) & MASK
    by_constants = [a // 4, a % 4, a // 3, a % 3, a // -3, a % -3, a << 3, a >> 1, a >> 70]
    return [a + b, a - b, a * b, -a, ~a, a & b, a | b, a ^ b, mixed, *by_constants]


def case_division(a: int, b: int) -> list[int]:
    return [a // b, a % b]


def case_shifts(a: int, b: int) -> list[int]:
    return [a << b, a >> b, a >> b * 20, (a << b * 20) & MASK]


def case_builtins(a: int, b: int) -> list[int]:
    return [abs(a), min(a, b), max(a, b, 1), a.bit_count(), b.bit_length(), bool(a), int(a > b)]


def case_floats(a: int, b: int) -> list[float]:
    x: float = a
    x += 0.5
    xs: list[float] = []
    xs.append(b)
    xs.insert(0, x)
    xs[1] *= 1.5
    xs.extend(WEIGHTS)
    ys = [x * b, -x, abs(x), min(x, b), float(int(x)), x if a > b else b, xs.pop(), xs.pop(0)]
    return xs + ys + [x] * 2 + [float(xs.index(2)), x in ys, xs < ys, xs == xs[:], bool(x)]


def case_float_failures(a: int, b: int) -> float:
    return math.sqrt(a) / b


def case_logic(a: int, b: int) -> list[int]:
    c = None if a > 2 else a
    tests = [a < b <= 3, a != b, not c, c is None, c is not None, c == b, bool((a and b) or c)]
    return [*tests, a in (1, b), a not in [0, 2, b], a in GRID[2], 0 <= a < 3 > b]


def case_indexing(a: int, b: int) -> int:
    xs = [10, 20, 30]
    xs[abs(a)] += xs[-1]
    xs[0], xs[1] = xs[1], xs[0]
    a, b = b, a
    return xs[abs(a)] * 100 + xs[0] + GRID[0][abs(b) % 2]


def case_slices(a: int, b: int) -> Rows:
    xs = list(range(6))
    ys, zs = xs.copy(), list(xs)
    del ys[a:]
    del zs[a:b]
    ws = [9]
    ws[:] = xs
    del ws[1]
    return [xs[a:b], xs[:b], xs[a:], xs[::-1], ys, zs, ws, [a] * b, [a, b] * b, xs + ys, []]


def case_methods(a: int, b: int) -> list[int]:
    xs = [3, 1, 2, 1]
    for i in range(40):
        xs.append(i * a % 11)
    xs.extend(xs)
    xs += [b]
    xs.insert(a, 77)
    xs.remove(1)
    xs.reverse()
    ys = [xs.pop(), xs.pop(b), xs.index(77), xs.count(1), len(xs)]
    zs = xs[:]
    zs.sort()
    short = sorted([b, a, 0, 2])
    xs.clear()
    return xs + ys + zs + short


def case_missing(a: int, b: int) -> int:
    xs = [0] * a
    xs.pop()
    return [1, 2].index(b)


def case_nested_lists(a: int, b: int) -> list[int]:
    rows: Rows = []
    rows.append([a, b])
    rows.append([])
    rows[1].append(b)
    other = [[a, 1], [b]]
    orders = [rows == other, rows != other, rows < other, rows >= other, rows[0] <= rows[1]]
    searches = [[b] in rows, [1] in other, rows.count([b]), rows == [], [a] in NO_ROWS]
    return orders + searches + [len(row) for row in NO_ROWS] + [x for r in NO_ROWS for x in r]


def case_loops(a: int, b: int) -> list[int]:
    out = []
    for i in range(a, b):
        out.append(i)
    for i in range(b, a, -2):
        if i == 1:
            continue
        out.append(i)
    for x in out:
        if len(out) < 9:
            out.append(x + 1)
    for i, x in enumerate(reversed(out[:3])):
        out.append(i * x)
    n = 0
    while n < 10:
        n += 1
        if n == a:
            break
        if n == b:
            continue
        out.append(n)
    return [*out, n]


def case_unrolled(a: int, b: int) -> int:
    total, last = 0, -1
    for k in (1, 2, 3, 7):
        if k == a:
            continue
        if k == b:
            break
        last = k
        total += k
    for i, level in enumerate(LEVELS):
        table = level.table
        if a == i:
            return table[3]
    return total * 100 + last * 10 + k


def case_match(a: int, b: int) -> int:
    match a + (b == 7) * (1 << 32):
        case 0 | 2:
            x = 1
        case -1:
            return 5
        case _:
            x = 3
    match b:
        case 1:
            x += 10
        case 1000000:
            x += 20
    return x


def descend(level: Level, x: int) -> int:
    following = level.following
    x = level.step(x) + level.table[1] + level.apply(x)
    if following is None:
        return x
    return descend(following, x)


def case_fixed(a: int, b: int) -> int:
    level = CHAIN.following
    if not level and undefined(a):  # noqa: F821
        return {}[a]
    assert a < 100
    return descend(CHAIN, a) + (len(LEVELS) if LEVELS[0].following else {}) + cast(int, b)


def total_of(value: T) -> int:
    if isinstance(value, list):
        total = 0
        for item in value:
            total += total_of(item)
        return total
    return 0 if value is None else value


def first(xs: Sequence[T]) -> T | None:
    if not xs:
        return None
    return xs[0]


def count_of(items: Iterable[Any]) -> int:
    if isinstance(items, list):
        return len(items)
    return sum(1 for _ in items)


def case_generics(a: int, b: int) -> list[int]:
    row = first(GRID[a:b])
    nones = [first([a][:b]) is None, row is None, MAYBE_ROWS[a % 2] is None]
    return [total_of(GRID), total_of([[[a]], []]), count_of([a]), count_of(range(b)), *nones]


def any_of(keys: Iterable[bool]) -> bool:
    for key in keys:  # noqa: SIM110
        if key:
            return True
    return False


def evens(xs: Iterable[int], limit: int) -> Iterator[int]:
    for x in xs:
        if x > limit:
            return
        if x % 2 == 0:
            yield x


def case_streams(a: int, b: int) -> list[int]:
    seen = []

    def outer() -> Iterator[int]:
        yield -2
        for i in range(a):

            def inner() -> Iterator[bool]:
                for j in range(b):
                    seen.extend([j] * 5)
                    yield i + j == 3  # noqa: B023

            if any_of(inner()):
                yield i
        yield from [b, 8]

    out = list(evens(outer(), 6))
    for i, x in enumerate(outer()):
        if x == 1:
            continue
        if i == 3:
            break
        out.append(x)
    return [*out, any(x > a for x in out), all(x > -3 for x in out), *seen]


def case_operands_keep_their_temporaries(a: int, b: int) -> list[int]:
    return [a * 3 // (sum(range(b)) + 1), min(a * b, sum([a, b])), any_of([a > b])]


def fail(text: str) -> NoReturn:
    raise ValueError(text)


def case_raising(a: int, b: int) -> int:
    if a == 1:
        raise ValueError(f"{a} is wrong")
    if a == 2:
        fail(f"{b}")
    return a if b else fail("no")


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def fill(xs: list[int], count: int) -> None:
    for i in range(count):
        xs.extend([i, i])


def case_calls(a: int, b: int) -> list[int]:
    xs = [fibonacci(a)]
    fill(xs, 9)
    other = [b] * 50
    return xs + other


@remembered(3, 3)
def table_of(a: int | None, b: int) -> Rows:
    return [[b] * b, [a]]


@remembered(4)
def half(a: int) -> float:
    return a / 2


def case_remembered(a: int, b: int) -> Rows:
    return table_of(a, b) + table_of(None, b) + table_of(a, b) + [[int(half(a) * 4)]]


SCRIPT = """
def case_script(a: int, c: int) -> int:
    b = 0; total = 0
    while True:
        match b:
            case 0:
                if a > 2:
                    b = 2; continue
                b = 1; continue
            case 1:
                total += a; a += 1
                b = 0; continue
            case 2:
                if c > 0:
                    c -= 1; total += 100
                    b = 2; continue
                b = 3
            case _:
                return total
"""
case_script = define(SCRIPT, "case_script", {})
case_generated = define(
    "@remembered(2, 2)\ndef case_generated(a: int, b: int) -> int:\n    return a - b\n",
    "case_generated",
    {"remembered": remembered},
)
CASES = [function for name, function in list(globals().items()) if name.startswith("case_")]
NUMBERS = (-7, -1, 0, 1, 2, 3, 7)


@pytest.fixture(scope="module")
def machine():
    return Machine(CASES, [])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_both_runners_agree(machine, case):
    results = 0
    for a in NUMBERS:
        for b in NUMBERS:
            try:
                expected = case(a, b)
            except (ArithmeticError, LookupError, ValueError):
                with pytest.raises(GaveUp):
                    machine.call(case, a, b)
            else:
                assert machine.call(case, a, b) == expected, (a, b)
                results += 1
    assert results
