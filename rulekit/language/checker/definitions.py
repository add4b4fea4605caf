"""Checks a rule that gives a value: `let` lines, and then one expression."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rulekit.language.checked.values import (
    Constant,
    Define,
    Definition,
    Expr,
    Let,
    Local,
    Located,
    Recursion,
    unknown,
)
from rulekit.language.checker.scope import Bound, Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.source import Span
from rulekit.model.types import Type, join
from rulekit.model.wording import counted
from rulekit.reader import Node

CheckResult = Callable[[Scope, Syntax], Expr]


def bind_despite_error(scope: Scope, node: Syntax) -> Scope:
    """A line that did not parse still declares its name, so that its uses raise no alarm."""
    declared = re.match(
        r"(?:let|var|(?:ask\b.*?\b)?for(?:\s*each)?)\s+(\w+)|(\w+)\s*=(?!=)", node.text
    )
    if declared is None or (declared[2] and declared[2] in scope.bound):
        return scope
    if ("game", declared[2]) in scope.names.variables:
        return scope
    return scope.binding(declared[1] or declared[2], Local(types.UNKNOWN, declared=node))


def warn_of_unused_let(scope: Scope, name: Syntax) -> None:
    advice = "Use it in a line below, or remove it."
    if name.text in scope.bound or ("game", name.text) in scope.names.variables:
        advice = f"`let` names a new value. To change {name.text}, write `set`."
    scope.names.report.warn(
        "unused", name.span, f"{name.text} is named here, but never used", advice
    )


def check_value(scope: Scope, node: Node, result: CheckResult = Scope.check) -> Expr:
    *lets, last = scope.names.parser.value(node)
    bindings = []
    for line in lets:
        if line.kind == "error":
            scope = bind_despite_error(scope, line)
            continue
        name, written = line.parts
        if not re.search(rf"\b{re.escape(name.text)}(?!\w)", line.scalar.text[line.end :]):
            warn_of_unused_let(scope, name)
        value = scope.check(written)
        bindings.append(Local(value.type, value))
        scope = scope.naming(name, value if isinstance(value, Constant) else bindings[-1])
    body = result(scope, last)
    used = [local for local in bindings if local.used and local.origin]
    values = tuple(local.origin for local in used if local.origin)
    return Let(body.type, body.at, tuple(used), values, body) if used else body


def check_count(
    scope: Scope, name: str, parameters: tuple[str, ...], given: int, at: Located
) -> bool:
    if given != len(parameters):
        takes = counted(len(parameters), "value") if parameters else "no values"
        message = f"{name} takes {takes}, but is given {given or 'nothing'}"
        usage = f"{name}({', '.join(parameters)})" if parameters else name
        scope.error("argument-count", at, message, f"Write it as {usage}.")
    return given == len(parameters)


@dataclass(frozen=True)
class _Result:
    """Stands for what a definition gives for some types of values, in every pass."""

    name: str
    given: tuple[Type | None, ...]
    span: Span = field(compare=False)


def use_definition(
    scope: Scope,
    routine: Routine,
    arguments: list[Expr],
    at: Located,
    check_body: Callable[[Scope], Expr] | None = None,
) -> Expr:
    names = scope.names
    names.used.add((routine.section, routine.name))
    if not check_count(scope, routine.name, routine.parameters, len(arguments), at):
        return unknown(at)
    advice = "Only a definition, a step, an action or a trigger may do that."
    if routine.section in ("scoring", "teams") and names.refuses_circle(routine, at, advice):
        return unknown(at)
    player = scope.bound.get("player")
    given = (*(value.type for value in arguments), player.type if player else None)
    key, result = (routine, given), _Result(routine.name, given, routine.span)
    reading_player = replace(result, name=f"the player in {routine.name}")

    def check() -> Definition:
        locals_ = [Local(value.type) for value in arguments]
        inherited = Local(player.type) if player else None
        bound: Bound = {"player": inherited} if inherited else {}
        bound.update(zip(routine.parameters, locals_, strict=True))
        inner, was_guessing = replace(scope.inside(bound), in_key=True), names.is_guessing
        names.begin(names.definitions, key, definition := Definition((), unknown(at)), inherited)
        definition.body = check_body(inner) if check_body else check_value(inner, routine.body)
        definition.parameters = (*locals_, *([inherited] if inherited and inherited.used else []))
        if definition.recurses:
            names.is_guessing = was_guessing
            _settle_result(scope, result, definition.body.type)
            if inherited and inherited.used:
                names.widened[reading_player] = inherited.type
        return definition

    definition = names.once(names.definitions, key, routine, at, check)
    if key in names.unfinished:
        start, inherited = names.unfinished[key]
        definition.recurses = True
        if result not in names.widened:
            names.is_guessing = True
            return unknown(at)
        if inherited and reading_player in names.widened:
            inherited.used = True
            arguments = [*arguments, scope.lookup("player", at) or unknown(at)]
        return Recursion(
            names.widened[result], at, definition, tuple(arguments), names.circle(start)
        )
    if isinstance(definition.body, Constant):
        return replace(definition.body, at=at)
    if len(definition.parameters) > len(arguments):
        arguments = [*arguments, scope.lookup("player", at) or unknown(at)]
    return Define(definition.body.type, at, definition, tuple(arguments))


def _settle_result(scope: Scope, result: _Result, found: Type) -> None:
    """A definition that uses itself takes its type from its other branches, for the next pass."""
    names = scope.names
    if found.innermost.kind != "unknown":
        names.widened[result] = join(names.widened.get(result, found), found) or found
    elif not (names.report.failed or names.is_guessing or types.UNKNOWN in result.given):
        message = f"{result.name} leads back to itself in every case, so it never has a value"
        advice = "Give it a case that ends, as in `if n = 0 then 1 else …`."
        scope.error("cycle", result, message, advice)
