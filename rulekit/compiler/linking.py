"""Compiles the procedures that a script may call, each after those that it calls itself."""

from collections.abc import Iterator, Sequence

from rulekit.compiler.calls import function_for
from rulekit.compiler.nodes import Compiled
from rulekit.compiler.procedures import compile_procedure
from rulekit.compiler.queue import Queue
from rulekit.compiler.unit import Unit
from rulekit.language.checked import statements as s
from rulekit.language.checked.statements import Procedure, Statement, all_statements
from rulekit.language.checked.values import Local, Located
from rulekit.runtime.program import Code


def _callees(statements: Sequence[Statement], queue: Queue) -> Iterator[Procedure]:
    for statement in all_statements(list(statements)):
        match statement:
            case s.Run():
                yield statement.procedure
            case s.Asked():
                yield from (o.procedure for tier in statement.tiers for o in tier if o.procedure)
            case s.Watched():
                yield queue.fill
            case s.Drain():
                yield queue.drain


def reached(statements: Sequence[Statement], queue: Queue) -> Iterator[Statement]:
    """These statements, and all that they may come to run."""
    met: set[Procedure] = set()
    pending = [statements]
    while pending:
        yield from all_statements(list(body := pending.pop()))
        for procedure in _callees(body, queue):
            if procedure not in met:
                met.add(procedure)
                pending.append(procedure.parts)


def _from_inside(unit: Unit, queue: Queue, way: list[Procedure]) -> Compiled:
    """What a call can count on while the first of these is still unwritten."""
    kinds = set(map(type, reached(way[0].parts, queue)))
    names = [procedure.name for procedure in way if procedure.name]
    ends_turn = s.EndTurn in kinds
    return Compiled(unit.name_of(way[0]), s.Asked in kinds, ends_turn, True, 4, (*names, names[0]))


def compile_script(
    unit: Unit,
    queue: Queue,
    at: Located,
    body: list[Statement],
    *parameters: Local,
    is_test: bool = False,
) -> Code:
    outermost = Procedure(at, list(parameters), [s.Block(s.Label(), body)])
    return compile_procedure(unit, queue, outermost, _compile_callees(unit, queue, body), is_test)[
        0
    ]


def _compile_callees(
    unit: Unit, queue: Queue, body: Sequence[Statement]
) -> dict[Procedure, Compiled]:
    compiled: dict[Procedure, Compiled] = unit.once("procedures", dict)
    way: dict[Procedure, Iterator[Procedure]] = {}
    first = _callees(body, queue)
    while True:
        caller = next(reversed(way), None)
        callee = next((p for p in (way[caller] if caller else first) if p not in compiled), None)
        if callee in way:
            callers = list(way)
            compiled[callee] = _from_inside(unit, queue, callers[callers.index(callee) :])
        elif callee:
            way[callee] = _callees(callee.parts, queue)
        elif caller:
            compiled[caller] = compile_procedure(unit, queue, caller, compiled)[1]
            del way[caller]
        else:
            return compiled


def compile_awaited(unit: Unit, queue: Queue, trials: list[Procedure]) -> None:
    """Writes the functions that expressions have called by name."""
    written: set[int] = unit.once("trials", set)
    while unit.awaited or unit.awaited_trials:
        if unit.awaited:
            function_for(unit, unit.awaited.pop())
        elif (number := unit.awaited_trials.pop()) not in written:
            written.add(number)
            callees = _compile_callees(unit, queue, trials[number].parts)
            compile_procedure(unit, queue, trials[number], callees, trial=number)
