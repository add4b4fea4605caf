"""Compiles a whole game, or one of its tests."""

from contextlib import suppress
from functools import lru_cache

from rulekit.compiler import actions, calls, expressions, lists, trials
from rulekit.compiler.calls import function_for
from rulekit.compiler.linking import compile_awaited, compile_script, reached
from rulekit.compiler.passes.rewriting import Rewriter
from rulekit.compiler.picking import is_public
from rulekit.compiler.queue import Queue, queue_for
from rulekit.compiler.unit import Unit
from rulekit.compiler.unseen_changes import unseen_changes
from rulekit.language.checked import statements as s
from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import Statement
from rulekit.language.checked.values import Define, Definition, Local, Total, read
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.functions import Fault
from rulekit.model.types import NUMBER, PLAYER
from rulekit.runtime import primitives
from rulekit.runtime.box import Box
from rulekit.runtime.program import Code, Ending, Invariant, Program, Team
from rulekit.runtime.table import Table
from rulekit.runtime.words import shape_of

_LOWERINGS = expressions.LOWERINGS | lists.LOWERINGS | calls.LOWERINGS | actions.LOWERINGS
_LOWERINGS |= trials.LOWERINGS


def _eliminations(statements: list[Statement], queue: Queue) -> list[s.Change]:
    changes = (found for found in reached(statements, queue) if isinstance(found, s.Change))
    return [change for change in changes if change.primitive is primitives.eliminate]


def _unit(rules: Rules, queue: Queue, box: Box, optimise: bool) -> Unit:
    closing = [statement for ending in rules.endings for statement in ending.body]
    closing += [part for trial in rules.trials for part in trial.parts]
    unit = Unit(box, _LOWERINGS, optimise, bool(_eliminations(rules.script + closing, queue)))
    # A test may add trials of its own.
    unit.has_trials = bool(rules.trials) or not optimise
    # Fingerprints go by the numbers of these names, which must not depend on the passes.
    box.texts.encode([variable.type.innermost.members for variable in rules.layout.variables])
    unit.hides_audiences = bool(rules.teams) or box.has_secret_variables
    if optimise:
        unit.rewrite = Rewriter(unit)
    return unit


def _varies(statement: Statement) -> bool:
    if isinstance(statement, s.Change):
        return statement.uses_chance
    return isinstance(statement, s.Asked | s.TakeTurns | s.PluginEffect | s.EndGame)


def _unvarying(script: list[Statement], queue: Queue) -> int:
    """How many statements at the start do the same in every game, and leave no value behind."""
    for count, statement in enumerate(script):
        if isinstance(statement, s.Assign) or any(map(_varies, reached([statement], queue))):
            return count
    return 0


def _score(rules: Rules) -> Definition:
    seat = Local(PLAYER)
    rows = [Define(NUMBER, rules, row, (read(seat, rules),)) for row in rules.scoring.values()]
    return Definition((seat,), Total(NUMBER, rules, tuple(rows)))


def compile_game(rules: Rules, optimise: bool = True) -> Program:
    queue = queue_for(rules)
    unit = _unit(rules, queue, Box(rules.layout, unseen_changes(rules, queue)), optimise)

    def function(definition: Definition) -> Code:
        return function_for(unit, definition)[0]

    endings = [
        Ending(
            number,
            ending.name,
            function(ending.when) if ending.when else None,
            compile_script(unit, queue, ending, ending.body, ending.player)
            if ending.body
            else None,
            function(ending.winners) if ending.winners else None,
            ending.player.used or bool(ending.winners and ending.winners.parameters[0].used),
        )
        for number, ending in enumerate(rules.endings)
    ]
    first, score = _unvarying(rules.script, queue) if optimise else 0, function(_score(rules))
    run = compile_script(unit, queue, rules, rules.script[first:])
    program = Program(
        box=unit.box,
        span=rules.span,
        lay_out=compile_script(unit, queue, rules, rules.lay_out),
        prepare=compile_script(unit, queue, rules, rules.script[:first]),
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
        plans=rules.plans,
        carried=rules.carried,
        queue_shapes=[[shape_of(n.type) for n in firing.parameters] for firing in rules.firings],
        teams=tuple(
            Team(name, function(team), rules.layout.has_secrets and not is_public(team.body))
            for name, team in rules.teams.items()
        ),
    )
    _finish(unit, queue, rules, program)
    return program


def _finish(unit: Unit, queue: Queue, rules: Rules, program: Program) -> None:
    compile_awaited(unit, queue, rules.trials)
    if unit.needs_first_values:
        table = Table(program)
        # The same fault stops every match at its start, where it is reported.
        with suppress(Fault):
            program.lay_out(table)
        program.first_words[:], program.first_lists[:] = table.words, table.lists


@lru_cache(maxsize=8)
def _test_unit(rules: Rules, box: Box) -> Unit:
    """A game's tests share one, and so each definition is compiled for them once."""
    return _unit(rules, queue_for(rules), box, optimise=False)


def compile_test(rules: Rules, program: Program, statements: list[Statement]) -> Code:
    """A function of the table and a host, which makes the test's moves and hears its complaints."""
    unit, queue = _test_unit(rules, program.box), queue_for(rules)
    for change in () if unit.eliminates else _eliminations(statements, queue):
        message = "no rule of this game eliminates a player, so a test cannot"
        raise RuleError([Diagnostic("misplaced-statement", message, change.at.span)])
    script = compile_script(unit, queue, rules, statements, is_test=True)
    _finish(unit, queue, rules, program)
    return script
