"""Finds the actions that move or turn up the very pieces that were chosen for them."""

from collections.abc import Iterator

from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import (
    Change,
    Loop,
    Move,
    Offered,
    Procedure,
    Run,
    Statement,
)
from rulekit.language.checked.values import Expr, ListOf, Local, Lone, Needed, Read
from rulekit.runtime import primitives


def _nodes(rules: Rules) -> Iterator[object]:
    pending: list[object] = [rules.script, rules.firings]
    met: set[int] = set()
    while pending:
        node = pending.pop()
        if isinstance(node, list | tuple):
            pending += node
        elif isinstance(node, Statement | Procedure | Offered) and id(node) not in met:
            met.add(id(node))
            pending += vars(node).values()
            yield node


def _named(expr: Expr | None) -> set[Local]:
    """The locals whose pieces an expression gives as they are."""
    if isinstance(expr, Read):
        return {expr.local}
    if isinstance(expr, Lone | Needed | ListOf):
        return {local for part in expr.parts for local in _named(part)}
    return set()


def laying_actions(rules: Rules) -> list[str]:
    """Their names, and those of a card's own choices. It is read from the rules, so is public."""
    nodes, laid = list(_nodes(rules)), set[Local]()
    handed: list[tuple[Local | None, set[Local]]] = []
    for node in nodes:
        match node:
            case Move():
                laid |= _named(node.pieces)
            case Change() if node.primitive is primitives.reveal:
                laid |= _named(node.arguments[0])
            case Run():
                handed += zip(node.procedure.parameters, map(_named, node.arguments), strict=False)
            case Loop():
                handed.append((node.element, _named(node.source)))
    while more := {local for to, given in handed if to in laid for local in given} - laid:
        laid |= more
    offers = [node for node in nodes if isinstance(node, Offered)]
    return sorted({offer.legality.name for offer in offers if laid.intersection(_chosen(offer))})


def _chosen(offer: Offered) -> list[Local | None]:
    if offer.procedure is None:
        return [offer.into]
    return [*offer.procedure.parameters[1 + len(offer.arguments) :]]
