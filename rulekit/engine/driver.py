"""Runs a program: to its next ask for play and replay, or on to its end at random."""

from collections.abc import Iterator
from types import TracebackType

from rulekit.engine import asking
from rulekit.engine.chance import Chance
from rulekit.engine.observer import Observer
from rulekit.engine.table import Table
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.functions import Fault
from rulekit.model.program import LINE_ORIGINS, Answer, Program
from rulekit.model.source import Span


def rule_error(fault: Fault, fallback: Span) -> RuleError:
    """Points at the innermost rule that was running."""
    span = fallback
    trace: TracebackType | None = fault.__traceback__
    while trace:
        frame = trace.tb_frame
        if origins := frame.f_globals.get(LINE_ORIGINS):
            span = origins[frame.f_code.co_name][trace.tb_lineno - 1].span
        trace = trace.tb_next
    return RuleError([Diagnostic(fault.code, fault.message, span, fault.help)])


def opening(program: Program) -> Table:
    """A table with every piece at its start, before `setup` has run."""
    if program.opening is None:
        table = Table(program.layout)
        if not program.uses_masks:
            table.bits = (0,) * len(table.bits)
        program.lay_out(table)
        program.opening = table
    laid_out: Table = program.opening
    return laid_out.unobserved_copy()


def _prepared(program: Program) -> Table:
    """A table for a playout, on which the part of `setup` that never varies has been done."""
    if program.prepared is None:
        table = opening(program)
        program.prepare(table)
        program.prepared = table
    ready: Table = program.prepared
    return ready


def start(program: Program, chance: Chance, remembers: bool = True) -> Table:
    table = opening(program)
    table.observer = Observer(table, remembers)
    table.chance = chance
    program.run(table)
    return table


def answer(program: Program, table: Table, seat: int, given: Answer, text: str = "") -> None:
    """Takes a legal answer from a waiting seat, and goes on once the ask has all that it needs."""
    if _take(table, seat, given, text):
        program.run(table)


def _take(table: Table, seat: int, given: Answer, text: str) -> bool:
    pending, observer = table.asking, table.observer
    assert pending is not None
    table.move_count += 1
    table.refuel()
    if pending.ask.mode == "together":
        waiting = tuple(other for other in pending.waiting if other != seat)
        sealed = (*pending.sealed, (seat, given))
        if observer:
            observer.note("sealed", seat)
            observer.sealed_texts = {**observer.sealed_texts, seat: text} if waiting else {}
        if waiting:
            table.asking = pending._replace(waiting=waiting, sealed=sealed)
            return False
        table.answer = tuple(sorted(sealed, key=lambda pair: pair[0]))
    else:
        table.answer = (seat, given) if pending.ask.mode == "race" else given
    table.asking = None
    return True


def play_out(program: Program, table: Table, chance: Chance, until_move: int) -> None:
    """Answers at random until the game ends or has had `until_move` moves."""
    table.chance, table.random = chance, chance.random
    # Sealed moves are drawn all at once, so the last few moves before the limit are made singly.
    random_until, play_on = until_move - table.layout.players, program.play_on
    if table.asking is None and table.outcome is None:
        program.prepare(table)
        play_on(table, random_until)
    while table.asking and table.move_count < until_move:
        ask, waiting, given, _ = table.asking
        seat = waiting[chance.below(len(waiting))] if len(waiting) > 1 else waiting[0]
        drawn = asking.draw(table, ask, seat, given) or asking.no_legal_move(ask, seat)
        if _take(table, seat, drawn, ""):
            play_on(table, random_until)


def playouts(program: Program, chance: Chance, count: int, max_moves: int) -> Iterator[Table]:
    """The end of each of so many random games. It is one table, which each game uses again."""
    ready, play_on = _prepared(program), program.play_on
    table, random_until = ready.unobserved_copy(), max_moves - program.layout.players
    table.chance, table.random = chance, chance.random
    for _ in range(count):
        table.restore(ready)
        play_on(table, random_until)
        if table.asking:
            play_out(program, table, chance, max_moves)
        yield table
