"""Records, snapshots, callbacks, limits, threads and forks."""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulekit.native.dialect import Fixed, Outside, Record, define, host, load, remembered, save
from rulekit.native.errors import GaveUp
from rulekit.native.machine import Machine


class Box(Fixed):
    bonus = 5


class Table(Record):
    ROOM = 1 << 20
    box: Box
    observer: Outside[list[str]]
    score: int
    turn: int | None
    over: bool
    mean: float
    log: list[int | None]
    flags: list[bool]
    weights: list[float]
    rows: Sequence[list[int]]

    def __init__(self) -> None:
        self.box, self.observer = Box(), None
        self.score, self.turn, self.over, self.mean = 0, None, False, 0.5
        self.log, self.flags, self.weights = [None, 1], [True], [1.5]
        self.rows = [[1, 2], [], [3]]

    def restore(self, other: "Table") -> None:
        vars(self).update({k: v for k, v in vars(other).items() if not k.startswith("_")})
        self.log, self.flags, self.weights = other.log[:], other.flags[:], other.weights[:]
        self.rows = [row[:] for row in other.rows]


def state(table):
    return repr({k: v for k, v in vars(table).items() if k not in ("box", "_snapshots")})


def push(xs: list[int], count: int) -> None:
    for value in list(range(count)):
        xs.append(value)


def play(t: Table, count: int) -> None:
    if t.observer:
        t.observer.append(f"{count}")
    t.score += t.box.bonus
    t.turn, t.over = count, not t.over
    t.mean *= 3
    t.flags.append(count > 2)
    t.weights.append(t.mean)
    for row in t.rows:
        push(row, count)
    t.log[:] = t.rows[count % 3] + t.log
    t.rows[-1].pop()


def undo(t: Table, count: int) -> None:
    save(t, 1)
    play(t, count)
    load(t, 1)


def back(t: Table) -> None:
    load(t, 1)


def never_saved(t: Table) -> None:
    load(t, 2)


@host()
def described(t: Table, box: Box, xs: Sequence[int], flag: bool) -> list[int]:
    return [t.score, box.bonus, len(str(xs)), flag is True]


@host(writes=True)
def rewrite(t: Table, value: int) -> None:
    if value < 0:
        raise KeyboardInterrupt
    t.rows[1].extend([100 // value] * 3)


def call_back(t: Table, value: int) -> int:
    t.score += 7
    rewrite(t, value)
    return sum(described(t, t.box, [value, 22], value > 1)) + t.rows[1][0]


def bottomless(n: int) -> int:
    return bottomless(n + 1) + 1


def greedy(n: int) -> int:
    return len([0] * n)


def overfull(t: Table, n: int) -> None:
    for value in range(n):
        t.log.append(value)


def item(t: Table, position: int) -> int | None:
    t.score = 9
    return t.log[position]


def total(values: Iterable[int]) -> int:
    found = 0
    for value in values:
        found += value
    return found


def wasteful(t: Table, n: int) -> int:
    def sizes() -> Iterator[int]:
        yield len([0] * 10_000)

    found = 0
    for _ in range(n):
        push(t.log, 2_000)
        t.log.clear()
        found += greedy(10_000) + total(sizes())
    return found


@remembered(20)
def large(n: int) -> list[int]:
    return [n] * 1_000_000


def last_of_large(n: int) -> int:
    return large(n)[-1]


@remembered(4)
def counted(n: int) -> int:
    return tick(n)


TICKS = []


@host()
def tick(n: int) -> int:
    TICKS.append(n)
    return n


ENTRIES = [play, undo, back, never_saved, call_back, bottomless, greedy, overfull, item]
ENTRIES += [wasteful, last_of_large, counted]


@pytest.fixture(scope="module")
def shared():
    return Machine(ENTRIES, [Table()])


@pytest.fixture
def machine(shared):
    shared.write(Table())
    return shared


def test_records_end_as_in_cpython(machine):
    expected, found = Table(), Table()
    for entry, count in [(play, 1), (undo, 50), (play, 30), (call_back, 2), (play, 2)]:
        assert machine.call(entry, count) == entry(expected, count)
        machine.read(found)
        assert state(found) == state(expected)


def test_only_named_fields_are_read(machine):
    table = Table()
    machine.call(play, 4)
    machine.read(table, ["score"])
    assert (table.score, table.turn) == (5, None)


def test_snapshots_outlast_calls_and_writes(machine):
    table = Table()
    machine.call(undo, 3)
    play(table, 9)
    machine.write(table)
    machine.call(back)
    machine.read(table)
    assert state(table) == state(Table())


def test_the_number_of_rows_cannot_change(machine):
    table = Table()
    table.rows = [[]]
    with pytest.raises(ValueError, match="rows"):
        machine.write(table)


@pytest.mark.parametrize(
    "call",
    [
        (bottomless, 0),
        (greedy, 1 << 25),
        (greedy, 1 << 62),
        (overfull, 1 << 20),
        (item, 2),
        (item, -1),
        (item, 1 << 32),
        (never_saved,),
        (call_back, 0),
    ],
)
def test_a_machine_gives_up_and_goes_on(machine, call):
    with pytest.raises(GaveUp):
        machine.call(*call)
    assert machine.call(item, 0) is None


def test_records_stay_as_a_failure_left_them(machine):
    table = Table()
    with pytest.raises(GaveUp):
        machine.call(item, 5)
    machine.read(table)
    assert table.score == 9


def test_an_interrupt_in_a_callback_comes_through(machine):
    with pytest.raises(KeyboardInterrupt):
        machine.call(call_back, -1)
    with pytest.raises(GaveUp):
        machine.call(item, 5)


def test_the_arena_is_given_back(machine):
    assert machine.call(wasteful, 10_000) == 200_000_000


def test_values_in_range_are_worked_out_once(machine):
    assert [machine.call(counted, n) for n in (0, 0, 4, 4, None, None)] == [0, 0, 4, 4, None, None]
    assert TICKS == [0, 4, 4, None]


def test_remembering_stops_when_there_is_no_room(machine):
    assert [machine.call(last_of_large, n) for n in [*range(10), 0, 9]] == [*range(10), 0, 9]


def test_a_huge_function_still_checks_its_indices():
    lines = "".join(f"    xs.append(xs[a] + {n})\n" for n in range(1_000))
    source = f"def huge(a: int) -> int:\n    xs = [1]\n{lines}    return xs.pop()\n"
    huge = define(source, "huge", {})
    machine = Machine([huge], [])
    assert machine.call(huge, 0) == huge(0)
    with pytest.raises(GaveUp):
        machine.call(huge, 1)


def exercise(value):
    machine = Machine([call_back, bottomless], [Table()])
    for _ in range(20):
        machine.write(Table())
        assert machine.call(call_back, value) == call_back(Table(), value)
        for entry in (call_back, bottomless):
            with pytest.raises(GaveUp):
                machine.call(entry, 0)


def test_threads_have_machines_of_their_own():
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(exercise, [1, 2, 3]))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_machines_work_after_a_fork(machine):
    child = os.fork()
    if not child:
        status = 1
        try:
            exercise(2)
            with pytest.raises(GaveUp):
                machine.call(item, 5)
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


def test_wasmtime_may_be_missing():
    script = "import sys; sys.modules['wasmtime'] = None\n"
    script += "from rulekit.native.machine import Machine; Machine([], [])"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Unavailable: wasmtime cannot be imported" in result.stderr
