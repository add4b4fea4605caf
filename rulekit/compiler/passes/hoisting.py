"""Finds the parts of a loop's body that are the same in every round."""

from collections.abc import Iterable, Iterator

from rulekit.compiler.facts import binders, can_fail, free_locals, loop_depth
from rulekit.language.checked import Expr, Local

_TOO_CHEAP = ("constant", "local", "players")
_DEAR = 8


def invariants(bodies: Iterable[Expr], changing: Iterable[Local]) -> Iterator[tuple[Expr, bool]]:
    """The largest parts that read no changing local, and whether to work each out at once."""
    for body in bodies:
        unknown = {*changing, *binders(body)}
        pending = [body]
        while pending:
            part = pending.pop()
            if part.op in _TOO_CHEAP:
                continue
            if unknown.isdisjoint(free_locals(part)):
                cheap = sum(1 for _ in part.walk()) < _DEAR and not loop_depth(part)
                yield part, cheap and part.op != "define" and not can_fail(part)
            elif part.op == "in" and part.args[1].op in ("where", "contents"):
                # Membership is tested without building these lists.
                pending += [part.args[0], *part.args[1].args]
            else:
                pending += part.args
