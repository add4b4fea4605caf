"""Checks values that stand side by side: the two sides of a comparison, or the branches of `if`."""

from collections.abc import Sequence
from dataclasses import replace

from rulekit.language.checked.values import (
    Expr,
    unknown,
)
from rulekit.language.checker.coercion import check_condition, unify
from rulekit.language.checker.conditionals import chain
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.words import has_own_type, wider_names
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.types import Type


def check_alike(
    scope: Scope, nodes: Sequence[Syntax], hint: Type | None = None, widens: bool = False
) -> list[Expr]:
    """Checks first whichever can tell the others what their words mean.

    With `widens`, they may also be names from a wider set, as a card's beside an option's.
    """
    checked: dict[Syntax, Expr] = {}
    told = False
    for node in sorted(
        nodes, key=lambda n: 0 if has_own_type(scope, n) else 1 + (n.kind != "word")
    ):
        checked[node] = value = scope.check(
            node, wider_names(scope, node, hint) if widens else hint
        )
        if not told and value.type.innermost.kind != "none":
            hint, told = value.type, True
    return [checked[node] for node in nodes]


def check_branches(scope: Scope, nodes: Sequence[Syntax], expected: Type | None) -> list[Expr]:
    if expected and expected.innermost.kind != "unknown":
        return [scope.check(node, expected) for node in nodes]
    if all(node.kind == "text" for node in nodes):
        return [scope.check(node, types.TEXT) for node in nodes]
    return check_alike(scope, nodes, expected, widens=True)


def split_if(node: Syntax) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
    """The conditions of an `if` and its `else if`s, and their values with the last `else`."""
    return node.parts[:-1:2], (*node.parts[1::2], node.parts[-1])


def check_if(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    conditions, branches = split_if(node)
    tests = [check_condition(scope, condition) for condition in conditions]
    values = check_branches(scope, branches, expected)
    so_far = values[0]
    for value in values[1:]:
        so_far = replace(so_far, type=unify(scope, so_far, value)[2])
    if so_far.failed:
        return unknown(node)
    return chain(
        scope, node, tests, [unify(scope, so_far, value)[1] for value in values], so_far.type
    )
