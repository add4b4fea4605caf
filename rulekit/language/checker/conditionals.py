"""Builds a value that is chosen among many."""

from rulekit.language.checked.values import Conditional, Expr, Located, Logic
from rulekit.language.checker.scope import Scope
from rulekit.model import types
from rulekit.model.types import Type

_LONGEST_CHAIN = 8


def chain(scope: Scope, at: Located, tests: list[Expr], values: list[Expr], kind: Type) -> Expr:
    """A long chain is halved, so that its depth stays within what Python can compile."""
    if not tests:
        return values[0]
    half = 1 if len(tests) <= _LONGEST_CHAIN else len(tests) // 2
    test = tests[0]
    if half > 1:
        test = Logic(types.FLAG, at, "or", tuple(tests[:half]))
        scope.names.count(at, sum(1 for _ in test.walk()))
    first = chain(scope, at, tests[: half - 1], values[:half], kind)
    return Conditional(kind, at, test, first, chain(scope, at, tests[half:], values[half:], kind))
