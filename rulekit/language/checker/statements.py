"""Checks blocks of statements: names and control flow."""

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
    Statement,
)
from rulekit.language.checked.values import (
    Arithmetic,
    Local,
    Order,
    constant,
    read,
)
from rulekit.language.checker import asks, effects, triggers
from rulekit.language.checker.assignments import check_change, check_reset
from rulekit.language.checker.card_choices import check_ask_for
from rulekit.language.checker.carried_steps import do_carried
from rulekit.language.checker.coercion import (
    as_list,
    check_condition,
    check_one,
)
from rulekit.language.checker.definitions import bind_despite_error, warn_of_unused_let
from rulekit.language.checker.hints import check_hint
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.steps import do_step
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.functions import ANY
from rulekit.model.types import join, list_of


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
        elif node.kind == "ask_for":
            local, asking = check_ask_for(scope, node)
            checked += asking
            scope = scope.naming(node.parts[1], local)
        else:
            statements = _STATEMENTS.get(node.kind, effects.check_effect)(scope, node)
            checked += triggers.watched(scope, node, statements)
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
    if called.kind in ("word", "call"):
        return do_step(scope, called)
    if called.kind in ("attribute", "carried"):
        return do_carried(scope, called)
    advice = "Write `do step(values)`, or `do card.effect` for a step that a piece carries."
    scope.error("unknown-step", called, "the name of a step belongs here", advice)
    return []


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
