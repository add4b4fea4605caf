"""Checks the statements that tell a part of a secret: `show … by`, and showing a variable."""

from rulekit.language.checked.statements import Hint, ShowVariable, Statement
from rulekit.language.checked.values import (
    Define,
    Expr,
    FixedAttribute,
    Let,
    Local,
    Lookup,
    Read,
    VariableOf,
)
from rulekit.language.checker.coercion import check_list_of, mismatch, needed
from rulekit.language.checker.filters import unnamed, with_element
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.targets import variables_in
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types


def check_hint(scope: Scope, node: Syntax) -> list[Statement]:
    written, question, audience = node.parts
    pieces = check_list_of(scope, unnamed(written), "piece")
    element = Local(types.PIECE)
    key = with_element(scope, written, element).check(question)
    seats = check_list_of(scope, audience, "player")
    if key.failed:
        return []
    if changing := _beyond_the_front(key, {element}, set()):
        message = "a hint can tell only what is printed on a piece"
        advice = "Use its attributes. Where it lies, its owner and its variables are not secret."
        scope.error("bad-hint", changing.at, message, advice)
    elif key.type.innermost.kind == "piece":
        mismatch(scope, key, "a number, a name or a yes/no value")
    elif not element.used:
        advice = "Write an attribute or a condition after `by`, as in `by colour = red`."
        scope.error("bad-hint", question, "this hint says nothing about the pieces", advice)
    return [Hint(node, pieces, element, key, question, seats)]


def _beyond_the_front(expr: Expr, pieces: set[Local], met: set[Local]) -> Expr | None:
    """The first use of these pieces that reads more than a fixed attribute."""

    def is_piece(value: Expr) -> bool:
        return isinstance(value, Read) and value.local in pieces

    parts = expr.parts
    match expr:
        case Read() if is_piece(expr):
            return expr
        case FixedAttribute() if is_piece(expr.subject):
            return None
        case Lookup(what="label" | "value") if is_piece(expr.subject):
            return None
        case Let() | Define():
            named = expr.locals if isinstance(expr, Let) else expr.definition.parameters
            passed = {local for local, value in zip(named, parts, strict=False) if is_piece(value)}
            parts = tuple(part for part in parts if not is_piece(part))
            pieces = pieces | passed
            if isinstance(expr, Define) and passed - met:
                met |= passed
                parts += (expr.definition.body,)
    return next(filter(None, (_beyond_the_front(p, pieces, met) for p in parts)), None)


def check_shown_variable(scope: Scope, node: Syntax) -> list[Statement] | None:
    """For `show`, `reveal` and `hide`. Gives None if what they take is no secret variable."""
    if all(variable.seen_by == "everyone" for variable in scope.layout.variables):
        return None
    targets = variables_in(scope.check(node.parts[0], types.PIECES))
    if not targets or not isinstance(one := targets.one, VariableOf):
        return None
    if one.variable.seen_by == "everyone":
        return None
    audience = check_list_of(scope, node.parts[1], "player") if node.kind == "show" else None
    holder = one.holder and needed(one.holder)
    return targets.each(node, [ShowVariable(node, node.kind, one.variable, holder, audience)])
