"""Checks `supposing` and `afterwards`, which ask what would be after something had happened."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rulekit.language.checked.statements import Block, Label, Procedure
from rulekit.language.checked.values import Definition, Expr, Local, Supposing, read, unknown
from rulekit.language.checker.scope import Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model.types import Type
from rulekit.reader import Node


def _trying(scope: Scope) -> Scope:
    """What is tried is the same wherever the rule that tries it stands."""
    return Scope(scope.names, scope.bound, scope.it, end_turn=True, is_tried=True)


def _handed_over(own: dict[Local, Local], at: Syntax) -> tuple[list[Local], tuple[Expr, ...]]:
    wanted = [local for local in own if own[local].used]
    return [own[local] for local in wanted], tuple(read(local, at) for local in wanted)


def _after(
    scope: Scope, node: Syntax, expected: Type | None, trial: int, arguments: tuple[Expr, ...]
) -> Expr:
    inner, own = scope.detached()
    body = inner.check(node.parts[-1], expected)
    parameters, values = _handed_over(own, node)
    if body.failed:
        return unknown(node)
    outcome, around = Definition(tuple(parameters), body), scope.names.running[-1:]
    here = [routine.name for routine, _ in around]
    circle = (*here, node.parts[0].text, *here)
    return Supposing(body.type, node, trial, arguments, outcome, values, circle)


def _registered(scope: Scope, procedure: Procedure) -> int:
    scope.names.trials.append(procedure)
    return len(scope.names.trials) - 1


def supposing(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    called = node.parts[1]
    inner, own = _trying(scope).detached()
    body = inner.block([replace(called, kind="do", parts=(called,))])
    parameters, arguments = _handed_over(own, node)
    procedure = Procedure(node, parameters, [Block(Label(), body)], is_tried=True)
    return _after(scope, node, expected, _registered(scope, procedure), arguments)


def afterwards(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    if scope.afterwards is None:
        message = "`afterwards` can stand only under an action's `require`, and only once"
        return scope.error("cannot-try", node, message, "Write supposing(step(…), …) instead.")
    trial, given = scope.afterwards()
    return _after(scope, node, expected, trial, tuple(read(local, node) for local in given))


def trial_of(
    scope: Scope, action: Routine, rule: Node | None
) -> Callable[[], tuple[int, list[Local]]]:
    """Checks an action's `do` as something to try, once that is wanted. It takes all its values."""

    @cache
    def check() -> tuple[int, list[Local]]:
        inner, own = _trying(scope).detached()
        label = Label()
        body = replace(inner, stop=label).block(scope.names.parser.statements(rule))
        procedure = Procedure(action, list(own.values()), [Block(label, body)], is_tried=True)
        return _registered(scope, procedure), list(own)

    return check
