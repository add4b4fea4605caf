"""Whatever is outside the dialect is refused, with its file, its line and the cause."""

from collections.abc import Iterator

import pytest

from rulekit.native.dialect import Fixed, Record, define, remembered, save
from rulekit.native.errors import Refused
from rulekit.native.machine import Machine


class Table(Record):
    log: list[int]

    def __init__(self) -> None:
        self.log = []


def needs_fixed(box: Fixed) -> int:
    return 0


def endless(n: int) -> Iterator[int]:
    yield from endless(n)


NAMES = {
    "Table": Table,
    "ONE": Fixed(),
    "OTHER": Fixed(),
    "DATA": [1],
    "needs_fixed": needs_fixed,
    "save": save,
}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x = {a: 1}", "not in the dialect"),
        ("import os", "not in the dialect"),
        ("print(a)", "`print`"),
        ("return missing", "not defined"),
        ("return [a]", "int is wanted"),
        ("return 'text'", "only be a fixed value"),
        ("return a + (1 << 70)", "64 bits"),
        ("return a ** 2", "only for fixed"),
        ("return a[0]", "a list is wanted"),
        ("x = []; x.append([a])", "int is wanted"),
        ("x = 0; x += 0.5", "int is wanted"),
        ("x = [a][::2]", "step"),
        ("x = list(range(0, 9, a))", "step"),
        ("x = [[a]]; x.sort()", "`sort`"),
        ("x, y = a, a, a", "length"),
        ("t.log = [a]", "in place"),
        ("return t.other", "no annotated field"),
        ("DATA.append(a)", "cannot be changed"),
        ("x = ONE if a else OTHER", "only be a fixed value"),
        ("return needs_fixed(a)", "needs a fixed value"),
        ("return needs_fixed()", "takes 1"),
        ("return needs_fixed(box=ONE)", "positional"),
        ("save(t, a)", "fixed number"),
    ],
)
def test_a_line_is_refused(line, cause):
    function = define(f"def f(t: Table, a: int) -> int:\n    {line}\n", "f", dict(NAMES))
    with pytest.raises(Refused, match=f"^<rules>:2: in f: .*{cause}"):
        Machine([function], [Table()])


def wavering(a: int) -> int:
    box = NAMES["ONE"]
    if a:
        box = NAMES["OTHER"]
    return needs_fixed(box)


def unannotated(a) -> int:
    return a


def recursive_stream(a: int) -> int:
    return sum(endless(a))


def without_record(t: Table) -> int:
    return 0


@remembered(2)
def too_few_sizes(a: int, b: int) -> int:
    return a + b


@pytest.mark.parametrize(
    ("entry", "culprit", "offset", "cause"),
    [
        (wavering, wavering, 4, "depends on the run"),
        (unannotated, unannotated, 0, "annotation"),
        (recursive_stream, endless, 1, "cannot recurse"),
        (without_record, without_record, 0, "given no Table"),
        (too_few_sizes, too_few_sizes.__wrapped__, 1, "a size for each"),
    ],
)
def test_a_function_is_refused(entry, culprit, offset, cause):
    line = culprit.__code__.co_firstlineno + offset
    with pytest.raises(Refused, match=rf"test_refusals\.py:{line}: .*{cause}"):
        Machine([entry], [])
