"""What the checked rules tell about a game before anyone plays it."""

import operator
from collections.abc import Iterable, Iterator
from itertools import product

from rulekit.compiler.facts import library_name, longest
from rulekit.compiler.linking import reached
from rulekit.compiler.queue import queue_for
from rulekit.language.checked import statements as s
from rulekit.language.checked import values as v
from rulekit.language.checked.rules import Rules
from rulekit.model.layout import Layout
from rulekit.model.types import Value

MOST_VALUES = 1000
_MOST_LOOKS = 500
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
# These give some of the elements of their arguments.
_SELECTING = ("min", "max", "first", "last", "unique", "reversed", "sorted")

# All that a number or a text may be, or None if that is not known.
Values = frozenset[Value] | None


class Survey:
    """`values` has those of each choice, by the names of its action and of itself."""

    def __init__(self, rules: Rules) -> None:
        layout = rules.layout
        script = rules.script + [part for ending in rules.endings for part in ending.body]
        statements = list(reached(script, queue_for(rules)))
        asks = [found for found in statements if isinstance(found, s.Asked)]
        legalities = {offer.legality for ask in asks for tier in ask.tiers for offer in tier}
        self.values: dict[tuple[str, str], Values] = {}
        picks_pieces = False
        for legality in legalities:
            for choice in legality.choices:
                key, kind = (legality.name, choice.name), choice.local.type.innermost.kind
                picks_pieces |= kind == "piece"
                if kind in ("number", "name", "text"):
                    found = _Bounds(layout).of(choice.candidates)
                    self.values[key] = _union([self.values.get(key, frozenset()), found])
        may_pick_blindly = picks_pieces and any(place.is_hand for place in layout.places)
        is_race = any(ask.mode == "race" for ask in asks)
        self.has_chance = may_pick_blindly or is_race or any(map(_draws, statements))
        self.has_hints = any(isinstance(found, s.Hint) for found in statements)
        self.is_open = not layout.has_secrets and all(ask.mode != "together" for ask in asks)
        self.is_cooperative = len(layout.team_of(0)) == layout.players or any(
            _is_all_or_nobody(branch, layout)
            for ending in rules.endings
            if ending.winners
            for branch in _branches(ending.winners.body)
        )


def _draws(statement: s.Statement) -> bool:
    if isinstance(statement, s.Change):
        return statement.uses_chance
    return isinstance(statement, s.PluginEffect)


def _branches(expr: v.Expr) -> Iterator[v.Expr]:
    if isinstance(expr, v.Conditional):
        yield from (*_branches(expr.then), *_branches(expr.otherwise))
    elif isinstance(expr, v.Define):
        yield from _branches(expr.definition.body)
    else:
        yield expr


def _is_all_or_nobody(winners: v.Expr, layout: Layout) -> bool:
    if isinstance(winners, v.Constant):
        return len(winners.value) in (0, layout.players) and None not in winners.value
    return isinstance(winners, v.Players) or (isinstance(winners, v.ListOf) and not winners.items)


def _union(parts: Iterable[Values]) -> Values:
    found: frozenset[Value] = frozenset()
    for part in parts:
        if part is None:
            return None
        found |= part
    return found if len(found) <= MOST_VALUES else None


def _inside(value: Value) -> Iterator[Value]:
    if isinstance(value, tuple | list):
        for item in value:
            yield from _inside(item)
    elif value is not None:
        yield value


def _between(low: int, high: int) -> Values:
    return frozenset(range(low, high + 1)) if high - low < MOST_VALUES else None


class _Bounds:
    """Finds all the values that an expression, or any element of it, may have. It may find more."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._looks = layout, 0

    def of(self, expr: v.Expr) -> Values:
        self._looks += 1
        if self._looks > _MOST_LOOKS:
            return None
        match expr:
            case v.Constant(value=value) | v.FixedAttribute(column=value):
                return _union([frozenset(_inside(value))])
            case v.Range():
                low, high = self.of(expr.left), self.of(expr.right)
                return _between(min(low), max(high)) if low and high else None
            case v.Arithmetic() if expr.sign in _SIGNS:
                left, right = self.of(expr.left), self.of(expr.right)
                if not (left and right):
                    return None
                ends = product((min(left), max(left)), (min(right), max(right)))
                results = [_SIGNS[expr.sign](*pair) for pair in ends]
                return _between(min(results), max(results))
            case v.Call() if library_name(expr) == "count":
                most = longest(expr.arguments[0], self._layout)
                return None if most is None else _between(0, most)
            case v.Lookup(what="value"):
                pieces = self._layout.pieces
                faces = [piece.type.sides or piece.attributes.get("value") for piece in pieces]
                return _union([frozenset(_inside(faces))])
        sources = _sources(expr)
        return None if sources is None else _union(map(self.of, sources))


def _sources(expr: v.Expr) -> tuple[v.Expr, ...] | None:
    """The expressions from which it takes all its values."""
    match expr:
        case v.Where() | v.Compact() | v.Flatten() | v.Index():
            return (expr.source,)
        case v.Without():
            return (expr.left,)
        case v.Each() | v.Let():
            return (expr.body,)
        case v.Define():
            return (expr.definition.body,)
        case v.Conditional():
            return expr.then, expr.otherwise
        case v.ListOf() | v.Lone() | v.Join() | v.Otherwise() | v.Needed():
            return expr.parts
        case v.Read(local=v.Local(origin=v.Expr() as origin, reassigned=False)):
            return (origin,)
        case v.Call() if library_name(expr) in _SELECTING:
            return expr.arguments
    return None
