"""Compiles a whole game, or one of its tests."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from rulekit.compiler import actions, calls, expressions, lists
from rulekit.compiler.calls import function_for
from rulekit.compiler.nodes import Compiled
from rulekit.compiler.passes.rewriting import Rewriter
from rulekit.compiler.picking import is_public
from rulekit.compiler.procedures import compile_procedure
from rulekit.compiler.unit import Unit
from rulekit.language.checked import statements as s
from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import Procedure, Statement, all_statements
from rulekit.language.checked.values import Define, Definition, Local, Located, Total, read
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.functions import Fault
from rulekit.model.types import NUMBER, PLAYER
from rulekit.runtime import primitives
from rulekit.runtime.box import Box
from rulekit.runtime.program import Code, Ending, Invariant, Program, Team
from rulekit.runtime.table import Table

_LOWERINGS = expressions.LOWERINGS | lists.LOWERINGS | calls.LOWERINGS | actions.LOWERINGS


def _callees(statements: Sequence[Statement]) -> Iterator[Procedure]:
    for statement in all_statements(list(statements)):
        if isinstance(statement, s.Run):
            yield statement.procedure
        elif isinstance(statement, s.Asked):
            yield from (offered.procedure for tier in statement.tiers for offered in tier)


def _procedures_under(statements: list[Statement]) -> list[Procedure]:
    """All that they may call, each after those that it calls itself."""
    done: dict[Procedure, None] = {}
    pending = [(procedure, False) for procedure in _callees(statements)]
    while pending:
        procedure, is_ready = pending.pop()
        if is_ready:
            done[procedure] = None
        elif procedure not in done:
            pending += [(procedure, True), *((inner, False) for inner in _callees(procedure.parts))]
    return list(done)


def _reached(statements: list[Statement]) -> Iterator[Statement]:
    called = [part for procedure in _procedures_under(statements) for part in procedure.parts]
    return all_statements([*statements, *called])


def _eliminations(statements: list[Statement]) -> list[s.Change]:
    changes = (found for found in _reached(statements) if isinstance(found, s.Change))
    return [change for change in changes if change.primitive is primitives.eliminate]


def _unit(rules: Rules, box: Box, optimise: bool) -> Unit:
    closing = [statement for ending in rules.endings for statement in ending.body]
    unit = Unit(box, _LOWERINGS, optimise, bool(_eliminations(rules.script + closing)))
    if optimise:
        unit.rewrite = Rewriter(unit)
    return unit


def _script(
    unit: Unit, at: Located, body: list[Statement], *parameters: Local, is_test: bool = False
) -> Code:
    compiled: dict[Procedure, Compiled] = unit.once("procedures", dict)
    for procedure in _procedures_under(body):
        if procedure not in compiled:
            compiled[procedure] = compile_procedure(unit, procedure, compiled)
    outermost = Procedure(at, list(parameters), [s.Block(s.Label(), body)])
    return compile_procedure(unit, outermost, compiled, is_test).function


def _varies(statement: Statement) -> bool:
    if isinstance(statement, s.Change):
        return statement.primitive in (primitives.shuffle, primitives.roll)
    return isinstance(statement, s.Asked | s.TakeTurns | s.PluginEffect | s.EndGame)


def _unvarying(script: list[Statement]) -> int:
    """How many statements at the start do the same in every game, and leave no value behind."""
    for count, statement in enumerate(script):
        if isinstance(statement, s.Assign) or any(map(_varies, _reached([statement]))):
            return count
    return 0


def _score(rules: Rules) -> Definition:
    seat = Local(PLAYER)
    rows = [Define(NUMBER, rules, row, (read(seat, rules),)) for row in rules.scoring.values()]
    return Definition((seat,), Total(NUMBER, rules, tuple(rows)))


def compile_game(rules: Rules, optimise: bool = True) -> Program:
    unit = _unit(rules, Box(rules.layout), optimise)

    def function(definition: Definition) -> Code:
        return function_for(unit, definition)[0]

    endings = [
        Ending(
            number,
            ending.name,
            function(ending.when) if ending.when else None,
            _script(unit, ending, ending.body, ending.player) if ending.body else None,
            function(ending.winners) if ending.winners else None,
            ending.player.used or bool(ending.winners and ending.winners.parameters[0].used),
        )
        for number, ending in enumerate(rules.endings)
    ]
    first, score = _unvarying(rules.script) if optimise else 0, function(_score(rules))
    run = _script(unit, rules, rules.script[first:])
    program = Program(
        box=unit.box,
        span=rules.span,
        lay_out=_script(unit, rules, rules.lay_out),
        prepare=_script(unit, rules, rules.script[:first]),
        run=run,
        scoring={name: function(row) for name, row in rules.scoring.items()},
        score=score,
        estimate=function(rules.estimate) if rules.estimate else score,
        endings=tuple(endings),
        invariants=tuple(
            Invariant(number, name, span, function(holds))
            for number, (name, (span, holds)) in enumerate(rules.invariants.items())
        ),
        asks=tuple(unit.asks),
        frames=unit.frames,
        sources=unit.sources,
        teams=tuple(
            Team(name, function(team), rules.layout.has_secrets and not is_public(team.body))
            for name, team in rules.teams.items()
        ),
    )
    _note_first_values(unit, program)
    return program


def _note_first_values(unit: Unit, program: Program) -> None:
    if unit.needs_first_values:
        table = Table(program)
        # The same fault stops every match at its start, where it is reported.
        with suppress(Fault):
            program.lay_out(table)
        program.first_words[:], program.first_lists[:] = table.words, table.lists


@lru_cache(maxsize=8)
def _test_unit(rules: Rules, box: Box) -> Unit:
    """A game's tests share one, and so each definition is compiled for them once."""
    return _unit(rules, box, optimise=False)


def compile_test(rules: Rules, program: Program, statements: list[Statement]) -> Code:
    """A function of the table and a host, which makes the test's moves and hears its complaints."""
    unit = _test_unit(rules, program.box)
    for change in () if unit.eliminates else _eliminations(statements):
        message = "no rule of this game eliminates a player, so a test cannot"
        raise RuleError([Diagnostic("misplaced-statement", message, change.at.span)])
    script = _script(unit, rules, statements, is_test=True)
    _note_first_values(unit, program)
    return script
