"""Runs the runtime's entries: in CPython at first, and natively once that is worth translating.

A call leaves nothing behind but its records, so each call may go to either runner, and both give
the same result. Native code cannot be interrupted, so callers work a stretch at a time.
"""

import os
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from rulekit.model.diagnostics import UsageError
from rulekit.native.dialect import Record
from rulekit.native.errors import GaveUp, Refused, Unavailable
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table

if TYPE_CHECKING:
    from rulekit.native.machine import Machine

Entry = Callable[..., Any]
_Kind = TypeVar("_Kind", bound=Record)

_VARIABLE = "RULEKIT_RUNNER"
# About what a translation takes, so that waiting for so long at most doubles the time of a run.
_SECONDS_TO_TRANSLATE, _SECONDS_A_CHARACTER = 0.15, 5e-6
# About what it takes to hand a table over and back, which a shorter call would never repay.
_SECONDS_TO_HAND_OVER = 0.0003
# Enough for each side of the largest study.
_MOST_KEPT = 48

_thread = threading.local()
_unavailable = threading.Event()


@dataclass
class _Use:
    """One entry of one program, in one thread. `patience` is the time that CPython has left."""

    patience: float
    machine: "Machine | None" = None
    constant: Record | None = None


class Unexplained(Exception):
    """Native code has given up, most likely at a fault. The records are as it left them."""


class Scratch:
    """A large record that only the entry reads, and so may stay in the machine between calls."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.machine: Machine | None = None

    def fetch(self) -> None:
        if self.machine:
            self.machine.read(self.record)
            self.machine = None


class Stride:
    """How much to ask of one call. It starts small, and grows while calls are quick."""

    def __init__(self, size: int = 1, seconds: float = 0.05) -> None:
        self.size, self._seconds = size, seconds

    def took(self, seconds: float) -> None:
        if seconds < self._seconds / 2:
            self.size = min(self.size * (4 if seconds < self._seconds / 4 else 2), 1 << 20)


def run(
    entry: Entry,
    records: Sequence[Record],
    *scalars: Any,
    explain: bool = True,
    scratch: Scratch | None = None,
    constant: Record | None = None,
) -> Any:
    """Calls `entry(*records, *scalars)`. The first record is a table that nobody observes.

    A fault always comes from CPython, so `driver.rule_error` can find its line, and the records
    are as it left them. A caller that needs no explanation may get `Unexplained` instead, and
    may name a `scratch`, if it makes no other call of this entry until it is done with that.
    A `constant` is one of the records that nobody ever changes, and so is handed over only once.
    """
    table, forced = records[0], _forced()
    assert isinstance(table, Table) and not table.observer and not table.chance
    assert not (scratch and explain)
    if forced == "python":
        return entry(*records, *scalars)
    use = _use_of(table.program, entry)
    if use.machine is None and (forced or use.patience <= 0):
        use.machine = _translated(entry, records, bool(forced))
        use.patience, use.constant = float("inf"), None
    if machine := use.machine:
        began, machine.seconds_copying = perf_counter(), 0.0
        try:
            if constant and constant is not use.constant:
                use.constant = None
                machine.write(constant)
            use.constant = constant
            changing = [record for record in records if record is not constant]
            return _run_natively(machine, entry, changing, scalars, explain, scratch)
        except (GaveUp, OverflowError):
            pass
        finally:
            # A plugin's calls copy the table, which may cost more than all else.
            if not forced and machine.seconds_copying > max(0.005, (perf_counter() - began) / 3):
                use.machine = None
    if scratch:
        scratch.fetch()
    began = perf_counter()
    try:
        return entry(*records, *scalars)
    finally:
        use.patience -= max(0, perf_counter() - began - _SECONDS_TO_HAND_OVER)


def _run_natively(
    machine: "Machine",
    entry: Entry,
    records: Sequence[Record],
    scalars: Sequence[Any],
    explain: bool,
    scratch: Scratch | None,
) -> Any:
    if scratch:
        records = [record for record in records if record is not scratch.record]
        if scratch.machine is not machine:
            scratch.fetch()
            machine.write(scratch.record)
            scratch.machine = machine
    for record in records:
        machine.write(record)
    try:
        result = machine.call(entry, *scalars)
    except GaveUp as cause:
        if explain:
            raise
        result = Unexplained(cause)
    for record in records:
        machine.read(record)
    if isinstance(result, Unexplained):
        raise result
    return result


def _forced() -> str:
    forced = os.environ.get(_VARIABLE, "")
    if forced not in ("", "python", "native"):
        raise UsageError(f"{_VARIABLE} is python or native, not {forced!r}.")
    return forced


def _use_of(program: Program, entry: Entry) -> _Use:
    uses: OrderedDict[object, _Use] = vars(_thread).setdefault("uses", OrderedDict())
    # A machine does not survive a fork.
    key = os.getpid(), program, entry
    if key not in uses:
        size = sum(map(len, program.sources))
        uses[key] = _Use(_SECONDS_TO_TRANSLATE + _SECONDS_A_CHARACTER * size)
        if len(uses) > _MOST_KEPT:
            uses.popitem(last=False)
    uses.move_to_end(key)
    return uses[key]


def _translated(entry: Entry, records: Sequence[Record], is_forced: bool) -> "Machine | None":
    from rulekit.native.machine import Machine  # Only now, so that a short run starts quickly.

    if _unavailable.is_set():
        return None
    try:
        # Copies, because a machine keeps these, and hands them to the functions that it calls back.
        return Machine([entry], [copy_of(record) for record in records])
    except Unavailable as cause:
        _unavailable.set()
        print(f"warning: bots and random games will be slow, because {cause}", file=sys.stderr)
    except (Refused, GaveUp, OverflowError):
        if is_forced:
            raise
    return None


def copy_of(record: _Kind) -> _Kind:
    twin = object.__new__(type(record))
    twin.restore(record)
    return twin
