"""Checks the plans under `bots`, which say how much each move is wanted."""

from dataclasses import replace

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked.values import Expr
from rulekit.language.checker.coercion import convert
from rulekit.language.checker.definitions import check_value
from rulekit.language.checker.scope import Names, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.wording import choices_help
from rulekit.reader import Mapping


def plans_in(game: Mapping) -> Mapping:
    return game.mapping("bots").mapping("plans")


def wants_for(scope: Scope, move: str) -> tuple[Expr | None, ...]:
    """`scope` has the mover and the move's values."""
    scope.names.used.add(("moves", move))
    rules = (spec_of(plan.value).get(move) for plan in plans_in(scope.names.game))
    inner = replace(scope, it=None, afterwards=None)
    return tuple(check_value(inner, rule, _number) if rule else None for rule in rules)


def _number(scope: Scope, node: Syntax) -> Expr:
    return convert(scope, scope.check(node, types.NUMBER), types.NUMBER)


def check_planned_moves(names: Names) -> None:
    """For when every action and every card's own choice has been checked."""
    known = sorted({name for section, name in names.used if section == "moves" and name})
    for plan in plans_in(names.game):
        names.check_name(plan.key, plan.key.text)
        for entry in spec_of(plan.value):
            if entry.key.text not in (*known, *names.routines["actions"]):
                message = f'there is no action called "{entry.key.text}"'
                advice = choices_help("action", entry.key.text, known)
                names.error("unknown-action", entry.key, message, advice)
