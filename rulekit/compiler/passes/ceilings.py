"""Finds a cheap upper bound on the length of a list that is dear to make."""

from dataclasses import replace

from rulekit.compiler.facts import loop_depth
from rulekit.compiler.nodes import Remembered
from rulekit.compiler.unit import Unit
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Definition, Expr
from rulekit.model.types import NUMBER
from rulekit.runtime.library.lists import BUILT_IN

_CHEAP = (v.Constant, v.Read, v.ListOf, v.Lone, v.Range, v.FixedAttribute, Remembered)
_MOST_PARTS = 40


def ceiling(unit: Unit, items: Expr) -> Expr | None:
    """The list's length without its filters, if one of these has a loop or a call of its own."""
    skipped: list[Expr] = []
    looked_at = 0

    def bound(part: Expr) -> Expr | None:
        nonlocal looked_at
        looked_at += 1
        match part:
            case _ if looked_at > _MOST_PARTS:
                return None
            case v.Where() | v.Each() | v.Compact() | v.Without():
                skipped.extend(part.parts[1:])
                return bound(part.parts[0])
            case v.Let() if inner := bound(part.body):
                return replace(part, type=NUMBER, body=inner)
            case v.Define() if inner := bound(unit.rewrite(part.definition.body)):
                shorter = Definition(part.definition.parameters, inner)
                return replace(part, type=NUMBER, definition=shorter)
            case v.Conditional() if (one := bound(part.then)) and (other := bound(part.otherwise)):
                return replace(part, type=NUMBER, then=one, otherwise=other)
            case v.Join() if (one := bound(part.left)) and (other := bound(part.right)):
                return v.Total(NUMBER, part.at, (one, other))
        if isinstance(part, _CHEAP):
            return v.Call(NUMBER, part.at, BUILT_IN["count"], (part,))
        return None

    found = bound(items) if unit.optimise else None
    return found if any(map(_is_dear, skipped)) else None


def _is_dear(test: Expr) -> bool:
    calls = (isinstance(part, v.Define | v.Supposing | v.Can) for part in test.walk())
    return loop_depth(test) > 0 or any(calls)
