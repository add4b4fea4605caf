"""Turns values into ranks: numbers, or lists of them, that sort as the values should."""

from rulekit.compiler.facts import bound_value
from rulekit.compiler.nodes import Template
from rulekit.compiler.unit import Unit
from rulekit.language.checked.values import Each, Expr, ListOf, Local, Read, read
from rulekit.model.types import FLAG, NUMBER, Type, list_of
from rulekit.runtime.values import LOWEST


def ranked(unit: Unit, value: Expr, kind: Type) -> Expr:
    """`kind` gives the order, in which none comes first. What sorts as it is stays as it is."""
    if kind.of and _is_made_of_numbers(value):
        return value
    if kind.of:
        element = Local(kind.of, value)
        item = read(element, value.at)
        rank = ranked(unit, item, kind.of)
        if rank is item:
            return value
        return unit.rewrite.settled(Each(list_of(rank.type), value.at, value, element, rank))
    if kind.kind == "name" and kind.members:
        text = unit.once(("ranks", kind.members), lambda: _lookup(unit, kind.members))
        return Template(NUMBER, value.at, text, (value,))
    if kind.kind in ("name", "text"):
        return Template(list_of(NUMBER), value.at, "spelling(box, {})", (value,))
    if kind.optional:
        return Template(NUMBER, value.at, f"({LOWEST} if {{0}} is None else {{0}})", (value,))
    return value


def _is_made_of_numbers(keys: Expr) -> bool:
    """Whether it is a list of keys such as `[a, b]`, in which nothing is none or a name."""
    if isinstance(keys, Read) and (origin := bound_value(keys.local)):
        keys = origin
    if not isinstance(keys, Each) or not isinstance(keys.body, ListOf):
        return False
    return all(item.type in (NUMBER, FLAG) for item in keys.body.items)


def _lookup(unit: Unit, members: tuple[str, ...]) -> str:
    ranks = {number: rank for rank, number in enumerate(unit.box.texts.encode(members))}
    lowest = min(ranks)
    table = [ranks.get(number, -1) for number in range(lowest, max(ranks) + 1)]
    return f"rank_in({unit.constant(table)}, {lowest}, {{}})"
