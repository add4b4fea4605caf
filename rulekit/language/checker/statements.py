"""Checks blocks of statements: names, control flow and steps."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from rulekit.language.checked.statements import (
    Assign,
    Block,
    EndTurn,
    If,
    Label,
    Leave,
    Loop,
    PluginEffect,
    Procedure,
    Run,
    Statement,
)
from rulekit.language.checked.values import (
    Arithmetic,
    Call,
    Constant,
    Expr,
    Local,
    Order,
    constant,
    read,
)
from rulekit.language.checker import asks, effects
from rulekit.language.checker.assignments import check_change, check_reset
from rulekit.language.checker.calls import check_arguments
from rulekit.language.checker.coercion import (
    as_list,
    check_condition,
    check_one,
)
from rulekit.language.checker.definitions import bind_despite_error, check_count, warn_of_unused_let
from rulekit.language.checker.hints import check_hint
from rulekit.language.checker.scope import Bound, Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.functions import ANY
from rulekit.model.types import join, list_of
from rulekit.model.wording import choices_help


def check_block(scope: Scope, nodes: list[Syntax]) -> list[Statement]:
    names = scope.names
    names.depth += 1
    checked: list[Statement] = []
    open_if: If | None = None
    lets: list[tuple[Scope, Syntax, Local]] = []
    for node in nodes:
        names.count(node)
        if node.kind in ("when", "else_when", "else"):
            open_if = _branch(scope, node, open_if, checked)
            continue
        open_if = None
        if node.kind == "error":
            scope = bind_despite_error(scope, node)
            _unparsed_block(scope, node)
            open_if = If([])
        elif node.kind == "let":
            checked.append(named := _let(scope, node))
            lets.append((scope, node.parts[0], named.local))
            scope = scope.naming(node.parts[0], named.local)
        else:
            checked += _STATEMENTS.get(node.kind, effects.check_effect)(scope, node)
    names.depth -= 1
    for outer, name, local in lets:
        if not local.used:
            warn_of_unused_let(outer, name)
    for node, following in pairwise(nodes):
        if node.kind in ("stop", "end_turn", "end_game"):
            message = f"this line never runs, because it follows `{node.text}`"
            names.report.warn("no-effect", following.span, message, "Move it up, or remove it.")
    return checked


def _unparsed_block(scope: Scope, node: Syntax) -> None:
    """Its header might have been anything, so its lines get the benefit of every doubt."""
    inner = replace(scope, stop=Label(), end_turn=True)
    inner = inner if "player" in inner.bound else inner.binding("player", Local(types.PLAYER))
    inner.block(node.body)


def _branch(scope: Scope, node: Syntax, open_if: If | None, checked: list[Statement]) -> If | None:
    if node.kind == "when":
        checked.append(open_if := If([]))
    elif open_if is None:
        advice = "It must line up with an `if`, and follow that block directly."
        scope.error("syntax", node, "this `else` has no `if`", advice)
        open_if = If([])
    if node.kind == "else":
        open_if.otherwise = scope.block(node.body)
        return None
    open_if.branches.append((check_condition(scope, node.parts[0]), scope.block(node.body)))
    return open_if


def _let(scope: Scope, node: Syntax) -> Assign:
    value = scope.check(node.parts[1])
    wider = scope.names.widened.get(node)
    local = Local((wider and join(value.type, wider)) or value.type, value, declared=node)
    return Assign(local, value)


def _for(scope: Scope, node: Syntax) -> list[Statement]:
    name, written = node.parts
    source = as_list(scope, scope.check(written, list_of(ANY)))
    empty = source.type.element == types.EMPTY_LIST.element
    element, label = Local(types.UNKNOWN if empty else source.type.element, source), Label()
    body = replace(scope.naming(name, element), stop=label).block(node.body)
    return [] if empty else [Loop(node, label, body, element, source)]


def _repeat(scope: Scope, node: Syntax) -> list[Statement]:
    label = Label()
    opening: list[Statement] = []
    counting: list[Statement] = []
    if node.kind == "repeat_until":
        opening = [If([(check_condition(scope, node.parts[0]), [Leave(label)])])]
    elif node.kind == "repeat_times":
        left = Local(types.NUMBER, reassigned=True)
        zero, one = (constant(number, types.NUMBER, node) for number in (0, 1))
        done = Order(types.FLAG, node, read(left, node), zero, "<=", types.NUMBER)
        fewer = Arithmetic(types.NUMBER, node, read(left, node), one, "-")
        counting = [Assign(left, check_one(scope, node.parts[0], types.NUMBER))]
        opening = [If([(done, [Leave(label)])]), Assign(left, fewer)]
    body = replace(scope, stop=label).block(node.body)
    return [Block(Label(), [*counting, Loop(node, label, opening + body)])]


def _stop(scope: Scope, node: Syntax) -> list[Statement]:
    if scope.stop is None:
        advice = "It leaves a loop, a step or an action. To finish the game, write `end game`."
        scope.error("misplaced-statement", node, "there is nothing to stop here", advice)
        return []
    return [Leave(scope.stop)]


def _end_turn(scope: Scope, node: Syntax) -> list[Statement]:
    if scope.is_secret:
        advice = "Everyone would see which move was made. Do it in a line below the `ask`."
        scope.error("misplaced-statement", node, "a secret move cannot change the turn", advice)
        return []
    if not scope.end_turn:
        advice = "Turns exist only inside `take turns`."
        scope.error("misplaced-statement", node, "it is nobody's turn here", advice)
        return []
    return [EndTurn(node)] if node.kind == "end_turn" else effects.check_effect(scope, node)


def _do(scope: Scope, node: Syntax) -> list[Statement]:
    called = node.parts[0]
    if called.kind not in ("word", "call"):
        advice = "Write `do step(values)`, or `do card.effect` for a step that a piece carries."
        scope.error("unknown-step", called, "the name of a step belongs here", advice)
        return []
    word, *arguments = called.parts or (called,)
    names = scope.names
    step, effect = names.routines["steps"].get(word.text), names.functions.get(word.text)
    if step:
        values = [scope.check(argument) for argument in arguments]
        names.used.add(("steps", step.name))
        if not check_count(scope, step.name, step.parameters, len(values), word):
            return []
        return run_step(scope, step, values, word)
    if effect and effect.returns is None:
        checked, _ = check_arguments(scope, effect, arguments, word)
        if checked is None:
            return []
        return [PluginEffect(Call(types.NONE, node, effect, tuple(checked)))]
    effects_known = [name for name, other in names.functions.items() if other.returns is None]
    advice = choices_help("step", word.text, [*names.routines["steps"], *effects_known])
    if word.text in names.routines["actions"]:
        advice = f"That is an action. Write `ask player to {word.text}`."
    scope.error("unknown-step", word, f'there is no step called "{word.text}"', advice)
    return []


def run_step(
    scope: Scope, step: Routine, values: list[Expr], at: Syntax | Routine
) -> list[Statement]:
    """A step sees `player`, and none of its caller's other values."""
    names = scope.names
    player = None if "player" in step.parameters else scope.bound.get("player")
    # A step may `set` its caller's `let player`, and so is then written out where it is run.
    is_shared = isinstance(player, Local) and player.declared is not None

    def check() -> Procedure:
        inherited = Local(player.type) if isinstance(player, Local) and not is_shared else player
        bound: Bound = {"player": inherited} if inherited else {}
        parameters = []
        for name, value in zip(step.parameters, values, strict=True):
            if isinstance(value, Constant):
                bound[name] = value
            else:
                parameters.append(Local(value.type))
                bound[name] = parameters[-1]
        label = Label()
        inner = replace(scope, bound=bound, it=None, stop=label, in_test=False)
        body = inner.block(names.parser.statements(step.body))
        if isinstance(inherited, Local) and inherited.used and not is_shared:
            parameters.append(inherited)
        return Procedure(step, parameters, [Block(label, body)])

    whose = player and (type(player), scope.key_of(player))
    key = (step, *map(scope.key_of, values), whose, scope.circumstances)
    procedure = names.once({} if is_shared else names.procedures, key, step, at, check)
    if procedure is None:
        return []
    arguments = [value for value in values if not isinstance(value, Constant)]
    if isinstance(player, Local) and len(procedure.parameters) > len(arguments):
        arguments.append(read(player, at))
    for parameter, argument in zip(procedure.parameters, arguments, strict=True):
        parameter.passed.append(argument)
    if is_shared:
        return [Block(Label(), [*map(Assign, procedure.parameters, arguments), *procedure.parts])]
    return [Run(at, procedure, tuple(arguments))]


_STATEMENTS: dict[str, Callable[[Scope, Syntax], list[Statement]]] = {
    "set": check_change,
    "add": check_change,
    "subtract": check_change,
    "reset": check_reset,
    "show_by": check_hint,
    "for": _for,
    "repeat": _repeat,
    "repeat_times": _repeat,
    "repeat_until": _repeat,
    "stop": _stop,
    "end_turn": _end_turn,
    "next_turn": _end_turn,
    "do": _do,
    "ask": asks.ask,
    "ask_together": asks.ask,
    "ask_race": asks.ask,
    "take_turns": asks.take_turns,
}
