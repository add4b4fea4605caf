"""Checks a rule that gives a value: `let` lines, and then one expression."""

import re
from collections.abc import Callable
from dataclasses import replace

from rulekit.language.checked.values import (
    Constant,
    Define,
    Definition,
    Expr,
    Let,
    Local,
    Located,
    unknown,
)
from rulekit.language.checker.scope import Bound, Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.wording import counted
from rulekit.reader import Node

CheckResult = Callable[[Scope, Syntax], Expr]


def bind_despite_error(scope: Scope, node: Syntax) -> Scope:
    """A line that did not parse still declares its name, so that its uses raise no alarm."""
    declared = re.match(r"(?:let|var|for(?:\s*each)?)\s+(\w+)|(\w+)\s*=(?!=)", node.text)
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


def use_definition(scope: Scope, routine: Routine, arguments: list[Expr], at: Located) -> Expr:
    names = scope.names
    names.used.add((routine.section, routine.name))
    if not check_count(scope, routine.name, routine.parameters, len(arguments), at):
        return unknown(at)
    player = scope.bound.get("player")
    key = (routine, tuple(value.type for value in arguments), player and player.type)

    def check() -> Definition:
        locals_ = [Local(value.type) for value in arguments]
        inherited = Local(player.type) if player else None
        bound: Bound = {"player": inherited} if inherited else {}
        bound.update(zip(routine.parameters, locals_, strict=True))
        inner = replace(scope, bound=bound, it=None, in_test=False, in_key=True)
        body = check_value(inner, routine.body)
        if inherited and inherited.used:
            locals_.append(inherited)
        return Definition(tuple(locals_), body)

    definition = names.once(names.definitions, key, routine, at, check)
    if definition is None:
        return unknown(at)
    if isinstance(definition.body, Constant):
        return replace(definition.body, at=at)
    if len(definition.parameters) > len(arguments):
        arguments = [*arguments, scope.lookup("player", at) or unknown(at)]
    return Define(definition.body.type, at, definition, tuple(arguments))
