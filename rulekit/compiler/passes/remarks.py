"""Spares a playout the conditions that only decide whether something is said."""

from rulekit.compiler.facts import is_harmless
from rulekit.compiler.writer import Writer
from rulekit.language.checked.statements import Say, Statement
from rulekit.language.checked.values import Expr


def are_only_words(w: Writer, condition: Expr, body: list[Statement]) -> bool:
    only_says = all(isinstance(statement, Say) for statement in body)
    return w.unit.optimise and only_says and is_harmless(condition)


def if_observed(w: Writer, condition: Expr) -> str:
    """The condition, or no if nobody would hear."""
    holds = w.store("False")
    with w.observing():
        w.emit(f"{holds} = {w.value(condition)}")
    return holds
