"""Runs a program under observation, from one ask to the next, for play and replay."""

from contextlib import ExitStack
from types import TracebackType

from rulekit.engine.answers import Answer, TooManyMoves, encode_answer
from rulekit.engine.camera import Still, watching
from rulekit.engine.chance import Chance, ReplayedChance
from rulekit.engine.observer import Observer
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.functions import Fault
from rulekit.model.source import Span
from rulekit.runtime.asks import give_answer
from rulekit.runtime.program import LINE_ORIGINS, Choice, Program
from rulekit.runtime.table import Table, refuel

# A record may come from a version that counted fewer steps for the same rules.
_ALLOWANCE_IN_REPLAY = 20


def rule_error(fault: Fault, fallback: Span) -> RuleError:
    """Points at the innermost rule that was running, or choice that was being gone through."""
    span = fault.span if isinstance(fault, TooManyMoves) else fallback
    trace: TracebackType | None = fault.__traceback__
    while trace:
        frame = trace.tb_frame
        if origins := frame.f_globals.get(LINE_ORIGINS):
            span = origins[frame.f_code.co_name][trace.tb_lineno - 1].span
        elif isinstance(choice := frame.f_locals.get("choice"), Choice):
            span = choice.span
        trace = trace.tb_next
    return RuleError([Diagnostic(fault.code, fault.message, span, fault.help)])


def set_budget(table: Table, chance: Chance | None) -> None:
    """For moves that are made with this chance."""
    allowance = _ALLOWANCE_IN_REPLAY if isinstance(chance, ReplayedChance) else 1
    table.fuel = table.budget = allowance * limits.STEPS_BETWEEN_MOVES


def opening(program: Program) -> Table:
    """A table with every piece at its start, before `setup` has run."""
    table = Table(program)
    program.lay_out(table)
    refuel(table)
    return table


def prepared(program: Program) -> Table:
    """A table for playouts, on which the part of `setup` that never varies has been done."""
    table = opening(program)
    program.prepare(table)
    return table


def start(
    program: Program, chance: Chance, remembers: bool = True, pauses: list[Still] | None = None
) -> Table:
    """`pauses` gets a still for each pause before the first move."""
    table = opening(program)
    set_budget(table, chance)
    table.observer, table.chance = Observer(table, remembers), chance
    with ExitStack() as filming:
        stills = [] if pauses is None else filming.enter_context(watching(table))
        program.prepare(table)
        program.run(table)
    if pauses is not None:
        pauses += [still for still in stills if not still.groups]
    set_budget(table, None)
    return table


def answer(table: Table, seat: int, given: Answer, text: str = "") -> None:
    """Takes a legal answer from a waiting seat, and goes on once the ask has all that it needs.

    `text` is what the seat's view shows of a move that it has sealed.
    """
    assert table.ask is not None
    if table.observer and table.program.is_sealed[table.ask]:
        table.observer.sealed_texts = {**table.observer.sealed_texts, seat: text}
    is_as_words = table.program.asks[table.ask].offers[given[0]].action.is_as_words
    table.answer[:] = given if is_as_words else encode_answer(table, given)
    give_answer(table, seat)
