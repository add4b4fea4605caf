"""Takes apart what a statement changes or shows, which may be one value or many."""

from dataclasses import replace
from typing import NamedTuple, TypeGuard

from rulekit.language.checked.statements import Label, Loop, Statement
from rulekit.language.checked.values import Each, Expr, Flatten, Located, Lookup, VariableOf
from rulekit.language.checker.coercion import without_none


class Targets(NamedTuple):
    """`one` stands for each of them, inside the `loops`."""

    loops: list[Each]
    one: Expr

    def each(self, at: Located, body: list[Statement]) -> list[Statement]:
        for loop in reversed(self.loops):
            body = [Loop(at, Label(), body, loop.element, without_none(loop.source))]
        return body


def is_die_value(target: Expr) -> TypeGuard[Lookup]:
    return isinstance(target, Lookup) and target.what == "value"


def targets_in(target: Expr) -> Targets:
    """`players.gold` is a variable of each player. Any other list is one value."""
    loops, one = [], target
    while isinstance(one, Each) or (isinstance(one, Flatten) and _has_rows(one.source)):
        each = one.source if isinstance(one, Flatten) else one
        assert isinstance(each, Each)
        loops.append(each)
        one = each.body
    if loops and isinstance(one, VariableOf):
        return Targets(loops, replace(one, type=one.variable.type))
    return Targets(loops, one) if is_die_value(one) else Targets([], target)


def _has_rows(lists: Expr) -> bool:
    return isinstance(lists, Each) and isinstance(lists.body, Each | Flatten)


def variables_in(target: Expr) -> Targets | None:
    """As `targets_in`, but it also finds each holder's list, as in `players.bids`."""
    match target:
        case Flatten(source=Each(body=VariableOf() as one) as each):
            return Targets([each], one)
    found = targets_in(target)
    return found if isinstance(found.one, VariableOf) else None
