"""Checks `do` with the name of a step, or of a plugin's effect."""

from dataclasses import replace

from rulekit.language.checked.statements import (
    Assign,
    Block,
    Label,
    PluginEffect,
    Procedure,
    Run,
    Statement,
)
from rulekit.language.checked.values import Call, Constant, Expr, Local, Located, read
from rulekit.language.checker import triggers
from rulekit.language.checker.calls import check_arguments
from rulekit.language.checker.definitions import check_count
from rulekit.language.checker.effects import TEST_ONLY
from rulekit.language.checker.scope import Bound, Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.wording import choices_help


def do_step(scope: Scope, node: Syntax) -> list[Statement]:
    word, *arguments = node.parts or (node,)
    names = scope.names
    step, effect = names.routines["steps"].get(word.text), names.functions.get(word.text)
    scope.note(word, "a step" if step else "an effect")
    if step:
        values = [scope.check(argument) for argument in arguments]
        names.used.add(("steps", step.name))
        if not check_count(scope, step.name, step.parameters, len(values), word):
            return []
        return run_step(scope, step, values, word)
    if effect and effect.returns is None:
        if scope.is_tried:
            scope.error("cannot-try", word, "a plugin's effect cannot be tried and taken back")
        checked, _ = check_arguments(scope, effect, arguments, word)
        if checked is None:
            return []
        return [PluginEffect(Call(types.NONE, node, effect, tuple(checked)))]
    if names.recorder and names.recorder.trusts_calls and not effect:
        for argument in arguments:
            scope.check(argument)
        return []
    effects_known = [name for name, other in names.functions.items() if other.returns is None]
    advice = choices_help("step", word.text, [*names.routines["steps"], *effects_known])
    if word.text in names.routines["actions"]:
        advice = f"That is an action. Write `ask player to {word.text}`."
    elif word.text in names.box.carried:
        advice = f"Pieces carry it. Say whose, as in `do card.{word.text}`."
    scope.error("unknown-step", word, f'there is no step called "{word.text}"', advice)
    return []


def is_for_tests(scope: Scope, step: Routine) -> bool:
    pending = scope.names.parser.statements(step.body)[:]
    while pending and pending[-1].kind not in TEST_ONLY:
        pending += pending.pop().body
    return bool(pending)


def run(at: Located, procedure: Procedure, arguments: list[Expr]) -> Run:
    for parameter, argument in zip(procedure.parameters, arguments, strict=True):
        parameter.passed.append(argument)
    return Run(at, procedure, tuple(arguments))


def run_step(scope: Scope, step: Routine, values: list[Expr], at: Located) -> list[Statement]:
    """A step sees `player`, and none of its caller's other values."""
    names = scope.names
    player = None if "player" in step.parameters else scope.bound.get("player")
    # A step may `set` its caller's `let player`, and so is then written out where it is run.
    is_shared = isinstance(player, Local) and player.declared is not None
    # So is one that makes a test's moves.
    is_of_test = scope.in_test and is_for_tests(scope, step)
    is_shared = is_shared or is_of_test
    is_shared = is_shared and all(step is not running for running, _ in names.running)
    whose = player and (type(player), scope.key_of(player))
    key = (step, *map(scope.key_of, values), whose, scope.circumstances, is_shared)
    memo = {} if is_shared else names.procedures

    def check() -> Procedure:
        inherited = Local(player.type) if isinstance(player, Local) and not is_shared else None
        bound: Bound = {"player": inherited or player} if player else {}
        procedure, label = Procedure(step, [], [], step.name, scope.is_tried), Label()
        for name, value in zip(step.parameters, values, strict=True):
            if isinstance(value, Constant):
                bound[name] = value
            else:
                procedure.parameters.append(Local(value.type))
                bound[name] = procedure.parameters[-1]
        names.begin(memo, key, procedure, inherited)
        inner = replace(scope.inside(bound), stop=label, in_test=is_of_test and is_shared)
        procedure.parts.append(Block(label, inner.block(names.parser.statements(step.body))))
        if following := triggers.after_step(inner, step):
            procedure.parts.append(Block(Label(), following))
        if inherited and inherited.used and inherited not in procedure.parameters:
            procedure.parameters.append(inherited)
        return procedure

    procedure = names.once(memo, key, step, at, check)
    # Inside itself it is too early to know whether it reads `player`.
    _, inherited = names.unfinished.get(key, (0, None))
    if inherited and inherited not in procedure.parameters:
        inherited.used = True
        procedure.parameters.append(inherited)
    arguments = [value for value in values if not isinstance(value, Constant)]
    if isinstance(player, Local) and not is_shared and len(procedure.parameters) > len(arguments):
        arguments.append(read(player, at))
    call = run(at, procedure, arguments)
    if is_shared:
        return [Block(Label(), [*map(Assign, procedure.parameters, arguments), *procedure.parts])]
    return [call]
